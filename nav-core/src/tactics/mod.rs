//! What an agent knows of the level and of others.
//!
//! | To | Use |
//! |---|---|
//! | see one target | [`Vision`] |
//! | see every cell in view, or lift the fog of war | [`FieldOfView`] |
//! | hear, or follow what an object sends out | [`Signal`] |
//! | react late, and remember | [`Awareness`] |
//! | set how sharp an agent is | [`Skill`] |
//! | map power or danger | [`InfluenceMap`] |
//! | find choke points and cover | [`Chokes`], [`Cover`] |
//! | search likely places, alone or as a team | [`Hunt`], [`expected_distance`] |

mod awareness;
mod chokes;
mod cover;
mod expectation;
mod field_of_view;
mod hunt;
mod influence;
mod signal;
mod skill;
mod vision;

pub use awareness::{Awareness, Belief};
pub use chokes::{Choke, Chokes};
pub use cover::Cover;
pub use expectation::{Probability, expected_distance};
#[doc(hidden)]
pub use field_of_view::bare;
pub use field_of_view::{FieldOfView, Viewpoint};
pub use hunt::Hunt;
pub use influence::{InfluenceMap, Spread};
pub use signal::Signal;
pub use skill::Skill;
pub use vision::Vision;
