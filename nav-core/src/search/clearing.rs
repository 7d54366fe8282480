//! Clears a job's memory a block at a time.
//!
//! No search has a generation counter to wrap. Each pays to clear what it will read.

use core::task::Poll;

use budget_core::Budget;

/// How many values have been cleared.
#[derive(Clone, Debug)]
pub struct Clearing(usize);

impl Clearing {
    pub(crate) const NEW: Self = Self(0);

    /// Sets all of `values`. When it is ready there is credit left, for the piece that the caller goes on with.
    #[inline(always)]
    pub(crate) fn step<T: Copy>(
        &mut self,
        values: &mut [T],
        value: T,
        budget: &mut Budget,
    ) -> Poll<()> {
        // How many values are a piece, and what it costs on a Cortex-M0+, rounded up.
        let (block, credits) = const {
            match size_of::<T>() {
                1 => (512, 480),
                size => (16, 40 + 50 * size.div_ceil(4) as u32),
            }
        };
        // A value that the compiler can see becomes a call of `memset`, which on a Cortex-M0+ takes three
        // times as long as sixteen stores. It pays only for a long run of bytes.
        let v = core::hint::black_box(value);
        while budget.has_credit() {
            match values.get_mut(self.0..) {
                Some([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ..]) if block == 16 => {
                    (*a, *b, *c, *d, *e, *f, *g, *h) = (v, v, v, v, v, v, v, v);
                    (*i, *j, *k, *l, *m, *n, *o, *p) = (v, v, v, v, v, v, v, v);
                }
                Some(rest @ [_, ..]) => rest.chunks_mut(block).take(1).for_each(|it| it.fill(v)),
                _ => return Poll::Ready(()),
            }
            self.0 += block;
            let _ = budget.spend(credits);
        }
        Poll::Pending
    }
}
