//! Shuffling by hashing a counter. There is no generator to carry along, so a search that goes back
//! to a choice draws the same numbers again.

pub(crate) use budget_core::random::{STRIDE, below, scramble};

/// How many places [`shuffled`] mixes among each other.
pub(crate) const BLOCK: u16 = 16;

/// What stands at `place` when `0..count` is shuffled. Up to [`BLOCK`] numbers take any order with
/// equal odds. More are turned to a random start and mixed a block at a time, to bound the work.
pub(crate) fn shuffled(place: u16, count: u16, seed: u32) -> u16 {
    let block = place - place % BLOCK;
    let end = count.min(block.saturating_add(BLOCK));
    // Fisher and Yates swap each place with a later one. Follow this place back through the swaps.
    let partner = |of: u16| {
        of + below(
            end.saturating_sub(of),
            seed.wrapping_add(STRIDE.wrapping_mul(u32::from(of) + 1)),
        )
    };
    let back = |at, earlier| if at == partner(earlier) { earlier } else { at };
    let mixed = (block..place).rev().fold(partner(place), back);
    let turn = below(count, seed);
    mixed.checked_sub(count - turn).unwrap_or_else(|| mixed + turn)
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::collections::BTreeMap;
    use std::vec::Vec;

    use super::*;

    fn order(count: u16, seed: u32) -> Vec<u16> {
        (0..count).map(|place| shuffled(place, count, seed)).collect()
    }

    #[test]
    fn a_shuffle_holds_each_number_once() {
        for count in (1..70).chain([1_000, u16::MAX]) {
            let mut order = order(count, count.into());
            order.sort_unstable();
            assert!(order.into_iter().eq(0..count));
        }
    }

    #[test]
    fn every_order_of_four_is_about_as_likely() {
        let mut counts = BTreeMap::new();
        for seed in 0..24_000 {
            *counts.entry(order(4, seed)).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        // The standard deviation is 31.
        assert!(counts.values().all(|count| (870..1_130).contains(count)), "{counts:?}");
    }
}
