//! The rules of a game for two, with nothing hidden.

use heapless::VecView;

use crate::error::SearchError;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// The player who begins.
    #[default]
    First,
    /// The other.
    Second,
}

impl Side {
    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// This side won. The sooner the better.
    Win(Side),
    /// This side finished so many points ahead. The more the better, up to
    /// [`Score::MAX_MARGIN`](crate::Score::MAX_MARGIN), however long it takes. 0 is a draw.
    WinBy(Side, u16),
    /// Neither won.
    Draw,
}

impl Outcome {
    /// The side that won, if one did.
    #[inline]
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::Win(side) | Self::WinBy(side, 1..) => Some(side),
            _ => None,
        }
    }
}

/// A game's rules. `&self` holds what a search cannot change, such as the board's shape.
///
/// Sides need not alternate: a pass is a move like any other, and after a move that earns a second
/// turn, [`side`](Self::side) simply stays the same. Each move, pass or roll is one *ply*.
pub trait Game {
    /// All that a move can change. The search keeps a copy for each ply, so there is no undo.
    type Position: Clone;

    /// A move, or what the dice show.
    type Move: Copy + PartialEq;

    /// Whose turn it is.
    fn side(&self, position: &Self::Position) -> Side;

    /// Lists the legal moves of a game that is not over: at least one, and always in the same order.
    /// The search is much faster if the likeliest come first.
    fn moves(&self, position: &Self::Position, moves: &mut MoveList<'_, Self::Move>);

    /// Makes one of those moves.
    fn play(&self, position: &mut Self::Position, play: Self::Move);

    /// How the game ended, if it has.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// A guess at how well the side to move stands, used at the depth limit. Values past
    /// [`Score::MAX_ESTIMATE`](crate::Score::MAX_ESTIMATE) either way count as that.
    fn evaluate(&self, position: &Self::Position) -> i32 {
        let _ = position;
        0
    }

    /// A number that differs whenever the position does for the side to move: all its bits, or
    /// a good hash of them. Without one, the table is not used and no repetition is seen.
    fn key(&self, position: &Self::Position) -> Option<u64> {
        let _ = position;
        None
    }

    /// Whether [`moves`](Self::moves) sorts by a close look at the position. If not, the search first
    /// tries the move that refuted the last position like this one.
    fn sorts_moves(&self) -> bool {
        false
    }

    /// Whether the side to move has something to answer: a check, or a capture that it must make. The
    /// move that led here is then [not counted](crate::Minimax::set_extension) towards the depth.
    fn must_respond(&self, position: &Self::Position) -> bool {
        let _ = position;
        false
    }

    /// Whether [`evaluate`](Self::evaluate) can be trusted here. If not, [`Minimax`](crate::Minimax) goes on past its
    /// depth with the [`noisy_moves`](Self::noisy_moves), which is called quiescence.
    fn is_quiet(&self, position: &Self::Position) -> bool {
        let _ = position;
        true
    }

    /// For that: the legal moves worth trying past the depth, such as captures, with the likeliest first. There may be
    /// none, and the side to move may decline them all and take the evaluation. Unless given, it is every move.
    fn noisy_moves(&self, position: &Self::Position, moves: &mut MoveList<'_, Self::Move>) {
        self.moves(position, moves);
    }

    /// For a search with a [`History`](crate::History): a number that a quiet move has in every position, such as one
    /// for its piece and its square. `None` is for a capture or the like, which keeps its place in the list.
    fn quiet_index(&self, position: &Self::Position, play: Self::Move) -> Option<u16> {
        let _ = (position, play);
        None
    }

    /// Whether [`Minimax`](crate::Minimax) picks among equally good moves by its [seed](crate::Minimax::set_seed).
    fn wants_variety(&self) -> bool {
        false
    }

    /// The legal move that a playout of [`MonteCarlo`](crate::MonteCarlo) should make, such as one that wins or that must
    /// be made. With `None`, it makes any. `random` is 32 bits to choose by. It is not asked when the dice move.
    fn playout_move(&self, position: &Self::Position, random: u32) -> Option<Self::Move> {
        let _ = (position, random);
        None
    }

    /// How many plies have passed since the last that can never be undone, such as a capture. If the
    /// position's [key](Self::key) was met within those, [`Minimax`](crate::Minimax) calls it a draw.
    /// The key need not hold this count, even if a limit on it ends the game.
    fn reversible_plies(&self, position: &Self::Position) -> u32 {
        let _ = position;
        0
    }

    /// For that: the keys of the positions before the one that is searched from, the latest last.
    fn history(&self) -> &[u64] {
        &[]
    }

    /// Whether the dice move next. [`moves`](Self::moves) then lists what they may show.
    fn is_chance(&self, position: &Self::Position) -> bool {
        let _ = position;
        false
    }

    /// How likely a roll is, against the others of its position. Together they must come to from 1
    /// to 65,535.
    fn weight(&self, position: &Self::Position, roll: Self::Move) -> u16 {
        let _ = (position, roll);
        1
    }

    /// What [`moves`](Self::moves) costs, in credits: about its cycles on a Cortex-M0+. 200 unless given.
    fn moves_credits(&self) -> u16 {
        200
    }

    /// What [`noisy_moves`](Self::noisy_moves) costs. Unless given, the same as `moves`.
    fn noisy_moves_credits(&self) -> u16 {
        self.moves_credits()
    }

    /// What it costs to choose a playout's move: [`playout_move`](Self::playout_move), and then `moves` if that gives
    /// none. Unless given, the same as `moves`.
    fn playout_credits(&self) -> u16 {
        self.moves_credits()
    }

    /// What copying a position, [`play`](Self::play) and [`outcome`](Self::outcome) cost together.
    /// 200 unless given.
    fn play_credits(&self) -> u16 {
        200
    }

    /// What [`evaluate`](Self::evaluate) costs. 100 unless given.
    fn evaluate_credits(&self) -> u16 {
        100
    }

    /// What [`key`](Self::key) costs. 30 unless given.
    fn key_credits(&self) -> u16 {
        30
    }

    /// The legal moves, outside any search: for checking the player's input, say. `None` if there
    /// are more than `N`.
    fn legal_moves<const N: usize>(
        &self,
        position: &Self::Position,
    ) -> Option<impl Iterator<Item = Self::Move> + use<Self, N>>
    where
        Self: Sized,
    {
        let mut moves = heapless::Vec::<_, N>::new();
        let mut list = MoveList { moves: &mut moves, overflowed: false };
        self.moves(position, &mut list);
        (!list.overflowed).then(|| moves.into_iter())
    }
}

/// Where [`Game::moves`] puts its moves. If they do not fit, the search says so.
#[derive(Debug)]
pub struct MoveList<'a, M> {
    moves: &'a mut VecView<M>,
    overflowed: bool,
}

