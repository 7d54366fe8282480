//! Guards at every post make for each post in turn, by a routing cache that holds four goals. An
//! operation is a goal, with all those walks.

#![no_std]
#![no_main]

use nav_core::table::RouteCache;
use nav_core::{NextMove, TableError, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, CELLS, POSTS, VAULT};

thimble_harness::workload!(run);

type Job = RouteCache<{ 4 * CELLS / 2 }, 512>;

static CACHE: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, cache) = (keep::grid(), CACHE.take());
    let terrain = Terrain::new(&level);
    for goal in POSTS {
        let mut moves = 0;
        for mut at in POSTS.into_iter().chain([VAULT]) {
            while at != goal {
                match meter.call(Job::NEXT_CREDITS, || cache.on(&terrain).next(at, goal)) {
                    Err(TableError::NotReady) => {
                        assert!(meter.finish(|budget| cache.step(&terrain, budget)).is_ok());
                    }
                    next => (at, moves) = (next.unwrap_or(goal), moves + 1),
                }
                keep::mix(meter, [at]);
            }
        }
        meter.answer(moves);
    }
}
