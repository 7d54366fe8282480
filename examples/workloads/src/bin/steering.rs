//! Each behaviour on bodies all over the keep, and then a leader that steers across it past others, with a
//! follower. An operation is one behaviour, or one frame of that journey.

#![no_std]
#![no_main]

use nav_core::motion::{Body, Fixed, Following, Formation, Shot, Slot, Wander, Wish};
use nav_core::navigator::{Destination, Habits, Navigator, Progress, Router};
use nav_core::{GridSearch, Point};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, CELLS, POSTS};

thimble_harness::workload!(run);

const CREDITS: u32 = Body::<Fixed>::CREDITS;
const BODY: Body = Body::new(nav_core::motion::Vector::ZERO)
    .with_limits(Fixed::from_f32(0.125), Fixed::from_f32(0.03))
    .with_radius(Fixed::from_f32(0.3));

static ROUTER: ConstStaticCell<Router<GridSearch<CELLS, 160>, 1>> =
    ConstStaticCell::new(Router::new(GridSearch::new()));

fn body(position: Point, seed: i32) -> Body {
    let mut body =
        BODY.with_velocity(Point { x: seed * 7 % 45 - 22, y: seed * 11 % 43 - 21 }.into());
    body.position = position.into();
    body
}

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, mut wander, frames) =
        (keep::grid(), Wander::new(Fixed::from_f32(0.1), 1), Fixed::from_int(30));
    for seed in 0..64 {
        let at = Point { x: seed * 251, y: seed * 997 % 12_288 };
        let (mut own, other) =
            (body(at, seed), body(Point { x: at.x + seed * 9 - 280, y: at.y + 150 }, seed + 9));
        let wishes = [
            meter.call(CREDITS, || own.pursue(&other)),
            meter.call(CREDITS, || own.evade(&other)),
            meter.call(CREDITS / 2, || own.arrive(other.position)),
            meter.call(CREDITS, || own.wander(&mut wander)),
            meter.call(CREDITS, || own.avoid(&other, frames)),
            meter.call(CREDITS, || own.avoid_walls(&level, frames)),
        ];
        let shot = meter
            .call(2 * CREDITS, || Shot::lead(own.position, Fixed::from_f32(0.5), &other, frames));
        meter.answer(shot.map_or(0, |shot| shot.velocity.x.to_bits() as u32));
        for wish in wishes {
            let wish = meter.call(CREDITS / 4, || wish.or_else(|| Wish::STOP));
            meter.call(CREDITS / 2, || own.accelerate(wish));
            meter.answer(own.velocity.x.to_bits() as u32);
        }
    }

    let (router, mut navigators) = (ROUTER.take(), [Navigator::new()]);
    let (mut leader, mut follower, mut formation) =
        (body(POSTS[0].centre(), 0), POSTS[0].centre(), Formation::<8>::new());
    navigators[0].go(follower, Destination::At(POSTS[3].centre()));
    while navigators[0].progress() != Progress::Arrived {
        meter.finish(|budget| {
            navigators[0].steer(&level, &mut leader, [], &Habits::new(0), budget);
            core::task::Poll::Ready(())
        });
        assert!(!navigators[0].wants_path() || router.request(0).is_ok());
        meter.finish(|budget| router.step(&level, &[], &mut navigators, budget));
        meter.call(300, || formation.lead(leader.position.point()));
        let mut following = Following::new(Slot { behind: 2, right: 400, in_file: 3 }, follower);
        follower =
            meter.finish(|budget| following.step(&formation, &level, budget)).unwrap_or(follower);
        keep::mix_point(meter, follower);
        meter.answer(leader.position.x.to_bits() as u32);
    }
}
