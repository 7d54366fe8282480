//! A level as the table bakers take it.

use std::hash::Hash;

use nav_core::{Cell, Grid, Space, Terrain};

use super::Level;
use crate::table::{Edge, Network, Places};
use crate::{TableBaker, TableKind};

/// The side of the areas of a table that lie outside every drawn room.
const AREA_SIDE: u16 = 16;

impl Level {
    /// A look-up table over the open cells, ready to [`bake`](TableBaker::bake). It heeds weights
    /// and teleporters. If rooms were drawn, they are an area table's areas.
    pub fn table<'a>(&self, kind: TableKind) -> TableBaker<'a> {
        let baker = TableBaker::new(kind, self.open_cells().count(), || self.network());
        match self.rooms.is_empty() {
            true => baker,
            false => baker.with_areas(self.open_cells().map(|cell| self.room(cell, AREA_SIDE))),
        }
    }

    /// An area table with the designer's areas: cells for which `area_of` gives equal names, of any
    /// type. An area that is not all connected, or is very large, is split.
    pub fn area_table<'a, Name: Hash + Eq>(
        &self,
        area_of: impl Fn(Cell) -> Name,
    ) -> TableBaker<'a> {
        self.table(TableKind::Area).with_areas(self.open_cells().map(area_of))
    }

    fn network(&self) -> Network {
        let cells: Vec<Cell> = self.open_cells().collect();
        let node_at = |cell: Cell| cells.binary_search(&cell).ok();
        let ground = Terrain::new(self).with_weights(1, |cell| self.weight(cell).into());
        let edges_from = |&cell: &Cell| {
            let steps = (0..8).filter_map(|way| ground.link(cell, way));
            Vec::from_iter(
                steps.filter_map(|(to, cost)| Some(Edge { to: node_at(to)?, cost: cost.0 })),
            )
        };
        let (steps, mut teleporters) = (Vec::from_iter(cells.iter().map(edges_from)), Vec::new());
        let mut edges = steps.clone();
        for teleporter in self.teleporters() {
            let (from, to) = teleporter.ends();
            if let Some((from, to)) = node_at(from).zip(node_at(to)).filter(|(from, to)| from != to)
            {
                edges[from].push(Edge { to, cost: teleporter.cost().0 });
                teleporters
                    .extend(steps[from].iter().all(|step| step.to != to).then_some((from, to)));
            }
        }
        teleporters.sort_unstable();
        teleporters.dedup();
        let (Self { width, height, .. }, moves, stagger) = (self, self.moves(), self.stagger());
        Network::new(
            edges,
            Places::Grid { width: *width, height: *height, moves, stagger, cells, teleporters },
            self.fingerprint(),
        )
    }
}
