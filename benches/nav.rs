//! Grid searches beside their peers. An iteration answers up to 320 queries, spread evenly over a
//! map's scenario.

use std::hint::black_box;

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use nav_core::search::{CompactField, CompactSearch, WeightedSearch};
use nav_core::{
    BakedGrid, BitGrid, Cell, Corners, Cost, Grid, GridSearch, JumpSearch, LabelSearch, Labels,
    Moves, Path, Pathfinder, Terrain,
};
use pathfinding::prelude::astar;
use thimble_bake::{Level, Query};
use thimble_tests::{data, grids};

/// Gives a query's cost.
type Solver<'a> = Box<dyn FnMut(&Query) -> u32 + 'a>;

/// The peer at its best: nodes are plain numbers, and each cell's moves are worked out beforehand.
fn pathfinding(level: &Level, weight: impl Fn(Cell) -> u8) -> Solver<'static> {
    let width = u32::from(level.width());
    let node = move |cell: Cell| u32::from(cell.y) * width + u32::from(cell.x);
    let mut successors = vec![vec![]; level.tiles().len()];
    for cell in level.open_cells() {
        let steps =
            grids::steps(level, cell).map(|(to, cost)| (node(to), cost * u32::from(weight(to))));
        successors[node(cell) as usize] = steps.collect();
    }
    Box::new(move |&Query { start, goal, .. }| {
        let octile = |node: &u32| {
            let (dx, dy) =
                ((node % width).abs_diff(goal.x.into()), (node / width).abs_diff(goal.y.into()));
            12 * dx.max(dy) + 5 * dx.min(dy)
        };
        let (successors, goal) =
            (|&node: &u32| successors[node as usize].iter().copied(), node(goal));
        astar(&node(start), successors, octile, |&node| node == goal).unwrap().1
    })
}

/// It gives only the turning points, and always cuts corners.
fn grid_pathfinding(level: &Level, improved_pruning: bool) -> Solver<'static> {
    let point = |cell: Cell| Point::new(cell.x.into(), cell.y.into());
    let mut grid = PathingGrid::new(level.width().into(), level.height().into(), true);
    level.open_cells().for_each(|cell| grid.set_point(point(cell), false));
    grid.improved_pruning = improved_pruning;
    grid.initialize();
    grid.generate_components();
    Box::new(move |query| {
        let turns =
            grid.get_waypoints_single_goal(point(query.start), point(query.goal), false).unwrap();
        let legs = turns.array_windows().map(|[a, b]| (a.x.abs_diff(b.x), a.y.abs_diff(b.y)));
        legs.map(|(dx, dy)| 12 * dx.max(dy) + 5 * dx.min(dy)).sum()
    })
}

fn grid_search(level: &Level) -> Solver<'static> {
    let grid = BakedGrid::open(level.bake_grid().leak()).unwrap();
    let mut search = Box::<GridSearch<{ 512 * 512 }, 4_096>>::default();
    Box::new(move |query| {
        let found = search.find(&grid, query.start, query.goal).unwrap();
        black_box::<Path<256>>(search.path());
        found.cost.0
    })
}

fn jump_search(level: &Level) -> Solver<'static> {
    let grid = BitGrid::open(level.bake_bit_grid().leak()).unwrap();
    let mut search = Box::<JumpSearch<2_048, 512>>::default();
    Box::new(move |query| {
        let found = search.find(&grid, query.start, query.goal).unwrap();
        black_box::<Path<256>>(search.path());
        found.cost.0
    })
}

fn weighted_search<'a>(level: &Level, weight: impl Fn(Cell) -> u8 + Copy + 'a) -> Solver<'a> {
    let grid = BakedGrid::open(level.bake_grid().leak()).unwrap();
    let mut search = Box::<WeightedSearch<{ 512 * 512 }, 8_192>>::default();
    Box::new(move |query| {
        search.start(&grid, query.start, query.goal, 1).unwrap();
        let found = search.finish(&grid, weight).unwrap();
        black_box::<Path<256>>(search.path());
        found.cost.0
    })
}

/// Writes the route, and gives its cost.
fn routes<'a, W: 'a, P: Pathfinder<W, Part = nav_core::route::Stride> + Default + 'a>(
    world: W,
) -> Solver<'a> {
    let (mut search, mut path) = (Box::<P>::default(), Path::<256>::new());
    Box::new(move |query| {
        search.find_route(&world, query.start.centre(), query.goal.centre(), &mut path).unwrap();
        black_box(&path);
        budget_core::finish(|budget| search.step(&world, budget)).unwrap().cost.0
    })
}

/// A whole field towards each goal. The answer is the start's cost.
fn field(level: &Level) -> Solver<'static> {
    let grid = BakedGrid::open(level.bake_grid().leak()).unwrap();
    let mut field = Box::<CompactField<{ 512 * 512 }, 2_048>>::default();
    Box::new(move |query| {
        field.start_towards(&grid, Cost::MAX).unwrap();
        field.finish(&grid, &[query.goal]).unwrap();
        field.cost(query.start).unwrap().0
    })
}

