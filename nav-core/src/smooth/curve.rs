//! Catmull-Rom curves that stay out of walls.
//!
//! Each span between two corners is a cubic, cut into eight chords. If a chord touches a wall, the
//! span's tangents are halved, which pulls it towards the straight line; after three tries it is
//! that line.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Sight;
use crate::geometry::Point;
use crate::space::{Grid, Price, Surface};

/// What working out one point costs on a Cortex-M0+, rounded up.
const POINT_CREDITS: u32 = 560;

const CHORDS: i32 = 8;
const TRIES: u32 = 3;

/// Gives the points of a smooth line through some corners, one at a time. It takes 48 bytes.
///
/// If each corner can be [seen](Sight) from the one before, so can each point. The first corner is
/// not given, and all others are. On a [`Terrain`](crate::Terrain), it does not bulge into a dearer cell or over a
/// forbidden step.
///
/// ```
/// use nav_core::smooth::Curve;
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(&[(); 64], 8, |()| true);
/// let corners = [(1, 1), (6, 2), (6, 6)].map(|(x, y)| Cell::new(x, y).centre());
/// let mut curve = Curve::new();
/// let points: Vec<_> = std::iter::from_fn(|| curve.next_point(&level, &corners)).collect();
/// assert_eq!((points.len(), points[7], points[15]), (16, corners[1], corners[2]));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// The corner at which the current span begins.
    span: usize,
    /// How often its tangents have been halved.
    halvings: u32,
    /// Its chords are all looked along, and then all given.
    is_clear: bool,
    chord: i32,
    /// The most that a cell under it may cost to enter: that of its cheaper end.
    dearest: u32,
    sight: Option<Sight>,
}

impl Curve {
    /// A curve at its first corner.
    pub const fn new() -> Self {
        Self { span: 0, halvings: 0, is_clear: false, chord: 0, dearest: 0, sight: None }
    }

    /// Works towards the next point while `budget` lasts: `None` after the last. Lend the same
    /// corners each time.
    pub fn step<S: Surface>(
        &mut self,
        level: &S,
        corners: &[Point],
        budget: &mut Budget,
    ) -> Poll<Option<Point>> {
        loop {
            if let Some(sight) = &mut self.sight {
                if !ready!(sight.step_on(level, self.dearest, budget)) {
                    (self.halvings, self.chord) = (self.halvings.wrapping_add(1), 0);
                } else if self.chord >= CHORDS {
                    (self.is_clear, self.chord) = (true, 0);
                }
                self.sight = None;
            }
            let Some(&[from, to, ref later @ ..]) = corners.get(self.span..) else {
                return Poll::Ready(None);
            };
            if !budget.spend(POINT_CREDITS) {
                return Poll::Pending;
            }
            let before = corners.get(self.span.wrapping_sub(1)).unwrap_or(&from);
            let span = [*before, from, to, *later.first().unwrap_or(&to)];
            self.chord = if self.halvings < TRIES { self.chord.wrapping_add(1) } else { CHORDS };
            let point = point_at(span, self.halvings, self.chord);
            if self.is_clear || self.halvings >= TRIES {
                if self.chord >= CHORDS {
                    *self = Self { span: self.span + 1, ..Self::new() };
                }
                return Poll::Ready(Some(point));
            }
            budget.charge(POINT_CREDITS);
            let last = point_at(span, self.halvings, self.chord.wrapping_sub(1));
            self.sight = Some(Sight::new(last, point));
            if !S::Rules::IS_PLAIN {
                budget.charge(
                    2 * (level.rule_credits() + u32::from(level.cells().is_open_credits())),
                );
                let cost =
                    |cell| if level.cells().is_open(cell) { level.entry_cost(cell) } else { 0 };
                self.dearest = cost(from.cell()).min(cost(to.cell()));
            }
        }
    }

    /// The next point, in one call.
    pub fn next_point(&mut self, level: &impl Surface, corners: &[Point]) -> Option<Point> {
        budget_core::finish(|budget| self.step(level, corners, budget))
    }
}

/// The point so many eighths of the way between the middle two of four corners.
fn point_at([before, from, to, after]: [Point; 4], halvings: u32, eighths: i32) -> Point {
    let between = |a: Point, b: Point| (b.x.wrapping_sub(a.x), b.y.wrapping_sub(a.y));
    let size = |(x, y): (i32, i32)| x.unsigned_abs().max(y.unsigned_abs());
    let chord = between(from, to);
    let tangent = |mut way: (i32, i32)| {
        // Beside a much longer span, a full tangent would loop.
        while size(way) / 2 > size(chord).max(1) {
            way = (way.0 >> 1, way.1 >> 1);
        }
        (way.0 >> 1 >> (halvings % 4), way.1 >> 1 >> (halvings % 4))
    };
    let (leaving, arriving) = (tangent(between(before, to)), tangent(between(from, after)));
    // The Hermite basis, in 512ths.
    let (t, rest) = (eighths & 15, CHORDS - (eighths & 15));
    let weights = [t * t * (24 - 2 * t), t * rest * rest, -t * t * rest];
    let blend = |start: i32, terms: [i32; 3]| {
        let terms = terms.iter().zip(&weights).map(|(term, weight)| term.wrapping_mul(*weight));
        start.wrapping_add(terms.fold(256, i32::wrapping_add) >> 9)
    };
    Point {
        x: blend(from.x, [chord.0, leaving.0, arriving.0]),
        y: blend(from.y, [chord.1, leaving.1, arriving.1]),
    }
}
