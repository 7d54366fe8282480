//! Errands in `levels/keep.map`: halls, corridors, a rocky moat and a sealed vault.

use nav_core::{Cell, Grid, GridSearch, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

/// The level's columns.
pub const WIDTH: u16 = 64;

/// Each is the start of a query to every other.
const POSTS: [Cell; 6] = [
    Cell::new(2, 2),
    Cell::new(61, 2),
    Cell::new(21, 18),
    Cell::new(43, 38),
    Cell::new(0, 47),
    Cell::new(63, 44),
];
const VAULT: Cell = Cell::new(54, 33);

static SEARCH: ConstStaticCell<GridSearch<{ WIDTH as usize * 48 }, 160>> =
    ConstStaticCell::new(GridSearch::new());
static CRAMPED: ConstStaticCell<GridSearch<{ WIDTH as usize * 48 }, 12>> =
    ConstStaticCell::new(GridSearch::new());

/// Searches between all the posts, then for a goal that cannot be reached, then with an open list
/// that fills up.
pub fn run_errands(meter: &mut Meter, level: &impl Grid) {
    meter.set_frame_credits(crate::FRAME_CREDITS);
    let search = SEARCH.take();
    for start in POSTS {
        for goal in POSTS {
            assert!(errand(meter, level, search, start, goal));
        }
    }
    assert!(!errand(meter, level, search, POSTS[0], VAULT));
    assert!(!errand(meter, level, CRAMPED.take(), POSTS[0], POSTS[5]));
}

/// Returns whether the goal was reached.
#[inline(never)]
fn errand<const CELLS: usize, const OPEN: usize>(
    meter: &mut Meter,
    level: &impl Grid,
    search: &mut GridSearch<CELLS, OPEN>,
    start: Cell,
    goal: Cell,
) -> bool {
    let _ = meter.call(300, || search.start(level, start, goal));
    let answer = meter.finish(|budget| search.step(level, budget));
    meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
    let path: Path<32> = meter.call(1_500, || search.path());
    path.for_each(|cell| meter.mix(u32::from(cell.y) << 16 | u32::from(cell.x)));
    answer.is_ok()
}
