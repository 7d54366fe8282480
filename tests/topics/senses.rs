//! Senses, influence and terrain analysis.

use nav_core::motion::Fixed;
use nav_core::tactics::{Awareness, Chokes, Cover, InfluenceMap, Signal, Skill, Spread, Vision};
use nav_core::{Cell, Direction, Grid, Point, SearchError};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{all_cells, draw, noise, random_query, step_cost, steps};
use thimble_tests::jobs::{run_sliced, slicings};
use thimble_tests::plane::{is_in_the_open, position};

#[test]
fn skill_scales_aim_reaction_and_what_is_known_unsensed() {
    let row = |level| {
        let skill = Skill::new(level);
        (skill.aim_error::<Fixed>().to_bits(), skill.reaction(), skill.hunch(), skill.sixth_sense())
    };
    assert_eq!(
        [0, 50, 100, 200].map(row),
        [(16_384, 60, 0, 0), (8_192, 35, 60, 512), (0, 10, 120, 1_024), (0, 10, 120, 1_024)]
    );

    // The thief is seen once, and runs east a unit a frame.
    let guard = Point::from_units(0, 50);
    let beliefs = |level| {
        let mut awareness = Awareness::new();
        awareness.sense(Point::from_units(0, 0));
        let frames = (1..200).map(|frame| {
            awareness.elapse(1, Skill::new(level));
            awareness.intuit(Skill::new(level), guard, Point::from_units(frame, 0));
            awareness.belief().map(|it| it.position.x / 256)
        });
        let frames = Vec::from_iter(frames);
        (frames.iter().position(Option::is_some).unwrap() + 1, frames[198].unwrap())
    };
    assert_eq!([0, 50, 100].map(beliefs), [(60, 0), (35, 59), (10, 119)]);
    let is_noticed = |level| {
        let mut awareness = Awareness::new();
        (0..2).for_each(|_| {
            awareness.elapse(100, Skill::new(level));
            awareness.intuit(Skill::new(level), guard, Point::from_units(3, 50));
        });
        awareness.belief().is_some()
    };
    assert_eq!([50, 100].map(is_noticed), [false, true]);
}

#[test]
fn a_lost_target_is_reckoned_to_hold_its_course_until_it_is_forgotten() {
    let (mut awareness, far) = (Awareness::new(), Point::from_units(99, 99));
    for (x, frames) in [(1, 10), (3, 60)] {
        awareness.sense(Point::from_units(x, 5));
        awareness.elapse(frames, Skill::new(0));
        awareness.intuit(Skill::new(0), Point::default(), far);
    }
    assert_eq!(
        awareness.belief().map(|it| (it.position, it.age)),
        Some((Point::from_units(3, 5), 60))
    );
    assert_eq!(awareness.reckon(), Some(Point::from_units(15, 5)));
    awareness.forget();
    assert_eq!((awareness.belief(), awareness.reckon()), (None, None));
}

#[test]
fn a_signal_with_too_little_memory_says_so() {
    let level = Level::from_fn(40, 40, |_| true).unwrap();
    let (mut signal, middle) = (Signal::<81, 32>::new(), Cell::new(20, 20));
    assert_eq!(signal.start(&level, middle, 5).and_then(|()| signal.finish(&level)), Ok(()));
    assert_eq!(signal.start(&level, middle, 6), Err(SearchError::TooManyCells));
    assert_eq!(signal.strength(middle), 0);
    let mut signal = Signal::<81, 8>::new();
    assert_eq!(
        signal.start(&level, middle, 5).and_then(|()| signal.finish(&level)),
        Err(SearchError::OpenListFull)
    );
}

#[test]
fn doors_and_the_mouths_of_passages_are_chokes_and_nooks_and_wide_gaps_are_not() {
    let (level, ..) = draw(
        "....###....#.... ...........#.... ....###......... #.#####......... #######......... ........##..#### ........#.......",
    );
    let mut chokes = Chokes::new(2);
    let found = std::iter::from_fn(|| chokes.next_choke(&level))
        .map(|it| (it.first.x, it.first.y, it.direction, it.width));
    let (east, south) = (Direction::East, Direction::South);
    assert_eq!(
        Vec::from_iter(found),
        [(4, 1, south, 1), (6, 1, south, 1), (6, 5, south, 2), (10, 5, east, 2), (12, 6, south, 1)]
    );
}

