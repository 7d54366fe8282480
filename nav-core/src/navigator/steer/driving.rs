//! Moves a body by one frame: along its route, or by the velocity that it chose among the others.

use budget_core::Budget;

use super::avoiding::{Choice, Manner};
use super::drift::Drift;
use super::orca::{Plane, dot, shrunk, span};
use super::{Limits, MAX_SPEED, Motion, coarse, limited, walls};
use crate::geometry::Point;
use crate::navigator::journey::Journey;
use crate::navigator::{Progress, Watch};
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::space::LinkKind;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const DRIVE: u32 = 1_100;
    /// To keep the piece short on the dearest views.
    pub(super) const DEAR: u32 = 400;
}

/// What it may spend on looking for the next corner.
const RUNWAY_CREDITS: u32 = 900;

/// In place of a runway, says that it must be worked out again.
const UNKNOWN: u8 = u8::MAX;

/// All that a body has beside its journey and its motion.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Driver {
    pub(crate) watch: Watch,
    /// How far past the end of its leg it may plan to stop, in 16ths of a unit.
    runway: u8,
    pub(super) manner: Manner,
    pub(super) drift: Drift,
}

/// One frame of one body. `avoid` is given the velocity that its route asks for.
pub(crate) struct Drive<'a, G, R, F> {
    pub(crate) ground: &'a G,
    pub(crate) journey: &'a mut Journey<R>,
    pub(crate) motion: &'a mut Motion,
    pub(crate) limits: &'a Limits,
    pub(crate) avoid: F,
}

impl Driver {
    pub(crate) const NEW: Self =
        Self { watch: Watch::NEW, runway: 0, manner: Manner::NONE, drift: Drift::NONE };

    pub(crate) const fn set_seed(&mut self, agent: usize) {
        self.manner.seed = (agent ^ agent >> 8) as u8;
    }

    /// The game has walked it for a frame, and not steered it.
    #[inline(always)]
    pub(in crate::navigator) fn note_walk<R: Kept>(
        &mut self,
        journey: &mut Journey<R>,
        has_moved: bool,
    ) {
        self.manner.queuing = 0;
        self.watch.note_progress(journey, has_moved);
    }

    /// The game has put it somewhere else.
    pub(crate) const fn note_shove(&mut self) {
        self.drift = Drift::NONE;
    }

    /// Whether no other body has been in its way of late.
    pub(crate) const fn is_calm(&self) -> bool {
        self.manner.is_calm()
    }

    /// How deep it is in the queue for its goal, if it waits in one.
    pub(crate) const fn depth(&self) -> Option<u8> {
        if self.manner.queuing > 0 { Some(self.manner.depth) } else { None }
    }

    pub(crate) const fn progress(&self, progress: Progress) -> Progress {
        if self.manner.queuing > 0 && matches!(progress, Progress::Moving) {
            Progress::Queuing
        } else {
            progress
        }
    }

    /// One piece.
    #[inline(always)]
    pub(crate) fn drive<G: Ground, R: Kept>(
        &mut self,
        drive: &mut Drive<'_, G, R, impl FnMut(&mut Self, &Motion, Point) -> Choice>,
        piece: &mut Budget,
    ) {
        piece.charge(credits::DRIVE);
        let (waypoint, was_displaced) = (drive.journey.waypoint(), drive.journey.is_displaced());
        let gets_on = if was_displaced {
            // Finding its route again is this frame's work.
            true
        } else if G::KIND == GroundKind::Cells && drive.journey.link().is_none() {
            self.move_freely(drive, piece)
        } else {
            self.move_off_cells(drive, piece)
        };
        let journey = &mut *drive.journey;
        // Others are no reason to plan again.
        self.watch.note_progress(
            journey,
            gets_on || self.manner.dodging | self.manner.queuing != 0 && self.manner.is_patient(),
        );
        if self.manner.dodging > 0 || drive.limits.keeps_clear {
            self.manner.is_close = journey.is_within(drive.limits.radius >> 6);
            journey.notice_push(drive.ground, drive.limits);
        }
        if G::KIND == GroundKind::Plane
            && journey.progress() == Progress::Waiting
            && self.manner.dodging == 0
        {
            self.drift = Drift::NONE;
        }
        if waypoint != journey.waypoint() || journey.is_due() && piece.has_credit() {
            self.runway = UNKNOWN;
        }
        if piece.has_credit() || was_displaced {
            self.watch.review(journey, drive.ground, piece);
        }
    }

