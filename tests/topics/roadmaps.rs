//! Graphs made from a level, beside the level's own grid.

use std::collections::HashSet;

use nav_core::join::Join;
use nav_core::search::goal::At;
use nav_core::search::{Numbered, Search, Strategy};
use nav_core::smooth::Shortcut;
use nav_core::{Cell, Grid, LinkKind, Move, NodeId, Roadmap, SearchError};
use proptest::prelude::*;
use thimble_bake::{Level, LevelGraph};
use thimble_tests::data;
use thimble_tests::grids::{all_cells, distances, draw, noise, random_plain_query};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};
use thimble_tests::plane::{Position, gap, is_in_the_open, length, position};

const MAKERS: [fn(&Level) -> LevelGraph; 3] =
    [Level::quadtree, Level::visibility_graph, Level::corridor_graph];

type Job = Search<Numbered<NodeId, 4_096>, 2_048>;

/// The path along the graph, and the same with its shortcuts taken.
fn paths(
    map: &Roadmap<'_>,
    [start, goal]: [Cell; 2],
    slices: &[u32],
) -> Result<[Vec<Position>; 2], SearchError> {
    let (mut join, mut search) = (Join::new(), Job::new());
    join.start(map, start, goal)?;
    run_sliced(slices, |budget| join.step(map, budget)).0?;
    let space = join.on(map);
    search.find(&space, space.start(), &At(space.goal()), Strategy::A_STAR)?;
    let moves = Vec::from_iter(space.moves(search.route(&space)));
    let mut shortcut = Shortcut::new(start.centre());
    let next = || run_sliced(slices, |budget| shortcut.step(map.grid(), &moves, budget)).0;
    let shorter = Vec::from_iter(std::iter::from_fn(next));
    Ok([moves, shorter].map(|moves| {
        [start.centre()].into_iter().chain(moves.iter().map(|it| it.to)).map(position).collect()
    }))
}

fn nodes(graph: &LevelGraph) -> Vec<Position> {
    let bytes = graph.bake().unwrap();
    let graph = *Roadmap::open(&bytes).unwrap().waypoints();
    (0..graph.node_count()).map(|it| position(graph.position(NodeId(it)).unwrap())).collect()
}

