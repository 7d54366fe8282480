//! Gives a ply its moves, and says which to try first.

use heapless::VecView;

use super::history::Ordering;
use super::ply::{NO_MOVE, Tally};
use super::progress::Progress;
use crate::error::SearchError;
use crate::game::{Game, list_moves};
use crate::score::Score;
use crate::table::AT_MOST;

/// What the search's own work for a new ply costs on a Cortex-M0+, rounded up.
pub(super) const DESCEND_CREDITS: u32 = 170;

/// A killer is looked for among so many moves, round the place that it had in its own list.
const KILLER_WINDOW: usize = 32;

/// Whether playing a move and listing the replies are too much for one piece.
#[inline(always)]
pub(super) fn is_dear<G: Game + ?Sized>(game: &G) -> bool {
    u32::from(game.play_credits()) + u32::from(game.moves_credits()) > 3_000
}

/// The first is the table's move, if `tally.hint` has its place in the list, or else the killer. Returns what it has cost.
#[inline(always)]
pub(super) fn list<G: Game + ?Sized>(
    game: &G,
    (height, position, tally): (usize, &G::Position, &mut Tally),
    (killer, killer_at): (Option<G::Move>, u8),
    (moves, progress, history): (&mut VecView<G::Move>, &mut Progress, &mut impl Ordering),
) -> Result<u32, SearchError> {
    let first = moves.len();
    let listed = list_moves(game, position, moves);
    progress.note_moves(moves.len());
    listed?;
    let own = moves.get(first..).unwrap_or_default();
    let mut hint = usize::from(tally.hint);
    if let Some(killer) = killer.filter(|_| tally.hint == NO_MOVE && !game.sorts_moves()) {
        let from = usize::from(killer_at).saturating_sub(KILLER_WINDOW / 2);
        for at in from..own.len().min(from + KILLER_WINDOW) {
            if own.get(at) == Some(&killer) {
                hint = at;
                break;
            }
        }
    }
    let has_hint = hint < own.len();
    let hint = (first + if has_hint { hint } else { 0 }) as u16;
    (tally.first, tally.hint, tally.at, tally.chosen) = (first as u16, hint, hint, hint);
    tally.bounds = AT_MOST;
    if game.is_chance(position) {
        progress.has_met_dice = true;
        (tally.alpha, tally.beta) = (Score::TOP, Score::BOTTOM);
        (tally.best, tally.chosen) = (Score::DRAW, 0);
        history.leave_alone(height);
    } else {
        history.open(height, tally, has_hint);
    }
    Ok(DESCEND_CREDITS + u32::from(game.moves_credits()))
}
