//! What a unit can strike after a move.

use core::ops::{Range, RangeInclusive};
use core::task::Poll;

use budget_core::Budget;

use super::Reach;
use super::range::{ROW_CREDITS, Sweep};
use super::reach::{Cursor, Reached};
use crate::geometry::{Cell, Direction, Stagger};
use crate::search::SearchError;
use crate::space::{CellSet, Grid};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BESIDE: u32 = 38;
    pub(super) const WORD: u32 = 56;
}

/// The most cells side by side that are swept together.
const LONGEST_RUN: u16 = 32;

/// Finds each cell that can be struck from any cell of a [`Reach`], and adds it to a [`CellSet`]. It takes 24 bytes.
///
/// The range counts [steps](Grid::steps_between), whatever walls lie between. Solid cells can be struck too.
///
/// ```
/// use nav_core::space::CellSet;
/// use nav_core::turns::{Passage, Reach, Strikes};
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b"..#...", 6, |&tile| tile != b'#');
/// let (mut reach, mut struck): (Reach, _) = (Reach::new(), CellSet::<1, 1>::new());
/// reach.find(&level, |_| Passage::Open(1), Cell::new(0, 0), 5)?;
/// Strikes::new(2..=3).finish(&level, &reach, &mut struck)?;
/// assert!(struck.iter().map(|cell| cell.x).eq([2, 3, 4]));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strikes {
    range: [u8; 2],
    /// How many cells and lists it has read. That bounds the job if the reach is changed under it.
    reads: u16,
    cursor: Cursor,
    sweep: Sweep,
}

impl Strikes {
    /// For a weapon with this least and greatest range.
    pub const fn new(range: RangeInclusive<u8>) -> Self {
        Self {
            range: [*range.start(), *range.end()],
            reads: 0,
            cursor: Cursor::ZERO,
            sweep: Sweep::DONE,
        }
    }

    /// Adds cells to `struck` while `budget` lasts. It fails with [`NotReady`](SearchError::NotReady) unless the reach has an answer, and
    /// with [`TooManyCells`](SearchError::TooManyCells) if the set is smaller than the level.
    pub fn step<const CELLS: usize, const WORDS: usize, const HEIGHT: usize>(
        &mut self,
        level: &impl Grid,
        reach: &Reach<CELLS>,
        struck: &mut CellSet<WORDS, HEIGHT>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        CellSet::<WORDS, HEIGHT>::check(level)?;
        let (reached, most) = (reach.reached(), u16::from(self.range[1]));
        let (window, radius) = (reached.window(), reached.window().height / 2);
        let middle = window.corner.y.wrapping_add(radius);
        let mut rows = struck
            .lend(middle.saturating_sub(radius + most)..middle.saturating_add(radius + most + 1));
        self.sweep(level, reached, budget, |y, columns| {
            let mut spent = 0;
            for x in columns.clone().step_by(32) {
                rows.insert_across(
                    Cell::new(x, y),
                    u32::MAX >> (32_u16.saturating_sub(columns.end.wrapping_sub(x)) % 32),
                );
                spent += credits::WORD;
            }
            spent
        })
    }

    /// The same in one call.
    pub fn finish<const CELLS: usize, const WORDS: usize, const HEIGHT: usize>(
        &mut self,
        level: &impl Grid,
        reach: &Reach<CELLS>,
        struck: &mut CellSet<WORDS, HEIGHT>,
    ) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(level, reach, struck, budget))
    }

    /// Gives `paint` spans of rows, which may overlap. It says what that has cost.
    #[inline(never)]
    pub(super) fn sweep(
        &mut self,
        grid: &impl Grid,
        reached: Reached<'_>,
        budget: &mut Budget,
        mut paint: impl FnMut(u16, Range<u16>) -> u32,
    ) -> Poll<Result<(), SearchError>> {
        reached.is_ready().then_some(()).ok_or(SearchError::NotReady)?;
        while budget.has_credit() {
            if !self.sweep.is_done() {
                let (row, [western, eastern]) = self.sweep.next(grid);
                let mut spent = ROW_CREDITS;
                if western.start < western.end {
                    spent = spent.wrapping_add(paint(row, western));
                }
                if eastern.start < eastern.end {
                    spent = spent.wrapping_add(paint(row, eastern));
                }
                let _ = budget.spend(spent);
                continue;
            }
            let _ = budget.spend(Cursor::CREDITS);
            match reached.next(&mut self.cursor) {
                Poll::Ready(Some((cell, _))) => self.begin_run(grid, &reached, cell, budget),
                Poll::Ready(None) => return Poll::Ready(Ok(())),
                Poll::Pending => {}
            }
            self.reads = self.reads.checked_add(1).ok_or(SearchError::NotReady)?;
        }
        Poll::Pending
    }

    /// Cells that lie side by side are swept together, when the westernmost is met.
    #[inline(always)]
    fn begin_run(
        &mut self,
        grid: &impl Grid,
        reached: &Reached<'_>,
        cell: Cell,
        budget: &mut Budget,
    ) {
        let is_straight = !grid.stagger().is_some_and(Stagger::shifts_columns);
        let mut joins_west = |cell: Cell, other: Cell| {
            budget.charge(credits::BESIDE);
            is_straight && !cell.x.is_multiple_of(LONGEST_RUN) && reached.cost(other).is_some()
        };
        if joins_west(cell, cell.neighbour(Direction::West)) {
            return;
        }
        let mut end = cell.neighbour(Direction::East);
        while joins_west(end, end) {
            end = end.neighbour(Direction::East);
        }
        let more = end.x.wrapping_sub(cell.x).wrapping_sub(1);
        self.sweep = Sweep::new(grid, cell, more, &(self.range[0]..=self.range[1]));
    }
}
