//! Errands by the general search.

use nav_core::search::{Numbered, Search, Strategy};
use nav_core::{Cell, Path, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::errand::errand;
use crate::keep::{self, CELLS, POSTS, VAULT};

/// A search with a place for each cell of the keep.
pub type KeepSearch<const OPEN: usize> = Search<Numbered<Cell, CELLS>, OPEN>;

static CRAMPED: ConstStaticCell<KeepSearch<12>> = ConstStaticCell::new(Search::new());

/// Goes round the keep's posts, then to a goal that cannot be reached, then with an open list that
/// fills up.
pub fn run_round<const OPEN: usize>(
    meter: &mut Meter,
    search: &mut KeepSearch<OPEN>,
    strategy: Strategy,
) {
    meter.set_frame_credits(crate::FRAME_CREDITS);
    let (level, cramped) = (keep::grid(), CRAMPED.take());
    search.set_strategy(strategy);
    cramped.set_strategy(strategy);
    let terrain = Terrain::new(&level);
    for (start, goal) in keep::round() {
        assert!(errand::<_, Path<32>>(meter, (search, 750), &terrain, (start, goal)));
    }
    assert!(!errand::<_, Path<32>>(meter, (search, 750), &terrain, (POSTS[0], VAULT)));
    assert!(!errand::<_, Path<32>>(meter, (cramped, 750), &terrain, (POSTS[0], POSTS[5])));
}
