//! What the opponents' workloads share.

use adversary_core::{Best, Game, Minimax, SearchError, TableEntry};
use thimble_harness::Meter;

/// Thinks about one move, which is one operation.
#[inline(never)]
pub fn think<G: Game, const PLIES: usize, const MOVES: usize>(
    meter: &mut Meter,
    (opponent, table): (&mut Minimax<G::Position, G::Move, PLIES, MOVES>, &mut [TableEntry]),
    game: &G,
    position: &G::Position,
    depth: u32,
) -> Result<Best<G::Move>, SearchError> {
    meter.call(400, || opponent.start_fixed(position.clone(), depth))?;
    let best = meter.finish(|budget| opponent.step(game, table, budget))?;
    meter.answer(best.nodes);
    meter.mix(best.score.estimate().unwrap_or(i32::MAX) as u32);
    Ok(best)
}
