//! Tic-tac-toe. A move is a square, from 0 to 8, row by row.

use adversary_core::{Game, MoveList, Outcome, Side};

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

/// A bit for each mark. The default is the empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The marks of the side to move.
    mine: u16,
    theirs: u16,
    side: Side,
}

const FULL: u16 = 0o777;
const LINES: [u16; 8] = [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124];
const CENTRE_CORNERS_EDGES: [u8; 9] = [4, 0, 2, 6, 8, 1, 3, 5, 7];

impl Board {
    /// Whose mark is on a square.
    pub fn at(&self, square: u8) -> Option<Side> {
        crate::owner(square, self.side, self.mine.into(), self.theirs.into())
    }
}

impl Game for TicTacToe {
    type Position = Board;
    type Move = u8;

    fn side(&self, board: &Board) -> Side {
        board.side
    }

    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        let taken = board.mine | board.theirs;
        moves.extend(CENTRE_CORNERS_EDGES.into_iter().filter(|square| taken >> square & 1 == 0));
    }

    fn play(&self, board: &mut Board, square: u8) {
        *board = Board {
            mine: board.theirs,
            theirs: board.mine | 1 << square,
            side: board.side.other(),
        };
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if LINES.iter().any(|line| line & !board.theirs == 0) {
            return Some(Outcome::Win(board.side.other()));
        }
        (board.mine | board.theirs == FULL).then_some(Outcome::Draw)
    }
}
