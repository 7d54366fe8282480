//! The table between areas: for each goal area, the few exits that each other area chooses among.

use nav_core::AreaTable;
use rayon::prelude::*;

use super::borders::Borders;
use super::plan::Plan;
use crate::table::sections::{bytes, starts};
use crate::table::walks::nearest_first;

type Entry = [[u8; 3]; AreaTable::CHOICES];

/// Row by row, for each area and goal area.
pub(super) fn table(plan: &Plan<'_>, borders: &Borders) -> Vec<u8> {
    let exits = Exits::new(plan, borders);
    let areas = 0..plan.members.len();
    let columns: Vec<_> = areas.clone().into_par_iter().map(|goal| exits.column(goal)).collect();
    areas.flat_map(|area| columns.iter().flat_map(move |column| column[area])).flatten().collect()
}

/// All exits, numbered through the level.
struct Exits<'a> {
    plan: &'a Plan<'a>,
    borders: &'a Borders,
    /// The number of each area's first exit.
    firsts: Vec<usize>,
    /// Each exit's area.
    areas: Vec<usize>,
    /// For each area, the exits that lead into it: the number, the place of the node that it leads
    /// to, and its cost.
    entering: Vec<Vec<(usize, usize, u64)>>,
}

impl<'a> Exits<'a> {
    fn new(plan: &'a Plan<'a>, borders: &'a Borders) -> Self {
        let (mut areas, mut entering) = (vec![], vec![vec![]; plan.members.len()]);
        for (number, exit) in borders.exits.iter().flatten().enumerate() {
            let crossing = &borders.crossings[exit.crossing];
            areas.push(plan.areas[crossing.from]);
            entering[plan.areas[crossing.to]].push((
                number,
                plan.indices[crossing.to],
                crossing.cost,
            ));
        }
        let firsts = starts(borders.exits.iter().map(Vec::len)).collect();
        Self { plan, borders, firsts, areas, entering }
    }

    fn costs(&self, exit: usize) -> &[u64] {
        let area = self.areas[exit];
        &self.borders.exits[area][exit - self.firsts[area]].costs
    }

    /// Each area's exits that lead to the goal, best first, with the cost of the trip from each.
    /// Only those that `allows` are used.
    fn trips(
        &self,
        goal: usize,
        middle: &[u64],
        allows: impl Fn(usize) -> bool,
    ) -> Vec<Vec<(usize, u64)>> {
        let into = |area: usize, costs: &[u64]| {
            let entering =
                self.entering[area].iter().filter(|it| self.areas[it.0] != goal && allows(it.0));
            Vec::from_iter(entering.map(|&(exit, index, cost)| (exit, cost + costs[index])))
        };
        let mut trips = vec![vec![]; self.entering.len()];
        for trip in
            nearest_first(into(goal, middle), |exit| into(self.areas[exit], self.costs(exit)))
        {
            trips[self.areas[trip.0]].push(trip);
        }
        trips
    }

    /// An area's best exit, so that there is always a way on, and then each time the one that saves
    /// its nodes the most.
    fn choose(&self, trips: &[(usize, u64)]) -> Vec<usize> {
        let totals =
            |&(exit, rest): &(usize, u64)| self.costs(exit).iter().map(move |cost| cost + rest);
        let Some(first) = trips.first() else { return vec![] };
        let (mut chosen, mut best) = (vec![first.0], Vec::from_iter(totals(first)));
        while chosen.len() < AreaTable::CHOICES {
            let saving = |trip| {
                totals(trip).zip(&best).map(|(new, old)| old.saturating_sub(new)).sum::<u64>()
            };
            let Some((1.., trip)) = trips.iter().map(|trip| (saving(trip), trip)).max() else {
                break;
            };
            best.iter_mut().zip(totals(trip)).for_each(|(old, new)| *old = new.min(*old));
            chosen.push(trip.0);
        }
        chosen
    }

    fn column(&self, goal: usize) -> Vec<Entry> {
        let middle = self.plan.costs_to(self.plan.middle(goal));
        let chosen =
            Vec::from_iter(self.trips(goal, &middle, |_| true).iter().map(|it| self.choose(it)));
        // The costs must be those of the exits that are left, or a route could loop.
        let trips = self.trips(goal, &middle, |exit| chosen[self.areas[exit]].contains(&exit));
        let entry = |(area, trips): (usize, &Vec<(usize, u64)>)| {
            std::array::from_fn(|at| {
                trips.get(at).or(trips.first()).map_or(
                    [AreaTable::NO_EXIT, 0, 0],
                    |&(exit, cost)| {
                        // No way across an area costs this much, so an exit that does is never taken.
                        let [low, high] = bytes((cost - trips[0].1).min(u16::MAX.into()) as usize);
                        [(exit - self.firsts[area]) as u8, low, high]
                    },
                )
            })
        };
        trips.iter().enumerate().map(entry).collect()
    }
}
