//! Probabilistic smart terrain, on the plausibility benchmarks of Sullins (2011) and on random levels.

use nav_core::tactics::{Hunt, Probability, Signal, expected_distance};
use nav_core::{Cell, Moves};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::draw;
use thimble_tests::jobs::{WHOLE, run_sliced};
use thimble_tests::motion::real;

const ROOMS: usize = 8;

#[derive(Clone, Copy)]
enum Tactic {
    Team,
    /// Each guard weighs all rooms as if it were the only one.
    Alone,
    NearestRoom,
}

struct Scene<const GUARDS: usize> {
    level: Level,
    guards: [Cell; GUARDS],
    signals: Vec<Signal<1_600>>,
    chances: [Probability; ROOMS],
}

impl<const GUARDS: usize> Scene<GUARDS> {
    fn new(level: Level, guards: [Cell; GUARDS], rooms: &[(Cell, u16)]) -> Self {
        let signal = |&(cell, _): &(Cell, u16)| {
            let mut signal = Signal::new();
            signal.start(&level, cell, 255).and_then(|()| signal.finish(&level)).unwrap();
            signal
        };
        let chances =
            std::array::from_fn(|at| Probability::ratio(rooms.get(at).map_or(0, |it| it.1), 100));
        Self { signals: rooms.iter().map(signal).collect(), level, guards, chances }
    }

    /// Guards are `A` on, and rooms `1` on, with these percentages.
    fn drawn(picture: &str, percentages: &[u16]) -> Self {
        let find = |mark: u8| draw(&picture.replace(char::from(mark), "S")).1;
        let rooms = Vec::from_iter((b'1'..).map(find).zip(percentages.iter().copied()));
        Self::new(
            draw(picture).0.with_moves(Moves::Four),
            std::array::from_fn(|at| find(b'A' + at as u8)),
            &rooms,
        )
    }

    /// For each room, the move at which it was searched and the guard that did it.
    fn search(&self, tactic: Tactic, slices: &[u32]) -> Vec<Option<(u32, usize)>> {
        let distance = |room: usize, cell| self.signals[room].distance(cell);
        let (mut guards, mut searched) = (self.guards, vec![None; self.signals.len()]);
        let (mut team, mut loners) =
            (Hunt::<GUARDS, ROOMS>::new(), [const { Hunt::<1, ROOMS>::new() }; GUARDS]);
        *team.probabilities_mut() = self.chances;
        for moves in 0..1_500 {
            let mut left = self.chances;
            for (room, entry) in searched.iter_mut().enumerate() {
                *entry = entry.or(guards
                    .iter()
                    .position(|&it| distance(room, it) == Some(0))
                    .map(|it| (moves, it)));
                left[room] = entry.map_or(left[room], |_| Probability::NEVER);
            }
            if searched.iter().all(Option::is_some) {
                break;
            } else if let Tactic::Team = tactic {
                team.start();
                run_sliced(slices, |budget| team.step(&self.level, &guards, distance, budget));
                assert_eq!(*team.probabilities_mut(), left);
            }
            guards = std::array::from_fn(|guard| {
                let (at, loner) = (guards[guard], &mut loners[guard]);
                let next = match tactic {
                    Tactic::Team => team.next(guard),
                    Tactic::Alone => {
                        *loner.probabilities_mut() = left;
                        loner.start();
                        loner.finish(&self.level, &[at], distance);
                        loner.next(0)
                    }
                    Tactic::NearestRoom => {
                        let open = self.signals.iter().zip(&searched).filter(|it| it.1.is_none());
                        open.min_by_key(|it| it.0.distance(at))
                            .and_then(|it| it.0.next(&self.level, at))
                    }
                };
                next.expect("a guard stands idle while a room is left")
            });
        }
        searched
    }
}

#[test]
fn a_guard_leaves_the_nearer_and_likelier_room_to_one_that_can_cover_it() {
    let scene = Scene::<2>::drawn("2#####1### .#####.### ....A....B", &[50, 40]);
    assert_eq!(scene.search(Tactic::Team, &[1]), [Some((5, 1)), Some((6, 0))]);
    assert_eq!(scene.search(Tactic::NearestRoom, WHOLE), [Some((4, 0)), Some((13, 1))]);
}

#[test]
fn a_guard_goes_straight_to_a_room_that_is_far_likelier() {
    let scene = Scene::<2>::drawn("2#####1### .#####.### ....A....B", &[95, 5]);
    assert_eq!(scene.search(Tactic::Team, WHOLE)[0], Some((4, 0)));
}

