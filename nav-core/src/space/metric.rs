//! Distances on open ground, which every estimate of a grid or a graph is made of.

use core::num::Wrapping;
use core::ops::{Add, Mul};

use super::Moves;
use crate::geometry::{Cell, Cost};

/// With no more than this for a step, no estimate overflows.
const MAX_ESTIMATED_STEP: u32 = 1 << 14;

/// The octile distance across so many columns and rows, where a diagonal step costs `diagonal_extra` more
/// than a straight one.
#[inline(always)]
pub(crate) fn octile<T: Ord>([columns, rows]: [T; 2], straight: T, diagonal_extra: T) -> T
where
    Wrapping<T>: Add<Output = Wrapping<T>> + Mul<Output = Wrapping<T>>,
{
    let (long, short) = if columns > rows { (columns, rows) } else { (rows, columns) };
    (Wrapping(straight) * Wrapping(long) + Wrapping(diagonal_extra) * Wrapping(short)).0
}

/// What going one cell diagonally costs over a straight step, on plain ground.
pub(crate) const fn diagonal_extra(moves: Moves) -> u32 {
    match moves {
        Moves::Four => Cost::STRAIGHT.0,
        Moves::Eight(_) => Cost::DIAGONAL.0 - Cost::STRAIGHT.0,
    }
}

/// The least that steps can cost, as an estimate counts them.
#[derive(Clone, Copy)]
pub(crate) struct Metric {
    straight: u32,
    diagonal_extra: u32,
}

impl Metric {
    /// For plain ground, from what [`diagonal_extra`] gave.
    #[inline(always)]
    pub(crate) const fn with_diagonal_extra(diagonal_extra: u32) -> Self {
        Self { straight: Cost::STRAIGHT.0, diagonal_extra }
    }

    #[inline(always)]
    pub(crate) const fn plain(moves: Moves) -> Self {
        Self::with_diagonal_extra(diagonal_extra(moves))
    }

    #[inline(always)]
    pub(super) fn new([straight, diagonal]: [u32; 2], moves: Moves) -> Self {
        let straight = straight.min(MAX_ESTIMATED_STEP);
        let extra = if moves == Moves::Four { straight } else { diagonal.saturating_sub(straight) };
        Self { straight, diagonal_extra: extra.min(straight) }
    }

    #[inline(always)]
    pub(crate) fn between(self, from: Cell, to: Cell) -> u32 {
        let apart = |a: u16, b: u16| (i32::from(a) - i32::from(b)).unsigned_abs();
        octile([apart(from.x, to.x), apart(from.y, to.y)], self.straight, self.diagonal_extra)
    }

    /// The most that lies between a circle's centre and a cell within it.
    pub(super) fn across(self, radius: u16) -> u32 {
        // The farthest lies at √(straight² + diagonal_extra²) times the radius.
        u32::from(radius).wrapping_mul(self.straight + self.diagonal_extra.div_ceil(2))
    }
}
