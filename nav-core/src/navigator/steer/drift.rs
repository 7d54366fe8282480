//! A body on a mesh that has left the line of its route. It keeps track of its polygon, and feels for the walls as it goes.

use budget_core::Budget;

use super::orca::Plane;
use crate::geometry::{Point, split};
use crate::pathfind::{Ground, Obstruction};

/// What turning a wall into a plane costs on a Cortex-M0+, rounded up.
const WALL_CREDITS: u32 = 220;

/// For how many frames it heeds a wall that it has met.
const WALL_FRAMES: u8 = 6;

/// It leaves a wall at this many 65,536ths a frame, so that rounding does not take it back.
const LEAVING: i32 = 160;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Drift {
    /// Its polygon and one, or zero while it keeps to its line.
    place: u32,
    /// The last wall's, in 64ths of a normal's units.
    normal: [i8; 2],
    frames: u8,
}

impl Drift {
    pub(super) const NONE: Self = Self { place: 0, normal: [0; 2], frames: 0 };

    pub(super) const fn is_on_line(&self) -> bool {
        self.place == 0
    }

    /// Returns whether it may leave its line, which needs credit to find its polygon.
    pub(super) fn begin(&mut self, ground: &impl Ground, at: Point, budget: &mut Budget) -> bool {
        if self.is_on_line() {
            self.place = ground.locate(at, budget).map_or(0, |place| place.wrapping_add(1));
        }
        !self.is_on_line()
    }

    pub(super) fn wall(&self) -> Option<Plane> {
        let [x, y] = self.normal.map(|part| i32::from(part) << 6);
        (self.frames > 0).then_some(Plane { normal: Point { x, y }, least: LEAVING })
    }

    /// Returns whether a move is clear. If a wall is in the way, it slides along that from the next frame.
    #[inline(never)]
    pub(super) fn try_move(
        &mut self,
        ground: &impl Ground,
        ends @ [from, to]: [Point; 2],
        budget: &mut Budget,
    ) -> bool {
        self.frames = self.frames.saturating_sub(1);
        if from == to {
            return true;
        }
        match ground.cast(self.place.wrapping_sub(1), ends, budget) {
            Ok(place) => {
                self.place = place.wrapping_add(1);
                return true;
            }
            Err(Obstruction::Wall(along)) => {
                budget.charge(WALL_CREDITS);
                let (Point { x, y }, _) = split(Point { x: -along.y, y: along.x });
                (self.normal, self.frames) =
                    ([x, y].map(|part| (part.wrapping_add(32) >> 6) as i8), WALL_FRAMES);
            }
            Err(Obstruction::Unknown) => {}
        }
        false
    }
}
