//! The three ways of sharing space, behind one table each. So a game links only the one whose `_init` it calls.

use core::mem::MaybeUninit;

use nav_core::crowd::{AgentHandle, Bodies, CrowdError, Passing, Sharing, Tiles};
use nav_core::search::bare::Leads;
use nav_core::{Budget, Cell, Destination, Grid as _, Habits, Path, Point};

use super::agents::AgentState;
use super::finder::Finder;
use super::storage::Lender;
use crate::budget::{at_a_premium, spending};
use crate::grid::Grid;
use crate::level::Level;
use crate::status::{
    Result, Stop, THIMBLE_NEEDS_SQUARES, THIMBLE_NO_SEARCH, THIMBLE_OFF_TILES,
    THIMBLE_SHORT_BUFFER, THIMBLE_WRONG_KIND, require,
};

/// The capacities in its type mean nothing, since its arrays are lent.
pub(super) type Lent<H> = nav_core::Crowd<Finder, 0, Path<16>, H, Lender>;

type Done = core::result::Result<(), CrowdError>;

/// What differs between them.
pub(super) trait Kind: Sharing + Sized + 'static {
    /// Whether its `update` is charged [`at_a_premium`].
    const IS_DEAR: bool = true;

    /// Refuses a level that it cannot be used on.
    #[inline(always)]
    fn check(_: &Lent<Self>, _: &Level) -> Result {
        Ok(())
    }

    fn update(crowd: &mut Lent<Self>, level: &Level, budget: &mut Budget);

    fn follow(crowd: &mut Lent<Self>, level: &Level, leads: &Leads, budget: &mut Budget);

    fn occupant(_: &Lent<Self>, _: Cell) -> Result<Option<AgentHandle>> {
        Err(Stop::new(THIMBLE_WRONG_KIND))
    }

    fn set_radius(_: &mut Lent<Self>, _: AgentHandle, _: u16) -> Result {
        Err(Stop::new(THIMBLE_WRONG_KIND))
    }
}

/// A macro, since each way of sharing space has methods of its own by these names.
macro_rules! frame_calls {
    () => {
        #[inline(always)]
        fn update(crowd: &mut Lent<Self>, level: &Level, budget: &mut Budget) {
            crowd.update(&level.terrain(&level.view()), budget);
        }

        #[inline(always)]
        fn follow(crowd: &mut Lent<Self>, level: &Level, leads: &Leads, budget: &mut Budget) {
            crowd.follow_leads(&level.terrain(&level.view()), leads, budget);
        }
    };
}

impl Kind for Passing {
    const IS_DEAR: bool = false;

    frame_calls!();
}

impl Kind for Tiles<0, 0> {
    fn check(crowd: &Lent<Self>, level: &Level) -> Result {
        let last = Cell::new(
            level.cells.width().saturating_sub(1),
            level.cells.height().saturating_sub(1),
        );
        require(crowd.has_tile(last), THIMBLE_OFF_TILES)
    }

    frame_calls!();

    fn occupant(crowd: &Lent<Self>, tile: Cell) -> Result<Option<AgentHandle>> {
        Ok(crowd.occupant(tile))
    }
}

impl Kind for Bodies {
    fn check(_: &Lent<Self>, level: &Level) -> Result {
        require(level.cells.stagger().is_none(), THIMBLE_NEEDS_SQUARES)
    }

    frame_calls!();

    fn set_radius(crowd: &mut Lent<Self>, agent: AgentHandle, radius: u16) -> Result {
        Ok(crowd.set_radius(agent, radius)?)
    }
}

pub(super) enum Order {
    Remove,
    Go(Point),
    Follow,
    Replan,
    Abort,
    Place(Point),
    Adopt(Habits),
}

pub(super) trait AnyCrowd {
    fn finder(&mut self) -> &mut Finder;

    fn add(
        &mut self,
        position: Point,
        habits: Habits,
    ) -> core::result::Result<AgentHandle, CrowdError>;

    fn order(&mut self, agent: AgentHandle, order: Order) -> Result;

    fn read(&self, agent: AgentHandle, state: &mut MaybeUninit<AgentState>) -> Done;

    fn read_all(&self, states: &mut [MaybeUninit<AgentState>]) -> Result;

    /// By the crate's terms.
    unsafe fn update(&mut self, grid: *const Grid, budget: *mut crate::budget::Budget) -> Result;

    /// The same.
    unsafe fn follow(
        &mut self,
        grid: *const Grid,
        leads: &Leads,
        budget: *mut crate::budget::Budget,
    ) -> Result;

    fn occupant(&self, tile: Cell) -> Result<Option<AgentHandle>>;

    fn set_radius(&mut self, agent: AgentHandle, radius: u16) -> Result;
}

impl<H: Kind> AnyCrowd for Lent<H> {
    fn finder(&mut self) -> &mut Finder {
        self.search_mut()
    }

    fn add(
        &mut self,
        position: Point,
        habits: Habits,
    ) -> core::result::Result<AgentHandle, CrowdError> {
        self.add(position, habits)
    }

    fn order(&mut self, agent: AgentHandle, order: Order) -> Result {
        Ok(match order {
            Order::Remove => self.remove(agent),
            Order::Go(goal) => {
                require(self.search_mut().has_search(), THIMBLE_NO_SEARCH)?;
                self.go(agent, Destination::At(goal))
            }
            Order::Follow => self.go(agent, Destination::Field),
            Order::Replan => self.replan(agent),
            Order::Abort => self.abort(agent),
            Order::Place(position) => self.set_position(agent, position),
            Order::Adopt(habits) => self.set_habits(agent, habits),
        }?)
    }

    fn read(&self, agent: AgentHandle, state: &mut MaybeUninit<AgentState>) -> Done {
        AgentState::write(state, self.position(agent)?, self.facing(agent)?, self.progress(agent)?);
        Ok(())
    }

    fn read_all(&self, states: &mut [MaybeUninit<AgentState>]) -> Result {
        require(self.read_all(states, AgentState::write), THIMBLE_SHORT_BUFFER)
    }

    unsafe fn update(&mut self, grid: *const Grid, budget: *mut crate::budget::Budget) -> Result {
        // SAFETY: the caller's.
        unsafe {
            let level = self.search_mut().begin_frame(grid)?;
            H::check(self, level)?;
            spending(budget, |budget| match H::IS_DEAR {
                true => at_a_premium(budget, |budget| H::update(self, level, budget)),
                false => H::update(self, level, budget),
            })
        }
    }

    unsafe fn follow(
        &mut self,
        grid: *const Grid,
        leads: &Leads,
        budget: *mut crate::budget::Budget,
    ) -> Result {
        // SAFETY: the caller's.
        unsafe {
            let level = self.search_mut().begin_frame(grid)?;
            H::check(self, level)?;
            spending(budget, |budget| {
                at_a_premium(budget, |budget| H::follow(self, level, leads, budget))
            })
        }
    }

    fn occupant(&self, tile: Cell) -> Result<Option<AgentHandle>> {
        H::occupant(self, tile)
    }

    fn set_radius(&mut self, agent: AgentHandle, radius: u16) -> Result {
        H::set_radius(self, agent, radius)
    }
}
