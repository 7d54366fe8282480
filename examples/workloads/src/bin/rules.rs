//! Every rule at once, which makes the costliest pieces: an agent two cells wide, a full overlay,
//! weights, penalties, one-way steps, teleporters, and many goals. Jump point search reads the same
//! overlay.

#![no_std]
#![no_main]

use nav_core::search::goal::{AnyOf, Goal};
use nav_core::search::{Search, Store, Strategy};
use nav_core::{
    BitGrid, Cell, Cost, Direction, JumpSearch, Overlay, Path, Space, Teleporter, Terrain, Wide,
};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::general::KeepSearch;
use thimble_workloads::keep::{self, POSTS};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<KeepSearch<512>> = ConstStaticCell::new(Search::new());
static JUMPS: ConstStaticCell<JumpSearch<160, 64>> = ConstStaticCell::new(JumpSearch::new());
static OVERLAY: ConstStaticCell<Overlay<128>> = ConstStaticCell::new(Overlay::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(level) = BitGrid::open(baked!("keep.bits")) else { panic!("not a grid") };
    // Four rows of the great hall are cleared, side by side, so that one scan meets most edits.
    let overlay = OVERLAY.take();
    for edit in (0..128).rev() {
        let cell = Cell::new(8 + edit % 32, 15 + edit / 32);
        assert!(meter.call(1_200 + 16 * u32::from(128 - edit), || overlay.open(cell)).is_ok());
    }
    let (level, jumps, search) = (overlay.on(&level), JUMPS.take(), SEARCH.take());
    for (start, goal) in keep::round() {
        let _ = meter.call(600, || jumps.start(&level, start, goal));
        let answer = meter.finish(|budget| jumps.step(&level, budget));
        assert!(keep::report(meter, answer));
    }

    let ogre = Wide::<_, 2>::new(&level);
    let gates = [0, 1, 2, 3, 4, 5, 6, 7]
        .map(|gate| Teleporter::new(Cell::new(13 + gate, 13), Cell::new(18 + gate, 2), Cost(90)));
    let terrain = Terrain::new(&ogre)
        .with_weights(2, |cell| cell.x % 4 + 1)
        .with_penalties(5, |cell| i32::from(cell.y % 16) - 5)
        .with_one_way(|from, way| from.y != 10 || way != Direction::North)
        .with_teleporters(&gates);
    let mut prizes = [(Cell::new(0, 0), Cost(0)); 64];
    for (index, prize) in (0..).zip(&mut prizes) {
        *prize = (Cell::new(40 + index % 8, 14 + index / 8), Cost(u32::from(index) * 9));
    }
    for goals in [&prizes[..3], &prizes] {
        assert!(errand(meter, &terrain, search, POSTS[0], &AnyOf::new(goals), Strategy::A_STAR));
    }
}

/// A pathfinder takes only one point as its goal. Returns whether there is a route.
#[inline(never)]
fn errand<S: Space<Node = Cell>, const OPEN: usize>(
    meter: &mut Meter,
    space: &S,
    search: &mut Search<impl Store<Node = Cell>, OPEN>,
    start: Cell,
    goal: &impl Goal<S>,
    strategy: Strategy,
) -> bool {
    let _ = meter.call(750, || search.start(space, start, goal, strategy));
    let answer = meter.finish(|budget| search.step(space, goal, budget));
    let mut path = Path::<32>::new();
    meter.finish(|budget| search.copy_path(space, &mut path, budget));
    keep::mix(meter, path);
    keep::report(meter, answer)
}
