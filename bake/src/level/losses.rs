//! What is made from a level honours all of it, or refuses it here. The user may strip a level first.

use nav_core::{Grid, Moves};

use super::Level;
use crate::Error;

/// A part of a level that some kinds of data cannot hold.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    Hexagons,
    Weights,
    Teleporters,
    /// Any but the default.
    Moves,
}

impl Level {
    /// The level with every weight 1, for data that cannot hold weights.
    #[must_use]
    pub fn without_weights(mut self) -> Self {
        self.weights.clear();
        self
    }

    /// The level with no teleporters, for data that cannot hold them.
    #[must_use]
    pub fn without_teleporters(mut self) -> Self {
        (self.features.teleporters, self.features.teleporter_names) = Default::default();
        self
    }

    /// Refuses a level that has any of these features, which `maker` would lose.
    pub(crate) fn refuse(&self, features: &[Feature], maker: &str) -> Result<(), Error> {
        let loss = |feature: &Feature| {
            match feature {
            Feature::Hexagons => self.stagger().map(|_| {
                ("hexagons", "use a grid (--algo astar) or a table (--algo compressed)")
            }),
            Feature::Weights => self.has_weights().then_some((
                "weights",
                "use a weighted grid (--algo astar, Level::bake_weighted_grid), rooms or a table, or drop them with --no-weights (Level::without_weights)",
            )),
            Feature::Teleporters => (!self.teleporters().is_empty()).then_some((
                "teleporters",
                "use another algorithm, or drop them with --no-teleporters (Level::without_teleporters)",
            )),
            Feature::Moves => (self.moves() != Moves::default()).then_some((
                "its own rule of movement",
                "use a grid, or go back to the default with with_moves(Moves::default())",
            )),
        }
        };
        features.iter().find_map(loss).map_or(Ok(()), |(what, advice)| {
            Err(Error::Invalid(format!(
                "the level has {what}, which {maker} cannot honour; {advice}"
            )))
        })
    }
}
