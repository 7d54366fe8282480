//! Levels for tests, and a plain statement of the rules of movement to judge paths by.

use std::collections::HashMap;

use hexx::{Hex, HexOrientation, OffsetHexMode};
use nav_core::{Cell, Corners, Grid, Leg, Moves, Overlay, Stagger};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Level;

/// A level drawn with `#` for walls, and the cells marked `S` and `G`.
pub fn draw(picture: &str) -> (Level, Cell, Cell) {
    let rows: Vec<&[u8]> = picture.split_whitespace().map(str::as_bytes).collect();
    let tile = |cell: Cell| rows[usize::from(cell.y)][usize::from(cell.x)];
    let level = Level::from_fn(rows[0].len(), rows.len(), |cell| tile(cell) != b'#').unwrap();
    let marked = |mark| level.open_cells().find(|&cell| tile(cell) == mark).unwrap_or_default();
    let (start, goal) = (marked(b'S'), marked(b'G'));
    (level, start, goal)
}

/// The most cells in a [`random_query`].
pub const RANDOM_CELLS: usize = 20 * 20;

/// A level of any shape, density and rule, with two of its open cells.
pub fn random_query() -> impl Strategy<Value = (Level, Cell, Cell)> {
    let shape = (1..=20_usize, 1..=20_usize, 0..55_u8, prop::sample::select(Moves::ALL.to_vec()));
    let noise = prop::collection::vec(0..100_u8, RANDOM_CELLS);
    (shape, noise, any::<[u8; 4]>()).prop_map(|((width, height, walls, moves), noise, ends)| {
        let cell =
            |x: u8, y: u8| Cell::new(u16::from(x) % width as u16, u16::from(y) % height as u16);
        let (start, goal) = (cell(ends[0], ends[1]), cell(ends[2], ends[3]));
        let mut noise = noise.into_iter();
        let is_open = |cell| noise.next() >= Some(walls) || cell == start || cell == goal;
        (Level::from_fn(width, height, is_open).unwrap().with_moves(moves), start, goal)
    })
}

/// The same with the default moves, as a mesh or a roadmap needs.
pub fn random_plain_query() -> impl Strategy<Value = (Level, Cell, Cell)> {
    random_query()
        .prop_map(|(level, start, goal)| (level.with_moves(Moves::default()), start, goal))
}

/// The same on hexagons of any layout.
pub fn random_hex_query() -> impl Strategy<Value = (Level, Cell, Cell)> {
    (random_query(), prop::sample::select(Stagger::ALL.to_vec()))
        .prop_map(|((level, start, goal), stagger)| (level.with_hexagons(stagger), start, goal))
}

/// Either of those.
pub fn random_query_of_any_shape() -> impl Strategy<Value = (Level, Cell, Cell)> {
    prop_oneof![random_query(), random_hex_query()]
}

/// How the `hexx` crate names a layout.
pub fn hexx_layout(stagger: Stagger) -> (OffsetHexMode, HexOrientation) {
    match stagger {
        Stagger::OddRows => (OffsetHexMode::Odd, HexOrientation::Pointy),
        Stagger::EvenRows => (OffsetHexMode::Even, HexOrientation::Pointy),
        Stagger::OddColumns => (OffsetHexMode::Odd, HexOrientation::Flat),
        Stagger::EvenColumns => (OffsetHexMode::Even, HexOrientation::Flat),
    }
}

/// A cell, as `hexx` has it.
pub fn hexagon(stagger: Stagger, Cell { x, y }: Cell) -> Hex {
    let (mode, orientation) = hexx_layout(stagger);
    Hex::from_offset_coordinates([x, y].map(|at| (at as i16).into()), mode, orientation)
}

/// The other way round.
pub fn hexagon_cell(stagger: Stagger, hexagon: Hex) -> Cell {
    let (mode, orientation) = hexx_layout(stagger);
    let [x, y] = hexagon.to_offset_coordinates(mode, orientation);
    Cell::new(x as u16, y as u16)
}

/// The steps between two cells, with no walls.
pub fn steps_apart(level: &impl Grid, from: Cell, to: Cell) -> u32 {
    let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    match level.stagger() {
        Some(stagger) => hexagon(stagger, from).unsigned_distance_to(hexagon(stagger, to)),
        None if level.moves() == Moves::Four => dx + dy,
        None => dx.max(dy),
    }
}

