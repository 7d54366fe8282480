//! The phases of a field of view, on slices so that every capacity shares them. A piece is one row of one beam.

use core::ops::Range;
use core::task::Poll;

use budget_core::Budget;

use super::Viewpoint;
use super::beam::Beam;
use super::sector::{Quadrant, Sector, Sextant, set_bits};
use crate::geometry::Wedge;
use crate::search::SearchError;
use crate::space::{Grid, Rows};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 150;
    pub(super) const HALF_WIDTH: u32 = 28;
    pub(super) const SECTOR: u32 = 220;
    pub(super) const ROW: u32 = 285;
    pub(super) const CELL: u32 = 10;
    pub(super) const HEXAGON: u32 = 110;
    pub(super) const CONE: u32 = 130;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Beginning,
    /// Before a sector.
    Turning,
    Casting,
    Done,
    Failed(SearchError),
}

pub(super) struct Memory<'a> {
    pub(super) seen: Rows<'a>,
    /// How many columns of each row, to either side of the axis, are within the radius.
    pub(super) half_widths: &'a mut [u8],
    pub(super) beams: &'a mut [Beam],
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Caster {
    phase: Phase,
    /// What the sector was made for.
    is_hexagonal: bool,
    /// How many sectors have been begun.
    sectors: u8,
    /// The most cells that one piece reads, and what each costs.
    most: u8,
    price: u16,
    view: Viewpoint,
    /// The sector's first and last column and last row that are on the map, and what a row adds to the coordinate that it changes.
    columns: [i32; 2],
    last_row: i32,
    sign: i32,
    beam: Beam,
    waiting: usize,
}

