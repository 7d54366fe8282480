//! What every executor has: a plan that runs, a draft of the next, and the calls that its actor is owed.
//!
//! Each step of a plan that has been adopted ends in exactly one way. It succeeds, fails or is aborted, or else it is
//! cancelled and never starts.

use budget_core::Ticket;
use heapless::Vec;

use crate::actor::{Actor, Status};
use crate::htn::PlanError;

/// What an executor did in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Progress<E = PlanError> {
    /// Nothing: it needs to think first.
    Thinking,
    /// It ticked an action, and the plan goes on.
    Acting,
    /// The plan has been carried out. The next `think` makes another.
    Done,
    /// An action failed, or a condition did not hold. The next `think` makes another plan.
    Broken,
    /// Nothing: planning failed, and is not tried again until the state changes.
    Stuck(E),
}

/// For a plan that is a leaf of a [tree](mod@crate::tree). It fails only if there is no plan.
impl<E> From<Progress<E>> for Status {
    #[inline]
    fn from(outcome: Progress<E>) -> Self {
        match outcome {
            Progress::Thinking | Progress::Acting | Progress::Broken => Self::Running,
            Progress::Done => Self::Success,
            Progress::Stuck(_) => Self::Failure,
        }
    }
}

/// A task, and what its executor notes about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<T, N> {
    pub(crate) task: T,
    pub(crate) note: N,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Plan<T, N, const STEPS: usize> {
    /// The entries before this one are not steps to do.
    pub(crate) next: usize,
    pub(crate) entries: Vec<Step<T, N>, STEPS>,
}

impl<T, N, const STEPS: usize> Plan<T, N, STEPS> {
    pub(crate) fn steps(&self) -> &[Step<T, N>] {
        self.entries.get(self.next..).unwrap_or_default()
    }

    pub(crate) fn clear(&mut self) {
        self.next = 0;
        self.entries.clear();
    }
}

/// How far a plan's first step has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Front {
    Unstarted,
    Running,
    Uninterruptible,
}

/// Whether the plan has been weighed against all that the agent knows.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// `think` has seen a reason to plan, and has not finished.
    pub(crate) is_due: bool,
    /// One has finished since the last step did.
    pub(crate) is_recent: bool,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Course<T, N, E, const STEPS: usize> {
    pub(crate) review: Review,
    front: Front,
    ousted: Ousted,
    is_second: bool,
    verdict: Verdict<E>,
    pub(crate) ticket: Ticket,
    failed: Vec<T, 1, u8>,
    plans: [Plan<T, N, STEPS>; 2],
}

/// What `tick` reports while there is no step.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Verdict<E> {
    None,
    Done,
    Stuck(E),
}

/// The first step of a plan that was replaced, until the actor is told. That plan lies where the draft goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ousted {
    Nothing,
    Unstarted,
    Running,
}

impl<T: Copy + PartialEq, N, E: Copy, const STEPS: usize> Course<T, N, E, STEPS> {
    pub(crate) const fn new() -> Self {
        Self {
            review: Review { is_due: false, is_recent: false },
            front: Front::Unstarted,
            ousted: Ousted::Nothing,
            is_second: false,
            verdict: Verdict::None,
            ticket: Ticket::new(),
            failed: Vec::new(),
            plans: [const { Plan { next: 0, entries: Vec::new() } }; 2],
        }
    }

    pub(crate) const fn plan(&self) -> &Plan<T, N, STEPS> {
        let [first, second] = &self.plans;
        if self.is_second { second } else { first }
    }

    /// The plan, and the draft.
    pub(crate) const fn plans_mut(&mut self) -> [&mut Plan<T, N, STEPS>; 2] {
        let [first, second] = &mut self.plans;
        if self.is_second { [second, first] } else { [first, second] }
    }

    pub(crate) fn next(&self) -> Option<&Step<T, N>> {
        self.plan().entries.get(self.plan().next)
    }

    pub(crate) fn running(&self) -> Option<T> {
        self.next().filter(|_| self.front != Front::Unstarted).map(|step| step.task)
    }

    pub(crate) const fn front(&self) -> Front {
        self.front
    }

