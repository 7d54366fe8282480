//! A move in the tree, and how much it deserves another try.

use core::ops::Range;

use crate::game::Side;

/// The parent of the root's moves.
pub(super) const ROOT: u16 = u16::MAX;

/// A mean of 1: every playout won.
const ALWAYS: u32 = 1 << 30;

/// The weight of curiosity against results, in 256ths. The theory says √2, and less is usual in games.
const EXPLORATION: u32 = 256;

/// A win is worth so much less for each ply that it takes, and a loss so much more. That is too little to outweigh any
/// difference in the odds, but where every playout wins, it still leads to the end.
const PLY: u32 = ALWAYS >> 20;
const MOST_PLIES: u16 = 511;

/// A mean with this bit is a [`Proof`].
const PROVEN: u32 = 1 << 31;

/// That a side wins whatever the other does, within so many plies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub(super) winner: Side,
    pub(super) plies: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Node<M> {
    pub(super) visits: u32,
    /// The share of its playouts that `mover` won. It is kept, since dividing is slow.
    mean: u32,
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

    /// Takes in a playout that ended so many plies from the root.
    #[inline]
    pub(super) fn record(&mut self, winner: Option<Side>, plies: u16) {
        self.visits = self.visits.saturating_add(1);
        if self.proof().is_some() {
            return;
        }
        let delay = PLY * u32::from(plies.min(MOST_PLIES));
        let result = winner
            .map_or(ALWAYS / 2, |side| if side == self.mover { ALWAYS - delay } else { delay });
        let change = result.abs_diff(self.mean) / self.visits.max(1);
        self.mean = if result > self.mean { self.mean + change } else { self.mean - change };
    }

    #[inline]
    pub(super) fn prove(&mut self, Proof { winner, plies }: Proof) {
        self.mean = PROVEN | (winner as u32) << 16 | u32::from(plies);
    }

    #[inline(always)]
    pub(super) const fn proof(&self) -> Option<Proof> {
        let winner = if self.mean >> 16 & 1 == 0 { Side::First } else { Side::Second };
        if self.mean < PROVEN { None } else { Some(Proof { winner, plies: self.mean as u16 }) }
    }

    pub(super) fn wins_per_mille(&self) -> Option<u16> {
        match self.proof() {
            Some(proof) => Some(if proof.winner == self.mover { 1_000 } else { 0 }),
            None if self.visits == 0 => None,
            None => Some((((self.mean.min(ALWAYS) >> 10) * 1_000 + (1 << 19)) >> 20) as u16),
        }
    }

    /// How good it is to play. From the top: the soonest sure win, the move that was tried most, and the latest sure loss.
    #[inline(never)]
    pub(super) fn merit(&self) -> (u32, u32) {
        match self.proof() {
            Some(proof) if proof.winner == self.mover => (u32::MAX, !u32::from(proof.plies)),
            Some(proof) => (0, proof.plies.into()),
            None => (self.visits.min(u32::MAX - 2) + 1, self.mean),
        }
    }

    /// The mean plus `curiosity` over the root of the visits, with 28 fraction bits. A sure loss is below all else. A sure win is
    /// above all else if it `settles` the choice, and otherwise needs no more tries than a loss.
    #[inline(always)]
    pub(super) fn urgency(&self, curiosity: u32, settles: bool) -> u32 {
        const SURE: u32 = 1 << 16;
        if let Some(Proof { winner, plies }) = self.proof() {
            return if winner == self.mover && settles { !u32::from(plies) } else { plies.into() };
        }
        let (mut visits, mut halvings) = (self.visits, 0);
        loop {
            match usize::try_from(visits).ok().and_then(|visits| INVERSE_ROOTS.get(visits)) {
                _ if visits == 0 => return !SURE,
                Some(&inverse) => {
                    let bonus = (curiosity * u32::from(inverse)) << 5 >> halvings;
                    return SURE + (self.mean >> 2) + bonus;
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
