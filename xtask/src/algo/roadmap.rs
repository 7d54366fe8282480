//! `--algo quadtree`, `visibility`, `corridors`, `waypoints` and `platforms`.

use anyhow::Result;
use nav_core::join::Join;
use nav_core::search::goal::At;
use nav_core::search::{Numbered, Search, Strategy};
use nav_core::smooth::Shortcut;
use nav_core::{Cell, Grid, LinkKind, Move, NodeId, Point, Roadmap, SearchError};
use thimble_bake::LevelGraph;

use super::{Baked, CELL_END, Engine, Firmware, Memory, Router, boxed, check_ends};
use crate::picture::Sketch;

/// The most nodes that a graph has, and the two that are joined to it.
const NODES: usize = 1 << 20;

/// How an agent uses a graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    /// It keeps to the links.
    Along,
    /// It leaves out the nodes that it can see past.
    Shortcuts,
    /// It first falls to the node below it.
    SideView,
}

pub(super) struct OnGraph {
    pub(super) graph: LevelGraph,
    pub(super) gait: Gait,
    /// Whether to draw the ground that belongs to each node.
    pub(super) has_squares: bool,
}

impl Engine for OnGraph {
    fn bake(&self) -> Result<Baked> {
        Ok(Baked::of(self.graph.graph().node_count(), self.graph.bake()?))
    }

    fn router<'a>(&'a self, baked: &'a [u8]) -> Result<Box<dyn Router + 'a>> {
        let map = Roadmap::open(baked)?;
        Ok(Box::new(Traveller { engine: self, map, search: boxed(), open: 0, moves: 0 }))
    }

    fn firmware(&self, baked: Vec<u8>, _: bool) -> Firmware {
        let template = match self.gait {
            Gait::SideView => include_str!("../../templates/platforms.rs"),
            _ => include_str!("../../templates/roadmap.rs"),
        };
        let shortcuts = self.gait == Gait::Shortcuts;
        let source = format!("{CELL_END}pub const TAKES_SHORTCUTS: bool = {shortcuts};\n");
        Firmware { template: template.into(), source, level: baked, weights: Vec::new() }
    }
}

struct Traveller<'a> {
    engine: &'a OnGraph,
    map: Roadmap<'a>,
    search: Box<Search<Numbered<NodeId, NODES>, NODES>>,
    open: usize,
    moves: usize,
}

impl Traveller<'_> {
    fn top_down(&mut self, start: Point, goal: Point) -> Result<Vec<Move>, SearchError> {
        let mut join = Join::new();
        join.start(&self.map, start.cell(), goal.cell())?;
        let space = join.finish(&self.map)?;
        self.search.find(&space, space.start(), &At(space.goal()), Strategy::A_STAR)?;
        let mut moves = vec![Move::walk(start.cell().centre())];
        moves.extend(space.moves(self.search.route(&space)).chain([Move::walk(goal)]));
        self.moves = self.moves.max(moves.len());
        if self.engine.gait == Gait::Along {
            return Ok(moves);
        }
        let mut shortcut = Shortcut::new(start);
        Ok(std::iter::from_fn(|| shortcut.next_move(self.map.grid(), &moves)).collect())
    }

    fn side_view(&mut self, start: Cell, goal: Cell) -> Result<Vec<Move>, SearchError> {
        check_ends(self.map.grid(), start, goal)?;
        let graph = self.map.waypoints();
        let ends = self.map.node_near(start).zip(self.map.node_near(goal));
        let (first, last) = ends.ok_or(SearchError::NoPath)?;
        self.search.find(graph, first, &At(last), Strategy::A_STAR)?;
        let landing = graph.position(first).unwrap_or_default();
        let kind = if landing.cell() == start { LinkKind::Walk } else { LinkKind::Fall };
        Ok([Move::new(landing, kind)]
            .into_iter()
            .chain(graph.moves(self.search.route(graph)))
            .collect())
    }

    /// The borders between cells that have different nodes.
    fn borders(&self) -> Vec<[Point; 2]> {
        let grid = self.map.grid();
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
        let sides = cells.flat_map(|(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
        let near = |(x, y)| self.map.node_near(Cell::new(x, y));
        let sides =
            sides.filter(|&(cell, next)| near(cell).zip(near(next)).is_some_and(|(a, b)| a != b));
        let corner = |(x, y): (u16, u16)| Point::from_units(x as i16, y as i16);
        sides.map(|((x, y), next)| [next, (x + 1, y + 1)].map(corner)).collect()
    }
}

impl Router for Traveller<'_> {
    fn route(&mut self, start: Point, goal: Point) -> Result<Vec<Move>, SearchError> {
        let moves = match self.engine.gait {
            Gait::SideView => self.side_view(start.cell(), goal.cell()),
            _ => self.top_down(start, goal),
        };
        self.open = self.open.max(self.search.peak_open());
        let mut moves = [vec![Move::walk(start)], moves?].concat();
        moves.dedup_by_key(|step| step.to);
        Ok(moves)
    }

    fn sketch(&self) -> Sketch {
        let graph = self.map.waypoints();
        let at = |node| graph.position(node).unwrap_or_default();
        let nodes = (0..graph.node_count()).map(NodeId);
        let links =
            |from| graph.links(from).map(move |it| (at(from), Move::new(at(it.to), it.kind)));
        Sketch {
            borders: if self.engine.has_squares { self.borders() } else { Vec::new() },
            links: nodes.clone().flat_map(links).collect(),
            nodes: nodes.map(at).collect(),
            ..Sketch::default()
        }
    }

    fn memory(&self) -> Memory {
        let is_joined = self.engine.gait != Gait::SideView;
        let nodes = self.map.waypoints().node_count() as usize + 2 * usize::from(is_joined);
        let Self { open, moves, .. } = *self;
        let mut types = vec![("Job", format!("Search<Numbered<NodeId, {nodes}>, {open}>"))];
        types.extend(is_joined.then(|| ("Moves", format!("[Move; {moves}]"))));
        Memory { types, bytes: 8 * (nodes + open) + size_of::<Move>() * moves }
    }
}
