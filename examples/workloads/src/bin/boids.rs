//! 64 boids in a flock, each steered at least every other frame.

#![no_std]
#![no_main]

use nav_core::motion::Fixed;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::boids::Pen;

thimble_harness::workload!(run);

static PEN: ConstStaticCell<Pen<Fixed, 64>> = ConstStaticCell::new(Pen::new());

fn run(meter: &mut Meter) {
    PEN.take().fly(meter, 240, 2);
}
