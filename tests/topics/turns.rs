//! Reach, strikes, threat and a side's orders, against plain versions.

#[path = "../../nav-core/examples/skirmish/skirmish/mod.rs"]
#[expect(dead_code, reason = "nothing is drawn")]
mod skirmish;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use nav_core::space::CellSet;
use nav_core::turns::{
    Battle, Passage, Prospect, Reach, Strikes, Tactician, Tactics, Threat, Unit, reach_cells,
};
use nav_core::{Budget, Cell, Grid, Hexagons, Moves, SearchError, Stagger};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::battles::{MOST_POINTS, Melee, price, random_melee};
use thimble_tests::grids::{RANDOM_CELLS, all_cells, step_cost, steps, steps_apart};
use thimble_tests::seeded;

use self::skirmish::{Ai, Skirmish, squares};

const REACH: usize = reach_cells(MOST_POINTS);

/// What is left to pay from a cell to the nearest of a unit's goals, over the bare terrain.
fn way_left(melee: &Melee, number: usize, from: Cell) -> Option<u32> {
    let unit = melee.unit(number).unwrap();
    let enemies = melee.standing().filter(|(_, it)| it.side != unit.side).map(|(_, it)| it.cell);
    let goals = melee.goal(number).map_or_else(|| enemies.collect(), |goal| vec![goal]);
    let cost = |cell| match goals.contains(&cell) {
        true => Some(1),
        false => melee
            .terrain_cost(number, cell)
            .filter(|&it| it <= unit.points)
            .map(|it| it.max(1).into()),
    };
    let onward = |&at: &Cell| {
        Vec::from_iter(steps(&melee.level, at).filter_map(|(to, _)| Some((to, cost(to)?))))
    };
    cost(from).filter(|_| goals.iter().all(|&goal| melee.level.is_open(goal)))?;
    dijkstra(&from, onward, |at| goals.contains(at)).map(|(_, cost)| cost)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn reach_paths_and_strikes_equal_a_plain_dijkstras(melee in random_melee()) {
        let (level, mut reach) = (&melee.level, Reach::<REACH>::new());
        for (number, unit) in melee.standing() {
            let asked = RefCell::new(BTreeSet::new());
            let passage = |cell| {
                assert!(asked.borrow_mut().insert(cell), "asked twice");
                melee.passage(number, cell)
            };
            reach.find(level, passage, unit.cell, unit.points).unwrap();
            let (listed, expected) = (Vec::from_iter(reach.cells()), melee.reach(number));
            prop_assert!(listed.is_sorted_by_key(|it| it.1) && listed.len() == expected.len());
            prop_assert_eq!(&BTreeMap::from_iter(listed), &expected);
            for cell in all_cells(level) {
                prop_assert_eq!(reach.cost(cell), expected.get(&cell).copied());
                let paid = reach.path::<16>(cell).map(|path| {
                    let cells = Vec::from_iter([path.cell()].into_iter().chain(path));
                    assert_eq!((cells[0], cells[cells.len() - 1]), (unit.cell, cell));
                    let pay = |&[from, to]: &[Cell; 2]| {
                        assert!(to == cell || !matches!(melee.passage(number, to), Passage::Ends(_)));
                        step_cost(level, from, to).and(price(melee.passage(number, to))).unwrap()
                    };
                    cells.array_windows().map(pay).sum::<u32>() as u8
                });
                prop_assert_eq!(paid, reach.cost(cell));
            }
            let mut struck = CellSet::<1, 20>::new();
            Strikes::new(unit.range.clone()).finish(level, &reach, &mut struck).unwrap();
            prop_assert_eq!(Vec::from_iter(struck.iter()), melee.strikes(number));
        }
    }

    #[test]
    fn threat_adds_each_unit_once_where_it_could_strike(melee in random_melee(), side in 0..3_u8) {
        let mut threat = Threat::<RANDOM_CELLS, REACH>::new();
        threat.find(&melee.level, &melee, side).unwrap();
        let found = BTreeMap::from_iter(all_cells(&melee.level).map(|cell| (cell, threat.at(cell))));
        prop_assert_eq!(found, melee.threat(|it| it == side));
        prop_assert_eq!(threat.at(Cell::new(melee.level.width(), 0)), 0);
    }

    #[test]
    fn each_order_has_the_best_score_or_else_comes_nearest_to_the_goal(mut melee in random_melee()) {
        let mut tactician = Tactician::<RANDOM_CELLS, REACH>::new();
        for side in [0, 1, 2, 0] {
            let threat = melee.threat(|it| it != side);
            let due = Vec::from_iter(melee.standing().filter(|(_, it)| it.side == side).map(|it| it.0));
            tactician.start(&melee.level, side).unwrap();
            for number in due {
                let order = tactician.next_order(&melee.level, &melee).unwrap().unwrap();
                let (unit, reach) = (melee.unit(number).unwrap(), melee.reach(number));
                prop_assert_eq!((order.unit, tactician.reach().cost(order.place)), (number, reach.get(&order.place).copied()));
                let targets = melee.standing().filter(|&(other, it)| other != number && (it.side != side || melee.helps_friends(number)));
                let targets = Vec::from_iter(targets.map(Some).chain([None]));
                let rank = |place: Cell, target: Option<(usize, &Unit)>| {
                    target.is_none_or(|(_, it)| melee.is_in_range(&unit, place, it.cell)).then_some(())?;
                    Some((melee.worth(number, place, threat[&place], target.map(|it| it.0))?, Reverse(reach[&place])))
                };
                let best = reach.keys().flat_map(|&place| targets.iter().map(move |&it| (place, it))).filter_map(|(place, it)| rank(place, it)).max();
                let chosen = *targets.iter().find(|it| it.map(|it| it.0) == order.target).unwrap();
                prop_assert_eq!(rank(order.place, chosen), best);
                let enemies = melee.standing().filter(|(_, it)| it.side != side).map(|(_, it)| it.cell);
                let nearest = enemies.min_by_key(|&it| steps_apart(&melee.level, unit.cell, it));
                let lack = |place| nearest.map_or(0, |it| u32::from(*unit.range.start()).saturating_sub(steps_apart(&melee.level, place, it)));
                let has_shot = reach.keys().any(|&place| targets.iter().flatten().any(|(_, it)| melee.is_in_range(&unit, place, it.cell)));
                if best.is_none() && melee.goal(number).is_none() && !has_shot && lack(unit.cell) > 0 {
                    let rank = |place: Cell| (lack(place), threat[&place], reach[&place]);
                    prop_assert_eq!(Some(rank(order.place)), reach.keys().map(|&place| rank(place)).min());
                } else if best.is_none() && way_left(&melee, number, unit.cell).is_some() {
                    let rank = |place: Cell| Some((way_left(&melee, number, place)?, threat[&place], reach[&place]));
                    prop_assert_eq!(rank(order.place), reach.keys().filter_map(|&place| rank(place)).min());
                }
                melee.units[number].as_mut().unwrap().cell = order.place;
                if let Some(enemy) = order.target.filter(|&it| melee.unit(it).unwrap().side != side) {
                    melee.units[enemy] = None;
                }
            }
            prop_assert_eq!(tactician.next_order(&melee.level, &melee), Ok(None));
        }
    }
}

