//! Trips across the keep's two meshes, each measured all three ways and pulled tight. The vault
//! cannot be reached, and a second search has too little memory.

#![no_std]
#![no_main]

use nav_core::search::{MeshSearch, Through};
use nav_core::smooth::Funnel;
use nav_core::{Cell, NavMesh};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, keep};

thimble_harness::workload!(run);

static SEARCHES: ConstStaticCell<(MeshSearch<768, 96>, MeshSearch<16, 8>)> =
    ConstStaticCell::new((MeshSearch::new(), MeshSearch::new()));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (search, small) = SEARCHES.take();
    for mesh in &keep::meshes() {
        for through in [Through::Nearest, Through::Midpoints, Through::Centres] {
            keep::round().for_each(|ends| assert!(trip(meter, mesh, search, ends, through)));
        }
        assert!(!trip(meter, mesh, search, (keep::POSTS[0], keep::VAULT), Through::Nearest));
        assert!(!trip(meter, mesh, small, (keep::POSTS[0], keep::POSTS[5]), Through::Nearest));
    }
}

fn trip<const NODES: usize, const OPEN: usize>(
    meter: &mut Meter,
    mesh: &NavMesh<'_>,
    search: &mut MeshSearch<NODES, OPEN>,
    (start, goal): (Cell, Cell),
    through: Through,
) -> bool {
    let (start, goal) = (start.centre(), goal.centre());
    meter.call(150, || search.start(start, goal, through));
    let answer = meter.finish(|budget| search.step(mesh, budget));
    let mut funnel = Funnel::new(start, goal);
    while let Some(step) = meter.finish(|budget| funnel.step(mesh, search, budget)) {
        keep::mix_point(meter, step.to);
    }
    keep::report(meter, answer)
}
