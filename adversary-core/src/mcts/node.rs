//! A move in the tree, and how much it deserves another try.

use core::ops::Range;

use crate::game::Side;

/// The parent of the root's moves.
pub(super) const ROOT: u16 = u16::MAX;

/// A mean of 1: every playout won.
pub(super) const ALWAYS: u32 = 1 << 30;

/// The weight of curiosity against results, in 256ths. The theory says √2, and less is usual in games.
const EXPLORATION: u32 = 256;

#[derive(Clone, Debug)]
pub(super) struct Node<M> {
    pub(super) visits: u32,
    /// The share of its playouts that `mover` won. It is kept, since dividing is slow.
    pub(super) mean: u32,
    pub(super) parent: u16,
    /// Its children lie side by side. There are none until it is visited again.
    pub(super) children: Range<u16>,
    pub(super) mover: Side,
    pub(super) play: M,
}

impl<M> Node<M> {
    #[inline]
    pub(super) const fn new(parent: u16, mover: Side, play: M) -> Self {
        Self { visits: 0, mean: ALWAYS / 2, parent, children: 0..0, mover, play }
    }

    #[inline]
    pub(super) fn record(&mut self, winner: Option<Side>) {
        let result = winner.map_or(ALWAYS / 2, |side| if side == self.mover { ALWAYS } else { 0 });
        self.visits = self.visits.saturating_add(1);
        let change = result.abs_diff(self.mean) / self.visits.max(1);
        self.mean = if result > self.mean { self.mean + change } else { self.mean - change };
    }

    /// The mean plus `curiosity` over the root of the visits, with 16 fraction bits.
    #[inline(always)]
    pub(super) fn urgency(&self, curiosity: u32) -> u32 {
        let (mut visits, mut halvings) = (self.visits, 0);
        loop {
            match usize::try_from(visits).ok().and_then(|visits| INVERSE_ROOTS.get(visits)) {
                _ if visits == 0 => return u32::MAX,
                Some(&inverse) => {
                    return (self.mean >> 14) + ((curiosity * u32::from(inverse)) >> 7 >> halvings);
                }
                None => (visits, halvings) = (visits / 4, halvings + 1),
            }
        }
    }
}

/// The root of the logarithm of a parent's visits, times the exploration, with 8 fraction bits.
#[inline]
pub(super) fn curiosity(visits: u32) -> u32 {
    CURIOSITY.get(visits.checked_ilog2().unwrap_or(0) as usize).map_or(0, |&it| it.into())
}

/// 2¹⁵ over the root of each index.
#[expect(clippy::indexing_slicing, reason = "it runs in the compiler")]
static INVERSE_ROOTS: [u16; 64] = {
    let (mut table, mut at) = ([0; 64], 1);
    while at < table.len() {
        table[at] = ((1_u32 << 30) / at as u32).isqrt() as u16;
        at += 1;
    }
    table
};

/// For each whole logarithm to base 2, taken in the middle of its range.
#[expect(clippy::indexing_slicing, reason = "it runs in the compiler")]
static CURIOSITY: [u16; 32] = {
    const LN_2: u32 = 45_426;
    let (mut table, mut at) = ([0; 32], 0);
    while at < table.len() {
        table[at] = ((LN_2 * at as u32 + LN_2 / 2).isqrt() * EXPLORATION / 256) as u16;
        at += 1;
    }
    table
};
