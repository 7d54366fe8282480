//! 64 agents on tiles cross 32 × 32 cells of small rooms to goals of their own, by a table. An operation is one agent's beat, of
//! eight frames, until all stand on their goals.

#![no_std]
#![no_main]

use nav_core::crowd::{CrowdError, Tiles};
use nav_core::pathfind::Lookup;
use nav_core::{BakedGrid, Cell, CompressedTable, Crowd, Destination, Habits, Path, Progress};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

const AGENTS: u16 = 64;

type Lodgers = Crowd<Lookup, { AGENTS as usize }, Path<8>, Tiles<32, 32>>;

static CROWD: ConstStaticCell<Lodgers> = ConstStaticCell::new(Crowd::new(Lookup::new()));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    assert!(walk(meter, CROWD.take()).is_ok());
}

fn walk(meter: &mut Meter, crowd: &mut Lodgers) -> Result<(), CrowdError> {
    let Ok(level) = BakedGrid::open(baked!("quarters.grid")) else { panic!("not a grid") };
    let Ok(table) = CompressedTable::open(baked!("quarters.table")) else { panic!("not a table") };
    let place = |room: u16, spot: u16| {
        Cell::new(room % 8 * 4 + spot % 3, room / 8 % 8 * 4 + spot / 3 % 3).centre()
    };
    for index in 0..AGENTS {
        let agent = crowd.add(place(index, index * 5), Habits::new(32))?;
        crowd.go(agent, Destination::At(place(index * 27 + 13, index * 7)))?;
    }
    for frame in 0..2_000 {
        meter.frame(|budget| crowd.update(&(&level, &table), budget));
        if frame % 8 == 7 {
            for agent in crowd.agents() {
                keep::mix_point(meter, crowd.position(agent)?);
                meter.answer(0);
            }
            if crowd.agents().all(|agent| crowd.progress(agent) == Ok(Progress::Arrived)) {
                return Ok(());
            }
        }
    }
    panic!("some have not arrived")
}
