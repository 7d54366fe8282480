//! Which neighbours of a cell are worth opening, given the way it was entered.
//!
//! Open ground has countless shortest paths that differ only in the order of their steps. Keeping
//! just the one that goes diagonally first (with four moves: across first) leaves about one
//! successor a cell instead of eight. See Sturtevant and Rabin, "Canonical orderings on grids",
//! IJCAI 2016.
//!
//! A neighbour is skipped if the parent reaches it, round the cell, more cheaply, or as cheaply
//! and by a preferred last step. That is safe whichever of several equal parents won the cell:
//! of a neighbour's shortest paths, one with the most preferred last step is never skipped.
//!
//! The compiler works this out for each rule. Turning the ring so that the heading comes first
//! lets eight headings share 256 bytes.

use super::{Corners, Moves};
use crate::geometry::Direction;

/// In a turned ring, the parent's bit. It is known to be open, so the index uses it to tell the
/// two kinds of heading apart.
const PARENT: u32 = 1 << 4;

/// The successor table for one rule.
#[derive(Clone, Copy)]
pub(crate) struct Successors {
    table: &'static [u8; 256],
    /// Moves the bit of a heading that gives its kind to [`PARENT`].
    kind_shift: u32,
}

impl Successors {
    #[inline]
    pub(crate) const fn of(moves: Moves) -> Self {
        let table = match moves {
            Moves::Four => &const { table(Moves::Four) },
            Moves::Eight(Corners::Never) => &const { table(Moves::Eight(Corners::Never)) },
            Moves::Eight(Corners::OneOpen) => &const { table(Moves::Eight(Corners::OneOpen)) },
            Moves::Eight(Corners::Always) => &const { table(Moves::Eight(Corners::Always)) },
        };
        Self { table, kind_shift: kind_shift(moves) }
    }

    #[inline(always)]
    pub(crate) fn get(self, ring: u8, heading: u32) -> Turns {
        let turned = (u32::from(ring) * 0x101) >> heading;
        let index = turned & !PARENT | (heading << self.kind_shift) & PARENT;
        Turns(self.table.get(usize::from(index as u8)).copied().unwrap_or(0).into())
    }
}

/// A set of turns from the heading. Bit `i` is `i - 1` eighths clockwise, which puts the usual
/// ones first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turns(u32);

impl Turns {
    pub(crate) const AHEAD: Self = Self(0b10);

    #[inline(always)]
    pub(crate) const fn has_ahead(self) -> bool {
        self.0 & Self::AHEAD.0 != 0
    }

    /// Whether any turn is of more than an eighth.
    #[inline(always)]
    pub(crate) const fn has_sharp(self) -> bool {
        self.0 > 0b111
    }

    /// The start has heading 0 and no parent, so every step counts.
    #[cold]
    #[inline(never)]
    pub(crate) const fn from_start(moves: Moves, ring: u8) -> Self {
        Self(moves.allowed(ring).rotate_left(1) as u32)
    }

    #[inline(always)]
    pub(crate) const fn from_ring(ways: u8, heading: u32) -> Self {
        Self(ways.rotate_right(heading.wrapping_add(7)) as u32)
    }

    /// The directions that these turns from a heading lead in, a bit for each.
    #[inline(always)]
    pub(crate) const fn as_ring(self, heading: u32) -> u8 {
        (self.0 as u8).rotate_left(heading.wrapping_add(7))
    }

    /// Each turn, in eighths clockwise.
    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = u32> {
        let (mut rest, mut turn) = (self.0, 6);
        core::iter::from_fn(move || {
            while rest != 0 {
                let is_in = rest & 1 != 0;
                (rest, turn) = (rest >> 1, turn + 1);
                if is_in {
                    return Some(turn);
                }
            }
            None
        })
    }
}

/// Headings are diagonal or straight (bit 0); with four moves, upright or across (bit 1).
const fn kind_shift(moves: Moves) -> u32 {
    if matches!(moves, Moves::Four) { 3 } else { 4 }
}

