//! Drops the turns of a path that an agent can see past.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Sight;
use crate::geometry::{Cell, Direction};
use crate::route::Path;
use crate::space::{Grid, Price, Surface};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const STEP: u32 = 130;
    pub(super) const TURN: u32 = 200;
}

/// Uses up a [`Path`], and gives the corners to walk between in straight lines: each when it is
/// asked for, so they take no memory. The result is never longer than the path.
///
/// Lend it what the path was found on. On a [`Terrain`](crate::Terrain), a shortcut takes no forbidden step, and
/// enters no cell that is dearer than the cheapest of those it replaces. A path that was found with such rules
/// keeps all its turns if it is lent only a grid.
///
/// It ends before a teleport. Take that with `path.next()`, and begin a new one.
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
    /// The least that a cell of the path costs to enter: from the corner to the turn, and on that leg.
    cheapest: [u32; 2],
}

impl Straightener {
    /// Begins where the path stands.
    pub const fn new<const LEGS: usize>(path: &Path<LEGS>) -> Self {
        Self {
            corner: path.cell(),
            seen: path.cell(),
            heading: None,
            sight: None,
            cheapest: [u32::MAX; 2],
        }
    }

    /// Works towards the next corner while `budget` lasts: `None` after the last.
    pub fn step<const LEGS: usize>(
        &mut self,
        level: &impl Surface,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<Option<Cell>> {
        level.cells().need_squares();
        loop {
            if let Some(sight) = &mut self.sight {
                let [before, leg] = self.cheapest;
                let is_clear = (has_rules(level) || !path.is_weighted())
                    && ready!(sight.step_on(level, before.min(leg), budget));
                self.sight = None;
                self.cheapest = [if is_clear { before.min(leg) } else { leg }, u32::MAX];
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
                        (self.seen, self.cheapest) = (path.cell(), [self.cheapest[1], u32::MAX]);
                    } else {
                        budget.charge(credits::TURN);
                        self.sight = Some(Sight::new(self.corner.centre(), path.cell().centre()));
                    }
                }
                (_, next) => {
                    self.heading = next;
                    if let Some(cell) = path.next().filter(|_| has_rules(level)) {
                        budget.charge(
                            level.rule_credits() + u32::from(level.cells().is_open_credits()),
                        );
                        let cost = level.cells().is_open(cell).then(|| level.entry_cost(cell));
                        self.cheapest[1] = self.cheapest[1].min(cost.unwrap_or(u32::MAX));
                    }
                }
            }
        }
    }

    /// The next corner, in one call.
    pub fn next_corner<const LEGS: usize>(
        &mut self,
        level: &impl Surface,
        path: &mut Path<LEGS>,
    ) -> Option<Cell> {
        budget_core::finish(|budget| self.step(level, path, budget))
    }
}

const fn has_rules<S: Surface>(_: &S) -> bool {
    !S::Rules::IS_PLAIN
}
