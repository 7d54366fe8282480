//! Pulls a path through a corridor of polygons tight (Lee and Preparata, 1984). Only the narrowest
//! post on each side is kept, and after a bend the walk goes on from there, so it needs no list.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cone, Point, Post};
use crate::search::Corridor;
use crate::space::{Move, NavMesh};

/// What one portal costs on a Cortex-M0+, rounded up.
const PORTAL_CREDITS: u32 = 950;

/// Gives the moves of the shortest path through a [`Corridor`], each when it is asked for. It takes
/// about 70 bytes.
///
/// The last move ends at `end`, unless the corridor is broken: it is a search with no route, or two
/// of its polygons do not meet. See [`MeshSearch`](crate::search::MeshSearch) for an example.
#[derive(Clone, Debug)]
pub struct Funnel {
    /// Each post is tagged with the cursor after its portal.
    cone: Cone,
    cursor: u32,
    end: Point,
    is_done: bool,
}

impl Funnel {
    /// From a point in the corridor's first polygon to one in its last.
    pub const fn new(start: Point, end: Point) -> Self {
        Self { cone: Cone::at(Post { at: start, tag: 0 }), cursor: 0, end, is_done: false }
    }

    /// Works towards the next move while `budget` lasts: `None` after the last. Lend the same
    /// corridor each time.
    pub fn step(
        &mut self,
        mesh: &NavMesh<'_>,
        corridor: &(impl Corridor + ?Sized),
        budget: &mut Budget,
    ) -> Poll<Option<Move>> {
        while !self.is_done {
            if !budget.spend(PORTAL_CREDITS) {
                return Poll::Pending;
            }
            let step = match corridor.portal(mesh, self.cursor) {
                Some(Ok((portal, tag))) => match portal.link(mesh) {
                    Some(link) => self.walk_to(mesh.vertex(link.from.1)).or_else(|| {
                        let at = mesh.vertex(link.to.1);
                        self.bend(Post { at, tag });
                        Some(Some(Move::new(at, link.kind)))
                    }),
                    None => self.pass(&portal.posts(mesh).map(|post| Post { tag, ..post }), tag),
                },
                Some(Err(_)) => None,
                None => self.walk_to(self.end),
            };
            match step {
                Some(Some(step)) => return Poll::Ready(Some(step)),
                Some(None) => {}
                None => self.is_done = true,
            }
        }
        Poll::Ready(None)
    }

    /// The next move, in one call.
    pub fn next_move(
        &mut self,
        mesh: &NavMesh<'_>,
        corridor: &(impl Corridor + ?Sized),
    ) -> Option<Move> {
        budget_core::finish(|budget| self.step(mesh, corridor, budget))
    }

    fn pass(&mut self, posts: &[Post; 2], after: u32) -> Option<Option<Move>> {
        self.cursor = after;
        Some(self.cone.narrow(posts).and_then(|hand| self.bend(hand.of(&self.cone.limits))))
    }

    /// The next move towards a point of the current polygon, or `None` once the path is there.
    fn walk_to(&mut self, at: Point) -> Option<Option<Move>> {
        let post = Post { at, tag: self.cursor };
        match self.cone.narrow(&[post; 2]) {
            Some(hand) => Some(self.bend(hand.of(&self.cone.limits))),
            None => self.bend(post).map(Some),
        }
    }

    /// Goes on from a post. Returns the walk there, unless it has no length.
    fn bend(&mut self, post: Post) -> Option<Move> {
        let before = self.cone.apex.at;
        (self.cone, self.cursor) = (Cone::at(post), post.tag);
        (post.at != before).then_some(Move::walk(post.at))
    }
}
