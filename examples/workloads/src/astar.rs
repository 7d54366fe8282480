//! Errands in the keep, by grid A*.

use nav_core::{Grid, GridSearch, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::errand::errand;
use crate::keep::{CELLS, POSTS, VAULT};

static SEARCH: ConstStaticCell<GridSearch<CELLS, 160>> = ConstStaticCell::new(GridSearch::new());
static CRAMPED: ConstStaticCell<GridSearch<CELLS, 12>> = ConstStaticCell::new(GridSearch::new());

/// Searches between all the posts, then for a goal that cannot be reached, then with an open list
/// that fills up.
pub fn run_errands(meter: &mut Meter, level: &impl Grid) {
    meter.set_frame_credits(crate::FRAME_CREDITS);
    let search = SEARCH.take();
    for start in POSTS {
        for goal in POSTS {
            assert!(errand::<_, Path<32>>(meter, (search, 400), level, (start, goal)));
        }
    }
    assert!(!errand::<_, Path<32>>(meter, (search, 400), level, (POSTS[0], VAULT)));
    assert!(!errand::<_, Path<32>>(meter, (CRAMPED.take(), 400), level, (POSTS[0], POSTS[5])));
}
