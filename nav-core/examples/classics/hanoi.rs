//! The towers of Hanoi: a blind search, with no estimate.

use nav_core::{Cost, Space};

/// A state is the peg that each disc is on, the smallest first.
pub(crate) struct Hanoi<const DISCS: usize>;

impl<const DISCS: usize> Space for Hanoi<DISCS> {
    type Node = [u8; DISCS];

    fn link_count(&self, _: Self::Node) -> u32 {
        6
    }

    fn link(&self, mut pegs: Self::Node, index: u32) -> Option<(Self::Node, Cost)> {
        let (from, to) = *[(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].get(index as usize)?;
        // Of all the discs on the two pegs, only the smallest may move.
        let smallest = pegs.iter_mut().find(|peg| [from, to].contains(peg))?;
        (std::mem::replace(smallest, to) == from).then_some((pegs, Cost(1)))
    }
}
