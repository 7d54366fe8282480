//! The order in which the general search takes nodes.

/// Which open node a [`Search`](super::Search) takes next. Of equals it takes the one opened last,
/// or if they waited behind much better ones, whichever its heap gives: the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strategy {
    basis: Basis,
    /// What the estimate counts for, in sixteenths.
    weight: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Basis {
    Nothing,
    Depth,
    Cost,
}

impl Strategy {
    /// The oldest: finds the route with the fewest links.
    pub const BREADTH_FIRST: Self = Self { basis: Basis::Depth, weight: 0 };
    /// The newest: finds some route, often a long one.
    pub const DEPTH_FIRST: Self = Self { basis: Basis::Nothing, weight: 0 };
    /// Best-first, by the estimate alone: quick, and finds some route.
    pub const GREEDY: Self = Self { basis: Basis::Nothing, weight: 16 };
    /// The cheapest so far: finds the cheapest route, and asks for no estimate.
    pub const DIJKSTRA: Self = Self { basis: Basis::Cost, weight: 0 };
    /// The least cost so far plus estimate: finds the cheapest route.
    pub const A_STAR: Self = Self { basis: Basis::Cost, weight: 16 };

    /// A* that counts the estimate at so many percent: quicker, and its route costs at most that
    /// share of the cheapest. It is rounded down to a sixteenth, from 100% to 1,593%.
    pub const fn weighted(percent: u16) -> Self {
        // 10,486 / 65,536 is 16 / 100 for all of that range, with no division.
        let weight = match percent {
            ..100 => 16,
            100..1_600 => (percent as u32 * 10_486) >> 16,
            _ => 255,
        };
        Self { basis: Basis::Cost, weight: weight as u8 }
    }

    /// Whether a cheaper way to a node replaces the first one found.
    #[inline(always)]
    pub(super) fn counts_cost(self) -> bool {
        self.basis == Basis::Cost
    }

    /// Whether each node is taken by a cheapest way.
    #[inline(always)]
    pub(super) fn is_exact(self) -> bool {
        self.counts_cost() && self.weight <= 16
    }

    #[inline(always)]
    pub(super) const fn needs_estimate(self) -> bool {
        self.weight != 0
    }

    /// The key of a node at that cost, reached from one with `parent_key`.
    #[inline(always)]
    pub(super) fn key(self, parent_key: u32, cost: u32, estimate: impl FnOnce() -> u32) -> u32 {
        let base = match self.basis {
            Basis::Cost => cost,
            Basis::Depth => parent_key.wrapping_add(1),
            Basis::Nothing => 0,
        };
        if !self.needs_estimate() {
            return base;
        }
        let estimate = estimate();
        base.saturating_add(match (self.weight, estimate >> 24) {
            (16, _) => estimate,
            (weight, 0) => (estimate * u32::from(weight)) >> 4,
            (weight, _) => ((estimate >> 4).min(1 << 24) * u32::from(weight)).max(estimate),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_never_rounded_up() {
        for percent in 0..=u16::MAX {
            let expected = (u32::from(percent) * 16 / 100).clamp(16, 255);
            assert_eq!(u32::from(Strategy::weighted(percent).weight), expected);
        }
    }
}
