//! What `reach` and `reach-plain` share: the ground of `nav-core`'s skirmish, and moves across it.

#[path = "../../../nav-core/examples/skirmish/skirmish/mod.rs"]
#[expect(dead_code, unused_imports, reason = "only `skirmish` plays it")]
mod game;

use nav_core::Cell;
use thimble_harness::Meter;

use self::game::Skirmish;

/// Its columns.
pub const WIDTH: u16 = game::WIDTH;

/// Its cells.
pub const CELLS: usize = game::CELLS;

/// What each cell costs, or zero if it is blocked.
pub fn ground() -> [u8; CELLS] {
    let mut game = Skirmish::EMPTY;
    game.set_up(core::hint::black_box(1));
    game.ground
}

/// Open cells all over the ground, with each number of points from 3 to 8 as often as the others.
pub fn moves(ground: &[u8; CELLS]) -> impl Iterator<Item = (Cell, u8)> {
    let places = (0..CELLS).step_by(7).filter(|&at| ground[at] > 0).take(78);
    places.map(|at| Cell::new(at as u16 % WIDTH, at as u16 / WIDTH)).zip((3..=8).cycle())
}

/// Counts a move by all that it reaches, in any order.
pub fn report(meter: &mut Meter, cells: impl Iterator<Item = (Cell, u8)>) {
    meter.answer(cells.map(|(cell, cost)| game::index(cell) as u32 * (1 + u32::from(cost))).sum());
}
