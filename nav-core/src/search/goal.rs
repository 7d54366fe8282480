//! Where a [`Search`](super::Search) may end.
//!
//! | Goal | Ends at |
//! |---|---|
//! | [`At`] | one node |
//! | [`Near`] | that node, or the closest that can be reached |
//! | [`Within`] | any cell in range of another |
//! | [`AnyOf`] | the node whose reward is best, less the cost of getting there |
//! | [`Where`] | the first node that passes a test |

use core::fmt;

use super::{SearchError, check_goal};
use crate::geometry::{Cell, Cost};
use crate::space::{Grid, Rules, Space, Terrain};

mod sealed {
    use super::{SearchError, Space};

    /// See `general::Problem`.
    pub trait Aim<S: Space> {
        const IS_CONSISTENT: bool = S::IS_CONSISTENT;
        const SETTLES: bool = false;

        fn check(&self, space: &S) -> Result<(), SearchError>;
        /// The node, if the goal is [`At`](super::At) one.
        fn only_node(&self) -> Option<S::Node> {
            None
        }

        fn arrival(&self, node: S::Node) -> Option<u32>;
        fn estimate(&self, space: &S, node: S::Node) -> u32;
        fn distance(&self, space: &S, node: S::Node) -> u32;

        #[inline(always)]
        fn credits(&self, space: &S) -> (u32, u32) {
            (space.estimate_credits().into(), space.distance_credits().into())
        }
    }
}
use sealed::Aim;

/// One of the goals in this module.
pub trait Goal<S: Space>: Aim<S> {}
impl<S: Space, G: Aim<S>> Goal<S> for G {}

/// Exactly this node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct At<N>(pub N);

impl<S: Space> Aim<S> for At<S::Node> {
    fn check(&self, space: &S) -> Result<(), SearchError> {
        check_goal(space, self.0)
    }

    fn only_node(&self) -> Option<S::Node> {
        Some(self.0)
    }

    #[inline(always)]
    fn arrival(&self, node: S::Node) -> Option<u32> {
        (node == self.0).then_some(0)
    }

    #[inline(always)]
    fn estimate(&self, space: &S, node: S::Node) -> u32 {
        space.estimate(node, self.0).0
    }

    #[inline(always)]
    fn distance(&self, space: &S, node: S::Node) -> u32 {
        space.distance(node, self.0).0
    }
}

/// This node or, if it is solid or out of reach, the node at the least
/// [distance](Space::distance) from it; of several, the cheapest to get to. That route is marked
/// [partial](super::Found::is_partial). Finding it means exploring all that can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Near<N>(pub N);

impl<S: Space> Aim<S> for Near<S::Node> {
    const SETTLES: bool = true;

    fn check(&self, space: &S) -> Result<(), SearchError> {
        space.contains(self.0).then_some(()).ok_or(SearchError::GoalOffMap)
    }

    #[inline(always)]
    fn arrival(&self, node: S::Node) -> Option<u32> {
        Aim::<S>::arrival(&At(self.0), node)
    }

    #[inline(always)]
    fn estimate(&self, space: &S, node: S::Node) -> u32 {
        At(self.0).estimate(space, node)
    }

    #[inline(always)]
    fn distance(&self, space: &S, node: S::Node) -> u32 {
        At(self.0).distance(space, node)
    }
}

/// Any cell of a [`Terrain`] within a circle, whatever walls lie between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Within {
    centre: Cell,
    radius: u16,
}

impl Within {
    /// Up to `radius` cells from `centre` as the crow flies, on a level of squares. The centre may be solid.
    pub const fn new(centre: Cell, radius: u16) -> Self {
        Self { centre, radius }
    }
}

impl<'a, G: Grid, R: Rules> Aim<Terrain<'a, G, R>> for Within {
    fn check(&self, terrain: &Terrain<'a, G, R>) -> Result<(), SearchError> {
        super::check_squares(terrain.grid())?;
        Near(self.centre).check(terrain)
    }

    #[inline(always)]
    fn arrival(&self, cell: Cell) -> Option<u32> {
        let (long, short) = cell.spans(self.centre);
        let left = u32::from(self.radius).pow(2).checked_sub(long * long)?;
        (short * short <= left).then_some(0)
    }

    #[inline(always)]
    fn estimate(&self, terrain: &Terrain<'a, G, R>, cell: Cell) -> u32 {
        terrain.estimate(cell, self.centre).0.saturating_sub(terrain.estimate_across(self.radius))
    }

    #[inline(always)]
    fn distance(&self, terrain: &Terrain<'a, G, R>, cell: Cell) -> u32 {
        terrain.distance(cell, self.centre).0
    }

    #[inline(always)]
    fn credits(&self, terrain: &Terrain<'a, G, R>) -> (u32, u32) {
        (u32::from(terrain.estimate_credits()) + 20, u32::from(terrain.distance_credits()) + 30)
    }
}

