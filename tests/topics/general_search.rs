//! The general search, against the `pathfinding` crate and the contract.

use std::collections::HashMap;
use std::task::Poll;

use nav_core::search::goal::{AnyOf, At, Goal, Near, Where, Within};
use nav_core::search::{Hashed, Numbered, Search, Store, Strategy};
use nav_core::{
    Budget, Cell, Cost, Found, Grid, Moves, NodeId, Path, Point, SearchError, Space, Teleporter,
    Terrain, TileMap, Waypoints,
};
use pathfinding::prelude::{bfs, dijkstra};
use proptest::prelude::{any, prop, proptest};
use thimble_bake::Graph;
use thimble_tests::grids::{self, RANDOM_CELLS, draw, random_cell};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::worlds::{World, random_trip};

type Roomy = Search<Numbered<Cell, RANDOM_CELLS>, 2_048>;
type Answer<N> = (Result<Found<N>, SearchError>, Vec<N>);

const STRATEGIES: [Strategy; 6] = [
    Strategy::A_STAR,
    Strategy::DIJKSTRA,
    Strategy::weighted(150),
    Strategy::GREEDY,
    Strategy::BREADTH_FIRST,
    Strategy::DEPTH_FIRST,
];

/// Runs a search that has been started. Returns its answer and the credits it took.
fn finish<S: Space, const OPEN: usize>(
    search: &mut Search<impl Store<Node = S::Node>, OPEN>,
    space: &S,
    goal: &impl Goal<S>,
    slices: &[u32],
) -> (Answer<S::Node>, u64) {
    let (found, credits) = run_sliced(slices, |budget| search.step(space, goal, budget));
    ((found, search.route(space).collect()), credits)
}

fn solve<S: Space<Node = Cell>>(
    space: &S,
    start: Cell,
    goal: &impl Goal<S>,
    strategy: Strategy,
) -> Answer<Cell> {
    let mut search = Roomy::new();
    (search.find(space, start, goal, strategy), search.route(space).collect())
}

/// Checks that a route is legal, and has the ends and the cost that it says. Returns the cost.
fn checked_cost(world: &World, start: Cell, (found, route): Answer<Cell>) -> Option<u32> {
    let found = found.inspect_err(|&why| assert_eq!(why, SearchError::NoPath)).ok()?;
    assert_eq!((route[0], route[route.len() - 1]), (start, found.end));
    // A blind search may take the dearer of two links between the same cells.
    let cost = world.cost_of(&route);
    assert!(cost == found.cost.0 || cost < found.cost.0 && !world.teleporters.is_empty());
    Some(found.cost.0)
}

fn octile(moves: Moves, a: Cell, b: Cell) -> u16 {
    let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    12 * dx.max(dy) + if moves == Moves::Four { 12 } else { 5 } * dx.min(dy)
}

/// Links, and an estimate for each node that is never too high but otherwise arbitrary.
#[derive(Debug)]
struct Tangle {
    links: Vec<Vec<(u16, u32)>>,
    estimates: Vec<u32>,
}

impl Tangle {
    const NODES: u16 = 24;
    const GOAL: u16 = Self::NODES - 1;

    fn new(edges: &[(u16, u16, u32)], shares: &[u32]) -> Self {
        let mut tangle = Self { links: vec![vec![]; Self::NODES.into()], estimates: vec![] };
        edges.iter().for_each(|&(from, to, cost)| tangle.links[usize::from(from)].push((to, cost)));
        let estimate = |(node, share)| tangle.cheapest(node).unwrap_or(9_000) * share / 4;
        tangle.estimates = (0..).zip(shares).map(estimate).collect();
        tangle
    }

    fn cheapest(&self, from: u16) -> Option<u32> {
        Some(
            dijkstra(
                &from,
                |&node| self.links[usize::from(node)].clone(),
                |&node| node == Self::GOAL,
            )?
            .1,
        )
    }
}

impl Space for Tangle {
    type Node = u16;

    fn link_count(&self, node: u16) -> u32 {
        self.links[usize::from(node)].len() as u32
    }

    fn link(&self, node: u16, index: u32) -> Option<(u16, Cost)> {
        let (to, cost) = self.links[usize::from(node)][index as usize];
        Some((to, Cost(cost)))
    }

