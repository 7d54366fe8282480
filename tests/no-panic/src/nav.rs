//! `nav-core`.

use nav_core::{
    BakedGrid, Cell, Direction, Grid, GridSearch, Leg, Moves, Path, Point, TileMap, Waypoints,
};

use crate::{any, keep};

pub fn call_everything() {
    keep((
        any::<Cell>().neighbour(any()),
        any::<Direction>().opposite(),
        any::<Moves>().allowed(any()),
    ));
    keep(BakedGrid::open(any()));
    search::<4_096, 256>(any::<&BakedGrid<'_>>());
    search::<0, 0>(any::<&BakedGrid<'_>>());
    let tiles = TileMap::new(any::<&[u16]>(), any(), |&tile| tile < 32);
    search::<100, 7>(&tiles.with_moves(any()).with_test_credits(any()));

    keep(Path::<9>::from_legs(any(), any::<&[Leg]>().iter().copied()));
    let path: &mut Path<9> = any();
    keep((path.direction(), path.peek(), path.next()));
    keep((any::<Cell>().centre(), any::<Cell>().direction_to(any()), any::<Point>().cell()));

    let graph: &Waypoints<'_> = any();
    keep((Waypoints::open(any()), graph.position(any())));
    graph.links(any()).for_each(keep);
}

fn search<const CELLS: usize, const OPEN: usize>(grid: &impl Grid) {
    let search = any::<&mut GridSearch<CELLS, OPEN>>;
    keep((
        search().start(grid, any(), any()),
        search().step(grid, any()),
        search().find(grid, any(), any()),
    ));
    keep(search().start_near(grid, any(), any()));
    keep(search().finish(grid));
    search().stop();
    keep((search().path::<16>(), search().has_explored(any())));
    search().legs().for_each(keep);
}
