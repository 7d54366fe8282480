//! Choosing among goals, and running the plan for the one that is chosen.

use core::cmp::Reverse;
use core::task::{Poll, ready};

use budget_core::{Access, Budget};

use super::{PlanError, Planner, Problem, State};
use crate::actor::{Actor, Status};
use crate::course::{Course, Front, Progress, Review, Step};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 400;
    pub(super) const START: u32 = 500;
    pub(super) const GOAL: u32 = 60;
    pub(super) const STEP: u32 = 60;
}

/// How many steps one piece copies.
const STEPS_A_PIECE: usize = 8;

/// A goal's urgency, and then its place in the list. Greater is better.
type Rank = (i32, Reverse<u16>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    /// This goal has no plan, so the next best is due.
    Failed(Rank),
    Searching(Rank),
    Drafting(Rank),
}

/// One agent's plan, of up to `STEPS` actions, for the most [urgent](Problem::urgency) of some goals that is not met and
/// has a plan. Of equals it takes the first. Each step takes two `A`s; the rest, an `S`, an `A` and about 50 bytes.
///
/// It chooses again whenever the state changes, and the plan gives way only to one for a goal that outranks its own. In all
/// else it behaves as [an HTN's executor](crate::htn::Executor) does, and has the same methods.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Executor<S, A, const STEPS: usize> {
    /// Whether `asked` still counts.
    is_current: bool,
    /// That of the plan.
    goal: u16,
    phase: Phase,
    /// The first capacity that ran out while it chose.
    shortage: heapless::Vec<PlanError, 1, u8>,
    asked: S,
    course: Course<A, (), PlanError, STEPS>,
}

impl<S: State, A: Copy + PartialEq, const STEPS: usize> Executor<S, A, STEPS> {
    /// What a [`tick`](Self::tick) and a [`think`](Self::think) with nothing to do cost together, apart
    /// from the game's own code. Neither charges for it.
    pub const FRAME_CREDITS: u32 = 600 + 4 * size_of::<S>() as u32;

