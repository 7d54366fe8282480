//! Seeded games that do their worst to a few agents, on every pathfinder. Doors flip, goals fidget and hop, agents
//! are shoved and told to plan again, and the budget may be a single credit. Then all is left in peace.

mod players;
mod referee;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use nav_core::pathfind::GroundKind;
use nav_core::route::Holds;
use nav_core::{Budget, Cell, Crowd, Grid, Ground, Habits, LinkKind, Pathfinder, Point, Progress};
use rayon::prelude::*;
use thimble_tests::adapters::{AnyRoute, Check, Promise, check_all};
use thimble_tests::scenes::{Feature, Scene};

use self::players::{AGENTS, InCrowd, OnRouter, Players};
use self::referee::{Referee, Trip};

const LEVELS: u32 = 290;
const GAMES_ON_A_LEVEL: u32 = 3;
const HOSTILE_FRAMES: u32 = 120;

/// The allowance: in so many frames, and the time to walk so many cells, an agent has heard of the last change.
const SETTLING_FRAMES: u32 = 150;
const SETTLING_CELLS: u32 = 3;

/// At a budget of a piece a frame, only this is asked.
const STARVED_FRAMES: u32 = 150_000;

struct Games<'a> {
    scenes: [&'a Scene; 2],
    seed: u32,
    /// Each game's pathfinder, and whether it was played without a fault.
    results: Vec<(String, bool)>,
}

impl Check for Games<'_> {
    fn check<W: Ground, P: Pathfinder<W, Part = R::Part> + Clone, R: AnyRoute>(
        &mut self,
        (name, promise): (&str, Promise),
        (finder, route): (P, R),
        worlds: [W; 2],
    ) {
        let start = self.scenes[0].trip(0)[0].centre();
        let refusal = finder.clone().start(&worlds[0], start, start);
        if refusal == Err(nav_core::SearchError::UnsupportedRule) {
            return;
        }
        for game in 0..GAMES_ON_A_LEVEL {
            let seed = self.seed * GAMES_ON_A_LEVEL + game;
            let label = format!("{name}, game {seed}");
            let reference = |world: &W, from, to| {
                let mut route = route.clone();
                finder
                    .clone()
                    .find_route(world, from, to, &mut route)
                    .map(|()| thimble_tests::adapters::moves(route))
            };
            let referee =
                Referee { scenes: self.scenes, promise, kind: W::KIND, label, agent: 0.into() };
            let game =
                || play::<W, P, R::Short>(seed, &referee, (finder.clone(), &worlds), &reference);
            self.results.push((name.into(), catch_unwind(AssertUnwindSafe(game)).is_ok()));
        }
    }

    fn refused(&mut self, _: &str, _: String) {}
}

/// How often a game does each thing to an agent: once in so many frames, or never for 0.
struct Mischief {
    doors: u32,
    replan: u32,
    fidget: u32,
    hop: u32,
    nudge: u32,
    shove: u32,
}

type Reference<'a, W> =
    dyn Fn(&W, Point, Point) -> Result<Vec<nav_core::Move>, nav_core::SearchError> + 'a;

