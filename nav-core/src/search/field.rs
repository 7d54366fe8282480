//! Distance fields: one flood that a whole crowd can read.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::general::{Frontier, Problem};
use super::heap::Entry;
use super::records::{ByNumber, Mark};
use super::{SearchError, Strategy};
use crate::geometry::{Cell, Cost};
use crate::space::{Grid, Rules, Space, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SEED: u32 = 330;
    pub(super) const SWEEP: u32 = 280;
}

/// The cost between each cell of a [`Terrain`] and the nearest of some sources, for up to `CELLS`
/// cells: 4 bytes each, 8 for each of `OPEN` entries, and about 450 more.
///
/// | To | Call | Then read |
/// |---|---|---|
/// | chase | [`start_towards`](Self::start_towards) | [`next`](Self::next) |
/// | flee | that, then [`start_fleeing`](Self::start_fleeing) | [`next`](Self::next) |
/// | show a move's reach | [`start_from`](Self::start_from) | [`cost`](Self::cost) |
///
/// A cell can be read as soon as the flood has passed it, nearest first, so there is no need to
/// wait for the end, and what was filled in before an error stands. If the level changes, `next`
/// still gives only steps that are allowed, but may find none; start again.
///
/// ```
/// use nav_core::search::DistanceField;
/// use nav_core::{Cell, Cost, Terrain, TileMap};
///
/// let level = TileMap::new(b"..#\
///                            ...", 3, |&tile| tile != b'#');
/// let (terrain, player) = (Terrain::new(&level), Cell::new(2, 1));
/// let mut field = DistanceField::<6, 16>::new();
/// field.start_towards(&terrain, Cost::MAX)?;
/// field.finish(&terrain, &[player])?;
/// assert_eq!(field.next(&terrain, Cell::new(0, 0)), Some(Cell::new(1, 1)));
/// assert_eq!(field.cost(Cell::new(0, 0)), Some(Cost(17 + 12)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceField<const CELLS: usize, const OPEN: usize = 512> {
    flood: Flood,
    pool: [Entry<Cell>; OPEN],
    marks: [Mark; CELLS],
}

impl<const CELLS: usize, const OPEN: usize> DistanceField<CELLS, OPEN> {
    /// An idle field. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let pool = [Entry { key: 0, item: Cell::new(0, 0) }; OPEN];
        Self { flood: Flood::IDLE, pool, marks: [Mark::UNSEEN; CELLS] }
    }

    /// Begins a field of the cost from each cell to a source, as far as `limit`.
    #[inline]
    pub fn start_towards(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        limit: Cost,
    ) -> Result<(), SearchError> {
        self.flood.start(terrain.grid(), CELLS, true, limit)
    }

    /// Begins a field of the cost from a source to each cell, as far as `limit`: so many movement
    /// points.
    #[inline]
    pub fn start_from(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        limit: Cost,
    ) -> Result<(), SearchError> {
        self.flood.start(terrain.grid(), CELLS, false, limit)
    }

    /// Begins to turn a finished field into one that leads away from its sources. An agent then
    /// makes for the refuge that is best for its distance, even if that means leaving a dead end
    /// past the threat. Costs then mean only that lower is safer.
    #[inline]
    pub fn start_fleeing(&mut self) -> Result<(), SearchError> {
        self.flood.start_fleeing()
    }

    /// Floods while `budget` lasts. Lend the same sources each time; those that are solid or off the
    /// map are passed over. Once the field is finished, each further call repeats the answer.
    #[inline]
    pub fn step(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        sources: &[Cell],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.flood.step(terrain, sources, &mut self.marks, &mut self.pool, budget)
    }

    /// Floods to the end in one call.
    #[inline]
    pub fn finish(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        sources: &[Cell],
    ) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(terrain, sources, budget))
    }

    /// A cell's cost, if the flood has reached it.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        self.flood.cost(&self.marks, cell).map(Cost)
    }

    /// The neighbour to step to: `None` at a source or refuge, and where the flood has not reached.
    /// After [`start_from`](Self::start_from) it is the cell before this one on the way here.
    #[inline]
    pub fn next(&self, terrain: &Terrain<'_, impl Grid, impl Rules>, cell: Cell) -> Option<Cell> {
        self.flood.next(terrain, &self.marks, cell)
    }

    /// The least `OPEN` with which this flood would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.flood.frontier.peak_open()
    }
}

