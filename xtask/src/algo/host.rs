//! Answers queries on the host: the library's own pathfinders, with as much memory as they can use.

use anyhow::Result;
use nav_core::pathfind::{Lookup, MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::search::{DStar, Numbered, RoomSearch, Search, WeightedSearch};
use nav_core::space::{Locator, MAX_CELLS, MeshOverlay, Rules, SideView};
use nav_core::*;
use thimble_bake::{Level, TableKind};

use super::{CellEngine, Engine};
use crate::sketch::Explored;

const CELLS: usize = MAX_CELLS as usize;
/// The most that a capacity of 16 bits can be.
pub(super) const MOST: usize = 65_535;
/// The most nodes that a graph has, and the two that are joined to it.
const NODES: usize = 1 << 20;

pub(crate) struct Query<'a> {
    pub(crate) ends: [Point; 2],
    /// Whether to shut the goal in, so that the search tries everything.
    pub(crate) is_walled_in: bool,
    pub(crate) explored: Option<&'a mut Explored>,
}

pub(crate) struct Answer {
    /// Those after the start.
    pub(crate) moves: Result<Vec<Move>, SearchError>,
    /// The most nodes and open entries that the search held.
    pub(crate) peaks: [usize; 2],
}

pub(crate) type Solver<'a> = Box<dyn FnMut(Query<'_>) -> Answer + 'a>;

impl Engine {
    pub(crate) fn solver<'a>(&'a self, baked: &'a [u8]) -> Result<Solver<'a>> {
        Ok(match self {
            Self::OnCells(level, engine) => on_cells(level, *engine, baked)?,
            &Self::Mesh(_, through) => {
                let (mesh, mut it) = (
                    NavMesh::open(baked)?,
                    Asker::<MeshFinder<MOST, NODES>, Polyline<NODES>>::new(),
                );
                it.0.set_through(through);
                Box::new(move |query| {
                    it.ask(
                        &query.shut_polygons(&mesh).on(&mesh),
                        query,
                        |it| [it.search().peak_nodes(), it.search().peak_open()],
                        |it, seen| seen.polygons.extend(it.search().explored(&mesh)),
                    )
                })
            }
            Self::Roadmap(_) => {
                let (map, mut it) = (
                    Roadmap::open(baked)?,
                    Asker::<RoadmapFinder<NODES, NODES>, Polyline<NODES>>::new(),
                );
                Box::new(move |query| {
                    it.ask(&query.walls().on(&map), query, |it| [0, it.peak_open()], |_, _| ())
                })
            }
            Self::SideView(_) => {
                let (map, mut it) = (
                    Roadmap::open(baked)?,
                    Asker::<SideViewFinder<NODES, NODES>, Polyline<NODES>>::new(),
                );
                Box::new(move |query| {
                    it.ask(
                        &SideView::new(&query.walls().on(&map)),
                        query,
                        |it| [0, it.peak_open()],
                        |_, _| (),
                    )
                })
            }
        })
    }
}

