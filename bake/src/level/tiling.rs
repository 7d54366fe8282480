//! The shape of a level's cells.

use nav_core::geometry::Diamonds;
use nav_core::{Cell, Grid, Stagger};

use super::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tiling {
    #[default]
    Squares,
    Hexagons(Stagger),
    /// Squares that were read from a staggered isometric map, which has so many columns and rows.
    Diamonds {
        diamonds: Diamonds,
        tiles: [u16; 2],
    },
}

impl Level {
    /// Makes its cells hexagons, whose moves are their six sides. Baked data keeps the layout.
    #[must_use]
    pub fn with_hexagons(self, stagger: Stagger) -> Self {
        Self { tiling: Tiling::Hexagons(stagger), ..self }
    }

    /// If it was read from a staggered isometric map, what converts between its cells and the editor's columns and rows.
    pub fn diamonds(&self) -> Option<Diamonds> {
        if let Tiling::Diamonds { diamonds, .. } = self.tiling { Some(diamonds) } else { None }
    }

    /// Its columns and rows in the editor. Only on a staggered isometric map are those not its own.
    pub fn editor_size(&self) -> (u16, u16) {
        match self.tiling {
            Tiling::Diamonds { tiles, .. } => tiles.into(),
            _ => (self.width(), self.height()),
        }
    }

    /// Whether the editor has a tile for a cell.
    pub(crate) fn is_drawn(&self, cell: Cell) -> bool {
        let (tile, (columns, rows)) =
            (self.diamonds().map_or(cell, |it| it.to_tile(cell)), self.editor_size());
        tile.x < columns && tile.y < rows
    }
}