    fn estimate(&self, from: u16, _: u16) -> Cost {
        Cost(self.estimates[usize::from(from)])
    }
}

fn random_edges() -> impl proptest::strategy::Strategy<Value = Vec<(u16, u16, u32)>> {
    prop::collection::vec((0..Tangle::NODES, 0..Tangle::NODES, 0..300_u32), 0..120)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(600))]

    #[test]
    fn each_strategy_keeps_its_promise_under_every_kind_of_cost((world, start, goal) in random_trip()) {
        let (terrain, cheapest) = (world.terrain(&world.level), world.distances(start).get(&goal).copied());
        let answers = STRATEGIES.map(|strategy| solve(&terrain, start, &At(goal), strategy));
        let fewest = bfs(&start, |&cell| world.links(cell).into_iter().map(|link| link.0), |&cell| cell == goal);
        assert_eq!(answers[4].1.len(), fewest.map_or(0, |route| route.len()));
        let costs = answers.map(|answer| checked_cost(&world, start, answer));
        assert_eq!(costs[..2], [cheapest; 2]);
        assert!(costs[2] <= cheapest.map(|cost| cost * 3 / 2));
        assert!(costs.iter().all(|cost| cost.is_some() == cheapest.is_some()));
    }

    #[test]
    fn a_terrains_links_are_the_stated_ones_and_none_beats_the_estimate((world, _, goal) in random_trip()) {
        let terrain = world.terrain(&world.level);
        for from in world.level.open_cells() {
            let links = (0..terrain.link_count(from)).filter_map(|index| terrain.link(from, index));
            let sorted = |mut links: Vec<(Cell, u32)>| { links.sort_by_key(|&(to, cost)| (to.x, to.y, cost)); links };
            assert_eq!(sorted(links.map(|(to, cost)| (to, cost.0)).collect()), sorted(world.links(from)));
            for (to, cost) in world.links(from) {
                assert!(terrain.estimate(from, goal).0 <= cost + terrain.estimate(to, goal).0);
            }
        }
        assert_eq!(terrain.estimate(goal, goal), Cost(0));
    }

    #[test]
    fn a_hashed_table_gives_the_same_route_or_says_it_is_full((world, start, goal) in random_trip(), strategy in 0..6_usize, slices in slicings()) {
        let (terrain, goal, strategy) = (world.terrain(&world.level), At(goal), STRATEGIES[strategy]);
        let (mut roomy, mut cramped) = (Search::<Hashed<Cell, RANDOM_CELLS>, 2_048>::new(), Search::<Hashed<Cell, 40>, 2_048>::new());
        roomy.start(&terrain, start, &goal, strategy).unwrap();
        cramped.start(&terrain, start, &goal, strategy).unwrap();
        let expected = solve(&terrain, start, &goal, strategy);
        assert_eq!(finish(&mut roomy, &terrain, &goal, WHOLE).0, expected);
        let expected = if roomy.peak_nodes() <= 40 { expected } else { (Err(SearchError::TooManyNodes), vec![]) };
        assert_eq!(finish(&mut cramped, &terrain, &goal, &slices).0, expected);
    }

    #[test]
    fn a_full_open_list_is_reported_however_the_search_is_sliced((world, start, goal) in random_trip(), slices in slicings()) {
        let (terrain, goal) = (world.terrain(&world.level), At(goal));
        let (mut roomy, mut cramped) = (Roomy::new(), Search::<Numbered<Cell, RANDOM_CELLS>, 20>::new());
        let expected = roomy.find(&terrain, start, &goal, Strategy::A_STAR);
        cramped.start(&terrain, start, &goal, Strategy::A_STAR).unwrap();
        let fits = roomy.peak_open() <= 20;
        assert_eq!(finish(&mut cramped, &terrain, &goal, &slices).0.0, if fits { expected } else { Err(SearchError::OpenListFull) });
        cramped.stop();
        let (answer, _) = finish(&mut cramped, &terrain, &goal, &slices);
        assert_eq!(answer.0.unwrap().is_partial, !fits || expected.is_err());
        checked_cost(&world, start, answer);
    }

    #[test]
    fn neither_slicing_nor_copying_nor_an_earlier_search_changes_anything(
        (world, start, goal) in random_trip(), (other, from, to) in random_trip(),
        strategies in [0..6_usize, 0..6], pieces in 0..400_usize, is_stopped in any::<bool>(), slices in slicings(),
    ) {
        let (terrain, before, [first, strategy]) = (world.terrain(&world.level), other.terrain(&other.level), strategies.map(|at| STRATEGIES[at]));
        let (mut fresh, mut used) = (Roomy::new(), Roomy::new());
        used.start(&before, from, &At(to), first).unwrap();
        run_pieces(pieces, |budget| used.step(&before, &At(to), budget));
        assert_eq!(finish(&mut used.clone(), &before, &At(to), WHOLE).0, solve(&before, from, &At(to), first));
        if is_stopped {
            used.stop();
        }
        used.start(&terrain, start, &At(goal), strategy).unwrap();
        fresh.start(&terrain, start, &At(goal), strategy).unwrap();
        assert_eq!(finish(&mut used, &terrain, &At(goal), &slices), finish(&mut fresh, &terrain, &At(goal), WHOLE));
    }

    #[test]
    fn a_stopped_search_gives_the_cheapest_way_to_where_it_got((world, start, goal) in random_trip(), pieces in 0..200_usize) {
        let (terrain, mut search) = (world.terrain(&world.level), Roomy::new());
        search.start(&terrain, start, &At(goal), Strategy::A_STAR).unwrap();
        run_pieces(pieces, |budget| search.step(&terrain, &At(goal), budget));
        search.stop();
        let (answer, _) = finish(&mut search, &terrain, &At(goal), &[1]);
        let Found { end, is_partial, .. } = answer.0.unwrap();
        assert_eq!((checked_cost(&world, start, answer), is_partial), (Some(world.distances(start)[&end]), end != goal));
    }

    #[test]
    fn near_a_solid_or_walled_in_goal_is_the_closest_cell_by_the_cheapest_way((world, start, _) in random_trip(), goal in random_cell()) {
        let goal = Cell::new(goal.x % world.level.width(), goal.y % world.level.height());
        let measure = |cell, cost| (octile(world.level.moves(), cell, goal), cost);
        let best = world.distances(start).into_iter().map(|(cell, cost)| measure(cell, cost)).min();
        let answer = solve(&world.terrain(&world.level), start, &Near(goal), Strategy::A_STAR);
        let Found { end, is_partial, .. } = answer.0.unwrap();
        assert_eq!((checked_cost(&world, start, answer).map(|cost| measure(end, cost)), is_partial), (best, end != goal));
    }

    #[test]
    fn a_range_and_a_test_end_at_the_cheapest_cell_that_will_do((world, start, centre) in random_trip(), radius in 0..12_u16) {
        let is_in_range = |cell: Cell| f64::from(cell.x.abs_diff(centre.x)).hypot(cell.y.abs_diff(centre.y).into()) <= f64::from(radius) + 1e-9;
        let cheapest = world.distances(start).into_iter().filter(|&(cell, _)| is_in_range(cell)).map(|(_, cost)| cost).min();
        let terrain = world.terrain(&world.level);
        for answer in [solve(&terrain, start, &Within::new(centre, radius), Strategy::A_STAR), solve(&terrain, start, &Where::new(is_in_range), Strategy::A_STAR)] {
            assert!(answer.0.is_err() || is_in_range(answer.0.unwrap().end));
            assert_eq!(checked_cost(&world, start, answer), cheapest);
        }
    }

    #[test]
    fn of_several_goals_the_best_reward_for_its_cost_wins((world, start, _) in random_trip(), prizes in prop::collection::vec((random_cell(), 0..400_u32), 1..=64)) {
        let (costs, prizes) = (world.distances(start), Vec::from_iter(prizes.iter().map(|&(cell, reward)| (cell, Cost(reward)))));
        let gain = |&(cell, reward): &(Cell, Cost)| Some(i64::from(reward.0) - i64::from(*costs.get(&cell)?));
        for strategy in [Strategy::A_STAR, Strategy::DIJKSTRA] {
            let answer = solve(&world.terrain(&world.level), start, &AnyOf::new(&prizes), strategy);
            let end = answer.0.ok().filter(|found| !found.is_partial).map(|found| found.end);
            assert_eq!(prizes.iter().filter(|prize| Some(prize.0) == end).filter_map(gain).max(), prizes.iter().filter_map(gain).max());
            assert_eq!(checked_cost(&world, start, answer), end.map(|end| costs[&end]));
        }
    }

    #[test]
    fn a_path_holds_the_routes_steps_and_jumps_or_its_beginning((world, start, goal) in random_trip(), slices in slicings()) {
        let (terrain, mut search, mut copied) = (world.terrain(&world.level), Roomy::new(), Path::<9>::new());
        search.find(&terrain, start, &Near(goal), Strategy::A_STAR).unwrap();
        let route: Vec<Cell> = search.route(&terrain).skip(1).collect();
        assert_eq!(Vec::from_iter(search.path::<512>(&terrain)), route);
        for _ in 0..2 {
            run_sliced(&slices, |budget| search.copy_path(&terrain, &mut copied, budget));
            assert_eq!((&copied, copied.peek()), (&search.path(&terrain), route.first().copied()));
            let walked = Vec::from_iter(copied.by_ref());
            assert!(route.starts_with(&walked) && copied.is_cut_off() == (walked != route));
        }
    }

    #[test]
    fn an_inconsistent_estimate_reopens_nodes_and_the_cost_is_the_routes(edges in random_edges(), shares in prop::collection::vec(0..=4_u32, 24), slices in slicings()) {
        // Of parallel links only the cheapest is kept, so that a route has one cost.
        let edges: HashMap<_, _> = edges.into_iter().map(|(from, to, cost)| ((from, to), cost)).collect();
        let mut list = Vec::from_iter(edges.iter().map(|(&(from, to), &cost)| (from, to, cost)));
        list.sort_unstable();
        let (tangle, mut search) = (Tangle::new(&list, &shares), Search::<Hashed<u16, 24>, 512>::new());
        for (percent, start) in [100, 300].into_iter().flat_map(|percent| (0..6).map(move |start| (percent, start))) {
            search.start(&tangle, start, &At(Tangle::GOAL), Strategy::weighted(percent)).unwrap();
            let ((found, route), _) = finish(&mut search, &tangle, &At(Tangle::GOAL), &slices);
            let cost = found.ok().map(|found| found.cost.0);
            assert!((tangle.cheapest(start)..=tangle.cheapest(start).map(|cost| cost * u32::from(percent) / 100)).contains(&cost));
            assert_eq!(route.array_windows().map(|&[from, to]| edges[&(from, to)]).sum::<u32>(), cost.unwrap_or(0));
        }
    }

    #[test]
    fn waypoints_give_the_cheapest_route_whatever_their_links_cost(edges in random_edges(), places in prop::collection::vec(any::<[i16; 2]>(), 24), shift in 0..16) {
        let mut graph = Graph::new();
        places.iter().for_each(|[x, y]| _ = graph.add_node(Point::from_units(x >> shift, y >> shift)));
        let edges = Vec::from_iter(edges.into_iter().map(|(from, to, cost)| (from, to, cost + 100)));
        edges.iter().for_each(|&(from, to, cost)| graph.link(NodeId(from.into()), NodeId(to.into()), Cost(cost)).unwrap());
        let bytes = graph.bake_waypoints().unwrap();
        let (graph, goal) = (Waypoints::open(&bytes).unwrap(), At(NodeId(Tangle::GOAL.into())));
        let found = Search::<Numbered<NodeId, 24>, 128>::new().find(&graph, NodeId(0), &goal, Strategy::A_STAR);
        assert_eq!(found.ok().map(|found| found.cost.0), Tangle::new(&edges, &[]).cheapest(0));
    }

    #[test]
    fn a_search_ends_even_if_another_level_is_lent_at_each_step((world, start, goal) in random_trip(), (other, ..) in random_trip(), strategy in 0..6_usize) {
        let (terrains, mut search) = ([&world, &other].map(|world| world.terrain(&world.level)), Roomy::new());
        search.start(&terrains[0], start, &Near(goal), STRATEGIES[strategy]).unwrap();
        let mut turns = terrains.iter().cycle();
        let _ = run_sliced(&[1], |budget| search.step(turns.next().unwrap(), &Near(goal), budget));
        assert!(search.route(&terrains[1]).count() <= 2 * RANDOM_CELLS + 1);
    }
}

