//! Links of a graph or a mesh, and how an agent travels along them.

use super::NodeId;
use crate::geometry::{Cost, Point};

/// How an agent gets along a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LinkKind {
    /// In a straight line.
    #[default]
    Walk = 0,
    /// Off a ledge, and straight down.
    Fall = 1,
    /// Up or down a ladder or stairs.
    Ladder = 2,
    /// Through the air.
    Jump = 3,
    /// At once.
    Teleport = 4,
}

impl LinkKind {
    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        match bits {
            1 => Self::Fall,
            2 => Self::Ladder,
            3 => Self::Jump,
            4 => Self::Teleport,
            _ => Self::Walk,
        }
    }
}

/// A way from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Link {
    /// Where it leads.
    pub to: NodeId,
    /// What it takes to follow it.
    pub cost: Cost,
    /// How to follow it.
    pub kind: LinkKind,
}

/// One stretch of a path that is not on a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Move {
    /// Where it ends.
    pub to: Point,
    /// How to get there.
    pub kind: LinkKind,
    /// For a jump in a side view, how many cells it rises above its start. Otherwise it is 0.
    pub rise: u8,
}

impl Move {
    /// A move of any kind.
    pub const fn new(to: Point, kind: LinkKind) -> Self {
        Self { to, kind, rise: 0 }
    }

    /// A walk.
    pub const fn walk(to: Point) -> Self {
        Self::new(to, LinkKind::Walk)
    }
}
