//! Area tables with portals closed and an area patched, against the level changed in the same way.

use std::collections::HashSet;

use nav_core::table::{AreaId, Detours, PortalId};
use nav_core::{AreaTable, BakedTable, Budget, Cell, NextMove, NodeId, TableError};
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use thimble_tests::graphs::{Links, random_graph};
use thimble_tests::grids::{self, draw, noise, random_query};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};
use thimble_tests::tables;

type Roomy = Detours<2_048, 512>;

/// What has been done to a table.
#[derive(Default)]
struct Changes {
    blocked: HashSet<NodeId>,
    /// Both ways, and with the crossings of closed portals.
    cut: HashSet<(NodeId, NodeId)>,
}

/// Closes some portals, and blocks and cuts a few of one area's nodes and `links`.
fn change(
    detours: &mut Roomy,
    table: &AreaTable<'_>,
    links: &[(NodeId, NodeId)],
    seed: u32,
) -> Changes {
    let (mut changes, rolls) =
        (Changes::default(), |kind, of: u32| noise(seed ^ kind, of) % 8 < seed >> (2 * kind) & 3);
    for crossing in (0..table.area_count()).flat_map(|area| table.crossings(AreaId(area))) {
        if rolls(0, crossing.portal.0) {
            detours.close(table, crossing.portal).unwrap();
            changes.cut.extend([(crossing.from, crossing.to), (crossing.to, crossing.from)]);
        }
    }
    let area = table.area_of(NodeId(seed % table.node_count()));
    for node in (0..table.node_count())
        .map(NodeId)
        .filter(|&it| table.area_of(it) == area && rolls(1, it.0))
    {
        detours.block(table, node).unwrap();
        changes.blocked.insert(node);
    }
    let inside =
        links.iter().filter(|&&(a, b)| table.area_of(a) == area && rolls(2, a.0 << 10 | b.0));
    for &(a, b) in inside.take(Roomy::MAX_CUTS) {
        detours.cut(table, a, b).unwrap();
        changes.cut.extend([(a, b), (b, a)]);
    }
    changes
}

proptest! {
    #![proptest_config(thimble_tests::seeded(400))]

    #[test]
    fn in_a_graph_routes_go_round_or_there_is_none(
        links in random_graph(30), areas in 1..5_u32, seed: u32, slices in slicings(),
    ) {
        let bytes = links.graph().area_table(|node| node.0 % areas).bake().unwrap().bytes;
        let (table, mut detours) = (AreaTable::open(&bytes).unwrap(), Roomy::new());
        let pairs = Vec::from_iter(links.1.iter().map(|link| (NodeId(link.0), NodeId(link.1))));
        let Changes { blocked, cut } = change(&mut detours, &table, &pairs, seed);
        let stands = |&&(a, b, _): &&(u32, u32, u32)| {
            let (a, b) = (NodeId(a), NodeId(b));
            !blocked.contains(&a) && !blocked.contains(&b) && !cut.contains(&(a, b))
        };
        let changed = Links(links.0, links.1.iter().filter(stands).copied().collect());
        for (from, to, shortest) in changed.pairs() {
            if detours.on(&table).next(NodeId(from), NodeId(to)) == Err(TableError::NotReady) {
                let mut twin = detours.clone();
                let whole = run_sliced(WHOLE, |budget| twin.step(&table, budget));
                assert_eq!(run_sliced(&slices, |budget| detours.step(&table, budget)), whole);
                assert_eq!(changed.walk(&detours.on(&table), from, to), changed.walk(&twin.on(&table), from, to));
            }
            assert_eq!(changed.walk(&detours.on(&table), from, to).is_some(), shortest.is_some());
        }
    }

    #[test]
    fn on_a_grid_routes_go_round_and_cut_no_new_corner(
        (level, start, _) in random_query(), side in 2..9_u16, seed: u32,
    ) {
        let bytes = level.area_table(|cell| (cell.x / side, cell.y / side)).bake().unwrap().bytes;
        let (table, mut detours) = (AreaTable::open(&bytes).unwrap(), Roomy::new());
        let Changes { blocked, cut } = change(&mut detours, &table, &[], seed);
        let solid = Vec::from_iter(blocked.iter().map(|&node| (table.cell_of(node).unwrap(), false)));
        let (changed, node) = (grids::edited(&level, &solid), |cell| table.node_at(cell).unwrap());
        // A diagonal step between areas is a pair of straight ones, unless it has a portal itself.
        let stands = |from: Cell, to: Cell| {
            let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
            let is_cut = |a, b| table.node_at(a).zip(table.node_at(b)).is_some_and(|it| cut.contains(&it));
            let is_open = |by| grids::step_cost(&changed, from, by).is_some() && !is_cut(from, by) && !is_cut(by, to);
            let is_free = nav_core::Grid::moves(&level) == nav_core::Moves::Eight(nav_core::Corners::Always);
            !cut.contains(&(node(from), node(to))) && (is_free || sides.contains(&from) || sides.into_iter().any(is_open))
        };
        let onward = |&from: &Cell| grids::steps(&changed, from).map(|step| step.0).filter(move |&to| stands(from, to));
        let reached: HashSet<Cell> = bfs_reach(start, onward).collect();
        for goal in level.open_cells() {
            let first = detours.find(&table, start, goal);
            assert_eq!(first.is_ok(), reached.contains(&goal), "{goal:?}: {first:?}");
            let route = tables::cells(&detours.on(&table), start, goal).unwrap_or_default();
            assert!(route.array_windows().all(|&[a, b]| grids::step_cost(&changed, a, b).is_some() && stands(a, b)));
        }
    }
}

