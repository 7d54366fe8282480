//! Reads the route that a general search found, a link at a time.

use core::task::Poll;

use budget_core::Budget;

use super::{Engine, Search};
use crate::geometry::{Cell, Cost};
use crate::route::{Path, Route, Stride, Writing, restart_on};
use crate::search::table::sealed::Storage;
use crate::search::{SearchError, Store};
use crate::space::{Node, Space};

/// What copying one cell into a path costs on a Cortex-M0+, rounded up.
const COPY_CREDITS: u32 = 230;

/// The node that the reading has come to, and how many links follow it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkCursor<H> {
    at: H,
    left: u32,
}

impl<H: Node> LinkCursor<H> {
    #[inline(always)]
    pub(super) fn of(engine: &Engine<impl Node, H>) -> Self {
        let (at, len) = engine.route();
        Self { at, left: len.saturating_sub(1) }
    }

    fn next<T: Storage<Handle = H>>(
        &mut self,
        table: &T,
        space: &impl Space<Node = T::Node>,
    ) -> Option<[T::Node; 2]> {
        let read = |handle| table.read(handle, |node| space.number(node));
        let (left, (from, next)) = (self.left.checked_sub(1)?, read(self.at)?);
        *self = Self { at: next, left };
        Some([from, read(next)?.0])
    }

    pub(in crate::search) fn next_stride(
        &mut self,
        table: &impl Storage<Node = Cell, Handle = H>,
        space: &impl Space<Node = Cell>,
        budget: &mut Budget,
    ) -> Poll<Option<Stride>> {
        if !budget.spend(COPY_CREDITS) {
            return Poll::Pending;
        }
        let cost = |cell| table.mark(cell, space.number(cell)).map_or(0, |mark| mark.cost());
        Poll::Ready(self.next(table, space).map(|ends @ [from, to]| {
            Stride::across(space, ends, || cost(to).saturating_sub(cost(from)), budget)
        }))
    }
}

/// Apart from the search, so that open lists of every size share it.
pub(super) fn write<T: Storage<Node = Cell>, S: Space<Node = Cell>>(
    writing: &mut Writing<LinkCursor<T::Handle>>,
    (start, links): (Cell, LinkCursor<T::Handle>),
    (table, space): (&T, &S),
    route: &mut impl Route<Part = Stride>,
    budget: &mut Budget,
) -> Poll<Result<(), SearchError>> {
    let begin = |route: &mut _| {
        restart_on(route, start, S::IS_UNIFORM);
        links
    };
    writing.step(route, budget, begin, |links, it| links.next_stride(table, space, it).map(Ok))
}

impl<N: Node, T: Store<Node = N>, const OPEN: usize> Search<T, OPEN> {
    /// There are none until there is an answer.
    pub(crate) fn links(&self) -> LinkCursor<T::Handle> {
        LinkCursor::of(&self.engine)
    }

    /// The two ends of the next link.
    pub(crate) fn next_link(
        &self,
        links: &mut LinkCursor<T::Handle>,
        space: &impl Space<Node = N>,
    ) -> Option<[N; 2]> {
        links.next(&self.table, space)
    }

    /// What the route found costs as far as one of its nodes.
    pub(crate) fn cost_to(&self, space: &impl Space<Node = N>, node: N) -> Cost {
        Cost(self.table.mark(node, space.number(node)).map_or(0, |mark| mark.cost()))
    }
}

impl<T: Store<Node = Cell>, const OPEN: usize> Search<T, OPEN> {
    /// The route found, as a path for an agent to keep: empty if there is none yet. This takes
    /// about 200 cycles a cell; [`copy_path`](Self::copy_path) can pause.
    pub fn path<const LEGS: usize>(&self, space: &impl Space<Node = Cell>) -> Path<LEGS> {
        let (mut path, mut writing) = (Path::new(), Writing::Idle);
        let (start, links) = (self.engine.start_node(), self.links());
        let _ = budget_core::finish(|it| {
            write(&mut writing, (start, links), (&self.table, space), &mut path, it)
        });
        path
    }

    /// Makes `path` the route found, while `budget` lasts: what [`write`](crate::Pathfinder::write) does, for
    /// any goal and any space of cells. Pass the same path, and do not walk it, until this is ready.
    pub fn copy_path<const LEGS: usize>(
        &mut self,
        space: &impl Space<Node = Cell>,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<()> {
        self.write_route(space, path, budget).map(drop)
    }

    pub(crate) fn write_route(
        &mut self,
        space: &impl Space<Node = Cell>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (start, links) = (self.engine.start_node(), self.links());
        write(&mut self.writing, (start, links), (&self.table, space), route, budget)
    }
}
