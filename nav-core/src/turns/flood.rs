//! Dijkstra's algorithm where a step costs what the cell that it enters does (Dial, 1969).
//!
//! All the ways into a cell then cost the same, so the first that is tried is the best. The game is asked about each cell once, and no cost is
//! ever bettered. The cells of one cost are a list that runs through their own slots, so there is no open list to size.

use core::task::{Poll, ready};

use budget_core::Budget;

use crate::geometry::{Cell, Direction};
use crate::search::SearchError;
use crate::search::clearing::Clearing;
use crate::space::{Corners, Grid, Moves, ways_from};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const LISTS: u32 = 120;
    pub(super) const NEXT_LIST: u32 = 50;
    pub(super) const CELL: u32 = 205;
    pub(super) const CORNERS: u32 = 230;
    pub(super) const TOUCH: u32 = 50;
}

/// What a cell is to one unit, and what it costs to enter, in the game's own points. A cost of zero counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Passage {
    /// It cannot be entered: deep water, or an enemy.
    Blocked,
    /// The unit can stop here, but go no further: a zone of control.
    Ends(u8),
    /// The unit can pass, but not stop: a friend.
    Through(u8),
    /// The unit can stop here, or go on.
    Open(u8),
}

/// The bits of a slot's mark: the way that the cell was entered, whether a move can end there or go on, and then its cost.
const STOPS: u16 = 1 << 3;
const GOES_ON: u16 = 1 << 4;
const COST_SHIFT: u32 = 5;

/// The mark of a cell that has been asked about, and cannot be entered.
const REFUSED: u16 = 1;

/// The most that a cell can cost.
pub(super) const MOST_COST: u16 = u16::MAX >> COST_SHIFT;

/// The most columns or rows in a window.
pub(super) const MOST_SIDE: u16 = 255;

/// A cell of the window, as `row << 8 | column`.
pub(super) type Place = u32;

/// Ends a list.
pub(super) const END: Place = 0xFFFF;

/// What a flood keeps for a cell. All zeros is one that it has not come to.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Slot {
    mark: u16,
    pub(super) next: u16,
}

impl Slot {
    pub(super) const ZERO: Self = Self { mark: 0, next: 0 };

    #[inline(always)]
    pub(super) const fn is_reached(self) -> bool {
        self.mark > REFUSED
    }

    #[inline(always)]
    pub(super) const fn stops(self) -> bool {
        self.mark & STOPS != 0
    }

    #[inline(always)]
    pub(super) const fn cost(self) -> u16 {
        self.mark >> COST_SHIFT
    }

    #[inline(always)]
    pub(super) const fn way(self) -> Direction {
        Direction::from_bits(self.mark as u32)
    }
}

/// The rectangle of cells that have slots. It may hang over the edges of the map.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Window {
    pub(super) corner: Cell,
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Window {
    pub(super) const EMPTY: Self = Self { corner: Cell::new(0, 0), width: 0, height: 0 };

    #[inline(always)]
    pub(super) const fn place(&self, cell: Cell) -> Option<Place> {
        let (column, row) =
            (cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y));
        if column < self.width && row < self.height {
            Some((row as u32) << 8 | column as u32)
        } else {
            None
        }
    }

    #[inline(always)]
    pub(super) const fn cell(&self, place: Place) -> Cell {
        Cell::new(
            self.corner.x.wrapping_add(place as u16 & 0xFF),
            self.corner.y.wrapping_add((place >> 8) as u16),
        )
    }

    #[inline(always)]
    pub(super) const fn index(&self, place: Place) -> usize {
        ((place >> 8) as usize)
            .wrapping_mul(self.width as usize)
            .wrapping_add(place as usize & 0xFF)
    }

    /// A cell's slot. Outside the window it is empty.
    #[inline(always)]
    pub(super) fn slot(&self, slots: &[Slot], cell: Cell) -> Slot {
        self.place(cell).and_then(|place| slots.get(self.index(place))).map_or(Slot::ZERO, |&it| it)
    }

    #[cold]
    const fn is_inner(&self, place: Place) -> bool {
        (place & 0xFF).wrapping_sub(1) < (self.width as u32).wrapping_sub(2)
            && (place >> 8).wrapping_sub(1) < (self.height as u32).wrapping_sub(2)
    }
}

