//! The line of play that the search expects. It is kept apart from the table, which may be missing or
//! overwritten.

use heapless::Vec;

/// The most plies in a line.
pub(super) const LENGTH: usize = 8;

/// Row 0 is the line to play. Row `n` is the best so far from the `n`th ply.
#[derive(Clone, Debug)]
pub(super) struct Lines<M>([Vec<M, LENGTH, u8>; LENGTH + 1]);

impl<M: Copy> Lines<M> {
    pub(super) const fn new() -> Self {
        Self([const { Vec::new() }; LENGTH + 1])
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0[0].clear();
    }

    #[inline]
    pub(super) fn expected(&self) -> &[M] {
        &self.0[0]
    }

    /// Makes a row this move, if there is one, and then the row below, if it goes on there.
    #[inline(never)]
    pub(super) fn set(&mut self, row: usize, first: Option<&M>, goes_on: bool) {
        let Some((line, below)) = self.0.get_mut(row..).and_then(<[_]>::split_first_mut) else {
            return;
        };
        line.clear();
        if let Some(&play) = first {
            let _ = line.push(play);
        }
        if let Some(below) = below.first().filter(|_| goes_on) {
            for &play in below {
                let _ = line.push(play);
            }
        }
    }
}
