//! One depth of the search. A piece of work visits one position, or hands one ply's score to its parent.

use budget_core::Budget;
use heapless::VecView;

use super::line::Lines;
use super::ply::{Ply, Source, Tally};
use super::progress::Progress;
use super::visit::Top;
use crate::error::SearchError;
use crate::game::Game;
use crate::table::{AT_LEAST, Finding, TableEntry};

/// What leaving a ply costs on a Cortex-M0+, and how much more if it is the dice's.
const RETURN_CREDITS: u32 = 200;
const MEAN_CREDITS: u32 = 150;

/// Works while `budget` lasts. Returns whether the root has no move left.
///
/// The parts of the search come one by one, so that the compiler knows that they do not overlap.
#[inline(never)]
pub(super) fn search<G: Game + ?Sized>(
    game: &G,
    progress: &mut Progress,
    lines: &mut Lines<G::Move>,
    plies: &mut VecView<Ply<G::Position, G::Move>>,
    moves: &mut VecView<G::Move>,
    table: &mut [TableEntry],
    budget: &mut Budget,
) -> Result<bool, SearchError> {
    while budget.has_credit() {
        let price = &mut 0;
        let (ply, above) = plies.split_last_mut().ok_or(SearchError::NotStarted)?;
        let mut top = Top { game, progress, lines, ply, above, moves, price };
        let reply = if let Some(&play) = top.moves.get(usize::from(top.ply.tally.at)) {
            let (mut position, mut child) = (top.ply.position.clone(), Tally::NEW);
            let source = if top.visit(&mut position, play, &mut child) {
                Source::Leaf
            } else if top.open(&position, &mut child, table)? {
                Source::Table
            } else {
                let child = Ply { tally: child, killer: None, position };
                plies.push(child).map_err(|_| SearchError::TooDeep)?;
                budget.charge(*price);
                continue;
            };
            child.reply(source)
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
            if tally.bounds == AT_LEAST && !game.sorts_moves() {
                parent.killer = moves.get(usize::from(tally.chosen)).copied();
            }
            store(tally, height, table, progress.age);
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

#[inline]
fn store(tally: &Tally, height: usize, table: &mut [TableEntry], age: u8) {
    if let Some(entry) = tally.place.entry(table, age) {
        let finding = Finding {
            score: tally.best.delayed(-(height as i32)),
            bounds: if tally.doubt.needs_the_same_moves() { 0 } else { tally.bounds },
            hint: tally.chosen.wrapping_sub(tally.first) as u8,
            depth: tally.depth,
            is_solved: !tally.doubt.has_estimate(),
        };
        *entry = TableEntry::new(tally.place, age, &finding);
    }
}
