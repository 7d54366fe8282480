//! A cone of view that walls block.

use crate::geometry::{Cell, Point, Stagger, Wedge};
use crate::smooth::Sight;

/// How far and how wide an agent sees. It takes 12 bytes.
///
/// ```
/// use nav_core::tactics::Vision;
/// use nav_core::{Budget, Cell, Point, TileMap};
///
/// const EYES: Vision = Vision::new(8, 90);
/// let level = TileMap::new(b"...#.", 5, |&tile| tile != b'#');
/// let (eye, east) = (Cell::new(1, 0).centre(), Point::from_units(1, 0));
/// let sees = |x| EYES.look(eye, east, Cell::new(x, 0).centre()).finish(&level);
/// assert_eq!([0, 2, 3, 4].map(sees), [false, true, true, false]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vision {
    /// In 256ths of a unit.
    range: u32,
    wedge: Wedge,
}

impl Vision {
    /// What [`look`](Self::look) costs at most, in credits.
    pub const CREDITS: u32 = 600;

    /// Up to `range` cells, in a cone so many degrees wide, to within one. From 360 on it is all round.
    pub const fn new(range: u8, degrees: u16) -> Self {
        Self { range: range as u32 * 256, wedge: Wedge::new(degrees) }
    }

    /// The job that says whether a target is seen. `facing` is any vector; zero sees all round. If the
    /// target is outside the cone, the job has its answer already.
    ///
    /// A solid target, such as a wall or a shut door, is seen if its face is: the line to it may end by running along the
    /// front of its wall.
    pub fn look(&self, eye: Point, facing: Point, target: Point) -> Sight {
        let is_near = eye.x.abs_diff(target.x).max(eye.y.abs_diff(target.y)) <= self.range;
        let is_in_range = is_near && eye.distance(target) <= self.range;
        match is_in_range && self.wedge.holds(target - eye, facing) {
            true => Sight::onto(eye, target),
            false => Sight::BLOCKED,
        }
    }

    /// The same from one hexagon to another. The range counts steps, and `facing` is a vector on the screen.
    pub fn look_on_hexagons(
        &self,
        stagger: Stagger,
        eye: Cell,
        facing: Point,
        target: Cell,
    ) -> Sight {
        let is_in_range = stagger.distance(eye, target) <= self.range >> 8;
        match is_in_range && self.wedge.holds(stagger.vector(stagger.between(eye, target)), facing)
        {
            true => Sight::onto(eye.centre(), target.centre()),
            false => Sight::BLOCKED,
        }
    }
}
