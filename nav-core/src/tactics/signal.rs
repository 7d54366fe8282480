//! A signal that spreads round walls, and fades by one for each move: a sound, or what a piece of smart
//! terrain sends out. It is a breadth-first flood of the square that it can reach.

use core::task::{Poll, ready};

use budget_core::Budget;

use crate::geometry::{Cell, Direction};
use crate::search::clearing::Clearing;
use crate::search::{SearchError, check_grid_query};
use crate::space::{Grid, ways_from};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SEED: u32 = 200;
    pub(super) const CELL: u32 = 510;
    pub(super) const REACH: u32 = 90;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Spreading,
    Failed(SearchError),
}

/// The part of the level that is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) corner: Cell,
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Window {
    #[inline(always)]
    fn index(self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y));
        let index = usize::from(y).wrapping_mul(self.width.into()).wrapping_add(x.into());
        (x < self.width && y < self.height).then_some(index)
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Propagation {
    phase: Phase,
    strength: u8,
    window: Window,
    source: Cell,
    /// Of the cells that wait, in a ring; or, while clearing, of those that are clear.
    first: usize,
    len: usize,
    clearing: Clearing,
}

/// A signal in `CELLS` bytes, 4 for each of `OPEN` entries, and about 24 more.
///
/// One of strength `s` needs `(2s - 1)²` cells, or the whole level if that is less. `OPEN` bounds its
/// front: on open ground `8s` is enough.
///
/// ```
/// use nav_core::tactics::Signal;
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b".#.\
///                            ...", 3, |&tile| tile != b'#');
/// let mut shot = Signal::<6, 8>::new();
/// shot.start(&level, Cell::new(0, 0), 10)?;
/// shot.finish(&level)?;
/// assert_eq!(shot.strength(Cell::new(2, 0)), 6);
/// assert_eq!(shot.next(&level, Cell::new(2, 0)), Some(Cell::new(2, 1)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Signal<const CELLS: usize, const OPEN: usize = 256> {
    propagation: Propagation,
    open: [Cell; OPEN],
    cells: [u8; CELLS],
}

impl<const CELLS: usize, const OPEN: usize> Signal<CELLS, OPEN> {
    /// Silence. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let zero = Cell::new(0, 0);
        let window = Window { corner: zero, width: 0, height: 0 };
        let propagation = Propagation {
            phase: Phase::Idle,
            strength: 0,
            window,
            source: zero,
            first: 0,
            len: 0,
            clearing: Clearing::NEW,
        };
        Self { propagation, open: [zero; OPEN], cells: [0; CELLS] }
    }

    /// Begins a signal in constant time, dropping any other. If it is refused, `step` returns the same
    /// error.
    #[inline]
    pub fn start(
        &mut self,
        grid: &impl Grid,
        source: Cell,
        strength: u8,
    ) -> Result<(), SearchError> {
        self.propagation.start(grid, source, strength, CELLS)
    }

    /// Spreads while `budget` lasts. A cell can be read as soon as the signal has passed it.
    #[inline]
    pub fn step(&mut self, grid: &impl Grid, budget: &mut Budget) -> Poll<Result<(), SearchError>> {
        self.propagation.step(grid, &mut self.cells, &mut self.open, budget)
    }

    /// Spreads to the end in one call.
    pub fn finish(&mut self, grid: &impl Grid) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(grid, budget))
    }

    /// Where it comes from.
    pub const fn source(&self) -> Cell {
        self.propagation.source
    }

    /// How strong it is in a cell: 0 where it does not reach.
    #[inline]
    pub fn strength(&self, cell: Cell) -> u8 {
        let index = self
            .propagation
            .window
            .index(cell)
            .filter(|_| self.propagation.phase != Phase::Clearing);
        index.and_then(|index| self.cells.get(index)).copied().unwrap_or(0)
    }

    /// The moves from a cell to the source, if it reaches that far.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u16> {
        Some(self.strength(cell))
            .filter(|&it| it > 0)
            .map(|it| self.propagation.strength.wrapping_sub(it).into())
    }

    /// The step towards the source, straight if that will do: `None` there, and where it does not reach.
    pub fn next(&self, grid: &impl Grid, cell: Cell) -> Option<Cell> {
        let here = Some(self.strength(cell)).filter(|&it| it > 0 && grid.is_open(cell))?;
        steps(grid, cell).find(|&to| self.strength(to) > here)
    }

    pub(super) const fn window(&self) -> Window {
        self.propagation.window
    }
}

