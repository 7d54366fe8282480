//! The general search off the grid: a town of 1,000 waypoints whose square has 200 links, and an
//! 8-puzzle with hashed states.

#![no_std]
#![no_main]

#[path = "../../../../nav-core/examples/classics/sliding.rs"]
mod sliding;

use core::hint::black_box;

use nav_core::search::goal::At;
use nav_core::search::{Hashed, Numbered, Search, Store, Strategy};
use nav_core::{NodeId, Space, Waypoints};
use sliding::Sliding;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

static TOWN: ConstStaticCell<Search<Numbered<NodeId, 1_000>, 512>> =
    ConstStaticCell::new(Search::new());
static PUZZLE: ConstStaticCell<Search<Hashed<u64, 512>, 256>> = ConstStaticCell::new(Search::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(town) = Waypoints::open(baked!("town.waypoints")) else { panic!("not a graph") };
    let search = TOWN.take();
    for (start, goal) in [(0, 998), (500, 39), (960, 7), (500, 999)] {
        assert_eq!(solve(meter, &town, search, NodeId(start), NodeId(goal)), goal != 999);
    }
    let search = PUZZLE.take();
    // The last cannot be solved.
    for (start, is_solved) in [(0x1_4237_5680, true), (0x1_2563_4780, true), (0x0_2134_5678, false)]
    {
        assert_eq!(
            solve(meter, &Sliding::<3>, search, black_box(start), Sliding::<3>::SOLVED),
            is_solved
        );
    }
}

fn solve<S: Space, const OPEN: usize>(
    meter: &mut Meter,
    space: &S,
    search: &mut Search<impl Store<Node = S::Node>, OPEN>,
    start: S::Node,
    goal: S::Node,
) -> bool {
    let _ = meter.call(400, || search.start(space, start, &At(goal), Strategy::A_STAR));
    let answer = meter.finish(|budget| search.step(space, &At(goal), budget));
    meter.mix(search.route(space).count() as u32);
    keep::report(meter, answer)
}
