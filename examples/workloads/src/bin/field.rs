//! Distance fields over the whole keep: one to chase two players, one to flee from them, and one of
//! a move's reach. An operation is a field, with a walk down it from each post.

#![no_std]
#![no_main]

use nav_core::search::{CompactField, padded_cells};
use nav_core::{Cell, Cost, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, POSTS, WIDTH};

thimble_harness::workload!(run);

static FIELD: ConstStaticCell<CompactField<{ padded_cells(WIDTH, 48) }, 256>> =
    ConstStaticCell::new(CompactField::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, field) = (keep::grid(), FIELD.take());
    let (terrain, players) = (Terrain::new(&level), [Cell::new(22, 19), Cell::new(40, 3)]);
    for kind in 0..3 {
        let _ = meter.call(340, || match kind {
            0 => field.start_towards(&terrain, Cost::MAX),
            1 => field.start_fleeing(),
            _ => field.start_from(&terrain, Cost(8 * 12)),
        });
        assert!(meter.finish(|budget| field.step(&terrain, &players, budget)).is_ok());
        meter.answer(field.cost(POSTS[2]).map_or(u32::MAX, |cost| cost.0));
        for mut at in POSTS {
            while let Some(next) = meter.call(1_200, || field.next(&terrain, at)) {
                at = next;
            }
            keep::mix(meter, [at]);
        }
    }
}
