//! The evaluation: material, and where each piece stands. A move keeps both up, so it costs little. A pawn is about 100.

use adversary_core::Side;

use super::board::Board;
use super::sets::offset;

/// By kind: in the middle game, and in the end game.
pub(super) static MATERIAL: [[i16; 2]; 8] =
    [[0, 0], [90, 115], [325, 310], [340, 335], [480, 540], [960, 980], [0, 0], [0, 0]];

/// By kind: a count of pawns, and above that how much of the middle game the other pieces make. The opening has 24 of those.
pub(super) static STOCK: [u8; 8] = [0, 1, MINOR, MINOR, 2 * MINOR, 4 * MINOR, 0, 0];
const MINOR: u8 = 32;

/// Two values in one word, so that they add at once: the end game's times 65,536, and the middle game's.
pub(super) type Pair = i32;

/// What each kind is worth on each square, as White sees the board. Columns are mirrored.
static PLACES: [Pair; 6 * 32] = {
    let (mut places, mut at) = ([0; 6 * 32], 0);
    while at < places.len() {
        let (kind, row, inward) = (at / 32 + 1, at / 4 % 8, (at % 4) as i8);
        // From 0 in a corner to 6 in the centre.
        let central = inward + if row < 4 { row as i8 } else { 7 - row as i8 };
        let is_home = (row == 0) as i8;
        let [middle, end]: [i8; 2] = match kind {
            1 => [
                [0, 0, 2, 4, 10, 25, 60, 0][row]
                    + [0, -1, 2, 7, 7, 6, 3, 0][row] * inward * inward / 3,
                [0, 0, 2, 10, 24, 55, 100, 0][row],
            ],
            2 => [11 * central - 40 + 2 * row as i8, 9 * central - 30],
            3 => [5 * central - 8 - 12 * is_home, 4 * central - 12],
            4 => [4 * inward + 20 * (row == 6) as i8 - 5, 12 * (row == 6) as i8],
            5 => [2 * central - 6, 6 * central - 18],
            6 => {
                [[20, 35, 5, -10][at % 4] - [0, 22, 50, 70, 85, 90, 90, 90][row], 12 * central - 36]
            }
            _ => [0, 0],
        };
        let [early, late] = MATERIAL[kind];
        places[at] = early as i32 + middle as i32 + ((late as i32 + end as i32) << 16);
        at += 1;
    }
    places
};

#[inline(always)]
pub(super) fn of(kind: usize, square: usize) -> Pair {
    let column = (square ^ (square / 4 % 2 * 7)) % 4;
    PLACES.get((32 * kind + square / 8 * 4 + column).wrapping_sub(32)).copied().unwrap_or(0)
}

/// Whether there is too little left to mate with.
#[inline(always)]
pub(super) fn is_bare(board: &Board) -> bool {
    board.stock & !i32::from(MINOR) == 0
}

#[inline]
pub(super) fn evaluate(board: &Board) -> i32 {
    const TEMPO: i32 = 8;
    let (middle, share) = (i32::from(board.lead as i16), ((board.stock >> 5) * 11).min(256));
    let mut end = (board.lead - middle) >> 16;
    // To mate, the side that is far ahead needs its king near the other.
    if end.abs() > 400 {
        let (x, y) = offset(board.king(Side::First), board.king(Side::Second));
        end += end.signum() * 6 * (14 - x.abs() - y.abs());
    }
    let lead = (middle * share + end * (256 - share)) / 256;
    TEMPO + if board.side == Side::First { lead } else { -lead }
}
