//! Leads a body along an agent's legs, at a speed from which it can brake for the next corner and for the goal.
//!
//! Speeds are in 65,536ths of a unit a frame.

use budget_core::Budget;

use super::heading::{are_apart, within_reach};
use super::{Ending, Heading, Journey, Leg, State};
use crate::geometry::Point;
use crate::pathfind::Ground;
use crate::route::Kept;
use crate::space::LinkKind;

/// What looking past one move costs on a Cortex-M0+, rounded up.
const MOVE_CREDITS: u32 = 400;

/// The same for working out the speed from which it can stop.
const ROOT_CREDITS: u32 = 300;

/// The cosines, in 256ths, of the sharpest turns that count as none and as gentle.
const STRAIGHT: i32 = 243;
const GENTLE: i32 = 150;

/// How far past a gentle turn a body may plan to stop, in 256ths.
const GENTLE_RUNWAY: u16 = 128;

/// The most that a body has for a speed and for a change of it.
#[derive(Clone, Copy)]
pub(in crate::navigator) struct Limits {
    pub(in crate::navigator) speed: u16,
    pub(in crate::navigator) acceleration: u16,
    /// How near to the goal it has arrived, in 256ths.
    pub(in crate::navigator) reach: u16,
}

impl Limits {
    /// A 256th of the square of the speed from which it stops within so many 256ths. It keeps an eighth of its
    /// braking for turning.
    fn braking(self, distance: u32) -> u32 {
        (u32::from(self.acceleration) * 7 / 4).saturating_mul(distance.min(0xFFFF))
    }

    fn can_stop_within(self, distance: u32) -> bool {
        self.braking(distance) >= u32::from(self.speed).pow(2) >> 8
    }

    fn speed_for(self, distance: u32) -> u16 {
        let braking = match self.can_stop_within(distance) {
            true => self.speed,
            false => (self.braking(distance).isqrt() << 4) as u16,
        };
        braking.min(self.speed).min((distance.min(0xFF) << 8) as u16)
    }
}

impl<R: Kept> Journey<R> {
    /// Takes the next leg if a body has come into the cell at which its own ends.
    pub(in crate::navigator) fn lead(
        &mut self,
        ground: &impl Ground,
        limits: Limits,
        piece: &mut Budget,
    ) {
        let is_on_last_leg = self.is_on_last_leg();
        let is_in_reach = || {
            let gap = self.goal - self.at;
            (gap.x.pow(2) + gap.y.pow(2)).unsigned_abs() <= u32::from(limits.reach).pow(2)
        };
        match self.state {
            State::Walking { .. } | State::Nudged(_) if is_on_last_leg && is_in_reach() => {
                self.come_to_rest(State::Arrived);
            }
            State::Nudged(leg) => self.aim_again(ground, leg, piece),
            State::Aside { leg, left } => self.state = State::Walking { leg, left },
            State::Walking { .. } if is_on_last_leg => {}
            State::Walking { leg, left }
                if !are_apart(self.at, self.to) || leg != Leg::Step && left == 0 =>
            {
                self.take_next_leg(ground, true, piece);
            }
            _ => {}
        }
    }

    fn is_on_last_leg(&self) -> bool {
        matches!(self.ending, Ending::AtGoal | Ending::InView)
            && !are_apart(self.at, self.goal)
            && !self.route.is_cut_off()
            && self.route.peek_move().is_none_or(|step| step.to == self.goal)
    }

    /// How far its way goes on straight after its leg, in 16ths of a unit, as far as that matters for braking.
    pub(in crate::navigator) fn runway(&self, limits: Limits, piece: &mut Budget) -> u8 {
        let (mut moves, mut from, mut heading) = (self.moves_after_leg(), self.to, self.heading);
        let mut runway = 0;
        while !limits.can_stop_within(runway)
            && piece.spend(MOVE_CREDITS)
            && let Some(step) = moves.next().filter(|step| step.kind == LinkKind::Walk)
        {
            let (next, length) = Heading::of(within_reach(from, step.to) - from, piece);
            match heading.along(next.unit()) {
                STRAIGHT.. => runway += u32::from(length),
                cosine => {
                    runway += if cosine >= GENTLE { length.min(GENTLE_RUNWAY).into() } else { 0 };
                    break;
                }
            }
            (from, heading) = (step.to, next);
        }
        runway.div_ceil(16).min(255) as u8
    }

    /// The speed at which a body should go now, and its velocity.
    pub(in crate::navigator) fn pace(
        &self,
        limits: Limits,
        runway: u8,
        piece: &mut Budget,
    ) -> (u16, Point) {
        let target = match self.state {
            State::Walking { .. } if self.is_on_last_leg() => self.goal,
            State::Walking { leg: Leg::Step, .. } if are_apart(self.at, self.to) => {
                self.to.cell().centre()
            }
            State::Walking { .. } => self.to,
            State::Crossing { .. } => return (limits.speed, self.heading.times(limits.speed)),
            _ => return (0, Point::default()),
        };
        let (heading, length) = Heading::of(within_reach(self.at, target) - self.at, piece);
        let distance = u32::from(length) + u32::from(runway) * 16;
        piece.charge(if limits.can_stop_within(distance) { 0 } else { ROOT_CREDITS });
        let speed = limits.speed_for(distance);
        (speed, heading.times(speed))
    }

    /// Makes as much of a body's move as is allowed, and gives where that ends. On ground with rules it keeps to the
    /// cells of its route, since another might be dear or lead nowhere.
    pub(in crate::navigator) fn follow(
        &mut self,
        ground: &impl Ground,
        mut next: Point,
        has_rules: bool,
        piece: &mut Budget,
    ) -> Point {
        let is_on_line =
            matches!(self.state, State::Walking { leg: Leg::Line | Leg::Approach, .. });
        if self.link().is_some() {
            next = self.within_cell(next);
        } else if has_rules && is_on_line {
            // It crosses into no column or row that leads away from the line's end.
            let onward =
                |next: i32, at: i32, to: i32| next.max(at.min(to) & !0xFF).min(at.max(to) | 0xFF);
            next = Point {
                x: onward(next.x, self.at.x, self.to.x),
                y: onward(next.y, self.at.y, self.to.y),
            };
        }
        let end =
            self.confine(ground, next, (has_rules || !self.is_under_way()) && !is_on_line, piece);
        if end.is_none() && self.is_under_way() && !are_apart(next, self.to) {
            self.note_blocked(ground);
        }
        self.enter(end.unwrap_or(self.within_cell(next)));
        match &mut self.state {
            State::Walking { leg: Leg::Step, .. } if self.at.cell().spans(self.to.cell()).0 > 1 => {
                self.state = State::Displaced;
            }
            State::Walking { left, .. } => {
                *left = self.heading.along(self.to - self.at).clamp(0, (*left).into()) as u16
            }
            _ => {}
        }
        self.at
    }

    /// Whether it has yet to aim at anything, after a shove or a new route.
    pub(in crate::navigator) const fn is_off_course(&self) -> bool {
        matches!(
            self.state,
            State::Nudged(_) | State::Aside { .. } | State::Walking { left: 0, leg: Leg::Step }
        )
    }

    /// Where its leg ends.
    pub(in crate::navigator) const fn waypoint(&self) -> Point {
        self.to
    }
}
