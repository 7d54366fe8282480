//! An operation is one query, with every corner of its path pulled tight.

use nav_core::search::Through;
use nav_core::smooth::Funnel;
use nav_core::{NavMesh, Point};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::Job;

static SEARCH: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Point, Point)>) {
    let Ok(mesh) = NavMesh::open(bytes) else { panic!("not a mesh") };
    let search = SEARCH.take();
    for (start, goal) in queries {
        meter.call(150, || search.start(start, goal, Through::Nearest));
        let answer = meter.finish(|budget| search.step(&mesh, budget));
        meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
        let mut funnel = Funnel::new(start, goal);
        while let Some(step) = meter.finish(|budget| funnel.step(&mesh, search, budget)) {
            meter.mix((step.to.x ^ step.to.y << 16) as u32);
        }
    }
}
