//! Builds the 4-bit table of a 12 × 10 room on the device, and checks it. An operation is the table.

#![no_std]
#![no_main]

use budget_core::baked::Verifier;
use nav_core::table::TableBuilder;
use nav_core::{IndexedTable, Terrain, TileMap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

const ROOM: &[u8] = b"\
    ....#.......\
    ....#..##...\
    .......##...\
    ....#.......\
    ##.####..###\
    ....#.......\
    ....#...#...\
    ........#...\
    .##.#...####\
    ....#.....#.";

const BYTES: usize = IndexedTable::bytes_for_grid(12, 10, 96, 8);

static BUILDER: ConstStaticCell<TableBuilder<96>> = ConstStaticCell::new(TableBuilder::new());
static TABLE: ConstStaticCell<[u8; BYTES]> = ConstStaticCell::new([0; BYTES]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (builder, bytes) = (BUILDER.take(), TABLE.take());
    let level = TileMap::new(core::hint::black_box(ROOM), 12, |&tile| tile != b'#');
    let terrain = Terrain::new(&level);
    meter.call(130, || builder.start());
    let length = meter.finish(|budget| builder.step(&terrain, bytes, budget));
    meter.answer(length.map_or(0, |length| length as u32));
    bytes.iter().for_each(|&byte| meter.mix(byte.into()));
    let mut verifier = Verifier::new();
    assert!(meter.finish(|budget| verifier.step(bytes, budget)).is_ok());
}
