//! Runs tasks on the host: the library's own pathfinders, with as much memory as they can use.

use anyhow::Result;
use nav_core::pathfind::{Lookup, MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::route::{Holds, Stride};
use nav_core::search::{CompactSearch, DStar, Numbered, RoomSearch, Search, WeightedSearch};
use nav_core::space::{Locator, MAX_CELLS, MAX_SIDE, MeshOverlay, Rules, SideView, Surface};
use nav_core::*;
use thimble_bake::{Level, TableKind};

use super::{CellEngine, Engine};
use crate::sketch::Explored;

const CELLS: usize = MAX_CELLS as usize;
const PADDED_CELLS: usize = CELLS + 3 * MAX_SIDE as usize;
/// The most that a capacity of 16 bits can be.
pub(super) const MOST: usize = 65_535;
/// The most nodes that a graph has, and the two that are joined to it.
const NODES: usize = 1 << 20;

/// Something to do with a pathfinder, whichever it is.
pub(crate) trait Task {
    type Outcome;

    /// A point to shut in, so that a search for it tries everything.
    fn walled_in(&self) -> Option<Point> {
        None
    }

    fn run<W: Ground, P: Pathfinder<W, Part = R::Part> + Default, R: LongRoute>(
        &mut self,
        memory: (&mut P, &mut R),
        world: &W,
        peaks: fn(&P) -> [usize; 2],
        note_explored: impl FnOnce(&P, &mut Explored),
    ) -> Self::Outcome;

    /// Is tried first, if the pathfinder goes from cell to cell.
    fn run_on_cells<W: Surface, P: Pathfinder<W, Part = Stride> + Default>(
        &mut self,
        _: &mut P,
        _: &W,
    ) -> Option<Self::Outcome> {
        None
    }
}

/// A route that is long enough for any answer.
pub(crate) trait LongRoute: Route + Default + Send {
    /// One of the same kind, for each of many agents.
    type Short: Holds<Self::Part>;
}

impl LongRoute for Path<{ 2 * CELLS }> {
    type Short = Path<1_024>;
}

impl LongRoute for Polyline<NODES> {
    type Short = Polyline<128>;
}

pub(crate) type Solver<'a, T> = Box<dyn FnMut(&mut T) -> <T as Task>::Outcome + 'a>;

impl Engine {
    pub(crate) fn solver<'a, T: Task>(&'a self, baked: &'a [u8]) -> Result<Solver<'a, T>> {
        Ok(match self {
            Self::OnCells(level, engine) => on_cells(level, *engine, baked)?,
            &Self::Mesh(_, through) => {
                let (mesh, mut it) = (
                    NavMesh::open(baked)?,
                    Memory::<MeshFinder<MOST, NODES>, Polyline<NODES>>::new(),
                );
                it.0.set_through(through);
                Box::new(move |task| {
                    it.lend(
                        &shut_polygons(task, &mesh).on(&mesh),
                        task,
                        |it| [it.search().peak_nodes(), it.search().peak_open()],
                        |it, seen| seen.polygons.extend(it.search().explored(&mesh)),
                    )
                })
            }
            Self::Roadmap(_) => {
                let (map, mut it) = (
                    Roadmap::open(baked)?,
                    Memory::<RoadmapFinder<NODES, NODES>, Polyline<NODES>>::new(),
                );
                Box::new(move |task| {
                    it.lend(&walls(task).on(&map), task, |it| [0, it.peak_open()], |_, _| ())
                })
            }
            Self::SideView(_) => {
                let (map, mut it) = (
                    Roadmap::open(baked)?,
                    Memory::<SideViewFinder<NODES, NODES>, Polyline<NODES>>::new(),
                );
                Box::new(move |task| {
                    it.lend(
                        &SideView::new(&walls(task).on(&map)),
                        task,
                        |it| [0, it.peak_open()],
                        |_, _| (),
                    )
                })
            }
        })
    }
}

fn on_cells<'a, T: Task>(
    level: &'a Level,
    engine: CellEngine,
    baked: &'a [u8],
) -> Result<Solver<'a, T>> {
    type OnCells<P> = Memory<P, Path<{ 2 * CELLS }>>;
    let grid = || walls_of(baked).map(|grid| Hexagons::if_staggered(grid, level.stagger()));
    Ok(match engine {
        CellEngine::Grid => {
            let (grid, mut it) = (grid()?, OnCells::<GridSearch<CELLS, MOST>>::new());
            Box::new(move |task| {
                it.lend_cells(
                    &walls(task).on(&grid),
                    task,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Jump => {
            let (grid, mut it) = (BitGrid::open(baked)?, OnCells::<JumpSearch<MOST, MOST>>::new());
            Box::new(move |task| {
                it.lend_cells(
                    &walls(task).on(&grid),
                    task,
                    |it| [it.peak_nodes(), it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Labels => {
            let (labels, mut it) = (Labels::open(baked)?, OnCells::<LabelSearch>::new());
            Box::new(move |task| it.lend_cells(&labels, task, |_| [0; 2], |_, _| ()))
        }
        CellEngine::Compact => {
            let (grid, mut it) = (grid()?, OnCells::<CompactSearch<PADDED_CELLS, MOST>>::new());
            Box::new(move |task| {
                it.lend_cells(
                    &terrain(level, &walls(task).on(&grid)),
                    task,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Weighted => {
            let (grid, mut it) = (grid()?, OnCells::<WeightedSearch<CELLS, MOST>>::new());
            Box::new(move |task| {
                it.lend_cells(
                    &terrain(level, &walls(task).on(&grid)),
                    task,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::General(strategy, _) => {
            let (grid, mut it) = (grid()?, OnCells::<Search<Numbered<Cell, CELLS>, CELLS>>::new());
            it.0.set_strategy(strategy);
            Box::new(move |task| {
                it.lend_cells(
                    &terrain(level, &walls(task).on(&grid)),
                    task,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(&Terrain::new(&grid), cell)),
                )
            })
        }
        CellEngine::DStar => {
            let (grid, mut it) = (grid()?, OnCells::<DStar<CELLS, MOST>>::new());
            Box::new(move |task| {
                it.lend_cells(
                    &terrain(level, &walls(task).on(&grid)),
                    task,
                    |it| [0, it.peak_open()],
                    |it, seen| seen.note(|cell| it.has_explored(cell)),
                )
            })
        }
        CellEngine::Rooms => {
            let (rooms, mut it) = (Rooms::open(baked)?, OnCells::<RoomSearch<MOST, MOST>>::new());
            Box::new(move |task| {
                it.lend_cells(
                    &(&terrain(level, &walls(task).on(rooms.grid())), &rooms),
                    task,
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

/// The open cells of a baked grid of any kind.
fn walls_of(baked: &[u8]) -> Result<BakedGrid<'_>, BakedError> {
    let hexagons = || {
        Hexagons::open(baked).or_else(|_| WeightedGrid::open_hexagons(baked).map(|it| *it.grid()))
    };
    let squares =
        BakedGrid::open(baked).or_else(|_| WeightedGrid::open(baked).map(|it| *it.grid()));
    squares.or_else(|_| hexagons().map(|it| it.into_parts().0))
}

fn look_up<'a, T: Task>(level: &'a Level, table: impl NextMove<Cell> + 'a) -> Solver<'a, T> {
    let mut it = Memory::<Lookup, Path<{ 2 * CELLS }>>::new();
    Box::new(move |task| it.lend_cells(&(level, &table), task, |_| [0; 2], |_, _| ()))
}

/// A level's weights and teleporters, on a view of its cells.
fn terrain<'a, G: Grid>(level: &'a Level, grid: &'a G) -> Terrain<'a, G, impl Rules> {
    Terrain::new(grid)
        .with_weights(1, |cell| level.weight(cell).into())
        .with_teleporters(level.teleporters())
}

fn walls(task: &impl Task) -> Overlay<8> {
    let mut walls = Overlay::new();
    if let Some(point) = task.walled_in() {
        Direction::ALL.into_iter().for_each(|way| _ = walls.block(point.cell().neighbour(way)));
    }
    walls
}

fn shut_polygons(task: &impl Task, mesh: &NavMesh<'_>) -> MeshOverlay<{ NODES / 8 }> {
    let mut shut = MeshOverlay::new();
    if let Some(goal) = task.walled_in().and_then(|point| Locator::find(mesh, point, 0)) {
        let links =
            (0..mesh.link_count(goal.polygon)).filter_map(|index| mesh.link(goal.polygon, index));
        links.for_each(|(beside, _)| _ = shut.block(beside));
    }
    shut
}

/// Runs work whose values are too large for the main thread's stack.
pub(crate) fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let result = thread.expect("a thread can be started").join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

struct Memory<P, R>(Box<P>, Box<R>);

impl<P: Default + Send, R: LongRoute> Memory<P, R> {
    fn new() -> Self {
        with_stack(4 * size_of::<(P, R)>() + (1 << 20), || Self(Box::default(), Box::default()))
    }

    fn lend<W: Ground, T: Task>(
        &mut self,
        world: &W,
        task: &mut T,
        peaks: fn(&P) -> [usize; 2],
        note_explored: impl FnOnce(&P, &mut Explored),
    ) -> T::Outcome
    where
        P: Pathfinder<W, Part = R::Part>,
    {
        task.run((&mut *self.0, &mut *self.1), world, peaks, note_explored)
    }
}

impl<P: Default + Send> Memory<P, Path<{ 2 * CELLS }>> {
    fn lend_cells<W: Surface, T: Task>(
        &mut self,
        world: &W,
        task: &mut T,
        peaks: fn(&P) -> [usize; 2],
        note_explored: impl FnOnce(&P, &mut Explored),
    ) -> T::Outcome
    where
        P: Pathfinder<W, Part = Stride>,
    {
        task.run_on_cells(&mut *self.0, world)
            .unwrap_or_else(|| self.lend(world, task, peaks, note_explored))
    }
}
