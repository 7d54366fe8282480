//! Searches. Each is a job: `start` it, then `step` it once a frame until it has an answer.
//!
//! | Job | For |
//! |---|---|
//! | [`JumpSearch`] | a baked grid whose cells all cost the same: the fastest, in the least RAM |
//! | [`GridSearch`] | any such grid |
//! | [`CompactSearch`] | a grid with a weight for each cell |
//! | [`WeightedSearch`] | the same in half the memory, or with a route that can be cut short |
//! | [`Search`] | any costs, [goals](goal), graphs and puzzles |
//! | [`RoomSearch`] | large levels with costs or floors, a leg at a time |
//! | [`MeshSearch`] | two points of a navigation mesh |
//! | [`DStar`] | one agent in a level that keeps changing |
//! | [`CompactField`], [`DistanceField`] | a crowd with one goal, or the cost to every cell |
//! | [`Regions`] | knowing at once that there is no path |

pub(crate) mod clearing;
mod compact;
mod dstar;
mod error;
mod field;
mod general;
pub mod goal;
mod grid;
pub(crate) mod heap;
mod hierarchy;
mod jump;
mod mesh;
mod place;
pub(crate) mod queue;
mod records;
mod regions;
mod table;
mod trace;

pub use compact::CompactSearch;
pub use dstar::DStar;
pub use error::SearchError;
use error::{check_goal, check_start};
pub(crate) use error::{check_grid_query, check_only_weights, check_squares};
pub use field::{CompactField, DistanceField, Field, padded_cells};
pub(crate) use field::{Lead, Value as FieldValue};
pub(crate) use general::LinkCursor;
pub use general::{Search, Strategy};
pub(crate) use grid::estimates::least_weight;
pub use grid::{GridSearch, WeightedSearch};
pub use hierarchy::RoomSearch;
pub use jump::JumpSearch;
pub use mesh::{Corridor, MeshSearch, Through};
pub use regions::Regions;
pub use table::{Hashed, Numbered, Store};

use crate::geometry::{Cell, Cost, Point};

/// For `thimble-capi`, and not API: searches without their arrays, whose sizes C gives at run time.
/// All zeros is a valid value of each array's items.
#[doc(hidden)]
pub mod bare {
    pub use super::field::{Flood, Leads, Memory as FloodMemory, Purpose};
    pub use super::general::bare::{Search, SearchEntry, SearchNodes};
    pub use super::grid::bare::GridSearch;
    pub use super::grid::engine::Cells;
    pub use super::grid::open::Entry as GridEntry;
    pub use super::grid::weighted::bare::WeightedSearch;
    pub use super::jump::bare::{JumpEntry, JumpNode, JumpSearch};
}

/// What a search found. The route itself stays in the search until the next `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Found<N = Cell> {
    /// Where the route ends: the goal, unless it is partial.
    pub end: N,
    /// The cost of the whole route.
    pub cost: Cost,
    /// Whether the search settled for less: it was stopped, or the goal is out of reach.
    pub is_partial: bool,
}

impl<N> Found<N> {
    /// A route that reaches its goal: the answer of a [`Pathfinder`](crate::Pathfinder) of your own.
    pub const fn new(end: N, cost: Cost) -> Self {
        Self { end, cost, is_partial: false }
    }
}

/// The route ends in the middle of its last cell.
impl From<Found> for Found<Point> {
    fn from(Found { end, cost, is_partial }: Found) -> Self {
        Self { end: end.centre(), cost, is_partial }
    }
}
