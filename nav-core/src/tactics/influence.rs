//! Influence maps.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Direction};
use crate::space::{Grid, is_long, look_up, ways_from};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CELL: u32 = 150;
    pub(super) const SPREAD: u32 = 570;
}

/// What one pass does to an [`InfluenceMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Spread {
    passed_on: u8,
    lost: u8,
}

impl Spread {
    /// A cell passes on so many 256ths of its influence to each neighbour that has less, and loses so
    /// many 256ths, rounded up. A diagonal neighbour gets what a step and a half would leave.
    pub const fn new(passed_on: u8, lost: u8) -> Self {
        Self { passed_on, lost }
    }
}

/// A strength from 0 to 255 for each cell of a level of up to `WIDTH` × `HEIGHT`: one side's power, or
/// danger that is remembered. It takes a byte a cell, and one row more.
///
/// A pass moves influence one cell on, round walls and alike in every direction. The map can be read and
/// added to at any time.
///
/// ```
/// use nav_core::search::{Numbered, Search, Strategy, goal::At};
/// use nav_core::tactics::{InfluenceMap, Spread};
/// use nav_core::{Cell, Terrain, TileMap};
///
/// let level = TileMap::new(&[0_u8; 7 * 4], 7, |&tile| tile == 0);
/// let mut danger = InfluenceMap::<7, 4>::new();
/// danger.add(Cell::new(3, 0), 200);
/// danger.finish(&level, Spread::new(128, 0));
/// assert_eq!(danger.at(Cell::new(3, 1)), 100);
///
/// let wary = Terrain::new(&level).with_penalties(0, |cell| danger.at(cell).into());
/// let mut search = Search::<Numbered<Cell, 28>, 64>::new();
/// search.find(&wary, Cell::new(0, 0), &At(Cell::new(6, 0)), Strategy::A_STAR)?;
/// assert!(search.route(&wary).any(|cell| cell == Cell::new(3, 2)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct InfluenceMap<const WIDTH: usize, const HEIGHT: usize> {
    /// The cell that the pass comes to next.
    next: Cell,
    /// What the cells that the pass has rewritten held before: the one to the north-west of the next, and
    /// the last in each column.
    north_west: u8,
    /// Whether the next has been found open, by a piece that left no credit for its neighbours.
    is_next_open: bool,
    before: [u8; WIDTH],
    cells: [[u8; WIDTH]; HEIGHT],
}

impl<const WIDTH: usize, const HEIGHT: usize> InfluenceMap<WIDTH, HEIGHT> {
    /// No influence anywhere. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(WIDTH <= 4_096 && HEIGHT <= 4_096, "a side must be at most 4,096") };
        Self {
            next: Cell::new(0, 0),
            north_west: 0,
            is_next_open: false,
            before: [0; WIDTH],
            cells: [[0; WIDTH]; HEIGHT],
        }
    }

    /// The influence in a cell: 0 off the map.
    pub fn at(&self, cell: Cell) -> u8 {
        self.cells
            .get(usize::from(cell.y))
            .and_then(|row| row.get(usize::from(cell.x)))
            .copied()
            .unwrap_or(0)
    }

    /// Adds to a cell's influence, up to 255. Returns `false` if the cell is off the map.
    pub fn add(&mut self, cell: Cell, amount: u8) -> bool {
        self.cell(cell).map(|own| *own = own.saturating_add(amount)).is_some()
    }

    /// Goes on with a pass while `budget` lasts, and is ready at its end. The next call begins another.
    pub fn step(&mut self, grid: &impl Grid, spread: Spread, budget: &mut Budget) -> Poll<()> {
        while budget.has_credit() {
            let (cell, old) = (self.next, self.at(self.next));
            let (mut new, mut is_open) = (0, core::mem::take(&mut self.is_next_open));
            if !is_open {
                budget.charge(credits::CELL);
                is_open = look_up(grid, cell, budget);
                if is_open && !budget.has_credit() {
                    self.is_next_open = true;
                    return Poll::Pending;
                }
            }
            if is_open {
                new = (u32::from(old) * (256 - u32::from(spread.lost))) >> 8;
                new = new.max(self.inflow(grid, spread.passed_on.into(), budget));
            }
            self.cell(cell).into_iter().for_each(|own| *own = new as u8);
            let before = self.before.get_mut(usize::from(cell.x));
            self.north_west = before.map_or(0, |before| core::mem::replace(before, old));
            self.next = match (cell.x.wrapping_add(1), cell.y.wrapping_add(1)) {
                (x, _) if usize::from(x) < WIDTH => Cell::new(x, cell.y),
                (_, y) => Cell::new(0, if usize::from(y) < HEIGHT { y } else { 0 }),
            };
            if self.next == Cell::new(0, 0) {
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }

    /// Goes to the end of a pass in one call.
    pub fn finish(&mut self, grid: &impl Grid, spread: Spread) {
        budget_core::finish(|budget| self.step(grid, spread, budget));
    }

    /// The most that a neighbour passes on to the next cell.
    fn inflow(&self, grid: &impl Grid, share: u32, budget: &mut Budget) -> u32 {
        if share == 0 {
            budget.charge(1);
            return 0;
        }
        budget.charge(credits::SPREAD + u32::from(grid.neighbours_credits(self.next)));
        let (allowed, mut most) = (ways_from(grid, self.next), 0);
        for way in (0..8).filter(|way| allowed >> way & 1 == 1).map(Direction::from_bits) {
            let from = self.next.neighbour(way);
            let old = match way {
                Direction::NorthWest => self.north_west,
                Direction::North | Direction::NorthEast | Direction::West => {
                    self.before.get(usize::from(from.x)).copied().unwrap_or(0)
                }
                _ => self.at(from),
            };
            let factor = if is_long(grid, way) { 256 + share } else { 512 };
            most = most.max((u32::from(old) * share * factor) >> 17);
        }
        most
    }

    fn cell(&mut self, cell: Cell) -> Option<&mut u8> {
        self.cells.get_mut(usize::from(cell.y))?.get_mut(usize::from(cell.x))
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Default for InfluenceMap<WIDTH, HEIGHT> {
    fn default() -> Self {
        Self::new()
    }
}