    pub(crate) fn failed(&self) -> Option<T> {
        self.failed.first().copied()
    }

    /// Notes a reason to plan.
    pub(crate) const fn doubt(&mut self) {
        self.review.is_due = true;
        if matches!(self.verdict, Verdict::Stuck(_)) {
            self.verdict = Verdict::None;
        }
    }

    /// Whether a new plan could take the old one's place now.
    pub(crate) fn may_draft(&self) -> bool {
        self.ousted == Ousted::Nothing && self.front != Front::Uninterruptible
    }

    /// Makes the draft the plan. If it begins with the running action, that carries on.
    pub(crate) fn adopt(&mut self) {
        let running = self.running();
        let [plan, draft] = self.plans_mut();
        let carries_on = running.is_some() && draft.steps().first().map(|it| it.task) == running;
        plan.next = plan.next.wrapping_add(carries_on.into());
        self.ousted = match running {
            _ if plan.steps().is_empty() => Ousted::Nothing,
            Some(_) if !carries_on => Ousted::Running,
            _ => Ousted::Unstarted,
        };
        self.front = if carries_on { self.front } else { Front::Unstarted };
        self.swap();
    }

    /// The same for a draft that has all of the plan's steps, so that none is dropped.
    pub(crate) fn swap(&mut self) {
        self.is_second = !self.is_second;
        self.verdict = if self.next().is_none() { Verdict::Done } else { Verdict::None };
    }

    /// Drops the plan. The next tick tells the actor.
    pub(crate) fn give_up(&mut self) {
        self.plans_mut()[1].clear();
        self.adopt();
        self.verdict = Verdict::None;
    }

    pub(crate) const fn get_stuck(&mut self, why: E) {
        self.verdict = Verdict::Stuck(why);
    }

    /// Tells the actor of a plan that was replaced.
    pub(crate) fn begin_frame(&mut self, actor: &mut impl Actor<T>) {
        self.failed.clear();
        let ousted = core::mem::replace(&mut self.ousted, Ousted::Nothing);
        if ousted != Ousted::Nothing {
            tell(self.plans_mut()[1].steps(), ousted == Ousted::Running, actor);
        }
    }

    /// The step to tick, or else what to report. None starts while the plan may be out of date.
    pub(crate) fn due(&mut self) -> Result<&Step<T, N>, Progress<E>> {
        let is_held =
            self.front == Front::Unstarted && self.review.is_due && !self.review.is_recent;
        match self.verdict {
            Verdict::None => self.next().filter(|_| !is_held).ok_or(Progress::Thinking),
            Verdict::Done => {
                self.verdict = Verdict::None;
                Err(Progress::Done)
            }
            Verdict::Stuck(why) => Err(Progress::Stuck(why)),
        }
    }

    /// Runs a frame of the first step, and starts it as `front` if need be.
    pub(crate) fn run(&mut self, task: T, front: Front, actor: &mut impl Actor<T>) -> Status {
        if self.front == Front::Unstarted {
            self.front = front;
            actor.start(task);
        }
        let status = actor.tick(task);
        if status != Status::Running {
            (self.front, self.review.is_recent) = (Front::Unstarted, false);
            let [plan, _] = self.plans_mut();
            plan.next = plan.next.wrapping_add(1);
        }
        if status == Status::Failure {
            let _ = self.failed.push(task);
        }
        status
    }

    /// Drops the plan, and tells the actor at once. Any plan before it must have been told of.
    pub(crate) fn end(&mut self, actor: &mut impl Actor<T>) {
        tell(self.plan().steps(), self.front != Front::Unstarted, actor);
        self.plans_mut()[0].clear();
        (self.front, self.verdict) = (Front::Unstarted, Verdict::None);
    }
}

#[inline(never)]
fn tell<T: Copy, N>(mut steps: &[Step<T, N>], is_running: bool, actor: &mut impl Actor<T>) {
    if is_running && let [first, rest @ ..] = steps {
        actor.abort(first.task);
        steps = rest;
    }
    steps.iter().for_each(|step| actor.cancel(step.task));
}
