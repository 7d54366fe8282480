//! Where a unit can go in one move.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::flood::{Asker, END, Flood, MOST_SIDE, Passage, Place, Slot, Window};
use crate::geometry::{Cell, Direction};
use crate::route::{Leg, Path, Route, Stride};
use crate::search::SearchError;
use crate::space::Grid;

/// What a game's function is taken to cost: a tile, and a look at who stands there.
pub(super) const PASSAGE_CREDITS: u16 = 40;

/// The `CELLS` of a [`Reach`] whose moves have at most so many steps, up to 126. If no cell costs less than one point, that is the
/// most points that a unit has.
pub const fn reach_cells(steps: u8) -> usize {
    let side = if steps < 126 { 2 * steps as usize + 3 } else { MOST_SIDE as usize };
    side * side
}

/// The cells that a unit can move to on so many points, what each costs, and the path there.
///
/// `CELLS` is [`reach_cells`] of the longest move, and has nothing to do with the size of the level. It takes `4 * CELLS` bytes
/// and about 550 more: 2 KB for the default of eight steps.
///
/// The level gives the walls and the moves. Each step costs what the game says of the cell that it enters, diagonal or not.
///
/// ```
/// use nav_core::turns::{Passage, Reach, reach_cells};
/// use nav_core::{Cell, Moves, TileMap};
///
/// let tiles = b".f~..";
/// let level = TileMap::new(tiles, 5, |_| true).with_moves(Moves::Four);
/// let passage = |cell: Cell| match tiles[usize::from(cell.x)] {
///     b'f' => Passage::Through(1),
///     b'~' => Passage::Open(3),
///     _ => Passage::Open(1),
/// };
/// let mut reach = Reach::<{ reach_cells(5) }>::new();
/// reach.find(&level, passage, Cell::new(0, 0), 5)?;
/// assert!(reach.cells().map(|(cell, cost)| (cell.x, cost)).eq([(0, 0), (2, 4), (3, 5)]));
/// assert_eq!(reach.path::<4>(Cell::new(3, 0)).map(Iterator::count), Some(3));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Reach<const CELLS: usize = 361> {
    pub(super) reacher: Reacher,
    pub(super) slots: [Slot; CELLS],
}

impl<const CELLS: usize> Reach<CELLS> {
    pub(super) const RADIUS: u8 = Reacher::radius(CELLS);

    /// An idle job. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(CELLS >= reach_cells(0), "CELLS must be reach_cells of the longest move") };
        Self { reacher: Reacher::IDLE, slots: [Slot::ZERO; CELLS] }
    }

    /// Begins in constant time, dropping any other answer. The unit can always stay where it is, and leave, whatever that cell is.
    #[inline]
    pub fn start(&mut self, level: &impl Grid, from: Cell, points: u8) -> Result<(), SearchError> {
        self.reacher.start(level, from, points, Self::RADIUS)
    }

    /// Works while `budget` lasts. `passage` is asked once about each open cell that the unit comes to. A move of more steps than there
    /// is room for fails with [`OutOfRange`](SearchError::OutOfRange). Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step(
        &mut self,
        level: &impl Grid,
        passage: impl Fn(Cell) -> Passage,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.reacher.step(level, passage, &mut self.slots, budget)
    }

    /// Starts and finishes in one call.
    pub fn find(
        &mut self,
        level: &impl Grid,
        passage: impl Fn(Cell) -> Passage,
        from: Cell,
        points: u8,
    ) -> Result<(), SearchError> {
        self.start(level, from, points)?;
        self.finish(level, passage)
    }

    /// Steps until there is an answer, however long that takes.
    pub fn finish(
        &mut self,
        level: &impl Grid,
        passage: impl Fn(Cell) -> Passage,
    ) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(level, &passage, budget))
    }

    /// States what one call of `passage` costs, in credits. The default, 40, is a tile and a look at who stands there.
    pub const fn set_passage_credits(&mut self, credits: u16) {
        self.reacher.set_passage_credits(credits);
    }

    /// Each cell that the unit can stop on, and its cost, from the cheapest. There are none until there is an answer.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u8)> + Clone {
        self.reached().cells()
    }

    /// What it costs to move to a cell, if the unit can stop there.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u8> {
        self.reached().cost(cell)
    }

    /// The cheapest way to such a cell. This takes about 130 cycles a step.
    pub fn path<const LEGS: usize>(&self, to: Cell) -> Option<Path<LEGS>> {
        let mut path = Path::new();
        self.reached().write_route(to, &mut path).map(|()| path)
    }

    #[inline(always)]
    pub(super) fn reached(&self) -> Reached<'_> {
        self.reacher.reached(&self.slots)
    }
}

impl<const CELLS: usize> Default for Reach<CELLS> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Spreading,
    Done,
    Failed(SearchError),
}

/// A reach without its slots, so that every capacity shares the code.
#[derive(Clone, Debug)]
#[repr(C)]
#[doc(hidden)]
pub struct Reacher {
    phase: Phase,
    /// What the game's function costs beyond the default.
    extra_credits: u16,
    from: Cell,
    flood: Flood,
}

impl Reacher {
    pub const IDLE: Self =
        Self { phase: Phase::Idle, extra_credits: 0, from: Cell::new(0, 0), flood: Flood::ZERO };

