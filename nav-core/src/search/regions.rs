//! Region labels: which cells can reach which, so that a hopeless search is never started.
//!
//! Each row is cut into runs of open cells, and runs that touch are merged in a union-find forest.
//! Merging by rank keeps every tree under 16 levels, so no label needs rewriting.

use core::task::Poll;

use budget_core::Budget;

use super::SearchError;
use super::records::MAX_INDEXED;
use crate::geometry::Cell;
use crate::space::{Corners, Grid, MAX_SIDE, Moves, Node, Stretch};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SCAN: u32 = 190;
    pub(super) const CELL: u32 = 11;
    pub(super) const RUN: u32 = 60;
    pub(super) const MERGE: u32 = 230;
}

#[derive(Clone, Copy, Debug)]
struct Run {
    first: Cell,
    /// The last column in the low 12 bits, and the tree's rank above them.
    last_and_rank: u16,
    parent: u16,
}

impl Run {
    const ONE_RANK: u16 = MAX_SIDE;

    const fn last(&self) -> u16 {
        self.last_and_rank % Self::ONE_RANK
    }

    const fn rank(&self) -> u16 {
        self.last_and_rank / Self::ONE_RANK
    }
}

/// The connected parts of a [`Grid`], in 8 bytes for each run of open cells along a row: about a
/// third of a byte a cell on a game level.
///
/// Label the level again when a cell opens. A cell that closes only makes
/// [`check`](Self::check) too hopeful, as one-way steps do, and the search then finds out.
///
/// ```
/// use nav_core::search::Regions;
/// use nav_core::{Cell, SearchError, TileMap};
///
/// let level = TileMap::new(b"..#.", 4, |&tile| tile != b'#');
/// let mut regions = Regions::<8>::new();
/// regions.find(&level)?;
/// assert_eq!(regions.check(Cell::new(0, 0), Cell::new(1, 0)), Ok(()));
/// assert_eq!(regions.check(Cell::new(0, 0), Cell::new(3, 0)), Err(SearchError::NoPath));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions<const RUNS: usize> {
    labeller: Labeller,
    runs: [Run; RUNS],
}

impl<const RUNS: usize> Regions<RUNS> {
    /// No labels. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(RUNS <= MAX_INDEXED, "RUNS must be at most 65,535") };
        let run = Run { first: Cell::ZERO, last_and_rank: 0, parent: 0 };
        Self { labeller: Labeller::IDLE, runs: [run; RUNS] }
    }

    /// Begins to label a level, in constant time, dropping the old labels.
    pub fn start(&mut self, grid: &impl Grid) -> Result<(), SearchError> {
        let size = Cell::new(grid.width(), grid.height());
        let fits = (size.x.max(size.y) <= MAX_SIDE).then_some(());
        let checked = super::check_squares(grid).and(fits.ok_or(SearchError::LevelTooLarge));
        let phase = checked.map_or_else(Phase::Failed, |()| Phase::Scanning);
        self.labeller = Labeller { phase, size, ..Labeller::IDLE };
        checked
    }

    /// Labels while `budget` lasts. Once it is done, each further call repeats the answer.
    pub fn step(&mut self, grid: &impl Grid, budget: &mut Budget) -> Poll<Result<(), SearchError>> {
        self.labeller.step(grid, &mut self.runs, budget)
    }

    /// Labels to the end in one call.
    pub fn finish(&mut self, grid: &impl Grid) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(grid, budget))
    }

    /// Starts and finishes.
    pub fn find(&mut self, grid: &impl Grid) -> Result<(), SearchError> {
        self.start(grid)?;
        self.finish(grid)
    }

    /// Makes one region of two, for a teleporter between open cells.
    pub fn join(&mut self, a: Cell, b: Cell) -> Result<(), SearchError> {
        let (a, b) = self.labeller.find_ends(&self.runs, a, b)?;
        merge(&mut self.runs, a, b);
        Ok(())
    }

    /// What a search between two cells would fail with, if anything, in a few hundred cycles.
    pub fn check(&self, start: Cell, goal: Cell) -> Result<(), SearchError> {
        let (start, goal) = self.labeller.find_ends(&self.runs, start, goal)?;
        (start == goal).then_some(()).ok_or(SearchError::NoPath)
    }

    /// A number that an open cell shares with just those of its region.
    pub fn region_at(&self, cell: Cell) -> Option<u16> {
        Some(self.labeller.find_ends(&self.runs, cell, cell).ok()?.0)
    }

    /// The least `RUNS` with which labelling would have come this far.
    pub const fn peak_runs(&self) -> usize {
        self.labeller.len as usize
    }
}

impl<const RUNS: usize> Default for Regions<RUNS> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Scanning,
    /// Joining the newest run with those above it.
    Merging,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
struct Labeller {
    phase: Phase,
    size: Cell,
    at: Cell,
    /// Where the run being scanned began: `at.x` if there is none.
    run_start: u16,
    len: u16,
    /// The first run that might touch the newest from above.
    above: u16,
    /// Which cells are open from `at` on, and how many of those have been read.
    open: u32,
    read: u32,
}