impl<const CELLS: usize, const OPEN: usize> Default for DistanceField<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Seeding,
    /// Marks each cell with no dearer neighbour as open.
    FindingRefuges,
    /// Makes those the sources, and forgets the rest.
    SeedingRefuges,
    Flooding,
    Done,
    Failed(SearchError),
}

/// A field without its arrays.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Flood {
    phase: Phase,
    /// Whether costs are those of walking to a source, so that the flood follows links backwards.
    is_towards: bool,
    /// Whether the marks belong to this field.
    is_readable: bool,
    width: u16,
    height: u16,
    /// The next source, or the next cell of a sweep.
    source: usize,
    swept: Cell,
    farthest: u32,
    frontier: Frontier<Cell, Cell>,
}

impl Flood {
    pub const IDLE: Self = Self {
        phase: Phase::Idle,
        is_towards: false,
        is_readable: false,
        width: 0,
        height: 0,
        source: 0,
        swept: Cell::new(0, 0),
        farthest: 0,
        frontier: Frontier::ZERO,
    };

    pub fn start(
        &mut self,
        grid: &impl Grid,
        capacity: usize,
        is_towards: bool,
        limit: Cost,
    ) -> Result<(), SearchError> {
        (self.width, self.height, self.source) = (grid.width(), grid.height(), 0);
        (self.is_towards, self.is_readable) = (is_towards, false);
        self.frontier.reset(Strategy::DIJKSTRA, if limit < Cost::MAX { limit.0 } else { u32::MAX });
        let fits = usize::try_from(self.cell_count()).is_ok_and(|count| count <= capacity);
        let checked = fits.then_some(()).ok_or(SearchError::TooManyCells);
        self.phase = checked.map_or_else(Phase::Failed, |()| Phase::Clearing);
        checked
    }

    pub fn start_fleeing(&mut self) -> Result<(), SearchError> {
        match self.phase {
            Phase::Done => {}
            Phase::Failed(error) => return Err(error),
            _ => return Err(SearchError::NotReady),
        }
        (self.swept, self.farthest, self.is_readable) = (Cell::new(0, 0), 0, false);
        (self.phase, self.is_towards) = (Phase::FindingRefuges, true);
        // The flood has left the open list empty.
        self.frontier.reset(Strategy::DIJKSTRA, u32::MAX);
        Ok(())
    }

