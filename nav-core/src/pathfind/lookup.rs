//! Routes from a table, for a crowd that asks for more than a search can give.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::tables::Tables;
use super::{Ground, Pathfinder};
use crate::geometry::{Cell, Cost, Point};
use crate::route::{Route, Stride, Writing, restart_on};
use crate::search::{Found, SearchError, check_grid_query};
use crate::space::{BATCH, Grid, Node, Price, Surface, look_up};
use crate::table::{Detours, RouteCache, TableError};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const MOVE: u32 = 200;
    pub(super) const CHECK: u32 = 200;
    pub(super) const NO_STEP: u32 = 900;
    pub(super) const PRICING: u32 = 140;
    pub(super) const TELEPORTER: u32 = 34;
}

/// A [`Pathfinder`] whose world is a level and a table baked from it: `(&level, &table)`. It takes 80
/// bytes, and its detours or its cache.
///
/// A table knows nothing of an overlay, so a route that meets a shut door is [`Blocked`](SearchError::Blocked).
/// To go round, use an [`AreaTable`](crate::AreaTable) and [`with_detours`](Self::with_detours), and close each door
/// there as well. A route's cost counts the weights and teleporters of the level lent or, if it has none, the table's.
///
/// ```
/// use nav_core::pathfind::Lookup;
/// use nav_core::{BakedGrid, Cell, CompressedTable, Path, Pathfinder};
/// use thimble_bake::{Level, TableKind};
///
/// let level = Level::from_fn(5, 3, |cell| cell.x != 2 || cell.y == 2)?;
/// let (grid, table) = (level.bake_grid(), level.table(TableKind::Compressed).bake()?.bytes);
/// let (grid, table) = (BakedGrid::open(&grid)?, CompressedTable::open(&table)?);
///
/// let (mut path, post) = (Path::<8>::new(), Cell::new(4, 0));
/// Lookup::new().find_route(&(&grid, &table), Cell::new(0, 0).centre(), post.centre(), &mut path)?;
/// assert_eq!(path.last(), Some(post));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookup<T = ()> {
    query: Query,
    from: Cell,
    /// The walk that adds up the cost, and the one that is written out.
    costing: Walk,
    cost: Cost,
    /// Of the level when it was last lent, and whether that has changed since a query began.
    revision: u16,
    is_outdated: bool,
    writing: Writing<Walk>,
    tables: T,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Query {
    Idle,
    To(Cell),
    Failed(SearchError),
}

#[derive(Clone, Copy, Debug)]
struct Walk {
    at: Cell,
    /// Look-ups so far. Far more than the level has cells would mean a loop.
    moves: u32,
    task: Task,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Task {
    Asking,
    /// The table is working the move out.
    Waiting,
    /// Whether the level allows the table's move to a cell; and if no step leads there, whether it is a teleport.
    Checking(Cell),
    Doubting(Cell),
    /// Looking for the cheapest link to a cell: the next teleporter, the least cost so far, and whether that is a step's.
    Pricing {
        to: Cell,
        next: usize,
        least: u32,
        is_step: bool,
    },
}

impl Lookup {
    /// Follows any table as it was baked.
    pub const fn new() -> Self {
        Self::with(())
    }
}

impl Default for Lookup {
    fn default() -> Self {
        Self::new()
    }
}

impl<const BYTES: usize, const OPEN: usize> Lookup<Detours<BYTES, OPEN>> {
    /// Follows an area table, round whatever is closed.
    pub const fn with_detours(detours: Detours<BYTES, OPEN>) -> Self {
        Self::with(detours)
    }

    /// To close and open doors.
    pub const fn detours_mut(&mut self) -> &mut Detours<BYTES, OPEN> {
        &mut self.tables
    }
}

impl<const BYTES: usize, const OPEN: usize> Lookup<RouteCache<BYTES, OPEN>> {
    /// Follows a cache, and fills it. Its world is just a [`Terrain`](crate::Terrain).
    pub const fn with_cache(cache: RouteCache<BYTES, OPEN>) -> Self {
        Self::with(cache)
    }

