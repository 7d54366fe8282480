//! Status codes, and the errors that they stand for.

use core::ffi::c_char;
use core::num::NonZeroI32;
use core::task::Poll;

/// What nearly every function returns: `THIMBLE_OK`, `THIMBLE_PENDING`, or an error below zero.
pub type Status = i32;

/// It is done.
pub const THIMBLE_OK: Status = 0;
/// The budget ran out first. Step again.
pub const THIMBLE_PENDING: Status = 1;
/// A pointer, or a callback that is not optional, is null.
pub const THIMBLE_NULL: Status = -1;
/// A pointer is not aligned for its type, or a job's memory not as a pointer is.
pub const THIMBLE_MISALIGNED: Status = -2;
/// The memory or the buffer is too small.
pub const THIMBLE_SHORT_BUFFER: Status = -3;
/// A number is outside its stated range.
pub const THIMBLE_BAD_ARGUMENT: Status = -4;
/// What this points to was not set up by its `_init` or `_open`, has been moved, or is in the middle of a step.
pub const THIMBLE_BAD_HANDLE: Status = -5;
/// A callback gave an answer that it must not. Start the job again.
pub const THIMBLE_BAD_CALLBACK: Status = -6;
/// The job has not been started.
pub const THIMBLE_NOT_STARTED: Status = -7;
/// No step has delivered an answer since the job was started.
pub const THIMBLE_NOT_READY: Status = -8;
/// An agent was sent to a place, and its crowd has not been given a search.
pub const THIMBLE_NO_SEARCH: Status = -9;
/// There is no way there.
pub const THIMBLE_NO_PATH: Status = -10;
/// Every choice was tried.
pub const THIMBLE_NO_PLAN: Status = -11;
/// The game has ended, so there is no move.
pub const THIMBLE_GAME_OVER: Status = -12;
/// The dice move next, so there is no move to choose.
pub const THIMBLE_DICE_TO_MOVE: Status = -13;
/// The labels' route meets an edit that was not baked as a door.
pub const THIMBLE_BLOCKED: Status = -14;
/// The agent has been removed, or was never added.
pub const THIMBLE_NO_SUCH_AGENT: Status = -15;
/// Another agent holds that tile.
pub const THIMBLE_TILE_TAKEN: Status = -16;
/// The position, or a part of the level, is past the crowd's `width` or `height`.
pub const THIMBLE_OFF_TILES: Status = -17;
/// The start is not on the map.
pub const THIMBLE_START_OFF_MAP: Status = -20;
/// The start is solid.
pub const THIMBLE_START_IN_WALL: Status = -21;
/// The goal is not on the map.
pub const THIMBLE_GOAL_OFF_MAP: Status = -22;
/// The goal is solid.
pub const THIMBLE_GOAL_IN_WALL: Status = -23;
/// The table has no such node or open cell.
pub const THIMBLE_UNKNOWN_NODE: Status = -24;
/// The level is past 4,096 cells a side or 4,194,304 in all.
pub const THIMBLE_LEVEL_TOO_LARGE: Status = -25;
/// The route would cost more than 1,073,741,823.
pub const THIMBLE_COST_OVERFLOW: Status = -26;
/// This job would pass over the grid's weights. Use `thimble_weighted`, or `thimble_field_init_weighted`.
pub const THIMBLE_HAS_WEIGHTS: Status = -27;
/// This job would pass over the grid's teleporters. Use `thimble_search`, or `thimble_field_init_weighted`.
pub const THIMBLE_HAS_TELEPORTERS: Status = -28;
/// This works only on squares, and the grid has hexagons.
pub const THIMBLE_NEEDS_SQUARES: Status = -29;
/// Raise `cells`.
pub const THIMBLE_OUT_OF_CELLS: Status = -30;
/// Raise `open`.
pub const THIMBLE_OUT_OF_OPEN: Status = -31;
/// Raise `nodes`.
pub const THIMBLE_OUT_OF_NODES: Status = -32;
/// Raise `tasks`, or end a recursion.
pub const THIMBLE_OUT_OF_TASKS: Status = -33;
/// Raise `choices`.
pub const THIMBLE_OUT_OF_CHOICES: Status = -34;
/// Raise `plies`.
pub const THIMBLE_OUT_OF_PLIES: Status = -35;
/// Raise `moves`.
pub const THIMBLE_OUT_OF_MOVES: Status = -36;
/// The bytes are not baked Thimble data.
pub const THIMBLE_NOT_BAKED: Status = -40;
/// There are fewer bytes than were baked.
pub const THIMBLE_CUT_SHORT: Status = -41;
/// The data, the grid or the crowd is of a kind that this call does not take. For data, check the `--algo` that baked it.
pub const THIMBLE_WRONG_KIND: Status = -42;
/// The data was baked by a newer Thimble.
pub const THIMBLE_NEWER_VERSION: Status = -43;
/// The data is damaged.
pub const THIMBLE_CORRUPT: Status = -44;
/// This library has no hexagons or teleporters. Write one that has, with `sdk --full`.
pub const THIMBLE_NEEDS_FULL: Status = -45;
/// Raise `agents`.
pub const THIMBLE_OUT_OF_AGENTS: Status = -50;
/// Raise `edits`.
pub const THIMBLE_OUT_OF_EDITS: Status = -51;
/// Raise `slots` or `portals`.
pub const THIMBLE_OUT_OF_HUBS: Status = -52;
/// Raise `radius` or `steps`.
pub const THIMBLE_OUT_OF_RANGE: Status = -53;
/// The plan has more than `THIMBLE_MAX_STEPS` actions.
pub const THIMBLE_OUT_OF_STEPS: Status = -54;

