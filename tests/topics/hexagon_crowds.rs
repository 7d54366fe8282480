//! Crowds on hexagons: only by their sides, at one speed on the screen, and all the way.

use std::collections::BTreeSet;

use nav_core::crowd::{Passing, Sharing, Tiles};
use nav_core::pathfind::Lookup;
use nav_core::search::{CompactField, padded_cells};
use nav_core::*;
use thimble_bake::{Level, TableKind};
use thimble_tests::grids::{distances, noise, step_cost};

const AGENTS: usize = 48;

/// The open cells that can reach the middle, in a seeded order.
fn maze(seed: u32, one_in: u32) -> (Level, Vec<Cell>) {
    let roll = |Cell { x, y }: Cell| noise(seed, u32::from(y) << 16 | u32::from(x));
    let middle = Cell::new(12, 12);
    let level = Level::from_fn(24, 24, |cell| {
        cell.chebyshev(middle) < 2 || !roll(cell).is_multiple_of(one_in)
    })
    .unwrap();
    let level = level.with_hexagons(Stagger::ALL[seed as usize % 4]);
    let mut cells = Vec::from_iter(distances(&level, middle).into_keys());
    cells.sort_by_key(|&cell| (noise(roll(cell), 1), cell));
    (level, cells)
}

/// As it would be drawn with regular hexagons, a unit apart.
fn apart(stagger: Stagger, a: Point, b: Point) -> f64 {
    let Point { x, y } = stagger.to_screen(a) - stagger.to_screen(b);
    let (along, across) = if stagger.shifts_columns() { (y, x) } else { (x, y) };
    f64::from(along).hypot(f64::from(across) * 0.75_f64.sqrt()) / 256.0
}

/// Plays until all have arrived, and gives the frames and how near any two came. `update` is told the frame.
fn play<S, H: Sharing>(
    level: &Level,
    mut crowd: Crowd<S, AGENTS, Path<16>, H>,
    trips: &[(Cell, Destination, u8)],
    mut update: impl FnMut(&mut Crowd<S, AGENTS, Path<16>, H>, u32),
) -> (u32, f64) {
    let (stagger, mut least) = (level.stagger().unwrap(), f64::MAX);
    let agents = Vec::from_iter(trips.iter().map(|&(start, destination, speed)| {
        let agent = crowd.add(start.centre(), Habits::new(speed)).unwrap();
        crowd.go(agent, destination).unwrap();
        agent
    }));
    let mut places = Vec::from_iter(trips.iter().map(|trip| trip.0.centre()));
    for frame in 1..20_000 {
        update(&mut crowd, frame);
        for ((place, &agent), trip) in places.iter_mut().zip(&agents).zip(trips) {
            let (from, to) = (*place, crowd.position(agent).unwrap());
            assert!(
                from.cell() == to.cell() || step_cost(level, from.cell(), to.cell()).is_some(),
                "{from:?} to {to:?}"
            );
            // One that changes its mind between two centres cuts across, a little faster or slower.
            assert!(
                apart(stagger, from, to) * 256.0 <= f64::from(trip.2) * 1.25 + 3.0,
                "{from:?} to {to:?}"
            );
            *place = to;
        }
        let pairs = places
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| places[..at].iter().map(move |&b| apart(stagger, a, b)));
        least = pairs.fold(least, f64::min);
        if agents.iter().all(|&agent| crowd.progress(agent) == Ok(Progress::Arrived)) {
            return (frame, least);
        }
    }
    panic!("not all arrive on {stagger:?}");
}

fn trips(cells: &[Cell], speeds: &[u8]) -> Vec<(Cell, Destination, u8)> {
    let ends = cells.iter().zip(cells.iter().rev()).take(AGENTS.min(cells.len() / 6));
    ends.zip(speeds.iter().cycle())
        .map(|((&start, goal), &speed)| (start, Destination::At(goal.centre()), speed))
        .collect()
}

#[test]
fn an_agent_takes_as_long_for_a_step_in_any_of_the_six_directions() {
    for (seed, speed) in (0..40).zip([32, 16, 7, 100, 255].into_iter().cycle()) {
        let (level, cells) = maze(seed, 4);
        let trip = &trips(&cells, &[speed])[..1];
        let steps = distances(&level, cells[0])[&cells[cells.len() - 1]] / 12;
        let update =
            |crowd: &mut Crowd<_, AGENTS>, _| crowd.update(&level, &mut Budget::new(u32::MAX));
        let (frames, _) =
            play::<_, Passing>(&level, Crowd::new(GridSearch::<576>::new()), trip, update);
        let least = (steps * 256).div_ceil(speed.into());
        assert!(
            (least..=least + 3 + steps / 8).contains(&frames),
            "{frames} for {steps} steps at {speed}"
        );
    }
}

