//! How a game names an agent of a crowd, and what can go wrong with that.

use core::fmt;

/// Names one agent of one [`Crowd`](super::Crowd), from when it is added until it is removed. It takes 8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AgentHandle {
    pub(super) index: usize,
    /// How many agents the crowd had been given by then, this one included.
    pub(super) serial: u32,
}

impl AgentHandle {
    /// A number below the crowd's capacity that no other agent has now, by which to keep the game's own data about it.
    pub const fn index(self) -> usize {
        self.index
    }

    /// For `thimble-capi`, and not API.
    #[doc(hidden)]
    pub const fn parts(self) -> (usize, u32) {
        (self.index, self.serial)
    }

    /// The same. No handle has a serial of zero.
    #[doc(hidden)]
    pub const fn from_parts(index: usize, serial: u32) -> Option<Self> {
        if serial == 0 { None } else { Some(Self { index, serial }) }
    }
}

/// Why a [`Crowd`](super::Crowd) refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CrowdError {
    /// It holds as many agents as it can, or has been given 4,294,967,295 in all.
    TooManyAgents,
    /// The handle's agent has been removed.
    StaleHandle,
    /// On [`Tiles`](super::Tiles), another agent holds that tile.
    TileTaken,
    /// It is past their `WIDTH` or `HEIGHT`.
    OffTiles,
}

impl fmt::Display for CrowdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooManyAgents => "the crowd is full; raise AGENTS",
            Self::StaleHandle => "that agent has been removed from the crowd",
            Self::TileTaken => "another agent holds that tile",
            Self::OffTiles => "that is off the crowd's tiles; raise WIDTH or HEIGHT",
        })
    }
}

impl core::error::Error for CrowdError {}
