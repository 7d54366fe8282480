//! Levels with every kind of cost, and a plain statement of those costs to judge routes by.

use std::collections::HashMap;

use nav_core::space::Rules;
use nav_core::{Cell, Cost, Grid, Teleporter, Terrain};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Level;

use crate::grids::{self, noise, random_cell, random_query};

/// A level and one kind of agent's rules for it.
#[derive(Clone, Debug)]
pub struct World {
    /// Which cells are open.
    pub level: Level,
    /// Decides each cell's weight, penalty and one-way steps.
    pub seed: u32,
    /// Cells whose weight is something else.
    pub reweighted: HashMap<Cell, u16>,
    /// The links between cells that are not neighbours.
    pub teleporters: Vec<Teleporter>,
    least_weight: u16,
    weights: u32,
    most_bonus: u16,
    penalties: u32,
    one_way_percent: u32,
}

/// A world with any mix of rules, and two of its open cells.
pub fn random_trip() -> impl Strategy<Value = (World, Cell, Cell)> {
    let pick = |values: &[u32]| prop::sample::select(values.to_vec());
    let rules =
        (0..4_u16, pick(&[1, 3, 9, 5_000]), pick(&[0, 5, 40]), pick(&[1, 60]), pick(&[0, 15]));
    let link = (random_cell(), random_cell(), 0..90_u32);
    let links = prop_oneof![2 => Just(vec![]), 3 => prop::collection::vec(link, 0..20)];
    (random_query(), any::<u32>(), rules, links).prop_map(
        |((level, start, goal), seed, rules, links)| {
            let (least_weight, weights, most_bonus, penalties, one_way_percent) = rules;
            let link = |(from, to, cost)| Teleporter::new(from, to, Cost(cost));
            let (teleporters, reweighted) = (links.into_iter().map(link).collect(), HashMap::new());
            let most_bonus = most_bonus as u16;
            let world = World {
                level,
                seed,
                reweighted,
                teleporters,
                least_weight,
                weights,
                most_bonus,
                penalties,
                one_way_percent,
            };
            (world, start, goal)
        },
    )
}

impl World {
    fn roll(&self, cell: Cell, kind: u32, sides: u32) -> u32 {
        noise(self.seed ^ kind, u32::from(cell.y) << 8 | u32::from(cell.x)) % sides
    }

    fn weight(&self, cell: Cell) -> u16 {
        self.reweighted.get(&cell).copied().unwrap_or(self.roll(cell, 1, self.weights) as u16)
    }

    fn penalty(&self, cell: Cell) -> i32 {
        self.roll(cell, 2, self.penalties) as i32 - self.penalties as i32 / 2
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        self.roll(from, u32::from(to.y) << 16 | u32::from(to.x) << 4, 100) >= self.one_way_percent
    }

    /// The rules, as the library takes them, on this level or a view of it.
    pub fn terrain<'a, G: Grid>(&'a self, grid: &'a G) -> Terrain<'a, G, impl Rules + Sync> {
        Terrain::new(grid)
            .with_weights(self.least_weight, |cell| self.weight(cell))
            .with_penalties(self.most_bonus, |cell| self.penalty(cell))
            .with_one_way(|from, way| self.allows(from, from.neighbour(way)))
            .with_teleporters(&self.teleporters)
    }

    /// Every link from a cell, with its cost.
    pub fn links(&self, from: Cell) -> Vec<(Cell, u32)> {
        let steps = grids::steps(&self.level, from).filter(|&(to, _)| self.allows(from, to));
        let steps = steps.map(|(to, length)| {
            let weight = self.weight(to).max(self.least_weight).max(1);
            let penalty = self.penalty(to).max(-i32::from(self.most_bonus));
            (to, (length as i32 * i32::from(weight) + penalty).max(1) as u32)
        });
        let works =
            |&(a, b): &(Cell, Cell)| a == from && self.level.is_open(a) && self.level.is_open(b);
        let jumps = self.teleporters.iter().filter(|link| works(&link.ends()));
        steps.chain(jumps.map(|link| (link.ends().1, link.cost().0))).collect()
    }

    /// The cost to each cell that can be reached, by the `pathfinding` crate.
    pub fn distances(&self, start: Cell) -> HashMap<Cell, u32> {
        let reached = dijkstra_all(&start, |&cell| self.links(cell));
        reached.into_iter().map(|(cell, (_, cost))| (cell, cost)).chain([(start, 0)]).collect()
    }

    /// The least that a walk can cost. Panics if a move is not allowed.
    pub fn cost_of(&self, walk: &[Cell]) -> u32 {
        let cost = |&[from, to]: &[Cell; 2]| {
            let costs = self.links(from).into_iter().filter(|link| link.0 == to).map(|link| link.1);
            costs.min().unwrap_or_else(|| panic!("{from:?} to {to:?} is no move"))
        };
        walk.array_windows().map(cost).sum()
    }
}