#[test]
fn a_guard_that_is_nearest_to_neither_room_comes_up_and_takes_one() {
    let scene =
        Scene::<2>::drawn("1.......2 ####.#### ####A#### ####.#### ####.#### ####B####", &[50, 50]);
    let mut searched = scene.search(Tactic::Team, WHOLE);
    searched.sort();
    assert_eq!(searched, [Some((6, 0)), Some((9, 1))]);
}

const MANSION: &str = "
    .....#.....#.....#.....
    ..1..#..2..#..3..#..4..
    ##.#####.#####.#####.##
    A......................
    ..........B............
    ......................C
    ###.#######.#######.###
    ...5...#...6...#...7...
    .......#.......#.......";

#[test]
fn three_guards_search_all_seven_rooms_and_converge_on_the_player() {
    let scene = Scene::<3>::drawn(MANSION, &[20, 10, 10, 20, 10, 20, 10]);
    let searched = scene.search(Tactic::Team, &[700]);
    assert!(searched.iter().all(|it| it.is_some_and(|(moves, _)| moves <= 24)), "{searched:?}");
    assert!((0..3).all(|guard| searched.iter().flatten().any(|it| it.1 == guard)));

    let (mut hunt, mut guards) = (Hunt::<3, ROOMS>::new(), scene.guards);
    *hunt.probabilities_mut() = scene.chances;
    hunt.found(4);
    for _ in 0..21 {
        hunt.start();
        hunt.finish(&scene.level, &guards, |room, cell| scene.signals[room].distance(cell));
        guards = std::array::from_fn(|guard| hunt.next(guard).unwrap_or(guards[guard]));
    }
    assert_eq!(guards, [Cell::new(3, 7); 3]);
}

#[test]
fn on_random_levels_a_team_finds_the_player_sooner_and_searches_every_room() {
    let mut totals = [0.0; 3];
    for seed in 0..1_000 {
        // Five rows of five rooms, with a door in most walls.
        let mut random = fastrand::Rng::with_seed(seed);
        let doors = [(); 72].map(|()| random.u16(1..7));
        let is_door = |wall: u16, along: u16, kind: u16| {
            along % 6 == doors[usize::from(kind + wall + along / 6)] && !wall.is_multiple_of(30)
        };
        let is_open = |Cell { x, y }| match (x % 6, y % 6) {
            (0, _) => is_door(x, y, 0),
            (_, 0) => is_door(y, x, 36),
            _ => true,
        };
        let level =
            Level::from_fn(31, 31, is_open).unwrap().with_moves(Moves::ALL[seed as usize % 2 * 3]);
        let mut cells =
            Vec::from_iter(thimble_tests::grids::distances(&level, Cell::new(15, 15)).into_keys());
        cells.sort_by_key(|cell| (cell.y, cell.x));
        random.shuffle(&mut cells);
        let rooms = Vec::from_iter(
            cells[3..random.usize(7..=3 + ROOMS)].iter().map(|&it| (it, random.u16(3..30))),
        );
        let scene = Scene::new(level, [cells[0], cells[1], cells[2]], &rooms);
        for (total, tactic) in
            totals.iter_mut().zip([Tactic::Team, Tactic::Alone, Tactic::NearestRoom])
        {
            // The mean over where the player may be.
            let moves = scene
                .search(tactic, WHOLE)
                .into_iter()
                .map(|it| it.expect("a room was never searched").0);
            let weighted =
                moves.zip(&rooms).map(|(moves, room)| moves * u32::from(room.1)).sum::<u32>();
            *total +=
                f64::from(weighted) / f64::from(rooms.iter().map(|it| it.1).sum::<u16>()) / 1_000.0;
        }
    }
    println!("mean moves for a team, guards alone, and nearest rooms: {totals:.2?}");
    assert!(totals[0] < 0.95 * totals[1] && totals[0] < 0.95 * totals[2], "{totals:?}");
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_000))]

    #[test]
    fn an_expected_distance_is_the_formulas(targets in prop::collection::vec((0..60_u16, 0..=32_768_u16), 0..20), limit in 0..300_u16) {
        let term = |d| targets.iter().filter(|it| it.0 < d).map(|it| 1.0 - f64::from(it.1) / 32_768.0).product::<f64>();
        let fixed = Vec::from_iter(targets.iter().map(|it| (it.0, Probability::ratio(it.1, 32_768))));
        assert!((real(expected_distance(&fixed, limit)) - (0..=limit).map(term).sum::<f64>()).abs() < 0.003);
    }
}
