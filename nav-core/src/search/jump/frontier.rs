//! Jump point search proper. A piece expands a node, scans a window, takes a diagonal step and scans
//! both ways from there, or opens a jump point.
//!
//! What a diagonal's scans find is opened as a successor of the node itself, so the cells on the
//! diagonal take no memory (Harabor and Grastien, "Improving jump point search", ICAPS 2014). With
//! four moves, a row plays the diagonal's part.

use core::task::Poll;

use budget_core::Budget;

use super::scan::{Blocked, Find, Scanner, locate};
use crate::geometry::{Cell, Direction};
use crate::search::SearchError;
use crate::search::heap::{self, Entry};
use crate::search::place::Place;
use crate::search::records::{ByHash, Mark};
use crate::space::canonical::Successors;
use crate::space::metric::{Metric, diagonal_saving};
use crate::space::{Corners, Moves, Node, Scan};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const RAY: u32 = 110;
    pub(super) const STEP: u32 = 185;
    pub(super) const CUTTING: u32 = 60;
    pub(super) const SCAN: u32 = 115;
    pub(super) const OPEN: u32 = 430;
    pub(super) const TAKE: u32 = 160;
    pub(super) const EXPAND: u32 = 220;
}

/// A record's index, and the heading that reached it.
pub(super) type Item = (u16, u16);

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Frontier {
    scanner: Scanner,
    is_sweeping: bool,
    diagonal_saving: u32,
    heap_len: usize,
    /// Where the sweep under way has got to.
    sweep: Place,
    /// The node being expanded, and its ways out that are still to be tried.
    ways: u32,
    origin: Cell,
    cost: u32,
    key: u32,
    /// A successor whose key is no higher, and which can therefore skip the heap.
    next: Option<Item>,
    index: u16,
    /// Of the nodes expanded so far, the first with the least estimate: in the end, the goal.
    pub(super) closest: u16,
    closest_estimate: u32,
    pub(super) peak_open: usize,
}

impl Frontier {
    pub(super) const ZERO: Self = Self {
        scanner: Scanner::new(Cell::ZERO, false),
        diagonal_saving: 0,
        heap_len: 0,
        sweep: Place::ZERO,
        is_sweeping: false,
        ways: 0,
        origin: Cell::ZERO,
        cost: 0,
        key: 0,
        next: None,
        index: 0,
        closest: 0,
        closest_estimate: 0,
        peak_open: 0,
    };

    pub(super) fn aim(&mut self, start: Cell, goal: Cell, moves: Moves) {
        let cuts = matches!(moves, Moves::Eight(Corners::OneOpen | Corners::Always));
        self.scanner = Scanner::new(goal, cuts);
        (self.diagonal_saving, self.heap_len, self.peak_open) = (diagonal_saving(moves), 0, 0);
        (self.origin, self.cost, self.index) = (start, 0, 0);
        (self.closest, self.closest_estimate) = (0, u32::MAX);
        (self.ways, self.is_sweeping, self.key, self.next) = (0, false, u32::MAX, None);
        self.scanner.add(Place::new(start), true);
    }

    pub(super) const fn goal(&self) -> Cell {
        self.scanner.goal
    }

    pub(super) const fn is_four_way(&self) -> bool {
        self.diagonal_saving == diagonal_saving(Moves::Four)
    }

    #[inline(always)]
    fn distance(&self, from: Cell, to: Cell) -> u32 {
        Metric::with_diagonal_saving(self.diagonal_saving).between(from, to)
    }

