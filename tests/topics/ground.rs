//! What an agent asks of each kind of ground.

use nav_core::space::SideView;
use nav_core::{
    Budget, Cell, Cost, Direction, Ground, Moves, NavMesh, Point, Roadmap, Teleporter, Terrain,
};
use proptest::prelude::*;
use thimble_tests::grids::draw;
use thimble_tests::plane::{is_in_the_open, position};
use thimble_tests::scenes::{Feature, Scene};

fn goes_straight(ground: &impl Ground, from: Cell, to: Cell) -> bool {
    let mut budget = Budget::new(0);
    let is_allowed = ground.allows_shortcut(from.centre(), to.centre(), &mut budget);
    assert!(budget.overdraft() <= 5_000, "{budget:?}");
    is_allowed
}

#[test]
fn a_shortcut_keeps_every_rule_of_the_cells() {
    let (level, start, goal) = draw("S... ...G");
    let gate = [Teleporter::new(start, goal, Cost(12))];
    let open = Terrain::new(&level);
    assert!(
        goes_straight(&level, start, goal)
            && goes_straight(&open.with_weights(2, |_| 2), start, goal)
    );
    assert!(!goes_straight(&draw("S.#... ..#..G").0, start, goal));
    assert!(!goes_straight(&open.with_weights(1, |cell| 1 + u16::from(cell.x == 2)), start, goal));
    assert!(!goes_straight(&open.with_teleporters(&gate), start, goal));
    let ledge = open.with_one_way(|_, way| way.offset().1 >= 0);
    assert!(goes_straight(&ledge, start, goal) && !goes_straight(&ledge, goal, start));
    let four = level.clone().with_moves(Moves::Four);
    assert!(!goes_straight(&four, start, goal) && goes_straight(&four, start, Cell::new(3, 0)));
    let (long, start, goal) = draw(&format!("S{}G", ".".repeat(300)));
    assert!(!goes_straight(&long, start, goal));
}

#[test]
fn on_a_mesh_a_wall_stops_a_shortcut_and_in_a_side_view_a_pit_does() {
    let (level, start, goal) = draw("S..G .#.. ....");
    let bytes = draw("S..G").0.mesh().unwrap().bake().unwrap();
    assert!(goes_straight(&NavMesh::open(&bytes).unwrap(), start, goal));
    let bytes = level.mesh().unwrap().bake().unwrap();
    assert!(!goes_straight(&NavMesh::open(&bytes).unwrap(), start, Cell::new(2, 2)));
    for (picture, is_allowed) in [("S..G ####", true), ("S..G ##.#", false), ("S#.G ####", false)] {
        let bytes = draw(picture).0.platform_graph(1, 2).bake().unwrap();
        assert_eq!(
            goes_straight(&SideView::new(&Roadmap::open(&bytes).unwrap()), start, goal),
            is_allowed
        );
    }
}

#[test]
fn a_move_into_a_wall_or_up_a_ledge_keeps_the_part_along_it() {
    let (level, ..) = draw("### ...");
    let (from, to) = (Point { x: 300, y: 270 }, Point { x: 340, y: 230 });
    assert_eq!(level.slide(from, to), Point { x: 340, y: 270 });
    let bytes = level.mesh().unwrap().bake().unwrap();
    assert_eq!(NavMesh::open(&bytes).unwrap().slide(from, to), Point { x: 340, y: 256 });
    let (open, ..) = draw("... ...");
    let ledge = Terrain::new(&open).with_one_way(|_, way| way != Direction::North);
    assert_eq!([open.slide(from, to), ledge.slide(from, to)], [to, Point { x: 340, y: 270 }]);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(200))]

    /// A square of one cell that slides between two centres covers a cell if it comes within one of its centre.
    #[test]
    fn a_shortcut_is_refused_for_just_the_walls_that_a_sliding_square_would_cover(ends: [u8; 6]) {
        let [from, to, wall] = [0, 2, 4].map(|at| Cell::new((ends[at] % 6).into(), (ends[at + 1] % 6).into()));
        let level = thimble_bake::Level::from_fn(6, 6, |cell| cell != wall).unwrap();
        let [a, b, c] = [from, to, wall].map(|cell| position(cell.centre()));
        let is_covered = (0..=3_600).map(|step| f64::from(step) / 3_600.0).any(|share| {
            [0, 1].iter().all(|&axis| (a[axis] + share * (b[axis] - a[axis]) - c[axis]).abs() < 1.0 - 1e-9)
        });
        assert_eq!(goes_straight(&level, from, to), !is_covered);
    }

    #[test]
    fn sliding_never_leaves_the_ground(seed: u32, pushes in prop::collection::vec((-200..200, -200..200), 60)) {
        let scene = Scene::new(&[Feature::OneWay], seed);
        let (terrain, bytes) = (scene.terrain(&scene.level), scene.level.mesh().unwrap().bake().unwrap());
        let (mesh, mut at) = (NavMesh::open(&bytes).unwrap(), [scene.trip(0)[0].centre(); 2]);
        for (x, y) in pushes {
            let next = [terrain.slide(at[0], at[0] + Point { x, y }), mesh.slide(at[1], at[1] + Point { x, y })];
            assert!(at[0].cell() == next[0].cell() || scene.step_cost(at[0].cell(), next[0].cell()).is_some());
            assert!(mesh.can_stand(next[1]) && is_in_the_open(&scene.level, &[at[1], next[1]].map(position)));
            at = next;
        }
    }
}
