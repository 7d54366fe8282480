//! After a search of a mesh has failed, finds the point to try in place of the end that was at fault.

use core::task::{Poll, ready};

use budget_core::Budget;

use crate::geometry::Point;
use crate::search::SearchError::{self, GoalInWall, GoalOffMap, NoPath, StartInWall, StartOffMap};
use crate::space::{Located, Locator, NavMesh, NodeId, Spot};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 350;
    pub(super) const INSIDE: u32 = 2_000;
}

/// How far round an end it first looks, in 256ths. It looks no further round a start, which must stay on its side
/// of a wall.
const FIRST_REACH: u32 = 256;

/// How far inside a polygon the answer is. At its very corner, it would also be in any other that touches there.
const INSET: i64 = 8;

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Nearest {
    Idle,
    /// Round an end that is off the mesh, within so many 256ths.
    Around(Locator, u32),
    /// For the polygon that has been switched off under the start.
    Door(Locator),
    /// Among that one's neighbours, or else the polygons that the search met. So many have been taken.
    Among(Locator, Option<NodeId>, u16),
    Found(Option<Located>),
}

impl Nearest {
    /// `met` lists the polygons that the search met.
    pub(super) fn step(
        &mut self,
        mesh: &NavMesh<'_>,
        (why, [from, to]): (SearchError, [Spot; 2]),
        met: impl Fn(u16) -> Option<NodeId>,
        budget: &mut Budget,
    ) -> Poll<Option<Point>> {
        let is_start = matches!(why, StartInWall | StartOffMap);
        let around =
            |reach| Self::Around(Locator::new(if is_start { from } else { to }, reach), reach);
        while budget.has_credit() {
            let next = match (&mut *self, why) {
                (Self::Idle, StartInWall) => Self::Door(Locator::new(from, 0)),
                (Self::Idle, StartOffMap | GoalInWall | GoalOffMap) => around(FIRST_REACH),
                (Self::Idle, NoPath) => Self::Among(Locator::among(to), None, 0),
                (Self::Idle, _) => return Poll::Ready(None),
                (Self::Door(locator), _) => match ready!(locator.step(&mesh.with_all_on(), budget))
                {
                    Some(door) => Self::Among(Locator::among(from), Some(door.polygon), 0),
                    None => around(FIRST_REACH),
                },
                (Self::Around(locator, reach), _) => match ready!(locator.step(mesh, budget)) {
                    None if !is_start && *reach < 4 * Point::MAX as u32 => {
                        around(reach.wrapping_mul(4))
                    }
                    found => Self::Found(found),
                },
                (Self::Among(locator, door, taken), _) => {
                    let next = || {
                        let index = core::mem::replace(taken, taken.saturating_add(1));
                        let Some(door) = *door else { return met(index) };
                        Some(mesh.edge(mesh.edges_of(door).nth(index.into())?).across)
                    };
                    match ready!(locator.step_among(mesh, next, budget)) {
                        None if is_start => around(FIRST_REACH),
                        found => Self::Found(found),
                    }
                }
                (&mut Self::Found(found), _) => {
                    budget.charge(credits::INSIDE);
                    return Poll::Ready(found.and_then(|Located { polygon, spot }| {
                        let centre = mesh.centre(polygon)?;
                        Some(spot.point.towards(centre, INSET, spot.point.distance(centre).into()))
                    }));
                }
            };
            budget.charge(credits::BEGIN);
            *self = next;
        }
        Poll::Pending
    }
}