/// A status's name as it is written here, such as "THIMBLE_NO_PATH". It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn thimble_status_name(status: Status) -> *const c_char {
    macro_rules! name {
        ($($status:ident)*) => {
            match status {
                $($status => concat!(stringify!($status), "\0").as_ptr().cast(),)*
                _ => c"an unknown status".as_ptr(),
            }
        };
    }
    name! {
        THIMBLE_OK THIMBLE_PENDING THIMBLE_NULL THIMBLE_MISALIGNED THIMBLE_SHORT_BUFFER
        THIMBLE_BAD_ARGUMENT THIMBLE_BAD_HANDLE THIMBLE_BAD_CALLBACK THIMBLE_NOT_STARTED
        THIMBLE_NOT_READY THIMBLE_NO_SEARCH THIMBLE_NO_PATH THIMBLE_NO_PLAN THIMBLE_GAME_OVER
        THIMBLE_DICE_TO_MOVE THIMBLE_BLOCKED THIMBLE_NO_SUCH_AGENT THIMBLE_TILE_TAKEN
        THIMBLE_OFF_TILES THIMBLE_START_OFF_MAP THIMBLE_START_IN_WALL THIMBLE_GOAL_OFF_MAP
        THIMBLE_GOAL_IN_WALL THIMBLE_UNKNOWN_NODE THIMBLE_LEVEL_TOO_LARGE THIMBLE_COST_OVERFLOW
        THIMBLE_HAS_WEIGHTS THIMBLE_OUT_OF_CELLS THIMBLE_OUT_OF_OPEN THIMBLE_OUT_OF_NODES
        THIMBLE_OUT_OF_TASKS THIMBLE_OUT_OF_CHOICES THIMBLE_OUT_OF_PLIES THIMBLE_OUT_OF_MOVES
        THIMBLE_NOT_BAKED THIMBLE_CUT_SHORT THIMBLE_WRONG_KIND THIMBLE_NEWER_VERSION THIMBLE_CORRUPT
        THIMBLE_OUT_OF_AGENTS THIMBLE_OUT_OF_EDITS THIMBLE_OUT_OF_HUBS THIMBLE_OUT_OF_RANGE
        THIMBLE_OUT_OF_STEPS THIMBLE_HAS_TELEPORTERS THIMBLE_NEEDS_SQUARES THIMBLE_NEEDS_FULL
    }
}

/// Any status but [`THIMBLE_OK`]. So a `Result` of nothing else is one word, which is the status itself.
pub(crate) struct Stop(NonZeroI32);

impl Stop {
    #[inline(always)]
    pub(crate) const fn new(status: Status) -> Self {
        Self(match NonZeroI32::new(status) {
            Some(status) => status,
            None => NonZeroI32::MIN,
        })
    }

    #[inline(always)]
    pub(crate) const fn status(self) -> Status {
        self.0.get()
    }
}

pub(crate) type Result<T = ()> = core::result::Result<T, Stop>;

