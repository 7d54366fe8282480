//! Connect Four on the usual 7 × 6 board. A move is a column, from 0 to 6.
//!
//! Each column is a byte, bottom disc in bit 0. The two spare bits keep lines from wrapping.

use adversary_core::{Game, MoveList, Outcome, Side};

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct ConnectFour;

/// The default is the empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The discs of the side that has just moved.
    theirs: u64,
    /// The discs of the side to move.
    mine: u64,
    /// For the side to move: the lines through its discs, less those through the other side's.
    balance: i32,
    /// A whole word, since Thumb calls `memcpy` to copy padding.
    discs: u32,
}

const ROWS: u8 = 6;
const CENTRE_FIRST: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];

/// Each column's lowest square. A small core shifts 64 bits by a call.
static FLOORS: [u64; 8] = [1, 1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 40, 1 << 48, 1 << 56];

/// How many lines of four pass through each square, column by column.
const LINES_THROUGH: [[u8; 8]; 8] = {
    let (edge, second) = ([3, 4, 5, 5, 4, 3, 0, 0], [4, 6, 8, 8, 6, 4, 0, 0]);
    let (third, centre) = ([5, 8, 11, 11, 8, 5, 0, 0], [7, 10, 13, 13, 10, 7, 0, 0]);
    [edge, second, third, centre, third, second, edge, [0; 8]]
};

impl Board {
    /// How many discs have been played.
    #[inline]
    pub const fn discs(&self) -> u8 {
        self.discs as u8
    }

    /// Gives the columns that have room, from the centre outwards.
    #[inline(always)]
    pub fn each_open_column(&self, mut visit: impl FnMut(u8)) {
        // Written out, each test is of a bit that the compiler knows.
        let taken = self.mine | self.theirs;
        macro_rules! visit_open {
            ($($column:literal)*) => { $(if taken >> (8 * $column + ROWS - 1) & 1 == 0 { visit($column) })* };
        }
        visit_open!(3 2 4 1 5 0 6);
    }

    /// Whose disc is in a column, so many rows from the bottom.
    pub fn at(&self, column: u8, row: u8) -> Option<Side> {
        crate::owner(8 * (column % 8) + row % 8, ConnectFour.side(self), self.mine, self.theirs)
    }
}

#[inline]
fn has_four(discs: u64) -> bool {
    let along = |shift: u32| {
        let pairs = discs & discs >> shift;
        pairs & pairs >> (2 * shift)
    };
    along(1) | along(7) | along(8) | along(9) != 0
}

impl Game for ConnectFour {
    type Position = Board;
    type Move = u8;

    #[inline]
    fn side(&self, board: &Board) -> Side {
        if board.discs().is_multiple_of(2) { Side::First } else { Side::Second }
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        board.each_open_column(|column| moves.push(column));
    }

    #[inline]
    fn play(&self, board: &mut Board, column: u8) {
        // The carry stops at the column's lowest empty square.
        let taken = board.mine | board.theirs;
        let disc = taken.wrapping_add(FLOORS[usize::from(column & 7)]) & !taken;
        let row = ((disc | disc >> 32) as u32).trailing_zeros() as usize % 8;
        let lines = LINES_THROUGH[usize::from(column & 7)][row];
        (board.mine, board.theirs) = (board.theirs, board.mine | disc);
        (board.balance, board.discs) = (-(board.balance + i32::from(lines)), board.discs + 1);
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if has_four(board.theirs) {
            return Some(Outcome::Win(self.side(board).other()));
        }
        (board.discs() == 7 * ROWS).then_some(Outcome::Draw)
    }

    #[inline]
    fn evaluate(&self, board: &Board) -> i32 {
        board.balance
    }

    /// Adding a column's discs to one side's carries into the bit above them, so no two boards agree.
    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        Some(board.mine + (board.mine | board.theirs))
    }

    fn moves_credits(&self) -> u16 {
        240
    }

    fn play_credits(&self) -> u16 {
        230
    }

    fn evaluate_credits(&self) -> u16 {
        10
    }
}

/// The same game, for solving. It lists only moves that could be best, those that make the most threats
/// first, and has no evaluation. A position costs more, and far fewer are visited.
#[derive(Clone, Copy, Debug)]
pub struct Sharp;

const BOTTOM: u64 = 0x01_0101_0101_0101;
const SQUARES: u64 = BOTTOM * 0x3F;

/// The squares, taken or not, that would give `discs` four in a line.
#[inline]
fn threats(discs: u64) -> u64 {
    let along = |shift: u32| {
        let (before, after) = (discs << shift, discs >> shift);
        let (two_before, two_after) = (before & before << shift, after & after >> shift);
        two_before & (discs << (3 * shift) | after) | two_after & (discs >> (3 * shift) | before)
    };
    (discs << 1 & discs << 2 & discs << 3 | along(7) | along(8) | along(9)) & SQUARES
}

impl Game for Sharp {
    type Position = Board;
    type Move = u8;

    #[inline]
    fn side(&self, board: &Board) -> Side {
        ConnectFour.side(board)
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        let taken = board.mine | board.theirs;
        let (open, dangers) = ((taken + BOTTOM) & SQUARES, threats(board.theirs) & !taken);
        let (wins, blocks, safe) =
            (threats(board.mine) & open, dangers & open, open & !(dangers >> 1));
        // Any win will do, a threat must be blocked, and if every move loses at once they are all alike.
        let only = [wins, blocks, if safe == 0 { open } else { 0 }].into_iter().find(|&it| it != 0);
        if let Some(only) = only {
            return moves.push(only.trailing_zeros() as u8 / 8);
        }
        let ranked = CENTRE_FIRST.into_iter().filter_map(|column| {
            let disc = safe & 0xFF << (8 * column);
            (disc != 0)
                .then(|| ((!(threats(board.mine | disc) & !taken)).count_ones() as u8, column))
        });
        crate::push_ranked::<7>(ranked, moves);
    }

    #[inline]
    fn play(&self, board: &mut Board, column: u8) {
        ConnectFour.play(board, column);
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        ConnectFour.outcome(board)
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        ConnectFour.key(board)
    }

    fn sorts_moves(&self) -> bool {
        true
    }
}

/// The same game, for Monte Carlo. Its playouts take a win, and block one.
#[derive(Clone, Copy, Debug)]
pub struct Alert;

impl Game for Alert {
    type Position = Board;
    type Move = u8;

    #[inline]
    fn side(&self, board: &Board) -> Side {
        ConnectFour.side(board)
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        ConnectFour.moves(board, moves);
    }

    #[inline]
    fn play(&self, board: &mut Board, column: u8) {
        ConnectFour.play(board, column);
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        ConnectFour.outcome(board)
    }

    #[inline]
    fn playout_move(&self, board: &Board, _: u32) -> Option<u8> {
        let open = ((board.mine | board.theirs) + BOTTOM) & SQUARES;
        let mut urgent = [board.mine, board.theirs].into_iter().map(|discs| threats(discs) & open);
        urgent.find(|&it| it != 0).map(|it| it.trailing_zeros() as u8 / 8)
    }

    fn moves_credits(&self) -> u16 {
        ConnectFour.moves_credits()
    }

    fn playout_credits(&self) -> u16 {
        900
    }

    fn play_credits(&self) -> u16 {
        ConnectFour.play_credits()
    }
}