#[test]
fn agents_arrive_though_doors_and_goals_change_in_every_frame_and_credit_is_short() {
    for seed in 0..24 {
        let ((level, cells), mut doors) = (maze(seed, 4), Overlay::<8>::new());
        let trips = trips(&cells, &[32, 48, 21]);
        play::<_, Passing>(&level, Crowd::new(GridSearch::<576>::new()), &trips, |crowd, frame| {
            let pick = |salt| cells[noise(frame / 5, salt) as usize % cells.len()];
            doors.clear();
            (0..8).filter(|_| frame < 300).for_each(|door| doors.block(pick(door)).unwrap());
            for (agent, trip) in Vec::from_iter(crowd.agents()).into_iter().zip(&trips) {
                let whim = Destination::At(pick(agent.index() as u32 + 8).centre());
                crowd.go(agent, if frame < 200 { whim } else { trip.1 }).unwrap();
            }
            crowd.update(&doors.on(&level), &mut Budget::new(noise(frame, 99) % 40_000));
        });
    }
}

#[test]
fn on_tiles_all_arrive_and_keep_apart_by_routes_and_by_a_table() {
    type Held = Tiles<24, 24>;
    for (seed, one_in) in (0..24).zip([3, 4, 9].into_iter().cycle()) {
        let (level, cells) = maze(seed, one_in);
        let trips = trips(&cells, if seed % 2 == 0 { &[32] } else { &[32, 20, 64] });
        let crowd = Crowd::new(GridSearch::<576>::new());
        let (_, least) = play::<_, Held>(&level, crowd, &trips, |crowd, _| {
            crowd.update(&level, &mut Budget::new(100_000))
        });
        assert!(least >= 0.7, "{least}");
        let bytes = level.table(TableKind::Compressed).bake().unwrap().bytes;
        let world = (&level, &CompressedTable::open(&bytes).unwrap());
        let (_, least) = play::<_, Held>(&level, Crowd::new(Lookup::new()), &trips, |crowd, _| {
            crowd.update(&world, &mut Budget::new(100_000))
        });
        assert!(least >= 0.7, "{least}");
    }
}

#[test]
fn two_on_tiles_change_places_in_a_corridor_that_runs_across_the_lines() {
    for stagger in Stagger::ALL {
        // A straight line of hexagons, with one more at a sharp angle from the third.
        let hexagon = |q, r| thimble_tests::grids::hexagon_cell(stagger, hexx::Hex::new(q, r));
        let corridor = Vec::from_iter((0..9).map(|along| hexagon(9 - along, 2 + along)));
        let open = BTreeSet::from_iter(corridor.iter().copied().chain([hexagon(8, 4)]));
        let level =
            Level::from_fn(24, 24, |cell| open.contains(&cell)).unwrap().with_hexagons(stagger);
        let trips = [(0, 8), (8, 5)]
            .map(|(from, to)| (corridor[from], Destination::At(corridor[to].centre()), 32));
        let update = |crowd: &mut Crowd<_, AGENTS, _, Tiles<24, 24>>, _| {
            crowd.update(&level, &mut Budget::new(50_000))
        };
        assert!(play(&level, Crowd::new(GridSearch::<576>::new()), &trips, update).0 < 400);
    }
}

#[test]
fn a_field_leads_them_to_its_sources() {
    let (level, cells) = maze(7, 4);
    let mut field = CompactField::<{ padded_cells(24, 24) }>::new();
    field
        .start_towards(&level, Cost::MAX)
        .and_then(|()| field.finish(&level, &cells[..2]))
        .unwrap();
    let trips = Vec::from_iter(cells[2..30].iter().map(|&cell| (cell, Destination::Field, 40)));
    play::<_, Passing>(&level, Crowd::new(GridSearch::<576>::new()), &trips, |crowd, _| {
        crowd.follow(&level, &field, &mut Budget::new(20_000));
        crowd.update(&level, &mut Budget::new(20_000));
    });
}
