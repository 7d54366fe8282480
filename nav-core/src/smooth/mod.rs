//! Makes a path look natural: sight lines, then straight legs, then curves.
//!
//! [`Funnel`] is for a mesh. The others read a grid, and are for an agent that is a point, with a cell one unit wide. For a larger one, lend a grid
//! baked with a radius. [`Straightener`] and [`Curve`] also take a [`Terrain`](crate::Terrain), and keep its rules.

mod curve;
mod funnel;
mod shortcut;
mod sight;
mod straighten;

pub use curve::Curve;
pub use funnel::Funnel;
pub use shortcut::Shortcut;
pub use sight::Sight;
pub use straighten::Straightener;