    /// To clear it when the weights or the tiles change. It notices an overlay's edits by itself.
    pub const fn cache_mut(&mut self) -> &mut RouteCache<BYTES, OPEN> {
        &mut self.tables
    }
}

impl<T> Lookup<T> {
    const fn with(tables: T) -> Self {
        let (from, costing) = (Cell::ZERO, Walk::from(Cell::ZERO));
        Self {
            query: Query::Idle,
            from,
            costing,
            cost: Cost(0),
            revision: 0,
            is_outdated: false,
            writing: Writing::Idle,
            tables,
        }
    }

    fn notice_edits(&mut self, world: &impl Ground) {
        self.is_outdated |=
            core::mem::replace(&mut self.revision, world.revision()) != self.revision;
    }

    const fn goal(&self) -> Result<Cell, SearchError> {
        match self.query {
            Query::Idle => Err(SearchError::NotStarted),
            Query::To(goal) => Ok(goal),
            Query::Failed(why) => Err(why),
        }
    }
}

impl Walk {
    const fn from(at: Cell) -> Self {
        Self { at, moves: 0, task: Task::Asking }
    }

    /// Takes the next move, and gives what it costs. A teleporter that neither the world nor the table lists costs a step.
    fn next<W: Surface, T: Tables<W>>(
        &mut self,
        (tables, world): (&mut T, &W),
        goal: Cell,
        budget: &mut Budget,
    ) -> Poll<Result<Option<(Stride, u32)>, SearchError>> {
        let grid = world.cells();
        while self.at != goal {
            self.task = match self.task {
                Task::Waiting => {
                    ready!(tables.prepare(world, budget)).map_err(search_error)?;
                    Task::Asking
                }
                _ if !budget.has_credit() => return Poll::Pending,
                Task::Asking => {
                    budget.charge(credits::MOVE + T::credits(world, self.at));
                    self.moves = self.moves.saturating_add(1);
                    if self.moves / 2 > u32::from(grid.width()) * u32::from(grid.height()) {
                        return Poll::Ready(Err(SearchError::WrongLevel));
                    }
                    match tables.next(world, self.at, goal) {
                        Err(TableError::NotReady) => Task::Waiting,
                        next => Task::Checking(next.map_err(search_error)?),
                    }
                }
                Task::Checking(to) => {
                    let (from, costs) = (self.at, tables.costs(world));
                    let is_listed = !world.teleporter_list().is_empty();
                    let teleport = if is_listed { None } else { costs.teleport(from, to, budget) };
                    let (stride, cost) = match teleport {
                        Some(cost) => {
                            (Stride::Teleport(to), look_up(grid, to, budget).then_some(cost))
                        }
                        None => {
                            let weight =
                                if W::Rules::HAS_WEIGHTS { 1 } else { costs.weight(to, budget) };
                            (
                                Stride::between(from, to),
                                world.step_cost(from, to, budget).map(|it| it.wrapping_mul(weight)),
                            )
                        }
                    };
                    budget.charge(credits::CHECK);
                    match cost {
                        Some(least) if is_listed => {
                            Task::Pricing { to, next: 0, least, is_step: true }
                        }
                        Some(cost) => {
                            (self.at, self.task) = (to, Task::Asking);
                            return Poll::Ready(Ok(Some((stride, cost))));
                        }
                        None => Task::Doubting(to),
                    }
                }
                Task::Doubting(to) => {
                    budget.charge(credits::NO_STEP);
                    let is_shut = || {
                        self.at.direction_to(to).is_some()
                            && grid.stagger().is_none_or(|it| it.distance(self.at, to) == 1)
                            && tables.had_step(world, self.at, to)
                    };
                    if !look_up(grid, to, budget) || is_shut() {
                        return Poll::Ready(Err(SearchError::Blocked));
                    }
                    Task::Pricing { to, next: 0, least: u32::MAX, is_step: false }
                }
                Task::Pricing { to, next, mut least, mut is_step } => {
                    budget.charge(credits::PRICING);
                    let rest = world.teleporter_list().get(next..).unwrap_or_default();
                    for teleporter in rest.iter().take(BATCH) {
                        budget.charge(credits::TELEPORTER);
                        if teleporter.ends() == (self.at, to) && teleporter.cost().0 < least {
                            (least, is_step) = (teleporter.cost().0, false);
                        }
                    }
                    if rest.len() <= BATCH && least == u32::MAX && !T::IS_BAKED {
                        // It was a step, until a door shut beside it during this query.
                        return Poll::Ready(Err(SearchError::Blocked));
                    } else if rest.len() <= BATCH {
                        let stride = if is_step {
                            Stride::between(self.at, to)
                        } else {
                            Stride::Teleport(to)
                        };
                        (self.at, self.task) = (to, Task::Asking);
                        let cost = if least == u32::MAX { Cost::STRAIGHT.0 } else { least };
                        return Poll::Ready(Ok(Some((stride, cost))));
                    }
                    Task::Pricing { to, next: next.wrapping_add(BATCH), least, is_step }
                }
            };
        }
        Poll::Ready(Ok(None))
    }
}

const fn search_error(why: TableError) -> SearchError {
    match why {
        TableError::NoPath => SearchError::NoPath,
        TableError::NotReady => SearchError::NotReady,
        TableError::OpenListFull => SearchError::OpenListFull,
        TableError::TooManyBytes => SearchError::TooManyNodes,
        TableError::CostOverflow => SearchError::CostOverflow,
        _ => SearchError::WrongLevel,
    }
}

#[diagnostic::do_not_recommend]
impl<W: Surface, T: Tables<W>> Pathfinder<W> for Lookup<T> {
    type Part = Stride;

