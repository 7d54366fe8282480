//! The queries that are measured: those of a scenario, or seeded ones.

use anyhow::{Result, ensure};
use fastrand::Rng;
use nav_core::space::Locator;
use nav_core::{Ground, NavMesh, NodeId, Point, Roadmap};

use super::{Candidate, Request};
use crate::algo::Engine;
use crate::picture::units;

/// How many are made when there is no scenario.
const SEEDED: usize = 32;

/// Where a query comes from, for a message, and its ends as a user would type them.
pub(super) type Typed = (String, [[f64; 2]; 2]);

/// Seeded ones have their ends where every algorithm's agent can stand, so that all get the same.
pub(super) fn to_measure(request: &Request<'_>, candidates: &[Candidate]) -> Result<Vec<Typed>> {
    if let Some(scen) = request.scen {
        let queries = candidates[0].loaded.read_queries(scen)?.into_iter();
        return Ok(queries
            .map(|it| (format!("{}:{}", scen.display(), it.line), [it.start, it.goal]))
            .collect());
    }
    let (mut places, map) = (candidates[0].places(), request.map.display().to_string());
    candidates[1..].iter().for_each(|candidate| candidate.keep_its_own(&mut places));
    ensure!(!places.is_empty(), "{map}: there is nowhere for the agent to stand");
    Ok(pairs(&places, 1).take(SEEDED).map(|ends| (map.clone(), ends.map(units))).collect())
}

/// Pairs of places without end: the same for the same seed, on any machine.
pub(super) fn pairs(places: &[Point], seed: u64) -> impl Iterator<Item = [Point; 2]> {
    let mut random = Rng::with_seed(seed);
    let mut pick = move || places.get(random.u32(..places.len().max(1) as u32) as usize).copied();
    std::iter::from_fn(move || Some([pick()?, pick()?]))
}

impl Candidate {
    /// Where its agent can stand: the middle of each cell or, in a mesh file, of each polygon.
    pub(super) fn places(&self) -> Vec<Point> {
        let mut places: Vec<Point> = match (&self.loaded.level, NavMesh::open(&self.baked)) {
            (Some(level), _) => level.open_cells().map(|cell| cell.centre()).collect(),
            (None, Ok(mesh)) => {
                (0..mesh.polygon_count()).filter_map(|it| mesh.centre(NodeId(it))).collect()
            }
            (None, Err(_)) => Vec::new(),
        };
        self.keep_its_own(&mut places);
        places
    }

    fn keep_its_own(&self, places: &mut Vec<Point>) {
        let (mesh, map) = (NavMesh::open(&self.baked), Roadmap::open(&self.baked));
        places.retain(|&place| match &self.loaded.engine {
            Engine::OnCells(level, _) => level.can_stand(place),
            Engine::Mesh(..) => mesh.is_ok_and(|mesh| Locator::find(&mesh, place, 0).is_some()),
            _ => map.is_ok_and(|map| map.node_near(place.cell()).is_some()),
        });
    }
}
