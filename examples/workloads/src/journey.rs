//! One agent's journeys through a level that keeps changing.

use core::task::Poll;

use nav_core::motion::{Body, Fixed};
use nav_core::navigator::{NavigatorOn, Router};
use nav_core::route::Holds;
use nav_core::{Cell, Destination, Ground, Habits, Pathfinder, Point, Progress};
use thimble_harness::Meter;

use crate::keep;

const HABITS: Habits = Habits::new(100);

/// Makes each trip, for at most 500 frames. The world is one of two, and changes once in 64 frames. Once in 16 the agent is
/// shoved, by a little or by a cell. The router is given all the time that it needs.
#[inline(always)]
pub fn travel<W: Ground, S: Pathfinder<W>, R: Holds<S::Part>>(
    meter: &mut Meter,
    router: &mut Router<S, 1, R>,
    worlds: &[W; 2],
    trips: [[Cell; 2]; 3],
    is_steered: bool,
) {
    for [from, to] in trips {
        let (mut agents, mut at) = ([NavigatorOn::new()], from.centre());
        let mut body: Body =
            Body::new(at.into()).with_limits(Fixed::from_f32(0.4), Fixed::from_f32(0.05));
        meter.call(300, || agents[0].go(at, Destination::At(to.centre())));
        for frame in 1..500 {
            let (world, by) =
                (&worlds[(frame as usize / 64 + 1) % 2], if frame % 32 == 0 { 256 } else { 20 });
            if frame % 16 == 0 && world.can_stand(at + Point { x: by, y: -by }) {
                at = at + Point { x: by, y: -by };
                body.position = at.into();
            }
            let progress = meter.finish(|budget| {
                Poll::Ready(match is_steered {
                    true => agents[0].steer(world, &mut body, [], &HABITS, budget),
                    false => agents[0].walk(world, &mut at, &HABITS, budget),
                })
            });
            at = if is_steered { body.position.point() } else { at };
            if agents[0].wants_path() {
                assert!(router.request(0).is_ok());
                meter.finish(|budget| router.step(world, &[], &mut agents, budget));
            } else if matches!(progress, Progress::Arrived | Progress::Failed(_)) {
                assert!(!matches!(progress, Progress::Failed(why) if why.is_out_of_memory()));
                break;
            }
        }
        keep::mix_point(meter, at);
        meter.answer(u32::from(agents[0].progress() == Progress::Arrived));
    }
}
