//! Builds a 4-bit table on the device, in the layout that the baker writes.

mod progress;
mod row;

use core::task::{Poll, ready};

use budget_core::Budget;
use budget_core::baked::HEADER_BYTES;

use self::progress::{MAX_NODES, Phase, Progress, body};
use self::row::Row;
use super::flood::Flood;
use super::{TableError, TableNode};
use crate::geometry::Cell;
use crate::search::heap::Entry;
use crate::space::{Grid, NodeId, Rules, Space, Terrain};

/// What a [`TableBuilder`] can read: a [`Terrain`], or any [`Space`] of [`NodeId`]s.
#[doc(hidden)]
pub trait TableSource<N: TableNode>: Space<Node = N> + sealed::Shape<N> {}
impl<N: TableNode, S: Space<Node = N> + sealed::Shape<N>> TableSource<N> for S {}

mod sealed {
    pub trait Shape<N> {
        fn as_grid(&self) -> Option<&impl super::Grid>;
    }
}

impl<G: Grid, R: Rules> sealed::Shape<Cell> for Terrain<'_, G, R> {
    fn as_grid(&self) -> Option<&impl Grid> {
        Some(self.grid())
    }
}

impl<S: Space<Node = NodeId>> sealed::Shape<NodeId> for S {
    fn as_grid(&self) -> Option<&impl Grid> {
        None::<&crate::BakedGrid<'_>>
    }
}

/// Builds an [`IndexedTable`](super::IndexedTable) in the caller's bytes, for a small level that is made while the game
/// runs. It takes 8 bytes for each of `OPEN` and about 330 more, and is free for other work once the
/// table is done. The table's fingerprint is zero.
///
/// No node may have more than 15 links. If the level changes in mid-job the job still ends, but the
/// table may mix both; start again.
///
/// ```
/// use nav_core::table::TableBuilder;
/// use nav_core::{Cell, IndexedTable, NextMove, Terrain, TileMap};
///
/// let level = TileMap::new(b".#.\
///                            ...", 3, |&tile| tile != b'#');
/// let mut bytes = [0; IndexedTable::bytes_for_grid(3, 2, 6, 8)];
/// let mut builder = TableBuilder::<16>::new();
/// builder.start();
/// builder.finish(&Terrain::new(&level), &mut bytes)?;
///
/// let table = IndexedTable::open(&bytes)?;
/// assert_eq!(table.next(Cell::new(0, 0), Cell::new(2, 0)), Ok(Cell::new(0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableBuilder<const OPEN: usize = 256> {
    job: Job,
    pool: [Entry<u32>; OPEN],
}

impl<const OPEN: usize> TableBuilder<OPEN> {
    /// The most nodes, or open cells, that a level may have.
    pub const MAX_NODES: usize = MAX_NODES as usize;

    /// An idle builder. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let job = Job { progress: Progress::at(Phase::Idle), peak: 0, flood: Flood::ZERO };
        Self { job, pool: [Entry { key: 0, item: 0 }; OPEN] }
    }

    /// Begins a table.
    pub const fn start(&mut self) {
        (self.job.progress, self.job.peak) = (Progress::at(Phase::Heading), 0);
    }

    /// Builds while `budget` lasts. Lend the same bytes each time; they open only once it is ready.
    /// The answer is how many of them the table takes.
    pub fn step<N: TableNode>(
        &mut self,
        space: &impl TableSource<N>,
        bytes: &mut [u8],
        budget: &mut Budget,
    ) -> Poll<Result<usize, TableError>> {
        self.job.step(space, bytes, &mut self.pool, budget)
    }

    /// Builds to the end in one call.
    pub fn finish<N: TableNode>(
        &mut self,
        space: &impl TableSource<N>,
        bytes: &mut [u8],
    ) -> Result<usize, TableError> {
        budget_core::finish(|budget| self.step(space, bytes, budget))
    }

    /// The least `OPEN` with which the rows that are done would have been built.
    pub const fn peak_open(&self) -> usize {
        self.job.peak
    }
}

impl<const OPEN: usize> Default for TableBuilder<OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Job {
    progress: Progress,
    peak: usize,
    flood: Flood,
}

impl Job {
    fn step<N: TableNode>(
        &mut self,
        space: &impl TableSource<N>,
        bytes: &mut [u8],
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
    ) -> Poll<Result<usize, TableError>> {
        loop {
            let progress = &mut self.progress;
            let next = match progress.phase {
                Phase::Idle => return Poll::Ready(Err(TableError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => return Poll::Ready(Ok(HEADER_BYTES + progress.length)),
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Heading => progress.head(space, bytes, budget),
                Phase::Numbering => match space.as_grid() {
                    Some(grid) => progress.number(grid, body(bytes), budget),
                    None => Err(TableError::WrongLevel),
                },
                Phase::Counting => progress.count(space, body(bytes), budget),
                Phase::StartingRow => {
                    self.flood.start();
                    progress.start_row(bytes, budget)
                }
                Phase::Flooding => ready!(self.flood_row(space, body(bytes), pool, budget)),
                Phase::Sealing => match ready!(progress.checksum.seal(bytes, budget)) {
                    Ok(()) => Ok(Phase::Done),
                    Err(_) => Err(TableError::TooManyBytes),
                },
            };
            self.progress.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    #[inline(never)]
    fn flood_row<N: TableNode>(
        &mut self,
        space: &impl TableSource<N>,
        body: &mut [u8],
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
    ) -> Poll<Result<Phase, TableError>> {
        let Some(sections) = self.progress.row(body) else {
            return Poll::Ready(Err(TableError::TooManyBytes));
        };
        let mut row = Row { space, sections, progress: &mut self.progress };
        let result = ready!(self.flood.step(&mut row, pool, budget));
        self.peak = self.peak.max(self.flood.peak_open());
        self.progress.node += 1;
        Poll::Ready(result.map(|()| Phase::StartingRow))
    }
}
