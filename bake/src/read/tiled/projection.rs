//! How a map's cells lie on the screen.

use super::super::element::Element;
use super::super::shape::Position;
use crate::Error;
use crate::text::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Orientation {
    Orthogonal,
    Isometric,
    Oblique,
}

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub(super) orientation: Orientation,
    /// A tile's width and height in pixels.
    pub(super) tile: Position,
    /// On the screen, a step to the next column and one to the next row.
    steps: [Position; 2],
}

impl Projection {
    /// One in which a cell is a pixel.
    pub(super) const PIXELS: Self = Self {
        orientation: Orientation::Orthogonal,
        tile: [1.0; 2],
        steps: [[1.0, 0.0], [0.0, 1.0]],
    };

    /// That of a map, or of a tileset's grid. `size` names the two attributes that give a tile's.
    pub(super) fn read(source: &Element<'_>, size: [&str; 2]) -> Result<Self, Error> {
        let orientation = match source.string("orientation").to_ascii_lowercase().as_str() {
            "" | "orthogonal" => Orientation::Orthogonal,
            "isometric" => Orientation::Isometric,
            "oblique" => Orientation::Oblique,
            other => {
                return Err(source.error(format!(
                    "the map's orientation is {}; only orthogonal, isometric and oblique maps can be read",
                    quote(other)
                )));
            }
        };
        let tile @ [width, height]: Position =
            [source.required(size[0])?, source.required(size[1])?];
        let [skew_x, skew_y] = source.pair(["skewx", "skewy"])?;
        let steps = match orientation {
            Orientation::Orthogonal => [[width, 0.0], [0.0, height]],
            Orientation::Isometric => [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]],
            Orientation::Oblique => [[width, skew_y], [skew_x, height]],
        };
        let projection = Self { orientation, tile, steps };
        match width >= 1.0 && height >= 1.0 && projection.area().is_normal() {
            true => Ok(projection),
            false => Err(source
                .error("a tile must be at least one pixel wide and high, and not skewed flat")),
        }
    }

    fn area(&self) -> f64 {
        let [column, row] = self.steps;
        column[0] * row[1] - row[0] * column[1]
    }

    /// An object's coordinates in cells. On an isometric map, both count in tile heights.
    pub(super) fn cells(&self, [x, y]: Position) -> Position {
        [x / self.tile[usize::from(self.orientation == Orientation::Isometric)], y / self.tile[1]]
    }

    /// A distance on the screen in cells.
    pub(super) fn shift(&self, [x, y]: Position) -> Position {
        let [column, row] = self.steps;
        [x * row[1] - y * row[0], y * column[0] - x * column[1]].map(|it| it / self.area())
    }

    /// The other way round.
    pub(super) fn on_screen(&self, [x, y]: Position) -> Position {
        [0, 1].map(|axis| x * self.steps[0][axis] + y * self.steps[1][axis])
    }

    /// A distance in cells, turned clockwise on the screen.
    pub(super) fn turned(&self, offset: Position, degrees: f64) -> Position {
        if degrees == 0.0 {
            return offset;
        }
        let ([x, y], (sin, cos)) = (self.on_screen(offset), degrees.to_radians().sin_cos());
        self.shift([x * cos - y * sin, x * sin + y * cos])
    }
}

pub(super) fn sum(a: Position, b: Position) -> Position {
    [a[0] + b[0], a[1] + b[1]]
}
