//! Any grid's cells as hexagons.
//!
//! A hexagon's six neighbours are among the eight cells round it, so rings, directions and paths serve as they are. Code
//! that differs asks [`Grid::stagger`], which the compiler knows for each type of grid: a game on squares has none of it.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::grid::Stretch;
use super::{BakedGrid, Corners, Grid, Moves};
use crate::geometry::{Cell, Stagger};

pub(super) mod sealed {
    use super::{BakedGrid, Grid, Stagger};

    /// A grid that is borrowed, or a view of baked bytes.
    pub trait Cells {
        type Grid: Grid;

        fn get(&self) -> &Self::Grid;
    }

    impl<G: Grid> Cells for &G {
        type Grid = G;

        #[inline(always)]
        fn get(&self) -> &G {
            self
        }
    }

    impl Cells for BakedGrid<'_> {
        type Grid = Self;

        #[inline(always)]
        fn get(&self) -> &Self {
            self
        }
    }

    /// A stagger, or one that may be absent.
    pub trait Shape: Copy + Into<Option<Stagger>> {
        const MAY_BE_SQUARE: bool;
    }

    impl Shape for Stagger {
        const MAY_BE_SQUARE: bool = false;
    }

    impl Shape for Option<Stagger> {
        const MAY_BE_SQUARE: bool = true;
    }
}

use sealed::{Cells, Shape};

/// A view of a [`Grid`] in which each cell is a hexagon with six neighbours, and every step costs the same. Cells keep
/// their columns and rows. `docs/hexagons.md` lists what works on it.
///
/// ```
/// use nav_core::{Cell, Cost, GridSearch, Hexagons, Stagger, TileMap};
///
/// let tiles = TileMap::new(b"...\
///                            .#.\
///                            ...", 3, |&tile| tile != b'#');
/// let level = Hexagons::new(&tiles, Stagger::OddRows);
/// let found = GridSearch::<9, 16>::new().find(&level, Cell::new(0, 0), Cell::new(2, 2))?;
/// assert_eq!(found.cost, Cost::from_steps(3));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
///
/// What works only on squares returns [`NeedsSquares`](crate::SearchError::NeedsSquares), or else does not build:
///
/// ```compile_fail,E0080
/// # use nav_core::{Hexagons, Stagger, TileMap};
/// let tiles = TileMap::new(b"..", 2, |_| true);
/// nav_core::tactics::Chokes::new(1).next_choke(&Hexagons::new(&tiles, Stagger::OddRows));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Hexagons<G, S = Stagger> {
    cells: G,
    stagger: S,
}

impl<'a, G: Grid> Hexagons<&'a G> {
    /// The view of a grid, whose own rule of movement no longer counts.
    pub const fn new(grid: &'a G, stagger: Stagger) -> Self {
        Self { cells: grid, stagger }
    }
}

impl<G: Cells> Hexagons<G, Option<Stagger>> {
    /// For the tools, and not API: a level that is only known to have hexagons once it has been read.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn if_staggered(cells: G, stagger: Option<Stagger>) -> Self {
        Self { cells, stagger }
    }
}

impl<'a> Hexagons<BakedGrid<'a>> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"HX", version: 1 };

    /// Reads a hexagonal level that was baked as a grid. It checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let (&stagger, body) = envelope.body().split_first().ok_or(BakedError::Corrupt)?;
        let stagger = *Stagger::ALL.get(usize::from(stagger)).ok_or(BakedError::Corrupt)?;
        Ok(Self { cells: BakedGrid::read(body, envelope.fingerprint())?, stagger })
    }

    /// A number that this grid shares with all other data baked from its level.
    pub const fn fingerprint(&self) -> u32 {
        self.cells.fingerprint()
    }

    /// For the tools, and not API.
    #[doc(hidden)]
    pub const fn into_parts(self) -> (BakedGrid<'a>, Stagger) {
        (self.cells, self.stagger)
    }
}

impl<G: Cells, S: Shape> Grid for Hexagons<G, S> {
    #[inline]
    fn width(&self) -> u16 {
        self.cells.get().width()
    }

    #[inline]
    fn height(&self) -> u16 {
        self.cells.get().height()
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        self.cells.get().is_open(cell)
    }

    /// No step between hexagons passes a third.
    #[inline(always)]
    fn moves(&self) -> Moves {
        self.stagger().map_or_else(|| self.cells.get().moves(), |_| Moves::Eight(Corners::Always))
    }

    #[inline(always)]
    fn stagger(&self) -> Option<Stagger> {
        self.stagger.into()
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        self.cells.get().neighbours(cell)
    }

    #[inline(always)]
    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let own = if self.stagger().is_some() { RING_CREDITS } else { 0 };
        self.cells.get().neighbours_credits(cell).saturating_add(own)
    }

    fn is_open_credits(&self) -> u16 {
        self.cells.get().is_open_credits()
    }

    fn edited_cell(&self, index: u32) -> Option<Cell> {
        self.cells.get().edited_cell(index)
    }

    fn edits_hash(&self) -> u16 {
        self.cells.get().edits_hash()
    }

    #[inline]
    fn probe(&self, cell: Cell) -> (bool, u32) {
        self.cells.get().probe(cell)
    }

    #[inline]
    fn stretch(&self, first: Cell, most: u16) -> Stretch {
        self.cells.get().stretch(first, most)
    }

    #[inline]
    fn strips(&self, first: Cell) -> Option<(&[u8], usize)> {
        self.cells.get().strips(first)
    }

    #[inline(always)]
    fn line(&self, first: Cell, count: u32, is_down: bool) -> u32 {
        self.cells.get().line(first, count, is_down)
    }

    fn line_credits(&self) -> u16 {
        self.cells.get().line_credits()
    }

    fn is_baked(&self) -> bool {
        self.cells.get().is_baked()
    }

    fn is_fixed(&self) -> bool {
        self.cells.get().is_fixed()
    }

    fn baked_from(&self) -> Option<u32> {
        self.cells.get().baked_from()
    }

    #[inline(always)]
    fn need_squares(&self) {
        const { assert!(S::MAY_BE_SQUARE, "this works only on squares, and the level is `Hexagons`") };
    }
}

/// What picking a cell's six from its ring adds on a Cortex-M0+.
pub const RING_CREDITS: u16 = 40;
