//! The part of `budget --map`'s firmware that depends on the engine: its types, and how it opens its level.

use nav_core::search::padded_cells;
use nav_core::{Grid, Labels};
use thimble_bake::Level;

use super::host::MOST;
use super::{CellEngine, Engine};

/// The capacities of a search and of its route.
#[derive(Clone, Copy, Default)]
pub(crate) struct Capacities {
    pub(crate) nodes: usize,
    pub(crate) open: usize,
    pub(crate) route: usize,
}

impl Engine {
    /// The `nodes` and `open` that its baked data asks for, if those do not depend on the query.
    pub(crate) fn fixed_capacities(&self, baked: &[u8]) -> Option<[usize; 2]> {
        let Self::OnCells(_, CellEngine::Labels) = self else { return None };
        Labels::open(baked).ok().map(|labels| [labels.slots(), labels.portals()])
    }

    /// The pathfinder and the route that a game would declare, and about how many bytes they take. A table needs none.
    pub(crate) fn types(
        &self,
        Capacities { nodes, open, route }: Capacities,
    ) -> Option<([String; 2], usize)> {
        let (nodes, few) = (nodes.min(MOST), open.min(MOST));
        let (finder, bytes) = match self {
            Self::OnCells(level, engine) => {
                let (cells, count) =
                    (format!("{{ {} * {} }}", level.width(), level.height()), level.tiles().len());
                let (finder, bytes) = match engine {
                    CellEngine::Grid => (format!("GridSearch<{cells}, {few}>"), count),
                    CellEngine::Compact => {
                        let (width, height) = (level.width(), level.height());
                        let finder =
                            format!("CompactSearch<{{ padded_cells({width}, {height}) }}, {few}>");
                        (finder, 2 * padded_cells(width, height))
                    }
                    CellEngine::Weighted => (format!("WeightedSearch<{cells}, {few}>"), count),
                    CellEngine::Jump => (format!("JumpSearch<{nodes}, {open}>"), 14 * nodes),
                    CellEngine::Labels => {
                        (format!("LabelSearch<{nodes}, {open}>"), 4 * (nodes + open))
                    }
                    CellEngine::General(..) => {
                        (format!("Search<Numbered<Cell, {cells}>, {open}>"), 8 * count)
                    }
                    CellEngine::DStar => (format!("DStar<{cells}, {few}>"), 10 * count),
                    CellEngine::Rooms => (format!("RoomSearch<{nodes}, {open}>"), 14 * nodes),
                    CellEngine::Table(..) => return None,
                };
                return Some(([finder, format!("Path<{route}>")], bytes + 8 * open + route));
            }
            Self::Mesh(..) => (format!("MeshFinder<{nodes}, {open}>"), 26 * nodes),
            Self::Roadmap(graph) | Self::SideView(graph) => {
                let (name, ends) =
                    if matches!(self, Self::Roadmap(_)) { ("Roadmap", 2) } else { ("SideView", 0) };
                let nodes = graph.graph().node_count() + ends;
                (format!("{name}Finder<{nodes}, {open}>"), 8 * nodes)
            }
        };
        Some(([finder, format!("Polyline<{route}>")], bytes + 8 * open + 9 * route))
    }

    /// The body of the firmware's `run`, which is given `meter`, `bytes`, `weights` and `queries`. With `tiles`,
    /// the bytes are 1 for each wall.
    pub(crate) fn source(&self, tiles: bool) -> String {
        let open = |kind: &str| format!("let Ok(level) = {kind}::open(bytes) else {{ panic!() }};");
        let (setup, world, start_credits) = match self {
            Self::OnCells(_, CellEngine::Table(_, kind)) => {
                return open(kind) + "follow(meter, &level, queries);";
            }
            Self::OnCells(_, CellEngine::Jump) => (open("BitGrid"), "level".into(), 400),
            Self::OnCells(_, CellEngine::Labels) => (open("Labels"), "level".into(), 350),
            Self::OnCells(level, CellEngine::Grid) => (cells(level, tiles), "level".into(), 350),
            Self::OnCells(level, CellEngine::Rooms) => {
                let setup = open("Rooms") + "let (rooms, level) = (&level, *level.grid());";
                (setup, format!("(&{}, rooms)", terrain(level)), 650)
            }
            Self::OnCells(level, CellEngine::General(_, strategy)) => (
                cells(level, tiles) + &format!("finder.set_strategy(Strategy::{strategy});"),
                terrain(level),
                500,
            ),
            Self::OnCells(level, _) => (cells(level, tiles), terrain(level), 550),
            Self::Mesh(_, through) => (
                open("NavMesh") + &format!("finder.set_through(Through::{through:?});"),
                "level".into(),
                200,
            ),
            Self::Roadmap(_) => (open("Roadmap"), "level".into(), 1_300),
            Self::SideView(_) => (open("Roadmap"), "SideView::new(&level)".into(), 2_600),
        };
        format!(
            "static STATE: ConstStaticCell<(Finder, Kept)> = ConstStaticCell::new((Finder::new(), Kept::new()));
            let (finder, route) = STATE.take();
            {setup}
            find_routes(meter, (finder, {start_credits}), &{world}, route, queries);"
        )
    }
}

fn cells(level: &Level, tiles: bool) -> String {
    let moves = format!("{:?}", level.moves()).replace('(', "(Corners::");
    let tile_map = format!("TileMap::new(bytes, {}, |&tile| tile == 0)", level.width());
    match (tiles, level.stagger()) {
        (true, Some(_)) => {
            format!("let tiles = {tile_map}; let level = Hexagons::new(&tiles, STAGGER);")
        }
        (true, None) => format!("let level = {tile_map}.with_moves(Moves::{moves});"),
        (false, Some(_)) => "let level = Hexagons::open(bytes).ok().unwrap();".into(),
        (false, None) => "let level = BakedGrid::open(bytes).ok().unwrap();".into(),
    }
}

fn terrain(level: &Level) -> String {
    let at = format!("usize::from(cell.y) * {} + usize::from(cell.x)", level.width());
    let weights = format!(".with_weights(1, |cell| weights.get({at}).map_or(1, |&it| it.into()))");
    let weights = if level.has_weights() { &weights } else { "" };
    let teleporters =
        if level.teleporters().is_empty() { "" } else { ".with_teleporters(teleporters::ALL)" };
    format!("Terrain::new(&level){weights}{teleporters}")
}
