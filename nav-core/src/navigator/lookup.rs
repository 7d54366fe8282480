//! Paths from a baked table, for a crowd that asks for more than a search can give.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::pathfinder::sealed::Finds;
use crate::geometry::{Cell, Cost};
use crate::path::{Path, Writer};
use crate::search::{Found, SearchError, check_grid_query};
use crate::space::Grid;
use crate::table::{AreaTable, Detours, NextMove, TableError};

/// What one move costs on a Cortex-M0+, with its look-up.
const MOVE_CREDITS: u32 = 1_150;

/// A [`Pathfinder`](super::Pathfinder) whose world is a grid and a table baked from it: `(&grid, &table)`.
/// It takes about 24 bytes, and its detours.
///
/// The table knows nothing of an overlay. For doors, use an [`AreaTable`] and
/// [`with_detours`](Self::with_detours), and close each door there as well. Offers are weighed by the
/// length of the way, whatever its weights.
///
/// ```
/// use nav_core::navigator::{Destination, Lookup, Navigator, Router};
/// use nav_core::{BakedGrid, Budget, Cell, CompressedTable};
/// use thimble_bake::{Level, TableKind};
///
/// let level = Level::from_fn(5, 3, |cell| cell.x != 2 || cell.y == 2)?;
/// let (grid, table) = (level.bake_grid(), level.table(TableKind::Compressed).bake()?.bytes);
/// let (grid, table) = (BakedGrid::open(&grid)?, CompressedTable::open(&table)?);
///
/// let (mut router, mut guards) = (Router::<_, 1>::new(Lookup::new()), [Navigator::new()]);
/// guards[0].go(Cell::new(0, 0).centre(), Destination::At(Cell::new(4, 0).centre()));
/// router.request(0)?;
/// let _ = router.step(&(&grid, &table), &[], &mut guards, &mut Budget::new(50_000));
/// assert_eq!(guards[0].path().cloned().and_then(Iterator::last), Some(Cell::new(4, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookup<D = ()> {
    walk: Walk,
    detours: D,
}

#[derive(Clone, Debug)]
struct Walk {
    needs_cost: bool,
    is_copying: bool,
    is_preparing: bool,
    from: Cell,
    at: Cell,
    /// Look-ups so far. Far more than the level has cells would mean a loop.
    moves: u32,
    cost: Cost,
    writer: Writer,
}

impl Walk {
    const fn new(from: Cell, needs_cost: bool) -> Self {
        Self {
            needs_cost,
            is_copying: false,
            is_preparing: false,
            from,
            at: from,
            moves: 0,
            cost: Cost(0),
            writer: Writer::NEW,
        }
    }
}

impl Lookup {
    /// Follows any table as it was baked.
    pub const fn new() -> Self {
        Self { walk: Walk::new(Cell::new(0, 0), false), detours: () }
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
        Self { walk: Walk::new(Cell::new(0, 0), false), detours }
    }

    /// To close and open doors.
    pub const fn detours_mut(&mut self) -> &mut Detours<BYTES, OPEN> {
        &mut self.detours
    }
}

mod sealed {
    use super::*;

    pub trait Reads<T> {
        fn next(&self, table: &T, from: Cell, to: Cell) -> Result<Cell, TableError>;

        /// Works on a move that is not ready.
        fn prepare(&mut self, _: &T, _: &mut Budget) -> Poll<Result<(), TableError>> {
            Poll::Ready(Err(TableError::NotReady))
        }
    }
}

impl<T: NextMove<Cell>> sealed::Reads<T> for () {
    fn next(&self, table: &T, from: Cell, to: Cell) -> Result<Cell, TableError> {
        table.next(from, to)
    }
}

impl<'a, const BYTES: usize, const OPEN: usize> sealed::Reads<AreaTable<'a>>
    for Detours<BYTES, OPEN>
{
    // Inlined into a loop, it has all its addresses worked out and spilled before the first turn.
    #[inline(never)]
    fn next(&self, table: &AreaTable<'a>, from: Cell, to: Cell) -> Result<Cell, TableError> {
        self.on(table).next(from, to)
    }

    fn prepare(
        &mut self,
        table: &AreaTable<'a>,
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        self.step(table, budget)
    }
}

impl<D> Lookup<D> {
    /// Takes the walk one move on, and returns where it was.
    #[inline(never)]
    fn go_on<T>(
        &mut self,
        (grid, table): (&impl Grid, &T),
        to: Cell,
        budget: &mut Budget,
    ) -> Poll<Result<Cell, SearchError>>
    where
        D: sealed::Reads<T>,
    {
        let walk = &mut self.walk;
        let next = loop {
            if walk.is_preparing
                && let Err(why) = ready!(self.detours.prepare(table, budget))
            {
                break Err(why);
            }
            walk.is_preparing = false;
            if !budget.spend(MOVE_CREDITS) {
                return Poll::Pending;
            }
            walk.moves = walk.moves.saturating_add(1);
            match self.detours.next(table, walk.at, to) {
                _ if walk.moves / 2 > u32::from(grid.width()) * u32::from(grid.height()) => {
                    break Err(TableError::Corrupt);
                }
                Err(TableError::NotReady) => walk.is_preparing = true,
                next => break next,
            }
        };
        Poll::Ready(next.map(|next| core::mem::replace(&mut walk.at, next)).map_err(
            |why| match why {
                TableError::NoPath => SearchError::NoPath,
                TableError::OpenListFull => SearchError::OpenListFull,
                TableError::TooManyBytes => SearchError::TooManyNodes,
                _ => SearchError::WrongLevel,
            },
        ))
    }
}

impl<'w, G: Grid, T, D: sealed::Reads<T>> Finds<(&'w G, &'w T)> for Lookup<D> {
    fn grid<'a>(world: &'a (&'w G, &'w T)) -> &'a impl Grid {
        world.0
    }

    fn begin(
        &mut self,
        world: &(&G, &T),
        from: Cell,
        to: Cell,
        needs_cost: bool,
    ) -> Result<(), SearchError> {
        self.walk = Walk::new(from, needs_cost);
        check_grid_query(world.0, from, to).map(drop)
    }

    fn advance(
        &mut self,
        world: &(&G, &T),
        to: Cell,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        while self.walk.needs_cost && self.walk.at != to {
            let way = ready!(self.go_on(*world, to, budget))?.direction_to(self.walk.at);
            self.walk.cost.0 = self.walk.cost.0.saturating_add(way.map_or(0, |way| way.cost().0));
        }
        Poll::Ready(Ok(Found { end: to, cost: self.walk.cost, is_partial: false }))
    }

    fn hand_over<const LEGS: usize>(
        &mut self,
        world: &(&G, &T),
        to: Cell,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        if !self.walk.is_copying {
            self.walk = Walk { is_copying: true, ..Walk::new(self.walk.from, false) };
            *path = Path::at(self.walk.from);
        }
        while self.walk.at != to && !path.is_cut_off() {
            let from = ready!(self.go_on(*world, to, budget))?;
            path.append(&mut self.walk.writer, from, self.walk.at);
        }
        Poll::Ready(Ok(()))
    }
}
