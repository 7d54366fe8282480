//! One query, by any pathfinder.

use nav_core::{Cell, Pathfinder, Route};
use thimble_harness::Meter;

use crate::keep;

/// Finds a route and writes it out for an agent. `start_credits` is what the pathfinder's `start` costs. Returns
/// whether there is a route.
#[inline(never)]
pub fn errand<W, R: Route + Default>(
    meter: &mut Meter,
    (finder, start_credits): (&mut impl Pathfinder<W, Part = R::Part>, u32),
    world: &W,
    (start, goal): (Cell, Cell),
) -> bool {
    let mut route = R::default();
    let _ = meter.call(start_credits, || finder.start(world, start.centre(), goal.centre()));
    let answer = meter.finish(|budget| finder.write(world, &mut route, budget));
    meter.answer(answer.map_or_else(|why| why as u32, |()| u32::MAX));
    while let Some(step) = route.peek_move() {
        keep::mix_point(meter, step.to);
        route.advance();
    }
    answer.is_ok()
}
