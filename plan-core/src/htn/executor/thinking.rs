//! When an executor plans, and when the new plan takes the old one's place. These are all the rules.
//!
//! 1. It plans when it has no plan, the top task is another, or the state is not what the plan's own effects made it.
//! 2. Meanwhile the running action goes on, but no other starts. A plan that was begun before a step ended is
//!    dropped, and begun again. So a small budget delays the agent, and does not make it do other things.
//! 3. The new plan wins if the top task is another, or it outranks the next step.
//! 4. Once steps have been done, it might outrank that merely for having less left to do. So unless it begins with
//!    that step, it wins only if its methods differ from those of a plan made as if nothing had changed.
//! 5. If it loses, the question is put again before each later step.
//! 6. None of this happens while an action that cannot be interrupted runs. It happens when that ends.
//! 7. A task that was left for later is decomposed when it is next, once the plan has been weighed.

use core::task::{Poll, ready};

use budget_core::{Access, Budget, Queue};

use super::draft::{Drafting, Note};
use super::rank::{Contest, digest};
use super::{Aim, BYTE_CREDITS, Executor, Foresight, Phase};
use crate::course::{Review, Step};
use crate::htn::answer::PlanError;
use crate::htn::define::Domain;
use crate::htn::planner::Planner;
use crate::htn::view::View;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 350;
    pub(super) const START: u32 = 400;
    pub(super) const FINISH: u32 = 300;
}