/// The peer at its best again: each cell's exits are worked out beforehand, and its map is kept between queries.
fn bracket_field(level: &Level) -> Solver<'static> {
    struct Exits(Vec<SmallVec<[(usize, f32); 10]>>);
    impl BaseMap for Exits {
        fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
            self.0[index].clone()
        }
    }
    let (width, height) = (usize::from(level.width()), usize::from(level.height()));
    let index = move |cell: Cell| usize::from(cell.y) * width + usize::from(cell.x);
    let mut exits = Exits(vec![SmallVec::new(); level.tiles().len()]);
    for cell in level.open_cells() {
        exits.0[index(cell)] =
            grids::steps(level, cell).map(|(to, cost)| (index(to), cost as f32)).collect();
    }
    let mut field = DijkstraMap::new_empty(width, height, f32::MAX);
    Box::new(move |query| {
        DijkstraMap::clear(&mut field);
        DijkstraMap::build(&mut field, &[index(query.goal)], &exits);
        if query.start == query.goal { 0 } else { field.map[index(query.start)] as u32 }
    })
}

/// Times the contenders, once none has been seen to beat the first one's costs, or to exceed them by
/// more than so many thousandths.
fn race(
    criterion: &mut Criterion,
    name: String,
    queries: &[Query],
    slack: u32,
    mut contenders: Vec<(&str, Solver<'_>)>,
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let mut first = None;
    for (name, solver) in &mut contenders {
        let mut is_checked = false;
        group.bench_function(*name, |run| {
            if !std::mem::replace(&mut is_checked, true) {
                let costs: Vec<u32> = queries.iter().map(&mut *solver).collect();
                let mut pairs = first.get_or_insert_with(|| costs.clone()).iter().zip(&costs);
                let mismatch = pairs.find(|(a, b)| !(**a..=*a + *a * slack / 1_000).contains(b));
                assert_eq!(mismatch, None, "{name} disagrees");
            }
            run.iter(|| queries.iter().map(&mut *solver).sum::<u32>());
        });
    }
}

fn nav(criterion: &mut Criterion) {
    let Some(folder) = data::optional_folder("grids") else { return };
    for name in ["den312d", "lak303d", "brc202d"] {
        let (level, queries) = data::benchmark(&folder.join(name).with_extension("map"));
        let queries = Vec::from_iter(queries.iter().copied().step_by(queries.len().div_ceil(320)));
        let contenders = vec![
            (
                "thimble-labels",
                routes::<_, LabelSearch>(
                    Labels::open(level.labels().bake().unwrap().leak()).unwrap(),
                ),
            ),
            ("thimble-jps", jump_search(&level)),
            ("thimble-astar", grid_search(&level)),
            ("pathfinding", pathfinding(&level, |_| 1)),
        ];
        race(criterion, format!("nav/{name}"), &queries, 0, contenders);

        let contenders =
            vec![("thimble", field(&level)), ("bracket-pathfinding", bracket_field(&level))];
        race(
            criterion,
            format!("field/{name}"),
            &Vec::from_iter(queries.iter().copied().step_by(20)),
            0,
            contenders,
        );

        // With its improved pruning, a few of the peer's paths are a little longer than the shortest.
        let cutting = level.clone().with_moves(Moves::Eight(Corners::Always));
        let contenders = vec![
            ("thimble-jps", jump_search(&cutting)),
            ("grid_pathfinding", grid_pathfinding(&cutting, true)),
            ("grid_pathfinding-plain-pruning", grid_pathfinding(&cutting, false)),
        ];
        race(criterion, format!("nav-cutting/{name}"), &queries, 20, contenders);

        // Weights from 1 to 5: in patches of 8 × 8 cells, and different in every cell.
        for (family, patch) in [("nav-patches", 8), ("nav-noise", 1)] {
            let width = usize::from(level.width());
            let weights = Vec::from_iter((0..level.tiles().len()).map(|at| {
                (1 + grids::noise((at % width / patch) as u32, (at / width / patch) as u32) % 5)
                    as u8
            }));
            let weights = weights.as_slice();
            let weight =
                move |cell: Cell| weights[usize::from(cell.y) * width + usize::from(cell.x)];
            let grid = BakedGrid::open(level.bake_grid().leak()).unwrap();
            let terrain = Terrain::new(&grid).with_weights(1, move |cell| weight(cell).into());
            let contenders = vec![
                ("thimble-compact", routes::<_, CompactSearch<{ 512 * 512 }, 8_192>>(terrain)),
                ("thimble-astar", weighted_search(&level, weight)),
                ("pathfinding", pathfinding(&level, weight)),
            ];
            race(criterion, format!("{family}/{name}"), &queries, 0, contenders);
        }
    }
}

criterion_group!(benches, nav);
criterion_main!(benches);
