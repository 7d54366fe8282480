//! Moves an agent along its course: as a point, or as a body.

use budget_core::Budget;

use super::course::Heading;
use super::{Habits, Mode, Navigator, Progress};
use crate::geometry::Point;
use crate::motion::{Body, Fixed, Scalar, Vector, Wish, credits_with};
use crate::space::{Grid, free_axes};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const WALK: u32 = 345;
    pub(super) const OBLIQUE: u32 = 650;
    pub(super) const STEER: u32 = 2_000;
    pub(super) const OTHER: u32 = 500;
    pub(super) const DODGE: u32 = 1_900;
}

impl<const LEGS: usize> Navigator<LEGS> {
    fn arrive(&mut self) {
        (self.mode, self.wants_path, self.planned) = (Mode::Arrived, false, self.at.cell());
    }

    /// Moves a position on by one frame's walk. It never enters a solid cell. This is one piece, which is
    /// done and charged for whether or not any credit is left.
    pub fn walk(
        &mut self,
        grid: &impl Grid,
        position: &mut Point,
        habits: &Habits,
        budget: &mut Budget,
    ) -> Progress {
        budget.charge(credits::WALK);
        let (from, spare) = (*position, core::mem::take(&mut self.spare));
        let target = match self.heading(grid, from, 0, habits, budget) {
            Heading::Nowhere => return self.progress(),
            Heading::Via(target) => target,
            Heading::Goal => self.goal,
            Heading::Teleport(target) => {
                *position = target;
                return self.progress();
            }
        };
        let (gap, speed) = (target - from, (u32::from(habits.speed) + u32::from(spare)).min(255));
        let (x, y) = (gap.x.unsigned_abs(), gap.y.unsigned_abs());
        let step = if x == 0 || y == 0 || x == y {
            // From centre to centre, which needs no square root. 181/256 is a diagonal's share.
            let most = if x == y { (speed * 181 + 128) >> 8 } else { speed };
            self.spare = most.saturating_sub(x.max(y)).min(habits.speed.into()) as u16;
            Point { x: gap.x.signum() * x.min(most) as i32, y: gap.y.signum() * y.min(most) as i32 }
        } else {
            budget.charge(credits::OBLIQUE);
            let half = Fixed::from_bits(128);
            (Vector::from(gap).limited(Fixed::from_bits((speed as i32) << 8))
                + Vector::new(half, half))
            .point()
        };
        *position = Point { x: from.x.wrapping_add(step.x), y: from.y.wrapping_add(step.y) };
        if ((from.x ^ position.x) | (from.y ^ position.y)) >> 8 != 0 {
            budget.charge(3 * u32::from(grid.is_open_credits()));
            let [keeps_x, keeps_y] = free_axes(grid, from.cell(), position.cell(), x >= y);
            position.x = if keeps_x { position.x } else { from.x };
            position.y = if keeps_y { position.y } else { from.y };
        }
        if self.mode == Mode::Straight && *position == self.goal {
            self.arrive();
        }
        self.progress()
    }

    /// Steers a body on by one frame, aside from the most pressing of `others`. Its centre never enters a
    /// solid cell, and it has arrived when the goal is under it. One that is stuck in a crush pushes
    /// through. This is one piece, which grows with the others that are in its way.
    pub fn steer<S: Scalar>(
        &mut self,
        grid: &impl Grid,
        body: &mut Body<S>,
        others: impl IntoIterator<Item = Body<S>>,
        habits: &Habits,
        budget: &mut Budget,
    ) -> Progress {
        budget.charge(credits_with::<S>(credits::STEER));
        let is_careful = self.careful > 0;
        let slack = if is_careful { 48 } else { 128 };
        let mut spent = Budget::new(0);
        let mut wish = match self.heading(grid, body.position.point(), slack, habits, &mut spent) {
            Heading::Nowhere => Wish::STOP,
            Heading::Via(target) if !is_careful => body.seek(target.into()),
            Heading::Via(target) => body.arrive(target.into()),
            Heading::Goal => body.arrive(self.goal.into()),
            Heading::Teleport(target) => {
                body.position = target.into();
                Wish::STOP
            }
        };
        budget.charge(spent.overdraft());
        // A frame in which it looks round or takes a step of its path is too dear to dodge in as well.
        if !is_careful
            && spent.overdraft() == 0
            && matches!(self.mode, Mode::OnPath | Mode::Straight)
        {
            let (frames, mut dodge) =
                (S::from_fixed(Fixed::from_int(habits.foresight.into())), Wish::NONE);
            for other in others {
                let own = body.avoid(&other, frames);
                let is_near = own.strength > S::ZERO;
                budget.charge(if is_near {
                    credits_with::<S>(credits::DODGE)
                } else {
                    credits_with::<S>(credits::OTHER)
                });
                dodge = if own.strength > dodge.strength { own } else { dodge };
            }
            // It never gives up all of its own way.
            if dodge.strength > S::ZERO {
                let share = dodge.strength * S::from_fixed(Fixed::from_bits(0xB000));
                wish.velocity = wish.velocity + (dodge.velocity - wish.velocity) * share;
            }
        }
        body.accelerate(wish);
        body.advance_on(grid);
        let reach = body.radius + S::from_fixed(Fixed::from_bits(1 << 12));
        if self.mode == Mode::Straight && (body.position - self.goal.into()).is_within(reach) {
            self.arrive();
        }
        self.progress()
    }
}
