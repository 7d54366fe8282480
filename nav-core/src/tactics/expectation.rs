//! Expected distances to places that may each hold what an agent seeks (Sullins, 2011).

use crate::motion::Fixed;

/// A chance, in 32,768ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Probability(u16);

impl Probability {
    /// 0.
    pub const NEVER: Self = Self(0);
    /// 1.
    pub const CERTAIN: Self = Self(1 << 15);

    /// The nearest to `part` in `whole`, and at most 1.
    pub const fn ratio(part: u16, whole: u16) -> Self {
        if part >= whole {
            return Self::CERTAIN;
        }
        Self(((((part as u32) << 15) + whole as u32 / 2) / whole as u32) as u16)
    }
}

/// The sum in the making. Between two targets' distances every term is the same, so it goes from each
/// to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    /// The terms before this one are in `total`, in 65,536ths.
    term: u32,
    pub(super) total: u32,
    /// The chance that some target so far has it, in 30 bits.
    found: u32,
}

impl Sum {
    pub(super) const ZERO: Self = Self { term: 0, total: 0, found: 0 };

    /// Adds the terms up to the next target. Returns whether that was the last term.
    pub(super) fn extend(
        &mut self,
        targets: impl Iterator<Item = (u16, Probability)> + Clone,
        limit: u16,
    ) -> bool {
        let ahead = targets.clone().map(|it| it.0).filter(|&it| u32::from(it) >= self.term);
        let next = ahead.fold(limit, u16::min);
        let mut left = (1_u32 << 30).wrapping_sub(self.found);
        let terms = (u32::from(next) + 1).saturating_sub(self.term);
        self.total =
            self.total.saturating_add((left.wrapping_add(1 << 13) >> 14).saturating_mul(terms));
        for (_, Probability(chance)) in targets.filter(|it| it.0 == next) {
            let miss = (1_u32 << 15).wrapping_sub(chance.into());
            left = (left >> 15)
                .wrapping_mul(miss)
                .wrapping_add((left & 0x7FFF).wrapping_mul(miss) >> 15);
        }
        (self.term, self.found) = (u32::from(next) + 1, (1_u32 << 30).wrapping_sub(left));
        next == limit
    }
}

/// The moves that an agent can expect to make before it finds what it seeks: the sum, for each `d` from 0
/// to `limit`, of the product of 1 − p over the targets nearer than `d`. Each target is its distance and
/// its p. The work grows with the square of their number.
///
/// ```
/// use nav_core::motion::Fixed;
/// use nav_core::tactics::{Probability, expected_distance};
///
/// let targets = [(2, Probability::ratio(1, 2)), (6, Probability::CERTAIN)];
/// assert_eq!(expected_distance(&targets, 50), Fixed::from_int(3 + 4 / 2));
/// ```
pub fn expected_distance(targets: &[(u16, Probability)], limit: u16) -> Fixed {
    let mut sum = Sum::ZERO;
    while !sum.extend(targets.iter().copied(), limit) {}
    Fixed::from_bits(sum.total.min(i32::MAX as u32) as i32)
}
