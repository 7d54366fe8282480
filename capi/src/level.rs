//! What a `thimble_grid` holds. Every kind of level is one type, so that each job is in the library once.

use core::ptr::NonNull;

use nav_core::space::{Rules, Stretch};
use nav_core::{BakedGrid, Cell, Grid, Labels, Moves, Terrain, TileMap};

use crate::doors::Doors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub(crate) cells: Cells,
    /// With these, `cells` is their view of the level.
    pub(crate) doors: Option<NonNull<Doors>>,
    pub(crate) extra: Extra,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cells {
    Baked(BakedGrid<'static>),
    Tiles {
        tiles: &'static [u8],
        width: u16,
        height: u16,
        first_solid: u8,
        moves: Moves,
    },
    /// Doors or labels. Their code is linked only into a game that has made such a pointer.
    Other {
        grid: NonNull<dyn Grid>,
        width: u16,
        height: u16,
        moves: Moves,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Extra {
    None,
    Labels(&'static Labels<'static>),
    /// A byte for each cell: its weight or, if the table is not empty, its place in that.
    Weights {
        bytes: NonNull<u8>,
        width: u16,
        height: u16,
        table: NonNull<u8>,
        entries: u16,
    },
}

impl Cells {
    /// The pointer must outlive every use of the level.
    #[inline(always)]
    pub(crate) fn other(grid: NonNull<dyn Grid>, like: &impl Grid) -> Self {
        Self::Other { grid, width: like.width(), height: like.height(), moves: like.moves() }
    }
}

impl Level {
    pub(crate) const EMPTY: Self = Self::new(Cells::Tiles {
        tiles: &[],
        width: 0,
        height: 0,
        first_solid: 0,
        moves: Moves::Four,
    });

    pub(crate) const fn new(cells: Cells) -> Self {
        Self { cells, doors: None, extra: Extra::None }
    }

    pub(crate) const fn has_weights(&self) -> bool {
        matches!(self.extra, Extra::Weights { .. })
    }

    /// Gives it weights, unless there are fewer bytes than cells. Both slices must outlive every use of the level.
    pub(crate) fn set_weights(&mut self, bytes: &'static [u8], table: &'static [u8]) -> Option<()> {
        let (width, height) = (self.width(), self.height());
        bytes.get(..usize::from(width) * usize::from(height))?;
        let entries = table.len().min(256) as u16;
        let [bytes, table] = [NonNull::from(bytes).cast(), NonNull::from(table).cast()];
        self.extra = Extra::Weights { bytes, width, height, table, entries };
        Some(())
    }

    /// Zero counts as one.
    #[inline]
    pub(crate) fn weight(&self, cell: Cell) -> u8 {
        let Extra::Weights { bytes, width, height, table, entries } = self.extra else { return 1 };
        if cell.x >= width || cell.y >= height {
            return 1;
        }
        // SAFETY: `set_weights` has seen a byte for each cell, and so many entries.
        unsafe {
            match bytes.add(usize::from(cell.y) * usize::from(width) + usize::from(cell.x)).read() {
                weight if entries == 0 => weight,
                tile if u16::from(tile) < entries => table.add(tile.into()).read(),
                _ => 1,
            }
        }
    }

    #[inline(always)]
    pub(crate) fn terrain(&self) -> Terrain<'_, Self, impl Rules> {
        Terrain::new(self).with_weights(1, |cell| self.weight(cell).into())
    }
}

/// Runs `$work` on whichever grid a level has.
macro_rules! any_grid {
    ($level:expr, $grid:ident => $work:expr) => {
        match $level.cells {
            Cells::Baked(ref $grid) => $work,
            Cells::Tiles { tiles, width, height, first_solid, moves } => {
                let is_open = move |&tile: &u8| tile < first_solid;
                let $grid = &TileMap::with_height(tiles, width, height, is_open).with_moves(moves);
                $work
            }
            Cells::Other { grid, .. } => {
                // SAFETY: the crate's terms.
                let $grid = unsafe { grid.as_ref() };
                $work
            }
        }
    };
}

/// The methods of [`Grid`] that a search reads cells by, each passed on to the grid that `$through!` gives. Prices are passed
/// on too, so a job spends the same credits from C as from Rust.
macro_rules! forward_grid {
    ($through:ident) => {
        forward_grid!($through:
            is_open(cell: nav_core::Cell) -> bool;
            is_open_credits() -> u16;
            probe(cell: nav_core::Cell) -> (bool, u32);
            neighbours(cell: nav_core::Cell) -> u8;
            neighbours_credits(cell: nav_core::Cell) -> u16;
            stretch(first: nav_core::Cell, most: u16) -> Stretch;
            line(first: nav_core::Cell, count: u32, is_down: bool) -> u32;
            line_credits() -> u16;
            edits_hash() -> u16;
            is_baked() -> bool;
        );
    };
    ($through:ident: $($name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $kind),*) -> $answer {
            $through!(self, grid => grid.$name($($argument),*))
        }
    )*};
}

pub(crate) use forward_grid;

impl Grid for Level {
    #[inline]
    fn width(&self) -> u16 {
        match self.cells {
            Cells::Baked(ref grid) => grid.width(),
            Cells::Tiles { width, .. } | Cells::Other { width, .. } => width,
        }
    }

    #[inline]
    fn height(&self) -> u16 {
        match self.cells {
            Cells::Baked(ref grid) => grid.height(),
            Cells::Tiles { height, .. } | Cells::Other { height, .. } => height,
        }
    }

    #[inline]
    fn moves(&self) -> Moves {
        match self.cells {
            Cells::Baked(ref grid) => grid.moves(),
            Cells::Tiles { moves, .. } | Cells::Other { moves, .. } => moves,
        }
    }

    forward_grid!(any_grid);

    #[inline]
    fn strips(&self, first: Cell) -> Option<(&[u8], usize)> {
        if let Cells::Baked(grid) = &self.cells { grid.strips(first) } else { None }
    }
}
