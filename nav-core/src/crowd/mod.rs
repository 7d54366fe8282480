//! Many agents' journeys on one level, in one call a frame. How they share space is the crowd's fourth parameter.

mod bodies;
mod following;
mod frame;
mod handle;
mod sharing;
mod tiles;

pub use self::bodies::Bodies;
pub use self::handle::{AgentHandle, CrowdError};
use self::sharing::Space;
pub use self::sharing::{Passing, Sharing};
pub use self::tiles::Tiles;
use crate::geometry::Point;
use crate::navigator::journey::Journey;
use crate::navigator::{Destination, Habits, Progress, Router};
use crate::route::{Kept, Path};
use crate::space::Move;
use crate::storage::{Blank, Own, Storage};

/// Up to `AGENTS` agents that share one [`Pathfinder`](crate::Pathfinder). Each takes 64 bytes and its route: a
/// [`Path`] on cells, or a [`Polyline`](crate::Polyline) on a mesh, a roadmap or a side view. A longer one is planned in
/// parts. The crowd also takes its search, one more route, and about 300 bytes.
///
/// They pass through each other, unless the fourth parameter is [`Tiles`] or [`Bodies`]. Leave out the fifth, which is for the C interface.
///
/// ```
/// use nav_core::{Budget, Cell, Crowd, Destination, GridSearch, Habits, Progress, TileMap};
///
/// let level = TileMap::new(b"..#..\
///                            .....", 5, |&tile| tile != b'#');
/// let mut crowd = Crowd::<_, 8>::new(GridSearch::<10, 8>::new());
/// let (guard, post) = (crowd.add(Cell::new(0, 0).centre(), Habits::new(32))?, Cell::new(4, 0).centre());
/// crowd.go(guard, Destination::At(post))?;
/// // Once a frame:
/// while crowd.progress(guard)? != Progress::Arrived {
///     crowd.update(&level, &mut Budget::new(20_000));
/// }
/// assert_eq!(crowd.position(guard)?, post);
/// # Ok::<(), nav_core::crowd::CrowdError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Crowd<S, const AGENTS: usize, R: Kept = Path<16>, H: Sharing = Passing, M: Storage = Own>
{
    frame: u8,
    /// How many more agents must be looked at before none can be due for a review, and the next of them.
    unreviewed: usize,
    cursor: usize,
    /// The last that a field was read for.
    follower: usize,
    /// No agent has this index, or a greater.
    len: usize,
    serial: u32,
    router: Router<S, AGENTS, R, M>,
    journeys: M::Array<Journey<R>, AGENTS>,
    /// Of each agent's handle, or zero while its place is free.
    serials: M::Array<u32, AGENTS>,
    space: H::Space<AGENTS, M>,
}

impl<S, const AGENTS: usize, R: Kept, H: Sharing, M: Storage> Crowd<S, AGENTS, R, H, M> {
    /// A crowd with no agents. It is all zeros if its search is, so a `static` one takes no flash.
    pub const fn new(search: S) -> Self {
        const { assert!(AGENTS <= u16::MAX as usize, "AGENTS must be at most 65,535") };
        Self {
            frame: 0,
            unreviewed: 0,
            cursor: 0,
            follower: 0,
            len: 0,
            serial: 0,
            router: Router::new(search),
            journeys: Blank::BLANK,
            serials: Blank::BLANK,
            space: Blank::BLANK,
        }
    }

    /// For `thimble-capi`, and not API: gives a new crowd its arrays.
    #[doc(hidden)]
    pub fn borrow_from(&mut self, storage: &mut M) {
        self.router.borrow_from(storage);
        storage.lend(&mut self.journeys);
        storage.lend(&mut self.serials);
        self.space.borrow_from(storage);
    }

    /// Adds an agent that stands until it is sent somewhere. It takes the lowest free [index](AgentHandle::index).
    pub fn add(&mut self, position: Point, habits: Habits) -> Result<AgentHandle, CrowdError> {
        let free = self.serials.iter_mut().enumerate().find(|(_, serial)| **serial == 0);
        let ((index, place), serial) =
            free.zip(self.serial.checked_add(1)).ok_or(CrowdError::TooManyAgents)?;
        self.space.place(index, position, true)?;
        let (position, habits) =
            (H::Space::<AGENTS, M>::snap(position), self.space.adopt(index, habits));
        (*place, self.serial, self.len) = (serial, serial, self.len.max(index + 1));
        let agent = AgentHandle { index, serial };
        self.order(agent, |it| {
            *it = Journey::new();
            it.set_habits(&habits);
            it.place(position);
        })?;
        Ok(agent)
    }

    /// Takes an agent out. Its handle is stale from then on.
    pub fn remove(&mut self, agent: AgentHandle) -> Result<(), CrowdError> {
        self.abort(agent)?;
        self.serials.get_mut(agent.index).into_iter().for_each(|serial| *serial = 0);
        self.router.cancel(agent.index);
        self.space.remove(agent.index);
        Ok(())
    }

    /// Every agent, in the order of their indices.
    pub fn agents(&self) -> impl Iterator<Item = AgentHandle> + Clone {
        let handles =
            self.serials.iter().enumerate().map(|(index, &serial)| AgentHandle { index, serial });
        handles.filter(|handle| handle.serial != 0)
    }

