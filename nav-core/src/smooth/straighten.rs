//! Drops the turns of a path that an agent can see past.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Sight;
use crate::geometry::{Cell, Direction};
use crate::path::Path;
use crate::space::Grid;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const STEP: u32 = 130;
    pub(super) const TURN: u32 = 200;
}

/// Uses up a [`Path`], and gives the corners to walk between in straight lines: each when it is
/// asked for, so they take no memory. The result is never longer than the path.
///
/// It knows only open and solid, so a shortcut may cross a costly cell or a forbidden step of a
/// [`Terrain`](crate::Terrain). To keep it off those, lend a grid in which they are solid; the
/// path's own legs are kept whatever they cross.
///
/// It ends before a jump. Take that with `path.next()`, and begin a new one.
///
/// ```
/// use nav_core::smooth::Straightener;
/// use nav_core::{Cell, GridSearch, Path, TileMap};
///
/// let level = TileMap::new(&[(); 64], 8, |()| true);
/// let mut search = GridSearch::<64, 32>::new();
/// search.find(&level, Cell::new(0, 0), Cell::new(7, 2))?;
/// let mut path: Path<8> = search.path();
/// let mut straightener = Straightener::new(&path);
/// assert_eq!(straightener.next_corner(&level, &mut path), Some(Cell::new(7, 2)));
/// assert_eq!(straightener.next_corner(&level, &mut path), None);
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Straightener {
    /// The last corner given, and the furthest turn that can be seen from it.
    corner: Cell,
    seen: Cell,
    /// The way of the leg being taken off the path.
    heading: Option<Direction>,
    /// From the corner to the end of that leg.
    sight: Option<Sight>,
}

impl Straightener {
    /// Begins where the path stands.
    pub const fn new<const LEGS: usize>(path: &Path<LEGS>) -> Self {
        Self { corner: path.cell(), seen: path.cell(), heading: None, sight: None }
    }

    /// Works towards the next corner while `budget` lasts: `None` after the last.
    pub fn step<const LEGS: usize>(
        &mut self,
        grid: &impl Grid,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<Option<Cell>> {
        loop {
            if let Some(sight) = &mut self.sight {
                let is_clear = ready!(sight.step(grid, budget));
                self.sight = None;
                let before = core::mem::replace(&mut self.seen, path.cell());
                if !is_clear {
                    self.corner = before;
                    return Poll::Ready(Some(before));
                }
            }
            if !budget.spend(credits::STEP) {
                return Poll::Pending;
            }
            match (self.heading, path.direction()) {
                (None, None) => {
                    let before = core::mem::replace(&mut self.corner, self.seen);
                    return Poll::Ready(Some(self.seen).filter(|&end| end != before));
                }
                (Some(heading), next) if next != Some(heading) => {
                    self.heading = None;
                    // A leg can always be seen from its own beginning.
                    if self.seen == self.corner {
                        self.seen = path.cell();
                    } else {
                        budget.charge(credits::TURN);
                        self.sight = Some(Sight::new(self.corner.centre(), path.cell().centre()));
                    }
                }
                (_, next) => (self.heading, _) = (next, path.next()),
            }
        }
    }

    /// The next corner, in one call.
    pub fn next_corner<const LEGS: usize>(
        &mut self,
        grid: &impl Grid,
        path: &mut Path<LEGS>,
    ) -> Option<Cell> {
        budget_core::finish(|budget| self.step(grid, path, budget))
    }
}
