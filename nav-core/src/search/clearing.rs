//! Clears a job's memory a block at a time.
//!
//! No search has a generation counter to wrap. Each pays to clear what it will read.

use core::hint::black_box;
use core::task::{Poll, ready};

use budget_core::Budget;

/// How many values are a piece.
const BLOCK: usize = 16;

/// How many blocks have been cleared. The caller may add its own work to the last piece.
///
/// A value that the compiler can see becomes a call of `memset`, which on a Cortex-M0+ takes up to three times as
/// long as a block's stores. So each is hidden from it.
#[derive(Clone, Debug)]
pub struct Clearing(usize);

impl Clearing {
    pub(crate) const NEW: Self = Self(0);

    /// Sets all of `values`.
    #[inline(always)]
    pub(crate) fn step<T: Copy>(
        &mut self,
        values: &mut [T],
        value: T,
        budget: &mut Budget,
    ) -> Poll<()> {
        let (blocks, rest) = values.as_chunks_mut();
        ready!(self.fill(blocks, black_box(value), size_of::<T>().div_ceil(4), budget));
        rest.fill(value);
        Poll::Ready(())
    }

    /// The same for bytes: four at a time, which is one store where the compiler knows that they are aligned.
    #[inline(always)]
    pub(crate) fn step_bytes(
        &mut self,
        (bytes, is_aligned): (&mut [u8], bool),
        value: u8,
        budget: &mut Budget,
    ) -> Poll<()> {
        let (blocks, rest) = bytes.as_chunks_mut::<{ 4 * BLOCK }>();
        let word = black_box(u32::from_ne_bytes([value; 4])).to_ne_bytes();
        ready!(self.fill(
            blocks.as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0,
            word,
            if is_aligned { 1 } else { 4 },
            budget
        ));
        rest.fill(value);
        Poll::Ready(())
    }

    /// Each value takes so many stores.
    #[inline(always)]
    fn fill<T: Copy>(
        &mut self,
        blocks: &mut [[T; BLOCK]],
        v: T,
        stores: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        // On a Cortex-M0+, rounded up.
        let credits = 30 + 40 * stores as u32;
        while budget.spend(credits) {
            let Some(block) = blocks.get_mut(self.0) else { return Poll::Ready(()) };
            fill_block(block, v);
            self.0 += 1;
        }
        Poll::Pending
    }
}

/// Sets a few blocks with no pause.
#[inline(always)]
pub(crate) fn fill_blocks<T: Copy>(blocks: &mut [[T; BLOCK]], value: T) {
    let value = black_box(value);
    blocks.iter_mut().for_each(|block| fill_block(block, value));
}

#[inline(always)]
const fn fill_block<T: Copy>(
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: &mut [T; BLOCK],
    v: T,
) {
    (*a, *b, *c, *d, *e, *f, *g, *h) = (v, v, v, v, v, v, v, v);
    (*i, *j, *k, *l, *m, *n, *o, *p) = (v, v, v, v, v, v, v, v);
}
