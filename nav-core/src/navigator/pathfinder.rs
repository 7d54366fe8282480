//! The searches that a router can use.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Cost};
use crate::path::Path;
use crate::search::goal::At;
use crate::search::{Found, GridSearch, JumpSearch, Search, SearchError, Store, Strategy};
use crate::space::{Grid, Rules, Scan, Space, Terrain};

/// A search that a [`Router`](super::Router) can run on a world `W`: a [`JumpSearch`] or a
/// [`GridSearch`] on its grid, a [`Search`] on a [`Terrain`], or a [`Lookup`](super::Lookup) in a table.
pub trait Pathfinder<W>: sealed::Finds<W> {}
impl<W, S: sealed::Finds<W>> Pathfinder<W> for S {}

pub(super) mod sealed {
    use super::*;

    pub trait Finds<W> {
        fn grid(world: &W) -> &impl Grid;

        /// No route costs less.
        fn least_cost(_: &W, from: Cell, to: Cell) -> Cost {
            let (long, short) = from.spans(to);
            Cost(Cost::STRAIGHT.0 * (long - short) + Cost::DIAGONAL.0 * short)
        }

        /// Unless it `needs_cost`, the cost that is found may be any.
        fn begin(
            &mut self,
            world: &W,
            from: Cell,
            to: Cell,
            needs_cost: bool,
        ) -> Result<(), SearchError>;

        fn advance(
            &mut self,
            world: &W,
            to: Cell,
            budget: &mut Budget,
        ) -> Poll<Result<Found, SearchError>>;

        fn hand_over<const LEGS: usize>(
            &mut self,
            world: &W,
            to: Cell,
            path: &mut Path<LEGS>,
            budget: &mut Budget,
        ) -> Poll<Result<(), SearchError>>;
    }
}

/// The two grid searches have the same methods, and copy a leg for so many credits.
macro_rules! on_grid {
    ($search:ident, $grid:ident, $leg_credits:literal) => {
        impl<G: $grid, const A: usize, const B: usize> sealed::Finds<G> for $search<A, B> {
            fn grid(world: &G) -> &impl Grid {
                world
            }

            fn begin(
                &mut self,
                world: &G,
                from: Cell,
                to: Cell,
                _: bool,
            ) -> Result<(), SearchError> {
                self.start(world, from, to)
            }

            fn advance(
                &mut self,
                world: &G,
                _: Cell,
                budget: &mut Budget,
            ) -> Poll<Result<Found, SearchError>> {
                self.step(world, budget)
            }

            fn hand_over<const LEGS: usize>(
                &mut self,
                _: &G,
                _: Cell,
                path: &mut Path<LEGS>,
                budget: &mut Budget,
            ) -> Poll<Result<(), SearchError>> {
                if !budget.spend((LEGS as u32).saturating_mul($leg_credits)) {
                    return Poll::Pending;
                }
                *path = self.path();
                Poll::Ready(Ok(()))
            }
        }
    };
}

on_grid!(GridSearch, Grid, 60);
on_grid!(JumpSearch, Scan, 210);

impl<'a, G: Grid, R: Rules, T: Store<Node = Cell>, const OPEN: usize>
    sealed::Finds<Terrain<'a, G, R>> for Search<T, OPEN>
{
    fn grid<'b>(world: &'b Terrain<'a, G, R>) -> &'b impl Grid {
        world.grid()
    }

    fn least_cost(world: &Terrain<'a, G, R>, from: Cell, to: Cell) -> Cost {
        world.estimate(from, to)
    }

    fn begin(
        &mut self,
        world: &Terrain<'a, G, R>,
        from: Cell,
        to: Cell,
        _: bool,
    ) -> Result<(), SearchError> {
        self.start(world, from, &At(to), Strategy::A_STAR)
    }

    fn advance(
        &mut self,
        world: &Terrain<'a, G, R>,
        to: Cell,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.step(world, &At(to), budget)
    }

    fn hand_over<const LEGS: usize>(
        &mut self,
        world: &Terrain<'a, G, R>,
        _: Cell,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.copy_path(world, path, budget).map(Ok)
    }
}
