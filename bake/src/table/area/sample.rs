//! Measures an area table by walking it.

use nav_core::{AreaTable, NextMove, NodeId};
use rayon::prelude::*;

use crate::table::report::Tally;
use crate::table::rows::{Row, Rows};
use crate::table::{Lengthening, Network};

const STARTS: usize = 200;

/// How many goals each start has, at evenly spaced distances.
const GOALS: u64 = 16;

pub(super) struct Sample<'a> {
    network: &'a Network,
    /// Each start and goal, and the least cost between them.
    trips: Vec<(usize, usize, u64)>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let (rows, count) = (Rows::new(&network.edges), network.len());
        let starts =
            (0..count.min(STARTS)).into_par_iter().map(|at| at * count / count.min(STARTS));
        let trips = starts.map_init(Row::default, |row, from| {
            rows.fill(row, from);
            let others = (0..count).filter(|&to| to != from);
            let mut goals = Vec::from_iter(others.filter_map(|to| Some((row.cost(to)?, to))));
            // Of equally distant goals, each start favours another.
            goals.sort_unstable_by_key(|&(cost, to)| {
                (cost, (to ^ from).wrapping_mul(40_503) as u16)
            });
            let farthest = goals.last().map_or(0, |goal| goal.0);
            let trip = |part| {
                let distance = farthest * (part * GOALS + from as u64 % GOALS) / GOALS.pow(2);
                let &(cost, to) = goals.get(goals.partition_point(|goal| goal.0 < distance))?;
                Some((from, to, cost))
            };
            Vec::from_iter((0..GOALS).filter_map(trip))
        });
        Self { network, trips: trips.flatten_iter().collect() }
    }

    pub(super) fn lengthening(&self, bytes: &[u8]) -> Lengthening {
        let table = AreaTable::open(bytes).expect("a table that was just baked opens");
        let walk = |&(from, to, shortest): &(usize, usize, u64)| {
            let route = table.route(NodeId(from as u32), NodeId(to as u32));
            let (_, cost) = route.fold((from, 0), |(at, cost), next| {
                let next = next.expect("a goal that can be reached has a route").0 as usize;
                let link = self.network.edges[at].iter().find(|edge| edge.to == next);
                (next, cost + u64::from(link.expect("every move is a link").cost))
            });
            Tally::of(cost, shortest)
        };
        self.trips.par_iter().map(walk).reduce(Tally::default, Tally::and).lengthening()
    }
}
