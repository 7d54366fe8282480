//! What a guard does, as an HTN domain. An earlier method interrupts a later one.

use plan_core::htn::{Defined, Definition, Domain};

/// All that a guard plans from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Facts {
    pub(crate) sees_thief: bool,
    pub(crate) has_clue: bool,
    pub(crate) hears_alarm: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    KeepWatch,
    Pursue,
    /// Walks to the next stop of its round.
    Patrol,
    Look,
    /// Raises the alarm.
    Shout,
    Chase,
    /// Walks to where it last saw the thief.
    Track,
    /// Searches the rooms with the others.
    Hunt,
}

pub(crate) struct Orders;

impl Domain for Orders {
    type State = Facts;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        match task {
            Task::KeepWatch => it
                .method("in sight", |facts| facts.sees_thief.then_some([Task::Pursue]))
                .method("a clue", |facts| facts.has_clue.then_some([Task::Track, Task::Look]))
                .method("the alarm", |facts| facts.hears_alarm.then_some([Task::Hunt]))
                .method("all quiet", |_| Some([Task::Patrol, Task::Look]))
                .done(),
            Task::Pursue => it
                .method("the others know", |facts| facts.hears_alarm.then_some([Task::Chase]))
                .method("tell them", |_| Some([Task::Shout, Task::Chase]))
                .done(),
            Task::Chase => it.action().during("in sight", |facts| facts.sees_thief).done(),
            Task::Track => it.action().does(|facts| facts.has_clue = false).done(),
            Task::Hunt => it.action().during("the alarm", |facts| facts.hears_alarm).done(),
            Task::Patrol | Task::Look | Task::Shout => it.action().done(),
        }
    }
}
