//! What a `thimble_grid` holds. Every kind of level is one type, so that each job is in the library once.

use core::ptr::NonNull;

use nav_core::space::bare::{Edits, RING_CREDITS, Sorted, overlaid};
use nav_core::space::{Overlaid, Rules, Stretch};
use nav_core::{
    BakedGrid, Cell, Corners, Grid, Labels, Moves, Stagger, Teleporter, Terrain, TileMap,
};

use crate::doors::Doors;

/// Whether this library takes hexagons and teleporters. If not, the compiler leaves out all the code for them.
pub(crate) const IS_FULL: bool = cfg!(feature = "full");

/// Whatever it points to outlives it, by the crate's terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub(crate) cells: Cells,
    pub(crate) doors: Option<NonNull<Doors>>,
    /// A byte for each cell, or none at all. It is the cell's weight or, if the table has entries, its place in that.
    weights: &'static [u8],
    table: NonNull<u8>,
    entries: u16,
    /// What is kept of a byte that the table has no entry for: all of a weight, and nothing of a tile.
    kept: u8,
    pub(crate) teleporters: &'static [Teleporter],
}

/// A level with no doors or weights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    width: u16,
    height: u16,
    moves: Moves,
    stagger: Option<Stagger>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Kind {
    Baked(BakedGrid<'static>),
    Tiles { tiles: &'static [u8], first_solid: u8 },
    Labels(&'static Labels<'static>),
}

/// A level with its doors.
pub(crate) type View<'a> = Overlaid<'a, Cells>;

static NO_EDITS: Sorted<[u32; 0]> = Sorted::EMPTY;

impl Level {
    pub(crate) const fn new(kind: Kind, [width, height]: [u16; 2], moves: Moves) -> Self {
        let cells = Cells { width, height, moves, stagger: None, kind };
        Self {
            cells,
            doors: None,
            weights: &[],
            table: NonNull::dangling(),
            entries: 0,
            kept: 0,
            teleporters: &[],
        }
    }

    pub(crate) fn like(grid: &impl Grid, kind: Kind) -> Self {
        Self::new(kind, [grid.width(), grid.height()], grid.moves())
    }

    #[inline(always)]
    pub(crate) fn edits(&self) -> [&Edits; 2] {
        // SAFETY: the crate's terms.
        self.doors.map_or([&NO_EDITS; 2], |doors| unsafe { doors.as_ref() }.edits())
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        overlaid(&self.cells, self.edits())
    }

    #[inline(always)]
    pub(crate) fn terrain<'a>(&'a self, view: &'a View<'a>) -> Terrain<'a, View<'a>, impl Rules> {
        let terrain = Terrain::new(view).with_weights(1, |cell| self.weight(cell).into());
        if IS_FULL { terrain.with_teleporters(self.teleporters) } else { terrain }
    }

    #[inline(always)]
    pub(crate) const fn has_teleporters(&self) -> bool {
        IS_FULL && !self.teleporters.is_empty()
    }

    /// No step between hexagons passes a third.
    pub(crate) const fn set_hexagons(&mut self, stagger: Stagger) {
        (self.cells.stagger, self.cells.moves) = (Some(stagger), Moves::Eight(Corners::Always));
    }

    pub(crate) const fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Gives it weights, unless there are fewer bytes than cells.
    pub(crate) fn set_weights(&mut self, bytes: &'static [u8], table: &'static [u8]) -> Option<()> {
        self.weights =
            bytes.get(..usize::from(self.cells.width) * usize::from(self.cells.height))?;
        self.kept = if table.is_empty() { u8::MAX } else { 0 };
        (self.table, self.entries) = (NonNull::from(table).cast(), table.len().min(256) as u16);
        Some(())
    }

    /// That of a cell on the level. Zero counts as one.
    #[inline(always)]
    pub(crate) fn weight(&self, cell: Cell) -> u8 {
        let at = usize::from(cell.y) * usize::from(self.cells.width) + usize::from(cell.x);
        match self.weights.get(at) {
            // SAFETY: `set_weights` has seen so many entries.
            Some(&tile) if u16::from(tile) < self.entries => unsafe {
                self.table.add(tile.into()).read()
            },
            Some(&weight) => weight & self.kept,
            None => 0,
        }
    }
}

/// Passes each method on to whichever grid the cells are. Prices are passed on too, so a job spends the same credits from C as
/// from Rust.
macro_rules! forward {
    ($(#[$inline:meta] $own:ident = $name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {$(
        #[$inline]
        fn $own(&self, $($argument: $kind),*) -> $answer {
            match self.kind {
                Kind::Baked(ref grid) => grid.$name($($argument),*),
                Kind::Tiles { tiles, first_solid } => {
                    let is_open = move |&tile: &u8| tile < first_solid;
                    TileMap::with_height(tiles, self.width, self.height, is_open).$name($($argument),*)
                }
                Kind::Labels(labels) => labels.$name($($argument),*),
            }
        }
    )*};
}

impl Cells {
    forward! {
        #[inline(never)] any_neighbours = neighbours(cell: Cell) -> u8;
        #[inline(always)] ring_credits = neighbours_credits(cell: Cell) -> u16;
    }
}

impl Grid for Cells {
    #[inline(always)]
    fn width(&self) -> u16 {
        self.width
    }

    #[inline(always)]
    fn height(&self) -> u16 {
        self.height
    }

    #[inline(always)]
    fn moves(&self) -> Moves {
        self.moves
    }

    forward! {
        #[inline] is_open = is_open(cell: Cell) -> bool;
        #[inline(always)] is_open_credits = is_open_credits() -> u16;
        #[inline] stretch = stretch(first: Cell, most: u16) -> Stretch;
        #[inline] line = line(first: Cell, count: u32, is_down: bool) -> u32;
        #[inline(always)] is_baked = is_baked() -> bool;
    }

    #[inline(always)]
    fn stagger(&self) -> Option<Stagger> {
        self.stagger.filter(|_| IS_FULL)
    }

    #[inline(always)]
    fn neighbours_credits(&self, cell: Cell) -> u16 {
        self.ring_credits(cell).saturating_add(if self.stagger().is_some() {
            RING_CREDITS
        } else {
            0
        })
    }

    /// This is in every search's inner loop, and a baked grid's is a few instructions.
    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        if let Kind::Baked(grid) = &self.kind {
            grid.neighbours(cell)
        } else {
            self.any_neighbours(cell)
        }
    }

    #[inline]
    fn strips(&self, first: Cell) -> Option<(&[u8], usize)> {
        if let Kind::Baked(grid) = &self.kind { grid.strips(first) } else { None }
    }
}
