//! One static of each job. A constructor with a byte that is not zero would put all of it in flash.

#![cfg_attr(target_os = "none", no_std, no_main)]

thimble_harness::workload!(run);

static mut SEARCH: nav_core::GridSearch<4_096> = nav_core::GridSearch::new();
static mut PATH: nav_core::Path<512> = nav_core::Path::new();
static mut PLANNER: plan_core::htn::Planner<u32, u8, 100, 10> = plan_core::htn::Planner::new();
static mut OPPONENT: adversary_core::Minimax<u64, u8, 20, 200> = adversary_core::Minimax::new();

fn run(_: &mut thimble_harness::Meter) {
    core::hint::black_box((&raw mut SEARCH, &raw mut PATH, &raw mut PLANNER, &raw mut OPPONENT));
}
