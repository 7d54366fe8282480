//! A grid of squares that says which bodies are near a place.

use budget_core::NoSuchAgent;

use crate::geometry::Point;

/// Each link is a body's number plus one, or 0 for none.
#[derive(Clone, Copy, Debug)]
struct Entry {
    before: u16,
    after: u16,
    /// Its number plus one, or 0 if the body is in none.
    square: u16,
}

impl Entry {
    const NONE: Self = Self { before: 0, after: 0, square: 0 };
}

/// Keeps `BODIES` bodies in `SIDE` × `SIDE` squares, at 6 bytes a body and 2 a square. `SIDE` is a power
/// of two from 4 to 128. The squares repeat across the world, so they need cover only the flock.
///
/// Placing a body takes constant time, so nothing is rebuilt.
#[derive(Clone, Debug)]
pub struct Neighbours<const BODIES: usize, const SIDE: usize> {
    /// A square is `1 << shift` units a side.
    shift: u8,
    firsts: [[u16; SIDE]; SIDE],
    entries: [Entry; BODIES],
}

/// How far a look through the nine squares round a place has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    squares_seen: u8,
    link: u16,
}

impl Look {
    pub(super) const NEW: Self = Self { squares_seen: 0, link: 0 };
}

impl<const BODIES: usize, const SIDE: usize> Neighbours<BODIES, SIDE> {
    /// What [`place`](Self::place) costs at most, in credits.
    pub const PLACE_CREDITS: u32 = 170;

    /// No bodies, and a reach of one unit. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const {
            assert!(
                SIDE.is_power_of_two() && SIDE >= 4 && SIDE <= 128,
                "SIDE must be 4, 8, … or 128"
            )
        };
        const { assert!(BODIES < u16::MAX as usize, "BODIES must be below 65,535") };
        Self { shift: 0, firsts: [[0; SIDE]; SIDE], entries: [Entry::NONE; BODIES] }
    }

    /// Makes the squares at least so many units a side: a power of two wastes least. Place each body
    /// again afterwards.
    pub fn set_reach(&mut self, units: u16) {
        self.shift = (0..16).find(|shift| 1 << shift >= units).unwrap_or(16);
    }

    /// Adds a body, or says where it is now.
    #[inline]
    pub fn place(&mut self, body: usize, at: Point) -> Result<(), NoSuchAgent> {
        let square = self.square(at, (0, 0));
        if usize::from(self.entries.get(body).ok_or(NoSuchAgent)?.square) != square + 1 {
            self.remove(body);
            let link = body as u16 + 1;
            let first = self.firsts.as_flattened_mut().get_mut(square);
            let after = first.map_or(0, |first| core::mem::replace(first, link));
            self.change(link, |it| *it = Entry { before: 0, after, square: square as u16 + 1 });
            self.change(after, |it| it.before = link);
        }
        Ok(())
    }

    /// Forgets a body.
    #[inline(never)]
    pub fn remove(&mut self, body: usize) {
        let Some(entry) = self.entries.get_mut(body) else { return };
        let Entry { before, after, square } = core::mem::replace(entry, Entry::NONE);
        self.change(before, |it| it.after = after);
        self.change(after, |it| it.before = before);
        let first = self.firsts.as_flattened_mut().get_mut(usize::from(square).wrapping_sub(1));
        if let Some(first) = first.filter(|_| before == 0) {
            *first = after;
        }
    }

    /// Every body within reach of a place, and some further off. Those in its own square come first.
    pub fn near(&self, at: Point) -> impl Iterator<Item = usize> + Clone {
        let mut look = Look::NEW;
        core::iter::from_fn(move || self.next(at, &mut look))
    }

    #[inline(always)]
    pub(super) fn next(&self, at: Point, look: &mut Look) -> Option<usize> {
        const SQUARES: [(i8, i8); 9] =
            [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        while look.link == 0 {
            let square = self.square(at, *SQUARES.get(usize::from(look.squares_seen))?);
            *look = Look {
                squares_seen: look.squares_seen + 1,
                link: *self.firsts.as_flattened().get(square)?,
            };
        }
        let body = usize::from(look.link - 1);
        look.link = self.entries.get(body)?.after;
        Some(body)
    }

    #[inline(always)]
    fn square(&self, at: Point, (right, down): (i8, i8)) -> usize {
        let along =
            |at: i32, by: i8| ((at >> 8 >> (self.shift % 32)) + i32::from(by)) as usize % SIDE;
        along(at.y, down) * SIDE + along(at.x, right)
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
