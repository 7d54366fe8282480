//! For `thimble-capi`, and not API: [`Planner`](super::Planner) without its arrays, whose sizes C gives at run time.

use heapless::{Vec, VecView};

pub use super::agenda::Slot;
pub use super::search::Choice;
use super::search::Progress;
pub use super::view::View;

pub const MAX_TASKS: u32 = super::agenda::MAX_SLOTS as u32;

pub type Arrays<'a, S, T> = (&'a mut VecView<Slot<T>, u16>, &'a mut VecView<Choice<S>>);

#[derive(Debug)]
pub struct Planner<S> {
    progress: Progress,
    state: Vec<S, 1, u8>,
}

impl<S> Planner<S> {
    pub const IDLE: Self = Self { progress: Progress::IDLE, state: Vec::new() };

    #[inline(always)]
    pub const fn view<'a, T>(&'a mut self, (slots, choices): Arrays<'a, S, T>) -> View<'a, S, T> {
        View { progress: &mut self.progress, state: &mut self.state, slots, choices }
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
