//! A grid of squares that says which bodies are near a place.

use budget_core::{Budget, NoSuchAgent};

use crate::geometry::Point;
use crate::storage::{Blank, Own, Storage};

/// What looking in a square, and at a body there, costs on a Cortex-M0+.
const SQUARE_CREDITS: u32 = 28;
const ENTRY_CREDITS: u32 = 55;

/// Each link is a body's number plus one, or 0 for none.
#[derive(Clone, Copy, Debug)]
struct Entry {
    before: u16,
    after: u16,
    /// Its number plus one, or 0 if the body is in none.
    square: u16,
    /// Where it is, in 256ths of a square, wrapped.
    at: [u16; 2],
}

impl Blank for Entry {
    const BLANK: Self = Self { before: 0, after: 0, square: 0, at: [0; 2] };
}

/// Keeps `BODIES` bodies in `SIDE` × `SIDE` squares, at 10 bytes a body and 2 a square. `SIDE` is a power
/// of two from 4 to 128. The squares repeat across the world, so they need cover only the flock.
///
/// Placing a body takes constant time, so nothing is rebuilt.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Neighbours<const BODIES: usize, const SIDE: usize, M: Storage = Own> {
    /// A square is `1 << shift` units a side.
    shift: u8,
    /// By how many 256ths of that the reach is less.
    lack: u8,
    entries: M::Array<Entry, BODIES>,
    firsts: [[u16; SIDE]; SIDE],
}

const SQUARES: [(i8, i8); 9] =
    [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// How far a look through the nine squares round a place has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    squares_seen: u8,
    link: u16,
}

impl Look {
    pub(super) const NEW: Self = Self { squares_seen: 0, link: 0 };

    pub(super) fn is_over(self) -> bool {
        self.link == 0 && usize::from(self.squares_seen) >= SQUARES.len()
    }
}

impl<const BODIES: usize, const SIDE: usize, M: Storage> Neighbours<BODIES, SIDE, M> {
    /// What [`place`](Self::place) costs at most, in credits.
    pub const PLACE_CREDITS: u32 = 200;

