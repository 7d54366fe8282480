//! Steering and shots, beside floating-point geometry.

use nav_core::motion::{Body, Fixed, Scalar, Shot, Vector, WallFollower, Wander, Wish, ramp};
use nav_core::{Grid, Moves, SearchError};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{distances, random_query, step_cost};
use thimble_tests::motion::{body, number, real, reals, vector};
use thimble_tests::plane::length;

fn gap<S: Scalar>(a: &Body<S>, b: &Body<S>) -> f64 {
    length(&[reals(a.position), reals(b.position)])
}

fn behaves<S: Scalar>() {
    let (own, there) = (body::<S>([1., 1.], [0., 0.]), vector([4., 5.]));
    let is_near = |wish: Wish<S>, velocity| length(&[reals(wish.velocity), velocity]) < 1e-4;
    assert!(is_near(own.seek(there), [0.12, 0.16]) && is_near(own.flee(there), [-0.12, -0.16]));

    let mut walker = own;
    for _ in 0..150 {
        walker.accelerate(walker.arrive(there));
        walker.advance();
        assert!(real(walker.position.x) < 4.01 && real(walker.velocity.length()) < 0.2001);
    }
    assert!(length(&[reals(walker.position), [4., 5.]]) < 0.002);

    let frames_to_catch = |wish: fn(&Body<S>, &Body<S>) -> Wish<S>| {
        let (mut hunter, mut quarry) = (own, body::<S>([21., 1.], [0., 0.15]));
        (0..1_000).find(|_| {
            hunter.accelerate(wish(&hunter, &quarry));
            [&mut hunter, &mut quarry].into_iter().for_each(Body::advance);
            gap(&hunter, &quarry) < 0.3
        })
    };
    assert!(
        frames_to_catch(Body::pursue).unwrap() + 30
            < frames_to_catch(|own, it| own.seek(it.position)).unwrap()
    );
    // A hunter that runs east, past it to the south, is dodged to the north.
    let dodge = reals(own.evade(&body([-4., 2.], [0.2, 0.])).velocity);
    assert!(dodge[1] < reals(own.flee(vector([-4., 2.])).velocity)[1] && dodge[0] > 0.0);

    let [east, south] = [[1., 0.], [0., 1.]].map(|it| Wish::<S>::new(vector(it)));
    assert!(is_near(Wish::blend([east, south.weighted(number(3.)), Wish::NONE]), [0.25, 0.75]));
    assert!(is_near(east.weighted(number(0.25)).or_else(|| south), [0.25, 0.75]));
    assert!(
        is_near(east.or_else(|| unreachable!()), [1., 0.]) && Wish::<S>::blend([]) == Wish::NONE
    );
    assert_eq!(
        [9., 5., 0.].map(|it| real(ramp::<S>(number(it), number(6.), number(2.)))),
        [0., 0.25, 1.]
    );
}

#[test]
fn each_behaviour_does_what_its_name_says() {
    behaves::<Fixed>();
    behaves::<f32>();
}

#[test]
fn a_wanderer_that_avoids_walls_roams_a_room_and_never_touches_one() {
    let level = Level::from_fn(20, 14, |_| true).unwrap();
    for seed in 0..30 {
        let (mut own, mut wander) =
            (body::<Fixed>([10., 7.], [0., 0.]), Wander::new(number(0.1), seed));
        own.max_speed = number(0.1);
        let cells = std::collections::HashSet::<_>::from_iter((0..3_000).map(|_| {
            own.accelerate(
                own.avoid_walls(&level, number(20.)).or_else(|| own.wander(&mut wander)),
            );
            assert!(!own.advance_on(&level), "seed {seed}");
            own.position.cell()
        }));
        assert!(cells.len() > 100, "seed {seed}: {}", cells.len());
    }
}

