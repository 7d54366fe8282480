//! What there is to draw of an engine's space, and of its searches.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use nav_core::{Cell, Grid, LinkKind, Move, NavMesh, NodeId, Point, Roadmap};
use thimble_bake::Level;

use crate::algo::{Algo, Engine};

/// What an algorithm sees.
#[derive(Default)]
pub(crate) struct Sketch {
    /// The cells that the agent's radius leaves open, if it walks on cells.
    pub(crate) cells: Option<Level>,
    pub(crate) explored_cells: HashSet<Cell>,
    pub(crate) polygons: Vec<Vec<Point>>,
    pub(crate) explored: Vec<Vec<Point>>,
    pub(crate) borders: Vec<[Point; 2]>,
    pub(crate) links: Vec<(Point, Move)>,
    pub(crate) nodes: Vec<Point>,
}

/// What the searches so far have looked at.
#[derive(Default)]
pub(crate) struct Explored {
    cells: HashSet<Cell>,
    unexplored: Vec<Cell>,
    pub(crate) polygons: BTreeSet<NodeId>,
}

impl Explored {
    pub(crate) fn new(engine: &Engine) -> Self {
        let Engine::OnCells(level, _) = engine else { return Self::default() };
        Self { unexplored: level.open_cells().collect(), ..Self::default() }
    }

    pub(crate) fn note(&mut self, has_explored: impl Fn(Cell) -> bool) {
        self.cells.extend(self.unexplored.extract_if(.., |&mut cell| has_explored(cell)));
    }
}

impl Sketch {
    pub(crate) fn new(
        algo: Algo,
        engine: &Engine,
        baked: &[u8],
        explored: Explored,
    ) -> Result<Self> {
        Ok(match engine {
            Engine::OnCells(level, _) => {
                let link = |(from, to): (Cell, Cell)| {
                    (from.centre(), Move::new(to.centre(), LinkKind::Teleport))
                };
                let links = level.teleporters().iter().map(|it| link(it.ends())).collect();
                Self {
                    cells: Some(level.clone()),
                    explored_cells: explored.cells,
                    links,
                    ..Self::default()
                }
            }
            Engine::Mesh(..) => {
                let mesh = NavMesh::open(baked)?;
                let corners = |polygon| mesh.corners(polygon).collect();
                Self {
                    polygons: (0..mesh.polygon_count()).map(NodeId).map(corners).collect(),
                    explored: explored.polygons.into_iter().map(corners).collect(),
                    ..Self::default()
                }
            }
            Engine::Roadmap(_) | Engine::SideView(_) => {
                let map = Roadmap::open(baked)?;
                let graph = map.waypoints();
                let at = |node| graph.position(node).unwrap_or_default();
                let nodes = (0..graph.node_count()).map(NodeId);
                let links = |from| {
                    graph.links(from).map(move |it| (at(from), Move::new(at(it.to), it.kind)))
                };
                Self {
                    borders: if algo == Algo::Quadtree { borders(&map) } else { Vec::new() },
                    links: nodes.clone().flat_map(links).collect(),
                    nodes: nodes.map(at).collect(),
                    ..Self::default()
                }
            }
        })
    }
}

/// The borders between cells that have different nodes.
fn borders(map: &Roadmap<'_>) -> Vec<[Point; 2]> {
    let cells = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| (x, y)));
    let sides = cells.flat_map(|(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
    let near = |(x, y)| map.node_near(Cell::new(x, y));
    let sides =
        sides.filter(|&(cell, next)| near(cell).zip(near(next)).is_some_and(|(a, b)| a != b));
    let corner = |(x, y): (u16, u16)| Point::from_units(x as i16, y as i16);
    sides.map(|((x, y), next)| [next, (x + 1, y + 1)].map(corner)).collect()
}
