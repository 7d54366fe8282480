//! What a field that leads away remembers of its sources, from one call of `step` to the next.
//!
//! A flood takes frames, so the threats may have moved since it read them. No move leads into the cells where they are now.
//!
//! The flood from the threats also overwrites the moves to the refuges. A field that is started in every frame would show
//! those for too short a time to get anyone there. So while nothing moves, it rests between floods.

use crate::geometry::Cell;

/// How many are remembered.
const MOST: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Threats {
    cells: [Cell; MOST],
    len: u8,
    /// Whether they or a door have moved since the flood began.
    have_moved: bool,
    revision: u16,
    /// For how many calls it may rest: two for each that the flood has taken.
    rest: u16,
}

impl Threats {
    pub(super) const NONE: Self =
        Self { cells: [Cell::new(0, 0); MOST], len: 0, have_moved: false, revision: 0, rest: 0 };

    pub(super) const fn begin_flood(&mut self) {
        (self.have_moved, self.rest) = (false, 0);
    }

    #[inline(never)]
    pub(super) fn note(&mut self, sources: &[Cell], revision: u16) {
        let len = sources.len().min(MOST) as u8;
        let mut have_moved = (len, revision) != (self.len, self.revision);
        for (known, &source) in self.cells.iter_mut().zip(sources) {
            have_moved |= core::mem::replace(known, source) != source;
        }
        (self.len, self.revision) = (len, revision);
        self.have_moved |= have_moved && self.rest > 0;
    }

    pub(super) const fn earn_rest(&mut self) {
        self.rest = self.rest.saturating_add(2);
    }

    pub(super) const fn take_rest(&mut self) -> bool {
        let rests = self.rest > 0 && !self.have_moved;
        self.rest = if rests { self.rest - 1 } else { 0 };
        rests
    }

    /// The ways from a cell that lead to one of them.
    pub(super) fn ring(&self, cell: Cell) -> u32 {
        let ways =
            self.cells.iter().take(self.len.into()).filter_map(|&threat| cell.direction_to(threat));
        ways.fold(0, |ring, way| ring | 1 << way as u32)
    }
}