#[test]
fn each_graph_has_its_nodes_where_its_name_says() {
    let (level, ..) = draw("....#... ........ ........ ........");
    let squares = [[2., 2.], [5.5, 0.5], [4.5, 1.5], [5.5, 1.5], [7., 1.], [5., 3.], [7., 3.]];
    assert_eq!(nodes(&level.quadtree()), squares);
    assert_eq!(nodes(&level.visibility_graph()), [[3.5, 1.5], [5.5, 1.5]]);
    // Two passages, three cells wide, that meet in a T.
    let level = Level::from_fn(15, 10, |cell| cell.y < 3 || (6..9).contains(&cell.x)).unwrap();
    assert_eq!(nodes(&level.corridor_graph()), [[1.5, 1.5], [7.5, 1.5], [13.5, 1.5], [7.5, 8.5]]);
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn paths_in_real_levels_are_about_as_short_as_the_grids() {
    let folder = data::folder("grids");
    for name in ["arena.map", "den312d.map", "lak303d.map"] {
        let (level, queries) = data::benchmark(&folder.join(name));
        let on_grid: f64 = queries.iter().map(|query| query.length).sum();
        for (make, most) in MAKERS.into_iter().zip([1.02, 0.98, 1.10]) {
            let bytes = make(&level).bake().unwrap();
            let map = Roadmap::open(&bytes).unwrap();
            let lengths = queries.iter().map(|query| {
                let [along, shorter] = paths(&map, [query.start, query.goal], WHOLE).unwrap();
                assert!(is_in_the_open(&level, &along) && is_in_the_open(&level, &shorter));
                length(&shorter)
            });
            let ratio = lengths.sum::<f64>() / on_grid;
            assert!(ratio < most, "{name}: {ratio} is over {most}");
        }
    }
}

#[test]
fn a_shortcut_keeps_every_move_that_is_not_a_walk() {
    let (level, ..) = draw("......");
    let kinds = [LinkKind::Walk, LinkKind::Walk, LinkKind::Jump, LinkKind::Walk, LinkKind::Walk];
    let moves =
        Vec::from_iter((1..).zip(kinds).map(|(x, it)| Move::new(Cell::new(x, 0).centre(), it)));
    let mut shortcut = Shortcut::new(Cell::new(0, 0).centre());
    assert!(
        std::iter::from_fn(|| shortcut.next_move(&level, &moves)).eq([1, 2, 4].map(|it| moves[it]))
    );
}

/// The moves from `S` to `G` in a side view, each as its kind and the cell where it ends.
fn climb(picture: &str, [height, reach]: [u8; 2]) -> Option<String> {
    let (mut level, start, goal) = draw(picture);
    for (y, row) in (0..).zip(picture.split_whitespace()) {
        row.match_indices('H').for_each(|(x, _)| level.add_ladder(Cell::new(x as u16, y)));
    }
    let bytes = level.platform_graph(height, reach).bake().unwrap();
    let (map, mut search) = (Roadmap::open(&bytes).unwrap(), Job::new());
    let graph = map.waypoints();
    search.find(graph, map.node_near(start)?, &At(map.node_near(goal)?), Strategy::A_STAR).ok()?;
    let words = |step: Move| format!("{:?} {},{}", step.kind, step.to.cell().x, step.to.cell().y);
    Some(Vec::from_iter(graph.moves(search.route(graph)).map(words)).join(" "))
}

#[test]
fn a_side_view_has_walks_falls_ladders_and_jumps() {
    let tower = "S..... ##.... ...... ...... ..G... ######";
    assert_eq!(climb(tower, [0, 0]).unwrap(), "Walk 1,0 Fall 2,4");
    assert_eq!(climb(&tower.replace('S', "g").replace('G', "S").replace('g', "G"), [3, 3]), None);
    let ladder = "..G .H# SH# ###";
    assert_eq!(climb(ladder, [0, 0]).unwrap(), "Walk 1,2 Ladder 1,1 Ladder 1,0 Walk 2,0");
    let gap = ".... S..G #..#";
    assert_eq!([[1, 2], [1, 3]].map(|it| climb(gap, it)), [None, Some("Jump 3,1".into())]);
    let ledge = ".G .# S# ##";
    assert_eq!([[1, 3], [2, 1]].map(|it| climb(ledge, it)), [None, Some("Jump 1,0".into())]);
    // A low roof, and a wall in the way.
    assert_eq!(climb("#... S..G #..#", [3, 3]), None);
    assert_eq!(climb(".#.. S#.G #..#", [3, 3]), None);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(600))]

    #[test]
    fn a_path_exists_just_when_it_does_on_the_grid_and_crosses_no_wall(
        (level, start, goal) in random_plain_query(),
        slices in slicings(),
    ) {
        let reached = distances(&level, start);
        for make in MAKERS {
            let bytes = make(&level).bake().unwrap();
            let map = Roadmap::open(&bytes).unwrap();
            assert_eq!(paths(&map, [start, goal], &slices), paths(&map, [start, goal], WHOLE));
            for goal in level.open_cells().step_by(11).chain([goal]) {
                let answer = paths(&map, [start, goal], WHOLE);
                assert_eq!(answer.as_ref().err(), (!reached.contains_key(&goal)).then_some(&SearchError::NoPath));
                let Ok([along, shorter]) = answer else { continue };
                assert!(length(&shorter) <= length(&along) + 1e-9);
                for path in [along, shorter] {
                    assert!(is_in_the_open(&level, &path), "{path:?}");
                    assert_eq!(path.last(), Some(&position(goal.centre())));
                }
            }
        }
    }

    #[test]
    fn a_wide_agents_path_keeps_off_every_corner(seed: u32, radius in 0.05..2.0) {
        let is_open = |it: Cell| noise(seed, u32::from(it.y * 30 + it.x)) % 100 > 1;
        let level = Level::from_fn(30, 30, is_open).unwrap();
        let (walls, clear) = (all_cells(&level).filter(|&it| !is_open(it)), level.with_clearance(radius));
        let corners = walls.flat_map(|Cell { x, y }| [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]);
        let ends = [clear.open_cells().next(), clear.open_cells().last()].map(Option::unwrap_or_default);
        let bytes = MAKERS[seed as usize % 3](&clear).bake().unwrap();
        let found = paths(&Roadmap::open(&bytes).unwrap(), ends, WHOLE).unwrap_or_default();
        for corner in corners {
            let mut legs = found.iter().flat_map(|path| path.array_windows());
            assert!(legs.all(|&leg| gap(corner.map(f64::from), leg) >= radius));
        }
    }

    #[test]
    fn a_side_view_links_just_what_a_jumper_that_is_moved_frame_by_frame_reaches(
        (level, start, _) in random_plain_query(),
        (height, reach) in (0..5_u8, 0..7_u8),
    ) {
        let bytes = level.platform_graph(height, reach).bake().unwrap();
        let map = Roadmap::open(&bytes).unwrap();
        let (graph, cell) = (map.waypoints(), |node| map.waypoints().position(node).unwrap().cell());
        assert_eq!(map.node_near(start).map(cell), land(&level, start));
        if let Some(first) = map.node_near(start) {
            let found = pathfinding::prelude::bfs_reach(first, |&node| graph.links(node).map(|link| link.to));
            let expected = pathfinding::prelude::bfs_reach(cell(first), |&from| hops(&level, from, height, reach));
            assert_eq!(HashSet::<_>::from_iter(found.map(cell)), expected.collect());
        }
    }
}

