//! Random levels with any mix of a level's features, and a plain statement of the moves on them.

use std::collections::HashMap;

use nav_core::space::Rules;
use nav_core::{Cell, Cost, Grid, Moves, Overlay, Teleporter, Terrain};
use pathfinding::prelude::dijkstra_all;
use thimble_bake::Level;

use crate::grids::{self, noise};

/// The most cells in a scene.
pub const CELLS: usize = 12 * 12;

/// What a level may have besides walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Feature {
    Weights,
    Doors,
    Teleporters,
    OneWay,
    FourMoves,
    CutCorners,
    Radius,
}

impl Feature {
    /// Every one.
    pub const ALL: [Self; 7] = {
        use Feature::*;
        [Weights, Doors, Teleporters, OneWay, FourMoves, CutCorners, Radius]
    };
}

/// A level as it is baked, and what the game then does to it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// With its doors open.
    pub level: Level,
    /// With some of them shut.
    pub now: Level,
    /// Those that are shut.
    pub doors: Overlay<128>,
    /// Whether some steps are forbidden.
    pub has_one_way: bool,
    seed: u32,
}

impl Scene {
    /// The same for the same seed.
    pub fn new(features: &[Feature], seed: u32) -> Self {
        Self::with_doors(features, seed, 0b1011_0110)
    }

    /// The same with a bit for each of its eight doors that is shut.
    pub fn with_doors(features: &[Feature], seed: u32, shut_doors: u8) -> Self {
        let has = |feature| features.contains(&feature);
        let roll =
            |kind: u32, cell: Cell| noise(seed ^ kind << 20, u32::from(cell.y << 8 | cell.x)) % 100;
        let [width, height] = [1, 2].map(|kind| 5 + noise(seed, kind) as u16 % 8);
        let walls = if has(Feature::Radius) { 3 } else { noise(seed, 3) % 35 };
        let mut level =
            Level::from_fn(width.into(), height.into(), |it| roll(1, it) >= walls).unwrap();
        let cells = Vec::from_iter(grids::all_cells(&level));
        let pick = |index: u32| cells[noise(seed, 100 + index) as usize % cells.len()];
        for &cell in cells.iter().filter(|&&cell| has(Feature::Weights) && roll(2, cell) < 40) {
            level.set_weight(cell, 2 + roll(3, cell) as u8 % 9);
        }
        for index in (0..2 + noise(seed, 4) % 9).filter(|_| has(Feature::Teleporters)) {
            let from = pick(2 * index);
            // Some lead to the next cell, where a step may be cheaper, dearer or not allowed.
            let to = if index % 3 == 2 {
                Cell::new(from.x + 1, from.y + 1)
            } else {
                pick(2 * index + 1)
            };
            let cost = 1 + noise(seed, index) % 60;
            level.add_teleporter(Teleporter::new(from, to, Cost(cost)));
        }
        let mut shut = Vec::new();
        for index in (0..8).filter(|_| has(Feature::Doors)) {
            let door = [pick(50 + index), Cell::new(pick(50 + index).x, pick(50 + index).y + 1)];
            level.add_door(door);
            shut.extend(
                door.into_iter().filter(|_| shut_doors >> index & 1 == 1).map(|cell| (cell, false)),
            );
        }
        let level = match (has(Feature::FourMoves), has(Feature::CutCorners)) {
            (true, _) => level.with_moves(Moves::Four),
            (_, true) => level.with_moves(Moves::ALL[1 + seed as usize % 2]),
            _ => level,
        };
        let level = if has(Feature::Radius) { level.with_radius(0.7) } else { level };
        let (now, doors) = (grids::edited(&level, &shut), grids::overlay(&shut));
        Self { level, now, doors, has_one_way: has(Feature::OneWay), seed }
    }

    /// Two cells that are open now, unless none is.
    pub fn trip(&self, index: u32) -> [Cell; 2] {
        let open = Vec::from_iter(self.now.open_cells());
        let pick =
            |end| open.get(noise(self.seed, 1_000 + 2 * index + end) as usize % open.len().max(1));
        [0, 1].map(|end| pick(end).copied().unwrap_or_default())
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        let key = |cell: Cell| u32::from(cell.y << 8 | cell.x);
        !self.has_one_way || noise(self.seed ^ key(from), key(to)) % 100 >= 20
    }

    /// Its weights and teleporters, on a view of its cells.
    pub fn weighted<'a, G: Grid>(&'a self, grid: &'a G) -> Terrain<'a, G, impl Rules + Sync> {
        let terrain = Terrain::new(grid).with_weights(1, |cell| self.level.weight(cell).into());
        terrain.with_teleporters(self.level.teleporters())
    }

    /// The same with its one-way steps.
    pub fn terrain<'a, G: Grid>(&'a self, grid: &'a G) -> Terrain<'a, G, impl Rules + Sync> {
        self.weighted(grid).with_one_way(|from, way| self.allows(from, from.neighbour(way)))
    }

    /// What a step costs now, if it is allowed.
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let length = grids::step_cost(&self.now, from, to).filter(|_| self.allows(from, to))?;
        Some(length * u32::from(self.level.weight(to)))
    }

    /// The same for a teleport.
    pub fn teleport_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let same = self.level.teleporters().iter().filter(|it| it.ends() == (from, to));
        same.map(|it| it.cost().0).min().filter(|_| self.now.is_open(from) && self.now.is_open(to))
    }

    /// The cost to each cell that can be reached now, by the `pathfinding` crate.
    pub fn distances(&self, start: Cell) -> HashMap<Cell, u32> {
        let links = |&from: &Cell| {
            let steps = grids::steps(&self.now, from)
                .filter_map(|(to, _)| Some((to, self.step_cost(from, to)?)));
            let exits = self.level.teleporters().iter().map(|it| it.ends().1);
            Vec::from_iter(
                steps.chain(exits.filter_map(|to| Some((to, self.teleport_cost(from, to)?)))),
            )
        };
        dijkstra_all(&start, links)
            .into_iter()
            .map(|(cell, (_, cost))| (cell, cost))
            .chain([(start, 0)])
            .collect()
    }
}
