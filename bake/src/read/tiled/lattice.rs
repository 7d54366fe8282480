//! Hexagonal and staggered maps, whose every other row or column is shifted by half a tile.
//!
//! On hexagons, a sheet's positions are those of [`Stagger::to_screen`]. Diamonds are turned into the squares of an isometric map.

use nav_core::geometry::Diamonds;
use nav_core::{Cell, Stagger};

use super::super::canvas::{checked_size, hexagon_at};
use super::super::element::Element;
use super::super::shape::Position;
use super::projection::{Orientation, Projection, sum};
use crate::Error;
use crate::level::{Tiling, all_cells};
use crate::text::quote;

/// Where the editor's tiles and pixels lie in the level.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) tiling: Tiling,
    /// The level's width and height.
    pub(super) size: [u16; 2],
    /// Where the map's own origin lies in the level.
    pub(super) origin: Position,
    projection: Projection,
}

/// The map's layout, if it has one, as it is counted from the tile at `origin`.
pub(super) fn read_stagger(map: &Element<'_>, origin: [i32; 2]) -> Result<Stagger, Error> {
    let choose = |name: &str, words: [&str; 2]| match map.string(name).to_ascii_lowercase() {
        word if word.is_empty() => Ok(0),
        word => words.iter().position(|&it| it == word).ok_or_else(|| {
            map.error(format!("`{name}` is {}, and not {} or {}", quote(&word), words[0], words[1]))
        }),
    };
    let (axis, index) =
        (choose("staggeraxis", ["y", "x"])?, choose("staggerindex", ["odd", "even"])?);
    Ok(Stagger::ALL[2 * axis + (index ^ (origin[1 - axis] & 1) as usize)])
}

impl Lattice {
    /// For the editor's tiles from `first` on, of which there are so many columns and rows.
    pub(super) fn new(
        map: &Element<'_>,
        projection: Projection,
        first: [i32; 2],
        tiles: [u16; 2],
    ) -> Result<Self, Error> {
        let back = first.map(|cells| -f64::from(cells));
        let squares = Self { tiling: Tiling::Squares, size: tiles, origin: back, projection };
        if !matches!(projection.orientation, Orientation::Hexagonal | Orientation::Staggered) {
            return Ok(squares);
        }
        let stagger = read_stagger(map, first)?;
        let (across, tile) = (usize::from(!stagger.shifts_columns()), projection.tile);
        if projection.orientation == Orientation::Hexagonal {
            // A hexagon's tips stick out of its line.
            let mut origin = back;
            origin[across] -= (projection.shift(tile)[across] - 1.0) / 2.0;
            return Ok(Self { tiling: Tiling::Hexagons(stagger), origin, ..squares });
        }
        let diamonds = Diamonds::new(stagger, tiles[0]);
        let [columns, rows] = tiles;
        let rim = all_cells(columns, rows)
            .filter(|it| it.x + 2 >= columns || it.x < 2 || it.y + 2 >= rows);
        let last = rim
            .map(|tile| diamonds.to_cell(tile))
            .fold([0; 2], |[x, y], it| [x.max(it.x), y.max(it.y)]);
        let size = checked_size(map.place(), last.map(|at| u64::from(at) + 1))?;
        // In tiles, the middle of the first.
        let centre = stagger.to_screen(Cell::new(0, 0).centre());
        let mut middle =
            sum([centre.x, centre.y].map(|at| f64::from(at) / 256.0), first.map(f64::from));
        middle[across] = middle[across] / 2.0 + 0.25;
        let on_screen = projection.shift([0, 1].map(|axis| middle[axis] * tile[axis]));
        let Cell { x, y } = diamonds.to_cell(Cell::new(0, 0));
        let origin = [f64::from(x) + 0.5 - on_screen[0], f64::from(y) + 0.5 - on_screen[1]];
        Ok(Self { tiling: Tiling::Diamonds { diamonds, tiles }, size, origin, projection })
    }

    /// How many columns and rows of the editor's a layer's offset moves its tiles by. On a shifted map, `cell` moves them instead.
    pub(super) fn whole_shift(projection: Projection, offset: Position) -> [i32; 2] {
        match projection.orientation {
            Orientation::Hexagonal | Orientation::Staggered => [0; 2],
            _ => projection.shift(offset).map(|cells| cells.round() as i32),
        }
    }

    /// The cell of a tile of the map, in a layer with that offset.
    pub(super) fn cell(&self, [x, y]: [i32; 2], offset: Position) -> [i32; 2] {
        let (tile, shift) = (Cell::new(x as u16, y as u16), || self.projection.shift(offset));
        match self.tiling {
            Tiling::Hexagons(stagger) if offset != [0.0; 2] => {
                let centre = stagger.to_screen(tile.centre());
                let Cell { x, y } = hexagon_at(
                    stagger,
                    sum([centre.x, centre.y].map(|at| f64::from(at) / 256.0), shift()),
                );
                [x, y].map(i32::from)
            }
            Tiling::Diamonds { diamonds, .. } => {
                let Cell { x, y } = diamonds.to_cell(tile);
                sum([x, y].map(f64::from), shift()).map(|at| at.round().clamp(-1.0, 1e5) as i32)
            }
            _ => [x, y],
        }
    }
}
