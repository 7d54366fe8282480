use std::task::{Poll, ready};

use nav_core::search::goal::At;
use nav_core::search::{
    DStar, DistanceField, Hashed, MeshSearch, Numbered, Regions, RoomSearch, Search, Store,
    Strategy, Through, WeightedSearch,
};
use nav_core::{BitGrid, Cell, Cost, GridSearch, JumpSearch, NavMesh, Path, Rooms, SearchError};
use thimble_bake::bake_rooms;
use thimble_tests::contract::{Trial, trials_with_little_memory};
use thimble_tests::grids::{RANDOM_CELLS as CELLS, all_cells, noise};
use thimble_tests::worlds::random_trip;

use super::Trip;

type Answer = Result<String, SearchError>;

fn check(test: impl Fn(&Trial<Trip>) -> [Answer; 2]) {
    trials_with_little_memory(random_trip, SearchError::is_out_of_memory, |trial| test(&trial));
}

fn told(answer: impl std::fmt::Debug) -> Poll<Answer> {
    Poll::Ready(Ok(format!("{answer:?}")))
}

#[test]
fn grid_search() {
    fn with<const OPEN: usize>(trial: &Trial<Trip>) -> Answer {
        trial.check(
            GridSearch::<CELLS, OPEN>::new(),
            |job, (world, from, to)| match world.seed % 2 {
                0 => job.start(&world.level, *from, *to),
                _ => job.start_near(&world.level, *from, *to),
            },
            |job, (world, ..), budget| {
                told((
                    ready!(job.step(&world.level, budget))?,
                    Vec::from_iter(job.legs()),
                    job.peak_open(),
                ))
            },
        )
    }
    check(|trial| [with::<512>(trial), with::<6>(trial)]);
}

#[test]
fn weighted_search() {
    fn with<const OPEN: usize>(trial: &Trial<Trip>) -> Answer {
        trial.check(
            WeightedSearch::<CELLS, OPEN>::new(),
            |job, (world, from, to)| job.start(&world.level, *from, *to, 1),
            |job, (world, ..), budget| {
                let weight = |it: Cell| (noise(world.seed, (it.x * 32 + it.y).into()) % 30) as u8;
                let found = ready!(job.step(&world.level, weight, budget))?;
                told((found, Vec::from_iter(job.legs()), job.peak_open()))
            },
        )
    }
    check(|trial| [with::<2_048>(trial), with::<9>(trial)]);
}

#[test]
fn jump_search() {
    fn with<const NODES: usize, const OPEN: usize>(trial: &Trial<Trip>) -> Answer {
        let baked = trial.map(|(world, from, to)| (world.level.bake_bit_grid(), *from, *to));
        baked.map(|(bytes, from, to)| (BitGrid::open(bytes).unwrap(), *from, *to)).check(
            JumpSearch::<NODES, OPEN>::new(),
            |job, (grid, from, to)| job.start(grid, *from, *to),
            |job, (grid, ..), budget| {
                told((
                    ready!(job.step(grid, budget))?,
                    Vec::from_iter(job.legs()),
                    job.peak_nodes(),
                ))
            },
        )
    }
    check(|trial| [with::<CELLS, 512>(trial), with::<6, 512>(trial)]);
    check(|trial| [with::<CELLS, 512>(trial), with::<CELLS, 3>(trial)]);
}

#[test]
fn general_search_and_the_copy_of_its_path() {
    fn with<T: Store<Node = Cell> + Clone, const OPEN: usize>(trial: &Trial<Trip>) -> Answer {
        use Strategy as S;
        let strategies =
            [S::A_STAR, S::DIJKSTRA, S::BREADTH_FIRST, S::DEPTH_FIRST, S::GREEDY, S::weighted(150)];
        trial.check(
            (Search::<T, OPEN>::new(), Path::<16>::new()),
            |(job, _), (world, from, to)| {
                job.start(
                    &world.terrain(&world.level),
                    *from,
                    &At(*to),
                    strategies[world.seed as usize % 6],
                )
            },
            |(job, path), (world, _, to), budget| {
                let terrain = world.terrain(&world.level);
                let found = ready!(job.step(&terrain, &At(*to), budget))?;
                ready!(job.copy_path(&terrain, path, budget));
                told((found, Vec::from_iter(job.route(&terrain)), Vec::from_iter(path.clone())))
            },
        )
    }
    check(|trial| [with::<Numbered<_, CELLS>, 4_096>(trial), with::<Numbered<_, CELLS>, 9>(trial)]);
    check(|trial| [with::<Hashed<_, CELLS>, 4_096>(trial), with::<Hashed<_, 20>, 4_096>(trial)]);
}

