//! Walking a room-to-room route, as a game would.

use nav_core::search::RoomSearch;
use nav_core::space::Rules;
use nav_core::{Cell, Cost, Grid, Path, Rooms, SearchError, Terrain};

/// The cost that the search promised, and every cell of its legs.
pub fn walk<const NODES: usize, const OPEN: usize>(
    search: &mut RoomSearch<NODES, OPEN>,
    rooms: &Rooms<'_>,
    terrain: &Terrain<'_, impl Grid, impl Rules>,
    start: Cell,
    goal: Cell,
) -> Result<(Cost, Vec<Cell>), SearchError> {
    search.start(rooms, terrain, start, goal)?;
    let (cost, mut cells) = (search.finish(rooms, terrain)?.cost, vec![start]);
    for stop in Vec::from_iter(search.stops()) {
        search.start_leg(rooms, terrain, cells[cells.len() - 1], stop).unwrap();
        search.finish(rooms, terrain).unwrap();
        let path: Path<512> = search.path(terrain);
        cells.extend(path);
    }
    Ok((cost, cells))
}
