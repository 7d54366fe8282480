//! [`Search`](super::Search) between two cells, without its arrays. Each method is that of the same name there.

use core::task::Poll;

use budget_core::Budget;

use super::route::{LinkCursor, write};
use super::{Engine, Query, Strategy};
use crate::geometry::Cell;
use crate::route::{Route, Stride, Writing};
use crate::search::goal::At;
use crate::search::heap::Entry;
use crate::search::records::{ByNumber, Mark};
use crate::search::table::sealed::Storage;
use crate::search::{Found, SearchError, check_goal, check_start};
use crate::space::Space;

pub type SearchEntry = Entry<Cell>;

/// A mark and a parent for each cell.
#[derive(Debug)]
pub struct SearchNodes<'a>(pub &'a mut [Mark], pub &'a mut [Cell]);

impl Storage for SearchNodes<'_> {
    type Node = Cell;
    type Handle = Cell;
    type View<'a>
        = ByNumber<'a, Cell>
    where
        Self: 'a;

    #[inline]
    fn view(&mut self) -> ByNumber<'_, Cell> {
        ByNumber { marks: self.0, parents: self.1 }
    }

    #[inline]
    fn read(&self, cell: Cell, number: impl Fn(Cell) -> u32) -> Option<(Cell, Cell)> {
        Some((cell, *self.1.get(number(cell) as usize)?))
    }

    #[inline]
    fn mark(&self, _: Cell, number: u32) -> Option<Mark> {
        self.0.get(number as usize).copied()
    }
}

#[derive(Debug)]
pub struct Search {
    engine: Engine<Cell, Cell>,
    goal: Cell,
    writing: Writing<LinkCursor<Cell>>,
}

impl Search {
    pub const IDLE: Self =
        Self { engine: Engine::IDLE, goal: Cell::new(0, 0), writing: Writing::Idle };

    pub fn start(
        &mut self,
        space: &impl Space<Node = Cell>,
        [start, goal]: [Cell; 2],
        strategy: Strategy,
        cells: usize,
    ) -> Result<(), SearchError> {
        let count = usize::try_from(space.node_count()).ok().filter(|&count| count <= cells);
        let checked = check_start(space, start).and_then(|()| check_goal(space, goal));
        (self.goal, self.writing) = (goal, Writing::Idle);
        self.engine.start(start, strategy, checked.and(count.ok_or(SearchError::TooManyCells)))
    }

    pub fn step(
        &mut self,
        space: &impl Space<Node = Cell>,
        (mut nodes, pool): (SearchNodes<'_>, &mut [SearchEntry]),
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.engine.step(&Query { space, goal: &At(self.goal) }, nodes.view(), pool, budget)
    }

    #[inline]
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    pub fn write_route(
        &mut self,
        space: &impl Space<Node = Cell>,
        nodes: &SearchNodes<'_>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let ends = (self.engine.start_node(), LinkCursor::of(&self.engine));
        write(&mut self.writing, ends, (nodes, space), route, budget)
    }

    #[inline]
    pub fn closest(&self) -> Option<Cell> {
        self.engine.closest()
    }

    pub fn has_explored(
        &self,
        space: &impl Space<Node = Cell>,
        nodes: &SearchNodes<'_>,
        cell: Cell,
    ) -> bool {
        self.engine.has_explored(nodes, space, cell)
    }

    #[inline]
    pub const fn peak_open(&self) -> usize {
        self.engine.peak_open()
    }
}
