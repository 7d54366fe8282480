//! Formations. Places hang from the leader's trail, so the shape bends at corners, and where a place is
//! behind a wall its holder falls into file on the trail itself.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::{Fixed, Scalar, Vector};
use crate::geometry::Point;
use crate::smooth::Sight;
use crate::space::Grid;

/// What choosing one line to look along costs on a Cortex-M0+, rounded up.
const LOOK_CREDITS: u32 = 1_400;

/// The leader's last `MARKS` positions, a unit apart, at 8 bytes each. Allow the length of the squad in
/// single file, and a few more for stragglers.
#[derive(Clone, Debug)]
pub struct Formation<const MARKS: usize> {
    marks: [Point; MARKS],
    leader: Point,
    /// How far the leader is past the newest mark, in 256ths.
    past: u8,
    newest: usize,
    len: usize,
}

impl<const MARKS: usize> Formation<MARKS> {
    /// A formation with no trail. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let leader = Point { x: 0, y: 0 };
        Self { marks: [leader; MARKS], leader, past: 0, newest: 0, len: 0 }
    }

    /// Says where the leader is, each frame.
    pub fn lead(&mut self, leader: Point) {
        let past = self.mark(0).and_then(|last| u8::try_from(last.distance(leader)).ok());
        (self.leader, self.past) = (leader, past.unwrap_or(0));
        if past.is_none() {
            self.newest = self.newest.checked_sub(1).unwrap_or(MARKS.saturating_sub(1));
            self.len = MARKS.min(self.len.saturating_add(1));
            self.marks.get_mut(self.newest).into_iter().for_each(|mark| *mark = leader);
        }
    }

    /// The point of the trail so many units behind the leader.
    fn behind(&self, units: usize) -> Option<Point> {
        let (from, to) = (
            self.mark(units)?,
            units.checked_sub(1).map_or(Some(self.leader), |it| self.mark(it))?,
        );
        let (span, past) = (to - from, if units == 0 { 256 } else { self.past.into() });
        let along = |at: i32, span: i32| at.wrapping_add(span.wrapping_mul(past) >> 8);
        Some(Point { x: along(from.x, span.x), y: along(from.y, span.y) })
    }

    /// So many marks back, or the oldest.
    fn mark(&self, back: usize) -> Option<Point> {
        let at = self.newest.wrapping_add(back.min(self.len.checked_sub(1)?));
        self.marks.get(at.checked_sub(MARKS).unwrap_or(at)).copied()
    }
}

impl<const MARKS: usize> Default for Formation<MARKS> {
    fn default() -> Self {
        Self::new()
    }
}

/// A place in a [`Formation`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Slot {
    /// Units behind the leader.
    pub behind: u8,
    /// To the leader's right, in 256ths of a unit.
    pub right: i16,
    /// Units behind the leader in single file. Give each follower its own.
    pub in_file: u8,
}

/// Finds where one follower should head now. It takes about 50 bytes.
///
/// That is its slot, if there is room for it here and two units on, and the follower can see it. If not,
/// it is the mark nearest its place in file that the follower can see.
///
/// ```
/// use nav_core::motion::{Following, Formation, Slot};
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(&[0_u8; 12 * 5], 12, |&tile| tile == 0);
/// let mut formation = Formation::<8>::new();
/// // The leader walks east.
/// (0..=6).for_each(|x| formation.lead(Cell::new(x, 2).centre()));
/// let wing = Slot { behind: 2, right: 256, in_file: 1 };
/// let place = Following::new(wing, Cell::new(2, 2).centre()).finish(&formation, &level);
/// assert_eq!(place.map(|point| point.cell()), Some(Cell::new(4, 3)));
/// ```
#[derive(Clone, Debug)]
pub struct Following {
    slot: Slot,
    follower: Point,
    /// The first three lines test the slot, and the rest each a mark.
    line: usize,
    look: Option<(Sight, Point)>,
}

impl Following {
    /// Begins for a follower that is at this point.
    pub const fn new(slot: Slot, follower: Point) -> Self {
        Self { slot, follower, line: 0, look: None }
    }

    /// The answer in one call.
    pub fn finish<const MARKS: usize>(
        &mut self,
        formation: &Formation<MARKS>,
        grid: &impl Grid,
    ) -> Option<Point> {
        budget_core::finish(|budget| self.step(formation, grid, budget))
    }

    /// Looks while `budget` lasts. `None` if the follower can see none of the trail, and needs a path.
    pub fn step<const MARKS: usize>(
        &mut self,
        formation: &Formation<MARKS>,
        grid: &impl Grid,
        budget: &mut Budget,
    ) -> Poll<Option<Point>> {
        loop {
            if let Some((sight, end)) = &mut self.look {
                self.line = match (ready!(sight.step_open(grid, budget)), self.line) {
                    (true, 2..) => return Poll::Ready(Some(*end)),
                    (false, ..2) => 3,
                    (_, line) => line.saturating_add(1),
                };
                self.look = None;
            }
            if !budget.spend(LOOK_CREDITS) {
                return Poll::Pending;
            }
            let Some([from, to]) = self.ends(formation) else { return Poll::Ready(None) };
            self.look = Some((Sight::new(from, to), to));
        }
    }

    fn ends<const MARKS: usize>(&self, formation: &Formation<MARKS>) -> Option<[Point; 2]> {
        if let Some(tried) = self.line.checked_sub(3) {
            // Older marks first, so that it does not overtake.
            let own = usize::from(self.slot.in_file).min(formation.len.checked_sub(1)?);
            let older = own.saturating_add(tried);
            let back = if older < formation.len {
                older
            } else {
                (formation.len - 1).checked_sub(tried)?
            };
            return Some([self.follower, formation.behind(back)?]);
        }
        let back = usize::from(self.slot.behind).saturating_sub(if self.line == 0 { 2 } else { 0 });
        let mark = formation.behind(back)?;
        let ahead = formation.behind(back.saturating_sub(1))? - formation.behind(back + 1)?;
        let right = Fixed::from_bits(i32::from(self.slot.right) << 8);
        let aside = Vector::<Fixed>::from(ahead).with_length(Fixed::ONE).turned_right() * right;
        Some([
            if self.line == 2 { self.follower } else { mark },
            (Vector::from(mark) + aside).point(),
        ])
    }
}
