//! Fields as a game uses them: with sources that move or are solid, and with a crowd to guide.

use std::iter::successors;

use nav_core::search::{CompactField, padded_cells};
use nav_core::{
    Budget, Cell, Cost, Crowd, Destination, Grid, GridSearch, Habits, LinkKind, Moves, Overlay,
    Progress, SearchError, Teleporter, Terrain,
};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{self, all_cells, draw, noise, random_cell, random_query};
use thimble_tests::jobs::run_pieces;

type Field = CompactField<{ padded_cells(40, 20) }, 512>;

fn walk(field: &Field, level: &Level, from: Cell) -> Vec<Cell> {
    let cells = Vec::from_iter(successors(Some(from), |&at| field.next(level, at)).take(2_000));
    assert!(
        cells.len() < 2_000 && grids::step_costs(level, &cells).count() == cells.len() - 1,
        "{cells:?}"
    );
    cells
}

proptest! {
    #![proptest_config(thimble_tests::seeded(200))]

    #[test]
    fn until_a_new_flood_comes_each_cell_keeps_a_move_to_the_old_source_or_the_new((level, old, new) in random_query(), pieces in 0..500_usize) {
        let mut field = Field::new();
        field.start_towards(&level, Cost::MAX).unwrap();
        field.finish(&level, &[old]).unwrap();
        let before = field.clone();
        field.start_towards(&level, Cost::MAX).unwrap();
        assert!(all_cells(&level).all(|cell| field.next(&level, cell) == before.next(&level, cell) && field.cost(cell).is_none()));
        let mut has_ended = false;
        run_pieces(pieces, |budget| field.step(&level, &[new], budget).map(|_| has_ended = true));
        let is_joined = before.cost(new).is_some();
        for cell in all_cells(&level).filter(|&it| before.cost(it).is_some()) {
            let end = *walk(&field, &level, cell).last().unwrap();
            assert!(match (has_ended, is_joined) {
                (true, false) => end == cell,
                (true, true) => end == new,
                _ => end == old || end == new,
            });
        }
    }

    #[test]
    fn a_solid_source_draws_each_part_of_the_level_to_its_nearest_cell((level, ..) in random_query(), source in random_cell()) {
        let source = Cell::new(source.x % level.width(), source.y % level.height());
        let (level, mut field) = (grids::edited(&level, &[(source, false)]), Field::new());
        field.start_towards(&level, Cost::MAX).unwrap();
        field.finish(&level, &[source]).unwrap();
        let gap = |cell: &Cell| cell.x.abs_diff(source.x).pow(2) + cell.y.abs_diff(source.y).pow(2);
        for cell in level.open_cells().step_by(5) {
            assert_eq!(walk(&field, &level, cell).last().map(gap), grids::distances(&level, cell).keys().map(gap).min());
        }
    }

    #[test]
    fn nobody_flees_onto_a_threat_at_any_moment_and_all_end_further_off((level, a, b) in random_query(), pieces in 0..1_500_usize, limit in prop::sample::select(vec![50, u32::MAX])) {
        let (mut field, threats) = (Field::new(), [a, b]);
        let distances = threats.map(|it| grids::distances(&level, it));
        let distance = |cell: &Cell| distances.iter().filter_map(|it| it.get(cell)).min().map(|&it| it.min(limit));
        for pieces in [pieces, usize::MAX, pieces] {
            field.start_away(&level, Cost(limit)).unwrap();
            run_pieces(pieces, |budget| field.step(&level, &threats, budget).map(Result::unwrap));
            assert!(all_cells(&level).filter_map(|cell| field.next(&level, cell)).all(|next| !threats.contains(&next)));
            for cell in level.open_cells().filter(|it| pieces == usize::MAX && distance(it).is_some_and(|it| it + 17 < limit)) {
                let end = *walk(&field, &level, cell).last().unwrap();
                assert!(distance(&end) >= distance(&cell) || limit == 50, "{cell:?} to {end:?}");
                let is_cornered = grids::steps(&level, end).all(|(next, _)| distance(&next) <= distance(&end));
                assert!(is_cornered || limit == 50 || level.moves() != Moves::default() && level.moves() != Moves::Four, "{cell:?} to {end:?}");
            }
        }
    }
}

#[test]
fn a_monster_beside_the_player_in_a_corridor_backs_away() {
    let (level, mut field) = (Level::from_fn(40, 1, |_| true).unwrap(), Field::new());
    for monster in [1, 3, 8] {
        field.start_away(&level, Cost::MAX).unwrap();
        field.finish(&level, &[Cell::new(monster + 1, 0)]).unwrap();
        assert_eq!(field.next(&level, Cell::new(monster, 0)), Some(Cell::new(monster - 1, 0)));
    }
}