fn play<W: Ground, P: Pathfinder<W>, R: Holds<P::Part>>(
    seed: u32,
    referee: &Referee<'_>,
    (finder, worlds): (P, &[W; 2]),
    reference: &Reference<'_, W>,
) {
    let mut random = Rng::with_seed(seed.into());
    let level = &referee.scenes[0].level;
    let places =
        Vec::from_iter(level.open_cells().map(Cell::centre).filter(|&it| worlds[0].can_stand(it)));
    if places.is_empty() {
        return;
    }
    let speeds =
        [(); AGENTS].map(|()| [random.u8(16..64), random.u8(64..), 255][random.usize(..3)]);
    let habits = speeds.map(|speed| {
        let habits = Habits::new(speed);
        match random.u8(..8) {
            0 | 1 => habits.without_shortcuts(),
            2 => habits.without_partial_routes(),
            3 => habits.with_handover(LinkKind::Jump).with_handover(LinkKind::Teleport),
            _ => habits,
        }
    });
    let starts = [(); AGENTS].map(|()| places[random.usize(..places.len())]);
    let mut players: Box<dyn Players<W>> = match random.bool() {
        true => Box::new(InCrowd::new(Crowd::<P, AGENTS, R>::new(finder), starts, habits)),
        false => Box::new(OnRouter::<P, R>::new(finder, starts, (habits, speeds), &mut random)),
    };
    let anywhere = |random: &mut Rng| {
        let cell = Cell::new(random.u16(..level.width()), random.u16(..level.height()));
        let centre =
            if random.u8(..4) == 0 { cell.centre() } else { places[random.usize(..places.len())] };
        centre + Point { x: random.i32(-128..128), y: random.i32(-128..128) }
    };
    let mut goals = [(); AGENTS].map(|()| anywhere(&mut random));
    let mut rate = || [0, 0, 1, 5, 30][random.usize(..5)];
    let mischief = Mischief {
        doors: rate(),
        replan: rate(),
        fidget: rate(),
        hop: rate(),
        nudge: rate(),
        shove: rate(),
    };
    let credits =
        [1, random.u32(1..3_000), random.u32(3_000..40_000), 1_000_000][random.usize(..4)];
    let (mut doors, mut random) = (0, random.fork());

    let frame = |players: &mut dyn Players<W>, doors: usize, credits: u32| {
        let before: [_; AGENTS] = std::array::from_fn(|agent| players.look(agent));
        let mut budget = Budget::new(credits);
        players.update(&worlds[doors], &mut budget);
        referee.check_spending(
            credits + budget.overdraft() - budget.remaining(),
            credits,
            players.moving_credits(),
        );
        for (agent, before) in before.iter().enumerate() {
            referee.agent.set(agent);
            referee.check_move(doors, before, &players.look(agent), speeds[agent]);
            if let Some(link) = before.link.filter(|_| before.progress == Progress::Crossing) {
                players.land(agent, link.to);
            }
        }
    };
    for _ in 0..HOSTILE_FRAMES {
        let now = |random: &mut Rng, rate: u32| rate > 0 && random.u32(..rate) == 0;
        doors ^= usize::from(now(&mut random, mischief.doors));
        for (agent, goal) in goals.iter_mut().enumerate() {
            let at = players.look(agent).at;
            let mut near = |at: Point, most: i32| {
                at + Point { x: random.i32(-most..=most), y: random.i32(-most..=most) }
            };
            let [fidgeted, nudged, shoved] = [near(*goal, 90), near(at, 20), near(at, 700)];
            *goal = if now(&mut random, mischief.fidget) && level.contains(fidgeted.cell()) {
                fidgeted
            } else {
                *goal
            };
            *goal = if now(&mut random, mischief.hop) { anywhere(&mut random) } else { *goal };
            for (rate, to) in [(mischief.nudge, nudged), (mischief.shove, shoved)] {
                if now(&mut random, rate) && worlds[doors].can_stand(to) {
                    players.shove(agent, to);
                }
            }
            players.go(agent, *goal);
            if now(&mut random, mischief.replan) {
                players.replan(agent);
            }
        }
        frame(&mut *players, doors, credits);
    }

    // In peace, some games still ask for a new route in every frame, and a few still starve.
    let (keeps_asking, is_starved) = (random.u8(..3) == 0, random.u8(..40) == 0);
    let credits = if is_starved { credits } else { 1_000_000 };
    let slowest = u32::from(speeds.into_iter().min().unwrap_or(1));
    let peace = |players: &mut dyn Players<W>| {
        for agent in (0..AGENTS).filter(|_| keeps_asking) {
            players.go(agent, goals[agent]);
            if players.look(agent).progress == Progress::Moving {
                players.replan(agent);
            }
        }
        frame(players, doors, credits);
    };
    players.hurry();
    (0..SETTLING_FRAMES + SETTLING_CELLS * 256 / slowest).for_each(|_| peace(&mut *players));
    let mut trips: [_; AGENTS] = std::array::from_fn(|agent| {
        let seen = players.look(agent);
        let from = seen.link.map_or(seen.at, |link| link.to);
        let own = |from| reference(&worlds[doors], from, goals[agent]);
        let from = if W::KIND == GroundKind::Plane { from } else { from.cell().centre() };
        Trip::new(referee, doors, (seen, goals[agent]), (speeds[agent], habits[agent]), own(from))
    });
    for frames in 0.. {
        let is_pending = |(agent, trip): &(usize, &mut Trip)| !trip.is_over && *agent < AGENTS;
        for (agent, trip) in trips.iter_mut().enumerate().filter(is_pending) {
            referee.agent.set(agent);
            let seen = players.look(agent);
            let own = || reference(&worlds[doors], seen.at, goals[agent]).err();
            trip.follow(&seen, (frames, is_starved.then_some(STARVED_FRAMES)), own);
        }
        if trips.iter().all(|trip| trip.is_over) {
            break;
        }
        peace(&mut *players);
    }
}

#[test]
fn in_ten_thousand_hostile_games_no_rule_is_broken_and_all_arrive_who_can() {
    let on_level = |seed: u32| {
        let mut random = Rng::with_seed(seed.into());
        let has =
            |&feature: &Feature| random.u8(..4) < if feature == Feature::Doors { 3 } else { 1 };
        let features = Vec::from_iter(Feature::ALL.into_iter().filter(has));
        let scenes =
            [(); 2].map(|()| Scene::with_doors(&features, seed, random.u8(..) & random.u8(..)));
        let mut games = Games { scenes: scenes.each_ref(), seed, results: Vec::new() };
        check_all(scenes.each_ref(), &mut games);
        games.results
    };
    let results: Vec<_> = (0..LEVELS).into_par_iter().flat_map_iter(on_level).collect();
    let faults = results.iter().filter(|it| !it.1).count();
    let pathfinders = BTreeSet::from_iter(results.iter().map(|it| &it.0));
    assert_eq!(faults, 0, "of {} games", results.len());
    assert!(
        results.len() >= 10_000 && pathfinders.len() == 20,
        "{} games, on {pathfinders:?}",
        results.len()
    );
}