#[test]
fn room_search() {
    fn with<const NODES: usize>(trial: &Trial<Trip>) -> Answer {
        let room = |cell: Cell| (cell.x / 4, cell.y / 5);
        let baked =
            trial.map(|trip| (bake_rooms(&trip.0.terrain(&trip.0.level), room).unwrap(), trip));
        baked.map(|(bytes, trip)| (Rooms::open(bytes).unwrap(), *trip)).check(
            RoomSearch::<NODES, 2_048>::new(),
            |job, (rooms, (world, from, to))| {
                job.start(rooms, &world.terrain(&world.level), *from, *to)
            },
            |job, (rooms, (world, ..)), budget| {
                let found = ready!(job.step(rooms, &world.terrain(&world.level), budget))?;
                told((found, Vec::from_iter(job.stops())))
            },
        )
    }
    check(|trial| [with::<CELLS>(trial), with::<20>(trial)]);
}

#[test]
fn d_star() {
    fn with<const OPEN: usize>(trial: &Trial<Trip>) -> Answer {
        trial.check(
            DStar::<CELLS, OPEN>::new(),
            |job, (world, from, to)| job.start(&world.terrain(&world.level), *from, *to),
            |job, (world, from, _), budget| {
                let terrain = world.terrain(&world.level);
                told((ready!(job.step(&terrain, budget))?, job.next(&terrain, *from)))
            },
        )
    }
    check(|trial| [with::<512>(trial), with::<9>(trial)]);
}

#[test]
fn distance_field_and_fleeing() {
    fn with<const OPEN: usize>(trial: &Trial<Trip>) -> Answer {
        trial.check(
            (DistanceField::<CELLS, OPEN>::new(), false),
            |(job, will_flee), (world, ..)| {
                *will_flee = world.seed % 3 == 1;
                match world.seed % 3 {
                    0 => job.start_from(&world.terrain(&world.level), Cost(500)),
                    // The same field again would first finish its flood, so another comes between.
                    _ => job
                        .start_from(&world.level, Cost(0))
                        .and(job.start_towards(&world.level, Cost::MAX)),
                }
            },
            |(job, will_flee), (world, a, b), budget| {
                let terrain = world.terrain(&world.level);
                ready!(job.step(&terrain, &[*a, *b], budget))?;
                if std::mem::take(will_flee) {
                    job.start_fleeing()?;
                    ready!(job.step(&terrain, &[*a, *b], budget))?;
                }
                told(Vec::from_iter(all_cells(&world.level).map(|cell| job.cost(cell))))
            },
        )
    }
    check(|trial| [with::<4_096>(trial), with::<12>(trial)]);
}

#[test]
fn regions() {
    fn with<const RUNS: usize>(trial: &Trial<Trip>) -> Answer {
        trial.check(
            Regions::<RUNS>::new(),
            |job, (world, ..)| job.start(&world.level),
            |job, (world, ..), budget| {
                ready!(job.step(&world.level, budget))?;
                told(Vec::from_iter(all_cells(&world.level).map(|cell| job.region_at(cell))))
            },
        )
    }
    check(|trial| [with::<CELLS>(trial), with::<20>(trial)]);
}

#[test]
fn mesh_search() {
    fn with<const NODES: usize, const OPEN: usize>(trial: &Trial<(NavMesh<'_>, &Trip)>) -> Answer {
        let ways = [Through::Nearest, Through::Midpoints, Through::Centres];
        trial.check(
            MeshSearch::<NODES, OPEN>::new(),
            |job, (_, (world, from, to))| {
                job.start(from.centre(), to.centre(), ways[world.seed as usize % 3])
            },
            |job, (mesh, _), budget| {
                told((ready!(job.step(mesh, budget))?, Vec::from_iter(job.route(mesh))))
            },
        )
    }
    check(|trial| {
        let baked = trial.map(|trip| {
            (
                trip.0.level.clone().with_moves(Default::default()).mesh().unwrap().bake().unwrap(),
                trip,
            )
        });
        let trial = baked.map(|(bytes, trip)| (NavMesh::open(bytes).unwrap(), *trip));
        [with::<1_024, 512>(&trial), with::<9, 4>(&trial)]
    });
}