    /// The speed and the velocity that it should have.
    fn pace<R: Kept>(
        &mut self,
        journey: &Journey<R>,
        limits: &Limits,
        piece: &mut Budget,
    ) -> (u16, Point) {
        if self.manner.queuing > 0 {
            return (0, Point::default());
        } else if self.runway == UNKNOWN {
            let runway = piece.with_allowance(RUNWAY_CREDITS, |it| journey.runway(limits, it));
            self.runway = runway.min(UNKNOWN - 1);
        }
        journey.pace(limits, self.runway, piece)
    }

    /// The velocity that it has chosen, unless that is for its route alone to say.
    #[inline(always)]
    fn dodge(
        &mut self,
        motion: &Motion,
        wanted: Point,
        avoid: impl FnOnce(&mut Self, &Motion, Point) -> Choice,
    ) -> Option<Point> {
        match avoid(self, motion, wanted) {
            Choice::Dodge(velocity) => Some(velocity),
            Choice::Unmade if self.manner.dodging > 0 => Some(motion.velocity),
            _ => None,
        }
    }

    /// Gives the velocity that its route asks for.
    fn accelerate<G: Ground, R: Kept>(
        &mut self,
        drive: &mut Drive<'_, G, R, impl FnMut(&mut Self, &Motion, Point) -> Choice>,
        piece: &mut Budget,
    ) -> Point {
        let Drive { ground, journey, motion, limits, avoid } = drive;
        // To keep the piece short, on a dear view a frame that may come into a cell does not also look ahead.
        let (next, most) = (motion.at + motion.velocity, i32::from(limits.acceleration));
        let leaves = |at: i32, next: i32| {
            ((at ^ next.wrapping_sub(most)) | (at ^ next.wrapping_add(most))) >> 16 != 0
        };
        let (_, wanted) = match self.runway {
            UNKNOWN
                if !piece.has_credit()
                    && (leaves(motion.at.x, next.x) || leaves(motion.at.y, next.y)) =>
            {
                journey.pace(limits, 0, piece)
            }
            _ => self.pace(journey, limits, piece),
        };
        motion.velocity = match self.dodge(motion, wanted, avoid) {
            Some(velocity) => velocity,
            None => motion.velocity + limited(wanted - motion.velocity, limits.acceleration, piece),
        };
        if limits.keeps_clear {
            let clearance = (limits.radius.min(walls::MOST_CLEARANCE) >> 8)
                .wrapping_mul(self.manner.girth().min(256));
            let (mut first, mut second) = (Plane::ZERO, Plane::ZERO);
            let reach = (clearance.min(journey.room_at_goal() << 8), limits.speed.into());
            if walls::find(*ground, motion, reach, [&mut first, &mut second], piece) > 0 {
                motion.velocity = second.clip(first.clip(motion.velocity));
            }
        }
        wanted
    }

    /// Accelerates it and moves it, sliding along what stops it. Returns whether it went the way that it wanted.
    fn move_freely<G: Ground, R: Kept>(
        &mut self,
        drive: &mut Drive<'_, G, R, impl FnMut(&mut Self, &Motion, Point) -> Choice>,
        piece: &mut Budget,
    ) -> bool {
        let (ground, limits) = (drive.ground, drive.limits);
        let (is_dear, is_off_course) = (!piece.has_credit(), drive.journey.is_off_course());
        piece.charge(if is_dear { credits::DEAR } else { 0 });
        if is_off_course {
            drive.journey.lead(ground, limits, piece);
        }
        // On the dearest views, the check at a corner leaves no time to steer in the same frame, nor does any check
        // after a shove. The body coasts through it, and waits a frame for that if it has steered already.
        let (before, cell) = (drive.motion.at, drive.journey.position().cell());
        let is_too_dear = |velocity: Point| {
            let next = coarse(before + velocity).cell();
            is_dear && (next.x != cell.x && next.y != cell.y || is_off_course && next != cell)
        };
        let coasts = is_too_dear(drive.motion.velocity);
        let wanted = if coasts { drive.motion.velocity } else { self.accelerate(drive, piece) };
        let Drive { journey, motion, .. } = drive;
        if !coasts && is_too_dear(motion.velocity) {
            return true;
        }

        let (next, has_rules) = (motion.at + motion.velocity, self.watch.may_have_rules(ground));
        let may_stray = self.manner.dodging > 0
            && (!has_rules || !is_dear && journey.can_return(ground, coarse(next), piece));
        let has_rules = has_rules && !may_stray;
        let end = journey.follow(ground, coarse(next), (has_rules, may_stray), piece);
        let ahead = journey.waypoint() - end;
        // At a corner it keeps its speed along an axis that is held only until the other has caught up.
        let settle = |next: i32, velocity: i32, end: i32, ahead: i32| match next >> 8 > end {
            _ if next >> 8 == end => (next, velocity),
            is_forward => {
                let is_waiting = has_rules && ahead != 0 && (ahead > 0) == is_forward;
                ((end << 8) + 0xFF * i32::from(is_forward), if is_waiting { velocity } else { 0 })
            }
        };
        (motion.at.x, motion.velocity.x) = settle(next.x, motion.velocity.x, end.x, ahead.x);
        (motion.at.y, motion.velocity.y) = settle(next.y, motion.velocity.y, end.y, ahead.y);
        if piece.has_credit() || is_dear && end.cell() == cell && !is_off_course {
            journey.lead(ground, limits, piece);
        }
        if self.manner.is_hindered() && piece.has_credit() {
            journey.skip_cell(ground, piece);
        }
        if coasts { motion.at != before } else { self.note_move(motion.at - before, wanted) }
    }

