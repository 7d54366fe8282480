//! Othello. A move is a square, from 0 (A1) to 63 row by row, or [`PASS`]. Black is first.

use adversary_core::{Game, MoveList, Outcome, Side};

use crate::squares;

/// The rules. Empty squares go to the winner.
#[derive(Clone, Copy, Debug)]
pub struct Othello;

/// The only move of a side that can flip nothing.
pub const PASS: u8 = 64;

/// A bit for each disc. The default is the opening position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The discs of the side to move, and the squares on which it can play.
    mine: u64,
    legal: u64,
    theirs: u64,
    side: Side,
}

const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER_FILES: u64 = 0x7E7E_7E7E_7E7E_7E7E;
const BESIDE_CORNERS: u64 = 0x4281_0000_0000_8142;
const INSIDE_CORNERS: u64 = 0x0042_0000_0000_4200;

/// Each way along a line, and where a disc can be flipped along it without the line wrapping.
const LINES: [(u32, u64); 4] = [(1, INNER_FILES), (7, INNER_FILES), (8, !0), (9, INNER_FILES)];

/// The unbroken rows of `discs` that start next to `from`, up a line and down it.
#[inline(always)]
fn rows(from: u64, discs: u64, shift: u32) -> (u64, u64) {
    let (mut up, mut down) = (discs & from << shift, discs & from >> shift);
    (up, down) = (up | discs & up << shift, down | discs & down >> shift);
    let pairs = discs & discs << shift;
    for _ in 0..2 {
        (up, down) = (up | pairs & up << (2 * shift), down | pairs >> shift & down >> (2 * shift));
    }
    (up, down)
}

/// What `each` finds along the four lines. It is written out so that the shifts are constants.
#[inline(always)]
fn along_lines(each: impl Fn((u32, u64)) -> u64) -> u64 {
    each(LINES[0]) | each(LINES[1]) | each(LINES[2]) | each(LINES[3])
}

#[inline]
fn legal(mine: u64, theirs: u64) -> u64 {
    let ends = along_lines(
        #[inline(always)]
        |(shift, inner)| {
            let (up, down) = rows(mine, theirs & inner, shift);
            up << shift | down >> shift
        },
    );
    ends & !(mine | theirs)
}

#[inline]
fn flips(disc: u64, mine: u64, theirs: u64) -> u64 {
    along_lines(
        #[inline(always)]
        |(shift, inner)| {
            let (up, down) = rows(disc, theirs & inner, shift);
            let if_closed = |row, end: u64| if end & mine == 0 { 0 } else { row };
            if_closed(up, up << shift) | if_closed(down, down >> shift)
        },
    )
}

impl Board {
    /// A position from each side's discs. A square that is in both is the side to move's.
    #[inline]
    pub fn new(side: Side, mine: u64, theirs: u64) -> Self {
        let theirs = theirs & !mine;
        Self { mine, legal: legal(mine, theirs), theirs, side }
    }

    /// Whose disc is on a square.
    pub fn at(&self, square: u8) -> Option<Side> {
        crate::owner(square, self.side, self.mine, self.theirs)
    }

    /// How many squares have no disc.
    #[inline]
    pub const fn empties(&self) -> u32 {
        (self.mine | self.theirs).count_zeros()
    }

    #[inline]
    fn after(&self, square: u8) -> Self {
        let disc = 1_u64.checked_shl(square.into()).unwrap_or(0);
        let flips = flips(disc, self.mine, self.theirs);
        Self::new(self.side.other(), self.theirs ^ flips, self.mine | flips | disc)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new(Side::First, 1 << 28 | 1 << 35, 1 << 27 | 1 << 36)
    }
}

impl Game for Othello {
    type Position = Board;
    type Move = u8;

    #[inline]
    fn side(&self, board: &Board) -> Side {
        board.side
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        if board.legal == 0 {
            return moves.push(PASS);
        }
        for class in
            [CORNERS, !(CORNERS | BESIDE_CORNERS | INSIDE_CORNERS), BESIDE_CORNERS, INSIDE_CORNERS]
        {
            moves.extend(squares(board.legal & class));
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, square: u8) {
        *board = board.after(square);
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if board.legal != 0 || legal(board.theirs, board.mine) != 0 {
            return None;
        }
        let (mine, theirs) = (board.mine.count_ones(), board.theirs.count_ones());
        let winner = if mine > theirs { board.side } else { board.side.other() };
        Some(if mine == theirs {
            Outcome::Draw
        } else {
            Outcome::WinBy(winner, 64 - 2 * mine.min(theirs) as u16)
        })
    }

    /// Corners, the squares that give them away, and freedom to move.
    #[inline]
    fn evaluate(&self, board: &Board) -> i32 {
        let lead = |squares: u64| {
            (board.mine & squares).count_ones() as i32
                - (board.theirs & squares).count_ones() as i32
        };
        let free = CORNERS & !(board.mine | board.theirs);
        let risky = (free << 9 | free << 7 | free >> 7 | free >> 9) & INSIDE_CORNERS;
        let freedom =
            board.legal.count_ones() as i32 - legal(board.theirs, board.mine).count_ones() as i32;
        8 * lead(CORNERS) - 4 * lead(risky) + freedom
    }

    /// Colours do not matter to the side to move, so they are left out.
    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        let mixed = board.mine.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Some((mixed ^ mixed >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9) ^ board.theirs)
    }

    fn moves_credits(&self) -> u16 {
        900
    }

    fn play_credits(&self) -> u16 {
        1_750
    }

    fn evaluate_credits(&self) -> u16 {
        1_300
    }

    fn key_credits(&self) -> u16 {
        150
    }
}

/// The same game, for solving. Moves that leave the fewest replies come first, and there is no evaluation.
#[derive(Clone, Copy, Debug)]
pub struct Sharp;

impl Game for Sharp {
    type Position = Board;
    type Move = u8;

    #[inline]
    fn side(&self, board: &Board) -> Side {
        board.side
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        // Near the end, sorting costs more than it saves.
        if board.legal.count_ones() < 2 || board.empties() < 5 {
            return Othello.moves(board, moves);
        }
        let ranked = squares(board.legal).map(|square| {
            let replies = board.after(square).legal;
            let rank = 2 * (replies.count_ones() + (replies & CORNERS).count_ones());
            (rank as u8 + u8::from(CORNERS >> square & 1 == 0) * 3, square)
        });
        crate::push_ranked::<64>(ranked, moves);
    }

    #[inline]
    fn play(&self, board: &mut Board, square: u8) {
        Othello.play(board, square);
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        Othello.outcome(board)
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        Othello.key(board)
    }

    fn sorts_moves(&self) -> bool {
        true
    }
}
