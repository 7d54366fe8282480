//! The links between areas: which portal each belongs to, and which of them routes use as exits.

use std::collections::HashMap;

use nav_core::AreaTable;
use rayon::prelude::*;

use super::plan::{Plan, Slot};
use crate::Error;
use crate::table::Places;
use crate::table::clusters::numbered;
use crate::table::walks::{members, strong_components};

/// An exit costs three bytes for each node of its area. Up to this many, every crossing is one.
/// Beyond that, an opening gets exits until no crossing is more than one usual link from one.
const FEW_EXITS: usize = 6;

pub(super) struct Crossing {
    pub(super) from: usize,
    slot: usize,
    pub(super) to: usize,
    /// Scaled.
    pub(super) cost: u64,
    pub(super) portal: usize,
    pub(super) is_exit: bool,
    /// Among those of `from`'s area.
    pub(super) nearest_exit: usize,
}

pub(super) struct Exit {
    pub(super) crossing: usize,
    /// For each member of the area: its cost to the crossing's near end, and its move.
    pub(super) costs: Vec<u64>,
    pub(super) ways: Vec<u8>,
}

pub(super) struct Borders {
    pub(super) crossings: Vec<Crossing>,
    pub(super) portal_count: usize,
    /// For each area, the crossings into it, and its exits.
    pub(super) entering: Vec<Vec<usize>>,
    pub(super) exits: Vec<Vec<Exit>>,
}

impl Borders {
    pub(super) fn new(plan: &Plan<'_>) -> Result<Self, Error> {
        let links =
            (0..plan.areas.len()).flat_map(|from| plan.links_out(from).map(move |it| (from, it)));
        let mut crossings = Vec::from_iter(links.map(|(from, (slot, edge))| {
            let (to, cost) = (edge.to, plan.scaled(edge.cost));
            Crossing { from, slot, to, cost, portal: 0, is_exit: false, nearest_exit: 0 }
        }));
        let openings = openings(plan, &crossings);
        let portals = match plan.network.places {
            Places::Grid { .. } => numbered(&openings),
            Places::Graph(_) => {
                numbered(crossings.iter().map(|it| (it.from.min(it.to), it.from.max(it.to))))
            }
        };
        let by_area = |end: fn(&Crossing) -> usize| {
            let mut lists =
                members(&Vec::from_iter(crossings.iter().map(|it| plan.areas[end(it)])));
            lists.resize(plan.members.len(), vec![]);
            lists
        };
        let (entering, leaving) = (by_area(|it| it.to), by_area(|it| it.from));
        let exits = leaving.par_iter().map(|leaving| exits(plan, &crossings, &openings, leaving));
        let exits: Vec<_> = exits.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
        for (index, (crossing, &portal)) in crossings.iter_mut().zip(&portals).enumerate() {
            let exits: &Vec<Exit> = &exits[plan.areas[crossing.from]];
            let remoteness =
                |exit: &Exit| (exit.crossing != index, exit.costs[plan.indices[crossing.from]]);
            let nearest = (0..exits.len()).min_by_key(|&at| remoteness(&exits[at])).unwrap_or(0);
            (crossing.portal, crossing.nearest_exit) = (portal, nearest);
            crossing.is_exit = exits[nearest].crossing == index;
        }
        let portal_count = portals.iter().max().map_or(0, |last| last + 1);
        Ok(Self { crossings, portal_count, entering, exits })
    }
}

/// For each crossing, a number that it shares with those beside it between the same two areas.
fn openings(plan: &Plan<'_>, crossings: &[Crossing]) -> Vec<usize> {
    let ends = |it: &Crossing| {
        if plan.areas[it.from] < plan.areas[it.to] { (it.from, it.to) } else { (it.to, it.from) }
    };
    let mut by_end = HashMap::<usize, Vec<usize>>::new();
    crossings
        .iter()
        .enumerate()
        .for_each(|(at, it)| by_end.entry(ends(it).0).or_default().push(at));
    let touches = |a: usize, b: usize| {
        a == b || plan.areas[a] == plan.areas[b] && plan.neighbours[a].binary_search(&b).is_ok()
    };
    let beside = crossings.iter().map(|crossing| {
        let (near, far) = ends(crossing);
        let around = plan.neighbours[near].iter().chain([&near]).filter(|&&it| touches(near, it));
        let others = around.filter_map(|node| by_end.get(node)).flatten().copied();
        let is_step = |it: &Crossing| plan.network.teleporter(it.from, it.to).is_none();
        let is_beside = |other: &Crossing| match is_step(crossing) && is_step(other) {
            true => touches(far, ends(other).1),
            false => ends(other) == (near, far),
        };
        others.filter(|&other| is_beside(&crossings[other])).collect()
    });
    strong_components(&Vec::from_iter(beside))
}

/// Of the crossings that leave an area: the middle one of each opening, and then each time the one
/// farthest from any.
fn exits(
    plan: &Plan<'_>,
    crossings: &[Crossing],
    openings: &[usize],
    leaving: &[usize],
) -> Result<Vec<Exit>, Error> {
    let Some(&first) = leaving.first() else { return Ok(vec![]) };
    let nodes = &plan.members[plan.areas[crossings[first].from]];
    let costs = Vec::from_iter(leaving.iter().map(|&it| plan.costs_to(crossings[it].from)));
    let gap = |from: usize, to: usize| costs[to][plan.indices[crossings[leaving[from]].from]];
    let mut steps = Vec::from_iter(leaving.iter().map(|&it| crossings[it].cost));
    steps.sort_unstable();
    let reach = (leaving.len() > FEW_EXITS).then(|| steps[steps.len() / 2]);

    let sides = members(&numbered(leaving.iter().map(|&it| openings[it])));
    if sides.len() > AreaTable::MAX_LINKS {
        return Err(Error::Invalid(format!(
            "the area of node {} has {} portals, and at most {} may leave one; split it",
            nodes[0],
            sides.len(),
            AreaTable::MAX_LINKS
        )));
    }
    let mut spare_room = AreaTable::MAX_LINKS - sides.len();
    let mut chosen = vec![];
    for side in sides {
        let farthest = |exit: usize| side.iter().map(|&it| gap(it, exit)).max();
        let mut exits = Vec::from_iter(side.iter().copied().min_by_key(|&it| farthest(it)));
        while let Some((gap, next)) = (side.iter().filter(|it| !exits.contains(it)))
            .filter_map(|&it| Some((exits.iter().map(|&exit| gap(it, exit)).min()?, it)))
            .max()
            && spare_room > 0
            && reach.is_none_or(|reach| gap > reach)
        {
            exits.push(next);
            spare_room -= 1;
        }
        chosen.extend(exits);
    }

    let exit = |at: usize| {
        let (crossing, costs) = (&crossings[leaving[at]], costs[at].clone());
        let way = |&node: &usize| {
            let through = |link: &Slot| plan.scaled(link.1.cost) + costs[plan.indices[link.1.to]];
            let inner =
                plan.links_within(node, None).min_by_key(through).filter(|_| node != crossing.from);
            plan.network.way(node, inner.map_or(crossing.slot, |(slot, _)| slot))
        };
        Exit { crossing: leaving[at], ways: nodes.iter().map(way).collect(), costs }
    };
    Ok(chosen.into_iter().map(exit).collect())
}
