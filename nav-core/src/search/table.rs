//! The arrays in which a [`Search`](super::Search) keeps its nodes.

use super::records::{self, ByHash, ByNumber, MAX_INDEXED, Mark, Record, Records};
use crate::space::Node;

pub(super) mod sealed {
    use super::{Mark, Node, Records};

    pub trait Storage {
        type Node: Node;
        type Handle: Node;
        type View<'a>: Records<Self::Node, Handle = Self::Handle>
        where
            Self: 'a;

        fn view(&mut self) -> Self::View<'_>;

        /// A handle's node and parent.
        fn read(
            &self,
            handle: Self::Handle,
            number: impl Fn(Self::Node) -> u32,
        ) -> Option<(Self::Node, Self::Handle)>;

        fn mark(&self, node: Self::Node, number: u32) -> Option<Mark>;
    }

    /// Storage that owns its arrays.
    pub trait Owned: Storage {
        const EMPTY: Self;
        /// How many numbers it has room for, if it goes by numbers.
        const NUMBERS: Option<usize>;
    }
}

/// Where a [`Search`](super::Search) keeps its nodes: [`Numbered`] or [`Hashed`].
#[doc(hidden)]
pub trait Store: sealed::Owned {}
impl<T: sealed::Owned> Store for T {}

/// A place for every node of a space that [numbers](crate::Space::number) up to `NODES` of them:
/// the faster table. Each takes 4 bytes and an `N`.
#[derive(Clone, Debug)]
pub struct Numbered<N, const NODES: usize> {
    marks: [Mark; NODES],
    parents: [N; NODES],
}

impl<N: Node, const NODES: usize> sealed::Owned for Numbered<N, NODES> {
    const EMPTY: Self = Self { marks: [Mark::UNSEEN; NODES], parents: [N::ZERO; NODES] };
    const NUMBERS: Option<usize> = Some(NODES);
}

impl<N: Node, const NODES: usize> sealed::Storage for Numbered<N, NODES> {
    type Node = N;
    type Handle = N;
    type View<'a>
        = ByNumber<'a, N>
    where
        N: 'a;

    #[inline]
    fn view(&mut self) -> ByNumber<'_, N> {
        ByNumber { marks: &mut self.marks, parents: &mut self.parents }
    }

    #[inline]
    fn read(&self, node: N, number: impl Fn(N) -> u32) -> Option<(N, N)> {
        Some((node, *self.parents.get(number(node) as usize)?))
    }

    fn mark(&self, _: N, number: u32) -> Option<Mark> {
        self.marks.get(number as usize).copied()
    }
}

/// A place for each of the first `NODES` nodes that a search meets, up to 65,535: for puzzles, and
/// for short trips in large levels. Each takes 10 bytes and an `N`.
#[derive(Clone, Debug)]
pub struct Hashed<N, const NODES: usize> {
    pub(super) len: u16,
    heads: [u16; NODES],
    pub(super) records: [Record<N>; NODES],
}

impl<N: Node, const NODES: usize> sealed::Owned for Hashed<N, NODES> {
    const EMPTY: Self = {
        assert!(NODES <= MAX_INDEXED, "NODES must be at most 65,535");
        Self { len: 0, heads: [0; NODES], records: [Record::ZERO; NODES] }
    };
    const NUMBERS: Option<usize> = None;
}

impl<N: Node, const NODES: usize> sealed::Storage for Hashed<N, NODES> {
    type Node = N;
    type Handle = u16;
    type View<'a>
        = ByHash<'a, N>
    where
        N: 'a;

    #[inline]
    fn view(&mut self) -> ByHash<'_, N> {
        ByHash { records: &mut self.records, heads: &mut self.heads, len: &mut self.len }
    }

    #[inline]
    fn read(&self, index: u16, _: impl Fn(N) -> u32) -> Option<(N, u16)> {
        self.records.get(usize::from(index)).map(|record| (record.node, record.parent))
    }

    fn mark(&self, node: N, _: u32) -> Option<Mark> {
        Some(records::look_up(&self.records, &self.heads, node)?.mark)
    }
}
