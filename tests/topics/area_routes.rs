//! The bounds on an area table's routes, over every pair of nodes.

use nav_core::smooth::Sight;
use nav_core::table::Detours;
use nav_core::{AreaTable, BakedTable, Cell, Cost, NextMove, TableError, Teleporter};
use thimble_bake::{Level, TableKind};
use thimble_tests::grids::draw;
use thimble_tests::scenes::{Feature, Scene};

fn check_every_pair(scene: &Scene, bytes: &[u8]) {
    let table = AreaTable::open(bytes).unwrap();
    for from in scene.level.open_cells() {
        let shortest = scene.distances(from);
        for to in scene.level.open_cells() {
            let cost = table.route(from, to).try_fold((from, 0), |(at, cost), next| {
                let next = next.ok()?;
                let price = scene
                    .step_cost(at, next)
                    .into_iter()
                    .chain(scene.teleport_cost(at, next))
                    .min();
                Some((next, cost + price.unwrap()))
            });
            let is_near = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= 8;
            let times = if is_near && Sight::is_clear(&scene.level, from.centre(), to.centre()) {
                1
            } else {
                2
            };
            let (cost, most) = (cost.map(|it| it.1), shortest.get(&to).map(|it| times * it));
            assert!(
                cost.is_some() == most.is_some() && cost <= most,
                "{from:?} to {to:?}: {cost:?}"
            );
        }
    }
}

#[test]
fn no_route_is_over_twice_the_shortest_and_one_to_a_goal_in_view_is_the_shortest() {
    use Feature::*;
    let mixes: [&[Feature]; 5] =
        [&[], &[Weights], &[Teleporters], &[FourMoves, Teleporters], &[CutCorners, Weights]];
    for seed in 0..60 {
        let scene = Scene::new(mixes[seed as usize % 5], seed);
        let side = 2 + seed as u16 % 6;
        for baker in [
            scene.level.table(TableKind::Area),
            scene.level.area_table(|it| (it.x / side, it.y / side)),
        ] {
            check_every_pair(&scene, &baker.bake().unwrap().bytes);
        }
    }
}

#[test]
fn three_steps_across_an_empty_room_are_three() {
    let bytes =
        Level::from_fn(24, 24, |_| true).unwrap().table(TableKind::Area).bake().unwrap().bytes;
    assert_eq!(
        AreaTable::open(&bytes).unwrap().route(Cell::new(13, 0), Cell::new(16, 0)).count(),
        3
    );
}

#[test]
fn a_teleporter_is_a_portal_that_can_be_closed() {
    let (mut level, start, goal) = draw("S..#..G");
    let (entrance, exit) = (Cell::new(1, 0), Cell::new(5, 0));
    level.add_teleporter(Teleporter::new(entrance, exit, Cost(12)));
    let bytes = level.table(TableKind::Area).bake().unwrap().bytes;
    let (table, mut detours) = (AreaTable::open(&bytes).unwrap(), Detours::<256, 32>::new());
    assert!(table.route(start, goal).eq([entrance, exit, goal].map(Ok)));
    let [from, to] = [entrance, exit].map(|cell| table.node_at(cell).unwrap());
    detours.block(&table, table.node_at(Cell::new(2, 0)).unwrap()).unwrap();
    assert_eq!(detours.find(&table, entrance, goal), Ok(exit));
    detours.close(&table, table.portal_between(from, to).unwrap()).unwrap();
    assert_eq!(detours.find(&table, start, goal), Err(TableError::NoPath));
}
