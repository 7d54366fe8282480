//! A way from here to there, whatever the level: one interface over every engine.
//!
//! | [`Pathfinder`] | Its world | Its route |
//! |---|---|---|
//! | [`LabelSearch`](crate::table::LabelSearch) | [`Labels`](crate::table::Labels) | [`Path`](crate::Path) |
//! | [`JumpSearch`](crate::JumpSearch) | a [`BitGrid`](crate::BitGrid) | `Path` |
//! | [`GridSearch`](crate::GridSearch) | any [`Grid`](crate::Grid) | `Path` |
//! | [`CompactSearch`](crate::search::CompactSearch), [`WeightedSearch`](crate::search::WeightedSearch) | a [`WeightedGrid`](crate::WeightedGrid), or a [`Terrain`](crate::Terrain) with only weights | `Path` |
//! | [`Search`](crate::search::Search), [`DStar`](crate::search::DStar), [`Lookup::with_cache`] | a `Terrain` | `Path` |
//! | [`RoomSearch`](crate::search::RoomSearch) | `(&terrain, &rooms)` | `Path` |
//! | [`Lookup`] | `(&level, &table)` | `Path` |
//! | [`MeshFinder`] | a [`NavMesh`](crate::NavMesh) | [`Polyline`](crate::Polyline) |
//! | [`RoadmapFinder`] | a [`Roadmap`](crate::Roadmap) | `Polyline` |
//! | [`SideViewFinder`] | a [`SideView`](crate::space::SideView) | `Polyline` |
//!
//! Each world may be seen through an overlay, and each is a [`Ground`].

mod doors;
mod dstar;
mod general;
mod graph;
mod grid;
mod ground;
mod jump;
mod labels;
mod lookup;
mod mesh;
mod mesh_nearest;
mod none;
mod roadmap;
mod rooms;
mod side_view;
mod tables;
mod weighted;

use core::task::Poll;

use budget_core::Budget;

pub use self::ground::Ground;
#[doc(hidden)]
pub use self::ground::{Band, GroundKind, Obstruction};
pub(crate) use self::ground::{DEAR_CREDITS, is_free, piece_credits};
pub use self::lookup::Lookup;
pub use self::mesh::MeshFinder;
pub use self::roadmap::RoadmapFinder;
pub use self::side_view::SideViewFinder;
use crate::geometry::{Cell, Point};
use crate::route::Route;
use crate::search::{Found, SearchError};

/// Takes two points of a world `W`, and gives a [`Route`], pausing throughout.
///
/// ```
/// use nav_core::{Budget, Cell, GridSearch, Path, Pathfinder, TileMap};
///
/// let level = TileMap::new(b"..#..\
///                            .....", 5, |&tile| tile != b'#');
/// let (mut search, mut path) = (GridSearch::<10, 8>::new(), Path::<8>::new());
/// search.start(&level, Cell::new(0, 0), Cell::new(4, 0))?;
/// while search.write(&level, &mut path, &mut Budget::new(1_000))?.is_pending() {
///     // The rest of the frame.
/// }
/// assert_eq!(path.last(), Some(Cell::new(4, 0)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
///
/// An engine's own `start` and `step` hide these, as above, and do the same work. To implement it for an engine
/// of your own, do no work without credit, and give the same answer however the budget is sliced.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot search `{W}`",
    label = "not this pathfinder's world",
    note = "`GridSearch` takes any grid, `JumpSearch` a `BitGrid`, `LabelSearch` `Labels`, and `CompactSearch` and `WeightedSearch` a `WeightedGrid`",
    note = "`Search` and `DStar` take `Terrain::new(&grid)`, `RoomSearch` `(&terrain, &rooms)`, and `Lookup` `(&level, &table)`",
    note = "`MeshFinder` takes a `NavMesh`, `RoadmapFinder` a `Roadmap`, and `SideViewFinder` `SideView::new(&roadmap)`"
)]
pub trait Pathfinder<W> {
    /// What its routes are made of: a [`Stride`](crate::route::Stride) on cells, and a [`Move`](crate::Move)
    /// elsewhere.
    type Part: Copy;

    /// Begins in constant time, dropping any other query. If it is refused, `step` and `write` return the same
    /// error. On cells, a route leads from the centre of the cell that holds `from` to that of the one that holds `to`.
    fn start(&mut self, world: &W, from: Point, to: Point) -> Result<(), SearchError>;

    /// Searches while `budget` lasts, to learn what the route costs. Once there is an answer, each further call
    /// repeats it.
    fn step(&mut self, world: &W, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>>;

    /// Does what is left of the search, and then makes `route` as much of the route found as fits, while
    /// `budget` lasts. Pass the same route, and do not follow it, until this is ready with no error. Another call
    /// then writes it from its start again.
    fn write(
        &mut self,
        world: &W,
        route: &mut impl Route<Part = Self::Part>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>>;

    /// After a query has failed: a point to try in place of the end that was at fault, if it knows one. With no
    /// path, that is the closest to the goal that it could reach. Among cells a navigator also looks for itself.
    fn closest(&mut self, world: &W, budget: &mut Budget) -> Poll<Option<Point>> {
        let _ = (world, budget);
        Poll::Ready(None)
    }

    /// Whether its routes may follow weights or teleporters that the world does not have. A navigator then takes
    /// no shortcuts.
    fn has_own_costs(&self, world: &W) -> bool {
        let _ = world;
        false
    }

    /// Whether `next_cell` is of use.
    #[doc(hidden)]
    const IS_TABLE: bool = false;

    /// The first move between two cells, if it knows that with no search. The level may not allow it.
    #[doc(hidden)]
    fn next_cell(&self, _: &W, _ends: [Cell; 2], _: &mut Budget) -> Option<Cell> {
        None
    }

    /// Starts, and writes the route in one call, however long that takes.
    fn find_route(
        &mut self,
        world: &W,
        from: Point,
        to: Point,
        route: &mut impl Route<Part = Self::Part>,
    ) -> Result<(), SearchError> {
        self.start(world, from, to)?;
        budget_core::finish(|budget| self.write(world, route, budget))
    }
}
