//! The way to a portal, kept as a taut string: its last bend, the length up to there, and the view on.
//!
//! That measures a route much as the funnel will leave it, whatever the sizes of its polygons. Only
//! two posts on each side are remembered, so a string round a many-sided wall may cut a little off.

use super::Through;
use super::portal::Portal;
use crate::geometry::{Cone, Hand, Point, Post, side};
use crate::space::{NavMesh, Node};

/// What each kind of work costs on a Cortex-M0+, rounded up.
pub(super) mod credits {
    pub(in super::super) const NARROW: u32 = 480;
    pub(in super::super) const DISTANCE: u32 = 280;
    pub(in super::super) const CENTRE: u32 = 1_200;
}

/// A [`Trail`] as the search stores it. Two are the same node if they are the same pass through a portal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) pass: Portal,
    pub(super) length: u32,
    /// The apex's vertex in the low 20 bits of the first, and each limit's in the rest.
    pub(super) vertices: [u32; 2],
}

impl Visit {
    pub(super) const fn portal(&self) -> Portal {
        self.pass.plain()
    }
}

impl PartialEq for Visit {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.pass == other.pass
    }
}

impl Eq for Visit {}

impl Node for Visit {
    const ZERO: Self = Self { pass: Portal(0), length: 0, vertices: [0; 2] };

    #[inline(always)]
    fn key(&self) -> u32 {
        self.pass.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    cone: Cone,
    /// Up to the apex, in 256ths of a unit.
    pub(super) length: u32,
    /// The last portal's.
    posts: [Post; 2],
}

impl Trail {
    pub(super) const ZERO: Self = Self::at(Post::ZERO, 0);

    /// A trail that ends at a point.
    #[inline]
    pub(super) const fn at(post: Post, length: u32) -> Self {
        Self { cone: Cone::at(post), length, posts: [post; 2] }
    }

    pub(super) fn pack(&self, portal: Portal) -> Visit {
        let [right, left] = self.cone.limits.map(|post| post.tag);
        let vertices = [self.cone.apex.tag | right << 20, right >> 12 | left << 8];
        Visit { pass: portal, length: self.length, vertices }
    }

    /// Any post that is not a vertex stands at `start`, or where `through` puts it.
    #[inline(never)]
    pub(super) fn unpack(visit: &Visit, mesh: &NavMesh<'_>, start: Point, via: Through) -> Self {
        let post = |bits: u32| match bits & NavMesh::NONE {
            NavMesh::NONE => Post { at: start, tag: NavMesh::NONE },
            tag => Post { at: mesh.vertex(tag), tag },
        };
        let (portal, Visit { length, vertices: [low, high], .. }) = (visit.portal(), *visit);
        if !portal.is_edge() {
            return Self::at(post(low), length);
        }
        let posts = portal.posts(mesh);
        if let Some(at) = via.point(mesh, portal, &posts) {
            return Self::at(Post { at, tag: NavMesh::NONE }, length);
        }
        let limits = [post(low >> 20 | high << 12), post(high >> 8)];
        Self { cone: Cone { apex: post(low), limits }, length, posts }
    }

    /// The middle of the last portal.
    pub(super) const fn end(&self) -> Point {
        self.posts[0].at.midpoint(self.posts[1].at)
    }

    /// Goes on through another portal of the same polygon.
    #[inline(never)]
    pub(super) fn pass(&mut self, posts: &[Post; 2], spent: &mut u32) {
        // After two bends the apex is a post of the last portal, and sees all of the polygon.
        for _ in 0..3 {
            *spent += credits::NARROW;
            let Some(hand) = self.cone.narrow(posts) else { break };
            let (bend, next) = (hand.of(&self.cone.limits), hand.of(&self.posts));
            self.length = extended(self.length, self.cone.apex.at, bend.at, spent);
            let limits = if hand == Hand::Right { [next, bend] } else { [bend, next] };
            self.cone = Cone { apex: bend, limits };
        }
        self.posts = *posts;
    }

    /// The whole length to a point that lies beyond the last portal.
    #[inline(never)]
    pub(super) fn length_to(mut self, at: Point, spent: &mut u32) -> u32 {
        self.pass(&[Post { at, tag: 0 }; 2], spent);
        extended(self.length, self.cone.apex.at, at, spent)
    }

    /// The least whole length to any point, were there no more walls.
    #[inline(never)]
    pub(super) fn estimate(&self, goal: Point, spent: &mut u32) -> u32 {
        if side(&self.posts[0].at, &self.posts[1].at, &goal) <= 0 {
            return self.length_to(goal, spent);
        }
        // The goal is behind, so the way there leads round a post.
        let mut round = |hand: Hand| {
            let (limit, post) = (hand.of(&self.cone.limits).at, hand.of(&self.posts).at);
            let to_limit = extended(self.length, self.cone.apex.at, limit, spent);
            extended(extended(to_limit, limit, post, spent), post, goal, spent)
        };
        round(Hand::Right).min(round(Hand::Left))
    }
}

#[inline(never)]
fn extended(length: u32, from: Point, to: Point, spent: &mut u32) -> u32 {
    if from == to {
        return length;
    }
    *spent += credits::DISTANCE;
    length.saturating_add(from.distance(to))
}
