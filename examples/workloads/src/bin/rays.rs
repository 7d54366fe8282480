//! Points all over the keep's two meshes, in walls too. An operation finds the nearest ground within
//! two cells of one, and casts a ray from there towards a post.

#![no_std]
#![no_main]

use nav_core::Point;
use nav_core::space::{Locator, Ray};
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, keep};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    for mesh in &keep::meshes() {
        for (at, post) in (0..384).zip(keep::POSTS.into_iter().cycle()) {
            // Many are on an edge or a vertex.
            let point = Point { x: at * 43 % 256 * 64, y: at * 32 };
            let mut locator = Locator::new(point, 512);
            let Some(found) = meter.finish(|budget| locator.step(mesh, budget)) else {
                meter.answer(u32::MAX);
                continue;
            };
            let mut ray = Ray::new(found, post.centre());
            let end = meter.finish(|budget| ray.step(mesh, budget));
            keep::mix_point(meter, end.point);
            meter.answer(end.polygon.0);
        }
    }
}
