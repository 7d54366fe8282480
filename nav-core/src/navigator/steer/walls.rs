//! The velocities that keep a body clear of the solid cells round its own.

use budget_core::Budget;

use super::orca::{ONE, Plane};
use super::{Motion, coarse};
use crate::geometry::{Direction, Point, split};
use crate::pathfind::Ground;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const WALLS: u32 = 170;
    pub(super) const CORNER: u32 = 200;
}

const CELL: i32 = 1 << 16;

/// It fits a passage that is one cell wide.
pub(super) const MOST_CLEARANCE: i32 = CELL * 7 / 16;

/// Writes those that a body could come within `clearance` of in a frame, and gives their count. Those are the two sides that
/// it is nearer to, or else the corner between them.
#[inline(never)]
pub(super) fn find(
    ground: &impl Ground,
    motion: &Motion,
    (clearance, speed): (i32, i32),
    [first, second]: [&mut Plane; 2],
    budget: &mut Budget,
) -> usize {
    let ring = ground.open_ring(coarse(motion.at).cell(), budget);
    if ring == u8::MAX {
        return 0;
    }
    budget.charge(credits::WALLS);
    // The way away from the nearer side, and how far off that is.
    let side = |at: i32, velocity: i32| match at & (CELL - 1) {
        inside if inside.wrapping_add(velocity) < CELL / 2 => (1, inside),
        inside => (-1, CELL - inside),
    };
    let ((east, x), (south, y)) =
        (side(motion.at.x, motion.velocity.x), side(motion.at.y, motion.velocity.y));
    let is_solid = |east: i32, south: i32| ring >> Direction::towards(-east, -south) as u8 & 1 == 0;
    let plane = |normal: Point, gap: i32| Plane { normal, least: (clearance - gap).min(speed / 4) };
    let (reach, mut count) = (clearance + speed, 0);
    if x < reach && is_solid(east, 0) {
        (*first, count) = (plane(Point { x: east * ONE, y: 0 }, x), 1);
    }
    if y < reach && is_solid(0, south) {
        *(if count == 0 { first } else { second }) = plane(Point { x: 0, y: south * ONE }, y);
        return count + 1;
    }
    if count == 0 && x.max(y) < reach && is_solid(east, south) {
        budget.charge(credits::CORNER);
        let (normal, gap) = split(Point { x: east * x, y: south * y });
        (*first, count) = (plane(normal, gap), 1);
    }
    count
}
