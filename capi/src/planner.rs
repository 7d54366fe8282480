//! The HTN planner.

use core::ffi::c_void;

use heapless::VecView;
use plan_core::htn::bare::{self, Choice, MAX_TASKS, Slot};

use crate::budget::{Budget, spending};
use crate::domain::{Callbacks, Domain, Task, Words};
use crate::job::{self, Arrays, Job, MAX_INDEXED, VEC_BYTES};
use crate::layer::Layer;
use crate::pointer::{fill, input, output};
use crate::status::{
    Status, THIMBLE_BAD_ARGUMENT, THIMBLE_BAD_CALLBACK, THIMBLE_NOT_READY, THIMBLE_SHORT_BUFFER,
    ready, require, status,
};

/// For `THIMBLE_PLANNER_BYTES`.
pub const THIMBLE_PLANNER_FIXED_BYTES: u32 = 128;

/// Breaks a task down until only actions are left, in any `thimble_domain`.
#[derive(Debug)]
pub struct Planner {
    planner: bare::Planner<Layer>,
    state_bytes: u32,
    tasks: u32,
    choices: u32,
    has_callback_failed: bool,
    has_answer: bool,
}

/// A plan was made. Read it with `thimble_planner_actions`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Planned {
    /// The number of actions.
    pub length: u32,
    /// 1 if the planner was stopped first. The actions can be done, but may lead nowhere.
    pub is_partial: u32,
    /// 1 if some choice was passed over for lack of memory. A larger planner may find a plan by an earlier
    /// method.
    pub lacked_memory: u32,
}

impl Job for Planner {
    const TAG: u32 = u32::from_le_bytes(*b"plan");
    const HEAD_BYTES: u32 = THIMBLE_PLANNER_FIXED_BYTES - 2 * VEC_BYTES;
}

type Vectors<'a> = (&'a mut VecView<Slot<Words>, u16>, &'a mut VecView<Choice<Layer>>);

impl Planner {
    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> (Layer, Vectors<'a>) {
        let first = Layer::first(&mut arrays, self.state_bytes, self.tasks);
        // SAFETY: as `thimble_planner_init` sized them.
        (first, unsafe {
            (arrays.vector::<_, _, 16>(self.tasks), arrays.vector::<_, _, 40>(self.choices))
        })
    }
}

/// Makes a planner in `memory`, for states of 1 to 65,535 bytes. `tasks`, from 1 to 16,383, bounds the tasks
/// of a decomposition, compound ones included. `choices`, at most 65,535, bounds those with methods left to try.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_planner_init(
    planner: *mut *mut Planner,
    memory: *mut c_void,
    size: u32,
    state_bytes: u32,
    tasks: u32,
    choices: u32,
) -> Status {
    let is_sound = (1..=MAX_INDEXED).contains(&state_bytes)
        && (1..=MAX_TASKS).contains(&tasks)
        && choices <= MAX_INDEXED;
    let arrays = require(is_sound, THIMBLE_BAD_ARGUMENT).map(|()| {
        [Layer::stack_bytes(state_bytes, tasks), VEC_BYTES + 16 * tasks, VEC_BYTES + 40 * choices]
    });
    let job = Planner {
        planner: bare::Planner::IDLE,
        state_bytes,
        tasks,
        choices,
        has_callback_failed: false,
        has_answer: false,
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(planner, (memory, size), arrays, job) })
}

/// Begins to plan `task` from a copy of `state`, dropping any other plan. States are compared byte by byte, so
/// zero their padding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_planner_start(
    planner: *mut Planner,
    state: *const c_void,
    task: *const Task,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(planner, |it, arrays| {
            let (&task, (first, vectors)) = (input(task)?, it.arrays(arrays));
            first.fill(state)?;
            it.planner.view(vectors).start(first, task.into());
            (it.has_callback_failed, it.has_answer) = (false, false);
            Ok(())
        })
    })
}

/// Plans while the budget lasts. Once there is an answer, each further call repeats it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_planner_step(
    planner: *mut Planner,
    domain: *const Domain,
    budget: *mut Budget,
    planned: *mut Planned,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(planner, |it, arrays| {
            let (domain, planned) =
                (Callbacks::<Layer>::new(input(domain)?, it.state_bytes)?, output(planned)?);
            let (_, vectors) = it.arrays(arrays);
            let poll = spending(budget, |budget| it.planner.view(vectors).step(&domain, budget))?;
            it.has_callback_failed |= domain.has_failed.get();
            require(!it.has_callback_failed, THIMBLE_BAD_CALLBACK)?;
            let plan = ready(poll)?;
            it.has_answer = true;
            planned.write(Planned {
                length: plan.length,
                is_partial: plan.is_partial.into(),
                lacked_memory: plan.lacked_memory.into(),
            });
            Ok(())
        })
    })
}

/// Settles for the actions chosen so far: the next step delivers them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_planner_stop(planner: *mut Planner) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::change(planner, |it| it.planner.stop()) })
}

/// Copies the plan's actions in order, and sets `count` to how many it has. If that is more than `capacity`, the
/// status is `THIMBLE_SHORT_BUFFER`, and the buffer holds the beginning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_planner_actions(
    planner: *mut Planner,
    actions: *mut Task,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(planner, |it, arrays| {
            require(it.has_answer, THIMBLE_NOT_READY)?;
            let (count, (_, (slots, _))) = (output(count)?, it.arrays(arrays));
            let mut all = it.planner.actions(slots).map(Task::from);
            let length = fill(actions, capacity, &mut all)? + all.count() as u32;
            require(*count.write(length) <= capacity, THIMBLE_SHORT_BUFFER)
        })
    })
}