#[test]
fn a_slow_unit_backs_off_from_an_enemy_that_is_too_near_until_it_has_a_shot() {
    /// A catapult's column. Its enemy stands in the last.
    struct Siege(u16);

    impl Battle for Siege {
        fn unit_count(&self) -> usize {
            2
        }

        fn unit(&self, unit: usize) -> Option<Unit> {
            let cell = Cell::new([self.0, 6][unit], 0);
            Some(Unit { cell, side: unit as u8, gait: 0, points: 1, range: 4..=5, power: 1 })
        }

        fn passage(&self, _: usize, cell: Cell) -> Passage {
            if [self.0, 6].contains(&cell.x) { Passage::Blocked } else { Passage::Open(1) }
        }
    }

    impl Tactics for Siege {
        fn score(&self, prospect: &Prospect) -> Option<i32> {
            prospect.target.map(|_| 1)
        }

        fn terrain_cost(&self, _: usize, _: Cell) -> Option<u8> {
            Some(1)
        }
    }

    let level = Level::from_fn(7, 1, |_| true).unwrap();
    let (mut siege, mut tactician) = (Siege(5), Tactician::<7>::new());
    let orders = [(); 4].map(|()| {
        tactician.start(&level, 0).unwrap();
        let order = tactician.next_order(&level, &siege).unwrap().unwrap();
        siege.0 = order.place.x;
        (order.place.x, order.target)
    });
    assert_eq!(orders, [(4, None), (3, None), (2, Some(1)), (2, Some(1))]);
}

