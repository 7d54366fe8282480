//! Finds doorways and the mouths of passages.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Direction};
use crate::space::{Grid, look_up};

/// What each kind of work costs on a Cortex-M0+, apart from the grid's own.
mod credits {
    pub(super) const PIECE: u32 = 80;
    pub(super) const LOOK: u32 = 80;
}

/// A short line of open cells between two walls, which leads on both ways and opens out on at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Choke {
    /// Its northern or western end.
    pub first: Cell,
    /// East or south.
    pub direction: Direction,
    /// Its cells.
    pub width: u8,
}

/// Goes through a level row by row, and gives each [`Choke`]. It takes 12 bytes.
///
/// ```
/// use nav_core::tactics::Chokes;
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b"..#..\
///                            .....\
///                            ..#..", 5, |&tile| tile != b'#');
/// let mut chokes = Chokes::new(2);
/// assert_eq!(chokes.next_choke(&level).map(|it| (it.first, it.width)), Some((Cell::new(2, 1), 1)));
/// assert_eq!(chokes.next_choke(&level), None);
/// ```
#[derive(Clone, Debug)]
pub struct Chokes {
    next: Cell,
    is_south: bool,
    max_width: u8,
    /// The answers about the cells round the next one so far, the first in bit 0, and then a bit that is set.
    seen: u32,
}

impl Chokes {
    /// Looks for those of at most so many cells, up to 8.
    pub const fn new(max_width: u8) -> Self {
        Self {
            next: Cell::new(0, 0),
            is_south: false,
            seen: 0,
            max_width: if max_width > 8 { 8 } else { max_width },
        }
    }

    /// Works towards the next while `budget` lasts: `None` after the last.
    pub fn step(&mut self, grid: &impl Grid, budget: &mut Budget) -> Poll<Option<Choke>> {
        grid.need_squares();
        while grid.contains(self.next) {
            if self.seen == 0 && !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            let choke = core::task::ready!(self.try_next(grid, budget));
            (self.is_south, self.seen) = (!self.is_south, 0);
            self.next = match self.next {
                cell if self.is_south => cell,
                Cell { x, y } if x + 1 < grid.width() => Cell::new(x + 1, y),
                Cell { y, .. } => Cell::new(0, y + 1),
            };
            if choke.is_some() {
                return Poll::Ready(choke);
            }
        }
        Poll::Ready(None)
    }

    /// The next, in one call.
    pub fn next_choke(&mut self, grid: &impl Grid) -> Option<Choke> {
        budget_core::finish(|budget| self.step(grid, budget))
    }

    /// It may need 30 cells, so it stops when the budget does, and later goes through the answers again.
    fn try_next(&mut self, grid: &impl Grid, budget: &mut Budget) -> Poll<Option<Choke>> {
        let (Cell { x, y }, mut bit, mut is_cut_short) = (self.next, 1, false);
        let mut seen = self.seen.max(1);
        let choke = self.choke(|along, aside| {
            if seen >> 1 < bit {
                is_cut_short |= !budget.spend(credits::LOOK);
                if is_cut_short {
                    return false;
                }
                let (right, down) = if self.is_south { (aside, along) } else { (along, aside) };
                let is_open = look_up(
                    grid,
                    Cell::new(x.wrapping_add_signed(right), y.wrapping_add_signed(down)),
                    budget,
                );
                seen = seen.wrapping_add(bit << u32::from(is_open));
            }
            bit <<= 1;
            seen & bit >> 1 != 0
        });
        self.seen = seen;
        if is_cut_short { Poll::Pending } else { Poll::Ready(choke) }
    }

    fn choke(&self, mut is_open: impl FnMut(i16, i16) -> bool) -> Option<Choke> {
        (!is_open(-1, 0)).then_some(())?;
        let width =
            (0..=self.max_width.into()).find(|&along| !is_open(along, 0)).filter(|&it| it > 0)?;
        let leads_on =
            [-1, 1].into_iter().all(|aside| (0..width).all(|along| is_open(along, aside)));
        let opens_out = leads_on
            && [-1, 1].into_iter().any(|aside| is_open(-1, aside) || is_open(width, aside));
        let direction = if self.is_south { Direction::South } else { Direction::East };
        opens_out.then_some(Choke { first: self.next, direction, width: width as u8 })
    }
}