/// In this order, the fields that the loop reads are within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Flood {
    pub(super) window: Window,
    /// The cost whose list it is going through, and the next cell of that.
    cost: u32,
    cursor: u32,
    /// No cell may cost more than `limit`, and none that is listed costs more than `last`.
    pub(super) limit: u32,
    last: u32,
    /// No cheaper cell lies on the window's edge.
    edge: u32,
    /// What the last cell's work has cost.
    spent: u32,
    clearing: Clearing,
    /// The first cell of each cost, modulo 256.
    pub(super) lists: [u16; 256],
}

/// The game's function, and what it costs.
pub(super) struct Asker<'a, G, F> {
    pub(super) grid: &'a G,
    pub(super) passage: F,
    pub(super) credits: u32,
}

impl Flood {
    pub(super) const ZERO: Self = Self {
        window: Window::EMPTY,
        cost: 0,
        cursor: 0,
        limit: 0,
        last: 0,
        edge: 0,
        spent: 0,
        clearing: Clearing::NEW,
        lists: [0; 256],
    };

    #[inline(always)]
    pub(super) const fn start(&mut self, window: Window, limit: u16) {
        (self.window, self.limit, self.clearing) = (window, limit as u32, Clearing::NEW);
        (self.cost, self.cursor, self.last, self.edge) = (0, END, 0, window.width as u32 / 2);
    }

    #[inline(never)]
    pub(super) fn clear(&mut self, slots: &mut [Slot], budget: &mut Budget) -> Poll<()> {
        let used = usize::from(self.window.width).wrapping_mul(self.window.height.into());
        let used = (used.wrapping_add(15) & !15).min(slots.len());
        ready!(self.clearing.step(slots.get_mut(..used).unwrap_or_default(), Slot::ZERO, budget));
        let lists = self.limit.min(255) as usize;
        budget.charge(credits::LISTS + 8 * lists as u32);
        let end = core::hint::black_box(END as u16);
        self.lists.iter_mut().take(lists + 1).for_each(|first| *first = end);
        Poll::Ready(())
    }

    /// Makes a cell one that costs nothing, whatever the game would say of it.
    #[inline(always)]
    pub(super) fn seed(&mut self, slots: &mut [Slot], cell: Cell) -> Option<()> {
        let place = self.window.place(cell)?;
        let slot = slots.get_mut(self.window.index(place)).filter(|slot| slot.mark == 0)?;
        *slot = Slot { mark: STOPS | GOES_ON, next: self.cursor as u16 };
        (self.cursor, self.lists[0]) = (place, place as u16);
        Some(())
    }

    /// A piece expands one cell, or moves on to the next cost.
    ///
    /// If `IS_FAR`, the window is the whole level, and the lists are used again as the costs rise. It is then ready as soon as the
    /// cell at `until` has been reached, and every cell that is no further. It can go on from there.
    #[inline(never)]
    pub(super) fn spread<const IS_FAR: bool>(
        &mut self,
        asker: &Asker<'_, impl Grid, impl Fn(Cell) -> Passage>,
        (slots, until): (&mut [Slot], usize),
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        while budget.has_credit() {
            let (place, index) = (self.cursor, self.window.index(self.cursor));
            let Some(&Slot { mark, next }) = slots.get(index).filter(|_| place != END) else {
                let _ = budget.spend(credits::NEXT_LIST);
                let is_over = match IS_FAR {
                    true => {
                        self.cost >= self.last || slots.get(until).is_some_and(|it| it.mark != 0)
                    }
                    false => self.cost.wrapping_add(1) >= self.limit,
                };
                if is_over {
                    return Poll::Ready(Ok(()));
                } else if IS_FAR {
                    *self.list(self.cost) = END as u16;
                }
                self.cost = self.cost.wrapping_add(1);
                self.cursor = (*self.list(self.cost)).into();
                continue;
            };
            (self.cursor, self.spent) = (next.into(), credits::CELL);
            if mark & GOES_ON != 0 {
                if !IS_FAR && self.cost >= self.edge && !self.window.is_inner(place) {
                    return Poll::Ready(Err(SearchError::OutOfRange));
                }
                self.expand::<IS_FAR>(asker, slots, (place, index));
            }
            let _ = budget.spend(self.spent);
        }
        Poll::Pending
    }