/// Whichever of several nodes has the most reward left after the cost of getting there. Nodes that
/// are solid or out of reach are passed over. Strategies that ignore costs take the first they meet.
/// With so many goals that estimating them all would be a long piece, about 40 on a grid, there is no
/// estimate, and a stopped search makes for the first.
#[derive(Clone, Copy, Debug)]
pub struct AnyOf<'a, N> {
    goals: &'a [(N, Cost)],
    most: u32,
}

impl<'a, N> AnyOf<'a, N> {
    /// With more, a search is refused: use [`Where`], or a
    /// [`DistanceField`](super::DistanceField).
    pub const MAX_GOALS: usize = 64;

    /// Nodes, each with its reward.
    pub fn new(goals: &'a [(N, Cost)]) -> Self {
        let rewards = goals.iter().take(Self::MAX_GOALS).map(|&(_, reward)| reward.0);
        Self { goals, most: rewards.max().unwrap_or(0) }
    }

    /// What a call costs for all the goals, unless that would make too long a piece.
    #[inline(always)]
    fn for_all(&self, credits: u16) -> Option<u32> {
        let all = (u32::from(credits) + 24).wrapping_mul(self.goals.len() as u32);
        (all <= 2_900).then_some(all)
    }
}

impl<S: Space> Aim<S> for AnyOf<'_, S::Node> {
    fn check(&self, _: &S) -> Result<(), SearchError> {
        match self.goals.len() {
            0 => Err(SearchError::NoPath),
            len if len > Self::MAX_GOALS => Err(SearchError::TooManyGoals),
            _ => Ok(()),
        }
    }

    fn arrival(&self, node: S::Node) -> Option<u32> {
        let rewards = self.goals.iter().filter(|&&(goal, _)| goal == node);
        rewards.map(|&(_, reward)| self.most.saturating_sub(reward.0)).min()
    }

    fn estimate(&self, space: &S, node: S::Node) -> u32 {
        let by_way_of = |&(goal, Cost(reward)): &_| {
            space.estimate(node, goal).0.saturating_add(self.most.saturating_sub(reward))
        };
        let least = || self.goals.iter().map(by_way_of).min();
        self.for_all(space.estimate_credits()).and_then(|_| least()).unwrap_or(0)
    }

    fn distance(&self, space: &S, node: S::Node) -> u32 {
        let counted = self.for_all(space.distance_credits()).map_or(1, |_| self.goals.len());
        let distances =
            self.goals.iter().take(counted).map(|&(goal, _)| space.distance(node, goal));
        distances.min().unwrap_or_default().0
    }

    fn credits(&self, space: &S) -> (u32, u32) {
        let one = space.distance_credits();
        let arrival = self.for_all(0).unwrap_or(0);
        let distance = self.for_all(one).unwrap_or(one.into());
        (self.for_all(space.estimate_credits()).unwrap_or(0), arrival + distance)
    }
}

/// The first node that passes a test: with Dijkstra's algorithm or A*, the cheapest to reach.
#[derive(Clone, Copy)]
pub struct Where<T, E> {
    test: T,
    estimate: E,
    credits: u16,
}

impl<T> Where<T, ()> {
    /// Nodes for which `test` is true.
    pub const fn new<N>(test: T) -> Where<T, impl Fn(N) -> Cost + Copy>
    where
        T: Fn(N) -> bool,
    {
        Where { test, estimate: |_| Cost(0), credits: 20 }
    }
}

impl<T, E> Where<T, E> {
    /// Gives A* a guess at the cost from a node to the nearest that passes. It must never be too
    /// high, if the route is to be the cheapest.
    pub fn with_estimate<N, F: Fn(N) -> Cost>(self, estimate: F) -> Where<T, F>
    where
        T: Fn(N) -> bool,
    {
        Where { test: self.test, estimate, credits: self.credits }
    }

    /// States what one call of the test, or of the estimate, costs. The default is 20 credits.
    #[must_use]
    pub const fn with_credits(mut self, credits: u16) -> Self {
        self.credits = credits;
        self
    }
}

impl<S: Space, T: Fn(S::Node) -> bool, E: Fn(S::Node) -> Cost> Aim<S> for Where<T, E> {
    const IS_CONSISTENT: bool = false;

    fn check(&self, _: &S) -> Result<(), SearchError> {
        Ok(())
    }

    #[inline(always)]
    fn arrival(&self, node: S::Node) -> Option<u32> {
        (self.test)(node).then_some(0)
    }

    #[inline(always)]
    fn estimate(&self, _: &S, node: S::Node) -> u32 {
        (self.estimate)(node).0
    }

    #[inline(always)]
    fn distance(&self, space: &S, node: S::Node) -> u32 {
        self.estimate(space, node)
    }

    #[inline(always)]
    fn credits(&self, _: &S) -> (u32, u32) {
        (self.credits.into(), 2 * u32::from(self.credits))
    }
}

impl<T, E> fmt::Debug for Where<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Where").field("credits", &self.credits).finish_non_exhaustive()
    }
}