#[test]
fn a_field_that_is_started_in_every_frame_reaches_its_far_cells_and_reports_a_failure() {
    let (level, far) = (Level::from_fn(40, 20, |_| true).unwrap(), Cell::new(39, 19));
    let (mut field, mut cramped, mut failures) =
        (Field::new(), CompactField::<{ padded_cells(40, 20) }, 4>::new(), 0);
    let has_move = Vec::from_iter((0..300).map(|frame| {
        let player = [Cell::new(frame % 2, 0)];
        field.start_towards(&level, Cost::MAX).unwrap();
        cramped.start_towards(&level, Cost::MAX).unwrap();
        let _ = field.step(&level, &player, &mut Budget::new(3_000));
        failures += usize::from(
            cramped.step(&level, &player, &mut Budget::new(500))
                == Err(SearchError::OpenListFull).into(),
        );
        field.next(&level, far).is_some()
    }));
    assert!(has_move[100..].iter().all(|&it| it) && failures > 0);
}

/// Plays so many frames, in each of which the field is started again. Nobody may break a rule or go too fast.
fn play(
    (crowd, field): (&mut Crowd<GridSearch<800, 64>, 8>, &mut Field),
    (level, is_away): (&Level, bool),
    credits: u32,
    frames: impl Iterator<Item = (Cell, Overlay<4>)>,
) {
    for (player, doors) in frames {
        let (world, budget) = (&doors.on(level), &mut Budget::new(credits));
        let cells = |crowd: &Crowd<_, 8>| {
            Vec::from_iter(crowd.agents().map(|it| crowd.position(it).unwrap()))
        };
        let before = cells(crowd);
        if is_away {
            field.start_away(world, Cost::MAX)
        } else {
            field.start_towards(world, Cost::MAX)
        }
        .unwrap();
        let _ = field.step(world, &[player], budget);
        crowd.follow(world, field, budget);
        crowd.update(world, budget);
        for (from, to) in before.into_iter().zip(cells(crowd)) {
            // One that a door has shut on may walk out.
            let way_out = grids::overlay(&[(from.cell(), true)]);
            let open = way_out.on(world);
            let is_allowed = from.cell() == to.cell()
                || grids::step_cost(&open, from.cell(), to.cell()).is_some();
            assert!(from.distance(to) <= 66 && is_allowed, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_crowd_chases_through_swinging_doors_and_then_flees() {
    for (seed, credits) in (0..24).zip([1_500, 7_000, 1_000_000].into_iter().cycle()) {
        let level = Level::from_fn(20, 12, |it| {
            !noise(seed, u32::from(it.y * 20 + it.x)).is_multiple_of(5)
        })
        .unwrap();
        let level = level.with_moves(Moves::ALL[seed as usize % 4]);
        let middle = level.open_cells().nth(100).unwrap();
        let mut places = Vec::from_iter(grids::distances(&level, middle).into_keys());
        places.sort_by_key(|it| (it.y, it.x));
        let pick = |index: u32| places[noise(seed, index) as usize % places.len()];
        let (mut crowd, mut field) = (Crowd::new(GridSearch::new()), Field::new());
        let agents =
            Vec::from_iter((0..8).map(|it| crowd.add(pick(it).centre(), Habits::new(64)).unwrap()));
        let hostile = |frames: std::ops::Range<u32>| {
            frames.map(|frame| {
                let mut doors = Overlay::new();
                (0..4).for_each(|door| doors.block(pick(1_000 + frame / 9 + door)).unwrap());
                (pick(frame / 7), doors)
            })
        };
        // They are on other journeys when they are told to follow.
        agents.iter().for_each(|&it| crowd.go(it, Destination::At(pick(99).centre())).unwrap());
        play((&mut crowd, &mut field), (&level, false), credits, hostile(0..30));
        agents.iter().for_each(|&it| crowd.go(it, Destination::Field).unwrap());
        play((&mut crowd, &mut field), (&level, false), credits, hostile(30..200));
        let peace =
            || (0..if credits < 2_000 { 2_500 } else { 400 }).map(|_| (middle, Overlay::new()));
        play((&mut crowd, &mut field), (&level, false), credits, peace());
        for &agent in &agents {
            assert_eq!(
                (crowd.position(agent), crowd.progress(agent)),
                (Ok(middle.centre()), Ok(Progress::Arrived)),
                "seed {seed}"
            );
            assert_eq!(crowd.destination(agent), Ok(Some(Destination::Field)));
        }
        play((&mut crowd, &mut field), (&level, true), credits, peace());
        let gap = |agent| crowd.position(agent).unwrap().distance(middle.centre());
        assert!(agents.iter().all(|&it| gap(it) >= 256), "seed {seed}");
    }
}

#[test]
fn a_follower_keeps_its_speed_takes_a_teleporter_and_says_when_it_is_cut_off() {
    let (level, start, goal) = draw("S.......#.G#.");
    let gate = [Teleporter::new(Cell::new(7, 0), Cell::new(9, 0), Cost(12))];
    let (terrain, mut field) = (Terrain::new(&level).with_teleporters(&gate), Field::new());
    field.start_towards(&terrain, Cost::MAX).unwrap();
    field.finish(&terrain, &[goal]).unwrap();
    let mut crowd = Crowd::<_, 2>::new(nav_core::search::DStar::<0, 0>::new());
    let [runner, outcast] =
        [start, Cell::new(12, 0)].map(|it| crowd.add(it.centre(), Habits::new(32)).unwrap());
    [runner, outcast].into_iter().for_each(|it| crowd.go(it, Destination::Field).unwrap());
    let mut has_teleported = false;
    let frames = (1..200).find(|_| {
        crowd.follow(&terrain, &field, &mut Budget::new(5_000));
        crowd.update(&terrain, &mut Budget::new(5_000));
        has_teleported |=
            crowd.link(runner).unwrap().is_some_and(|it| it.kind == LinkKind::Teleport);
        crowd.progress(runner) == Ok(Progress::Arrived)
    });
    // Eight steps of eight frames each, and the teleport.
    assert!(has_teleported && matches!(frames, Some(65..=67)), "{frames:?}");
    assert_eq!(
        (crowd.position(runner), crowd.progress(outcast)),
        (Ok(goal.centre()), Ok(Progress::Failed(SearchError::NoPath)))
    );
}

/// Plays so many frames on a budget that spreads each flood over several, and starts the field in each.
fn play_slowly(
    crowd: &mut Crowd<(), 8>,
    field: &mut Field,
    (level, is_away): (&Level, bool),
    player: Cell,
    frames: u32,
) {
    for _ in 0..frames {
        if is_away {
            field.start_away(level, Cost::MAX)
        } else {
            field.start_towards(level, Cost::MAX)
        }
        .unwrap();
        assert!(!matches!(
            field.step(level, &[player], &mut Budget::new(4_000)),
            std::task::Poll::Ready(Err(_))
        ));
        crowd.follow(level, field, &mut Budget::new(20_000));
        crowd.update(level, &mut Budget::new(20_000));
        assert!(!is_away || crowd.agents().all(|it| crowd.position(it).unwrap().cell() != player));
    }
}

fn followers(cells: impl Iterator<Item = Cell>) -> Crowd<(), 8> {
    let mut crowd = Crowd::new(());
    for cell in cells {
        let agent = crowd.add(cell.centre(), Habits::new(64)).unwrap();
        crowd.go(agent, Destination::Field).unwrap();
    }
    crowd
}

#[test]
fn a_chaser_that_is_cut_off_says_so_though_the_field_never_rests() {
    let level = Level::from_fn(20, 12, |cell| cell.x != 4).unwrap();
    let (mut crowd, mut field) = (followers([Cell::new(0, 0)].into_iter()), Field::new());
    let bat = crowd.agents().next().unwrap();
    for (player, progress) in
        [(3, Progress::Arrived), (9, Progress::Failed(SearchError::NoPath)), (1, Progress::Arrived)]
    {
        play_slowly(&mut crowd, &mut field, (&level, false), Cell::new(player, 3), 150);
        assert_eq!(crowd.progress(bat), Ok(progress));
    }
}

#[test]
fn those_who_flee_a_threat_that_stands_come_to_rest_though_the_field_is_started_in_every_frame() {
    for seed in 0..20 {
        let level = Level::from_fn(20, 12, |it| {
            !noise(seed, u32::from(it.y * 20 + it.x)).is_multiple_of(4)
        })
        .unwrap();
        let (mut crowd, mut field) =
            (followers(level.open_cells().skip(61).step_by(10).take(8)), Field::new());
        let player = level.open_cells().nth(95).unwrap();
        let places =
            |crowd: &Crowd<(), 8>| Vec::from_iter(crowd.agents().map(|it| crowd.position(it)));
        play_slowly(&mut crowd, &mut field, (&level, true), player, 1_500);
        let before = places(&crowd);
        for _ in 0..30 {
            play_slowly(&mut crowd, &mut field, (&level, true), player, 7);
            assert_eq!(places(&crowd), before, "seed {seed}");
        }
    }
}

#[test]
fn nobody_flees_through_a_threat_that_has_moved_since_the_flood_began() {
    let level = Level::from_fn(40, 12, |cell| cell.y == 0 || cell.x > 20).unwrap();
    let (mut crowd, mut field) = (followers([Cell::new(3, 0)].into_iter()), Field::new());
    field.start_away(&level, Cost::MAX).unwrap();
    field.finish(&level, &[Cell::new(0, 0)]).unwrap();
    field.start_away(&level, Cost::MAX).unwrap();
    assert!(field.step(&level, &[Cell::new(0, 0)], &mut Budget::new(1_000)).is_pending());
    play_slowly(&mut crowd, &mut field, (&level, true), Cell::new(12, 0), 300);
    assert!(crowd.agents().all(|it| crowd.position(it).unwrap().cell().x < 12));
}
