//! How one kind of agent travels.

use crate::space::LinkKind;

/// The bits of `Habits::options`. The low ones are for each `LinkKind` that the game performs.
const TRAVELS: u8 = 1 << 5;
const TAKES_SHORTCUTS: u8 = 1 << 6;
const TAKES_PARTIAL_ROUTES: u8 = 1 << 7;

/// A speed, and when to plan again. It takes 8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
#[repr(C, align(4))]
pub struct Habits {
    pub(super) speed: u8,
    options: u8,
    pub(super) threshold: u8,
    pub(super) foresight: u8,
    pub(super) stale_after: u16,
    pub(super) stuck_after: u16,
}

impl Habits {
    /// Those of an agent that only takes paths, and never walks or steers. They are all zeros.
    pub(super) const NONE: Self =
        Self { speed: 0, options: 0, threshold: 0, foresight: 0, stale_after: 0, stuck_after: 0 };

    /// Walks so many 256ths of a cell a frame. A body that is steered has its own speed.
    pub const fn new(speed: u8) -> Self {
        let options = TRAVELS | TAKES_SHORTCUTS | TAKES_PARTIAL_ROUTES;
        Self { speed, options, threshold: 2, foresight: 12, stale_after: 300, stuck_after: 30 }
    }

    /// How many cells the goal may stray before the route is planned again. The default is 2.
    pub const fn with_threshold(self, cells: u8) -> Self {
        Self { threshold: cells, ..self }
    }

    /// The age in frames at which a route or a failure is stale: 300 by default, and never for `u16::MAX`.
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

    /// Goes from cell to cell even when the goal is in view.
    pub const fn without_shortcuts(self) -> Self {
        Self { options: self.options & !TAKES_SHORTCUTS, ..self }
    }

    /// Stands where it is if the goal cannot be reached. By default it goes as near as it can.
    pub const fn without_partial_routes(self) -> Self {
        Self { options: self.options & !TAKES_PARTIAL_ROUTES, ..self }
    }

    /// Leaves each jump, fall, ladder or teleport to the game: see [`Progress::Crossing`](super::Progress::Crossing).
    /// Call it once for each kind. Walks are never handed over.
    pub const fn with_handover(self, kind: LinkKind) -> Self {
        Self { options: self.options | (1 << kind as u8 & !1), ..self }
    }

    /// Those of one whom the crowd moves from tile to tile.
    pub(crate) const fn on_tiles(self) -> Self {
        Self { options: self.options & TAKES_PARTIAL_ROUTES, ..self }
    }

    pub(crate) const fn speed(&self) -> u8 {
        self.speed
    }

    pub(crate) const fn foresight(&self) -> u8 {
        self.foresight
    }

    pub(super) const fn travels(&self) -> bool {
        self.options & TRAVELS != 0
    }

    pub(super) const fn takes_shortcuts(&self) -> bool {
        self.options & TAKES_SHORTCUTS != 0
    }

    pub(super) const fn takes_partial_routes(&self) -> bool {
        self.options & TAKES_PARTIAL_ROUTES != 0
    }

    pub(super) const fn hands_over(&self, kind: LinkKind) -> bool {
        self.options >> kind as u8 & 1 == 1
    }
}
