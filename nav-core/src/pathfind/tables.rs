//! The tables that a [`Lookup`](super::Lookup) can follow, and the world that each is lent.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::Cell;
use crate::space::{Grid, Rules, Surface, Terrain};
use crate::table::{AreaTable, Costs, Detours, NextMove, RouteCache, TableError};

/// What a lookup holds of its own.
pub trait Tables<W> {
    /// Whether it may hold teleporters that the world does not list.
    const IS_BAKED: bool = true;

    /// What `next` costs at most.
    fn credits(_: &W, _from: Cell) -> u32 {
        800
    }

    fn next(&self, world: &W, from: Cell, to: Cell) -> Result<Cell, TableError>;

    /// Whether a step joined two neighbours when the table was baked.
    fn had_step(&self, _: &W, _from: Cell, _to: Cell) -> bool {
        false
    }

    /// The weights and teleporters that the table was made with.
    fn costs<'a>(&self, _: &'a W) -> Costs<'a> {
        Costs::Plain
    }

    /// Drops what it has worked out from the level, which has changed.
    fn forget(&mut self) {}

    /// Works on a move that is not ready.
    fn prepare(&mut self, _: &W, _: &mut Budget) -> Poll<Result<(), TableError>> {
        Poll::Ready(Err(TableError::NotReady))
    }
}

impl<S: Surface, T: NextMove<Cell>> Tables<(&S, &T)> for () {
    fn next(&self, (_, table): &(&S, &T), from: Cell, to: Cell) -> Result<Cell, TableError> {
        table.next(from, to)
    }

    fn had_step(&self, (_, table): &(&S, &T), from: Cell, to: Cell) -> bool {
        table.has_step(from, to)
    }

    fn costs<'a>(&self, (_, table): &'a (&S, &T)) -> Costs<'a> {
        table.costs()
    }
}

impl<S: Surface, const BYTES: usize, const OPEN: usize> Tables<(&S, &AreaTable<'_>)>
    for Detours<BYTES, OPEN>
{
    fn credits(_: &(&S, &AreaTable<'_>), _: Cell) -> u32 {
        1_000
    }

    // Inlined into a loop, it has all its addresses worked out and spilled before the first turn.
    #[inline(never)]
    fn next(
        &self,
        (_, table): &(&S, &AreaTable<'_>),
        from: Cell,
        to: Cell,
    ) -> Result<Cell, TableError> {
        self.on(table).next(from, to)
    }

    fn had_step(&self, (_, table): &(&S, &AreaTable<'_>), from: Cell, to: Cell) -> bool {
        table.has_step(from, to)
    }

    fn costs<'a>(&self, (_, table): &'a (&S, &AreaTable<'_>)) -> Costs<'a> {
        NextMove::<Cell>::costs(*table)
    }

    fn prepare(
        &mut self,
        (_, table): &(&S, &AreaTable<'_>),
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        self.step(table, budget)
    }
}

impl<G: Grid, R: Rules, const BYTES: usize, const OPEN: usize> Tables<Terrain<'_, G, R>>
    for RouteCache<BYTES, OPEN>
{
    const IS_BAKED: bool = false;

    fn next(&self, terrain: &Terrain<'_, G, R>, from: Cell, to: Cell) -> Result<Cell, TableError> {
        self.on(terrain).next_between_open(from, to)
    }

    fn credits(terrain: &Terrain<'_, G, R>, from: Cell) -> u32 {
        500 + u32::from(terrain.grid().neighbours_credits(from))
    }

    fn forget(&mut self) {
        self.clear();
    }

    fn prepare(
        &mut self,
        terrain: &Terrain<'_, G, R>,
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        self.step(terrain, budget)
    }
}
