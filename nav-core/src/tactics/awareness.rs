//! Reaction delay, and memory of where a target was.

use super::Skill;
use crate::geometry::Point;
use crate::motion::{Fixed, Vector};

/// Two clues further apart than this many frames say nothing about a course.
const COURSE_FRAMES: u16 = 64;

/// What an agent thinks about a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Belief {
    /// Where it was last known to be.
    pub position: Point,
    /// The frames since it was last sensed.
    pub age: u16,
}

/// One agent's knowledge of one target, in 24 bytes.
///
/// ```
/// use nav_core::Point;
/// use nav_core::tactics::{Awareness, Skill};
///
/// let (skill, thief) = (Skill::new(0), Point::from_units(9, 0));
/// let mut awareness = Awareness::new();
/// awareness.sense(thief);
/// awareness.elapse(59, skill);
/// assert_eq!(awareness.belief(), None);
/// awareness.elapse(1, skill);
/// assert_eq!(awareness.belief().map(|it| it.position), Some(thief));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Awareness {
    has_clue: bool,
    has_reacted: bool,
    /// Frames since the first clue, since the last, and between the last two or else 0.
    since_first: u16,
    age: u16,
    interval: u16,
    position: Point,
    /// From the clue before the last.
    shift: Point,
}

impl Awareness {
    /// Unaware. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let zero = Point { x: 0, y: 0 };
        Self {
            has_clue: false,
            has_reacted: false,
            since_first: 0,
            age: 0,
            interval: 0,
            position: zero,
            shift: zero,
        }
    }

    /// Takes a clue: the target was seen or heard there, or a message says so.
    pub fn sense(&mut self, position: Point) {
        if !self.has_clue || self.age > 0 {
            let is_recent = self.has_clue && self.age <= COURSE_FRAMES;
            (self.interval, self.shift) =
                (if is_recent { self.age } else { 0 }, position - self.position);
        }
        (self.has_clue, self.age, self.position) = (true, 0, position);
    }

    /// Lets frames go by, so that a clue sinks in and grows old.
    pub fn elapse(&mut self, frames: u16, skill: Skill) {
        if self.has_clue {
            (self.since_first, self.age) =
                (self.since_first.saturating_add(frames), self.age.saturating_add(frames));
            self.has_reacted |= self.since_first >= skill.reaction();
        }
    }

    /// Tells it where the target really is, which it uses only as far as the [hunch](Skill::hunch) and
    /// the [sixth sense](Skill::sixth_sense) allow. Call it after `elapse`, or never for an agent that
    /// must not cheat.
    pub fn intuit(&mut self, skill: Skill, own: Point, target: Point) {
        if self.has_reacted && self.age < skill.hunch() && self.position != target {
            (self.position, self.interval) = (target, 0);
        }
        let near = skill.sixth_sense();
        if own.x.abs_diff(target.x).max(own.y.abs_diff(target.y)) < near
            && own.distance(target) < near
        {
            self.sense(target);
        }
    }

    /// What it believes, once it has had time to react, and until it is told to forget.
    #[inline]
    pub fn belief(&self) -> Option<Belief> {
        self.has_reacted.then_some(Belief { position: self.position, age: self.age })
    }

    /// Dead reckoning: where the target is now, if it has held the course between the last two clues.
    pub fn reckon(&self) -> Option<Point> {
        let Belief { position, age } = self.belief()?;
        let [age, interval] = [age, self.interval].map(|frames| Fixed::from_bits(frames.into()));
        let onward = if self.interval == 0 {
            Vector::ZERO
        } else {
            Vector::from(self.shift) * (age / interval)
        };
        Some((Vector::from(position) + onward).point())
    }

    /// Gives up, so that the next clue takes time to sink in again.
    pub const fn forget(&mut self) {
        *self = Self::new();
    }
}