    /// Sends an agent somewhere. Until its new route comes it keeps to any that it had. This can be called in
    /// every frame, with the same destination or with a point that moves.
    pub fn go(&mut self, agent: AgentHandle, destination: Destination) -> Result<(), CrowdError> {
        let destination = match destination {
            Destination::At(goal) => Destination::At(H::Space::<AGENTS, M>::snap(goal)),
            other => other,
        };
        if H::Space::<AGENTS, M>::HEEDS_ORDERS && self.destination(agent)? != Some(destination) {
            self.space.redirect(agent.index);
        }
        self.order(agent, |it| it.go(destination))
    }

    /// Asks for a new route to the same destination: an offer has been taken, or the weights have changed.
    pub fn replan(&mut self, agent: AgentHandle) -> Result<(), CrowdError> {
        self.order(agent, Journey::replan)
    }

    /// Makes an agent forget its destination, and stand.
    pub fn abort(&mut self, agent: AgentHandle) -> Result<(), CrowdError> {
        self.order(agent, Journey::abort)?;
        self.space.stop(agent.index);
        Ok(())
    }

    /// Puts an agent somewhere else: a shove, a conveyor or a respawn. It goes on from there.
    pub fn set_position(&mut self, agent: AgentHandle, position: Point) -> Result<(), CrowdError> {
        self.journey(agent)?;
        self.space.place(agent.index, position, false)?;
        self.order(agent, |it| it.place(H::Space::<AGENTS, M>::snap(position)))
    }

    /// Changes its speed, or any other habit.
    pub fn set_habits(&mut self, agent: AgentHandle, habits: Habits) -> Result<(), CrowdError> {
        self.journey(agent)?;
        let habits = self.space.adopt(agent.index, habits);
        self.order(agent, |it| it.set_habits(&habits))
    }

    /// Ends a link that was [handed over](Progress::Crossing). If the agent is not where that led, it finds its way
    /// from where it is.
    pub fn land(&mut self, agent: AgentHandle, position: Point) -> Result<(), CrowdError> {
        self.set_position(agent, position)?;
        self.order(agent, Journey::land)
    }

    /// Where it is.
    pub fn position(&self, agent: AgentHandle) -> Result<Point, CrowdError> {
        self.journey(agent).map(|it| self.space.position(agent.index, it.position(), it.heading()))
    }

    /// The way that it walks or last walked, one unit long. It is zero until it has.
    pub fn facing(&self, agent: AgentHandle) -> Result<Point, CrowdError> {
        self.journey(agent).map(|it| self.space.facing(agent.index, it.facing()))
    }

    /// How its journey is going.
    pub fn progress(&self, agent: AgentHandle) -> Result<Progress, CrowdError> {
        self.journey(agent).map(|it| self.space.progress(agent.index, it.progress()))
    }

    /// For `thimble-capi`, and not API: writes each agent's position, facing and progress at its index, with no handle to check.
    /// It is false if there are too few places.
    #[doc(hidden)]
    #[inline(always)]
    pub fn read_all<T>(
        &self,
        places: &mut [T],
        write: impl Fn(&mut T, Point, Point, Progress),
    ) -> bool {
        let (space, (serials, rest)) =
            (&self.space, self.serials.split_at(places.len().min(self.serials.len())));
        for (index, ((it, &serial), place)) in
            self.journeys.iter().zip(serials).zip(places).enumerate()
        {
            if serial != 0 {
                let position = || space.position(index, it.position(), it.heading());
                let facing = || space.facing(index, it.facing());
                // Most agents are moving, and this gives them a copy of `write` with no branch.
                match space.progress(index, it.progress()) {
                    Progress::Moving => write(place, position(), facing(), Progress::Moving),
                    other => write(place, position(), facing(), other),
                }
            }
        }
        rest.iter().all(|&serial| serial == 0)
    }

    /// Where it was sent, unless it is idle.
    pub fn destination(&self, agent: AgentHandle) -> Result<Option<Destination>, CrowdError> {
        self.journey(agent).map(Journey::destination)
    }

    /// The point that it is bound for, once that is known.
    pub fn goal(&self, agent: AgentHandle) -> Result<Option<Point>, CrowdError> {
        self.journey(agent).map(Journey::goal)
    }

    /// The jump, fall, ladder or teleport that it is on, whether or not that was handed over.
    pub fn link(&self, agent: AgentHandle) -> Result<Option<Move>, CrowdError> {
        self.journey(agent).map(Journey::link)
    }

    /// Whether it is in line for a route, or that is being planned.
    pub fn wants_path(&self, agent: AgentHandle) -> Result<bool, CrowdError> {
        self.journey(agent).map(Journey::wants_route)
    }

    /// The search, to see how much memory the last request took, or to close a
    /// [`Lookup`](crate::pathfind::Lookup)'s doors. Do not start it.
    pub const fn search_mut(&mut self) -> &mut S {
        self.router.search_mut()
    }

    fn journey(&self, agent: AgentHandle) -> Result<&Journey<R>, CrowdError> {
        let is_fresh = self.serials.get(agent.index) == Some(&agent.serial);
        self.journeys.get(agent.index).filter(|_| is_fresh).ok_or(CrowdError::StaleHandle)
    }

    fn order(
        &mut self,
        agent: AgentHandle,
        order: impl FnOnce(&mut Journey<R>),
    ) -> Result<(), CrowdError> {
        self.journey(agent)?;
        self.journeys.get_mut(agent.index).map(order);
        self.follow_up(agent.index);
        Ok(())
    }

    /// Gives an agent the review or the route that it has come to need.
    fn follow_up(&mut self, index: usize) {
        let Some(journey) = self.journeys.get(index) else { return };
        if journey.is_due() {
            self.unreviewed = self.len;
        }
        if journey.wants_route() {
            let _ = self.router.request(index);
        }
    }
}