    /// No bodies, and a reach of one unit. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const {
            assert!(
                SIDE.is_power_of_two() && SIDE >= 4 && SIDE <= 128,
                "SIDE must be 4, 8, … or 128"
            )
        };
        const { assert!(BODIES < u16::MAX as usize, "BODIES must be below 65,535") };
        Self { shift: 0, lack: 0, firsts: [[0; SIDE]; SIDE], entries: Blank::BLANK }
    }

    pub(crate) fn borrow_from(&mut self, storage: &mut M) {
        storage.lend(&mut self.entries);
    }

    /// Sets how many units count as near. Squares are the next power of two a side. Place each body
    /// again afterwards.
    pub fn set_reach(&mut self, units: u16) {
        self.shift = (0..16).find(|shift| 1 << shift >= units).unwrap_or(16);
        self.lack = (256 - ((u32::from(units.max(1)) << 8) >> self.shift)) as u8;
    }

    /// Adds a body, or says where it is now.
    pub fn place(&mut self, body: usize, at: Point) -> Result<(), NoSuchAgent> {
        let at = self.scaled(at);
        let (square, entry) =
            (Self::square(at, (0, 0)), self.entries.get_mut(body).ok_or(NoSuchAgent)?);
        entry.at = at;
        if usize::from(entry.square) != square + 1 {
            self.remove(body);
            let link = body as u16 + 1;
            let first = self.firsts.as_flattened_mut().get_mut(square);
            let after = first.map_or(0, |first| core::mem::replace(first, link));
            self.change(link, |it| *it = Entry { before: 0, after, square: square as u16 + 1, at });
            self.change(after, |it| it.before = link);
        }
        Ok(())
    }

    /// Forgets a body.
    #[inline(never)]
    pub fn remove(&mut self, body: usize) {
        let Some(entry) = self.entries.get_mut(body) else { return };
        let Entry { before, after, square, .. } = core::mem::replace(entry, Entry::BLANK);
        self.change(before, |it| it.after = after);
        self.change(after, |it| it.before = before);
        let first = self.firsts.as_flattened_mut().get_mut(usize::from(square).wrapping_sub(1));
        if let Some(first) = first.filter(|_| before == 0) {
            *first = after;
        }
    }

    /// Every body within reach of a place, and seldom one further off. Those in its own square come first.
    pub fn near(&self, at: Point) -> impl Iterator<Item = usize> + Clone {
        let mut look = Look::NEW;
        core::iter::from_fn(move || (!look.is_over()).then(|| self.next(at, &mut look).0))
            .filter(|&body| body < self.entries.len())
    }

    /// The same in one go, unless the budget runs out.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        at: Point,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, &mut Budget),
    ) -> Option<()> {
        let at = self.scaled(at);
        budget.charge(SQUARES.len() as u32 * SQUARE_CREDITS);
        let (column, row) = (usize::from(at[0] >> 8) + SIDE, usize::from(at[1] >> 8) + SIDE);
        for row in row - 1..row + 2 {
            let firsts = self.firsts.get(row % SIDE)?;
            for column in column - 1..column + 2 {
                let mut body = usize::from(*firsts.get(column % SIDE)?).wrapping_sub(1);
                while let Some(entry) = self.entries.get(body) {
                    budget.spend(ENTRY_CREDITS).then_some(())?;
                    if self.is_in_reach(entry, at) {
                        visit(body, budget);
                    }
                    body = usize::from(entry.after).wrapping_sub(1);
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn is_in_reach(&self, entry: &Entry, at: [u16; 2]) -> bool {
        let (gap, reach) = (
            |a: u16, b: u16| i32::from(a.wrapping_sub(b) as i16).pow(2) as u32,
            259 - u32::from(self.lack),
        );
        gap(entry.at[0], at[0]) + gap(entry.at[1], at[1]) <= reach * reach
    }

    /// The next body in reach, or `usize::MAX` if it is not among the next few, and the steps that it took.
    #[inline(always)]
    pub(super) fn next(&self, at: Point, look: &mut Look) -> (usize, u32) {
        const MAX_STEPS: u32 = 16;
        let (at, mut link) = (self.scaled(at), look.link);
        for steps in 1..=MAX_STEPS {
            let body = usize::from(link).wrapping_sub(1);
            if let Some(entry) = self.entries.get(body) {
                link = entry.after;
                if self.is_in_reach(entry, at) {
                    look.link = link;
                    return (body, steps);
                }
            } else if let Some(&way) = SQUARES.get(usize::from(look.squares_seen)) {
                link = self.firsts.as_flattened().get(Self::square(at, way)).copied().unwrap_or(0);
                look.squares_seen += 1;
            } else {
                look.link = 0;
                return (usize::MAX, steps);
            }
        }
        look.link = link;
        (usize::MAX, MAX_STEPS)
    }

    #[inline(always)]
    fn scaled(&self, at: Point) -> [u16; 2] {
        [(at.x >> (self.shift % 32)) as u16, (at.y >> (self.shift % 32)) as u16]
    }

    #[inline(always)]
    fn square([x, y]: [u16; 2], (right, down): (i8, i8)) -> usize {
        let along = |at: u16, by: i8| usize::from(at >> 8).wrapping_add(by as usize) % SIDE;
        along(y, down) * SIDE + along(x, right)
    }

    #[inline(always)]
    fn change(&mut self, link: u16, change: impl FnOnce(&mut Entry)) {
        self.entries.get_mut(usize::from(link).wrapping_sub(1)).map(change);
    }
}

impl<const BODIES: usize, const SIDE: usize> Default for Neighbours<BODIES, SIDE> {
    fn default() -> Self {
        Self::new()
    }
}