#[test]
fn large_weights_leave_the_search_exact() {
    // The straight way is one cell of 65,535; the way round is five steps of 10,000.
    let (level, start, goal) = draw("S.G .#. ...");
    let weight = |cell| if cell == Cell::new(1, 0) { u16::MAX } else { 10_000 };
    for least in [0, 1, 10_000] {
        let (found, route) = solve(
            &Terrain::new(&level).with_weights(least, weight),
            start,
            &At(goal),
            Strategy::A_STAR,
        );
        assert_eq!((found.unwrap().cost, route.len()), (Cost(6 * 12 * 10_000), 7));
    }
}

#[test]
fn a_cost_that_overflows_is_an_error_only_if_the_route_needs_it() {
    let (level, start, goal) = draw("S#G");
    let cost = |costs: &[u32]| {
        let links =
            Vec::from_iter(costs.iter().map(|&cost| Teleporter::new(start, goal, Cost(cost))));
        solve(&Terrain::new(&level).with_teleporters(&links), start, &At(goal), Strategy::A_STAR)
            .0
            .map(|found| found.cost)
    };
    assert_eq!(cost(&[u32::MAX, Cost::MAX.0]), Ok(Cost::MAX));
    assert_eq!([cost(&[u32::MAX]), cost(&[Cost::MAX.0 + 1])], [Err(SearchError::CostOverflow); 2]);

    let corridor = TileMap::new(&[(); 1_400], 1_400, |()| true);
    let swamp = Terrain::new(&corridor).with_weights(u16::MAX, |_| 0).with_penalties(0, |_| 0);
    let mut search = Search::<Numbered<Cell, 1_400>, 8>::new();
    for strategy in STRATEGIES {
        let mut cost = |x| {
            search
                .find(&swamp, Cell::new(0, 0), &At(Cell::new(x, 0)), strategy)
                .map(|found| found.cost.0)
        };
        assert_eq!(
            (cost(1_365), cost(1_366)),
            (Ok(1_365 * 12 * 65_535), Err(SearchError::CostOverflow))
        );
    }
}

