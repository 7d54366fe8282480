//! Takes an agent to where it wants to be on any [`Ground`], and plans again when it must.
//!
//! Each agent has a small [`Navigator`]. They all share one [`Router`], which has the search. A
//! [`Crowd`](crate::Crowd) does the same in one call, and keeps the positions too.
//!
//! | Level | Each frame, call |
//! |---|---|
//! | give me a path | nothing; read [`path`](NavigatorOn::path) once it has come |
//! | walk it for me | [`walk`](NavigatorOn::walk) |
//! | walk it and avoid things | [`steer`](NavigatorOn::steer) |

mod habits;
pub(crate) mod journey;
mod line;
mod offer;
mod planner;
mod router;
pub(crate) mod steer;
mod watch;

use budget_core::Budget;

pub use self::habits::Habits;
use self::journey::Journey;
pub use self::offer::Offer;
pub use self::router::Router;
use self::steer::Driver;
pub(crate) use self::watch::{Rules, Watch};
use crate::geometry::Point;
use crate::pathfind::{Ground, piece_credits};
#[doc(no_inline)]
pub use crate::pathfind::{Lookup, Pathfinder};
use crate::route::{Kept, Path};
use crate::search::SearchError;
use crate::space::Move;

/// What a call of `walk` costs on a Cortex-M0+, apart from the moving and the checks.
const WALK_CREDITS: u32 = 360;

/// Where an agent wants to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Destination {
    /// One point.
    At(Point),
    /// The best of the [offers](Offer) that the router is lent, by reward less the cost of the way.
    Best,
    /// The best of those that meet this desire.
    Desire(u8),
    /// Wherever the field leads that a crowd is told to [`follow`](crate::Crowd::follow). With none, it waits.
    Field,
}

/// How an agent's journey is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Progress {
    /// It has no destination.
    Idle,
    /// It stands until the router gives it a route, or it has found its own again after a shove.
    Waiting,
    /// It has a way to go, though it may be waiting for a better one.
    Moving,
    /// It stands as near as the others let it, because they have its goal or are obstacles. It goes on when there is room.
    Queuing,
    /// It has come to a link that its habits [hand over](Habits::with_handover). The game reads it with
    /// [`link`](NavigatorOn::link), moves the agent as it likes, and then calls [`land`](NavigatorOn::land).
    Crossing,
    /// It is there. If it is then carried more than a cell away, it comes back.
    Arrived,
    /// There is no way, and it has gone as near as it can. It asks again when a door moves, when it or the goal
    /// is in another cell, or once that answer is stale.
    Failed(SearchError),
}

/// One agent's journey, in 76 bytes and its route. That is a [`Path`] of so many legs; off
/// the grid, use a [`NavigatorOn`]. A longer one is planned in parts.
///
/// ```
/// use nav_core::navigator::{Destination, Habits, Navigator, Router, Progress};
/// use nav_core::{Budget, Cell, GridSearch, TileMap};
///
/// const STROLL: Habits = Habits::new(32);
/// let level = TileMap::new(b"..#..\
///                            .....", 5, |&tile| tile != b'#');
/// let (mut router, mut guards) = (Router::<_, 1>::new(GridSearch::<10, 8>::new()), [Navigator::new()]);
/// let (mut position, post) = (Cell::new(0, 0).centre(), Cell::new(4, 0).centre());
/// guards[0].go(position, Destination::At(post));
/// // Once a frame:
/// while guards[0].progress() != Progress::Arrived {
///     let mut budget = Budget::new(20_000);
///     guards[0].walk(&level, &mut position, &STROLL, &mut budget);
///     if guards[0].wants_path() {
///         router.request(0)?;
///     }
///     let _ = router.step(&level, &[], &mut guards, &mut budget);
/// }
/// assert_eq!(position, post);
/// # Ok::<(), budget_core::NoSuchAgent>(())
/// ```
pub type Navigator<const LEGS: usize = 16> = NavigatorOn<Path<LEGS>>;

/// A [`Navigator`] with any kind of route. On a mesh, a roadmap or a side view that is a [`Polyline`](crate::Polyline).
#[derive(Clone, Debug)]
#[repr(C)]
pub struct NavigatorOn<R> {
    driver: Driver,
    journey: Journey<R>,
}

impl<R: Kept> NavigatorOn<R> {
    /// An idle navigator. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { driver: Driver::NEW, journey: Journey::new() }
    }

    /// Sets out. Until the new route comes it keeps to any that it had. This can be called in every frame: the
    /// same destination changes nothing, and another point counts as [that one moved](Self::move_goal).
    pub fn go(&mut self, from: Point, destination: Destination) {
        self.journey.place(from);
        self.journey.go(destination);
    }

    /// Says where the goal is now, if it is a point. An agent that walks or steers asks for a new route only
    /// once that has strayed past the [threshold](Habits::with_threshold), or the old one is ending. Any
    /// other asks whenever it is in another cell.
    pub fn move_goal(&mut self, goal: Point) {
        self.journey.move_goal(goal);
    }

    /// Asks for a new route to the same destination: an offer has been taken, or the weights have changed.
    pub fn replan(&mut self, from: Point) {
        self.journey.place(from);
        self.journey.replan();
    }

    /// Forgets the destination. The router drops any request when it comes to it.
    pub fn abort(&mut self) {
        self.journey.abort();
    }

    /// Whether it needs a turn at the [`Router`].
    pub const fn wants_path(&self) -> bool {
        self.journey.wants_route()
    }

    /// The moves still to make. One that walks or steers has none while it can go straight.
    pub fn route(&self) -> Option<&R> {
        self.journey.route()
    }

    /// The point that it is bound for, once that is known.
    pub fn goal(&self) -> Option<Point> {
        self.journey.goal()
    }

    /// How the journey is going.
    pub const fn progress(&self) -> Progress {
        self.driver.progress(self.journey.progress())
    }

    /// The jump, fall, ladder or teleport that it is on, whether or not that was handed over.
    pub const fn link(&self) -> Option<Move> {
        self.journey.link()
    }

    /// Ends a link that was handed over. If the agent is not where that led, it finds its way from where it is.
    pub fn land(&mut self, at: Point) {
        self.journey.place(at);
        self.journey.land();
    }

    /// Moves a position on by one frame's walk, within the rules of the level. The game may move it too, between
    /// calls. This is one piece, which is done and charged for whether or not any credit is left.
    pub fn walk(
        &mut self,
        ground: &impl Ground,
        position: &mut Point,
        habits: &Habits,
        budget: &mut Budget,
    ) -> Progress {
        budget.with_allowance(piece_credits(ground), |piece| {
            piece.charge(WALK_CREDITS);
            let before = self.journey.position();
            self.begin_frame(ground, *position, habits);
            self.journey.travel(ground, habits.speed, piece);
            let has_moved = self.journey.position() != before;
            self.driver.note_walk(&mut self.journey, has_moved);
            if piece.has_credit() {
                self.driver.watch.review(&mut self.journey, ground, piece);
            }
        });
        *position = self.journey.position();
        self.progress()
    }

    #[inline(always)]
    fn begin_frame(&mut self, ground: &impl Ground, position: Point, habits: &Habits) {
        self.journey.set_habits(habits);
        self.journey.place(position);
        self.journey.elapse(1, ground.revision());
    }
}

impl<const LEGS: usize> NavigatorOn<Path<LEGS>> {
    /// Its [`route`](Self::route), on cells.
    pub fn path(&self) -> Option<&Path<LEGS>> {
        self.route()
    }
}

impl<R: Kept> Default for NavigatorOn<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> AsMut<Self> for NavigatorOn<R> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
