//! Every pathfinder, against the oracle and the contract, and across every feature of a level.

use std::collections::{BTreeMap, HashMap};
use std::task::{Poll, ready};

use nav_core::{
    Budget, Cell, Grid, Ground, LinkKind, Move, NodeId, Pathfinder, Roadmap, Route, SearchError,
};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::adapters::{Check, JUMP, Promise, check_all, moves};
use thimble_tests::contract::{Trial, trials};
use thimble_tests::plane::{is_in_the_open, position};
use thimble_tests::scenes::{Feature, Scene};

/// A route's moves, and what it was said to cost.
type Answer = Result<(Vec<Move>, u32), SearchError>;

fn step<W, R: Route + Clone>(
    (finder, route): &mut (impl Pathfinder<W, Part = R::Part>, R),
    world: &W,
    budget: &mut Budget,
) -> Poll<Answer> {
    let found = ready!(finder.step(world, budget))?;
    ready!(finder.write(world, route, budget))?;
    Poll::Ready(Ok((moves(route.clone()), found.cost.0)))
}

/// The cost to each cell of a side view, by the `pathfinding` crate over its baked links.
fn side_view_costs(level: &Level, start: Cell) -> HashMap<Cell, u32> {
    let bytes = level.platform_graph(JUMP[0], JUMP[1]).bake().unwrap();
    let map = Roadmap::open(&bytes).unwrap();
    let Some(first) = map.node_near(start) else { return HashMap::new() };
    let links = |&node: &NodeId| map.waypoints().links(node).map(|link| (link.to, link.cost.0));
    let mut costs = HashMap::<_, _>::from_iter(
        dijkstra_all(&first, links).into_iter().map(|(to, it)| (to, it.1)),
    );
    costs.insert(first, 0);
    level.open_cells().filter_map(|cell| Some((cell, *costs.get(&map.node_near(cell)?)?))).collect()
}

/// Panics unless the answer is the oracle's, or an error that the pathfinder may give. Returns that error.
fn judge(
    scene: &Scene,
    promise: Promise,
    ends @ [start, goal]: [Cell; 2],
    answer: &Answer,
) -> Option<SearchError> {
    let has_changed = scene.has_one_way || scene.now.tiles() != scene.level.tiles();
    let best = match promise {
        Promise::Links => side_view_costs(&scene.level, start).get(&goal).copied(),
        _ => scene.distances(start).get(&goal).copied(),
    };
    let (moves, said) = match (answer, promise) {
        (Ok(route), _) => route,
        (Err(SearchError::UnsupportedRule), _) => return Some(SearchError::UnsupportedRule),
        (Err(SearchError::Blocked), Promise::Baked(_) | Promise::Links)
            if has_changed && best.is_some() =>
        {
            return Some(SearchError::Blocked);
        }
        (Err(why), _) => {
            let has_doors = scene.level.doors().next().is_some();
            let is_blocked = *why == SearchError::Blocked && (has_changed || has_doors);
            assert!(
                best.is_none() && (*why == SearchError::NoPath || is_blocked),
                "{why:?} for {ends:?}"
            );
            return None;
        }
    };
    let (best, all) = (
        best.expect("a route where there is none"),
        [&[Move::walk(start.centre())], &moves[..]].concat(),
    );
    let mut cost = 0;
    for &[from, step] in all.array_windows() {
        let (here, there) = (from.to.cell(), step.to.cell());
        let price = match (promise, step.kind) {
            // Its ends fall to the ground.
            (Promise::Links, LinkKind::Teleport) => Some(0),
            (Promise::Links, _) => side_view_costs(&scene.now, here).get(&there).map(|_| 0),
            (_, LinkKind::Teleport) => scene.teleport_cost(here, there),
            (Promise::Lines, _) => {
                is_in_the_open(&scene.now, &[from.to, step.to].map(position)).then_some(0)
            }
            _ => scene.step_cost(here, there),
        };
        cost += price.unwrap_or_else(|| panic!("{step:?} from {from:?} is not allowed"));
    }
    assert!(promise == Promise::Links || all[all.len() - 1].to == goal.centre(), "{all:?}");
    match promise {
        Promise::Cheapest => assert_eq!([cost, *said], [best; 2]),
        Promise::Any => assert!(cost <= *said),
        Promise::Baked(times) => {
            assert!(cost <= times * best && cost == *said, "{cost} for {best}")
        }
        // A line is no longer than the steps that it stands for, but for the detours of a coarse graph.
        Promise::Lines => assert!(*said <= 4 * best + 120, "{said} for {best}"),
        Promise::Links => assert!(*said == best || has_changed && *said > best),
    }
    None
}

