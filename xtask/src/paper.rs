//! Where a level's points lie in a picture, and on a staggered map in the editor.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use nav_core::geometry::Diamonds;
use nav_core::{Cell, Grid, Point, Stagger};
use thimble_bake::Level;

use crate::picture::units;

/// From one line of regular hexagons to the next.
const LINE_PITCH: f64 = 0.866_025_403_784_438_6;

/// Neighbouring cells are drawn a unit apart, whatever their shape.
#[derive(Clone, Copy)]
pub(crate) enum Paper {
    Squares,
    Hexagons(Stagger),
    Diamonds,
}

impl Paper {
    pub(crate) fn of(level: Option<&Level>) -> Self {
        match level.map(|level| (level.stagger(), level.diamonds())) {
            Some((Some(stagger), _)) => Self::Hexagons(stagger),
            Some((_, Some(_))) => Self::Diamonds,
            _ => Self::Squares,
        }
    }

    pub(crate) fn place(self, point: Point) -> Point {
        let scaled = |at: i32, by: f64| (f64::from(at) * by).round() as i32;
        match self {
            Self::Squares => point,
            Self::Hexagons(stagger) => match stagger.to_screen(point) {
                Point { x, y } if stagger.shifts_columns() => Point { x: scaled(x, LINE_PITCH), y },
                Point { x, y } => Point { x, y: scaled(y, LINE_PITCH) },
            },
            Self::Diamonds => {
                let [x, y] = [point.x.saturating_sub(point.y), point.x.saturating_add(point.y)];
                Point { x: scaled(x, FRAC_1_SQRT_2), y: scaled(y, FRAC_1_SQRT_2) }
            }
        }
    }

    /// A cell's corners, as offsets from its centre.
    pub(crate) fn corners(self) -> Vec<[f64; 2]> {
        let (count, radius, first) = match self {
            Self::Squares => (4, FRAC_1_SQRT_2, 0.5),
            Self::Diamonds => (4, FRAC_1_SQRT_2, 0.0),
            Self::Hexagons(stagger) => {
                (6, 0.5 / LINE_PITCH, if stagger.shifts_columns() { 0.0 } else { 0.5 })
            }
        };
        let corner = |number: u8| (TAU * (f64::from(number) + first) / f64::from(count)).sin_cos();
        (0..count).map(corner).map(|(sin, cos)| [radius * cos, radius * sin]).collect()
    }

    /// The left, top, width and height of a level.
    pub(crate) fn frame(self, level: &Level) -> [f64; 4] {
        let (columns, rows) = level.editor_size();
        let tiles = [0, 1, columns.saturating_sub(2), columns - 1]
            .into_iter()
            .filter(|&x| x < columns)
            .flat_map(|x| {
                [0, 1, rows.saturating_sub(2), rows - 1]
                    .into_iter()
                    .filter(|&y| y < rows)
                    .map(move |y| Cell::new(x, y))
            });
        let cells = tiles.map(|tile| level.diamonds().map_or(tile, |it| it.to_cell(tile)));
        let centres = Vec::from_iter(cells.map(|cell| units(self.place(cell.centre()))));
        let margin = if matches!(self, Self::Squares) { 0.5 } else { 0.75 };
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let all = centres.iter().map(|centre| centre[axis]);
            (all.clone().fold(f64::MAX, f64::min) - margin, all.fold(f64::MIN, f64::max) + margin)
        });
        [left, top, right - left, bottom - top]
    }
}

/// A position in the level, by the editor's columns and rows. It keeps its place within its diamond.
pub(crate) fn to_tiles(diamonds: Diamonds, position: [f64; 2]) -> [f64; 2] {
    renumbered(position, |cell| diamonds.to_tile(cell))
}

/// The other way round.
pub(crate) fn from_tiles(diamonds: Diamonds, position: [f64; 2]) -> [f64; 2] {
    renumbered(position, |tile| diamonds.to_cell(tile))
}

fn renumbered([x, y]: [f64; 2], renumber: impl Fn(Cell) -> Cell) -> [f64; 2] {
    let cell = renumber(Cell::new(x as u16, y as u16));
    [f64::from(cell.x as i16) + x.fract(), f64::from(cell.y as i16) + y.fract()]
}
