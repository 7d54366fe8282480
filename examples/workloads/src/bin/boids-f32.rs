//! The same flock as `boids`, in floats.

#![no_std]
#![no_main]

use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::boids::Pen;

thimble_harness::workload!(run);

static PEN: ConstStaticCell<Pen<f32, 64>> = ConstStaticCell::new(Pen::new());

fn run(meter: &mut Meter) {
    PEN.take().fly(meter, 120, 30);
}