#[test]
fn cover_is_the_nearest_cell_behind_a_wall() {
    let (level, agent, threat) = draw("......... G..#..#.. ......... ......S..");
    let cover = |strength| {
        let mut reach = Signal::<36, 32>::new();
        reach.start(&level, agent, strength).and_then(|()| reach.finish(&level)).unwrap();
        let mut cover = Cover::new(threat.centre());
        run_sliced(&[1], |budget| cover.step(&level, &reach, budget)).0
    };
    assert_eq!([2, 9].map(cover), [None, Some(Cell::new(4, 1))]);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(300))]

    #[test]
    fn a_target_is_seen_if_it_is_in_the_cone_and_no_wall_is_between(
        (level, eye, _) in random_query(),
        (range, degrees, heading) in (1..25_u8, 0..400_u16, 0.0..360.0_f64),
    ) {
        let (level, (sine, cosine)) = (level.with_moves(nav_core::Moves::default()), heading.to_radians().sin_cos());
        // Off the centre, no line passes exactly through a corner.
        let eye = Point { x: eye.centre().x + 7, y: eye.centre().y + 2 };
        let facing = Point { x: (cosine * 4_000.0) as i32, y: (sine * 4_000.0) as i32 };
        for target in level.open_cells().filter(|&it| it != eye.cell()).map(Cell::centre) {
            let (x, y) = (f64::from(target.x - eye.x), f64::from(target.y - eye.y));
            let angle = (y * cosine - x * sine).atan2(x * cosine + y * sine).abs().to_degrees();
            let margins = [f64::from(degrees) / 2.0 - angle, (f64::from(range) * 256.0 - x.hypot(y)) / 2.0];
            let is_seen = Vision::new(range, degrees).look(eye, facing, target).finish(&level);
            let is_clear = is_in_the_open(&level, &[eye, target].map(position));
            assert!(margins.iter().any(|it| it.abs() < 0.7) || is_seen == (is_clear && margins.iter().all(|&it| it > 0.0)));
        }
    }

    #[test]
    fn a_signal_fades_by_one_a_move_and_leads_to_its_source((level, source, stale) in random_query(), strength in 0..30_u8, slices in slicings()) {
        let mut signal = Signal::<400, 160>::new();
        for (source, strength) in [(stale, 200), (source, strength)] {
            signal.start(&level, source, strength).unwrap();
            run_sliced(&slices, |budget| signal.step(&level, budget)).0.unwrap();
        }
        let moves = dijkstra_all(&source, |&cell| steps(&level, cell).map(|(to, _)| (to, 1_u16)));
        for cell in all_cells(&level) {
            let expected = if cell == source { Some(0) } else { moves.get(&cell).map(|it| it.1) }.filter(|&it| it < strength.into());
            assert_eq!(signal.distance(cell), expected);
            let next = signal.next(&level, cell).filter(|&to| step_cost(&level, cell, to).is_some());
            assert_eq!(next.and_then(|to| signal.distance(to)), expected.and_then(|it| it.checked_sub(1)));
        }
    }

    #[test]
    fn a_pass_of_influence_is_the_same_as_with_two_buffers((level, ..) in random_query(), (share, lost, seed) in any::<(u8, u8, u32)>(), slices in slicings()) {
        let mut map = InfluenceMap::<20, 20>::new();
        level.open_cells().for_each(|it| _ = map.add(it, noise(seed, u32::from(it.y * 20 + it.x)) as u8 & [0, 255][usize::from(it.x + it.y) % 3 / 2]));
        for _ in 0..3 {
            let (old, part) = (map.clone(), f64::from(share) / 256.0);
            run_sliced(&slices, |budget| map.step(&level, Spread::new(share, lost), budget));
            for cell in all_cells(&level) {
                let inflows = steps(&level, cell).map(|(from, cost)| f64::from(old.at(from)) * part * if cost == 12 { 1.0 } else { part.midpoint(1.0) });
                assert_eq!(map.at(cell), inflows.fold(f64::from(old.at(cell)) * (1.0 - f64::from(lost) / 256.0), f64::max) as u8);
            }
        }
        assert!(!map.add(Cell::new(20, 0), 1) && !level.contains(Cell::new(20, 0)));
    }
}
