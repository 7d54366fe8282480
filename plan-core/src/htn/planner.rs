//! The owner of a search's memory.

use core::task::Poll;

use budget_core::{Budget, Queue};
use heapless::Vec;

use super::agenda::{END, MAX_SLOTS, Slot};
use super::answer::{PlanError, Planned};
use super::define::Domain;
use super::part::Part;
use super::search::{Choice, Keyed, Progress, Visit};
use super::view::View;

/// Which plan to find, where there are several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Preference {
    /// The one by the earliest methods: a method is given up only when no interleaving and no
    /// repetition that fits the memory can save it. Priorities need this.
    #[default]
    EarliestMethods,
    /// One that seldom interleaves tasks, or begins a task again inside itself in the same state. The
    /// search allows that 0 times, then 1, 2, 4 and so on. This is far faster on left recursion and
    /// on many unordered tasks, and takes one more choice.
    Simplest,
}

/// Plans for any [`Domain`] with state `S` and tasks `T`, a little each frame.
///
/// `TASKS` bounds the tasks in a decomposition, compound ones included; each takes a `T` and 8
/// bytes. `CHOICES` bounds the choices that are open at once; each takes an `S` and
/// 20 bytes. A task that has methods left to try is a choice, and so is each step among unordered
/// tasks. A decomposition that outgrows either is passed over and the fact is reported, so even
/// endless recursion ends.
///
/// The state is copied at `start`. If the domain changes in mid-plan, planning still ends, and
/// each condition held when it was tested.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Planner<S, T, const TASKS: usize, const CHOICES: usize> {
    progress: Progress,
    /// Empty until the first start.
    state: Vec<S, 1, u8>,
    /// Empty if there is no plan.
    slots: Vec<Slot<T>, TASKS, u16>,
    choices: Vec<Choice<S>, CHOICES>,
    /// Of the executors that share it.
    queue: Queue,
}

impl<S, T: Copy, const TASKS: usize, const CHOICES: usize> Planner<S, T, TASKS, CHOICES> {
    /// The bytes that each of `TASKS` takes.
    pub const TASK_BYTES: usize = size_of::<Slot<T>>();

    /// The bytes that each of `CHOICES` takes.
    pub const CHOICE_BYTES: usize = size_of::<Choice<S>>();

    /// An idle planner. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(TASKS >= 1 && TASKS <= MAX_SLOTS as usize, "TASKS must be from 1 to 16,383") };
        const { assert!(CHOICES <= END as usize, "CHOICES must be at most 65,535") };
        Self {
            progress: Progress::IDLE,
            slots: Vec::new(),
            state: Vec::new(),
            choices: Vec::new(),
            queue: Queue::new(),
        }
    }

    /// Seeds the order of [shuffled](super::Definition::shuffled) methods. Each later `start` draws
    /// anew, and the same seed gives the same series of plans.
    pub const fn set_seed(&mut self, seed: u32) {
        self.progress.seed = seed;
    }

    /// Says which plan to look for, from the next `start` on.
    pub const fn set_preference(&mut self, preference: Preference) {
        self.progress.preference = preference;
    }

    /// For `cargo-thimble`, and not API: plans as if the capacities were no larger than these.
    #[doc(hidden)]
    pub fn set_limits(&mut self, tasks: usize, choices: usize) {
        self.progress.spare_tasks = TASKS.saturating_sub(tasks.max(1)) as u16;
        self.progress.spare_choices = CHOICES.saturating_sub(choices) as u16;
    }

    /// Begins to plan `task` from `state`, dropping any other plan.
    #[inline]
    pub fn start(&mut self, state: S, task: T) {
        self.view().0.start(state, task);
    }

    /// Plans while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        budget: &mut Budget,
    ) -> Poll<Result<Planned, PlanError>> {
        self.view().0.step(domain, budget)
    }

    /// As [`step`](Self::step), but remembers the places it has been, and does not search on from one
    /// twice. Where many ways lead to the same state, that turns hours into milliseconds.
    ///
    /// Lend the same `visits` to every step of a plan. They are cleared first, and up to 65,535 are
    /// used. With too few, the oldest places are forgotten, which only costs time.
    #[inline]
    pub fn step_remembering<D: Keyed<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        mut visits: &mut [Visit],
        budget: &mut Budget,
    ) -> Poll<Result<Planned, PlanError>> {
        self.view().0.search(domain, &mut visits, budget)
    }

    /// Its memory, and the line of executors that wait for it.
    #[inline(always)]
    pub(super) fn view(&mut self) -> (View<'_, S, T>, &mut Queue) {
        let Self { progress, state, slots, choices, queue } = self;
        (View { progress, state, slots, choices }, queue)
    }

    /// Plans to the end in one call: after `start`, or after `stop`.
    #[inline]
    pub fn finish<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
    ) -> Result<Planned, PlanError> {
        budget_core::finish(|budget| self.step(domain, budget))
    }

    /// Starts and finishes.
    #[inline]
    pub fn find<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        state: S,
        task: T,
    ) -> Result<Planned, PlanError> {
        self.start(state, task);
        self.finish(domain)
    }

    /// Settles for the actions chosen so far: the next step delivers them, marked
    /// [partial](Planned::is_partial).
    pub const fn stop(&mut self) {
        self.progress.is_stopped = true;
    }

    /// The plan's actions in order, with any tasks left for later. While planning, those chosen so far.
    pub fn actions(&self) -> impl Iterator<Item = T> + Clone + use<'_, S, T, TASKS, CHOICES> {
        self.steps().map(|step| step.task)
    }

    /// The same, each with its place in the [decomposition](Self::decomposition).
    pub fn steps(&self) -> impl Iterator<Item = Part<T>> + Clone + use<'_, S, T, TASKS, CHOICES> {
        super::part::steps(&self.progress, &self.slots)
    }

    /// Every task that the plan came from, by id. There are none until the plan is whole.
    pub fn decomposition(
        &self,
    ) -> impl Iterator<Item = Part<T>> + Clone + use<'_, S, T, TASKS, CHOICES> {
        let ids = 0..if self.progress.branch.agenda == END { END } else { 0 };
        ids.zip(&self.slots).map(|(id, slot)| Part::new(id, slot))
    }

    /// The state after those actions. `None` if there is no plan.
    pub fn state(&self) -> Option<&S> {
        self.state.first().filter(|_| !self.slots.is_empty())
    }

    /// The `TASKS` that this search has needed so far.
    pub const fn peak_tasks(&self) -> usize {
        self.progress.peak_tasks as usize
    }

    /// The `CHOICES` that this search has needed so far.
    pub const fn peak_choices(&self) -> usize {
        self.progress.peak_choices as usize
    }
}

impl<S, T: Copy, const TASKS: usize, const CHOICES: usize> Default
    for Planner<S, T, TASKS, CHOICES>
{
    fn default() -> Self {
        Self::new()
    }
}
