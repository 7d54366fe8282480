//! A field of view of radius 7 in the dungeon, walls included, from every fifth open cell. An operation is one view: the last is
//! cleared, and this one is cast and added to what has been explored.

#![no_std]
#![no_main]

use nav_core::space::CellSet;
use nav_core::tactics::{FieldOfView, Viewpoint};
use nav_core::{BakedGrid, Cell, Grid};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

static STATE: ConstStaticCell<(FieldOfView<7>, [CellSet<1, 24>; 2])> =
    ConstStaticCell::new((FieldOfView::new(), [CellSet::new(), CellSet::new()]));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(level) = BakedGrid::open(baked!("dungeon.grid")) else { panic!("not a grid") };
    let (view, [seen, explored]) = STATE.take();
    let cells = (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Cell::new(x, y)));
    for eye in cells.filter(|&cell| level.is_open(cell)).step_by(5) {
        let _ = meter.call(350, || {
            seen.clear();
            view.start(&level, Viewpoint::new(eye, 7))
        });
        assert!(meter.finish(|budget| view.step(&level, seen, budget)).is_ok());
        meter.call(300, || explored.union(seen));
        meter.answer(explored.iter().count() as u32);
        keep::mix(meter, seen.iter());
    }
}
