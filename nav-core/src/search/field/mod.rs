//! Distance fields: one flood that a whole crowd can read.
//!
//! | File | Job |
//! |---|---|
//! | `store` | The values, and the rows that have them |
//! | `wave`, `around`, `open` | The flood's loops, and its open list |
//! | `flood` | The phases |
//! | `seeds`, `scan`, `threats` | Solid sources, refuges, and what they are from |
//! | `reading` | Costs and moves |

mod around;
mod flood;
mod open;
mod reading;
mod scan;
mod seeds;
mod store;
mod threats;
mod wave;

use core::task::Poll;

use budget_core::Budget;

pub(super) use self::around::{Around, after_steps};
pub use self::flood::{Flood, Purpose};
pub(crate) use self::reading::Lead;
pub use self::reading::Leads;
pub(crate) use self::store::Value;
pub(super) use self::store::{Store, size};
pub use self::wave::Memory;
use super::SearchError;
use crate::geometry::{Cell, Cost};
use crate::space::Surface;

/// A [`Field`] in two bytes a cell, whose costs go up to 32,000: 2,666 steps on plain ground. Past that it fails with
/// [`CostOverflow`](SearchError::CostOverflow), unless it was given a lower limit. To flee, costs must stay below about
/// 14,000.
///
/// `CELLS` is [`padded_cells`] of the level. It takes `2 * CELLS + 8 * OPEN` bytes, and about 140 more.
///
/// ```
/// use nav_core::search::{CompactField, padded_cells};
/// use nav_core::{Cell, Cost, TileMap};
///
/// let level = TileMap::new(b"..#\
///                            ...", 3, |&tile| tile != b'#');
/// let (mut field, player) = (CompactField::<{ padded_cells(3, 2) }, 8>::new(), Cell::new(2, 1));
/// field.start_towards(&level, Cost::MAX)?;
/// field.finish(&level, &[player])?;
/// assert_eq!(field.next(&level, Cell::new(0, 0)), Some(Cell::new(1, 1)));
/// assert_eq!(field.cost(Cell::new(0, 0)), Some(Cost(17 + 12)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
pub type CompactField<const CELLS: usize, const OPEN: usize = 128> = Field<u16, CELLS, OPEN>;

/// A [`Field`] in four bytes a cell, whose costs go up to [`Cost::MAX`]. `CELLS` is the level's width times its height.
/// It takes `4 * CELLS + 8 * OPEN` bytes, and about 140 more.
pub type DistanceField<const CELLS: usize, const OPEN: usize = 512> = Field<u32, CELLS, OPEN>;

/// The `CELLS` of a [`CompactField`] for a level of this size. It has a solid margin, so that its edges need no test.
pub const fn padded_cells(width: u16, height: u16) -> usize {
    store::size(width, height, <u16 as Value>::MARGIN) as usize
}

/// The cost between each cell of a level and the nearest of some sources. Declare it as a [`CompactField`] or a
/// [`DistanceField`].
///
/// | To | Call | Then read |
/// |---|---|---|
/// | chase | [`start_towards`](Self::start_towards) | [`next`](Self::next) |
/// | flee | [`start_away`](Self::start_away) | [`next`](Self::next) |
/// | know the cost to each cell | [`start_from`](Self::start_from) | [`cost`](Self::cost) |
///
/// A cell can be read as soon as the flood has passed it, nearest first, so there is no need to wait for the end, and
/// what was filled in before an error stands. If the level changes, `next` still gives only steps that are allowed, but
/// may find none; start again.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Field<T, const CELLS: usize, const OPEN: usize> {
    flood: Flood,
    open: [[u32; 2]; OPEN],
    values: [T; CELLS],
}

impl<T: Value, const CELLS: usize, const OPEN: usize> Field<T, CELLS, OPEN> {
    /// An idle field. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { flood: Flood::IDLE, open: [[0; 2]; OPEN], values: [T::ZERO; CELLS] }
    }

    /// Begins a field of the cost from each cell to a source, as far as `limit`.
    ///
    /// Call it whenever the sources move, even in every frame. Each cell keeps its old move until the new flood comes. If
    /// the same field is still under way, that flood is finished first, so that the far cells are never left out.
    #[inline]
    pub fn start_towards(&mut self, level: &impl Surface, limit: Cost) -> Result<(), SearchError> {
        self.flood.start::<T>(level.cells(), CELLS, Purpose::Towards, limit)
    }

    /// The same for a field that leads away from the sources, and never through one. An agent makes for the refuge that
    /// is best for its distance, even if that means leaving a dead end past the threat. Refuges are within `limit` of the
    /// sources, and costs mean only that lower is safer.
    ///
    /// It takes two floods. Between them, an agent steps straight away from the sources.
    #[inline]
    pub fn start_away(&mut self, level: &impl Surface, limit: Cost) -> Result<(), SearchError> {
        self.flood.start::<T>(level.cells(), CELLS, Purpose::Away, limit)
    }

    /// Begins a field of the cost from a source to each cell, as far as `limit`. For so many steps, pass
    /// [`Cost::from_steps`]; for a unit's move in a turn, [`Reach`](crate::turns::Reach) is several times as fast.
    #[inline]
    pub fn start_from(&mut self, level: &impl Surface, limit: Cost) -> Result<(), SearchError> {
        self.flood.start::<T>(level.cells(), CELLS, Purpose::From, limit)
    }

    /// Begins to turn a finished field into one that leads [away](Self::start_away), which takes just the second flood.
    #[inline]
    pub const fn start_fleeing(&mut self) -> Result<(), SearchError> {
        self.flood.start_fleeing::<T>()
    }

    /// Floods while `budget` lasts. Once the field is finished, each further call repeats the answer.
    ///
    /// It reads the sources as it begins. One that is off the map is passed over. One that is solid draws each agent to the
    /// nearest cell that it can get to, except after [`start_from`](Self::start_from).
    #[inline]
    pub fn step(
        &mut self,
        level: &impl Surface,
        sources: &[Cell],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let memory = &mut Memory { values: &mut self.values, open: self.open.as_flattened_mut() };
        self.flood.step(level, sources, memory, budget)
    }

    /// Floods to the end in one call.
    #[inline]
    pub fn finish(&mut self, level: &impl Surface, sources: &[Cell]) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(level, sources, budget))
    }

    /// A cell's cost, if the flood of the last start has reached it.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        self.flood.cost(&self.values, cell).map(Cost)
    }

    /// The cell to go to next: `None` at a source or a refuge, and where no flood has reached. After
    /// [`start_from`](Self::start_from) it is the cell before this one on the way here.
    #[inline]
    pub fn next(&self, level: &impl Surface, cell: Cell) -> Option<Cell> {
        self.flood.next(level, &self.values, cell)
    }

    /// The least `OPEN` with which this flood would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.flood.peak_open()
    }

    #[inline]
    pub(crate) fn height(&self, cell: Cell) -> Option<u32> {
        self.flood.height(&self.values, cell)
    }

    #[inline]
    pub(crate) fn lead(&self, level: &impl Surface, cell: Cell, budget: &mut Budget) -> Lead {
        self.flood.lead(level, &self.values, cell, budget)
    }
}

impl<T: Value, const CELLS: usize, const OPEN: usize> Default for Field<T, CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
