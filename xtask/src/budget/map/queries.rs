//! The queries that are measured: those of a scenario, or seeded ones.

use anyhow::{Result, ensure};
use fastrand::Rng;
use nav_core::Point;

use super::{Candidate, Request};
use crate::loaded::Typed;
use crate::picture::units;

/// How many are made when there is no scenario.
const SEEDED: usize = 32;

/// Seeded ones have their ends where every algorithm's agent can stand, so that all get the same.
pub(super) fn to_measure(request: &Request<'_>, candidates: &[Candidate]) -> Result<Vec<Typed>> {
    if let Some(scen) = request.scen {
        return candidates[0].loaded.read_queries(scen);
    }
    let (mut places, map) =
        (candidates[0].loaded.places(&candidates[0].baked), request.map.display().to_string());
    candidates[1..].iter().for_each(|it| it.loaded.keep_its_own(&it.baked, &mut places));
    ensure!(!places.is_empty(), "{map}: there is nowhere for the agent to stand");
    let typed = |end| candidates[0].loaded.shown(units(end));
    Ok(pairs(&places, 1).take(SEEDED).map(|ends| (map.clone(), ends.map(typed))).collect())
}

/// Pairs of places without end: the same for the same seed, on any machine.
pub(super) fn pairs(places: &[Point], seed: u64) -> impl Iterator<Item = [Point; 2]> {
    let mut random = Rng::with_seed(seed);
    let mut pick = move || places.get(random.u32(..places.len().max(1) as u32) as usize).copied();
    std::iter::from_fn(move || Some([pick()?, pick()?]))
}
