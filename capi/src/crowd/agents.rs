//! The calls about one agent of a crowd.

use core::mem::MaybeUninit;

use nav_core::Progress;
use nav_core::crowd::{AgentHandle, CrowdError};

use super::kinds::Order;
use super::{Crowd, with};
use crate::pointer::{changeable, input, output};
use crate::route::{Cell, Point};
use crate::status::{Result, Status, Stop, THIMBLE_OK};

/// It has nowhere to go.
pub const THIMBLE_AGENT_IDLE: u32 = 0;
/// It stands until it has a route.
pub const THIMBLE_AGENT_WAITING: u32 = 1;
/// It is on its way.
pub const THIMBLE_AGENT_MOVING: u32 = 2;
/// It stands as near as the others let it, and goes on when there is room.
pub const THIMBLE_AGENT_QUEUING: u32 = 3;
/// It is there.
pub const THIMBLE_AGENT_ARRIVED: u32 = 4;
/// It has gone as near as it can. It tries again by itself when a door or its goal moves.
pub const THIMBLE_AGENT_FAILED: u32 = 5;

/// Names one agent of one crowd until it is removed. It never comes to mean another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Agent {
    /// Below the crowd's capacity, and no other agent's now: keep your own data about it by this.
    pub index: u32,
    /// Zero for nobody.
    pub serial: u32,
}

impl Agent {
    #[inline(always)]
    fn handle(self) -> Result<AgentHandle> {
        Ok(AgentHandle::from_parts(self.index as usize, self.serial)
            .ok_or(CrowdError::StaleHandle)?)
    }
}

impl From<AgentHandle> for Agent {
    fn from(handle: AgentHandle) -> Self {
        let (index, serial) = handle.parts();
        Self { index: index as u32, serial }
    }
}

/// An agent, as it is now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AgentState {
    /// Where it is.
    pub position: Point,
    /// The way that it walks or last walked, one cell long. It is zero until it has.
    pub facing: Point,
    /// A `THIMBLE_AGENT_`.
    pub progress: u32,
    /// Why it has failed, or `THIMBLE_OK`.
    pub failure: Status,
}

impl AgentState {
    /// From C, no link is handed over, so none is `Crossing`.
    #[inline(always)]
    pub(super) fn write(
        state: &mut MaybeUninit<Self>,
        position: nav_core::Point,
        facing: nav_core::Point,
        progress: Progress,
    ) {
        let (position, facing) = (position.into(), facing.into());
        let state = state.write(Self {
            position,
            facing,
            progress: THIMBLE_AGENT_MOVING,
            failure: THIMBLE_OK,
        });
        match progress {
            Progress::Moving | Progress::Crossing => {}
            Progress::Waiting => state.progress = THIMBLE_AGENT_WAITING,
            other => state.set_at_rest(other),
        }
    }

    #[cold]
    #[inline(never)]
    fn set_at_rest(&mut self, progress: Progress) {
        (self.progress, self.failure) = match progress {
            Progress::Queuing => (THIMBLE_AGENT_QUEUING, THIMBLE_OK),
            Progress::Arrived => (THIMBLE_AGENT_ARRIVED, THIMBLE_OK),
            Progress::Failed(why) => (THIMBLE_AGENT_FAILED, Stop::from(why).status()),
            _ => (THIMBLE_AGENT_IDLE, THIMBLE_OK),
        };
    }
}

/// How an agent travels. Zero is the default for all but the speed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Habits {
    /// In 256ths of a cell a frame. On tiles and among bodies, one with none is an obstacle that you move.
    pub speed: u8,
    /// How many cells its goal may stray before it plans again, or 0 for 2.
    pub threshold: u8,
    /// 1 to go from cell to cell, even with the goal in view.
    pub without_shortcuts: u8,
    /// 1 to stand where it is if it cannot arrive.
    pub without_partial_routes: u8,
    /// After how many frames a route or a failure is stale, or 0 for 300. `UINT16_MAX` is never.
    pub stale_after: u16,
}

impl From<Habits> for nav_core::Habits {
    fn from(it: Habits) -> Self {
        let mut habits = Self::new(it.speed);
        if it.threshold != 0 {
            habits = habits.with_threshold(it.threshold);
        }
        if it.without_shortcuts != 0 {
            habits = habits.without_shortcuts();
        }
        if it.without_partial_routes != 0 {
            habits = habits.without_partial_routes();
        }
        if it.stale_after == 0 { habits } else { habits.with_stale_after(it.stale_after) }
    }
}

/// Adds an agent that walks so many 256ths of a cell a frame. It stands until it is sent somewhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_add(
    crowd: *mut Crowd,
    position: Point,
    speed: u8,
    agent: *mut Agent,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(crowd, |it| {
            output(agent)?.write(it.add(position.into(), nav_core::Habits::new(speed))?.into());
            Ok(())
        })
    }
}

#[inline(always)]
unsafe fn order(crowd: *mut Crowd, agent: Agent, order: Result<Order>) -> Status {
    // SAFETY: the crate's terms.
    unsafe { with(crowd, |it| it.order(agent.handle()?, order?)) }
}

/// Takes an agent out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_remove(crowd: *mut Crowd, agent: Agent) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, Ok(Order::Remove)) }
}

/// Sends an agent somewhere. Call it in every frame if you like, with a goal that moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_go(crowd: *mut Crowd, agent: Agent, goal: Point) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, Ok(Order::Go(goal.into()))) }
}

/// Sends an agent wherever a field leads. Call `thimble_crowd_follow` in every frame from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_go_with_field(crowd: *mut Crowd, agent: Agent) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, Ok(Order::Follow)) }
}

/// Asks for a new route, after your own tiles or weights have changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_replan(crowd: *mut Crowd, agent: Agent) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, Ok(Order::Replan)) }
}

/// Makes an agent forget its goal, and stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_abort(crowd: *mut Crowd, agent: Agent) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, Ok(Order::Abort)) }
}

/// Puts an agent somewhere else. It goes on from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_set_position(
    crowd: *mut Crowd,
    agent: Agent,
    position: Point,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, Ok(Order::Place(position.into()))) }
}

/// Changes its speed, and all its other habits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_set_habits(
    crowd: *mut Crowd,
    agent: Agent,
    habits: *const Habits,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { order(crowd, agent, input(habits).map(|&it| Order::Adopt(it.into()))) }
}

/// Gives a body a radius, in 256ths of a cell. It has 102 until then. Any other crowd is `THIMBLE_WRONG_KIND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_set_radius(
    crowd: *mut Crowd,
    agent: Agent,
    radius: u16,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { with(crowd, |it| it.set_radius(agent.handle()?, radius)) }
}

/// Says where an agent is, and how its journey is going.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_read(
    crowd: *mut Crowd,
    agent: Agent,
    state: *mut AgentState,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { with(crowd, |it| Ok(it.read(agent.handle()?, output(state)?)?)) }
}

/// The same for every agent, each at its `index`, in half the time. The other states are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_read_all(
    crowd: *mut Crowd,
    states: *mut AgentState,
    capacity: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { with(crowd, |it| it.read_all(changeable(states.cast(), capacity)?)) }
}

/// On tiles: who stands on one, is stepping onto it, or has not yet stepped off. Nobody has a `serial` of zero. Any other crowd is
/// `THIMBLE_WRONG_KIND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_occupant(
    crowd: *mut Crowd,
    tile: Cell,
    agent: *mut Agent,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(crowd, |it| {
            output(agent)?.write(
                it.occupant(tile.into())?.map_or(Agent { index: 0, serial: 0 }, Agent::from),
            );
            Ok(())
        })
    }
}
