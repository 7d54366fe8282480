//! What one agent of a crowd costs. 64 stand for 64 frames, half of them at their goals and half shut out. Then all
//! walk across the keep from cell to cell, an eighth of a cell a frame, for 192 more. An operation is one frame.
//!
//! They set out together, so the frames in which all are between two cells stand apart. Routes are planned outside
//! the frames that are timed.

#![no_std]
#![no_main]

use nav_core::{BitGrid, Budget, Crowd, Destination, Habits, JumpSearch, Overlay, Path, Progress};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::keep::{self, DOORS, POSTS, VAULT};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

const AGENTS: usize = 64;
const STILL: Habits = Habits::new(0).without_partial_routes().with_stale_after(u16::MAX);
const WALK: Habits = Habits::new(32).without_shortcuts().with_stale_after(u16::MAX);

type Guards = Crowd<JumpSearch<256, 96>, AGENTS, Path<32>>;

static CROWD: ConstStaticCell<Guards> = ConstStaticCell::new(Crowd::new(JumpSearch::new()));

const _: () = assert!(
    size_of::<Crowd<(), { 2 * AGENTS }>>() - size_of::<Crowd<(), AGENTS>>()
        <= AGENTS * (64 + size_of::<Path<16>>())
);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(level) = BitGrid::open(baked!("keep.bits")) else { panic!("not a grid") };
    let (crowd, mut doors) = (CROWD.take(), Overlay::<4>::new());
    assert!(DOORS.into_iter().all(|door| doors.block(door).is_ok()));
    let level = doors.on(&level);
    let agents: [_; AGENTS] = core::array::from_fn(|index| {
        let Ok(agent) = crowd.add(POSTS[index % 6].centre(), STILL) else { panic!("no room") };
        agent
    });
    for (is_walking, frames) in [(false, 64), (true, 192)] {
        for (index, agent) in agents.into_iter().enumerate() {
            let goal = match (is_walking, index % 2) {
                (true, _) => POSTS[(index + 3) % 6],
                (false, 0) => POSTS[index % 6],
                (false, _) => VAULT,
            };
            assert!(crowd.go(agent, Destination::At(goal.centre())).is_ok());
            // An empty frame for each, since the runner takes a long one for a hang.
            (0..2).for_each(|_| crowd.update(&level, &mut Budget::new(Budget::MAX_CREDITS)));
            meter.end_frame();
        }
        let habits = if is_walking { WALK } else { STILL };
        assert!(agents.into_iter().all(|agent| crowd.set_habits(agent, habits).is_ok()));
        for _ in 0..frames {
            meter.frame(|budget| crowd.update(&level, budget));
            meter.answer(0);
        }
        for agent in agents {
            assert!((crowd.progress(agent) == Ok(Progress::Moving)) == is_walking);
            keep::mix_point(meter, crowd.position(agent).unwrap_or_default());
        }
    }
}
