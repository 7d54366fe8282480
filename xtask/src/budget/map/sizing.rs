//! Finds the capacities that a level needs, by answering queries on the host.

use anyhow::{Result, bail};
use nav_core::{LinkKind, Move, Point, SearchError};

use super::{Candidate, queries};
use crate::algo::{Answer, Capacities, Query, Solver};
use crate::exit::OutOfMemory;
use crate::picture::units;

/// How many seeded queries are tried, and for how many of them the goal is walled in.
pub(super) const TRIALS: usize = 3_000;
pub(super) const WALLED_IN: usize = 300;

/// What is added to the most that any of them needed.
pub(super) const MARGIN_PERCENT: usize = 20;

/// An agent has no use for more of a route than this at once.
const MAX_ROUTE: usize = 256;

pub(super) struct Sizer<'a> {
    candidate: &'a Candidate,
    solver: Solver<'a, Query>,
    fixed: Option<[usize; 2]>,
    /// Over the queries so far.
    pub(super) peaks: Capacities,
}

impl<'a> Sizer<'a> {
    pub(super) fn new(candidate: &'a Candidate) -> Result<Self> {
        let solver = candidate.loaded.engine.solver(&candidate.baked)?;
        let fixed = candidate.loaded.engine.fixed_capacities(&candidate.baked);
        let [nodes, open] = fixed.unwrap_or_default();
        Ok(Self { candidate, solver, fixed, peaks: Capacities { nodes, open, route: 0 } })
    }

    /// The length of the route, if there is one. A teleport counts as nothing.
    pub(super) fn answer(&mut self, ends: [Point; 2]) -> Result<Option<f64>> {
        let moves = match self.try_query(ends, false) {
            Ok(moves) => moves,
            Err(SearchError::NoPath) => return Ok(None),
            Err(why) if why.is_out_of_memory() => bail!(OutOfMemory(why.to_string())),
            Err(why) => bail!(why),
        };
        let length = |&[from, step]: &[Move; 2]| {
            let walked = self.candidate.loaded.length(&[units(from.to), units(step.to)]);
            if step.kind == LinkKind::Teleport { 0.0 } else { walked }
        };
        Ok(Some(moves.array_windows().map(length).sum()))
    }

    pub(super) fn for_any_query(mut self) -> Capacities {
        let places = self.candidate.loaded.places(&self.candidate.baked);
        for (ends, index) in queries::pairs(&places, 2).zip(0..TRIALS) {
            let _ = self.try_query(ends, index < WALLED_IN);
        }
        let Capacities { nodes, open, route } = self.peaks;
        let [nodes, open, route] =
            [nodes, open, route].map(|most| (most * (100 + MARGIN_PERCENT)).div_ceil(100));
        let [nodes, open] = self.fixed.unwrap_or([nodes, open]);
        Capacities { nodes, open, route: route.min(MAX_ROUTE) }
    }

    /// The moves, of which the first is to the start.
    fn try_query(
        &mut self,
        ends: [Point; 2],
        is_walled_in: bool,
    ) -> Result<Vec<Move>, SearchError> {
        let Answer { moves, peaks: [nodes, open] } =
            (self.solver)(&mut Query { ends, is_walled_in, explored: None });
        (self.peaks.nodes, self.peaks.open) =
            (self.peaks.nodes.max(nodes), self.peaks.open.max(open));
        let loaded = &self.candidate.loaded;
        let moves = [vec![Move::walk(loaded.beginning(ends[0]))], moves?].concat();
        let size = if loaded.algo.is_on_grid() { path_bytes(&moves) } else { moves.len() - 1 };
        self.peaks.route = self.peaks.route.max(size.min(MAX_ROUTE));
        Ok(moves)
    }
}

/// The bytes that a [`nav_core::Path`] needs for those moves.
fn path_bytes(moves: &[Move]) -> usize {
    let way = |[from, step]: &[Move; 2]| (step.kind == LinkKind::Walk).then(|| step.to - from.to);
    let steps = Vec::from_iter(moves.array_windows().map(way));
    let bytes =
        |leg: &[Option<_>]| if leg[0].is_some() { leg.len().div_ceil(31) } else { 5 * leg.len() };
    steps.chunk_by(PartialEq::eq).map(bytes).sum()
}
