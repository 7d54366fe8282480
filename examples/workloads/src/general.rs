//! Errands by the general search.

use nav_core::search::goal::{At, Goal};
use nav_core::search::{Numbered, Search, Store, Strategy};
use nav_core::{Cell, Path, Space, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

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
    let level = keep::grid();
    let terrain = Terrain::new(&level);
    for (start, goal) in keep::round() {
        assert!(errand(meter, &terrain, search, start, &At(goal), strategy));
    }
    assert!(!errand(meter, &terrain, search, POSTS[0], &At(VAULT), strategy));
    assert!(!errand(meter, &terrain, CRAMPED.take(), POSTS[0], &At(POSTS[5]), strategy));
}

/// Returns whether there is a route.
#[inline(never)]
pub fn errand<S: Space<Node = Cell>, const OPEN: usize>(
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
