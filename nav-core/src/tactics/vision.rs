//! A cone of view that walls block.

use crate::geometry::Point;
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
/// assert_eq!([0, 2, 4].map(sees), [false, true, false]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vision {
    /// In 256ths of a unit.
    range: u32,
    /// Of half the cone, in 1,024ths.
    sine: i32,
    cosine: i32,
}

impl Vision {
    /// What [`look`](Self::look) costs at most, in credits.
    pub const CREDITS: u32 = 600;

    /// Up to `range` cells, in a cone so many degrees wide, to within one. From 360 on it is all round.
    pub const fn new(range: u8, degrees: u16) -> Self {
        /// Bhaskara's approximation, for an angle of 0 to 360 half degrees.
        const fn sine(halves: i32) -> i32 {
            let product = halves * (360 - halves);
            4_096 * product / (162_000 - product)
        }
        let halves = if degrees > 360 { 360 } else { degrees as i32 };
        let cosine = if halves <= 180 { sine(180 - halves) } else { -sine(halves - 180) };
        Self { range: range as u32 * 256, sine: sine(halves), cosine }
    }

    /// The job that says whether a target is seen. `facing` is any vector; zero sees all round. If the
    /// target is outside the cone, the job has its answer already.
    pub fn look(&self, eye: Point, facing: Point, target: Point) -> Sight {
        let is_near = eye.x.abs_diff(target.x).max(eye.y.abs_diff(target.y)) <= self.range;
        if !is_near || eye.distance(target) > self.range {
            return Sight::BLOCKED;
        }
        let ([x, y], [ahead_x, ahead_y]) = (shortened(target - eye), shortened(facing));
        let (along, across) = (x * ahead_x + y * ahead_y, (y * ahead_x - x * ahead_y).abs());
        let is_in_cone = along.wrapping_mul(self.sine) >= across.wrapping_mul(self.cosine);
        // With no width, that test cannot tell ahead from behind.
        if is_in_cone && (along >= 0 || self.cosine <= 0) {
            Sight::new(eye, target)
        } else {
            Sight::BLOCKED
        }
    }
}

/// The same direction in nine bits, so that a product of three fits a word.
fn shortened(Point { mut x, mut y }: Point) -> [i32; 2] {
    while (x.unsigned_abs() | y.unsigned_abs()) >> 9 != 0 {
        (x, y) = (x >> 1, y >> 1);
    }
    [x, y]
}
