//! The rules of a game for two, with nothing hidden.

use heapless::VecView;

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
#[non_exhaustive]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither did.
    Draw,
}

/// A game's rules. `&self` holds what never changes, such as the board's shape.
///
/// Sides need not alternate: a pass is a move like any other, and after a move that earns a second
/// turn, [`side`](Self::side) simply stays the same.
pub trait Game {
    /// All that a move can change. The search keeps a copy for each ply, so there is no undo.
    type Position: Clone;

    /// A move.
    type Move: Copy;

    /// Whose turn it is.
    fn side(&self, position: &Self::Position) -> Side;

    /// Lists the legal moves of a game that is not over: at least one. The search is much faster
    /// if the likeliest come first.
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

    /// The legal moves, outside any search: for checking the player's input, say. `None` if there
    /// are more than `N`.
    fn legal_moves<const N: usize>(
        &self,
        position: &Self::Position,
    ) -> Option<impl Iterator<Item = Self::Move>>
    where
        Self: Sized,
    {
        let mut moves = heapless::Vec::<_, N>::new();
        MoveList::fill(&mut moves, |list| self.moves(position, list)).then(|| moves.into_iter())
    }

    /// What [`moves`](Self::moves) costs, in credits.
    fn moves_credits(&self) -> u32 {
        200
    }

    /// What copying a position, [`play`](Self::play) and [`outcome`](Self::outcome) cost together.
    fn play_credits(&self) -> u32 {
        200
    }

    /// What [`evaluate`](Self::evaluate) costs.
    fn evaluate_credits(&self) -> u32 {
        100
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
    #[inline]
    pub fn push(&mut self, play: M) {
        if self.moves.push(play).is_err() {
            self.overflowed = true;
        }
    }

    /// Lets `list` add to `moves`. Returns whether all that it added fitted.
    #[inline]
    pub(crate) fn fill(moves: &mut VecView<M>, list: impl FnOnce(&mut MoveList<'_, M>)) -> bool {
        let mut moves = MoveList { moves, overflowed: false };
        list(&mut moves);
        !moves.overflowed
    }
}

impl<M> Extend<M> for MoveList<'_, M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        moves.into_iter().for_each(|play| self.push(play));
    }
}
