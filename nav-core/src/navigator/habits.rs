//! How one kind of agent travels.

/// A speed, and when to plan again. Agents of a kind share one, in ROM. It takes 8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Habits {
    pub(super) speed: u8,
    pub(super) threshold: u8,
    pub(super) goes_straight: bool,
    pub(super) foresight: u8,
    pub(super) stale_after: u16,
    pub(super) stuck_after: u16,
}

impl Habits {
    /// Walks so many 256ths of a cell a frame. A body that is steered has its own speed.
    pub const fn new(speed: u8) -> Self {
        Self {
            speed,
            threshold: 2,
            goes_straight: true,
            foresight: 12,
            stale_after: 300,
            stuck_after: 30,
        }
    }

    /// How many cells the goal may stray before the path is planned again. The default is 2.
    pub const fn with_threshold(self, cells: u8) -> Self {
        Self { threshold: cells, ..self }
    }

    /// The age in frames at which a path or a failure is stale: 300 by default, and never for `u16::MAX`.
    pub const fn with_stale_after(self, frames: u16) -> Self {
        Self { stale_after: frames, ..self }
    }

    /// How many frames without getting on mean that it is stuck. The default is 30.
    pub const fn with_stuck_after(self, frames: u16) -> Self {
        Self { stuck_after: frames, ..self }
    }

    /// How many frames ahead a body that is steered looks for collisions. The default is 12.
    pub const fn with_foresight(self, frames: u8) -> Self {
        Self { foresight: frames, ..self }
    }

    /// Keeps to the path even when the goal is in view, as an agent must if the ground has costs.
    pub const fn without_shortcuts(self) -> Self {
        Self { goes_straight: false, ..self }
    }
}
