//! Errands in the keep, by grid A*.

use nav_core::{Cell, Grid, GridSearch, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::keep::{self, CELLS, POSTS, VAULT};

static SEARCH: ConstStaticCell<GridSearch<CELLS, 160>> = ConstStaticCell::new(GridSearch::new());
static CRAMPED: ConstStaticCell<GridSearch<CELLS, 12>> = ConstStaticCell::new(GridSearch::new());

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
fn errand<const OPEN: usize>(
    meter: &mut Meter,
    level: &impl Grid,
    search: &mut GridSearch<CELLS, OPEN>,
    start: Cell,
    goal: Cell,
) -> bool {
    let _ = meter.call(350, || search.start(level, start, goal));
    let answer = meter.finish(|budget| search.step(level, budget));
    let path: Path<32> = meter.call(1_500, || search.path());
    keep::mix(meter, path);
    keep::report(meter, answer)
}
