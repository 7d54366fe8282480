//! How a map's cells lie on the screen.

use super::super::element::Element;
use super::super::shape::Position;
use super::lattice::read_stagger;
use crate::Error;
use crate::text::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Orientation {
    Orthogonal,
    Isometric,
    Oblique,
    Hexagonal,
    /// Isometric tiles in shifted rows or columns.
    Staggered,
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
            "hexagonal" => Orientation::Hexagonal,
            "staggered" => Orientation::Staggered,
            other => {
                return Err(source.error(format!(
                    "the map's orientation is {}; only orthogonal, isometric, oblique, hexagonal and staggered maps can be read",
                    quote(other)
                )));
            }
        };
        let mut tile: Position = [source.required(size[0])?, source.required(size[1])?];
        if orientation == Orientation::Staggered {
            tile = tile.map(|pixels| 2.0 * (pixels / 2.0).floor());
        }
        let [width, height] = tile;
        let [skew_x, skew_y] = source.pair(["skewx", "skewy"])?;
        let steps = match orientation {
            Orientation::Orthogonal => [[width, 0.0], [0.0, height]],
            Orientation::Hexagonal => hexagon_steps(source, tile)?,
            Orientation::Isometric | Orientation::Staggered => {
                [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]]
            }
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
        match self.orientation {
            Orientation::Hexagonal | Orientation::Staggered => self.shift([x, y]),
            Orientation::Isometric => [x / self.tile[1], y / self.tile[1]],
            _ => [x / self.tile[0], y / self.tile[1]],
        }
    }

    /// Whether its cells are diamonds, on which images stand upright.
    pub(super) fn has_diamonds(&self) -> bool {
        matches!(self.orientation, Orientation::Isometric | Orientation::Staggered)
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

/// From one column of hexagons to the next, and from one row to the next. Tiled counts in whole pixels, and so rounds its halves down.
fn hexagon_steps(map: &Element<'_>, tile: Position) -> Result<[Position; 2], Error> {
    let across = usize::from(!read_stagger(map, [0; 2])?.shifts_columns());
    let side = map.number::<f64>("hexsidelength")?.unwrap_or(0.0);
    if !(0.0..=tile[across]).contains(&side) {
        return Err(map.error(format!(
            "`hexsidelength` is {side}, and must be from 0 to the tile's {}",
            tile[across]
        )));
    }
    let mut pitch = tile.map(|pixels| 2.0 * (pixels / 2.0).floor());
    pitch[across] = ((tile[across] - side) / 2.0).floor() + side;
    Ok([[pitch[0], 0.0], [0.0, pitch[1]]])
}

pub(super) fn sum(a: Position, b: Position) -> Position {
    [a[0] + b[0], a[1] + b[1]]
}
