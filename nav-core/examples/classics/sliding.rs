//! The 8-puzzle and the 15-puzzle: too many states to number, so they are hashed.

use nav_core::{Cost, Space};

/// A frame `SIDE` tiles wide, 3 or 4. A state has a hex digit for each place, the first place
/// highest, and 0 is the gap. It is solved when each tile is at the place with its number.
pub(crate) struct Sliding<const SIDE: u32>;

impl<const SIDE: u32> Sliding<SIDE> {
    pub(crate) const SOLVED: u64 = 0x0123_4567_89AB_CDEF >> (4 * (16 - SIDE * SIDE));

    fn shift(row: u32, column: u32) -> u32 {
        4 * (SIDE * SIDE - 1 - (row * SIDE + column))
    }

    /// Each place's row, column and tile.
    fn tiles(mut state: u64) -> impl Iterator<Item = (u32, u32, u32)> {
        let places =
            (0..SIDE).rev().flat_map(|row| (0..SIDE).rev().map(move |column| (row, column)));
        places.map(move |(row, column)| {
            let tile = state as u32 & 15;
            state >>= 4;
            (row, column, tile)
        })
    }
}

impl<const SIDE: u32> Space for Sliding<SIDE> {
    type Node = u64;
    const IS_CONSISTENT: bool = true;

    fn link_count(&self, _: u64) -> u32 {
        4
    }

    fn link(&self, state: u64, way: u32) -> Option<(u64, Cost)> {
        let (row, column, _) = Self::tiles(state).find(|&(.., tile)| tile == 0)?;
        let (down, across) = *[(-1, 0), (0, 1), (1, 0), (0, -1)].get(way as usize)?;
        let moved = |at: u32, by| at.checked_add_signed(by).filter(|&at| at < SIDE);
        let from = Self::shift(moved(row, down)?, moved(column, across)?);
        let tile = state >> from & 15;
        Some((state ^ tile << from | tile << Self::shift(row, column), Cost(1)))
    }

    /// How many rows and columns the tiles are from home. It holds for the goal `SOLVED`.
    fn estimate(&self, state: u64, _: u64) -> Cost {
        let away = Self::tiles(state).filter(|&(.., tile)| tile != 0).map(|(row, column, tile)| {
            // For these tiles, that is division by 3 or 4, which a Cortex-M0+ does slowly.
            let home_row = (tile * (32 / SIDE + SIDE % 2)) >> 5;
            row.abs_diff(home_row) + column.abs_diff(tile - home_row * SIDE)
        });
        Cost(away.sum())
    }

    fn link_credits(&self) -> u16 {
        (150 + 22 * SIDE * SIDE) as u16
    }

    fn estimate_credits(&self) -> u16 {
        (55 * SIDE * SIDE) as u16
    }
}
