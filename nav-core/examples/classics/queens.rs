//! The n queens: only the end matters, and the goal is a test.

use nav_core::{Cost, Space};

/// A state is the column of the queen in each row, from 1, or 0 for rows not yet filled.
pub(crate) struct Queens<const N: usize>;

impl<const N: usize> Queens<N> {
    pub(crate) fn is_solved(columns: [u8; N]) -> bool {
        !columns.contains(&0)
    }
}

impl<const N: usize> Space for Queens<N> {
    type Node = [u8; N];

    fn link_count(&self, _: Self::Node) -> u32 {
        N as u32
    }

    fn link(&self, mut columns: Self::Node, index: u32) -> Option<(Self::Node, Cost)> {
        let (row, column) = (columns.iter().position(|&column| column == 0)?, index as u8 + 1);
        let attacks = |(other_row, &other): (usize, &u8)| {
            [0, row - other_row].contains(&usize::from(other.abs_diff(column)))
        };
        let is_safe = !columns.iter().take(row).enumerate().any(attacks);
        *columns.get_mut(row)? = column;
        is_safe.then_some((columns, Cost(1)))
    }
}
