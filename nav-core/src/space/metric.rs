//! Distances on open ground, which every estimate of a grid or a graph is made of.

use core::num::Wrapping;
use core::ops::{Add, Mul, Sub};

use super::{Grid, Moves};
use crate::geometry::{Cell, Cost};

/// With no more than this for a step, no estimate overflows.
const MAX_ESTIMATED_STEP: u32 = 1 << 14;

/// The octile distance across so many columns and rows, where a diagonal step costs `saving` less
/// than two straight ones.
#[inline(always)]
pub(crate) fn octile<T: Ord + Copy>([columns, rows]: [T; 2], straight: T, saving: T) -> T
where
    Wrapping<T>: Add<Output = Wrapping<T>> + Sub<Output = Wrapping<T>> + Mul<Output = Wrapping<T>>,
{
    let (all, diagonals) = (Wrapping(columns) + Wrapping(rows), Wrapping(columns.min(rows)));
    (Wrapping(straight) * all - Wrapping(saving) * diagonals).0
}

/// What a diagonal step saves over two straight ones, on plain ground.
pub(crate) const fn diagonal_saving(moves: Moves) -> u32 {
    match moves {
        Moves::Four => 0,
        Moves::Eight(_) => 2 * Cost::STRAIGHT.0 - Cost::DIAGONAL.0,
    }
}

/// What the way between two cells would cost on plain, open ground.
#[inline(always)]
pub(crate) fn plain_cost(grid: &impl Grid, from: Cell, to: Cell) -> u32 {
    Metric::plain(grid.moves()).on(grid, from, to)
}

/// A measure of how near two cells are: the square of the distance as the crow flies, or of the steps between hexagons.
#[inline(always)]
pub(crate) fn nearness(grid: &impl Grid, from: Cell, to: Cell) -> u32 {
    match grid.stagger() {
        Some(stagger) => stagger.distance(from, to).min(0xFFFF).pow(2),
        None => from.distance_squared(to),
    }
}

/// The least that steps can cost, as an estimate counts them.
#[derive(Clone, Copy)]
pub(crate) struct Metric {
    straight: u32,
    diagonal_saving: u32,
}

impl Metric {
    /// For plain ground, from what [`diagonal_saving`] gave.
    #[inline(always)]
    pub(crate) const fn with_diagonal_saving(diagonal_saving: u32) -> Self {
        Self { straight: Cost::STRAIGHT.0, diagonal_saving }
    }

    #[inline(always)]
    pub(crate) const fn plain(moves: Moves) -> Self {
        Self::with_diagonal_saving(diagonal_saving(moves))
    }

    #[inline(always)]
    pub(super) fn new([straight, diagonal]: [u32; 2], moves: Moves) -> Self {
        let straight = straight.min(MAX_ESTIMATED_STEP);
        let extra = if moves == Moves::Four { straight } else { diagonal.saturating_sub(straight) };
        Self { straight, diagonal_saving: straight.saturating_sub(extra) }
    }

    #[inline(always)]
    pub(crate) fn between(self, from: Cell, to: Cell) -> u32 {
        let apart = |a: u16, b: u16| (i32::from(a) - i32::from(b)).unsigned_abs();
        octile([apart(from.x, to.x), apart(from.y, to.y)], self.straight, self.diagonal_saving)
    }

    /// The same on a grid that may be of hexagons.
    #[inline(always)]
    pub(crate) fn on(self, grid: &impl Grid, from: Cell, to: Cell) -> u32 {
        match grid.stagger() {
            Some(stagger) => self.straight.wrapping_mul(stagger.distance(from, to)),
            None => self.between(from, to),
        }
    }

    /// The most that lies between a circle's centre and a cell within it.
    pub(super) fn across(self, radius: u16) -> u32 {
        // The farthest lies at √(straight² + extra²) times the radius, where `extra` is what a diagonal adds.
        u32::from(radius).wrapping_mul(
            self.straight
                .wrapping_add(self.straight.wrapping_sub(self.diagonal_saving).div_ceil(2)),
        )
    }
}
