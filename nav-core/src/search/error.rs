//! Why a search has no answer, and the checks that every search makes of a query.

use core::fmt;

use crate::geometry::Cell;
use crate::space::{Grid, MAX_CELLS, MAX_SIDE, Price, Space, Surface};

/// Why a search has no route. After any of these it can be started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchError {
    /// Every node that can be reached was tried.
    NoPath,
    /// The open list is full. There may be a path.
    OpenListFull,
    /// The level has more cells than the search has memory for.
    TooManyCells,
    /// The search has met, or the space has numbered, more nodes than there is memory for.
    TooManyNodes,
    /// The level has more runs of open cells than there is memory for.
    TooManyRuns,
    /// A [`Numbered`](super::Numbered) search was lent a space with no
    /// [`node_count`](crate::Space::node_count).
    NotNumbered,
    /// The route would cost more than [`Cost::MAX`](crate::Cost::MAX), or than a compact form's ceiling.
    CostOverflow,
    /// There are more goals than [`AnyOf::MAX_GOALS`](super::goal::AnyOf::MAX_GOALS).
    TooManyGoals,
    /// No [offer](crate::navigator::Offer) meets the desire.
    NoOffer,
    /// The rooms, the roadmap or the table were baked from another level or for other rules, or the level
    /// changed size in mid-job.
    WrongLevel,
    /// The level is past [`MAX_SIDE`](crate::space::MAX_SIDE) or
    /// [`MAX_CELLS`](crate::space::MAX_CELLS), or past 255 a side for a [`Threat`](crate::turns::Threat).
    LevelTooLarge,
    /// The start is not on the map.
    StartOffMap,
    /// The start is solid.
    StartInWall,
    /// The goal is not on the map.
    GoalOffMap,
    /// The goal is solid.
    GoalInWall,
    /// `step` was called before `start`.
    NotStarted,
    /// The job's answer was asked for before it was ready.
    NotReady,
    /// The level has changed since the routes were worked out, and they no longer lead to the goal. A search
    /// of the level as it is now may find a way.
    Blocked,
    /// A [`WeightedSearch`](super::WeightedSearch) was lent a terrain with more than weights.
    UnsupportedRule,
    /// The labels need more slots or portals than the [`LabelSearch`](crate::table::LabelSearch) has.
    TooManyHubs,
    /// This job works only on squares, and the level has [hexagons](crate::Hexagons).
    NeedsSquares,
    /// A move has more steps, or a view a greater radius, than there is memory for.
    OutOfRange,
}

impl SearchError {
    /// Whether a search with larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(
            self,
            Self::OpenListFull
                | Self::TooManyCells
                | Self::TooManyNodes
                | Self::TooManyRuns
                | Self::TooManyHubs
                | Self::OutOfRange
        )
    }
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPath => "there is no path",
            Self::OpenListFull => "the open list is full; raise OPEN",
            Self::TooManyCells => {
                "the level has more cells than fit; raise CELLS, to padded_cells if it is compact"
            }
            Self::TooManyNodes => "the search has no room for more nodes; raise NODES",
            Self::TooManyRuns => "the level has more runs of open cells than fit; raise RUNS",
            Self::TooManyHubs => {
                "the labels do not fit; size the search by their slots() and portals()"
            }
            Self::NotNumbered => "the space has no node_count; give it one, or use a Hashed search",
            Self::CostOverflow => {
                "the cost is past the ceiling; use smaller costs, or a form that is not compact"
            }
            Self::TooManyGoals => "there are more than 64 goals; use a test or a distance field",
            Self::NoOffer => "nothing on offer meets the desire",
            Self::WrongLevel => {
                "this is not the level that the data was baked from, or the job began on"
            }
            Self::LevelTooLarge => {
                "the level is past 4,096 cells a side (255 for a threat) or 4,194,304 in all"
            }
            Self::StartOffMap => "the start is off the map",
            Self::StartInWall => "the start is in a wall",
            Self::GoalOffMap => "the goal is off the map",
            Self::GoalInWall => "the goal is in a wall",
            Self::NotStarted => "the search has not been started",
            Self::NotReady => "the job has not finished; step it until it is ready",
            Self::Blocked => "a change to the level has cut the routes that were worked out",
            Self::NeedsSquares => "this works only on squares, and the level has hexagons",
            Self::OutOfRange => {
                "the move or the view goes too far; raise its reach_cells or RADIUS"
            }
            Self::UnsupportedRule => {
                "this search cannot honour penalties, one-way steps or teleporters; use Search"
            }
        })
    }
}

impl core::error::Error for SearchError {}

pub(super) fn check_start<S: Space>(space: &S, node: S::Node) -> Result<(), SearchError> {
    check_node(space, node, SearchError::StartOffMap, SearchError::StartInWall)
}

pub(super) fn check_goal<S: Space>(space: &S, node: S::Node) -> Result<(), SearchError> {
    check_node(space, node, SearchError::GoalOffMap, SearchError::GoalInWall)
}

#[inline(never)]
fn check_node<S: Space>(
    space: &S,
    node: S::Node,
    off_map: SearchError,
    in_wall: SearchError,
) -> Result<(), SearchError> {
    space.contains(node).then_some(()).ok_or(off_map)?;
    space.is_open(node).then_some(()).ok_or(in_wall)
}

/// The level's number of cells, if the query can be searched.
pub(crate) fn check_grid_query<G: Grid + ?Sized>(
    grid: &G,
    start: Cell,
    goal: Cell,
) -> Result<u32, SearchError> {
    let cell_count = u32::from(grid.width()) * u32::from(grid.height());
    if grid.width().max(grid.height()) > MAX_SIDE || cell_count > MAX_CELLS {
        return Err(SearchError::LevelTooLarge);
    }
    check_cell(grid, start, SearchError::StartOffMap, SearchError::StartInWall)?;
    check_cell(grid, goal, SearchError::GoalOffMap, SearchError::GoalInWall)?;
    Ok(cell_count)
}

#[inline(never)]
fn check_cell<G: Grid + ?Sized>(
    grid: &G,
    cell: Cell,
    off_map: SearchError,
    in_wall: SearchError,
) -> Result<(), SearchError> {
    match grid.contains(cell) {
        true if grid.is_open(cell) => Ok(()),
        true => Err(in_wall),
        false => Err(off_map),
    }
}

/// Refuses a level of hexagons.
#[inline(always)]
pub(crate) fn check_squares(grid: &impl Grid) -> Result<(), SearchError> {
    grid.stagger().map_or(Ok(()), |_| Err(SearchError::NeedsSquares))
}

/// Refuses a level that has any rule but weights.
pub(crate) fn check_only_weights<S: Surface>(level: &S) -> Result<(), SearchError> {
    let has_more =
        S::Rules::HAS_PENALTIES || S::Rules::HAS_ONE_WAY || !level.teleporter_list().is_empty();
    if has_more { Err(SearchError::UnsupportedRule) } else { Ok(()) }
}