impl<M> MoveList<'_, M> {
    /// Adds a move.
    #[inline(always)]
    pub fn push(&mut self, play: M) {
        if self.moves.push(play).is_err() {
            core::hint::cold_path();
            self.overflowed = true;
        }
    }
}

impl<M> Extend<M> for MoveList<'_, M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        moves.into_iter().for_each(|play| self.push(play));
    }
}

/// Puts a position's moves on top of `moves`.
#[inline(always)]
pub(crate) fn list_moves<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
    moves: &mut VecView<G::Move>,
) -> Result<(), SearchError> {
    let before = moves.len();
    let mut list = MoveList { moves, overflowed: false };
    game.moves(position, &mut list);
    match list.overflowed {
        true => Err(SearchError::TooManyMoves),
        false if moves.len() == before => Err(SearchError::NoMoves),
        false => Ok(()),
    }
}

/// The same for its noisy moves, of which there may be none.
#[inline(always)]
pub(crate) fn list_noisy_moves<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
    moves: &mut VecView<G::Move>,
) -> Result<(), SearchError> {
    let mut list = MoveList { moves, overflowed: false };
    game.noisy_moves(position, &mut list);
    if list.overflowed { Err(SearchError::TooManyMoves) } else { Ok(()) }
}

/// Whether a player has a move to choose.
#[inline]
pub(crate) fn check_root<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
) -> Result<(), SearchError> {
    match game.outcome(position) {
        Some(_) => Err(SearchError::GameOver),
        None if game.is_chance(position) => Err(SearchError::DiceToMove),
        None => Ok(()),
    }
}