    #[inline(always)]
    #[expect(clippy::indexing_slicing, reason = "there is a list for each value of a byte")]
    fn list(&mut self, cost: u32) -> &mut u16 {
        &mut self.lists[usize::from(cost as u8)]
    }

    #[inline(always)]
    fn expand<const IS_FAR: bool>(
        &mut self,
        asker: &Asker<'_, impl Grid, impl Fn(Cell) -> Passage>,
        slots: &mut [Slot],
        from: (Place, usize),
    ) {
        self.touch::<IS_FAR>(asker, slots, from, Direction::North);
        self.touch::<IS_FAR>(asker, slots, from, Direction::West);
        self.touch::<IS_FAR>(asker, slots, from, Direction::East);
        self.touch::<IS_FAR>(asker, slots, from, Direction::South);
        if asker.grid.moves() != Moves::Four {
            self.expand_corners::<IS_FAR>(asker, slots, from);
        }
    }

    #[inline(never)]
    fn expand_corners<const IS_FAR: bool>(
        &mut self,
        asker: &Asker<'_, impl Grid, impl Fn(Cell) -> Passage>,
        slots: &mut [Slot],
        from: (Place, usize),
    ) {
        let (grid, cell) = (asker.grid, self.window.cell(from.0));
        self.spent = self.spent.wrapping_add(credits::CORNERS);
        let ways = match grid.stagger() {
            Some(stagger) => stagger.ring(cell),
            None if grid.moves() == Moves::Eight(Corners::Always) => u8::MAX,
            None => {
                self.spent = self.spent.wrapping_add(grid.neighbours_credits(cell).into());
                ways_from(grid, cell)
            }
        };
        for bit in (0..8).step_by(2).filter(|bit| ways >> bit & 1 == 1) {
            self.touch::<IS_FAR>(asker, slots, from, Direction::from_bits(bit));
        }
    }

    /// Asks about a neighbour, unless that has been done.
    #[inline(always)]
    fn touch<const IS_FAR: bool>(
        &mut self,
        asker: &Asker<'_, impl Grid, impl Fn(Cell) -> Passage>,
        slots: &mut [Slot],
        (place, index): (Place, usize),
        way: Direction,
    ) {
        let (dx, dy) = way.offset();
        let by = isize::from(dy).wrapping_mul(self.window.width as isize).wrapping_add(dx.into());
        let Some(slot @ Slot { mark: 0, .. }) = slots.get_mut(index.wrapping_add_signed(by)) else {
            return;
        };
        let cell = self.window.cell(place).neighbour(way);
        // With no margin, the slot beside one on the edge is in another row.
        if IS_FAR && cell.x >= self.window.width {
            return;
        }
        self.spent = self.spent.wrapping_add(asker.credits);
        slot.mark = REFUSED;
        let (kind, price) = match asker.grid.is_open(cell).then(|| (asker.passage)(cell)) {
            None | Some(Passage::Blocked) => return,
            Some(Passage::Ends(price)) => (STOPS, price),
            Some(Passage::Through(price)) => (GOES_ON, price),
            Some(Passage::Open(price)) => (STOPS | GOES_ON, price),
        };
        let cost = self.cost.wrapping_add(price.max(1).into());
        if cost <= self.limit {
            let next = core::mem::replace(
                self.list(cost),
                (place as u16).wrapping_add_signed(dy * 256 + dx),
            );
            *slot = Slot { mark: (cost as u16) << COST_SHIFT | kind | way as u16, next };
            if IS_FAR {
                self.last = self.last.max(cost);
            }
        }
    }
}

impl<'a, G: Grid, F> Asker<'a, G, F> {
    #[inline(always)]
    pub(super) fn new(grid: &'a G, passage: F, credits: u16) -> Self {
        let credits = credits::TOUCH + u32::from(grid.is_open_credits()) + u32::from(credits);
        Self { grid, passage, credits }
    }
}