/// The cells that one step reaches from an open cell, straight ones first.
#[inline]
pub(super) fn steps(grid: &impl Grid, from: Cell) -> impl Iterator<Item = Cell> {
    let allowed = ways_from(grid, from);
    let ways = [1, 3, 5, 7, 0, 2, 4, 6].into_iter().filter(move |way| allowed >> way & 1 == 1);
    ways.map(move |way| from.neighbour(Direction::from_bits(way)))
}

impl<const CELLS: usize, const OPEN: usize> Default for Signal<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

impl Propagation {
    fn start(
        &mut self,
        grid: &impl Grid,
        source: Cell,
        strength: u8,
        room: usize,
    ) -> Result<(), SearchError> {
        let reach = u16::from(strength.saturating_sub(1));
        let corner = Cell::new(source.x.saturating_sub(reach), source.y.saturating_sub(reach));
        let span = |first: u16, at: u16, all: u16| {
            at.saturating_add(reach + 1).min(all).saturating_sub(first)
        };
        let (width, height) =
            (span(corner.x, source.x, grid.width()), span(corner.y, source.y, grid.height()));
        let fits = usize::try_from(u32::from(width) * u32::from(height)).is_ok_and(|it| it <= room);
        let checked = check_grid_query(grid, source, source)
            .and(fits.then_some(()).ok_or(SearchError::TooManyCells));
        let window = Window { corner, width: if checked.is_ok() { width } else { 0 }, height };
        let phase = checked.map_or_else(Phase::Failed, |()| Phase::Clearing);
        *self = Self { phase, strength, window, source, first: 0, len: 0, clearing: Clearing::NEW };
        checked
    }

    #[inline(never)]
    fn step(
        &mut self,
        grid: &impl Grid,
        cells: &mut [u8],
        open: &mut [Cell],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        loop {
            let outcome = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(why) => return Poll::Ready(Err(why)),
                Phase::Spreading if self.len == 0 => return Poll::Ready(Ok(())),
                Phase::Clearing => {
                    let used =
                        usize::from(self.window.width).wrapping_mul(self.window.height.into());
                    ready!(self.clearing.step_bytes(
                        (cells.get_mut(..used).unwrap_or_default(), false),
                        0,
                        budget
                    ));
                    budget.charge(credits::SEED);
                    self.seed(cells, open)
                }
                Phase::Spreading if budget.spend(credits::CELL) => {
                    self.spread(grid, cells, open, budget)
                }
                _ => return Poll::Pending,
            };
            if outcome.is_none() {
                self.phase = Phase::Failed(SearchError::OpenListFull);
            }
        }
    }

    fn seed(&mut self, cells: &mut [u8], open: &mut [Cell]) -> Option<()> {
        self.phase = Phase::Spreading;
        self.reach(
            self.source,
            self.strength,
            cells.get_mut(self.window.index(self.source)?)?,
            open,
        )
    }

    #[inline(always)]
    fn spread(
        &mut self,
        grid: &impl Grid,
        cells: &mut [u8],
        open: &mut [Cell],
        budget: &mut Budget,
    ) -> Option<()> {
        let from = *open.get(self.first)?;
        (self.first, self.len) =
            (if self.first + 1 == open.len() { 0 } else { self.first + 1 }, self.len - 1);
        let here = self.window.index(from)?;
        let (weaker, width) = (cells.get(here)?.saturating_sub(1), usize::from(self.window.width));
        let (mut allowed, mut spent) = (ways_from(grid, from), 0);
        // The signal is still strong here, so each neighbour on the map is in the window.
        for [dx, dy] in [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1_i8, 0]] {
            let at = here.wrapping_add(width.wrapping_mul(dy as usize)).wrapping_add(dx as usize);
            if allowed & 1 == 1 && cells.get(at) == Some(&0) {
                let cell =
                    Cell::new(from.x.wrapping_add(dx as u16), from.y.wrapping_add(dy as u16));
                self.reach(cell, weaker, cells.get_mut(at)?, open)?;
                spent += credits::REACH;
            }
            allowed >>= 1;
        }
        budget.charge(spent + u32::from(grid.neighbours_credits(from)));
        Some(())
    }

    /// `None` if there is no room for the cell to wait.
    #[inline(never)]
    fn reach(&mut self, cell: Cell, strength: u8, own: &mut u8, open: &mut [Cell]) -> Option<()> {
        *own = strength;
        if strength > 1 {
            let end = self.first.wrapping_add(self.len);
            let end =
                (self.len < open.len()).then(|| end.checked_sub(open.len()).unwrap_or(end))?;
            (*open.get_mut(end)?, self.len) = (cell, self.len + 1);
        }
        Some(())
    }
}
