//! Looks along a row or a column, 32 cells at a time, for the next place where a path may turn.
//!
//! That is where a wall beside the line ends. With corner cutting it is one cell sooner.

use crate::geometry::{Cell, Direction};
use crate::search::place::Place;
use crate::space::{Axis, Scan};

/// Which of a scan's first two cells are solid. It means nothing once the first is.
#[derive(Clone, Copy)]
pub(super) struct Blocked(u32);

impl Blocked {
    const NEITHER: Self = Self(0);

    #[inline(always)]
    pub(super) const fn is_first(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(super) const fn is_either(self) -> bool {
        self.0 != 0
    }
}

/// Where a scan stopped, short of a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Find {
    pub(super) place: Place,
    /// If not, the window ran out, and the scan must go on from there.
    pub(super) is_jump_point: bool,
}

/// Scans one window from a cell.
pub(super) type ScanFn<G> = fn(&mut Scanner, &G, Place) -> Blocked;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Scanner {
    pub(super) goal: Cell,
    /// Whether corners may be cut.
    pub(super) cuts: bool,
    count: usize,
    /// One for each side of a step.
    finds: [Find; 2],
}

/// The axis along which a straight heading runs, a cell's line on it, and its place along that.
#[inline(always)]
pub(super) fn locate(heading: u32, Cell { x, y }: Cell) -> (Axis, u32, u32) {
    if heading & 2 == 0 {
        (Axis::Columns, x.into(), y.into())
    } else {
        (Axis::Rows, y.into(), x.into())
    }
}

impl Scanner {
    pub(super) const fn new(goal: Cell, cuts: bool) -> Self {
        let finds = [Find { place: Place::ZERO, is_jump_point: false }; 2];
        Self { goal, cuts, count: 0, finds }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, place: Place, is_jump_point: bool) -> Blocked {
        if let Some(slot) = self.finds.get_mut(self.count) {
            (*slot, self.count) = (Find { place, is_jump_point }, self.count + 1);
        }
        Blocked::NEITHER
    }

    #[inline(always)]
    pub(super) const fn has_finds(&self) -> bool {
        self.count > 0
    }

    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<Find> {
        let find = *self.finds.get(self.count.wrapping_sub(1))?;
        self.count -= 1;
        Some(find)
    }

    /// The scan for a straight heading. A copy for each saves a quarter of the time on Thumb.
    #[inline(always)]
    pub(super) fn facing<G: Scan>(heading: u32) -> ScanFn<G> {
        let scans: &[ScanFn<G>; 4] =
            &[Self::scan::<1, G>, Self::scan::<3, G>, Self::scan::<5, G>, Self::scan::<7, G>];
        *scans.get(heading as usize / 2 % 4).unwrap_or(&scans[0])
    }

    /// The window's two end cells are left to the next, since what lies beside them is not known.
    /// The first cell is a jump point only if it is the goal.
    #[inline(always)]
    fn scan<const HEADING: u32, G: Scan>(&mut self, grid: &G, from: Place) -> Blocked {
        let heading = Direction::from_bits(HEADING);
        let is_forward = matches!(heading, Direction::East | Direction::South);
        let (axis, line, at) = locate(HEADING, from.cell());
        let (_, goal_line, goal_at) = locate(HEADING, self.goal);
        let goal = if line == goal_line { goal_bit(at, goal_at, is_forward) } else { 0 };
        let byte = (at / 8) as i32 - if is_forward { 0 } else { 3 };
        let [left, open, right] = grid.window(axis, line, byte);

        // From here on the first cell is the lowest bit, or going backwards the highest.
        let (steps, is_jump_point) = if is_forward {
            let turns = (left & !(left << 1) | right & !(right << 1)) >> u32::from(self.cuts);
            let (turns, walls) = (turns >> (at % 8) & !1, (!open | 1 << 31) >> (at % 8));
            // Taking one off sets just the bits below the first wall.
            match (turns | goal) & !walls & walls.wrapping_sub(1) {
                0 if walls & walls.wrapping_sub(1) != 0 => return Blocked(walls % 4),
                0 => (30 - at % 8, false),
                stops => (stops.trailing_zeros(), true),
            }
        } else {
            let turns = (left & !(left >> 1) | right & !(right >> 1)) << u32::from(self.cuts);
            let skipped = 7 - at % 8;
            let turns = turns << skipped << 1 >> 1 | goal;
            let (stops, walls) = (turns & (open & !1) << skipped, (!open & !1) << skipped);
            // Whichever has the highest bit is the greater number.
            if stops > walls {
                (leading_zeros(stops), true)
            } else if walls != 0 {
                return Blocked((walls >> 31) | (walls >> 29 & 2));
            } else {
                (30 - skipped, false)
            }
        };
        self.add(
            from.facing(heading).moved(Place::offset(HEADING).wrapping_mul(steps)),
            is_jump_point,
        )
    }
}

/// Few scans are on the goal's line, so the others should branch past this.
#[cold]
#[inline(never)]
fn goal_bit(at: u32, goal: u32, is_forward: bool) -> u32 {
    match is_forward {
        true => 1_u32.unbounded_shl(goal.wrapping_sub(at)),
        false => (1_u32 << 31).unbounded_shr(at.wrapping_sub(goal)),
    }
}

/// On Thumb this is a library call, which the compiler would make even when it is not needed.
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn leading_zeros(bits: u32) -> u32 {
    bits.leading_zeros()
}
