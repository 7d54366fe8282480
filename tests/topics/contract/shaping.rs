use std::task::ready;

use nav_core::join::Join;
use nav_core::search::{MeshSearch, Through};
use nav_core::smooth::{Curve, Funnel, Shortcut, Sight, Straightener};
use nav_core::space::{Locator, Ray};
use nav_core::{Cell, GridSearch, Move, NavMesh, Path, Roadmap, Space};
use thimble_tests::contract::trials;
use thimble_tests::grids::{RANDOM_CELLS, random_plain_query, random_query};

#[test]
fn sight_straightening_shortcuts_and_curves() {
    trials(random_query, |trial| {
        trial.check_new(
            |(_, from, to)| Sight::new(from.centre(), to.centre()),
            |job, (level, ..), budget| job.step(level, budget),
        );
        let trial = trial.map(|(level, from, to)| {
            let mut search = GridSearch::<RANDOM_CELLS>::new();
            search.start_near(level, *from, *to).and_then(|()| search.finish(level)).unwrap();
            let path: Path<64> = search.path();
            let points = Vec::from_iter([*from].into_iter().chain(path.clone()).map(Cell::centre));
            (level, path, Vec::from_iter(points.iter().copied().map(Move::walk)), points)
        });
        trial.check_items(
            |(_, path, ..)| (Straightener::new(path), path.clone()),
            |(job, path), (level, ..), budget| job.step(*level, path, budget),
        );
        trial.check_items(
            |(.., points)| Shortcut::new(points[0]),
            |job, (level, _, moves, _), budget| job.step(*level, moves, budget),
        );
        trial.check_items(
            |_| Curve::new(),
            |job, (level, .., points), budget| job.step(*level, points, budget),
        );
    });
}

#[test]
fn locators_rays_and_funnels() {
    trials(random_plain_query, |trial| {
        let baked = trial.map(|(level, from, to)| {
            (level.mesh().unwrap().bake().unwrap(), from.centre(), to.centre())
        });
        let trial = baked.map(|(bytes, from, to)| {
            let (mesh, mut search) =
                (NavMesh::open(bytes).unwrap(), MeshSearch::<1_024, 512>::new());
            let _ = search.find(&mesh, *from, *to, Through::Nearest);
            (mesh, *from, *to, search)
        });
        trial.check_new(
            |(_, from, ..)| Locator::new(Cell::new(from.cell().y, from.cell().x).centre(), 900),
            |job, (mesh, ..), budget| job.step(mesh, budget),
        );
        trial.check_new(
            |(mesh, from, to, _)| Ray::new(Locator::find(mesh, *from, 0).unwrap(), *to),
            |job, (mesh, ..), budget| job.step(mesh, budget),
        );
        trial.check_items(
            |(_, from, to, corridor)| (Funnel::new(*from, *to), corridor.clone()),
            |(job, corridor), (mesh, ..), budget| job.step(mesh, corridor, budget),
        );
    });
}

#[test]
fn joining_a_roadmap() {
    trials(random_plain_query, |trial| {
        let baked =
            trial.map(|(level, from, to)| (level.visibility_graph().bake().unwrap(), *from, *to));
        let _ = baked.map(|(bytes, from, to)| (Roadmap::open(bytes).unwrap(), *from, *to)).check(
            Join::new(),
            |job, (map, from, to)| job.start(map, *from, *to),
            |job, (map, ..), budget| {
                let (answer, space) = (ready!(job.step(map, budget)), job.on(map));
                let links =
                    (0..space.link_count(space.start())).map(|at| space.link(space.start(), at));
                answer.map(|()| Vec::from_iter(links)).into()
            },
        );
    });
}