#[test]
fn memory_follows_the_steps_of_a_move_and_not_the_level_or_the_points() {
    let level = Level::from_fn(2_000, 2_000, |_| true).unwrap().with_moves(Moves::Four);
    let (mut reach, from) = (Reach::<{ reach_cells(3) }>::new(), Cell::new(1_000, 1_999));
    assert!(size_of_val(&reach) < 1_000);
    assert_eq!(reach.find(&level, |_| Passage::Open(64), from, 255), Ok(()));
    assert_eq!(reach.cells().count(), 1 + 3 + 5 + 7);
    assert_eq!(reach.find(&level, |_| Passage::Open(1), from, 5), Err(SearchError::OutOfRange));
    assert_eq!((reach.cells().count(), reach.cost(from)), (0, None));
    let off = reach.find(&level, |_| Passage::Open(1), Cell::new(0, 2_000), 1);
    assert_eq!(off, Err(SearchError::StartOffMap));
}

#[test]
fn a_long_move_has_its_whole_path_and_strikes_across_many_words() {
    let level =
        Level::from_fn(200, 3, |cell| cell.y != 1 || cell.x == 60).unwrap().with_moves(Moves::Four);
    let (mut reach, mut struck) =
        (Box::<Reach<{ reach_cells(126) }>>::default(), CellSet::<7, 3>::new());
    reach.find(&level, |_| Passage::Open(1), Cell::new(0, 0), 122).unwrap();
    let path = reach.path::<8>(Cell::new(0, 2)).unwrap();
    assert_eq!((path.clone().count(), path.last()), (122, Some(Cell::new(0, 2))));
    assert!(reach.path::<2>(Cell::new(0, 2)).unwrap().is_cut_off());
    Strikes::new(40..=40).finish(&level, &reach, &mut struck).unwrap();
    assert_eq!(struck.iter().filter(|cell| cell.y == 0).count(), 122 + 40 + 1);
    let small = Strikes::new(1..=1).finish(&level, &reach, &mut CellSet::<6, 3>::new());
    assert_eq!(small, Err(SearchError::TooManyCells));
}

#[test]
fn a_skirmish_is_fought_to_its_end_on_squares_and_on_each_layout_of_hexagons() {
    fn play(game: &mut Skirmish, level: &impl Grid) -> usize {
        let mut ai = Ai::new();
        let is_over = |turn: &usize| {
            ai.start(level, *turn as u8 % 2).unwrap();
            while game
                .think(&mut ai, level, &mut Budget::new(11_000))
                .map(Result::unwrap)
                .is_pending()
            {}
            let standing = game.soldiers.iter().filter(|it| it.health > 0);
            let cells =
                BTreeSet::from_iter(standing.map(|it| it.cell).filter(|&it| level.is_open(it)));
            assert_eq!(cells.len(), game.survivors(0) + game.survivors(1));
            game.survivors(0) == 0 || game.survivors(1) == 0
        };
        (0..100).find(is_over).expect("nobody wins")
    }
    for seed in 1..=10 {
        let mut game = Skirmish::EMPTY;
        game.set_up(seed);
        let ground = game.ground;
        let shares = [1, 2, 3, 0].map(|cost| ground.iter().filter(|&&it| it == cost).count() / 6);
        assert_eq!(shares, [60, 25, 10, 5]);
        assert!(play(&mut game, &squares(&ground)) > 4);
        game.set_up(seed);
        assert!(
            play(&mut game, &Hexagons::new(&squares(&ground), Stagger::ALL[seed as usize % 4])) > 4
        );
    }
}
