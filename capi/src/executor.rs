//! Running plans: an executor for each agent, and the one planner that they share.

use core::ffi::c_void;

use budget_core::Queue;
use plan_core::htn::{self, Progress, bare};

use crate::actor::{Actor, Calls};
use crate::budget::{Budget, spending};
use crate::domain::{Callbacks, Domain, Task, Words};
use crate::job::{self, Arrays, Job, MAX_INDEXED, VEC_BYTES};
use crate::pointer::{input, output};
use crate::state::{State, THIMBLE_MAX_STATE_BYTES};
use crate::status::{
    Result, Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_BAD_CALLBACK, THIMBLE_NO_PLAN, ready,
    require, status,
};

/// For `THIMBLE_EXECUTOR_BYTES`.
pub const THIMBLE_EXECUTOR_FIXED_BYTES: u32 = 192;
/// The most actions in a plan that is run.
pub const THIMBLE_MAX_STEPS: u32 = 16;

/// It has done nothing, since it needs to think first.
pub const THIMBLE_PLAN_THINKING: u32 = 0;
/// It has ticked an action, and the plan goes on.
pub const THIMBLE_PLAN_ACTING: u32 = 1;
/// The plan has been carried out. The next think makes another.
pub const THIMBLE_PLAN_DONE: u32 = 2;
/// An action has failed, or could not be begun. The next think makes another plan.
pub const THIMBLE_PLAN_BROKEN: u32 = 3;
/// There is no plan, and none is tried for until the state changes.
pub const THIMBLE_PLAN_STUCK: u32 = 4;

const AGENT_BYTES: u32 = 944;
const CHOICE_BYTES: u32 = 56;

type One = htn::Executor<State, Words, { THIMBLE_MAX_STEPS as usize }>;

/// Runs a plan for each of some agents, and plans again when one ends or breaks, or the agent's state changes. A running action gives
/// way only to a plan of higher priority. The agents take turns at one planner.
#[derive(Debug)]
pub struct Executor {
    planner: bare::Planner<State>,
    queue: Queue,
    state_bytes: u8,
    agents: u32,
    tasks: u32,
    choices: u32,
}

impl Job for Executor {
    const TAG: u32 = u32::from_le_bytes(*b"exec");
    const HEAD_BYTES: u32 = THIMBLE_EXECUTOR_FIXED_BYTES - 2 * VEC_BYTES;
}

/// Lends out the job, one agent, and the arrays that follow the agents.
#[inline(always)]
unsafe fn with(
    executor: *mut Executor,
    agent: u32,
    work: impl FnOnce(&mut Executor, &mut One, Arrays) -> Result,
) -> Status {
    // SAFETY: the crate's terms, and the agents are as `thimble_executor_init` sized them. All zeros is one with no plan.
    status(|| unsafe {
        job::with(executor, |it, mut arrays| {
            let one = arrays.slice::<One, AGENT_BYTES>(it.agents).get_mut(agent as usize);
            work(it, one.ok_or(Stop::new(THIMBLE_BAD_ARGUMENT))?, arrays)
        })
    })
}

/// Makes an executor in `memory` for so many agents, at most 65,535, which are numbered from zero. Their states have from 1 to
/// `THIMBLE_MAX_STATE_BYTES` bytes. `tasks` and `choices` are as for `thimble_planner_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_executor_init(
    executor: *mut *mut Executor,
    memory: *mut c_void,
    size: u32,
    state_bytes: u32,
    agents: u32,
    tasks: u32,
    choices: u32,
) -> Status {
    let is_sound = (1..=THIMBLE_MAX_STATE_BYTES).contains(&state_bytes)
        && (1..=bare::MAX_TASKS).contains(&tasks)
        && agents.max(choices) <= MAX_INDEXED;
    let arrays = require(is_sound, THIMBLE_BAD_ARGUMENT).map(|()| {
        [AGENT_BYTES * agents, VEC_BYTES + 16 * tasks, VEC_BYTES + CHOICE_BYTES * choices]
    });
    let (planner, queue, state_bytes) = (bare::Planner::IDLE, Queue::new(), state_bytes as u8);
    let job = Executor { planner, queue, state_bytes, agents, tasks, choices };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(executor, (memory, size), arrays, job) })
}