    /// An executor with no plan. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            is_current: false,
            goal: 0,
            phase: Phase::Idle,
            shortage: heapless::Vec::new(),
            asked: S::ZERO,
            course: Course::new(),
        }
    }

    /// Chooses a goal and plans for it if there is a reason to, while `budget` lasts. Lend the same `goals`, in the
    /// same order, to each call. It returns an error once if a capacity ran out for any goal, or if some are not met and none has a plan.
    pub fn think<P, const STATES: usize, const OPEN: usize>(
        &mut self,
        planner: &mut Planner<S, STATES, OPEN>,
        goals: &[P],
        state: S,
        budget: &mut Budget,
    ) -> Poll<Result<(), PlanError>>
    where
        P: Problem<State = S, Action = A>,
    {
        if self.phase == Phase::Idle && !(self.is_current && self.asked == state) {
            self.course.doubt();
        }
        if !self.course.review.is_due || !self.course.may_draft() {
            self.leave(planner);
            return Poll::Ready(Ok(()));
        }
        let access = planner.queue.ask(&mut self.course.ticket);
        if access != Access::Resume || !planner.is_lent {
            self.phase = Phase::Idle;
        }
        if access == Access::Wait || access == Access::Start && !budget.has_credit() {
            return Poll::Pending;
        }
        let answer =
            ready!(budget.at_least_one_piece(|it| self.take_turn(planner, goals, state, it)));
        self.course.review = Review { is_due: false, is_recent: true };
        self.leave(planner);
        Poll::Ready(self.shortage.pop().map_or(answer, Err))
    }

    /// Gives up the planner, or its place in line.
    pub fn leave<const STATES: usize, const OPEN: usize>(
        &mut self,
        planner: &mut Planner<S, STATES, OPEN>,
    ) {
        self.phase = Phase::Idle;
        if self.is_in_line() {
            planner.queue.leave(&mut self.course.ticket);
        }
    }

    /// Runs one frame of the plan. An action starts only if it [applies](Problem::apply), and when it succeeds it is
    /// applied to `state`, if it still can be.
    pub fn tick<P: Problem<State = S, Action = A>>(
        &mut self,
        goals: &[P],
        state: &mut S,
        actor: &mut impl Actor<A>,
    ) -> Progress<PlanError> {
        self.course.begin_frame(actor);
        let action = match self.course.due() {
            Ok(step) => step.task,
            Err(Progress::Done) => return self.end(actor, Progress::Done),
            Err(progress) => return progress,
        };
        let is_running = self.course.front() != Front::Unstarted;
        let goal = goals.get(usize::from(self.goal));
        let Some(goal) = goal.filter(|it| is_running || it.apply(*state, action).is_some()) else {
            return self.end(actor, Progress::Broken);
        };
        let front =
            if goal.is_uninterruptible(action) { Front::Uninterruptible } else { Front::Running };
        match self.course.run(action, front, actor) {
            Status::Running => Progress::Acting,
            Status::Failure => self.end(actor, Progress::Broken),
            Status::Success => {
                *state = goal.apply(*state, action).map_or(*state, |(after, _)| after);
                // Whatever was being planned began before this step ended, and might do it again.
                self.phase = Phase::Idle;
                if self.course.next().is_some() {
                    Progress::Acting
                } else {
                    self.end(actor, Progress::Done)
                }
            }
        }
    }

    /// Drops the plan: aborts its running action, and cancels the rest.
    pub fn abort(&mut self, actor: &mut impl Actor<A>) {
        self.course.begin_frame(actor);
        self.end(actor, Progress::Broken);
    }

    /// Makes the next `think` choose again although the state is the same: the goals have changed.
    pub const fn reconsider(&mut self) {
        self.is_current = false;
    }

    /// The place in the list of the goal that it has a plan for.
    pub fn goal(&self) -> Option<usize> {
        self.course.next().map(|_| self.goal.into())
    }

    /// The action that has started and not yet ended.
    pub fn running(&self) -> Option<A> {
        self.course.running()
    }

    /// The action that failed in the last tick.
    pub fn failed(&self) -> Option<A> {
        self.course.failed()
    }

    /// What is left of the plan, with the running action.
    pub fn plan(&self) -> impl Iterator<Item = A> + use<'_, S, A, STEPS> {
        self.course.plan().steps().iter().map(|step| step.task)
    }

    /// Whether it has the planner or is in line for it.
    pub const fn is_in_line(&self) -> bool {
        self.course.ticket.is_in_line()
    }

    fn end(
        &mut self,
        actor: &mut impl Actor<A>,
        outcome: Progress<PlanError>,
    ) -> Progress<PlanError> {
        self.course.end(actor);
        (self.phase, self.is_current) = (Phase::Idle, false);
        outcome
    }

    #[inline(never)]
    fn take_turn<P, const STATES: usize, const OPEN: usize>(
        &mut self,
        planner: &mut Planner<S, STATES, OPEN>,
        goals: &[P],
        state: S,
        budget: &mut Budget,
    ) -> Poll<Result<(), PlanError>>
    where
        P: Problem<State = S, Action = A>,
    {
        let goal_of =
            |(_, Reverse(index)): Rank| goals.get(usize::from(index)).ok_or(PlanError::NotStarted);
        loop {
            self.phase = match self.phase {
                Phase::Searching(rank) => match ready!(planner.step(goal_of(rank)?, budget)) {
                    Ok(_) => Phase::Drafting(rank),
                    Err(why) => self.fail(rank, why),
                },
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::Drafting(rank) => {
                    let [_, draft] = self.course.plans_mut();
                    let count = draft.entries.len();
                    budget.charge((count + STEPS_A_PIECE) as u32 * credits::STEP);
                    let mut steps = planner.actions(goal_of(rank)?).skip(count).take(STEPS_A_PIECE);
                    if !steps.all(|task| draft.entries.push(Step { task, note: () }).is_ok()) {
                        self.fail(rank, PlanError::TooManySteps)
                    } else if draft.entries.len() - count < STEPS_A_PIECE {
                        self.goal = rank.1.0;
                        self.course.adopt();
                        return Poll::Ready(Ok(()));
                    } else {
                        continue;
                    }
                }
                phase => {
                    self.course.plans_mut()[1].clear();
                    let failed = if let Phase::Failed(rank) = phase { Some(rank) } else { None };
                    if failed.is_none() {
                        (self.asked, self.is_current) = (state, true);
                        self.shortage.clear();
                    }
                    let Some(rank) = self.choose(goals, failed, budget) else {
                        return Poll::Ready(self.settle(goals, failed.is_some()));
                    };
                    budget.charge(credits::START);
                    planner.start(goal_of(rank)?, self.asked);
                    planner.is_lent = true;
                    Phase::Searching(rank)
                }
            };
        }
    }

    fn fail(&mut self, rank: Rank, why: PlanError) -> Phase {
        if why != PlanError::NoPlan {
            let _ = self.shortage.push(why);
        }
        Phase::Failed(rank)
    }

    /// The best goal that is not met, below one that has failed, unless that is the goal of the plan.
    fn choose<P: Problem<State = S>>(
        &self,
        goals: &[P],
        failed: Option<Rank>,
        budget: &mut Budget,
    ) -> Option<Rank> {
        let pursued = self.goal();
        let ranks = (0..u16::MAX).zip(goals).filter_map(|(index, goal)| {
            budget.charge(credits::GOAL + 2 * u32::from(goal.credits()));
            let urgency = || goal.urgency(self.asked, pursued == Some(index.into()));
            (!goal.is_goal(self.asked)).then(|| (urgency(), Reverse(index)))
        });
        let best = ranks.filter(|&rank| failed.is_none_or(|failed| rank < failed)).max();
        best.filter(|&(_, Reverse(index))| pursued != Some(index.into()))
    }

    /// No new plan has been found. The old one goes on, unless its goal has been met.
    fn settle<P: Problem<State = S>>(
        &mut self,
        goals: &[P],
        has_failed: bool,
    ) -> Result<(), PlanError> {
        if self
            .goal()
            .and_then(|index| goals.get(index))
            .is_some_and(|goal| !goal.is_goal(self.asked))
        {
            return Ok(());
        }
        self.course.adopt();
        if has_failed {
            let why = self.shortage.first().copied().unwrap_or(PlanError::NoPlan);
            self.course.get_stuck(why);
            return Err(why);
        }
        Ok(())
    }
}

impl<S: State, A: Copy + PartialEq, const STEPS: usize> Default for Executor<S, A, STEPS> {
    fn default() -> Self {
        Self::new()
    }
}
