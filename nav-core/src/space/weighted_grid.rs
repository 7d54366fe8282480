//! A baked grid with a weight for each cell.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::rules::sealed::Price;
use super::sections::{Sections, record};
use super::surface::sealed::Steps;
use super::{BakedGrid, Grid, Hexagons, Rules, Terrain};
use crate::geometry::Cell;

/// What looking up a weight costs on a Cortex-M0+.
const WEIGHT_CREDITS: u32 = 30;

/// A level in ROM whose cells have costs, at ten bits a cell: from `Level::bake_weighted_grid`, or
/// `cargo xtask bake --cost-property NAME`. The view takes 28 bytes.
#[derive(Clone, Copy, Debug)]
pub struct WeightedGrid<'a, G = BakedGrid<'a>> {
    grid: G,
    weights: &'a [u8],
}

impl<'a> WeightedGrid<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"GW", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Self::read(Envelope::open(bytes, Self::LAYOUT)?.body(), BakedGrid::open)
    }
}

impl<'a> WeightedGrid<'a, Hexagons<BakedGrid<'a>>> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const HEXAGONS_LAYOUT: Layout = Layout { kind: *b"HW", version: 1 };

    /// The same for a hexagonal level.
    pub fn open_hexagons(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Self::read(Envelope::open(bytes, Self::HEXAGONS_LAYOUT)?.body(), Hexagons::open)
    }
}

impl<'a, G: Grid> WeightedGrid<'a, G> {
    #[inline(always)]
    fn read(
        body: &'a [u8],
        open: impl FnOnce(&'a [u8]) -> Result<G, BakedError>,
    ) -> Result<Self, BakedError> {
        let mut body = Sections(body);
        let grid = open(body.bytes().unwrap_or_default()).map_err(|_| BakedError::Corrupt)?;
        let cells = u32::from(grid.width()) * u32::from(grid.height());
        let weights = body.bytes().filter(|weights| usize::try_from(cells) == Ok(weights.len()));
        Ok(Self { grid, weights: weights.ok_or(BakedError::Corrupt)? })
    }

    /// Its open and solid cells.
    pub const fn grid(&self) -> &G {
        &self.grid
    }

    /// For `thimble-capi`, and not API: every cell's weight, row by row.
    #[doc(hidden)]
    pub const fn weights(&self) -> &'a [u8] {
        self.weights
    }

    /// How many times the usual cost it takes to enter a cell of the map.
    #[inline]
    pub fn weight(&self, cell: Cell) -> u8 {
        let index = u32::from(cell.y) * u32::from(self.grid.width()) + u32::from(cell.x);
        record(self.weights, index).copied().unwrap_or(1)
    }

    /// The grid with its weights, for the searches that take a [`Terrain`].
    #[inline]
    pub fn terrain(&self) -> Terrain<'_, G, impl Rules> {
        self.terrain_on(&self.grid)
    }

    /// Its weights on another view of its cells, such as `overlay.on(level.grid())`.
    pub fn terrain_on<'b, V: Grid>(&'b self, grid: &'b V) -> Terrain<'b, V, impl Rules> {
        Terrain::new(grid).with_weights(1, |cell| self.weight(cell).into())
    }
}

impl<G: Grid> Price for WeightedGrid<'_, G> {
    const HAS_WEIGHTS: bool = true;

    #[inline]
    fn weight_of(&self, cell: Cell) -> u32 {
        self.weight(cell).max(1).into()
    }
}

impl<G: Grid> Steps for WeightedGrid<'_, G> {
    type Grid = G;
    type Rules = Self;

    fn cells(&self) -> &G {
        &self.grid
    }

    fn rules(&self) -> &Self {
        self
    }

    fn rule_credits(&self) -> u32 {
        WEIGHT_CREDITS
    }
}