impl Caster {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        is_hexagonal: false,
        sectors: 0,
        most: 0,
        price: 0,
        view: Viewpoint::ZERO,
        columns: [0; 2],
        last_row: 0,
        sign: 0,
        beam: Beam::ZERO,
        waiting: 0,
    };

    #[inline]
    pub(super) fn start(
        &mut self,
        grid: &impl Grid,
        view: Viewpoint,
        most: usize,
    ) -> Result<(), SearchError> {
        let checked = match grid.contains(view.eye) {
            false => Err(SearchError::StartOffMap),
            true if usize::from(view.radius) > most => Err(SearchError::OutOfRange),
            true => Ok(()),
        };
        (self.view, self.sectors, self.waiting) = (view, 0, 0);
        self.phase = checked.map_or_else(Phase::Failed, |()| Phase::Beginning);
        checked
    }

    /// The rows that it may write.
    #[inline(always)]
    pub(super) fn rows(&self) -> Range<u16> {
        let (y, radius) = (self.view.eye.y, u16::from(self.view.radius));
        y.saturating_sub(radius)..y.saturating_add(radius + 1)
    }

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        grid: &impl Grid,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        if self.phase == Phase::Casting && self.is_hexagonal != grid.stagger().is_some() {
            self.phase = Phase::Failed(SearchError::WrongLevel);
        }
        loop {
            let (eye, sign) = (self.view.eye, self.sign);
            match (self.phase, grid.stagger()) {
                (Phase::Idle, _) => return Poll::Ready(Err(SearchError::NotStarted)),
                (Phase::Failed(why), _) => return Poll::Ready(Err(why)),
                (Phase::Done, _) => return Poll::Ready(Ok(())),
                _ if !budget.has_credit() => return Poll::Pending,
                (Phase::Beginning, _) => self.begin(grid, memory, budget),
                (Phase::Turning, _) => self.turn(grid, budget),
                (Phase::Casting, Some(stagger)) => {
                    let sextant = Sextant::new(stagger, eye, self.sectors.wrapping_sub(1));
                    self.cast(grid, sextant, memory, budget)
                }
                (Phase::Casting, None) if self.sectors <= 2 => {
                    self.cast(grid, Quadrant::<true> { eye, sign }, memory, budget)
                }
                (Phase::Casting, None) => {
                    self.cast(grid, Quadrant::<false> { eye, sign }, memory, budget)
                }
            }
        }
    }

    #[inline(always)]
    fn begin(&mut self, grid: &impl Grid, memory: &mut Memory<'_>, budget: &mut Budget) {
        let Viewpoint { eye, radius, lights_walls, has_cone, .. } = self.view;
        let (radius, is_hexagonal) = (u32::from(radius), grid.stagger().is_some());
        let reading = u32::from(grid.is_open_credits());
        budget.charge(credits::BEGIN + reading + radius * credits::HALF_WIDTH);
        let mut half_width = radius;
        for (depth, kept) in (1..radius + 1).zip(&mut *memory.half_widths) {
            while !is_hexagonal
                && half_width * half_width + depth * depth > radius * radius
                && half_width > 0
            {
                half_width -= 1;
            }
            *kept = half_width as u8;
        }
        if grid.contains(eye) && (lights_walls || grid.is_open(eye)) {
            memory.seen.insert(eye);
        }
        let price = if is_hexagonal {
            reading + credits::HEXAGON
        } else {
            u32::from(grid.line_credits()) + credits::CELL
        } + if has_cone { credits::CONE } else { 0 };
        self.most = match price {
            ..=80 => 31,
            81..=300 => 12,
            _ => 4,
        };
        (self.price, self.phase) = (price.min(u16::MAX.into()) as u16, Phase::Turning);
    }

    /// Takes the next sector.
    #[inline(always)]
    fn turn(&mut self, grid: &impl Grid, budget: &mut Budget) {
        budget.charge(credits::SECTOR);
        let (number, eye, radius) = (self.sectors, self.view.eye, i32::from(self.view.radius));
        self.is_hexagonal = grid.stagger().is_some();
        if number >= if grid.stagger().is_some() { 6 } else { 4 } {
            self.phase = Phase::Done;
            return;
        }
        (self.sectors, self.sign) = (number + 1, if number & 1 == 0 { -1 } else { 1 });
        let room = |at: u16, size: u16| [i32::from(at), i32::from(size) - 1 - i32::from(at)];
        let (across, down) = (room(eye.x, grid.width()), room(eye.y, grid.height()));
        let ([before, after], ahead) = if number < 2 { (across, down) } else { (down, across) };
        let ahead = if number & 1 == 0 { ahead[0] } else { ahead[1] };
        (self.beam, self.columns, self.last_row) = match grid.stagger() {
            Some(_) => (Beam::SEXTANT, [0, radius], radius),
            None => (Beam::QUADRANT, [-before, after], ahead.min(radius)),
        };
        if self.last_row > 0 && (!self.view.has_cone || self.is_in_cone(grid, budget)) {
            self.phase = Phase::Casting;
        }
    }

    /// Whether any of the sector may be.
    #[inline(never)]
    fn is_in_cone(&self, grid: &impl Grid, budget: &mut Budget) -> bool {
        const SECTOR: Wedge = Wedge::new(92);
        budget.charge(4 * credits::CONE);
        let (Viewpoint { eye, facing, wedge, .. }, sign) = (self.view, self.sign);
        let offset = |column: i32| match grid.stagger() {
            Some(stagger) => {
                Sextant::new(stagger, eye, self.sectors.wrapping_sub(1)).offset(2, column + 1)
            }
            None if self.sectors <= 2 => Quadrant::<true> { eye, sign }.offset(1, column),
            None => Quadrant::<false> { eye, sign }.offset(1, column),
        };
        wedge.holds(offset(-1), facing)
            || wedge.holds(offset(1), facing)
            || SECTOR.holds(facing, offset(0))
    }

    /// Casts a sector's beams until it has none left, or no credit.
    #[inline(never)]
    fn cast(
        &mut self,
        grid: &impl Grid,
        sector: impl Sector,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) {
        while budget.spend(credits::ROW) {
            if self.cast_row(grid, sector, memory, budget) {
                continue;
            }
            let top = self.waiting.wrapping_sub(1);
            let Some(&beam) = memory.beams.get(top) else {
                self.phase = Phase::Turning;
                return;
            };
            (self.beam, self.waiting) = (beam, top);
        }
    }

    /// Returns whether the beam goes on, in whole or in part.
    #[inline(always)]
    fn cast_row(
        &mut self,
        grid: &impl Grid,
        sector: impl Sector,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> bool {
        let (depth, crossing) = (self.beam.depth, self.beam.crossing());
        let half_width =
            memory.half_widths.get((depth as usize).wrapping_sub(1)).map_or(0, |&it| i32::from(it));
        let (first, last) = crossing.columns();
        let first = first.max(self.columns[0].max(-half_width));
        let last = last.min(self.columns[1].min(half_width));
        let count = last.wrapping_sub(first).wrapping_add(1);
        if count <= 0 {
            return false;
        } else if count > self.most.into() {
            let border = self.beam.border_before(first.wrapping_add(count / 2));
            self.put_aside(memory.beams, Beam { start: border, ..self.beam });
            self.beam.end = border;
            return true;
        }
        budget.charge((count as u32).wrapping_mul(self.price.into()));
        let (open, top) =
            (sector.read(grid, (depth, first), count as u32), 1_u32.wrapping_shl(count as u32 - 1));
        // An open cell is seen only if its centre is, which makes the view symmetric.
        let (first_centre, last_centre) = crossing.centres();
        let missed = u32::from(first < first_centre) | if last > last_centre { top } else { 0 };
        let all = top | top.wrapping_sub(1);
        let mut shown = if self.view.lights_walls { all } else { open } & !(open & missed);
        if self.view.has_cone {
            shown = self.within_cone(sector, first, shown);
        }
        sector.mark(grid, &mut memory.seen, (depth, first), shown);
        if open == 0 || depth >= self.last_row {
            return false;
        } else if open != all {
            self.divide(memory.beams, (first, last), open);
        }
        self.beam.depth = depth + 1;
        true
    }

    /// Keeps the beam through the last run of open cells, and puts those through the others aside.
    #[inline(always)]
    fn divide(&mut self, beams: &mut [Beam], (first, last): (i32, i32), mut open: u32) {
        let (whole, mut column) = (self.beam, first);
        loop {
            while open & 1 == 0 && open != 0 {
                (open, column) = (open >> 1, column.wrapping_add(1));
            }
            let start = if column == first { whole.start } else { whole.border_before(column) };
            while open & 1 == 1 {
                (open, column) = (open >> 1, column.wrapping_add(1));
            }
            let end = if column > last { whole.end } else { whole.border_before(column) };
            if open == 0 {
                (self.beam.start, self.beam.end) = (start, end);
                return;
            }
            self.put_aside(beams, Beam { start, end, depth: whole.depth.wrapping_add(1) });
        }
    }

    #[inline(always)]
    fn put_aside(&mut self, beams: &mut [Beam], beam: Beam) {
        if let Some(place) = beams.get_mut(self.waiting) {
            (*place, self.waiting) = (beam, self.waiting + 1);
        }
    }

    #[inline(never)]
    fn within_cone(&self, sector: impl Sector, first: i32, bits: u32) -> u32 {
        let Viewpoint { facing, wedge, .. } = self.view;
        let is_inside = |bit: &i32| {
            wedge.holds(sector.offset(self.beam.depth, first.wrapping_add(*bit)), facing)
        };
        set_bits(bits).filter(is_inside).fold(0, |bits, bit| bits | 1 << bit)
    }
}
