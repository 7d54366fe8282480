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
    /// How many discs each column holds, and last, the whole board.
    heights: [u8; 8],
    /// The discs of the side to move.
    mine: u64,
    /// For the side to move: the lines through its discs, less those through the other side's.
    balance: i32,
}

const ROWS: u8 = 6;
const CENTRE_FIRST: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];

/// How many lines of four pass through each square, column by column.
const LINES_THROUGH: [[u8; 8]; 8] = {
    let (edge, second) = ([3, 4, 5, 5, 4, 3, 0, 0], [4, 6, 8, 8, 6, 4, 0, 0]);
    let (third, centre) = ([5, 8, 11, 11, 8, 5, 0, 0], [7, 10, 13, 13, 10, 7, 0, 0]);
    [edge, second, third, centre, third, second, edge, [0; 8]]
};

impl Board {
    const fn discs(&self) -> u8 {
        self.heights[7]
    }
}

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

    fn side(&self, board: &Board) -> Side {
        if board.discs().is_multiple_of(2) { Side::First } else { Side::Second }
    }

    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        let has_room = |&column: &u8| board.heights[usize::from(column & 7)] < ROWS;
        moves.extend(CENTRE_FIRST.iter().copied().filter(has_room));
    }

    fn play(&self, board: &mut Board, column: u8) {
        let column = usize::from(column & 7);
        let row = usize::from(board.heights[column] & 7);
        board.heights[column] += 1;
        board.heights[7] += 1;
        (board.mine, board.theirs) = (board.theirs, board.mine | 1 << (8 * column + row));
        board.balance = -(board.balance + i32::from(LINES_THROUGH[column][row]));
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if has_four(board.theirs) {
            return Some(Outcome::Win(self.side(board).other()));
        }
        (board.discs() == 7 * ROWS).then_some(Outcome::Draw)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        board.balance
    }

    fn moves_credits(&self) -> u32 {
        240
    }

    fn play_credits(&self) -> u32 {
        270
    }

    fn evaluate_credits(&self) -> u32 {
        10
    }
}