    /// How far the window reaches with so many slots.
    pub const fn radius(cells: usize) -> u8 {
        let side = cells.isqrt();
        (if side < MOST_SIDE as usize {
            side.saturating_sub(1) / 2
        } else {
            MOST_SIDE as usize / 2
        }) as u8
    }

    #[inline]
    pub fn start(
        &mut self,
        grid: &impl Grid,
        from: Cell,
        points: u8,
        radius: u8,
    ) -> Result<(), SearchError> {
        let radius = u16::from(points.max(1).min(radius));
        let corner = Cell::new(from.x.wrapping_sub(radius), from.y.wrapping_sub(radius));
        let side = 2 * radius + 1;
        self.flood.start(Window { corner, width: side, height: side }, points.into());
        let checked = grid.contains(from).then_some(()).ok_or(SearchError::StartOffMap);
        (self.from, self.phase) = (from, checked.map_or_else(Phase::Failed, |()| Phase::Clearing));
        checked
    }

    pub const fn set_passage_credits(&mut self, credits: u16) {
        self.extra_credits = credits.wrapping_sub(PASSAGE_CREDITS);
    }

    #[inline]
    pub fn step(
        &mut self,
        grid: &impl Grid,
        passage: impl Fn(Cell) -> Passage,
        slots: &mut [Slot],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        if self.phase == Phase::Clearing {
            ready!(self.flood.clear(slots, budget));
            self.flood.seed(slots, self.from);
            self.phase = Phase::Spreading;
        }
        if self.phase == Phase::Spreading {
            let asker =
                &Asker::new(grid, passage, self.extra_credits.wrapping_add(PASSAGE_CREDITS));
            let answer = ready!(self.flood.spread::<false>(asker, (slots, 0), budget));
            self.phase = answer.map_or_else(Phase::Failed, |()| Phase::Done);
        }
        Poll::Ready(match self.phase {
            Phase::Done => Ok(()),
            Phase::Failed(why) => Err(why),
            _ => Err(SearchError::NotStarted),
        })
    }

    #[inline(always)]
    pub fn reached<'a>(&'a self, slots: &'a [Slot]) -> Reached<'a> {
        Reached { reacher: self, slots: if self.phase == Phase::Done { slots } else { &[] } }
    }
}

/// A reach's answer. Until there is one, it has no slots.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Reached<'a> {
    reacher: &'a Reacher,
    slots: &'a [Slot],
}

/// How far a reading of the cells has come: the next cost's list, and the next cell of this one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    lists: u16,
    place: Place,
}

impl Cursor {
    pub(super) const ZERO: Self = Self { lists: 0, place: 0 };

    /// What each call of [`Reached::next`] costs on a Cortex-M0+, rounded up.
    pub(super) const CREDITS: u32 = 85;
}

impl Reached<'_> {
    #[inline(always)]
    pub(super) const fn window(&self) -> &Window {
        &self.reacher.flood.window
    }

    #[inline(always)]
    pub(super) const fn is_ready(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Reads the next cell or list. It is ready with a cell that the unit can stop on, or after the last.
    #[inline(always)]
    pub(super) fn next(&self, cursor: &mut Cursor) -> Poll<Option<(Cell, u8)>> {
        let flood = &self.reacher.flood;
        if cursor.place == END || cursor.lists == 0 {
            let first = flood.lists.get(usize::from(cursor.lists));
            let Some(&first) = first.filter(|_| u32::from(cursor.lists) <= flood.limit) else {
                return Poll::Ready(None);
            };
            *cursor = Cursor { lists: cursor.lists + 1, place: first.into() };
            return Poll::Pending;
        }
        let Some(&slot) = self.slots.get(flood.window.index(cursor.place)) else {
            return Poll::Ready(None);
        };
        let cell = flood.window.cell(core::mem::replace(&mut cursor.place, slot.next.into()));
        if slot.stops() { Poll::Ready(Some((cell, slot.cost() as u8))) } else { Poll::Pending }
    }

    pub fn cells(self) -> impl Iterator<Item = (Cell, u8)> + Clone {
        let mut cursor = Cursor::ZERO;
        core::iter::from_fn(move || {
            loop {
                if let Poll::Ready(found) = self.next(&mut cursor) {
                    return found;
                }
            }
        })
    }

    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> Option<u8> {
        let slot = self.window().slot(self.slots, cell);
        slot.stops().then_some(slot.cost() as u8)
    }

    /// Slots lead back to the start. So it walks back from the end for each eight steps, and keeps the last that it passes.
    pub fn write_route(&self, to: Cell, route: &mut impl Route<Part = Stride>) -> Option<()> {
        self.cost(to)?;
        let mut written = self.reacher.from;
        route.restart(written.centre());
        route.set_weighted();
        while written != to {
            let (mut at, mut ways) = (to, 0_u32);
            while at != written {
                let slot = Some(self.window().slot(self.slots, at)).filter(|it| it.cost() > 0)?;
                (at, ways) = (
                    at.neighbour_by_table(slot.way().opposite()),
                    ways << 4 | 8 | slot.way() as u32,
                );
            }
            while ways != 0 {
                let direction = Direction::from_bits(ways);
                if !route.push(Stride::Walk(Leg { direction, steps: 1 })) {
                    return Some(());
                }
                (written, ways) = (written.neighbour_by_table(direction), ways >> 4);
            }
        }
        Some(())
    }
}
