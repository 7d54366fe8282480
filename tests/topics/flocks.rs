//! Flocks and formations.

use nav_core::motion::{
    Body, Fixed, Flock, Flocking, Following, Formation, Neighbours, Scalar, Slot,
};
use nav_core::{Grid, Point};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};
use thimble_tests::motion::{body, number, real, reals, vector};
use thimble_tests::plane::{length, position};

type Squares = Neighbours<640, 32>;

fn placed<S: Scalar>(bodies: &[Body<S>]) -> Squares {
    let mut squares = Squares::new();
    squares.set_reach(4);
    bodies.iter().enumerate().for_each(|(at, it)| squares.place(at, it.position.point()).unwrap());
    squares
}

/// A boid to each four square units, flying every way. Returns them after so many frames, and the cost.
fn fly<S: Scalar>(count: usize, frames: u32) -> (Vec<Body<S>>, u64) {
    let (mut random, side) = (fastrand::Rng::with_seed(5), 2.0 * (count as f64).sqrt());
    let mut draw = |scale: f64| [(); 2].map(|()| (random.f64() - 0.5) * scale);
    let mut boids = Vec::from_iter((0..count).map(|_| body::<S>(draw(side), draw(0.28))));
    let (flock, mut squares, mut cost) = (Flock::new(number(4.), number(1.5)), placed(&boids), 0);
    for boid in (0..frames).flat_map(|_| 0..count) {
        let mut job = Flocking::new(boid);
        let (wish, spent) = run_sliced(WHOLE, |budget| job.step(&flock, &squares, &boids, budget));
        boids[boid].accelerate(wish);
        boids[boid].advance();
        squares.place(boid, boids[boid].position.point()).unwrap();
        cost += spent;
    }
    (boids, cost)
}

fn flocks<S: Scalar>() {
    let boids = fly::<S>(64, 400).0;
    let (mut gaps, mut agreement) = (Vec::new(), 0.0);
    for own in &boids {
        let others = boids
            .iter()
            .filter(|&it| it != own)
            .map(|it| (length(&[it, own].map(|it| reals(it.position))), it));
        let (gap, nearest) = others.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        agreement += real(own.velocity.dot(nearest.velocity)) / 0.04 / 64.0;
        gaps.push(gap);
    }
    assert!(
        gaps.iter().filter(|gap| (0.6..2.5).contains(*gap)).count() >= 60 && agreement > 0.9,
        "{agreement} {gaps:?}"
    );
}

#[test]
fn boids_keep_together_keep_apart_and_fly_the_same_way() {
    flocks::<Fixed>();
    flocks::<f32>();
}

#[test]
fn ten_times_the_boids_cost_about_ten_times_as_much() {
    let ratio = fly::<Fixed>(640, 100).1 as f64 / fly::<Fixed>(64, 100).1 as f64;
    println!("640 boids cost {ratio:.1} times as much as 64");
    assert!((8.5..11.5).contains(&ratio), "{ratio}");
}

#[test]
fn a_wedge_files_through_a_door_and_forms_again() {
    let level = Level::from_fn(50, 11, |cell| !(20..23).contains(&cell.x) || cell.y == 5).unwrap();
    let slots = [(2, -2, 2), (2, 2, 3), (4, -4, 4), (4, 4, 5)]
        .map(|(behind, right, in_file)| Slot { behind, right: 256 * right, in_file });
    let (mut formation, mut leader) = (Formation::<12>::new(), [1.5, 5.5]);
    let mut squad = [1., 2., 3., 4.].map(|y| body::<Fixed>([1., 2. * y], [0., 0.]));
    for frame in 1..=560 {
        leader[0] = f64::min(leader[0] + 0.0625, 33.5);
        formation.lead(vector::<Fixed>(leader).point());
        for (own, slot) in squad.iter_mut().zip(slots) {
            let target =
                Following::new(slot, own.position.point()).finish(&formation, &level).unwrap();
            own.accelerate(own.arrive(target.into()));
            own.advance_on(&level);
            assert!(level.is_open(own.position.cell()));
            let place = [leader[0] - f64::from(slot.behind), 5.5 + f64::from(slot.right) / 256.0];
            let off = length(&[reals(own.position), place]);
            assert!(
                off < if frame == 560 {
                    0.1
                } else if frame == 220 {
                    1.5
                } else {
                    99.0
                },
                "{frame}: {off}"
            );
        }
    }
    let lost = Following::new(slots[0], Point::from_units(19, 0)).finish(&formation, &level);
    assert_eq!(lost, None);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(300))]

    #[test]
    fn a_boid_wishes_what_the_three_rules_give_over_all_its_neighbours(
        boids in prop::collection::vec((prop::array::uniform2(-7.0..7.0), prop::array::uniform2(-0.14..0.14)), 1..40),
        slices in slicings(),
    ) {
        let (bodies, mut flock) = (Vec::from_iter(boids.iter().map(|it| body::<Fixed>(it.0, it.1))), Flock::new(number(4.), number(1.5)));
        flock.max_neighbours = 255;
        let (squares, mut job) = (placed(&bodies), Flocking::new(0));
        let wish = run_sliced(&slices, |budget| job.step(&flock, &squares, &bodies, budget)).0;

        let gaps = boids[1..].iter().map(|it| (length(&[it.0, boids[0].0]), it));
        prop_assume!(gaps.clone().all(|it| (it.0 - 4.0).abs() > 0.01));
        let near = Vec::from_iter(gaps.filter(|it| it.0 <= 4.0));
        let across = |at: [f64; 2]| (at[0] - boids[0].0[0]).abs() + (at[1] - boids[0].0[1]).abs();
        let least = near.iter().map(|it| across(it.1.0)).fold(f64::MAX, f64::min);
        let sum = [0, 1].map(|axis| {
            let part = |&(gap, (at, velocity)): &(f64, &([f64; 2], [f64; 2]))| {
                let (offset, count) = (at[axis] - boids[0].0[axis], near.len() as f64);
                let apart = -2.0 * offset / gap * (1.0 - gap / 1.5).max(0.0) * f64::from(across(*at) == least);
                0.2 * (apart + 0.5 * offset / 4.0 / count) + velocity[axis] / count
            };
            near.iter().map(part).sum::<f64>()
        });
        let size = length(&[[0.; 2], sum]);
        assert_eq!(real(wish.strength), f64::from(!near.is_empty()));
        assert!(length(&[reals(wish.velocity).map(|it| it / 0.2 * size), sum]) < 0.003);
    }

    #[test]
    fn the_grid_lists_each_body_in_reach_once(moves in prop::collection::vec((0..12_usize, -9_000..9_000, -2_000..2_000), 0..80)) {
        let (mut squares, mut plain) = (Neighbours::<12, 4>::new(), [None; 12]);
        squares.set_reach(3);
        for (body, x, y) in moves {
            plain[body] = (x % 5 != 0).then_some(Point { x, y });
            match plain[body] {
                Some(at) => squares.place(body, at).unwrap(),
                None => squares.remove(body),
            }
            for (other, at) in plain.iter().enumerate() {
                let count = squares.near(Point { x, y }).filter(|&it| it == other).count();
                let is_near = at.is_some_and(|at| length(&[position(at), position(Point { x, y })]) <= 3.0);
                assert!((usize::from(is_near)..=usize::from(at.is_some())).contains(&count));
            }
        }
    }
}
