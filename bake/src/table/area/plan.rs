//! A level cut into areas, in each of which every node can reach every other.
//!
//! That lets a route aim for the goal's area alone: any way in will do.

use std::collections::{BTreeMap, HashMap};

use nav_core::{AreaTable, Corners, IndexedTable, Moves};

use crate::table::clusters::numbered;
use crate::table::walks::{members, nearest_first, strong_components};
use crate::table::{Edge, Network, Places};

pub(super) struct Plan<'a> {
    pub(super) network: &'a Network,
    pub(super) neighbours: &'a [Vec<usize>],
    /// Each node's area, and its place among that area's members.
    pub(super) areas: Vec<usize>,
    pub(super) indices: Vec<usize>,
    pub(super) members: Vec<Vec<usize>>,
    /// Costs are shifted down by this, so that any within an area fits two bytes.
    shift: u32,
}

/// A link, and its place in its node's list.
pub(super) type Slot = (usize, Edge);

impl<'a> Plan<'a> {
    pub(super) fn new(
        network: &'a Network,
        neighbours: &'a [Vec<usize>],
        groups: &[usize],
    ) -> Self {
        let mut plan = Self {
            network,
            neighbours,
            areas: groups.to_vec(),
            indices: vec![],
            members: vec![],
            shift: 0,
        };
        loop {
            let inner = |node| Vec::from_iter(plan.links_within(node, None).map(|link| link.1.to));
            let links = Vec::from_iter((0..network.len()).map(inner));
            plan.areas = numbered(strong_components(&links));
            plan.members = members(&plan.areas);
            if !plan.halve_large_areas() && !plan.part_teleporters() {
                break;
            }
        }
        plan.indices = vec![0; network.len()];
        for members in &plan.members {
            members.iter().enumerate().for_each(|(index, &node)| plan.indices[node] = index);
        }
        // No way across an area is dearer than the way to its first node and the way back from there.
        while (0..plan.members.len()).any(|area| plan.span(area) >= u64::from(u16::MAX)) {
            plan.shift += 1;
        }
        plan
    }

    /// Cuts each area with too many nodes into the half nearer one end and the rest. Returns whether
    /// there was one.
    fn halve_large_areas(&mut self) -> bool {
        let mut count = self.members.len();
        for nodes in self.members.iter().filter(|it| it.len() > AreaTable::MAX_AREA_NODES) {
            let area = self.areas[nodes[0]];
            let outwards = |from: usize| {
                let inside = |&&other: &&usize| self.areas[other] == area;
                let steps =
                    |at: usize| self.neighbours[at].iter().filter(inside).map(|&it| (it, 1));
                Vec::from_iter(nearest_first([(from, 0)], steps).map(|(node, _)| node))
            };
            let order = outwards(outwards(nodes[0])[nodes.len() - 1]);
            order[..nodes.len() / 2].iter().for_each(|&node| self.areas[node] = count);
            count += 1;
        }
        count > self.members.len()
    }

    /// Cuts each area that holds both ends of a teleporter between them, since only a crossing can be one.
    /// Returns whether there was such an area.
    fn part_teleporters(&mut self) -> bool {
        let inner = self
            .network
            .teleporters()
            .iter()
            .filter(|&&(from, to)| self.areas[from] == self.areas[to]);
        let one_each = BTreeMap::from_iter(inner.map(|&ends| (self.areas[ends.0], ends)));
        for (&(from, to), part) in one_each.values().zip(self.members.len()..) {
            let steps = |node| self.links_within(node, None).map(|(_, edge)| (edge.to, 1));
            let [near, far] =
                [from, to].map(|end| HashMap::<_, _>::from_iter(nearest_first([(end, 0)], steps)));
            far.iter()
                .filter(|&(node, gap)| Some(gap) < near.get(node))
                .for_each(|(&node, _)| self.areas[node] = part);
        }
        !one_each.is_empty()
    }

