//! A level that is one function of the game's.

use core::fmt;

use super::rules::sealed::Price;
use super::surface::sealed::Steps;
use super::{Corners, Grid, Moves, Rules, Terrain};
use crate::geometry::Cell;

/// A level for which one function gives each cell's weight, or `None` if it is blocked. It serves wherever a
/// [`WeightedGrid`](super::WeightedGrid) does, and copies nothing.
///
/// ```
/// use nav_core::search::{CompactField, padded_cells};
/// use nav_core::space::WeightMap;
/// use nav_core::{Cell, Cost};
///
/// let level = WeightMap::new(4, 1, |cell| match b".~.#"[usize::from(cell.x)] {
///     b'#' => None,
///     b'~' => Some(3),
///     _ => Some(1),
/// });
/// let mut field = CompactField::<{ padded_cells(4, 1) }, 4>::new();
/// field.start_from(&level, Cost::from_steps(9))?;
/// field.finish(&level, &[Cell::new(0, 0)])?;
/// assert_eq!([2, 3].map(|x| field.cost(Cell::new(x, 0))), [Some(Cost::from_steps(4)), None]);
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Copy)]
pub struct WeightMap<F>(Unblocked<F>);

/// The cells of a [`WeightMap`] that have a weight.
#[derive(Clone, Copy)]
pub struct Unblocked<F> {
    width: u16,
    height: u16,
    moves: Moves,
    credits: u16,
    weight: F,
}

impl<F: Fn(Cell) -> Option<u8>> WeightMap<F> {
    /// `weight` is asked only about cells of the map. A weight of zero counts as one.
    pub const fn new(width: u16, height: u16, weight: F) -> Self {
        Self(Unblocked { width, height, moves: Moves::Eight(Corners::Never), credits: 30, weight })
    }

    /// Allows other steps than the default eight with no corner cut.
    #[must_use]
    pub const fn with_moves(mut self, moves: Moves) -> Self {
        self.0.moves = moves;
        self
    }

    /// States what one call of the function costs. The default, 30, is a tile and a look-up in a table.
    #[must_use]
    pub const fn with_test_credits(mut self, credits: u16) -> Self {
        self.0.credits = credits;
        self
    }

    /// Its open and blocked cells.
    pub const fn grid(&self) -> &Unblocked<F> {
        &self.0
    }

    /// The grid with its weights, for the searches that take a [`Terrain`].
    pub fn terrain(&self) -> Terrain<'_, Unblocked<F>, impl Rules> {
        self.terrain_on(&self.0)
    }

    /// Its weights on another view of its cells, such as `overlay.on(level.grid())`.
    pub fn terrain_on<'a, G: Grid>(&'a self, grid: &'a G) -> Terrain<'a, G, impl Rules> {
        let terrain = Terrain::new(grid).with_step_credits(self.0.credits);
        terrain.with_weights(1, |cell| self.weight_of(cell) as u16)
    }
}

impl<F: Fn(Cell) -> Option<u8>> Unblocked<F> {
    #[inline(always)]
    fn weight(&self, cell: Cell) -> Option<u8> {
        self.contains(cell).then(|| (self.weight)(cell))?
    }
}

impl<F: Fn(Cell) -> Option<u8>> Grid for Unblocked<F> {
    fn width(&self) -> u16 {
        self.width
    }

    fn height(&self) -> u16 {
        self.height
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.weight(cell).is_some()
    }

    fn moves(&self) -> Moves {
        self.moves
    }

    fn neighbours_credits(&self, _: Cell) -> u16 {
        self.credits.saturating_add(50).saturating_mul(8)
    }

    fn is_open_credits(&self) -> u16 {
        self.credits.saturating_add(16)
    }
}

impl<F: Fn(Cell) -> Option<u8>> Price for WeightMap<F> {
    const HAS_WEIGHTS: bool = true;

    #[inline]
    fn weight_of(&self, cell: Cell) -> u32 {
        self.0.weight(cell).unwrap_or(1).max(1).into()
    }
}

impl<F: Fn(Cell) -> Option<u8>> Steps for WeightMap<F> {
    type Grid = Unblocked<F>;
    type Rules = Self;

    fn cells(&self) -> &Unblocked<F> {
        &self.0
    }

    fn rules(&self) -> &Self {
        self
    }

    fn rule_credits(&self) -> u32 {
        self.0.is_open_credits().into()
    }
}

impl<F> fmt::Debug for WeightMap<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WeightMap").field(&self.0).finish()
    }
}

impl<F> fmt::Debug for Unblocked<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, moves, .. } = self;
        f.debug_struct("Unblocked")
            .field("width", width)
            .field("height", height)
            .field("moves", moves)
            .finish_non_exhaustive()
    }
}
