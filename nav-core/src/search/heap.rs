//! A binary heap on a slice, least first. Each operation returns the credits it took, which grow
//! with the logarithm of the length and so stay a small piece.

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BASE: u32 = 24;
    pub(super) const RISE: u32 = 32;
    pub(super) const SINK: u32 = 50;
}

/// Something that waits its turn in an open list.
#[derive(Clone, Copy, Debug)]
pub struct Entry<T> {
    pub(crate) key: u32,
    pub(crate) item: T,
}

/// What a heap holds.
pub(super) trait Keyed: Copy {
    fn key(&self) -> u32;
}

impl<T: Copy> Keyed for Entry<T> {
    #[inline(always)]
    fn key(&self) -> u32 {
        self.key
    }
}

/// Fills the hole at `at` with `entry`, or with parents that come no earlier: of equal keys, the
/// newest rises. `placed` hears of every move.
pub(super) fn rise<E: Keyed>(
    heap: &mut [E],
    mut at: usize,
    entry: E,
    mut placed: impl FnMut(&E, usize),
) -> u32 {
    let mut spent = credits::BASE;
    if at >= heap.len() {
        return spent;
    }
    while let Some(above) = at.checked_sub(1).map(|left| left / 2)
        && let Some(&parent) = heap.get(above).filter(|parent| parent.key() >= entry.key())
    {
        put(heap, at, parent, &mut placed);
        (at, spent) = (above, spent + credits::RISE);
    }
    put(heap, at, entry, &mut placed);
    spent
}

#[inline(always)]
fn put<E: Keyed>(heap: &mut [E], at: usize, entry: E, placed: &mut impl FnMut(&E, usize)) {
    if let Some(hole) = heap.get_mut(at) {
        *hole = entry;
        placed(hole, at);
    }
}

/// Fills the hole at `at` with `entry`, or with children that come earlier.
pub(super) fn sink<E: Keyed>(
    heap: &mut [E],
    mut at: usize,
    entry: E,
    mut placed: impl FnMut(&E, usize),
) -> u32 {
    let mut spent = credits::BASE;
    loop {
        let left = at.wrapping_mul(2).wrapping_add(1);
        let below = match heap.get(left..) {
            Some([first, second, ..]) => left + usize::from(second.key() < first.key()),
            _ => left,
        };
        let Some(&child) = heap.get(below).filter(|child| child.key() < entry.key()) else { break };
        put(heap, at, child, &mut placed);
        (at, spent) = (below, spent + credits::SINK);
    }
    put(heap, at, entry, &mut placed);
    spent
}

/// Takes the first entry. The rest then lie in all but the slice's last place.
pub(super) fn pop<E: Keyed>(heap: &mut [E], placed: impl FnMut(&E, usize)) -> Option<(E, u32)> {
    let first = *heap.first()?;
    let (&mut last, rest) = heap.split_last_mut()?;
    Some((first, sink(rest, 0, last, placed)))
}