/// Plans `task` from an agent's state if there is a reason to, while the budget lasts. Call it once a frame, before the tick. It is
/// `THIMBLE_OK` once a plan has been made and weighed, or none is needed. A failure is returned once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_executor_think(
    executor: *mut Executor,
    agent: u32,
    domain: *const Domain,
    state: *const c_void,
    task: *const Task,
    budget: *mut Budget,
) -> Status {
    // SAFETY: the crate's terms, and the arrays are as `thimble_executor_init` sized them.
    unsafe {
        with(executor, agent, |it, one, mut arrays| {
            let domain = Callbacks::<State>::new(input(domain)?, THIMBLE_MAX_STATE_BYTES)?;
            let asked = (&State::read(state, it.state_bytes)?, (*input(task)?).into());
            let vectors = (
                arrays.vector::<_, _, 16>(it.tasks),
                arrays.vector::<_, _, CHOICE_BYTES>(it.choices),
            );
            let planner = (it.planner.view(vectors), &mut it.queue);
            let poll = spending(budget, |budget| one.think_in(planner, &domain, asked, budget))?;
            require(!domain.has_failed.get(), THIMBLE_BAD_CALLBACK)?;
            ready(poll)
        })
    }
}

/// Runs one frame of an agent's plan, and gives a `THIMBLE_PLAN_`. An action begins only if the domain's `apply` allows it. When it
/// succeeds, the bytes that `apply` changes are written to `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_executor_tick(
    executor: *mut Executor,
    agent: u32,
    domain: *const Domain,
    state: *mut c_void,
    actor: *const Actor,
    progress: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(executor, agent, |it, one, _| {
            let domain = Callbacks::<State>::new(input(domain)?, THIMBLE_MAX_STATE_BYTES)?;
            let (mut calls, before) =
                (Calls::new(input(actor)?, agent)?, State::read(state, it.state_bytes)?);
            let (mut after, progress) = (before, output(progress)?);
            let outcome = one.tick(&domain, &mut after, &mut calls);
            after.write_changes(&before, state, it.state_bytes);
            require(!domain.has_failed.get() && !calls.has_failed, THIMBLE_BAD_CALLBACK)?;
            progress.write(match outcome {
                Progress::Thinking => THIMBLE_PLAN_THINKING,
                Progress::Acting => THIMBLE_PLAN_ACTING,
                Progress::Done => THIMBLE_PLAN_DONE,
                Progress::Broken => THIMBLE_PLAN_BROKEN,
                _ => THIMBLE_PLAN_STUCK,
            });
            Ok(())
        })
    }
}

/// Drops an agent's plan, and its place in line for the planner. Call it for one that will not think for a while.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_executor_abort(
    executor: *mut Executor,
    agent: u32,
    actor: *const Actor,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(executor, agent, |it, one, _| {
            one.abort(&mut Calls::new(input(actor)?, agent)?);
            one.leave_line(&mut it.queue);
            Ok(())
        })
    }
}

/// Makes an agent's next think plan again, although its state is the same: something in the domain's `context` has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_executor_reconsider(
    executor: *mut Executor,
    agent: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(executor, agent, |_, one, _| {
            one.reconsider();
            Ok(())
        })
    }
}

/// The action that an agent has begun and not yet ended. The status is `THIMBLE_NO_PLAN` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_executor_running(
    executor: *mut Executor,
    agent: u32,
    action: *mut Task,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(executor, agent, |_, one, _| {
            output(action)?.write(one.running().ok_or(Stop::new(THIMBLE_NO_PLAN))?.into());
            Ok(())
        })
    }
}
