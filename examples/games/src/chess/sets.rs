//! Sets of squares, a bit for each, and what a whole set of pieces attacks. It needs no table.

use adversary_core::Side;

const COLUMN: u64 = 0x0101_0101_0101_0101;

/// Moves each square so many columns and rows, and drops those that leave the board.
#[inline(always)]
pub(super) const fn step<const X: i32, const Y: i32>(squares: u64) -> u64 {
    let (by, columns) = (X + 8 * Y, if X < 0 { 0xFF >> -X } else { 0xFF << X & 0xFF });
    (if by < 0 { squares >> -by } else { squares << by }) & (columns * COLUMN)
}

/// A small core shifts 64 bits by a call, so this and the next work on one half.
#[inline(always)]
pub(super) const fn has(squares: u64, square: usize) -> bool {
    [squares as u32, (squares >> 32) as u32][square / 32 % 2] >> (square % 32) & 1 == 1
}

#[inline(always)]
pub(super) const fn only(square: usize) -> u64 {
    let (bit, is_high) = (1_u32 << (square % 32), square as u32 / 32 % 2);
    (bit * (1 - is_high)) as u64 | ((bit * is_high) as u64) << 32
}

/// The lowest bit of a half that has one. The test that `trailing_zeros` makes for none is left out.
#[inline(always)]
pub(super) const fn lowest(half: u32) -> usize {
    (half | 1 << 31).trailing_zeros() as usize
}

#[inline(always)]
pub(super) fn for_each(squares: u64, mut visit: impl FnMut(usize)) {
    let (mut half, mut first) = (squares as u32, 0);
    loop {
        if half != 0 {
            visit(first + lowest(half));
            half &= half - 1;
        } else if first == 0 {
            (half, first) = ((squares >> 32) as u32, 32);
        } else {
            return;
        }
    }
}

#[inline(never)]
pub(super) const fn knight_attacks(knights: u64) -> u64 {
    let near = step::<1, 0>(knights) | step::<-1, 0>(knights);
    let far = step::<2, 0>(knights) | step::<-2, 0>(knights);
    near << 16 | near >> 16 | far << 8 | far >> 8
}

/// With the king's own square.
#[inline(never)]
pub(super) const fn king_attacks(king: u64) -> u64 {
    let row = king | step::<1, 0>(king) | step::<-1, 0>(king);
    row | row << 8 | row >> 8
}

#[inline(always)]
pub(super) const fn ahead(squares: u64, side: Side) -> u64 {
    if matches!(side, Side::First) { squares << 8 } else { squares >> 8 }
}

#[inline(always)]
pub(super) const fn pawn_attacks(pawns: u64, side: Side) -> u64 {
    step::<1, 0>(ahead(pawns, side)) | step::<-1, 0>(ahead(pawns, side))
}

/// What is shown the squares that some pieces come to after each step of a slide, and how far those are from them.
pub(super) trait Slides {
    fn reach(&mut self, squares: u64, by: i32);
}

impl Slides for u64 {
    #[inline(always)]
    fn reach(&mut self, squares: u64, _: i32) {
        *self |= squares;
    }
}

/// Slides the pieces that move straight and those that move on diagonals, each way up to the first square that is not empty.
#[inline(always)]
pub(super) fn slide([straight, diagonal]: [u64; 2], empty: u64, out: &mut impl Slides) {
    ray::<0, 1>(straight, empty, out);
    ray::<0, -1>(straight, empty, out);
    ray::<1, 0>(straight, empty, out);
    ray::<-1, 0>(straight, empty, out);
    ray::<1, 1>(diagonal, empty, out);
    ray::<-1, 1>(diagonal, empty, out);
    ray::<1, -1>(diagonal, empty, out);
    ray::<-1, -1>(diagonal, empty, out);
}

#[inline(always)]
fn ray<const X: i32, const Y: i32>(mut pieces: u64, empty: u64, out: &mut impl Slides) {
    let mut by = 0;
    while pieces != 0 {
        (pieces, by) = (step::<X, Y>(pieces), by + X + 8 * Y);
        out.reach(pieces, by);
        pieces &= empty;
    }
}

/// Where a square lies from another, in columns and rows.
#[inline(always)]
pub(super) const fn offset(from: usize, to: usize) -> (i32, i32) {
    ((to % 8) as i32 - (from % 8) as i32, (to / 8) as i32 - (from / 8) as i32)
}