#[test]
fn each_bad_query_has_its_own_answer() {
    use SearchError::*;
    let (level, start, goal) = draw("S.# ..G");
    let (terrain, wall, outside) = (Terrain::new(&level), Cell::new(2, 0), Cell::new(3, 0));
    let error = |from, to| solve(&terrain, from, &At(to), Strategy::A_STAR).0.unwrap_err();
    let errors =
        [error(outside, goal), error(wall, goal), error(start, outside), error(start, wall)];
    assert_eq!(errors, [StartOffMap, StartInWall, GoalOffMap, GoalInWall]);
    assert_eq!(
        Roomy::new().step(&terrain, &At(goal), &mut Budget::new(1)),
        Poll::Ready(Err(NotStarted))
    );
    assert_eq!(
        solve(&terrain, start, &AnyOf::new(&[(goal, Cost(0)); 65]), Strategy::A_STAR).0,
        Err(TooManyGoals)
    );
    assert_eq!(
        Search::<Numbered<Cell, 5>, 8>::new().find(&terrain, start, &At(goal), Strategy::A_STAR),
        Err(TooManyNodes)
    );
    let mut search = Search::<Hashed<Cell, 0>, 0>::new();
    assert_eq!(search.find(&terrain, start, &At(goal), Strategy::A_STAR), Err(TooManyNodes));
    search.stop();
    assert_eq!(finish(&mut search, &terrain, &At(goal), WHOLE).0, (Err(TooManyNodes), vec![]));
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_500))]

    /// There, the exact strategies try only canonical successors.
    #[test]
    fn on_a_baked_grid_every_strategy_finds_a_route_and_the_exact_ones_the_shortest((level, start, goal) in grids::random_query()) {
        let bytes = level.bake_grid();
        let baked = nav_core::BakedGrid::open(&bytes).unwrap();
        let shortest = grids::distances(&level, start).get(&goal).copied();
        for strategy in STRATEGIES {
            let (found, route) = solve(&Terrain::new(&baked), start, &At(goal), strategy);
            let walked = found.ok().map(|_| grids::step_costs(&level, &route).sum::<u32>());
            assert_eq!((found.ok().map(|it| it.cost.0), walked.is_some()), (walked, shortest.is_some()));
            assert!(walked == shortest || ![Strategy::A_STAR, Strategy::DIJKSTRA].contains(&strategy));
        }
    }
}