const fn table(moves: Moves) -> [u8; 256] {
    let mut table = [0; 256];
    let mut rest = table.as_mut_slice();
    while let [earlier @ .., entry] = rest {
        let index = earlier.len() as u32;
        let heading = (index & PARENT) >> kind_shift(moves) | matches!(moves, Moves::Four) as u32;
        let ring = ((index | PARENT) as u8).rotate_left(heading);
        *entry = successors(moves, ring, heading).rotate_right(heading).rotate_left(1);
        rest = earlier;
    }
    table
}

/// Orders paths by cost, then by whether the last step is of the preferred kind.
const fn rank(moves: Moves, cost_before: u32, last: Direction) -> u32 {
    let is_preferred = match moves {
        Moves::Four => matches!(last, Direction::North | Direction::South),
        Moves::Eight(_) => !last.is_diagonal(),
    };
    (cost_before + last.cost().0) * 2 + !is_preferred as u32
}

const fn successors(moves: Moves, ring: u8, heading: u32) -> u8 {
    let parent = heading + 4;
    let entering = Direction::from_bits(heading).cost().0;
    let (mut kept, mut to) = (moves.allowed(ring), 0);
    while to < 8 {
        let through = rank(moves, entering, Direction::from_bits(to));
        if to == parent % 8 || has_detour(moves, ring, parent, 0, to, through) {
            kept &= !(1 << to);
        }
        to += 1;
    }
    kept
}

/// Whether a walk along the ring, from place `at` with `cost` behind it, reaches place `to` with
/// a rank below `bound`. It recurses only inside the compiler.
const fn has_detour(moves: Moves, ring: u8, at: u32, cost: u32, to: u32, bound: u32) -> bool {
    // One place either way is a straight step; from a side, two places is a diagonal one.
    let mut hops: &[u32] = if at % 2 == 1 { &[1, 7, 2, 6] } else { &[1, 7] };
    while let [hop, others @ ..] = hops {
        hops = others;
        let next = (at + *hop) % 8;
        let (step, passed) = match *hop {
            1 => ((at + 2) | 1, None),
            7 => ((at + 5) | 1, None),
            2 => (at + 3, Some(at + 1)),
            _ => (at + 5, Some(at + 7)),
        };
        let step = Direction::from_bits(step);
        // A diagonal step passes the centre, which is open, and one corner.
        let is_allowed = match (passed, moves) {
            (Some(_), Moves::Four) => false,
            (Some(corner), Moves::Eight(Corners::Never)) => ring >> (corner % 8) & 1 == 1,
            _ => true,
        };
        if is_allowed
            && ring >> next & 1 == 1
            && rank(moves, cost, step) < bound
            && (next == to || has_detour(moves, ring, next, cost + step.cost().0, to, bound))
        {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Direction::*;

    /// A 3 × 3 picture: `#` is solid, and `*` is an open cell that should be a successor.
    fn check(moves: Moves, heading: Direction, picture: [&[u8; 3]; 3]) {
        let ring = |test: fn(u8) -> bool| {
            Direction::ALL.iter().fold(0_u8, |ring, &direction| {
                let (dx, dy) = direction.offset();
                let tile = picture[(1 + dy) as usize][(1 + dx) as usize];
                ring | u8::from(test(tile)) << direction as u8
            })
        };
        let found = Successors::of(moves).get(ring(|tile| tile != b'#'), heading as u32);
        let found = found.iter().fold(0, |ring, turn| ring | 1 << ((heading as u32 + turn) % 8));
        assert_eq!(found, ring(|tile| tile == b'*'));
    }

    #[test]
    fn open_ground_has_only_the_natural_successors() {
        check(Moves::default(), East, [b"...", b"..*", b"..."]);
        check(Moves::default(), SouthEast, [b"...", b"..*", b".**"]);
        check(Moves::Four, West, [b".*.", b"*..", b".*."]);
        check(Moves::Four, South, [b"...", b"...", b".*."]);
    }

    #[test]
    fn the_end_of_a_wall_forces_a_turn() {
        check(Moves::default(), East, [b"#**", b"..*", b"..."]);
        check(Moves::Eight(Corners::OneOpen), East, [b".#*", b"..*", b"..."]);
        check(Moves::Eight(Corners::OneOpen), East, [b".#.", b"..#", b"..."]);
        check(Moves::Eight(Corners::Always), East, [b".#*", b"..#", b"..."]);
        check(Moves::Four, South, [b"#..", b"*..", b".*."]);
    }
}
