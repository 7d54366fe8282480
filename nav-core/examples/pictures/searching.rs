//! Three guards that search seven rooms, and what one guard sees and hears.

use std::error::Error;

use nav_core::tactics::{Hunt, Probability, Signal, Vision};
use nav_core::{Cell, Grid, Point, TileMap};

use crate::canvas::{COLOURS, Canvas};

const HOUSE: &[u8] = b"\
    .....#.....#.....#.....\
    .....#.....#.....#.....\
    ##.#####.#####.#####.##\
    .......................\
    .......................\
    .......................\
    ###.#######.#######.###\
    .......#.......#.......\
    .......#.......#.......";

/// A cell just inside each room, and the chance in ten that the player is there.
const ROOMS: [(u16, u16, u16); 7] =
    [(2, 1, 2), (8, 1, 1), (14, 1, 1), (20, 1, 2), (3, 7, 1), (11, 7, 2), (19, 7, 1)];

fn house() -> impl Grid {
    TileMap::new(HOUSE, 23, |&tile| tile != b'#')
}

pub(crate) fn hunt() -> Result<Canvas, Box<dyn Error>> {
    let (level, mut hunt) = (house(), Hunt::<3, 7>::new());
    let (mut canvas, mut signals) =
        (Canvas::new(&level), [const { Signal::<{ 23 * 9 }, 32>::new() }; 7]);
    for (room, (x, y, tenths)) in ROOMS.into_iter().enumerate() {
        signals[room].start(&level, Cell::new(x, y), 255)?;
        signals[room].finish(&level)?;
        hunt.probabilities_mut()[room] = Probability::ratio(tenths, 10);
        canvas.dot(Cell::new(x, y).centre(), 60 + 50 * i32::from(tenths), "#e0b341");
    }
    let mut guards = [Cell::new(0, 4), Cell::new(7, 4), Cell::new(22, 4)];
    let mut trails = guards.map(|guard| vec![guard.centre()]);
    while *hunt.probabilities_mut() != [Probability::NEVER; 7] {
        hunt.start();
        hunt.finish(&level, &guards, |room, cell| signals[room].distance(cell));
        for (at, (guard, trail)) in guards.iter_mut().zip(&mut trails).enumerate() {
            *guard = hunt.next(at).unwrap_or(*guard);
            trail.push(guard.centre());
        }
    }
    trails.iter().zip(COLOURS).for_each(|(trail, colour)| canvas.trail(trail, colour));
    Ok(canvas)
}

pub(crate) fn senses() -> Result<Canvas, Box<dyn Error>> {
    let (level, guard, noise) = (house(), Cell::new(3, 5).centre(), Cell::new(21, 8));
    let (mut canvas, mut sound) = (Canvas::new(&level), Signal::<{ 23 * 9 }, 32>::new());
    let sees = |cell: Cell| {
        Vision::new(9, 90).look(guard, Point::from_units(2, -1), cell.centre()).finish(&level)
    };
    canvas.fill(&level, "#f3dd8f", sees);
    canvas.dot(guard, 100, COLOURS[0]);
    sound.start(&level, noise, 9)?;
    sound.finish(&level)?;
    (0..9).for_each(|least| canvas.fill(&level, "#2f5d8524", |cell| sound.strength(cell) > least));
    canvas.dot(noise.centre(), 100, COLOURS[2]);
    Ok(canvas)
}
