//! Takes an agent on a grid to where it wants to be, and plans again when it must.
//!
//! Each agent has a small [`Navigator`]. They all share one [`Router`], which has the search.
//!
//! | Level | Each frame, call |
//! |---|---|
//! | give me a path | nothing; read [`path`](Navigator::path) once it has come |
//! | walk it for me | [`walk`](Navigator::walk) |
//! | walk it and avoid things | [`steer`](Navigator::steer) |

mod course;
mod habits;
mod offer;
mod router;
mod service;
mod travel;

pub use self::habits::Habits;
pub use self::offer::Offer;
pub use self::router::Router;
use crate::geometry::{Cell, Point};
#[doc(no_inline)]
pub use crate::pathfind::{Lookup, Pathfinder};
use crate::route::Path;
use crate::search::SearchError;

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
}

/// How an agent's journey is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Progress {
    /// It has no destination.
    Idle,
    /// It stands until the router gives it a path.
    Waiting,
    /// It has a way to go, though it may be waiting for a better one.
    Moving,
    /// It is there. If it is then carried more than a cell away, it comes back.
    Arrived,
    /// There was no way. It asks again once that answer is stale.
    Failed(SearchError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Mode {
    Idle,
    Standing,
    /// The path has just come, and begins where the agent was.
    Joining,
    /// Towards the cell that the path was last stepped to.
    OnPath,
    Straight,
    Arrived,
    Failed(SearchError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Target {
    Point,
    Best,
    Desire(u8),
}

/// One agent's journey, in `LEGS` + 56 bytes or so. A route with more turns is planned in parts.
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
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Navigator<const LEGS: usize = 16> {
    mode: Mode,
    target: Target,
    /// Changes when a plan that is under way is no longer of use.
    ticket: u8,
    wants_path: bool,
    /// Whether `goal` is known, which it is not until the router has weighed the offers.
    has_goal: bool,
    /// Whether it walks or steers, and does not just take paths.
    is_travelling: bool,
    may_go_straight: bool,
    /// Whether to look round even in the same cell.
    must_review: bool,
    /// Whether it had to turn aside to join its path. Planning the next part on the move could then send it
    /// back, for ever.
    has_turned_aside: bool,
    /// After being stuck: how many more cells to take from centre to centre, avoiding nobody.
    careful: u8,
    /// Frames since the last plan, and since it last came nearer than `least_gap` to where it heads.
    age: u16,
    stalled: u16,
    /// What a walk had left when it came to a cell's centre.
    spare: u16,
    least_gap: u32,
    at: Point,
    goal: Point,
    /// Where the goal was when a plan was last made or asked for; or where the agent arrived.
    planned: Cell,
    path: Path<LEGS>,
}

impl<const LEGS: usize> Navigator<LEGS> {
    /// An idle navigator. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            mode: Mode::Idle,
            target: Target::Point,
            ticket: 0,
            wants_path: false,
            has_goal: false,
            is_travelling: false,
            may_go_straight: false,
            must_review: false,
            has_turned_aside: false,
            careful: 0,
            age: 0,
            stalled: 0,
            spare: 0,
            least_gap: 0,
            at: Point { x: 0, y: 0 },
            goal: Point { x: 0, y: 0 },
            planned: Cell::new(0, 0),
            path: Path::new(),
        }
    }

    /// Sets out. Until the new path comes it keeps to any that it had. This can be called in every frame: the
    /// same destination changes nothing, and a point within two cells of the last counts as
    /// [that one moved](Self::move_goal).
    pub fn go(&mut self, from: Point, destination: Destination) {
        let (target, goal) = match destination {
            Destination::At(goal) => (Target::Point, goal),
            Destination::Best => (Target::Best, self.goal),
            Destination::Desire(desire) => (Target::Desire(desire), self.goal),
        };
        if self.mode != Mode::Idle
            && target == self.target
            && goal.cell().spans(self.goal.cell()).0 <= 2
        {
            if !self.is_travelling {
                self.at = from;
            }
            self.move_goal(goal);
        } else {
            (self.target, self.goal, self.planned) = (target, goal, goal.cell());
            (self.ticket, self.careful) = (self.ticket.wrapping_add(1), 0);
            self.replan(from);
        }
    }

    /// Says where the goal is now, if it is a point. An agent that walks or steers asks for a new path only
    /// once that has strayed past the [threshold](Habits::with_threshold), or the old one has ended. Any
    /// other asks whenever it is in another cell.
    pub fn move_goal(&mut self, goal: Point) {
        if goal != self.goal && self.target == Target::Point && self.mode != Mode::Idle {
            self.wants_path |= !self.is_travelling && goal.cell() != self.planned;
            self.must_review |= goal.cell() != self.goal.cell();
            (self.goal, self.least_gap) = (goal, u32::MAX);
            if self.mode == Mode::Arrived {
                (self.mode, self.must_review) = (Mode::Standing, true);
            }
        }
    }

    /// Asks for a new path to the same destination: an offer has been taken, or a door has opened.
    pub fn replan(&mut self, from: Point) {
        (self.at, self.wants_path, self.must_review) = (from, true, true);
        self.has_goal = self.target == Target::Point;
        if !matches!(self.mode, Mode::Joining | Mode::OnPath) {
            self.mode = Mode::Standing;
        }
    }

    /// Forgets the destination. The router drops any request when it comes to it.
    pub fn abort(&mut self) {
        *self = Self { ticket: self.ticket.wrapping_add(1), ..Self::new() };
    }

    /// Whether it needs a turn at the [`Router`].
    pub const fn wants_path(&self) -> bool {
        self.wants_path
    }

    /// The steps still to take. One that walks or steers has none while it can go straight.
    pub fn path(&self) -> Option<&Path<LEGS>> {
        matches!(self.mode, Mode::Joining | Mode::OnPath).then_some(&self.path)
    }

    /// The point that it is bound for, once that is known.
    pub fn goal(&self) -> Option<Point> {
        self.has_goal.then_some(self.goal)
    }

    /// How the journey is going.
    pub const fn progress(&self) -> Progress {
        match self.mode {
            Mode::Idle => Progress::Idle,
            Mode::Standing => Progress::Waiting,
            Mode::Joining | Mode::OnPath | Mode::Straight => Progress::Moving,
            Mode::Arrived => Progress::Arrived,
            Mode::Failed(why) => Progress::Failed(why),
        }
    }
}

impl<const LEGS: usize> Default for Navigator<LEGS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const LEGS: usize> AsMut<Self> for Navigator<LEGS> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
