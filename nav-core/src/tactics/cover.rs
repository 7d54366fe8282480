//! Finds somewhere to hide.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Signal;
use crate::geometry::{Cell, Direction, Point};
use crate::smooth::Sight;
use crate::space::{Grid, look_up};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CELL: u32 = 200;
    pub(super) const CANDIDATE: u32 = 260;
}

/// Finds the nearest cell that a threat cannot see, and that has a wall beside it on the threat's side.
/// A [`Signal`] from the agent says what is in reach, and then leads the way back. It takes about 50 bytes.
///
/// ```
/// use nav_core::tactics::{Cover, Signal};
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b".....\
///                            ..#..\
///                            .....", 5, |&tile| tile != b'#');
/// let mut reach = Signal::<15, 16>::new();
/// reach.start(&level, Cell::new(4, 0), 5)?;
/// reach.finish(&level)?;
/// let archer = Cell::new(0, 1).centre();
/// assert_eq!(Cover::new(archer).finish(&level, &reach), Some(Cell::new(3, 1)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cover {
    threat: Point,
    /// From the corner of the signal's square.
    next: Cell,
    look: Option<(Sight, Cell)>,
    best: Option<Cell>,
}

impl Cover {
    /// Begins to look. Of equals it takes the first, row by row.
    pub const fn new(threat: Point) -> Self {
        Self { threat, next: Cell::new(0, 0), look: None, best: None }
    }

    /// The answer in one call.
    pub fn finish<const CELLS: usize, const OPEN: usize>(
        &mut self,
        grid: &impl Grid,
        reach: &Signal<CELLS, OPEN>,
    ) -> Option<Cell> {
        budget_core::finish(|budget| self.step(grid, reach, budget))
    }

    /// Looks while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step<const CELLS: usize, const OPEN: usize>(
        &mut self,
        grid: &impl Grid,
        reach: &Signal<CELLS, OPEN>,
        budget: &mut Budget,
    ) -> Poll<Option<Cell>> {
        let window = reach.window();
        loop {
            if let Some((sight, cell)) = &mut self.look {
                self.best =
                    if ready!(sight.step_open(grid, budget)) { self.best } else { Some(*cell) };
                self.look = None;
            }
            let Cell { x, y } = self.next;
            if y >= window.height {
                return Poll::Ready(self.best);
            } else if !budget.spend(credits::CELL) {
                return Poll::Pending;
            }
            self.next = if x.saturating_add(1) < window.width {
                Cell::new(x + 1, y)
            } else {
                Cell::new(0, y + 1)
            };
            let cell = Cell::new(window.corner.x.wrapping_add(x), window.corner.y.wrapping_add(y));
            if reach.strength(cell) > self.best.map_or(0, |best| reach.strength(best)) {
                budget.charge(credits::CANDIDATE);
                let threat = self.threat.cell();
                let (dx, dy) = (
                    i32::from(threat.x) - i32::from(cell.x),
                    i32::from(threat.y) - i32::from(cell.y),
                );
                let way = if dx.abs() >= dy.abs() {
                    Direction::towards(dx, 0)
                } else {
                    Direction::towards(0, dy)
                };
                self.look = (!look_up(grid, cell.neighbour(way), budget))
                    .then(|| (Sight::new(cell.centre(), self.threat), cell));
            }
        }
    }
}