/// Checks a shot against the roots of the quadratic.
fn leads<S: Scalar>(at: [f64; 2], velocity: [f64; 2], speed: f64) {
    let (target, speed) = (body::<S>(at, velocity), number::<S>(speed));
    let ([x, y], [u, v]) = (reals(target.position), reals(target.velocity));
    let soonest = |speed: f64| {
        let (a, b, c) = (u * u + v * v - speed * speed, x * u + y * v, x * x + y * y);
        let roots = [-1., 1.].map(|sign| (-b + sign * (b * b - a * c).sqrt()) / a);
        roots.into_iter().filter(|&it| it >= 0.0).fold(f64::MAX, f64::min)
    };
    let Some(shot) = Shot::lead(Vector::ZERO, speed, &target, number(600.)) else {
        return assert!(soonest(real(speed) - 0.000_3) > 595.0);
    };
    let (frames, flight) = (real(shot.frames), reals(shot.velocity));
    let miss = length(&[flight.map(|it| it * frames), [x + u * frames, y + v * frames]]);
    assert!(miss < 0.08 && (length(&[[0., 0.], flight]) - real(speed)).abs() < 0.000_5, "{miss}");
    assert!(frames <= soonest(real(speed) - 0.000_5) * 1.001 + 0.01);
}

#[test]
fn a_shots_error_is_spread_to_both_sides_and_no_further() {
    let shot =
        Shot::<Fixed>::lead(Vector::ZERO, number(1.), &body([9., 0.], [0., 0.]), number(60.))
            .unwrap();
    let mut seed = 1;
    assert_eq!(shot.with_error(number(0.), &mut seed), shot);
    let slopes = (0..500)
        .map(|_| reals(shot.with_error(number(0.2), &mut seed).velocity))
        .map(|[x, y]| y / x);
    let (low, high) = slopes.fold((0_f64, 0_f64), |(low, high), it| (low.min(it), high.max(it)));
    assert!((0.19..0.201).contains(&high) && (0.19..0.201).contains(&-low));
}

fn bits() -> impl Strategy<Value = i32> {
    (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(3_000))]

    #[test]
    fn fixed_point_is_wide_arithmetic_rounded_and_saturated(a in bits(), b in bits()) {
        let ([x, y], most) = ([a, b].map(Fixed::from_bits), i64::from(i32::MAX));
        let (a, b) = (i64::from(a), i64::from(b));
        assert_eq!(i64::from((x * y).to_bits()), (a * b).signum() * (((a * b).abs() + 0x8000) >> 16).min(most));
        assert_eq!(i64::from((x / y).to_bits()), (a << 16).checked_div(b).unwrap_or(a * most).clamp(-most, most));
        let exact = (a as f64).hypot(b as f64).min(most as f64);
        assert!((f64::from(Vector::new(x, y).length().to_bits()) - exact).abs() <= 1.0 + exact / 6_000.0);
        let (unit, whole) = (reals(Vector::new(x, y).with_length(Fixed::ONE)), (a as f64).hypot(b as f64).max(1.0));
        assert!(length(&[unit, [a, b].map(|it| it as f64 / whole)]) < 0.000_15);
    }

    #[test]
    fn a_shot_hits_a_target_that_holds_its_course_or_is_impossible(
        at in prop::array::uniform2(-60.0..60.0),
        velocity in prop::array::uniform2(-0.6..0.6),
        speed in 0.05..1.5,
    ) {
        leads::<Fixed>(at, velocity, speed);
        leads::<f32>(at, velocity, speed);
    }

    #[test]
    fn bodies_on_a_collision_course_miss_each_other(angle in 0.5..5.8_f64, speed in 0.0..0.2, offset in -0.5..0.5) {
        let course = [angle.cos() * speed, angle.sin() * speed];
        let (mut own, mut other) = (body::<Fixed>([-12., offset], [0.2, 0.]), body(course.map(|it| -60.0 * it), course));
        for _ in 0..130 {
            own.accelerate(own.avoid(&other, number(30.)).or_else(|| own.seek(vector([40., 0.]))));
            [&mut own, &mut other].into_iter().for_each(Body::advance);
            assert!(gap(&own, &other) >= 0.6);
        }
        assert!(real(own.position.x) > 6.0);
    }

    #[test]
    fn a_trace_arrives_just_when_there_is_a_way((level, mut at, goal) in random_query(), seed: u32) {
        let (level, mut trace) = (level.with_moves(Moves::Four), WallFollower::new(goal, seed));
        let expected = if distances(&level, at).contains_key(&goal) { Ok(()) } else { Err(SearchError::NoPath) };
        let outcome = (0..20_000).find_map(|_| match trace.next(&level, at) {
            Ok(next) if next != at => {
                assert!(step_cost(&level, at, next).is_some() && level.is_open(next));
                at = next;
                None
            }
            other => Some(other.map(|cell| assert_eq!(cell, goal))),
        });
        assert_eq!(outcome, Some(expected));
    }
}