struct Contract<'a>(&'a Trial<Scene>, [&'a Scene; 2]);

impl Check for Contract<'_> {
    fn check<
        W: Ground,
        P: Pathfinder<W, Part = R::Part> + Clone,
        R: thimble_tests::adapters::AnyRoute,
    >(
        &mut self,
        (name, promise): (&str, Promise),
        idle: (P, R),
        worlds: [W; 2],
    ) {
        println!("{name}");
        let (Self(trial, scenes), trips) = (&*self, self.1.map(|scene| scene.trip(0)));
        let start = |(finder, _): &mut (P, R), (world, [from, to]): &(&W, [Cell; 2])| {
            finder.start(world, from.centre(), to.centre())
        };
        let answer = if name == "cache" {
            // What a cache holds outlasts a query, and so the same one may then cost less.
            let mut job = idle;
            start(&mut job, &(&worlds[0], trips[0]))
                .and_then(|()| budget_core::finish(|it| step(&mut job, &worlds[0], it)))
        } else {
            let trial = trial.with_worlds([0, 1].map(|at| (&worlds[at], trips[at])));
            trial.check(idle, start, |job, (world, _), budget| step(job, world, budget))
        };
        if scenes[0].now.is_open(trips[0][0]) {
            judge(scenes[0], promise, trips[0], &answer);
        }
    }

    fn refused(&mut self, _: &str, _: String) {}
}

#[test]
fn every_pathfinder_gives_the_oracles_answer_and_keeps_the_contract() {
    let features = prop::collection::vec(prop::sample::select(Feature::ALL.to_vec()), 0..3);
    let scenes = || {
        (features.clone(), any::<u32>()).prop_map(|(features, seed)| Scene::new(&features, seed))
    };
    trials(scenes, |trial| check_all(trial.worlds(), &mut Contract(&trial, trial.worlds())));
}

/// For each pathfinder that was tried: how many routes it found, and why it refused any.
struct Crossing<'a>(&'a Scene, &'a mut BTreeMap<String, (usize, Option<String>)>);

impl Check for Crossing<'_> {
    fn check<
        W: Ground,
        P: Pathfinder<W, Part = R::Part> + Clone,
        R: thimble_tests::adapters::AnyRoute,
    >(
        &mut self,
        (name, promise): (&str, Promise),
        mut job: (P, R),
        [world, _]: [W; 2],
    ) {
        let (scene, (found, refusal)) = (self.0, self.1.entry(name.into()).or_default());
        for ends @ [from, to] in
            (0..8).map(|it| scene.trip(it)).filter(|it| scene.now.is_open(it[0]))
        {
            println!("{name}: {ends:?}");
            let _ = job.0.start(&world, from.centre(), to.centre());
            let answer = budget_core::finish(|budget| step(&mut job, &world, budget));
            *refusal = judge(scene, promise, ends, &answer)
                .map(|why| format!("{why:?}"))
                .or(refusal.take());
            if let Ok((route, cost)) = answer {
                *found += 1;
                assert!(
                    world.can_stand(from.centre())
                        && world.lower_bound(from.centre(), to.centre()).0 <= cost
                );
                // Written again, and written with no step before.
                assert_eq!(
                    budget_core::finish(|budget| step(&mut job, &world, budget)),
                    Ok((route.clone(), cost))
                );
                job.0.find_route(&world, from.centre(), to.centre(), &mut job.1).unwrap();
                assert_eq!(moves(job.1.clone()), route);
            }
        }
    }

    fn refused(&mut self, name: &str, why: String) {
        let named = ["weights", "teleporters", "rule of movement"]
            .into_iter()
            .find(|it| why.contains(&format!("{it}, which")));
        self.1.entry(name.into()).or_default().1 = Some(named.expect(&why).into());
    }
}

#[test]
fn each_feature_of_a_level_is_honoured_or_refused_by_name() {
    const TABLES: &str = "area compressed detours indexed matrix";
    const OFF_THE_GRID: &str = "corridors navmesh platforms quadtree visibility";
    for feature in Feature::ALL {
        let mut outcomes = BTreeMap::new();
        for seed in 0..40 {
            println!("{feature:?}, seed {seed}");
            let scene = Scene::new(&[feature], seed);
            check_all([&scene; 2], &mut Crossing(&scene, &mut outcomes));
        }
        let expected: &[(&str, &str)] = match feature {
            Feature::Weights => &[("astar jps labels", "weights"), (OFF_THE_GRID, "weights")],
            Feature::Doors => &[(TABLES, "Blocked"), ("platforms", "Blocked")],
            Feature::Teleporters => {
                &[("jps labels", "teleporters"), ("compact weighted", "UnsupportedRule")]
            }
            Feature::OneWay => &[(TABLES, "Blocked"), ("compact weighted", "UnsupportedRule")],
            Feature::FourMoves | Feature::CutCorners => {
                &[(OFF_THE_GRID, "rule of movement"), ("labels", "rule of movement")]
            }
            Feature::Radius => &[],
        };
        for (name, (found, refusal)) in outcomes {
            let wanted =
                expected.iter().find(|it| it.0.split(' ').any(|it| it == name)).map(|it| it.1);
            assert_eq!(refusal.as_deref(), wanted, "{name} with {feature:?}");
            assert!(wanted.is_some() || found > 30, "{name} with {feature:?} found {found} routes");
        }
    }
}