fn land(level: &Level, mut cell: Cell) -> Option<Cell> {
    loop {
        match Cell::new(cell.x, cell.y + 1) {
            _ if !level.is_open(cell) => return None,
            below if level.contains(below) && !level.is_open(below) => return Some(cell),
            below => cell = below,
        }
    }
}

/// Where a step or a jump from a cell comes down.
fn hops(level: &Level, from: Cell, height: u8, reach: u8) -> Vec<Cell> {
    let mut ends = Vec::new();
    let tops = (0..=from.y).rev().take(usize::from(height) + 1);
    for y in tops.take_while(|&y| level.is_open(Cell::new(from.x, y))) {
        for way in [1, -1] {
            let over = |columns: i16| Cell::new(from.x.wrapping_add_signed(columns * way), y);
            let columns = (1..=if y == from.y { 1 } else { reach.into() })
                .take_while(|&it| level.is_open(over(it)));
            for (across, end) in columns.filter_map(|it| Some((it, land(level, over(it))?))) {
                let floor = |column| {
                    land(level, over(column))
                        .map_or(-99.0, |it| f64::from(from.y) - f64::from(it.y))
                };
                let speed = f64::from(reach) / (2.0 * f64::from(height).sqrt());
                ends.extend(
                    (across == 1 || flies(f64::from(from.y - y), speed, across, floor))
                        .then_some(end),
                );
            }
        }
    }
    ends
}

/// Moves a jumper on in short frames, as fast as the ground ahead allows, until it is over the last column's middle.
fn flies(up: f64, speed: f64, across: i16, floor: impl Fn(i16) -> f64) -> bool {
    const FRAME: f64 = 1.0 / 8_192.0;
    let (mut x, mut time) = (0.0_f64, 0.0);
    while x < f64::from(across) - 0.004 {
        time += FRAME;
        let (height, next) = (up - (time - up.sqrt()).powi(2), x + speed * FRAME);
        let column = x.round() as i16;
        let has_landed = column == across && time > up.sqrt() && height < floor(column);
        if has_landed || height < floor(column) - 0.504 {
            return false;
        }
        x = if height >= floor(next.round() as i16) - 0.5 { next } else { x };
    }
    true
}

#[test]
fn a_jump_goes_less_far_under_a_low_ceiling() {
    let pit = "........... ".repeat(4) + "..S.....G.. ###.....###";
    assert_eq!(climb(&pit, [4, 6]).unwrap(), "Jump 8,4");
    // With one cell of headroom it is in the air for half as long, and clears two cells of pit and not three.
    let low =
        |gap: usize| climb(&format!("{} S{}G #{1}#", ".".repeat(gap + 2), ".".repeat(gap)), [4, 6]);
    assert_eq!([low(2), low(3)], [Some("Jump 3,1".into()), None]);
}
