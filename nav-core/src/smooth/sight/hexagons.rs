//! Line of sight on hexagons: Bresenham's line, between two of the six axes.
//!
//! It uses a [`Sight`]'s fields in its own way. `at` stays at the start, `lead` counts the steps, `lead_step` is how many of those
//! were along the second axis and the error.

use core::task::Poll;

use budget_core::Budget;

use super::{Sight, Stage};
use crate::geometry::{AXES, Stagger};
use crate::space::{Grid, look_up};

/// What one step costs on a Cortex-M0+, apart from looking its cells up.
const STEP_CREDITS: u32 = 420;

const BOTH_SIDES: u8 = 0b11;

impl Sight {
    pub(super) fn cross_hexagons(
        &mut self,
        grid: &impl Grid,
        stagger: Stagger,
        budget: &mut Budget,
    ) -> Poll<bool> {
        while budget.spend(STEP_CREDITS) {
            if self.stage == Stage::First {
                (self.stage, self.lead, self.lead_step) = (Stage::Across, 0, (0, 0));
            }
            let ([q, r], way) = (stagger.axial(self.at), stagger.between(self.at, self.end));
            let ([first, second], [length, aside]) = sextant(way);
            let (steps, (turns, error)) = (self.lead, self.lead_step);
            let mut is_solid = |turns: i32| {
                let along = |at: i32, first: i32, second: i32| {
                    at.wrapping_add(first.wrapping_mul(steps.wrapping_sub(turns)))
                        .wrapping_add(second.wrapping_mul(turns))
                };
                let cell = [along(q, first[0], second[0]), along(r, first[1], second[1])];
                u8::from(!look_up(grid, stagger.cell(cell), budget))
            };
            let solid = is_solid(turns);
            if steps >= length {
                let is_wall = self.sees_walls && steps > 0 && grid.contains(self.end);
                return Poll::Ready(solid == 0 || is_wall);
            }
            let is_between = error == length;
            self.blocked |=
                solid | if is_between { is_solid(turns.wrapping_add(1)) } else { solid } << 1;
            if self.blocked == BOTH_SIDES {
                return Poll::Ready(false);
            }
            let error = error.wrapping_add(aside.wrapping_mul(2));
            self.lead = steps + 1;
            self.lead_step = match error > length {
                true => (turns.wrapping_add(1), error.wrapping_sub(length.wrapping_mul(2))),
                false => (turns, error),
            };
        }
        Poll::Pending
    }
}

/// The two axes that a way lies between; its steps, and how many of those are along the second.
fn sextant(way: [i32; 2]) -> ([[i32; 2]; 2], [i32; 2]) {
    let cross =
        |a: [i32; 2], b: [i32; 2]| a[0].wrapping_mul(b[1]).wrapping_sub(a[1].wrapping_mul(b[0]));
    let parts = |&[first, second]: &[[i32; 2]; 2]| {
        let (ahead, aside) = (cross(way, second), cross(first, way));
        (ahead | aside >= 0).then_some(([first, second], [ahead.wrapping_add(aside), aside]))
    };
    AXES.array_windows().find_map(parts).unwrap_or_default()
}
