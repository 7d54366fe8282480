//! What a search has done so far, to draw it or to size its memory.

use nav_core::{Cell, Grid};

use crate::pointer::{changeable, output};
use crate::status::{Result, THIMBLE_SHORT_BUFFER, require};

/// The least capacities with which a search would have come this far.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Peak {
    /// Zero but for jump point search.
    pub nodes: u32,
    /// For `open`.
    pub open: u32,
}

/// The body of each `_explored`.
#[inline(always)]
pub(crate) unsafe fn report(
    grid: &impl Grid,
    (set, words, peak): (*mut u32, u32, *mut Peak),
    [nodes, open]: [usize; 2],
    has_explored: impl Fn(Cell) -> bool,
) -> Result {
    // SAFETY: the crate's terms.
    let (set, peak) = unsafe { (changeable(set, words)?, output(peak)?) };
    let (width, height) = (grid.width(), grid.height());
    require(u32::from(width.div_ceil(32)) * u32::from(height) <= words, THIMBLE_SHORT_BUFFER)?;
    let firsts =
        (0..height).flat_map(|y| (0..width.div_ceil(32)).map(move |word| Cell::new(32 * word, y)));
    for (word, first) in set.iter_mut().zip(firsts) {
        let bit = |bit: u16| u32::from(has_explored(Cell::new(first.x + bit, first.y))) << bit;
        *word = (0..(width - first.x).min(32)).map(bit).fold(0, |word, bit| word | bit);
    }
    peak.write(Peak { nodes: nodes as u32, open: open as u32 });
    Ok(())
}