    /// Ready when the goal is the closest node.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        grid: &impl Scan,
        nodes: &mut ByHash<'_, Cell>,
        heap: &mut [Entry<Item>],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        while budget.has_credit() {
            if let Some(Find { place, is_jump_point }) = self.scanner.take() {
                if is_jump_point {
                    self.open(place, nodes, heap, budget)?;
                } else if grid.contains(place.cell()) {
                    // Only corrupt data leads off the map.
                    self.ray(grid, place, budget);
                }
            } else if self.is_sweeping {
                self.sweep(grid, budget);
            } else if self.ways != 0 {
                let heading = self.ways.trailing_zeros();
                self.ways &= self.ways - 1;
                self.sweep = Place::new(self.origin).facing(Direction::from_bits(heading));
                self.is_sweeping = heading & 1 == 0 || heading & 3 == 3 && self.is_four_way();
                if !self.is_sweeping {
                    self.ray(grid, self.sweep, budget);
                }
            } else if self.expand(grid, nodes, heap, budget)? {
                return Poll::Ready(Ok(()));
            }
        }
        Poll::Pending
    }

    /// Scans one window straight ahead.
    #[inline(always)]
    fn ray(&mut self, grid: &impl Scan, from: Place, budget: &mut Budget) {
        let mut spent = credits::RAY;
        self.scan(grid, from, from.heading(), &mut spent);
        let _ = budget.spend(spent);
    }

    #[inline(always)]
    fn scan(&mut self, grid: &impl Scan, from: Place, heading: u32, spent: &mut u32) -> Blocked {
        let (axis, line, _) = locate(heading, from.cell());
        *spent += credits::SCAN + grid.window_credits(axis, line);
        Scanner::facing(heading)(&mut self.scanner, grid, from)
    }

    /// Takes a step of the sweep. A host gains from a loop of its own for each diagonal; Thumb has
    /// too few registers to, and a sweep is only four steps long on average.
    #[inline(always)]
    fn sweep(&mut self, grid: &impl Scan, budget: &mut Budget) {
        match self.sweep.heading() {
            0 if cfg!(target_pointer_width = "64") => self.sweep_on::<0>(grid, budget),
            2 if cfg!(target_pointer_width = "64") => self.sweep_on::<2>(grid, budget),
            4 if cfg!(target_pointer_width = "64") => self.sweep_on::<4>(grid, budget),
            6 if cfg!(target_pointer_width = "64") => self.sweep_on::<6>(grid, budget),
            _ => _ = budget.spend(self.step_once(grid)),
        }
    }

    #[inline(always)]
    fn sweep_on<const HEADING: u32>(&mut self, grid: &impl Scan, budget: &mut Budget) {
        loop {
            let _ = budget.spend(self.step(grid, HEADING));
            if !self.is_sweeping | self.scanner.has_finds() | !budget.has_credit() {
                return;
            }
        }
    }

    #[inline(never)]
    fn step_once(&mut self, grid: &impl Scan) -> u32 {
        self.step(grid, self.sweep.heading())
    }

    /// Steps on, and scans to both sides. Returns the credits that took.
    #[inline(always)]
    fn step(&mut self, grid: &impl Scan, heading: u32) -> u32 {
        let place = self.sweep.moved(Place::offset(heading));
        // A diagonal's sides are an eighth of a turn away, and a row's a quarter.
        let (side, mut spent) = (1 + heading % 2, credits::STEP);
        self.sweep = place;
        if self.scanner.cuts {
            // Only where corners are cut can a step of a sweep be forced to turn.
            spent += credits::CUTTING + u32::from(grid.neighbours_credits(place.cell()));
            let turns = Successors::of(grid.moves()).get(grid.neighbours(place.cell()), heading);
            self.is_sweeping = turns.has_ahead() && !turns.has_sharp();
            if turns.has_sharp() {
                self.scanner.add(place, true);
                return spent;
            }
        }
        let left = self.scan(grid, place, (heading + 8 - side) % 8, &mut spent);
        let right = self.scan(grid, place, (heading + side) % 8, &mut spent);
        if !self.scanner.cuts {
            // Whether the next cell is open, its own scans will say.
            self.is_sweeping =
                if side == 1 { !(left.is_either() | right.is_either()) } else { !left.is_first() };
        }
        spent
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn open(
        &mut self,
        place: Place,
        nodes: &mut ByHash<'_, Cell>,
        heap: &mut [Entry<Item>],
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        let _ = budget.spend(credits::OPEN);
        let cell = place.cell();
        let cost = self.cost.wrapping_add(self.distance(self.origin, cell));
        let (index, record) = nodes.entry(cell, budget).ok_or(SearchError::TooManyNodes)?;
        if Mark::open(cost) > record.mark && !record.mark.is_closed() {
            (record.mark, record.parent) = (Mark::open(cost), self.index);
            let key = cost.wrapping_add(self.distance(cell, self.goal()));
            let entry = Entry { key, item: (index, place.heading() as u16) };
            if key == self.key && self.next.is_none() {
                self.next = Some(entry.item);
                return Ok(());
            }
            let heap = heap.get_mut(..=self.heap_len).ok_or(SearchError::OpenListFull)?;
            budget.charge(heap::rise(heap, self.heap_len, entry, |_, _| {}));
            (self.heap_len, self.peak_open) = (heap.len(), self.peak_open.max(heap.len()));
        }
        Ok(())
    }

    /// Closes the best open node, and lists its ways out. Returns whether it is the goal.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn expand(
        &mut self,
        grid: &impl Scan,
        nodes: &mut ByHash<'_, Cell>,
        heap: &mut [Entry<Item>],
        budget: &mut Budget,
    ) -> Result<bool, SearchError> {
        budget.charge(credits::TAKE);
        let (index, heading) = match self.next.take() {
            Some(item) => item,
            None => {
                let best =
                    heap.get_mut(..self.heap_len).and_then(|heap| heap::pop(heap, |_, _| {}));
                let (Entry { key, item }, spent) = best.ok_or(SearchError::NoPath)?;
                (self.heap_len, self.key) = (self.heap_len - 1, key);
                budget.charge(spent);
                item
            }
        };
        let record = nodes.records.get_mut(usize::from(index));
        let Some(record) = record.filter(|record| !record.mark.is_closed()) else {
            return Ok(false);
        };
        record.mark.close();
        (self.origin, self.cost, self.index) = (record.node, record.mark.cost(), index);
        let estimate = self.key.wrapping_sub(self.cost);
        if estimate < self.closest_estimate {
            (self.closest, self.closest_estimate) = (index, estimate);
        }
        budget.charge(credits::EXPAND + u32::from(grid.neighbours_credits(self.origin)));
        let ring = grid.neighbours(self.origin);
        self.ways = u32::from(match index {
            0 => grid.moves().allowed(ring),
            _ => Successors::of(grid.moves()).get(ring, heading.into()).as_ring(heading.into()),
        });
        Ok(estimate == 0)
    }
}
