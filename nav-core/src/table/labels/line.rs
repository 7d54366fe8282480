//! Whether the goal is one hop off. Two cells with no subgoal between them may share no hub on a shortest way, but then
//! every such way is open, so it is enough to try one.

use core::task::Poll;

use budget_core::Budget;

use super::data::Spot;
use crate::space::Bitmap;

/// What a step costs on a Cortex-M0+, rounded up.
const STEP_CREDITS: u32 = 90;

/// Moves a cell towards another, with the diagonal leg first, until it is there or meets a solid cell.
#[inline(never)]
pub(super) fn is_clear(
    floor: &Bitmap<'_>,
    at: &mut Spot,
    to: Spot,
    budget: &mut Budget,
) -> Poll<bool> {
    while *at != to {
        if !budget.spend(STEP_CREDITS) {
            return Poll::Pending;
        }
        let (columns, rows) = at.offset_to(to);
        let (across, along) = (columns.signum() as u32, (rows.signum() as u32) << 16);
        let step = across.wrapping_add(along);
        if !is_open(floor, at.0.wrapping_add(step))
            || across != 0
                && along != 0
                && !(is_open(floor, at.0.wrapping_add(across))
                    && is_open(floor, at.0.wrapping_add(along)))
        {
            return Poll::Ready(false);
        }
        at.0 = at.0.wrapping_add(step);
    }
    Poll::Ready(true)
}

#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn is_open(floor: &Bitmap<'_>, spot: u32) -> bool {
    floor.has(Spot(spot).cell())
}
