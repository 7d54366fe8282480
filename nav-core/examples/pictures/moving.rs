//! A flock that parts round a pillar, and a wedge that files through a door.

use std::error::Error;

use nav_core::motion::{
    Body, Fixed, Flock, Flocking, Following, Formation, Neighbours, Slot, Wish,
};
use nav_core::{Cell, Point};
use thimble_bake::Level;

use crate::canvas::{COLOURS, Canvas};

fn body(at: Point) -> Body {
    Body::new(at.into()).with_limits(Fixed::from_f32(0.15), Fixed::from_f32(0.02))
}

pub(crate) fn flock() -> Result<Canvas, Box<dyn Error>> {
    const FLOCK: Flock = Flock::new(Fixed::from_int(4), Fixed::from_f32(1.5));
    let level = Level::from_fn(48, 18, |Cell { x, y }| x.abs_diff(20) + y.abs_diff(9) > 2)?;
    let mut boids: [Body; 24] = std::array::from_fn(|at| {
        body(Cell::new(1 + at as u16 * 5 % 7, 3 + at as u16 / 2).centre())
    });
    let (mut neighbours, mut trails) = (Neighbours::<24, 16>::new(), vec![Vec::new(); 24]);
    neighbours.set_reach(4);
    for frame in 0..280 {
        for boid in 0..boids.len() {
            let together = Flocking::new(boid).finish(&FLOCK, &neighbours, &boids);
            let own = &mut boids[boid];
            let onward = || {
                Wish::blend([
                    together,
                    own.seek(Point::from_units(200, 9).into()).weighted(Fixed::from_f32(0.3)),
                ])
            };
            own.accelerate(own.avoid_walls(&level, Fixed::from_int(8)).or_else(onward));
            own.advance_on(&level);
            neighbours.place(boid, own.position.point())?;
            trails[boid].extend((frame % 8 == 0).then(|| own.position.point()));
        }
    }
    let mut canvas = Canvas::new(&level);
    trails.iter().for_each(|trail| canvas.trail(trail, COLOURS[1]));
    Ok(canvas)
}

pub(crate) fn formation() -> Result<Canvas, Box<dyn Error>> {
    let level = Level::from_fn(40, 9, |Cell { x, y }| !(18..21).contains(&x) || y == 4)?;
    let slots = [(2, -1, 2), (2, 1, 3), (4, -3, 4), (4, 3, 5)]
        .map(|(behind, right, in_file)| Slot { behind, right: 256 * right, in_file });
    let (mut formation, mut leader) = (Formation::<12>::new(), Cell::new(1, 4).centre());
    let (mut squad, mut trails) =
        ([3, 5, 1, 7].map(|y| body(Cell::new(0, y).centre())), vec![Vec::new(); 5]);
    for frame in 0..570 {
        leader.x += 16;
        formation.lead(leader);
        for (own, slot) in squad.iter_mut().zip(slots) {
            let target = Following::new(slot, own.position.point()).finish(&formation, &level);
            own.accelerate(target.map_or(Wish::STOP, |target| own.arrive(target.into())));
            own.advance_on(&level);
        }
        let points = [leader].into_iter().chain(squad.map(|own| own.position.point()));
        trails
            .iter_mut()
            .zip(points)
            .filter(|_| frame % 8 == 0)
            .for_each(|(trail, at)| trail.push(at));
    }
    let mut canvas = Canvas::new(&level);
    trails.iter().zip(COLOURS).for_each(|(trail, colour)| canvas.trail(trail, colour));
    Ok(canvas)
}