    fn cell_count(&self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> Option<usize> {
        let index = usize::from(cell.y).wrapping_mul(self.width.into()).wrapping_add(cell.x.into());
        (cell.x < self.width && cell.y < self.height).then_some(index)
    }

    #[inline(always)]
    pub fn cost(&self, marks: &[Mark], cell: Cell) -> Option<u32> {
        let mark = marks.get(self.index(cell)?)?;
        (self.is_readable && mark.is_closed()).then_some(mark.cost())
    }

    pub fn next(
        &self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        marks: &[Mark],
        cell: Cell,
    ) -> Option<Cell> {
        let here = self.cost(marks, cell).filter(|_| terrain.is_open(cell))?;
        let lower = |other| self.cost(marks, other).filter(|&cost| cost < here);
        Some(terrain.best_link(cell, !self.is_towards, lower)?.0)
    }

    pub fn step(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        sources: &[Cell],
        marks: &mut [Mark],
        pool: &mut [Entry<Cell>],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let flow = Flow { terrain, entering: self.is_towards };
        let records = &mut ByNumber { marks, parents: &mut [] };
        loop {
            let next = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => return Poll::Ready(Ok(())),
                Phase::Clearing => {
                    ready!(self.frontier.clear(records, self.cell_count() as usize, budget));
                    self.is_readable = true;
                    Ok(Phase::Seeding)
                }
                Phase::Flooding => {
                    match ready!(self.frontier.advance(&flow, records, pool, budget)) {
                        Ok(()) | Err(SearchError::NoPath) => Ok(Phase::Done),
                        Err(error) => Err(error),
                    }
                }
                _ if !budget.has_credit() => return Poll::Pending,
                phase => match self.next_seed(terrain, sources, records.marks, budget) {
                    Ok(Some(seed)) => {
                        budget.charge(credits::SEED);
                        self.frontier.seed(&flow, (records, pool), seed, budget).map(|()| phase)
                    }
                    Ok(None) => Ok(phase),
                    Err(next) => Ok(next),
                },
            };
            self.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    /// Looks at one source, or at one cell of a sweep. `Err` is the next phase.
    #[inline(never)]
    fn next_seed(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        sources: &[Cell],
        marks: &mut [Mark],
        budget: &mut Budget,
    ) -> Result<Option<(Cell, u32)>, Phase> {
        budget.charge(credits::SWEEP);
        if self.phase == Phase::Seeding {
            let &source = sources.get(self.source).ok_or(Phase::Flooding)?;
            self.source += 1;
            return Ok(terrain.is_open(source).then_some((source, 0)));
        }
        let cell = self.swept;
        let Some(index) = self.index(cell) else {
            self.swept = Cell::new(0, 0);
            self.is_readable = self.phase == Phase::SeedingRefuges;
            return Err(if self.is_readable { Phase::Flooding } else { Phase::SeedingRefuges });
        };
        let is_last = cell.x + 1 == self.width;
        self.swept = if is_last { Cell::new(0, cell.y + 1) } else { Cell::new(cell.x + 1, cell.y) };
        let Some(&mark) = marks.get(index).filter(|&&mark| mark != Mark::UNSEEN) else {
            return Ok(None);
        };
        let (new, seed) = if self.phase == Phase::FindingRefuges {
            let mut is_refuge = terrain.is_open(cell);
            budget.charge(terrain.grid().neighbours_credits(cell).into());
            let spent =
                terrain.visit_steps(cell, terrain.grid().neighbours(cell), false, |other, _| {
                    let beyond = self.index(other).and_then(|index| marks.get(index));
                    is_refuge &=
                        beyond.is_none_or(|&it| it == Mark::UNSEEN || it.cost() <= mark.cost());
                });
            budget.charge(spent);
            self.farthest = self.farthest.max(mark.cost());
            (if is_refuge { Mark::open(mark.cost()) } else { mark }, None)
        } else {
            // Each step of distance from the threat is worth a step and a quarter of walking.
            let shortfall = self.farthest.saturating_sub(mark.cost());
            (Mark::UNSEEN, (!mark.is_closed()).then_some((cell, shortfall + shortfall / 4)))
        };
        if let Some(mark) = marks.get_mut(index) {
            *mark = new;
        }
        Ok(seed)
    }
}

/// A terrain with no goal, and its links perhaps turned round.
struct Flow<'a, 'b, G, R> {
    terrain: &'a Terrain<'b, G, R>,
    entering: bool,
}

impl<G: Grid, R: Rules> Problem for Flow<'_, '_, G, R> {
    type Node = Cell;

    #[inline(always)]
    fn number(&self, cell: Cell) -> u32 {
        self.terrain.number(cell)
    }

    #[inline(always)]
    fn visit_links(
        &self,
        cell: Cell,
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        self.terrain.visit(cell, self.entering, first, budget, visit)
    }

    fn arrival(&self, _: Cell) -> Option<u32> {
        None
    }

    fn estimate(&self, _: Cell) -> u32 {
        0
    }

    fn distance(&self, _: Cell) -> u32 {
        0
    }

    fn credits(&self) -> (u32, u32) {
        (0, 0)
    }
}