type Answer = Result<(), PlanError>;

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Executor<S, T, STEPS> {
    /// Plans `task` from `state` if there is a reason to, while `budget` lasts. It is ready when a
    /// plan has been made and weighed, or none is needed. A failure is returned once. So is a capacity that ran out
    /// on the way to a plan, though that plan is used: a larger planner may find a better.
    ///
    /// Agents can share a planner, which serves them in the order that they asked. The one whose turn it is does a
    /// piece even if other work has spent the budget.
    ///
    /// A plan is made from the state as it was when planning began; if that has changed by the end,
    /// another follows. A different `task` replaces the running plan, whatever their priorities.
    pub fn think<D, const TASKS: usize, const CHOICES: usize>(
        &mut self,
        planner: &mut Planner<S, T, TASKS, CHOICES>,
        domain: &D,
        state: &S,
        task: T,
        budget: &mut Budget,
    ) -> Poll<Result<(), PlanError>>
    where
        D: Domain<State = S, Task = T> + ?Sized,
    {
        self.think_in(planner.view(), domain, (state, task), budget)
    }

    /// For `thimble-capi`, and not API: the same with a planner of any capacity.
    #[doc(hidden)]
    #[inline(always)]
    pub fn think_in<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        (planner, queue): (View<'_, S, T>, &mut Queue),
        domain: &D,
        (state, task): (&S, T),
        budget: &mut Budget,
    ) -> Poll<Result<(), PlanError>> {
        let is_same_task = self.asked.first().is_some_and(|(asked, _)| *asked == task);
        if !is_same_task || matches!(self.phase, Phase::Idle) && !self.has_planned_from(state) {
            self.course.doubt();
            self.phase = Phase::Idle;
        }
        let is_needed = self.course.review.is_due || self.is_next_for_later();
        if !is_needed || !self.course.may_draft() {
            self.leave_line(queue);
            return Poll::Ready(Ok(()));
        }
        let access = queue.ask(&mut self.course.ticket);
        if access != Access::Resume || !planner.is_lent() {
            self.phase = Phase::Idle;
        }
        if access == Access::Wait || access == Access::Start && !budget.has_credit() {
            return Poll::Pending;
        }
        let work = |budget: &mut _| self.take_turn(&mut { planner }, domain, (state, task), budget);
        let answer = ready!(budget.at_least_one_piece(work));
        self.leave_line(queue);
        Poll::Ready(answer)
    }

    /// Gives up the planner, or its place in line. Call it for an agent that will not think for a while, or others wait
    /// until they have asked 64 times.
    pub fn leave<const TASKS: usize, const CHOICES: usize>(
        &mut self,
        planner: &mut Planner<S, T, TASKS, CHOICES>,
    ) {
        self.leave_line(planner.view().1);
    }

    /// For `thimble-capi`, and not API.
    #[doc(hidden)]
    pub fn leave_line(&mut self, queue: &mut Queue) {
        self.phase = Phase::Idle;
        if self.is_in_line() {
            queue.leave(&mut self.course.ticket);
        }
    }

    fn is_next_for_later(&self) -> bool {
        matches!(self.course.next(), Some(Step { note: Note::Later(_), .. }))
    }

    #[inline(never)]
    fn take_turn<D>(
        &mut self,
        planner: &mut View<'_, S, T>,
        domain: &D,
        (state, task): (&S, T),
        budget: &mut Budget,
    ) -> Poll<Answer>
    where
        D: Domain<State = S, Task = T> + ?Sized,
    {
        loop {
            if matches!(self.phase, Phase::Searching) {
                // Its answer is read again by each of the phases that follow.
                let _ = ready!(planner.step(domain, budget));
            }
            if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            let answer = match self.phase {
                Phase::Idle | Phase::Starting => {
                    budget.charge(credits::START + 2 * BYTE_CREDITS * size_of::<S>() as u32);
                    self.start(planner, state, task);
                    continue;
                }
                _ => self.weigh(planner, domain, budget),
            };
            let Some(answer) = answer else { continue };
            budget.charge(credits::FINISH);
            self.finish(answer);
            if self.aim == Aim::Detail && (planner.chain().1 == 0 || self.is_next_for_later()) {
                // No action will end before the next task comes up, so this counts as the end of one.
                self.course.review.is_recent = false;
                self.course.review.is_due |= self.is_doubted;
            }
            let shortage = planner.shortage().filter(|_| !matches!(self.aim, Aim::Control(_)));
            let answer = answer.and(shortage.map_or(Ok(()), Err));
            let goes_on =
                self.aim != Aim::Detail && self.is_next_for_later() && self.course.may_draft();
            if answer.is_err() || !goes_on {
                return Poll::Ready(answer);
            }
        }
    }

    fn start(&mut self, planner: &mut View<'_, S, T>, state: &S, task: T) {
        if matches!(core::mem::replace(&mut self.phase, Phase::Searching), Phase::Idle) {
            let is_same_task = self.asked.first().is_some_and(|(asked, _)| *asked == task);
            self.is_outdated |= !is_same_task;
            self.details_all &= is_same_task;
            let Review { is_due, is_recent } = self.course.review;
            let is_weighed = (is_recent || !is_due) && !self.is_outdated;
            self.aim =
                if is_weighed && self.is_next_for_later() { Aim::Detail } else { Aim::Rival };
            if self.aim == Aim::Rival {
                self.is_current = true;
                self.asked.clear();
                let _ = self.asked.push((task, state.clone()));
            }
        }
        let (from, task) = match self.aim {
            Aim::Rival | Aim::Proven => (self.asked.first().map(|it| &it.1), task),
            Aim::Control(_) => (self.foreseen.first(), task),
            Aim::Detail => (None, self.course.next().map_or(task, |step| step.task)),
        };
        let draws_anew = matches!(self.aim, Aim::Rival | Aim::Detail);
        planner.start_lent((from.unwrap_or(state).clone(), task), self.details_all, draws_anew);
    }

    /// One piece of what follows a search. Once all is done, it gives the answer.
    fn weigh<D>(
        &mut self,
        planner: &View<'_, S, T>,
        domain: &D,
        budget: &mut Budget,
    ) -> Option<Answer>
    where
        D: Domain<State = S, Task = T> + ?Sized,
    {
        let (slots, (first, count)) = (planner.slots.as_slice(), planner.chain());
        let drafting = Phase::Drafting(Drafting::new(first, count));
        self.phase = match &mut self.phase {
            Phase::Weighing(contest) => {
                let next = self.course.next()?;
                if !contest.look(slots, &next.note.rank())? {
                    return Some(Ok(()));
                }
                let first = slots.get(usize::from(first)).filter(|_| count > 0);
                let is_seamless = first.is_some_and(|first| first.task == next.task);
                let is_proven = self.aim == Aim::Proven || self.foresight != Foresight::Advanced;
                if is_seamless || is_proven { drafting } else { Phase::Digesting(0, 0) }
            }
            Phase::Digesting(at, so_far) => {
                let rest = slots.get(usize::from(*at)..).unwrap_or_default();
                if !rest.is_empty() {
                    (*at, *so_far) =
                        (at.saturating_add(4), rest.iter().take(4).fold(*so_far, digest));
                    return None;
                }
                self.aim = match self.aim {
                    Aim::Control(rival) if rival == *so_far => return Some(Ok(())),
                    Aim::Control(_) => Aim::Proven,
                    _ => Aim::Control(*so_far),
                };
                Phase::Starting
            }
            Phase::Drafting(drafting) => {
                let ([plan, draft], (_, state)) = (self.course.plans_mut(), self.asked.first()?);
                let old = Some(&*plan).filter(|_| self.aim == Aim::Detail);
                let is_guard = |task| domain.during(task, state).is_some();
                return match drafting.step((slots, is_guard), old, draft, budget) {
                    Ok(true) => None,
                    answer => Some(answer.map(|_| self.adopt())),
                };
            }
            _ => {
                self.course.plans_mut()[1].clear();
                match self.aim {
                    Aim::Control(_) => Phase::Digesting(0, 0),
                    _ if slots.is_empty() => {
                        return Some(Err(planner.shortage().unwrap_or(PlanError::NoPlan)));
                    }
                    Aim::Detail => drafting,
                    _ if self.is_outdated || self.course.next().is_none() => drafting,
                    _ => Phase::Weighing(Contest::NEW),
                }
            }
        };
        None
    }

    fn adopt(&mut self) {
        if self.aim == Aim::Detail {
            return self.course.swap();
        }
        self.course.adopt();
        self.foreseen.clear();
        let _ = self.asked.first().map(|(_, state)| self.foreseen.push(state.clone()));
        self.foresight = if self.is_current { Foresight::Fresh } else { Foresight::Void };
        self.is_outdated = false;
    }

    /// A plan that cannot be bettered goes on, but not one that cannot be finished.
    fn finish(&mut self, answer: Answer) {
        let is_adopted =
            matches!(core::mem::replace(&mut self.phase, Phase::Idle), Phase::Drafting(_))
                && answer.is_ok();
        if self.aim != Aim::Detail {
            self.is_doubted = !is_adopted;
            self.course.review = Review { is_due: false, is_recent: true };
        }
        let Err(why) = answer else { return };
        if self.aim == Aim::Detail || core::mem::take(&mut self.is_outdated) {
            self.course.give_up();
        }
        if self.aim == Aim::Detail {
            (self.is_current, self.details_all) = (false, true);
        } else if self.course.next().is_none() {
            self.details_all = false;
            self.course.get_stuck(why);
        }
    }
}
