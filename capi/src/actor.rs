//! The game's side of a plan's actions, written in C.

use core::ffi::c_void;

use plan_core::Status;

use crate::domain::{Task, Words};
use crate::status::{Result, THIMBLE_NULL, require};

/// The action needs more frames.
pub const THIMBLE_ACTION_RUNNING: u32 = 0;
/// It is done.
pub const THIMBLE_ACTION_SUCCESS: u32 = 1;
/// It cannot be done.
pub const THIMBLE_ACTION_FAILURE: u32 = 2;

/// Carries out actions: moving, animating, shooting. An action gets one `start`, and then one `tick` a frame from that frame on. It ends
/// when a tick says so, or else with one `abort`. Each callback is given `context`, and the agent's number.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Actor {
    /// It may be null.
    pub context: *mut c_void,
    /// Does one frame of an action, and gives a `THIMBLE_ACTION_`.
    pub tick:
        Option<unsafe extern "C" fn(context: *mut c_void, agent: u32, action: *const Task) -> u32>,
    /// Optional: the action begins.
    pub start: Option<unsafe extern "C" fn(context: *mut c_void, agent: u32, action: *const Task)>,
    /// Optional: the action was still running, and will get no more ticks.
    pub abort: Option<unsafe extern "C" fn(context: *mut c_void, agent: u32, action: *const Task)>,
    /// Optional: a step of a plan will never start.
    pub cancel: Option<unsafe extern "C" fn(context: *mut c_void, agent: u32, action: *const Task)>,
}

/// An actor with its `tick` there, for one agent.
pub(crate) struct Calls {
    actor: Actor,
    agent: u32,
    pub(crate) has_failed: bool,
}

impl Calls {
    /// Whoever makes one promises that its callbacks are sound to call.
    pub(crate) unsafe fn new(&actor: &Actor, agent: u32) -> Result<Self> {
        require(actor.tick.is_some(), THIMBLE_NULL).map(|()| Self {
            actor,
            agent,
            has_failed: false,
        })
    }

    #[inline(always)]
    fn call<T>(
        &self,
        callback: Option<unsafe extern "C" fn(*mut c_void, u32, *const Task) -> T>,
        action: Words,
    ) -> Option<T> {
        // SAFETY: the promise of `new`.
        callback.map(|callback| unsafe {
            callback(self.actor.context, self.agent, (&raw const action).cast())
        })
    }
}

impl plan_core::Actor<Words> for Calls {
    fn start(&mut self, action: Words) {
        self.call(self.actor.start, action);
    }

    fn tick(&mut self, action: Words) -> Status {
        match self.call(self.actor.tick, action) {
            Some(THIMBLE_ACTION_RUNNING) => Status::Running,
            Some(THIMBLE_ACTION_SUCCESS) => Status::Success,
            answer => {
                self.has_failed |= answer != Some(THIMBLE_ACTION_FAILURE);
                Status::Failure
            }
        }
    }

    fn abort(&mut self, action: Words) {
        self.call(self.actor.abort, action);
    }

    fn cancel(&mut self, step: Words) {
        self.call(self.actor.cancel, step);
    }
}
