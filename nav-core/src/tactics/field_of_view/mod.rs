//! Every cell that can be seen from one: symmetric shadowcasting (Ford, "Symmetric shadowcasting", 2020).
//!
//! The view is cut into sectors, four on squares and six on hexagons. Each is scanned a row at a time away from the eye, and
//! each run of open cells lets a beam through to the next row. Beams wait on a stack. A shadow lies between any two of them, and
//! none is narrower than a cell at the greatest radius, so twice that radius is room enough.

#[doc(hidden)]
pub mod bare;
mod beam;
mod caster;
mod sector;

use core::task::Poll;

use budget_core::Budget;

use self::beam::{Beam, MAX_RADIUS};
use self::caster::{Caster, Memory};
use crate::geometry::{Cell, Point, Wedge};
use crate::search::SearchError;
use crate::space::{CellSet, Grid};

/// Where an agent looks from, and how far and how wide it sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Viewpoint {
    eye: Cell,
    radius: u8,
    lights_walls: bool,
    has_cone: bool,
    facing: Point,
    wedge: Wedge,
}

impl Viewpoint {
    const ZERO: Self = Self { lights_walls: false, ..Self::new(Cell::new(0, 0), 0) };

    /// All round, as far as the cells whose centres are `radius` away. On hexagons that counts steps. The walls in view are seen too.
    #[inline]
    pub const fn new(eye: Cell, radius: u8) -> Self {
        let (facing, wedge) = (Point { x: 0, y: 0 }, Wedge::ZERO);
        Self { eye, radius, lights_walls: true, has_cone: false, facing, wedge }
    }

    /// Only the cells whose centres lie in a cone so many degrees wide, as for a [`Vision`](super::Vision). `facing` is any
    /// vector on the screen.
    #[inline]
    pub const fn with_cone(self, facing: Point, degrees: u16) -> Self {
        Self { has_cone: degrees < 360, facing, wedge: Wedge::new(degrees), ..self }
    }

    /// Only the open cells.
    #[inline]
    pub const fn without_walls(self) -> Self {
        Self { lights_walls: false, ..self }
    }
}

/// Finds the cells in view, up to `RADIUS` away, and adds them to a [`CellSet`]. So the views of a whole side can share one set.
/// It takes `25 * RADIUS` bytes and about 60 more. `RADIUS` is at most 120.
///
/// It is symmetric: of two open cells, each sees the other or neither does. A wall blocks as a diamond that touches the middles of
/// its sides, so this sees all that a [`Sight`](crate::smooth::Sight) between centres does, and a little more round corners. On
/// hexagons the two agree.
///
/// ```
/// use nav_core::space::CellSet;
/// use nav_core::tactics::{FieldOfView, Viewpoint};
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b"..#..\
///                            .....", 5, |&tile| tile != b'#');
/// let (mut view, mut seen) = (FieldOfView::<8>::new(), CellSet::<1, 2>::new());
/// view.find(&level, Viewpoint::new(Cell::new(0, 0), 8), &mut seen)?;
/// assert_eq!([1, 2, 3].map(|x| seen.contains(Cell::new(x, 0))), [true, true, false]);
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct FieldOfView<const RADIUS: usize = 16> {
    caster: Caster,
    half_widths: [u8; RADIUS],
    beams: [[Beam; 2]; RADIUS],
}

impl<const RADIUS: usize> FieldOfView<RADIUS> {
    /// An idle job. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(RADIUS <= MAX_RADIUS, "RADIUS must be at most 120") };
        Self { caster: Caster::IDLE, half_widths: [0; RADIUS], beams: [[Beam::ZERO; 2]; RADIUS] }
    }

    /// Begins in constant time, dropping any other view. The eye may be in a solid cell. A radius past `RADIUS` is refused with
    /// [`OutOfRange`](SearchError::OutOfRange), and `step` then returns the same error.
    #[inline]
    pub fn start(&mut self, level: &impl Grid, viewpoint: Viewpoint) -> Result<(), SearchError> {
        self.caster.start(level, viewpoint, RADIUS)
    }

    /// Adds cells to `seen` while `budget` lasts. A set that is smaller than the level is refused with
    /// [`TooManyCells`](SearchError::TooManyCells). Once it is done, each further call repeats the answer.
    #[inline]
    pub fn step<const WORDS: usize, const HEIGHT: usize>(
        &mut self,
        level: &impl Grid,
        seen: &mut CellSet<WORDS, HEIGHT>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        CellSet::<WORDS, HEIGHT>::check(level)?;
        let memory = &mut Memory {
            seen: seen.lend(self.caster.rows()),
            half_widths: &mut self.half_widths,
            beams: self.beams.as_flattened_mut(),
        };
        self.caster.step(level, memory, budget)
    }

    /// Starts and finishes in one call.
    pub fn find<const WORDS: usize, const HEIGHT: usize>(
        &mut self,
        level: &impl Grid,
        viewpoint: Viewpoint,
        seen: &mut CellSet<WORDS, HEIGHT>,
    ) -> Result<(), SearchError> {
        self.start(level, viewpoint)?;
        self.finish(level, seen)
    }

    /// Steps until there is an answer, however long that takes.
    pub fn finish<const WORDS: usize, const HEIGHT: usize>(
        &mut self,
        level: &impl Grid,
        seen: &mut CellSet<WORDS, HEIGHT>,
    ) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(level, seen, budget))
    }
}

impl<const RADIUS: usize> Default for FieldOfView<RADIUS> {
    fn default() -> Self {
        Self::new()
    }
}