    /// Returns whether it has got on.
    #[inline(always)]
    fn note_move(&mut self, by: Point, wanted: Point) -> bool {
        let (onward, all) =
            (dot(shrunk(by, 2), shrunk(wanted, 2)), dot(shrunk(wanted, 2), shrunk(wanted, 2)));
        self.manner.note_frame(onward, all >> 3);
        onward > all >> 3
    }

    /// It keeps to its line, until it has to leave that for another body.
    fn move_off_cells<G: Ground, R: Kept>(
        &mut self,
        drive: &mut Drive<'_, G, R, impl FnMut(&mut Self, &Motion, Point) -> Choice>,
        piece: &mut Budget,
    ) -> bool {
        let Drive { ground, journey, motion, limits, avoid } = drive;
        if journey.progress() == Progress::Crossing {
            return true;
        }
        let is_free = G::KIND == GroundKind::Plane && journey.link().is_none();
        if !self.drift.is_on_line() && journey.is_off_course() {
            journey.lead(*ground, limits, piece);
        }
        let (speed, wanted) = self.pace(journey, limits, piece);
        let chosen = if is_free { self.dodge(motion, wanted, avoid) } else { None };
        let is_at_end =
            span(journey.waypoint() - journey.position()) <= 2 && self.manner.dodging == 0;
        if !is_free || is_at_end && chosen.is_none() {
            self.drift = Drift::NONE;
        }
        if self.drift.is_on_line() {
            self.manner.note_frame(1, 0);
            return move_along(*ground, journey, (motion, limits, speed), piece);
        }
        let velocity = chosen.unwrap_or_else(|| {
            motion.velocity + limited(wanted - motion.velocity, limits.acceleration, piece)
        });
        motion.velocity = self.drift.wall().map_or(velocity, |wall| wall.clip(velocity));
        let (before, next) = (motion.at, motion.at + motion.velocity);
        if self.drift.try_move(*ground, [journey.position(), coarse(next)], piece) {
            motion.at = next;
            journey.drift_to(coarse(next));
        } else {
            // A shorter move is less to look through. No other body is to blame.
            motion.velocity = shrunk(motion.velocity, 1);
            self.manner.dodging = self.manner.dodging.saturating_sub(1);
            if journey.is_at_end_of_leg() {
                journey.lead(*ground, limits, piece);
            }
            return false;
        }
        if piece.has_credit() || journey.is_at_end_of_leg() {
            journey.lead(*ground, limits, piece);
        }
        if self.manner.dodging > 0 && piece.has_credit() {
            journey.skip_corner(*ground, piece);
        }
        self.note_move(motion.at - before, wanted)
    }
}

/// Moves a body along its leg or link, at as near a speed as it can reach. Returns whether it moved.
fn move_along<R: Kept>(
    ground: &impl Ground,
    journey: &mut Journey<R>,
    (motion, limits, allowed): (&mut Motion, &Limits, u16),
    piece: &mut Budget,
) -> bool {
    let (before, velocity, facing) = (journey.position(), motion.velocity, journey.facing());
    let now = ((velocity.x * facing.x + velocity.y * facing.y) >> 8).clamp(0, MAX_SPEED) as u16;
    let speed = allowed.min(now.saturating_add(limits.acceleration));
    let is_teleport = journey.link().is_some_and(|link| link.kind == LinkKind::Teleport);
    journey.travel(ground, (speed.saturating_add(0x80) >> 8).max(1) as u8, piece);
    let (at, facing) = (journey.position(), journey.facing());
    if at != before {
        motion.at = Point { x: at.x << 8, y: at.y << 8 };
    }
    let speed = if is_teleport || !journey.is_under_way() { 0 } else { i32::from(speed) };
    motion.velocity = coarse(Point { x: facing.x * speed, y: facing.y * speed });
    at != before
}
