//! A grid level on the host, whatever file it came from.

mod constants;
mod features;
mod grids;
mod header;
mod identifiers;
mod losses;
mod radius;
mod tables;
mod tiling;

use nav_core::space::{MAX_CELLS, MAX_SIDE};
use nav_core::{Cell, Corners, Grid, Moves, Stagger};

pub(crate) use self::features::{DrawnLink, Features};
pub use self::header::c_header;
pub(crate) use self::losses::Feature;
pub(crate) use self::tiling::Tiling;
use crate::Error;

/// Open and solid cells, with the moves that agents make on them. It is a [`Grid`], so it can be
/// searched as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    width: u16,
    height: u16,
    open: Vec<bool>,
    moves: Moves,
    pub(crate) tiling: Tiling,
    /// These four have an entry for each cell, or else none.
    pub(crate) weights: Vec<u8>,
    pub(crate) ladders: Vec<bool>,
    one_way_platforms: Vec<bool>,
    pub(crate) rooms: Vec<Option<u16>>,
    pub(crate) features: Features,
}

impl Level {
    /// A level whose open cells are those that `is_open` picks.
    pub fn from_fn(
        width: usize,
        height: usize,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let (width, height) = (width as u16, height as u16);
        let open = all_cells(width, height).map(is_open).collect();
        let (weights, ladders, one_way_platforms, rooms, features, moves, tiling) =
            Default::default();
        Ok(Self {
            width,
            height,
            open,
            moves,
            tiling,
            weights,
            ladders,
            one_way_platforms,
            rooms,
            features,
        })
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
        let sides = 1..=usize::from(MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_CELLS as usize
        {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the level is {width} × {height}; a side must be from 1 to {MAX_SIDE} cells, and the whole at most {MAX_CELLS}"
        )))
    }

    /// Allows other steps than the default eight with no corner cut. Baked data keeps the rule. It means nothing on hexagons.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Whether each cell is open, row by row.
    pub fn tiles(&self) -> &[bool] {
        &self.open
    }

    /// The open cells, row by row: the order in which a table numbers its nodes.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.is_open(cell))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        all_cells(self.width, self.height)
    }

    /// Where a cell of the map comes, row by row.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let index = usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x);
        self.contains(cell).then_some(index)
    }

    pub(crate) fn close(&mut self, cell: Cell) {
        self.index(cell).into_iter().for_each(|at| self.open[at] = false);
    }
}

pub(crate) fn all_cells(width: u16, height: u16) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

impl Grid for Level {
    fn width(&self) -> u16 {
        self.width
    }

    fn height(&self) -> u16 {
        self.height
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|at| self.open[at])
    }

    fn moves(&self) -> Moves {
        self.stagger().map_or(self.moves, |_| Moves::Eight(Corners::Always))
    }

    fn stagger(&self) -> Option<Stagger> {
        if let Tiling::Hexagons(stagger) = self.tiling { Some(stagger) } else { None }
    }

    fn need_squares(&self) {
        assert!(self.stagger().is_none(), "this works only on squares, and the level has hexagons");
    }
}