fn on_cells<'a>(level: &'a Level, engine: CellEngine, baked: &'a [u8]) -> Result<Solver<'a>> {
    type OnCells<P> = Asker<P, Path<{ 2 * CELLS }>>;
    let grid =
        || BakedGrid::open(baked).or_else(|_| WeightedGrid::open(baked).map(|it| *it.grid()));
    Ok(match engine {
        CellEngine::Grid => {
            let (grid, mut it) = (grid()?, OnCells::<GridSearch<CELLS, MOST>>::new());
            Box::new(move |query| {
                it.ask(
                    &query.walls().on(&grid),
                    query,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Jump => {
            let (grid, mut it) = (BitGrid::open(baked)?, OnCells::<JumpSearch<MOST, MOST>>::new());
            Box::new(move |query| {
                it.ask(
                    &query.walls().on(&grid),
                    query,
                    |it| [it.peak_nodes(), it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Weighted => {
            let (grid, mut it) = (grid()?, OnCells::<WeightedSearch<CELLS, NODES>>::new());
            Box::new(move |query| {
                it.ask(
                    &terrain(level, &query.walls().on(&grid)),
                    query,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::General(strategy, _) => {
            let (grid, mut it) = (grid()?, OnCells::<Search<Numbered<Cell, CELLS>, CELLS>>::new());
            it.0.set_strategy(strategy);
            Box::new(move |query| {
                it.ask(
                    &terrain(level, &query.walls().on(&grid)),
                    query,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(&Terrain::new(&grid), cell)),
                )
            })
        }
        CellEngine::DStar => {
            let (grid, mut it) = (grid()?, OnCells::<DStar<CELLS, MOST>>::new());
            Box::new(move |query| {
                it.ask(
                    &terrain(level, &query.walls().on(&grid)),
                    query,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Rooms => {
            let (rooms, mut it) = (Rooms::open(baked)?, OnCells::<RoomSearch<MOST, MOST>>::new());
            Box::new(move |query| {
                it.ask(
                    &(&terrain(level, &query.walls().on(rooms.grid())), &rooms),
                    query,
                    |it| [it.peak_nodes(), it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Table(TableKind::Matrix, _) => look_up(level, MatrixTable::open(baked)?),
        CellEngine::Table(TableKind::Indexed, _) => look_up(level, IndexedTable::open(baked)?),
        CellEngine::Table(TableKind::Area, _) => look_up(level, AreaTable::open(baked)?),
        CellEngine::Table(..) => look_up(level, CompressedTable::open(baked)?),
    })
}

fn look_up<'a>(level: &'a Level, table: impl NextMove<Cell> + 'a) -> Solver<'a> {
    let mut it = Asker::<Lookup, Path<{ 2 * CELLS }>>::new();
    Box::new(move |query| it.ask(&(level, &table), query, |_| [0; 2], |_, _| ()))
}

/// A level's weights and teleporters, on a view of its cells.
fn terrain<'a, G: Grid>(level: &'a Level, grid: &'a G) -> Terrain<'a, G, impl Rules> {
    Terrain::new(grid)
        .with_weights(1, |cell| level.weight(cell).into())
        .with_teleporters(level.teleporters())
}

impl Query<'_> {
    fn walls(&self) -> Overlay<8> {
        let (mut walls, around) =
            (Overlay::new(), Direction::ALL.map(|way| self.ends[1].cell().neighbour(way)));
        around.into_iter().filter(|_| self.is_walled_in).for_each(|cell| _ = walls.block(cell));
        walls
    }

    fn shut_polygons(&self, mesh: &NavMesh<'_>) -> MeshOverlay<{ NODES / 8 }> {
        let mut shut = MeshOverlay::new();
        if let Some(goal) = Locator::find(mesh, self.ends[1], 0).filter(|_| self.is_walled_in) {
            let links = (0..mesh.link_count(goal.polygon))
                .filter_map(|index| mesh.link(goal.polygon, index));
            links.for_each(|(beside, _)| _ = shut.block(beside));
        }
        shut
    }
}

/// A pathfinder, and a route that is long enough for any answer.
struct Asker<P, R>(Box<P>, Box<R>);

impl<P: Default + Send, R: Route + Default + Send> Asker<P, R> {
    /// They are too large for the main thread's stack.
    fn new() -> Self {
        std::thread::scope(|scope| {
            let builder =
                std::thread::Builder::new().stack_size(4 * size_of::<(P, R)>() + (1 << 20));
            let thread = builder.spawn_scoped(scope, || Self(Box::default(), Box::default()));
            thread.expect("a thread can be started").join().expect("a default value does not panic")
        })
    }

    fn ask<W>(
        &mut self,
        world: &W,
        Query { ends: [from, to], explored, .. }: Query<'_>,
        peaks: fn(&P) -> [usize; 2],
        note: impl FnOnce(&P, &mut Explored),
    ) -> Answer
    where
        P: Pathfinder<W, Part = R::Part>,
    {
        let Self(finder, route) = self;
        let _ = finder.start(world, from, to);
        if let Some(explored) = explored {
            let _ = budget_core::finish(|budget| finder.step(world, budget));
            note(finder, explored);
        }
        let written = budget_core::finish(|budget| finder.write(world, &mut **route, budget));
        let moves = written.and_then(|()| match route.is_cut_off() {
            true => Err(SearchError::TooManyNodes),
            false => {
                Ok(std::iter::from_fn(|| route.peek_move().inspect(|_| route.advance())).collect())
            }
        });
        Answer { moves, peaks: peaks(finder) }
    }
}
