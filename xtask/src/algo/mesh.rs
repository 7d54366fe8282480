//! `--algo navmesh`.

use std::collections::BTreeSet;

use anyhow::Result;
use nav_core::search::{MeshSearch, Through};
use nav_core::smooth::Funnel;
use nav_core::space::Locator;
use nav_core::{Move, NavMesh, NodeId, Point, SearchError};
use thimble_bake::Mesh;

use super::{Baked, Engine, Firmware, Memory, Router, boxed};
use crate::picture::Sketch;

/// How far off the mesh, in 256ths, rounding may have left a point that was on its border.
const SNAP: u32 = 2;

pub(super) struct OnMesh(pub(super) Mesh, pub(super) Through);

impl Engine for OnMesh {
    fn bake(&self) -> Result<Baked> {
        let bytes = self.0.bake()?;
        Ok(Baked::of(NavMesh::open(&bytes)?.polygon_count() as usize, bytes))
    }

    fn router<'a>(&'a self, baked: &'a [u8]) -> Result<Box<dyn Router + 'a>> {
        let (mesh, explored) = (NavMesh::open(baked)?, BTreeSet::new());
        Ok(Box::new(Walker { mesh, through: self.1, search: boxed(), explored, nodes: 0, open: 0 }))
    }

    fn firmware(&self, baked: Vec<u8>, _: bool) -> Firmware {
        let template = include_str!("../../templates/navmesh.rs");
        Firmware {
            template: template.replace("Nearest", &format!("{:?}", self.1)),
            source: "pub fn end(&[a, b, c, d, y @ ..]: &[u8; 8]) -> Point {
                Point { x: i32::from_le_bytes([a, b, c, d]), y: i32::from_le_bytes(y) }
            }\n"
            .into(),
            level: baked,
            weights: Vec::new(),
        }
    }
}

struct Walker<'a> {
    mesh: NavMesh<'a>,
    through: Through,
    search: Box<MeshSearch<65_535, { 1 << 18 }>>,
    explored: BTreeSet<NodeId>,
    nodes: usize,
    open: usize,
}

impl Walker<'_> {
    fn snapped(&self, point: Point) -> Point {
        Locator::find(&self.mesh, point, SNAP).map_or(point, |found| found.spot.point)
    }
}

impl Router for Walker<'_> {
    fn route(&mut self, start: Point, goal: Point) -> Result<Vec<Move>, SearchError> {
        let (mesh, start, goal) = (&self.mesh, self.snapped(start), self.snapped(goal));
        let found = self.search.find(mesh, start, goal, self.through);
        self.nodes = self.nodes.max(self.search.peak_nodes());
        self.open = self.open.max(self.search.peak_open());
        let mut funnel = Funnel::new(start, found?.end);
        let moves = std::iter::from_fn(|| funnel.next_move(mesh, &*self.search));
        Ok([Move::walk(start)].into_iter().chain(moves).collect())
    }

    fn note_explored(&mut self) {
        self.explored.extend(self.search.explored(&self.mesh));
    }

    fn sketch(&self) -> Sketch {
        let corners = |polygon| self.mesh.corners(polygon).collect();
        Sketch {
            polygons: (0..self.mesh.polygon_count()).map(NodeId).map(corners).collect(),
            explored: self.explored.iter().copied().map(corners).collect(),
            ..Sketch::default()
        }
    }

    fn memory(&self) -> Memory {
        let Self { nodes, open, .. } = *self;
        let types = vec![("Job", format!("MeshSearch<{nodes}, {open}>"))];
        Memory { types, bytes: 26 * nodes + 8 * open }
    }

    fn encode(&self, end: Point) -> Vec<u8> {
        let Point { x, y } = self.snapped(end);
        [x.to_le_bytes(), y.to_le_bytes()].concat()
    }
}
