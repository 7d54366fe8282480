//! One depth of the search. A piece of work visits one position, lists its moves, or hands one ply's score to its parent.

use budget_core::Budget;
use budget_core::random::scramble;
use heapless::VecView;

use super::history::Ordering;
use super::line::Lines;
use super::ply::{Ply, Source, Tally};
use super::progress::Progress;
use super::visit::{Top, Visit};
use crate::error::SearchError;
use crate::game::Game;
use crate::score::Score;
use crate::table::{AT_LEAST, Finding, TableEntry};

/// What leaving a ply costs on a Cortex-M0+, and how much more if it is the dice's.
const RETURN_CREDITS: u32 = 200;
const MEAN_CREDITS: u32 = 150;

/// Works while `budget` lasts. Returns whether the root has no move left.
///
/// The parts of the search come one by one, so that the compiler knows that they do not overlap.
#[inline(never)]
#[expect(clippy::too_many_arguments, reason = "see above")]
pub(super) fn search<G: Game + ?Sized>(
    game: &G,
    progress: &mut Progress,
    lines: &mut Lines<G::Move>,
    plies: &mut VecView<Ply<G::Position, G::Move>>,
    moves: &mut VecView<G::Move>,
    table: &mut [TableEntry],
    history: &mut impl Ordering,
    budget: &mut Budget,
) -> Result<bool, SearchError> {
    while budget.has_credit() {
        let price = &mut 0;
        let (ply, above) = plies.split_last_mut().ok_or(SearchError::NotStarted)?;
        if !history.choose(game, (above.len(), ply), moves, budget) {
            continue;
        } else if game.wants_variety() && above.is_empty() {
            break_tie(&mut ply.tally, progress.seed);
        }
        let mut top = Top { game, progress, lines, ply, above, moves, price };
        let reply = if let Some(&play) = top.moves.get(usize::from(top.ply.tally.at)) {
            let (mut position, mut child) = (top.ply.position.clone(), Tally::NEW);
            let height = top.above.len() + 1;
            let source = match top.visit(&mut position, play, &mut child) {
                Visit::Leaf => Some(Source::Leaf),
                Visit::Noisy => top.quiesce(&position, &mut child, history)?,
                Visit::Inner => top.open(&position, &mut child, table, history)?,
            };
            let Some(source) = source else {
                plies.push(Ply::new(child, position)).map_err(|_| SearchError::TooDeep)?;
                budget.charge(*price);
                continue;
            };
            note_room(game, (&position, &mut child), height, progress);
            child.reply(source)
        } else if let Some(listed) = top.list_late(history) {
            listed?;
            budget.charge(*price);
            continue;
        } else {
            let (height, Ply { tally, position, .. }) = (above.len(), ply);
            let Some(parent) = above.last_mut() else { return Ok(true) };
            *price += RETURN_CREDITS;
            let mut source = Source::Search;
            if game.is_chance(position) {
                *price += MEAN_CREDITS;
                tally.average().ok_or(SearchError::BadWeights)?;
                source = Source::Leaf;
            }
            let hint = tally.chosen.wrapping_sub(tally.first) as u8;
            if tally.bounds == AT_LEAST {
                if !game.sorts_moves() {
                    parent.killer = moves.get(usize::from(tally.chosen)).copied();
                    parent.killer_at = hint;
                }
                *price += history.learn(game, (height, position, tally), moves);
            }
            store(tally, (height, hint), table, progress);
            note_room(game, (position, tally), height, progress);
            let reply = tally.reply(source);
            moves.truncate(tally.first.into());
            plies.truncate(height);
            reply
        };
        let (ply, above) = plies.split_last_mut().ok_or(SearchError::NotStarted)?;
        Top { game, progress, lines, ply, above, moves, price }.absorb(reply)?;
        budget.charge(*price);
    }
    Ok(false)
}

/// Each of the root's moves has a lot. One with a higher lot than the best so far need only equal that, so each of the
/// equally good moves is as likely to be played.
#[inline]
fn break_tie(root: &mut Tally, seed: u32) {
    let lot = |at: u16| scramble(seed ^ u32::from(at) << 8 ^ u32::from(root.depth));
    if root.best > Score::BOTTOM {
        root.alpha = Score(root.best.0 - i32::from(lot(root.at) > lot(root.chosen)));
    }
}

/// Marks the score of a position whose line would have gone further if there had been room.
#[inline(always)]
fn note_room<G: Game + ?Sized>(
    game: &G,
    (position, tally): (&G::Position, &mut Tally),
    height: usize,
    progress: &Progress,
) {
    if height + usize::from(tally.depth) >= progress.horizon.into()
        && (game.must_respond(position) || tally.depth == 0 && !game.is_quiet(position))
    {
        tally.doubt.cramp();
    }
}

#[inline]
fn store(
    tally: &Tally,
    (height, hint): (usize, u8),
    table: &mut [TableEntry],
    progress: &Progress,
) {
    if let Some(entry) = tally.place.entry(table, progress.age) {
        let mut finding = Finding {
            score: tally.best.delayed(-(height as i32)),
            bounds: tally.bounds,
            hint,
            depth: tally.depth,
            is_solved: !tally.doubt.has_estimate(),
        };
        if tally.doubt.depends_on_the_line() {
            core::hint::cold_path();
            match tally.doubt.needs_the_same_moves() {
                true => finding.bounds = 0,
                false => finding.depth = progress.roomy_depth.saturating_sub(height as u8),
            }
        }
        *entry = TableEntry::new(tally.place, progress.age, &finding);
    }
}
