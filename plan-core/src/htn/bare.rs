//! For `thimble-capi`, and not API: [`Planner`](super::Planner) without its arrays, whose sizes C
//! gives at run time. Each method is that of the same name there.

use core::task::Poll;

use budget_core::Budget;
use heapless::VecView;

pub use super::agenda::Slot;
pub use super::search::Choice;
use super::search::{Forgetful, Progress, Search};
use super::{Domain, PlanError, Planned};

pub const MAX_TASKS: u32 = super::agenda::MAX_SLOTS as u32;

type Arrays<'a, S, T> = (&'a mut VecView<Slot<T>, u16>, &'a mut VecView<Choice<S>>);

#[derive(Debug)]
pub struct Planner<S> {
    progress: Progress,
    state: Option<S>,
}

impl<S> Planner<S> {
    pub const IDLE: Self = Self { progress: Progress::IDLE, state: None };

    #[inline]
    pub fn start<T: Copy>(&mut self, (slots, choices): Arrays<'_, S, T>, state: S, task: T) {
        self.progress.start();
        self.state = Some(state);
        slots.clear();
        choices.clear();
        let _ = slots.push(Slot::root(task));
    }

    #[inline]
    pub fn step<D: Domain<State = S>>(
        &mut self,
        domain: &D,
        (slots, choices): Arrays<'_, S, D::Task>,
        budget: &mut Budget,
    ) -> Poll<Result<Planned, PlanError>> {
        let (progress, state) = (&mut self.progress, self.state.as_mut());
        let state = state.ok_or(PlanError::NotStarted)?;
        Search { domain, progress, state, slots, choices, budget }.answer(&mut Forgetful)
    }

    pub const fn stop(&mut self) {
        self.progress.is_stopped = true;
    }

    pub fn actions<'a, T: Copy>(
        &self,
        slots: &'a [Slot<T>],
    ) -> impl Iterator<Item = T> + use<'a, S, T> {
        super::part::steps(&self.progress, slots).map(|step| step.task)
    }
}