/// The body of a C function.
#[inline(always)]
pub(crate) fn status(body: impl FnOnce() -> Result) -> Status {
    body().map_or_else(Stop::status, |()| THIMBLE_OK)
}

#[inline(always)]
pub(crate) fn require(holds: bool, otherwise: Status) -> Result {
    if holds {
        return Ok(());
    }
    core::hint::cold_path();
    Err(Stop::new(otherwise))
}

#[inline(always)]
pub(crate) fn ready<T, E: Into<Stop>>(poll: Poll<core::result::Result<T, E>>) -> Result<T> {
    match poll {
        Poll::Ready(answer) => answer.map_err(Into::into),
        Poll::Pending => Err(Stop::new(THIMBLE_PENDING)),
    }
}

/// The last status is for the errors that are left, most of which C has no way to cause.
macro_rules! statuses {
    ($error:ty { $($variant:ident => $status:ident,)* } else $rest:ident) => {
        impl From<$error> for Stop {
            fn from(error: $error) -> Self {
                type Error = $error;
                Self::new(match error {
                    $(Error::$variant => $status,)*
                    _ => $rest,
                })
            }
        }
    };
}

statuses!(nav_core::SearchError {
    NoPath => THIMBLE_NO_PATH,
    OpenListFull => THIMBLE_OUT_OF_OPEN,
    TooManyCells => THIMBLE_OUT_OF_CELLS,
    TooManyNodes => THIMBLE_OUT_OF_NODES,
    CostOverflow => THIMBLE_COST_OVERFLOW,
    LevelTooLarge => THIMBLE_LEVEL_TOO_LARGE,
    StartOffMap => THIMBLE_START_OFF_MAP,
    StartInWall => THIMBLE_START_IN_WALL,
    GoalOffMap => THIMBLE_GOAL_OFF_MAP,
    GoalInWall => THIMBLE_GOAL_IN_WALL,
    NotStarted => THIMBLE_NOT_STARTED,
    NotReady => THIMBLE_NOT_READY,
    Blocked => THIMBLE_BLOCKED,
    NeedsSquares => THIMBLE_NEEDS_SQUARES,
    TooManyHubs => THIMBLE_OUT_OF_HUBS,
    OutOfRange => THIMBLE_OUT_OF_RANGE,
} else THIMBLE_BAD_ARGUMENT);

statuses!(nav_core::TableError {
    NoPath => THIMBLE_NO_PATH,
    UnknownNode => THIMBLE_UNKNOWN_NODE,
} else THIMBLE_CORRUPT);

statuses!(nav_core::BakedError {
    NotBaked => THIMBLE_NOT_BAKED,
    CutShort => THIMBLE_CUT_SHORT,
    WrongKind => THIMBLE_WRONG_KIND,
    NewerVersion => THIMBLE_NEWER_VERSION,
} else THIMBLE_CORRUPT);

statuses!(plan_core::htn::PlanError {
    NoPlan => THIMBLE_NO_PLAN,
    TooManyTasks => THIMBLE_OUT_OF_TASKS,
    TooManySteps => THIMBLE_OUT_OF_STEPS,
    TooManyChoices => THIMBLE_OUT_OF_CHOICES,
    NotStarted => THIMBLE_NOT_STARTED,
} else THIMBLE_BAD_ARGUMENT);

statuses!(adversary_core::SearchError {
    NotStarted => THIMBLE_NOT_STARTED,
    GameOver => THIMBLE_GAME_OVER,
    DiceToMove => THIMBLE_DICE_TO_MOVE,
    BadWeights => THIMBLE_BAD_CALLBACK,
    NoMoves => THIMBLE_BAD_CALLBACK,
    TooDeep => THIMBLE_OUT_OF_PLIES,
    TooManyMoves => THIMBLE_OUT_OF_MOVES,
} else THIMBLE_BAD_ARGUMENT);

statuses!(nav_core::crowd::CrowdError {
    TooManyAgents => THIMBLE_OUT_OF_AGENTS,
    TileTaken => THIMBLE_TILE_TAKEN,
    OffTiles => THIMBLE_OFF_TILES,
} else THIMBLE_NO_SUCH_AGENT);

statuses!(nav_core::space::OverlayError {
    TooManyEdits => THIMBLE_OUT_OF_EDITS,
} else THIMBLE_BAD_ARGUMENT);