    fn start(&mut self, world: &W, from: Point, to: Point) -> Result<(), SearchError> {
        let (from, to) = (from.cell(), to.cell());
        self.notice_edits(world);
        if core::mem::take(&mut self.is_outdated) {
            self.tables.forget();
        }
        (self.from, self.costing, self.cost, self.writing) =
            (from, Walk::from(from), Cost(0), Writing::Idle);
        let checked = check_grid_query(world.cells(), from, to).map(drop);
        self.query = checked.map_or_else(Query::Failed, |()| Query::To(to));
        checked
    }

    /// It walks the whole route to add up its cost, which `write` has no need of.
    fn step(&mut self, world: &W, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        let goal = self.goal()?;
        self.notice_edits(world);
        loop {
            match ready!(self.costing.next((&mut self.tables, world), goal, budget)) {
                Ok(Some((_, cost))) => self.cost.0 = self.cost.0.saturating_add(cost),
                Ok(None) => return Poll::Ready(Ok(Found::new(goal.centre(), self.cost))),
                Err(why) => {
                    self.query = Query::Failed(why);
                    return Poll::Ready(Err(why));
                }
            }
        }
    }

    fn write(
        &mut self,
        world: &W,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (from, goal) = (self.from, self.goal()?);
        self.notice_edits(world);
        let begin = |route: &mut _| {
            restart_on(route, from, W::Rules::IS_PLAIN);
            Walk::from(from)
        };
        self.writing.step(route, budget, begin, |walk, budget| {
            let step = ready!(walk.next((&mut self.tables, world), goal, budget));
            let step =
                step.inspect_err(|&why| (self.query, self.costing) = (Query::Failed(why), *walk))?;
            Poll::Ready(Ok(step.map(|(stride, _)| stride)))
        })
    }

    /// That is the cell before the shut door that its route met.
    fn closest(&mut self, _: &W, _: &mut Budget) -> Poll<Option<Point>> {
        Poll::Ready((self.goal() == Err(SearchError::Blocked)).then(|| self.costing.at.centre()))
    }

    const IS_TABLE: bool = T::IS_BAKED;

    fn next_cell(&self, world: &W, [from, to]: [Cell; 2], budget: &mut Budget) -> Option<Cell> {
        budget.charge(T::credits(world, from));
        self.tables.next(world, from, to).ok()
    }

    fn has_own_costs(&self, world: &W) -> bool {
        let [weights, teleporters] = self.tables.costs(world).kinds();
        weights && !W::Rules::HAS_WEIGHTS || teleporters && world.teleporter_list().is_empty()
    }
}
