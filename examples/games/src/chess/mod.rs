//! Chess, with a bit for each square. Squares run from 0 (A1) to 63 row by row. White is the first side.
//!
//! A game is drawn by stalemate, by the fifty-move rule, and where neither side has more than a king and one of them a
//! bishop or a knight.

mod board;
mod fen;
mod generate;
mod moves;
mod sets;
mod worth;

use adversary_core::{Game, History, Minimax, MoveList, Outcome, Side};

pub use self::board::{Board, Kind};
pub use self::fen::FenError;
pub use self::generate::MOST_MOVES;
pub use self::moves::Move;

/// A search with all that chess can use.
pub type Opponent<const PLIES: usize, const MOVES: usize> =
    Minimax<Board, Move, PLIES, MOVES, History<{ 12 * 64 }>>;

/// The rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chess<'a> {
    /// The keys of the positions so far, so that a search knows a repetition when it sees one.
    pub history: &'a [u64],
    /// Whether to vary among equally good moves.
    pub varies: bool,
}

const LONGEST_QUIET: u8 = 100;

impl Game for Chess<'_> {
    type Position = Board;
    type Move = Move;

    #[inline]
    fn side(&self, board: &Board) -> Side {
        board.side
    }

    #[inline]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, Move>) {
        generate::list_all(board, moves);
    }

    #[inline]
    fn play(&self, board: &mut Board, play: Move) {
        board.play(play);
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if !generate::can_move(board) {
            return Some(if board.is_check() {
                Outcome::Win(board.side.other())
            } else {
                Outcome::Draw
            });
        }
        (worth::is_bare(board) || board.quiet_plies >= LONGEST_QUIET).then_some(Outcome::Draw)
    }

    #[inline]
    fn evaluate(&self, board: &Board) -> i32 {
        worth::evaluate(board)
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        let rest = u32::from_le_bytes([board.side as u8, board.castling, board.en_passant, 0]);
        Some(u64::from(board.key[1]) << 32 | u64::from(board.key[0] ^ rest))
    }

    fn sorts_moves(&self) -> bool {
        true
    }

    #[inline]
    fn must_respond(&self, board: &Board) -> bool {
        board.is_check()
    }

    /// A side in check cannot decline to move.
    #[inline]
    fn is_quiet(&self, board: &Board) -> bool {
        board.is_check()
    }

    #[inline]
    fn noisy_moves(&self, board: &Board, moves: &mut MoveList<'_, Move>) {
        generate::list_noisy(board, moves);
    }

    #[inline]
    fn quiet_index(&self, board: &Board, play: Move) -> Option<u16> {
        let [from, to] = play.squares();
        let piece = board.kind(from) + 6 * board.side as usize - 1;
        (!sets::has(board.taken(), to) && !play.promotes()).then_some((64 * piece + to) as u16)
    }

    fn wants_variety(&self) -> bool {
        self.varies
    }

    #[inline]
    fn reversible_plies(&self, board: &Board) -> u32 {
        board.quiet_plies.into()
    }

    fn history(&self) -> &[u64] {
        self.history
    }

    /// These prices are for a crowded middle game. An endgame takes about half.
    fn moves_credits(&self) -> u16 {
        10_000
    }

    fn noisy_moves_credits(&self) -> u16 {
        6_000
    }

    fn play_credits(&self) -> u16 {
        2_300
    }

    fn evaluate_credits(&self) -> u16 {
        100
    }

    fn key_credits(&self) -> u16 {
        20
    }
}