impl Labeller {
    const IDLE: Self = Self {
        phase: Phase::Idle,
        size: Cell::ZERO,
        at: Cell::ZERO,
        run_start: 0,
        len: 0,
        above: 0,
        open: 0,
        read: 0,
    };

    fn step(
        &mut self,
        grid: &impl Grid,
        runs: &mut [Run],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        // Under any other rule, a diagonal step can be made as two straight ones.
        let reach = u16::from(grid.moves() == Moves::Eight(Corners::Always));
        loop {
            self.phase = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => return Poll::Ready(Ok(())),
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Scanning => self.scan(grid, runs, budget),
                Phase::Merging => self.merge_above(runs, reach, budget).unwrap_or(Phase::Scanning),
            };
        }
    }

    /// Goes on to the end of a run, or of the cells that have been read.
    fn scan(&mut self, grid: &impl Grid, runs: &mut [Run], budget: &mut Budget) -> Phase {
        let (Cell { mut x, y }, mut spent) = (self.at, credits::SCAN);
        if y >= self.size.y {
            budget.charge(spent);
            return Phase::Done;
        } else if self.read == 0 && x < self.size.x {
            let Stretch { open, count, credits } = grid.stretch(self.at, 32);
            (self.open, self.read, spent) =
                (open, count.min((self.size.x - x).into()), spent.saturating_add(credits));
        }
        let is_in_run = self.run_start < x;
        let mut pass = |is_open: bool| {
            let (mut open, mut read) = (self.open, self.read);
            while read > 0 && (open & 1 == 1) == is_open {
                (open, read) = (open >> 1, read - 1);
            }
            self.open = open;
            (core::mem::replace(&mut self.read, read) - read) as u16
        };
        let solid = if is_in_run { 0 } else { pass(false) };
        let first = Cell::new(if is_in_run { self.run_start } else { x.wrapping_add(solid) }, y);
        x = x.wrapping_add(solid).wrapping_add(pass(true));
        budget.charge(spent.saturating_add(credits::CELL * u32::from(x.wrapping_sub(self.at.x))));
        (self.at, self.run_start) = match x {
            _ if x >= self.size.x => (Cell::new(0, y + 1), 0),
            _ if self.read == 0 => (Cell::new(x, y), first.x),
            _ => (Cell::new(x, y), x),
        };
        if first.x >= x || self.read == 0 && x < self.size.x {
            return Phase::Scanning;
        }
        let Some(run) = runs.get_mut(usize::from(self.len)) else {
            return Phase::Failed(SearchError::TooManyRuns);
        };
        *run = Run { first, last_and_rank: x - 1, parent: self.len };
        self.len = self.len.wrapping_add(1);
        Phase::Merging
    }

    /// Looks at one earlier run. `None` if no more can touch the newest.
    fn merge_above(&mut self, runs: &mut [Run], reach: u16, budget: &mut Budget) -> Option<Phase> {
        budget.charge(credits::RUN);
        let newest = self.len.checked_sub(1)?;
        let (run, other) = (*runs.get(usize::from(newest))?, *runs.get(usize::from(self.above))?);
        let rows_apart = run.first.y.checked_sub(other.first.y).filter(|&rows| rows > 0)?;
        if rows_apart == 1 && other.last() + reach >= run.first.x {
            (other.first.x <= run.last() + reach).then_some(())?;
            budget.charge(credits::MERGE);
            merge(runs, root(runs, newest), root(runs, self.above));
            // One that goes on further may touch the next run too.
            (other.last() <= run.last()).then_some(())?;
        }
        self.above = self.above.wrapping_add(1);
        Some(Phase::Merging)
    }

    /// The roots of two cells' runs.
    fn find_ends(&self, runs: &[Run], start: Cell, goal: Cell) -> Result<(u16, u16), SearchError> {
        use SearchError::*;
        let runs = match self.phase {
            Phase::Idle => Err(NotStarted),
            Phase::Failed(error) => Err(error),
            Phase::Scanning | Phase::Merging => Err(NotReady),
            Phase::Done => runs.get(..self.len.into()).ok_or(TooManyRuns),
        }?;
        let find = |cell: Cell, off_map, in_wall| {
            (cell.x < self.size.x && cell.y < self.size.y).then_some(()).ok_or(off_map)?;
            let index = runs.partition_point(|run| run.first.key() <= cell.key()).wrapping_sub(1);
            let run = runs.get(index).filter(|run| run.first.y == cell.y && cell.x <= run.last());
            run.map(|_| root(runs, index as u16)).ok_or(in_wall)
        };
        Ok((find(start, StartOffMap, StartInWall)?, find(goal, GoalOffMap, GoalInWall)?))
    }
}

fn root(runs: &[Run], mut index: u16) -> u16 {
    while let Some(run) = runs.get(usize::from(index)).filter(|run| run.parent != index) {
        index = run.parent;
    }
    index
}

fn merge(runs: &mut [Run], a: u16, b: u16) {
    if let Ok([a, b]) = runs.get_disjoint_mut([a.into(), b.into()] as [usize; 2]) {
        let (low, high) = if a.rank() <= b.rank() { (a, b) } else { (b, a) };
        if low.rank() == high.rank() {
            high.last_and_rank = high.last_and_rank.wrapping_add(Run::ONE_RANK);
        }
        low.parent = high.parent;
    }
}