const HALLS: &str = "
    S..#...#...
    .......#...
    .......#..G
    ...#.......
    ##.###.####
    .......#...";

/// Each hall is an area, with the doorways on its west and north.
fn halls() -> (thimble_bake::Level, Cell, Cell, Vec<u8>) {
    let (level, start, goal) = draw(HALLS);
    let hall =
        |cell: Cell| if cell.y > 3 { 3 } else { u16::from(cell.x > 2) + u16::from(cell.x > 6) };
    let bytes = level.area_table(hall).bake().unwrap().bytes;
    (level, start, goal, bytes)
}

fn portal(table: &AreaTable<'_>, (x, y): (u16, u16), to: (u16, u16)) -> PortalId {
    let [a, b] = [(x, y), to].map(|(x, y)| table.node_at(Cell::new(x, y)).unwrap());
    table.portal_between(a, b).unwrap()
}

#[test]
fn a_wide_door_closes_as_one_and_opening_it_restores_the_baked_routes() {
    let (level, start, goal, bytes) = halls();
    let (table, mut detours) = (AreaTable::open(&bytes).unwrap(), Detours::<64, 16>::new());
    let (wide, narrow) = (portal(&table, (2, 1), (3, 1)), portal(&table, (7, 3), (6, 3)));
    assert_eq!((wide, table.portal_count()), (portal(&table, (3, 2), (2, 2)), 4));

    detours.close(&table, wide).unwrap();
    assert_eq!(detours.on(&table).next(start, goal), Err(TableError::NotReady));
    assert!(detours.step(&table, &mut Budget::new(0)).is_pending());
    detours.find(&table, start, goal).unwrap();
    assert!(tables::cells(&detours.on(&table), start, goal).unwrap().contains(&Cell::new(4, 5)));

    detours.close(&table, narrow).unwrap();
    assert_eq!(detours.find(&table, start, goal), Err(TableError::NoPath));
    [wide, narrow, wide].into_iter().for_each(|portal| detours.open(&table, portal).unwrap());
    for goal in level.open_cells() {
        assert_eq!(detours.on(&table).next(start, goal), table.next(start, goal));
    }
}

#[test]
fn each_refusal_has_its_own_name_and_changes_nothing() {
    let (level, start, goal, bytes) = halls();
    let table = AreaTable::open(&bytes).unwrap();
    let [west, east] = [start, goal].map(|cell| table.node_at(cell).unwrap());
    let mut detours = Detours::<128, 32>::new();
    assert_eq!(detours.close(&table, PortalId(4)), Err(TableError::UnknownPortal));
    assert_eq!(detours.block(&table, NodeId(99)), Err(TableError::UnknownNode));
    assert!(detours.on(&table).next(start, goal).is_ok());

    (1..=16).for_each(|other| detours.cut(&table, west, NodeId(other)).unwrap());
    assert_eq!(detours.cut(&table, west, NodeId(17)), Err(TableError::TooManyCuts));
    assert_eq!(detours.block(&table, east), Err(TableError::OtherAreaPatched));
    let other = level.area_table(|cell| cell.x / 2).bake().unwrap().bytes;
    let other = AreaTable::open(&other).unwrap();
    assert_eq!(detours.on(&other).next(start, goal), Err(TableError::WrongLevel));
    assert_eq!(detours.close(&other, PortalId(0)), Err(TableError::WrongLevel));
    assert_eq!(detours.find(&table, start, goal), Err(TableError::NoPath));

    // With all undone, it serves another area, and then another table.
    (1..=16).for_each(|other| detours.mend(&table, NodeId(other), west).unwrap());
    detours.block(&table, east).unwrap();
    detours.find(&table, start, Cell::new(9, 0)).unwrap();
    detours.restore(&table, east).unwrap();
    detours.block(&other, NodeId(1)).unwrap();
    assert_eq!(detours.find(&other, start, goal), Ok(Cell::new(0, 1)));

    assert_eq!(table.detour_bytes(1), 1 + 2 + 2 * (5 + 14));
    fn first_move<const BYTES: usize, const OPEN: usize>(
        table: &AreaTable<'_>,
    ) -> Result<NodeId, TableError> {
        let mut detours = Detours::<BYTES, OPEN>::new();
        detours.block(table, NodeId(1))?;
        detours.find(table, NodeId(0), NodeId(8))
    }
    assert!(first_move::<41, 32>(&table).is_ok());
    assert_eq!(first_move::<40, 32>(&table), Err(TableError::TooManyBytes));
    assert_eq!(first_move::<2, 32>(&table), Err(TableError::TooManyBytes));
    assert_eq!(first_move::<41, 1>(&table), Err(TableError::OpenListFull));
}