    fn span(&self, area: usize) -> u64 {
        let first = self.members[area][0];
        let onward =
            |node| self.links_within(node, None).map(|(_, it)| (it.to, self.scaled(it.cost)));
        let out = nearest_first([(first, 0)], onward).last().map_or(0, |(_, cost)| cost);
        out + self.costs_to(first).into_iter().max().unwrap_or(0)
    }

    /// Never zero, so that a move towards an exit always gets nearer.
    pub(super) fn scaled(&self, cost: u32) -> u64 {
        (u64::from(cost) >> self.shift).max(1)
    }

    /// A node's links that stay within its own area and perhaps one other, and fit four bits. A
    /// diagonal step counts only if it is allowed with all other areas taken as solid, so that a
    /// patch to one area spoils no step of another.
    pub(super) fn links_within(
        &self,
        node: usize,
        other: Option<usize>,
    ) -> impl Iterator<Item = Slot> {
        let area = self.areas[node];
        let fits = move |&(slot, edge): &Slot| match self.network.places {
            Places::Grid { .. } => self.network.teleporter(node, edge.to).is_none(),
            Places::Graph(_) => slot < IndexedTable::MAX_LINKS,
        };
        let slots = self.network.edges[node].iter().copied().enumerate().filter(fits);
        let inside =
            slots.filter(move |(_, it)| [Some(area), other].contains(&Some(self.areas[it.to])));
        let bit = move |(_, edge): &Slot| {
            self.network.direction(node, edge.to).map_or(0, |it| 1 << it as u8)
        };
        let allowed = self
            .moves()
            .map(|moves| moves.allowed(inside.clone().fold(0, |ring, it| ring | bit(&it))));
        inside.filter(move |link| allowed.is_none_or(|allowed| allowed & bit(link) != 0))
    }

    /// A node's links into other areas. A diagonal step that needs an open cell beside it is left
    /// out, since two straight ones can stand in for it.
    pub(super) fn links_out(&self, node: usize) -> impl Iterator<Item = Slot> {
        let stands_alone = move |edge: &Edge| {
            self.moves() == Some(Moves::Eight(Corners::Always))
                || self.network.direction(node, edge.to).is_none_or(|way| !way.is_diagonal())
        };
        let slots = self.network.edges[node].iter().copied().enumerate();
        slots.filter(move |(_, edge)| self.areas[edge.to] != self.areas[node] && stands_alone(edge))
    }

    fn moves(&self) -> Option<Moves> {
        let Places::Grid { moves, .. } = self.network.places else { return None };
        Some(moves)
    }

    /// A node about halfway between an area's two ends, and its two sides.
    pub(super) fn middle(&self, area: usize) -> usize {
        let members = &self.members[area];
        // Each round measures from the node that is farthest from all the earlier ones.
        let mut nearest = self.costs_to(members[0]);
        let mut squares = vec![0; members.len()];
        for round in 0..4 {
            let end = (0..members.len()).max_by_key(|&at| nearest[at]).unwrap_or(0);
            for (at, cost) in self.costs_to(members[end]).into_iter().enumerate() {
                nearest[at] = if round == 0 { cost } else { nearest[at].min(cost) };
                squares[at] += cost * cost;
            }
        }
        members[(0..members.len()).min_by_key(|&at| squares[at]).unwrap_or(0)]
    }

    /// The scaled cost from each member of a node's area to that node.
    pub(super) fn costs_to(&self, goal: usize) -> Vec<u64> {
        let members = &self.members[self.areas[goal]];
        let entering = |index: usize| {
            let (to, others) = (members[index], self.neighbours[members[index]].iter());
            others.filter(move |&&from| self.areas[from] == self.areas[to]).filter_map(
                move |&from| {
                    let (_, edge) =
                        self.links_within(from, None).find(|(_, edge)| edge.to == to)?;
                    Some((self.indices[from], self.scaled(edge.cost)))
                },
            )
        };
        let mut costs = vec![0; members.len()];
        nearest_first([(self.indices[goal], 0)], entering).for_each(|(at, cost)| costs[at] = cost);
        costs
    }
}
