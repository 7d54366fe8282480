//! A planner of any capacity, as an executor and the C interface use it.

use core::task::Poll;

use budget_core::Budget;
use heapless::{Vec, VecView};

use super::agenda::Slot;
use super::answer::{PlanError, Planned};
use super::define::Domain;
use super::search::{Choice, Forgetful, Memory, Progress, Search, User};
use crate::random::STRIDE;

#[derive(Debug)]
pub struct View<'a, S, T> {
    pub(super) progress: &'a mut Progress,
    pub(super) state: &'a mut Vec<S, 1, u8>,
    pub(super) slots: &'a mut VecView<Slot<T>, u16>,
    pub(super) choices: &'a mut VecView<Choice<S>>,
}

impl<S, T: Copy> View<'_, S, T> {
    #[inline(always)]
    pub fn start(&mut self, state: S, task: T) {
        self.progress.seed = self.progress.seed.wrapping_add(STRIDE);
        self.progress.start();
        self.state.clear();
        self.slots.clear();
        self.choices.clear();
        // Every planner has room for one of each.
        let _ = (self.slots.push(Slot::root(task)), self.state.push(state));
    }

    #[inline(always)]
    pub fn step<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        budget: &mut Budget,
    ) -> Poll<Result<Planned, PlanError>> {
        self.search(domain, &mut Forgetful, budget)
    }

    #[inline(always)]
    pub(super) fn search<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        memory: &mut impl Memory<D>,
        budget: &mut Budget,
    ) -> Poll<Result<Planned, PlanError>> {
        let Self { progress, slots, choices, state } = self;
        let state = state.first_mut().ok_or(PlanError::NotStarted)?;
        Search { domain, progress, state, slots, choices, budget }.answer(memory)
    }

    /// Starts for an executor. An eager plan leaves nothing for later.
    #[inline(always)]
    pub(super) fn start_lent(&mut self, (state, task): (S, T), is_eager: bool, draws_anew: bool) {
        self.progress.seed = self.progress.seed.wrapping_sub(if draws_anew { 0 } else { STRIDE });
        self.start(state, task);
        self.progress.user = if is_eager { User::EagerExecutor } else { User::Executor };
    }

    /// Whether the game has left it alone since then.
    #[inline(always)]
    pub(super) fn is_lent(&self) -> bool {
        self.progress.user != User::Game
    }

    /// The first step's slot, and how many steps there are.
    #[inline(always)]
    pub(super) const fn chain(&self) -> (u16, u16) {
        (self.progress.first_action, self.progress.branch.actions)
    }

    /// The capacity that ran out, if one did.
    #[inline(always)]
    pub(super) fn shortage(&self) -> Option<PlanError> {
        Some(self.progress.failure()).filter(|why| why.is_out_of_memory())
    }
}
