//! The route that an agent keeps, so that the search's memory is free for the next agent.
//!
//! | Route | Made of | For |
//! |---|---|---|
//! | [`Path`] | [`Stride`]s, a byte for each straight run | grids, terrains, rooms and tables |
//! | [`Polyline`] | [`Move`]s, 9 bytes each | meshes, roadmaps and side views |

mod path;
mod polyline;
mod writing;

#[doc(hidden)]
pub use self::path::Legs;
pub use self::path::{Leg, Path, Stride};
pub use self::polyline::Polyline;
pub(crate) use self::writing::Writing;
use crate::geometry::{Cell, Direction, Point};
use crate::space::Move;

/// What a [`Pathfinder`](crate::Pathfinder) writes and an agent follows, whatever the level.
///
/// ```
/// use nav_core::{Point, Route};
///
/// /// Works with any route.
/// fn hop(route: &mut impl Route, position: &mut Point) {
///     if let Some(step) = route.peek_move() {
///         *position = step.to;
///         route.advance();
///     }
/// }
/// ```
pub trait Route {
    /// What is added at a time: a [`Stride`] on cells, and a [`Move`] elsewhere.
    type Part: Copy;

    /// The next move, without making it. On cells, that is to the centre of the next cell.
    fn peek_move(&self) -> Option<Move>;

    /// Counts the next move as made.
    fn advance(&mut self);

    /// Whether the route went on beyond what this could hold. Walk that far, then search again.
    fn is_cut_off(&self) -> bool;

    /// Empties it in constant time, for a route that begins at `start`.
    fn restart(&mut self, start: Point);

    /// Adds to its end. Returns `false`, and is cut off from then on, if there is no room for all of that.
    fn push(&mut self, part: Self::Part) -> bool;

    /// `push` for two legs, on a route that is not cut off.
    #[doc(hidden)]
    fn push_legs(&mut self, legs: Legs) -> bool
    where
        Self::Part: From<Stride>,
    {
        legs.iter().all(|leg| self.push(Stride::Walk(leg).into()))
    }

    /// Notes, until the next `restart`, that its turns may be there to avoid a dear cell or a one-way
    /// step. It is then [straightened](crate::smooth::Straightener) only on its terrain.
    fn set_weighted(&mut self) {}
}

/// A route that an agent can keep: a [`Path`] or a [`Polyline`].
#[doc(hidden)]
pub trait Kept: Route + Clone + core::fmt::Debug {
    const EMPTY: Self;
    /// Whether each walk is a step to the next cell.
    const IS_ON_CELLS: bool;
    /// What a copy costs on a Cortex-M0+.
    const COPY_CREDITS: u32;

    /// The moves that are left, without making them. On cells they stop short of any teleport.
    fn moves(&self) -> impl Iterator<Item = Move>;

    /// On cells: where its next move begins.
    fn cell(&self) -> Cell {
        Cell::new(0, 0)
    }

    /// On cells: the way of each step, or `None` for a teleport, after which they mean nothing.
    fn steps(&self) -> impl Iterator<Item = Option<Direction>> {
        core::iter::empty()
    }

    /// On cells: makes the next move if it is a step.
    fn take_step(&mut self) -> Option<Direction> {
        None
    }

    /// Whether two routes from one place are seen to go different ways within their first few dozen legs.
    fn parts_from(&self, _: &Self) -> bool {
        false
    }
}

/// One for a pathfinder whose routes are made of `P`. It is a trait of its own for the sake of this message.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot hold this pathfinder's routes",
    label = "the wrong kind of route",
    note = "on a mesh, a roadmap or a side view, write `Crowd::<_, AGENTS, Polyline<16>>` or `Router::<_, AGENTS, Polyline<16>>`",
    note = "on cells, leave the route out, or write `Path<16>`"
)]
#[doc(hidden)]
pub trait Holds<P>: Kept<Part = P> {}

/// Empties a route on cells, and tells it whether all steps there cost their length.
pub(crate) fn restart_on(route: &mut impl Route, start: Cell, is_uniform: bool) {
    route.restart(start.centre());
    if !is_uniform {
        route.set_weighted();
    }
}
