//! What can be seen from a point through a row of doorways: the heart of the funnel algorithm.

use super::{Point, side};

/// A point, and whatever its owner needs to know about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub(crate) at: Point,
    pub(crate) tag: u32,
}

impl Post {
    pub(crate) const ZERO: Self = Self { at: Point { x: 0, y: 0 }, tag: 0 };
}

/// A side of a doorway, as an index into its two posts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Right,
    Left,
}

impl Hand {
    pub(crate) fn of(self, [right, left]: &[Post; 2]) -> Post {
        if self == Self::Right { *right } else { *left }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub(crate) apex: Post,
    /// The posts that limit the view on the right and on the left. One at the apex limits nothing.
    pub(crate) limits: [Post; 2],
}

impl Cone {
    /// A view all round.
    #[inline]
    pub(crate) const fn at(apex: Post) -> Self {
        Self { apex, limits: [apex; 2] }
    }

    /// Looks through one more doorway. If that is wholly out of view, returns the limit that a taut
    /// string bends round.
    pub(crate) fn narrow(&mut self, [new_right, new_left]: &[Post; 2]) -> Option<Hand> {
        let (apex, [right, left]) = (&self.apex.at, &mut self.limits);
        if side(apex, &right.at, &new_right.at) >= 0 {
            if side(apex, &left.at, &new_right.at) > 0 {
                return Some(Hand::Left);
            }
            *right = *new_right;
        }
        if side(apex, &left.at, &new_left.at) <= 0 {
            if side(apex, &right.at, &new_left.at) < 0 {
                return Some(Hand::Right);
            }
            *left = *new_left;
        }
        None
    }
}