/// The cost of stepping from one cell to another, if that is allowed.
pub fn step_cost(level: &impl Grid, from: Cell, to: Cell) -> Option<u32> {
    if let Some(stagger) = level.stagger() {
        let is_step = hexagon(stagger, from).unsigned_distance_to(hexagon(stagger, to)) == 1;
        return (is_step && level.is_open(from) && level.is_open(to)).then_some(12);
    }
    let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    let open_sides = sides.into_iter().filter(|&side| level.is_open(side)).count();
    match (from.x.abs_diff(to.x), from.y.abs_diff(to.y), level.moves()) {
        _ if !level.is_open(from) || !level.is_open(to) => None,
        (0, 1, _) | (1, 0, _) => Some(12),
        (1, 1, Moves::Eight(Corners::Never)) if open_sides == 2 => Some(17),
        (1, 1, Moves::Eight(Corners::OneOpen)) if open_sides >= 1 => Some(17),
        (1, 1, Moves::Eight(Corners::Always)) => Some(17),
        _ => None,
    }
}

/// Every allowed step from a cell, with its cost.
pub fn steps(level: &impl Grid, from: Cell) -> impl Iterator<Item = (Cell, u32)> {
    let around = (0..9).map(move |i| {
        Cell::new((from.x + i % 3).wrapping_sub(1), (from.y + i / 3).wrapping_sub(1))
    });
    around.filter_map(move |to| Some((to, step_cost(level, from, to)?)))
}

/// The cost to each cell that can be reached, by the `pathfinding` crate.
pub fn distances(level: &impl Grid, start: Cell) -> HashMap<Cell, u32> {
    let reached = dijkstra_all(&start, |&cell| steps(level, cell));
    reached.into_iter().map(|(cell, (_, cost))| (cell, cost)).chain([(start, 0)]).collect()
}

/// The cells of a route, its start included.
pub fn cells(start: Cell, legs: impl Iterator<Item = Leg>) -> Vec<Cell> {
    let mut cells = vec![start];
    for direction in legs.flat_map(|leg| std::iter::repeat_n(leg.direction, leg.steps.into())) {
        cells.push(cells[cells.len() - 1].neighbour(direction));
    }
    cells
}

/// The cost of each step of a path. Panics if one is not allowed.
pub fn step_costs(level: &impl Grid, path: &[Cell]) -> impl Iterator<Item = u32> {
    path.array_windows().map(|&[from, to]| {
        step_cost(level, from, to).unwrap_or_else(|| panic!("{from:?} to {to:?} is no step"))
    })
}

/// A number that looks random, and is the same on every run.
pub fn noise(a: u32, b: u32) -> u32 {
    let mixed = (a ^ b.rotate_left(16)).wrapping_add(0x632B_E5AB).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 8
}

/// Every cell of a level, row by row.
pub fn all_cells(level: &Level) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (level.width(), level.height());
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

/// The level with those cells open or solid. Later edits win.
pub fn edited(level: &Level, edits: &[(Cell, bool)]) -> Level {
    let edit = |cell| edits.iter().rfind(|edit| edit.0 == cell).map(|edit| edit.1);
    let is_open = |cell| edit(cell).unwrap_or_else(|| level.is_open(cell));
    let edited = Level::from_fn(level.width().into(), level.height().into(), is_open).unwrap();
    level.stagger().into_iter().fold(edited.with_moves(level.moves()), Level::with_hexagons)
}

/// A cell of a [`random_query`]'s level, or a little off it.
pub fn random_cell() -> impl Strategy<Value = Cell> + Clone {
    (0..21_u16, 0..21_u16).prop_map(|(x, y)| Cell::new(x, y))
}

/// Up to so many cells to open or block.
pub fn random_edits(most: usize) -> impl Strategy<Value = Vec<(Cell, bool)>> {
    prop::collection::vec((random_cell(), any::<bool>()), 0..=most)
}

/// An overlay with those edits.
pub fn overlay(edits: &[(Cell, bool)]) -> Overlay<128> {
    let mut overlay = Overlay::new();
    for &(cell, is_open) in edits {
        if is_open { overlay.open(cell) } else { overlay.block(cell) }.unwrap();
    }
    overlay
}
