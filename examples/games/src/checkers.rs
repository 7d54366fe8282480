//! Checkers as played in Britain and America: 8 × 8, short kings, and captures that must be made.
//!
//! Squares run from 0 (A1) to 63 row by row, and the first side starts on the low ones. Each jump is a
//! move of its own, after which the same side moves again if that piece can jump on.

use adversary_core::{Game, MoveList, Outcome, Side};

use crate::squares;

/// The rules. A game is drawn after 40 turns each with no capture and no move of a man.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkers<'a> {
    /// The keys of the positions so far, so that a search knows a repetition when it sees one.
    pub history: &'a [u64],
}

/// A step or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The piece's square.
    pub from: u8,
    /// Where it lands.
    pub to: u8,
}

/// A bit for each piece. The default is the opening position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The pieces of the side to move, and those of them that can jump.
    mine: u64,
    jumpers: u64,
    theirs: u64,
    kings: u64,
    side: Side,
    quiet_plies: u8,
}

/// A diagonal step that wraps round the board's edge lands on a light square.
const DARK: u64 = 0xAA55_AA55_AA55_AA55;
const FAR_ROWS: u64 = 0xFF00_0000_0000_00FF;
const CENTRE: u64 = 0x0000_3C3C_3C3C_0000;
const LONGEST_QUIET: u8 = 80;

impl Board {
    /// A position from each side's pieces, and which of them are kings. Light squares are left empty.
    pub fn new(side: Side, mine: u64, theirs: u64, kings: u64) -> Self {
        let (mine, theirs) = (mine & DARK, theirs & DARK & !mine);
        let board =
            Self { mine, jumpers: 0, theirs, kings: kings & (mine | theirs), side, quiet_plies: 0 };
        Self { jumpers: board.able(mine, true), ..board }
    }

    /// Whose piece is on a square, and whether it is a king.
    pub fn at(&self, square: u8) -> Option<(Side, bool)> {
        let side = crate::owner(square, self.side, self.mine, self.theirs)?;
        Some((side, self.kings >> (square % 64) & 1 != 0))
    }

    /// For each diagonal: how far it goes, and those of `pieces` that can step or jump along it.
    #[inline(always)]
    fn ways(&self, pieces: u64, is_jump: bool) -> [(i8, u64); 4] {
        let (empty, kings) = (DARK & !(self.mine | self.theirs), pieces & self.kings);
        let (up, down) = if self.side == Side::First { (pieces, kings) } else { (kings, pieces) };
        let next = |behind: u64| if is_jump { self.theirs & behind } else { empty };
        [
            (7, up & next(empty >> 7) >> 7),
            (9, up & next(empty >> 9) >> 9),
            (-7, down & next(empty << 7) << 7),
            (-9, down & next(empty << 9) << 9),
        ]
    }

    fn able(&self, pieces: u64, is_jump: bool) -> u64 {
        let [a, b, c, d] = self.ways(pieces, is_jump);
        a.1 | b.1 | c.1 | d.1
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new(Side::First, (1 << 24) - 1, !0 << 40, 0)
    }
}

impl Game for Checkers<'_> {
    type Position = Board;
    type Move = Move;

    fn side(&self, board: &Board) -> Side {
        board.side
    }

    fn moves(&self, board: &Board, moves: &mut MoveList<'_, Move>) {
        let (pieces, reach) = if board.jumpers == 0 { (board.mine, 1) } else { (board.jumpers, 2) };
        for (step, able) in board.ways(pieces, reach == 2) {
            moves.extend(
                squares(able).map(|from| Move { from, to: from.wrapping_add_signed(reach * step) }),
            );
        }
    }

    fn play(&self, board: &mut Board, Move { from, to }: Move) {
        let bit = |square: u8| 1_u64 << (square % 64);
        let (left, reached) = (bit(from), bit(to));
        let taken = if board.jumpers == 0 { 0 } else { bit(from.midpoint(to)) };
        let was_king = board.kings & left != 0;
        board.mine ^= left | reached;
        board.theirs &= !taken;
        board.kings &= !(left | taken);
        board.kings |= if was_king { reached } else { reached & FAR_ROWS };
        board.quiet_plies =
            if was_king && taken == 0 { board.quiet_plies.saturating_add(1) } else { 0 };
        // Being crowned ends the turn.
        let may_go_on = taken != 0 && (was_king || reached & FAR_ROWS == 0);
        board.jumpers = if may_go_on { board.able(reached, true) } else { 0 };
        if board.jumpers == 0 {
            (board.mine, board.theirs, board.side) = (board.theirs, board.mine, board.side.other());
            board.jumpers = board.able(board.mine, true);
        }
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if board.jumpers == 0 && board.able(board.mine, false) == 0 {
            return Some(Outcome::Win(board.side.other()));
        }
        (board.quiet_plies >= LONGEST_QUIET).then_some(Outcome::Draw)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        let lead = |squares: u64| {
            (board.mine & squares).count_ones() as i32
                - (board.theirs & squares).count_ones() as i32
        };
        // A lead is worth more with fewer pieces left, so the side ahead trades.
        let piece = 124 - (board.mine | board.theirs).count_ones() as i32;
        piece * lead(!0)
            + 40 * lead(board.kings)
            + 6 * lead(FAR_ROWS & !board.kings)
            + 3 * lead(CENTRE)
    }

    /// Turned upside down, one side's pieces are on the light squares, so both fit one word.
    fn key(&self, board: &Board) -> Option<u64> {
        let rest = (board.kings | board.jumpers.swap_bytes()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let key = (board.mine | board.theirs.swap_bytes()) ^ rest ^ rest >> 29;
        Some(if board.side == Side::First { key } else { !key })
    }

    fn must_respond(&self, board: &Board) -> bool {
        board.jumpers != 0
    }

    fn reversible_plies(&self, board: &Board) -> u32 {
        board.quiet_plies.into()
    }

    fn history(&self) -> &[u64] {
        self.history
    }

    fn moves_credits(&self) -> u16 {
        900
    }

    fn play_credits(&self) -> u16 {
        700
    }

    fn evaluate_credits(&self) -> u16 {
        620
    }

    fn key_credits(&self) -> u16 {
        110
    }
}
