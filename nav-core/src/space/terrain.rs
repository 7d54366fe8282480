//! A grid as one kind of agent sees it: weights, penalties, one-way steps and teleporters.
//!
//! Each rule that can make a step cheaper states by how much at most, and is held to that. So the
//! estimate is always consistent, whatever the game's functions return.

use core::fmt;

use budget_core::Budget;

use super::graph::BATCH;
use super::metric::{Metric, plain_cost};
use super::rules::{OneWay, Penalties, Weights};
use super::surface::sealed::Steps;
use super::{Grid, Onward, Order, Plain, Rules, Space, Teleporter, allowed, ways_from};
use crate::geometry::{Cell, Cost, Direction};

/// What a link's price takes to look up on a Cortex-M0+, and one teleporter to compare with the link.
const PRICE_CREDITS: u32 = 80;
const MATCH_CREDITS: u32 = 24;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CELL: u32 = 250;
    pub(super) const STEP: u16 = 94;
    pub(super) const RULE: u16 = 30;
    pub(super) const TELEPORTER: u32 = 50;
    pub(super) const ESTIMATE: u16 = 52;
    pub(super) const HEX_ESTIMATE: u16 = 84;
    /// A ring that takes longer than this to read is a piece of its own.
    pub(super) const LONG_READING: u16 = 1_000;
}

/// Past this many teleporters an estimate would take longer than it saves.
const ESTIMATED_TELEPORTERS: usize = 8;

/// In place of the index of a link, says that the low byte is the cell's ring.
pub(super) const RING_READ: u32 = 1 << 31;

/// A view of a [`Grid`] with costs, as a [`Space`]. It copies nothing, so make one for each kind of
/// agent whenever you need it. Give it its rules in any order: weights multiply a step's length, and then penalties are added.
///
/// ```
/// use nav_core::search::{Numbered, Search, Strategy, goal::At};
/// use nav_core::{Cell, Cost, Terrain, TileMap};
///
/// let tiles = b".~.\
///               ...";
/// let level = TileMap::new(tiles, 3, |&tile| tile != b'#');
/// let is_water = |cell: Cell| tiles.get(usize::from(cell.y * 3 + cell.x)) == Some(&b'~');
/// let cat = Terrain::new(&level).with_weights(1, |cell| if is_water(cell) { 9 } else { 1 });
///
/// let mut search = Search::<Numbered<Cell, 6>, 16>::new();
/// let found = search.find(&cat, Cell::new(0, 0), &At(Cell::new(2, 0)), Strategy::A_STAR)?;
/// assert_eq!(found.cost, Cost(2 * 17));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
pub struct Terrain<'a, G, R = Plain> {
    grid: &'a G,
    teleporters: &'a [Teleporter],
    /// The least that a straight and a diagonal step can cost.
    least: [u32; 2],
    /// The same, made fit for estimates.
    metric: Metric,
    step_credits: u16,
    rules: R,
}

const PLAIN: [u32; 2] = [Cost::STRAIGHT.0, Cost::DIAGONAL.0];

impl<'a, G: Grid> Terrain<'a, G> {
    /// Ground on which every step costs its length.
    pub fn new(grid: &'a G) -> Self {
        let metric = Metric::plain(grid.moves());
        let step_credits = credits::STEP;
        Self { grid, teleporters: &[], least: PLAIN, metric, step_credits, rules: Plain }
    }
}

impl<'a, G: Grid, R: Rules> Terrain<'a, G, R> {
    /// Multiplies each step's cost by the weight of the cell that it enters. A weight below
    /// `least`, or below one, counts as that; the higher `least` is, the faster the search.
    pub fn with_weights(
        self,
        least: u16,
        weight: impl Fn(Cell) -> u16,
    ) -> Terrain<'a, G, impl Rules> {
        let least = u32::from(least.max(1));
        self.with_rule(|rules| Weights { rules, least, weight })
    }

    /// Adds a penalty for entering a cell or, if it is negative, takes off a bonus of at most
    /// `most_bonus`. A step still costs at least one.
    pub fn with_penalties(
        self,
        most_bonus: u16,
        penalty: impl Fn(Cell) -> i32,
    ) -> Terrain<'a, G, impl Rules> {
        self.with_rule(|rules| Penalties { rules, most_bonus, penalty })
    }

    /// Forbids each step for which `allows(from, direction)` is false: a ledge, a conveyor or a
    /// turnstile.
    pub fn with_one_way(
        self,
        allows: impl Fn(Cell, Direction) -> bool,
    ) -> Terrain<'a, G, impl Rules> {
        self.with_rule(|rules| OneWay { rules, allows })
    }

    /// Sets the teleporters. A search reads the whole list at each cell.
    /// With more than eight it has no estimate, and explores as Dijkstra's algorithm does.
    #[must_use]
    pub const fn with_teleporters(mut self, teleporters: &'a [Teleporter]) -> Self {
        self.teleporters = teleporters;
        self
    }

    /// States what your functions cost for one step, in credits, beyond a look-up in an array each.
    #[must_use]
    pub const fn with_step_credits(mut self, credits: u16) -> Self {
        self.step_credits = self.step_credits.saturating_add(credits);
        self
    }

    #[inline(always)]
    fn with_rule<F: Rules>(self, wrap: impl FnOnce(R) -> F) -> Terrain<'a, G, F> {
        let Self { grid, teleporters, step_credits, rules, .. } = self;
        let rules = wrap(rules);
        let least_for =
            |length: u32| rules.penalised(length.wrapping_mul(rules.least_weight()), None);
        let least = [least_for(PLAIN[0]), least_for(PLAIN[1])];
        let metric = Metric::new(least, grid.moves());
        let step_credits = step_credits.saturating_add(credits::RULE);
        Terrain { grid, teleporters, least, metric, step_credits, rules }
    }

    /// The grid underneath.
    pub const fn grid(&self) -> &'a G {
        self.grid
    }

    /// The teleporters that it was given.
    pub const fn teleporters(&self) -> &'a [Teleporter] {
        self.teleporters
    }

    /// The most that a cell within so many of another can have for an estimate.
    pub(crate) fn estimate_across(&self, radius: u16) -> u32 {
        self.metric.across(radius)
    }

    /// As [`Space::visit_links`], for the links that leave an open cell or those that enter it.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        cell: Cell,
        entering: bool,
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        self.visit_among(
            (cell, entering, |ring| allowed(self.grid, cell, ring)),
            first,
            budget,
            visit,
        )
    }

    /// The same, less the steps that are of no use after the way here.
    #[inline(always)]
    pub(crate) fn visit_after(
        &self,
        (cell, entering, onward): (Cell, bool, Onward<Cell>),
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        // The rule for ties is for steps, and a teleporter may join two neighbours.
        let onward = if self.teleporters.is_empty() {
            onward
        } else {
            Onward { order: Order::Any, ..onward }
        };
        self.visit_among(
            (cell, entering, |ring| onward.ways::<R>(cell, self.grid, ring)),
            first,
            budget,
            visit,
        )
    }

    /// `ways` gives the steps to visit, from the cell's ring.
    #[inline(always)]
    fn visit_among(
        &self,
        (cell, entering, ways): (Cell, bool, impl Fn(u8) -> u8),
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        let Some(skipped) = first.checked_sub(8).filter(|_| first < RING_READ) else {
            let mut ring = first as u8;
            if first < RING_READ {
                let reading = self.grid.neighbours_credits(cell);
                ring = self.grid.neighbours(cell);
                budget.charge(reading.into());
                if reading > credits::LONG_READING {
                    return Some(RING_READ | u32::from(ring));
                }
            }
            budget.charge(self.visit_steps(cell, ways(ring), entering, visit));
            return (!self.teleporters.is_empty()).then_some(8);
        };
        let rest = self.teleporters.get(skipped as usize..).unwrap_or_default();
        for teleporter in rest.iter().take(BATCH) {
            let ((from, to), Cost(cost)) = (teleporter.ends(), teleporter.cost());
            let (here, there) = if entering { (to, from) } else { (from, to) };
            budget.charge(credits::TELEPORTER);
            if here == cell && self.grid.is_open(there) {
                visit(there, cost);
            }
        }
        (rest.len() > BATCH).then_some(first.wrapping_add(BATCH as u32))
    }

    /// Visits the steps to or from the neighbours in these ways. Returns the credits that took.
    #[inline(always)]
    fn visit_steps(
        &self,
        cell: Cell,
        ways: u8,
        entering: bool,
        mut visit: impl FnMut(Cell, u32),
    ) -> u32 {
        let (mut ways, mut spent) = (u32::from(ways), credits::CELL);
        while ways != 0 {
            let way = Direction::from_bits(ways.trailing_zeros());
            let other = cell.neighbour_by_table(way);
            let price = match entering {
                true => self.rules.price(self.grid, other, way.opposite(), cell),
                false => self.rules.price(self.grid, cell, way, other),
            };
            if let Some(price) = price {
                visit(other, price);
            }
            (ways, spent) = (ways & (ways - 1), spent.wrapping_add(self.step_credits.into()));
        }
        spent
    }

    /// Of the cells that an open one is linked with, the one whose `value` and link add up to the
    /// least, and that sum. The first wins a tie.
    pub(crate) fn best_link(
        &self,
        cell: Cell,
        entering: bool,
        value: impl Fn(Cell) -> Option<u32>,
    ) -> Option<(Cell, u32)> {
        let (mut best, mut next) = (None, Some(0));
        while let Some(first) = next {
            next = self.visit(cell, entering, first, &mut Budget::new(0), |other, price| {
                if let Some(sum) = value(other).map(|value| value.saturating_add(price))
                    && best.is_none_or(|(_, least)| sum < least)
                {
                    best = Some((other, sum));
                }
            });
        }
        best
    }

    /// The least that any route through a teleporter can cost.
    #[inline(never)]
    fn estimate_by_teleporter(&self, from: Cell, to: Cell) -> u32 {
        if self.teleporters.len() > ESTIMATED_TELEPORTERS {
            return 0;
        }
        let (mut there, mut onward) = (u32::MAX, u32::MAX);
        for link in self.teleporters {
            let (entrance, exit) = link.ends();
            there =
                there.min(self.metric.on(self.grid, from, entrance).saturating_add(link.cost().0));
            onward = onward.min(self.metric.on(self.grid, exit, to));
        }
        there.saturating_add(onward)
    }
}

/// Links 0 to 7 are the steps in each [`Direction`], and the teleporters follow.
impl<G: Grid, R: Rules> Space for Terrain<'_, G, R> {
    type Node = Cell;
    const IS_CONSISTENT: bool = true;
    const IS_UNIFORM: bool = R::IS_PLAIN;
    const IS_GRID: bool = true;

    fn link_count(&self, _: Cell) -> u32 {
        (self.teleporters.len() as u32).saturating_add(8)
    }

    fn link(&self, cell: Cell, index: u32) -> Option<(Cell, Cost)> {
        if let Some(index) = index.checked_sub(8) {
            let link = self.teleporters.get(usize::try_from(index).ok()?)?;
            let (from, to) = link.ends();
            return (from == cell && self.grid.is_open(to)).then_some((to, link.cost()));
        }
        let way = Direction::from_bits(index);
        let to = cell.neighbour(way);
        let is_allowed = ways_from(self.grid, cell) >> index & 1 == 1;
        Some((to, Cost(is_allowed.then(|| self.rules.price(self.grid, cell, way, to))??)))
    }

    #[inline(always)]
    fn estimate(&self, from: Cell, to: Cell) -> Cost {
        let walk = self.metric.on(self.grid, from, to);
        Cost(match self.teleporters {
            [] => walk,
            _ => walk.min(self.estimate_by_teleporter(from, to)),
        })
    }

    #[inline(always)]
    fn distance(&self, from: Cell, to: Cell) -> Cost {
        Cost(plain_cost(self.grid, from, to))
    }

    fn contains(&self, cell: Cell) -> bool {
        self.grid.contains(cell)
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_open(cell)
    }

    fn node_count(&self) -> u32 {
        u32::from(self.grid.width()) * u32::from(self.grid.height())
    }

    #[inline(always)]
    fn number(&self, cell: Cell) -> u32 {
        u32::from(cell.y) * u32::from(self.grid.width()) + u32::from(cell.x)
    }

    fn link_credits(&self) -> u16 {
        self.step_credits.saturating_add(self.grid.neighbours_credits(Cell::new(0, 0)))
    }

    #[inline(always)]
    fn estimate_credits(&self) -> u16 {
        let counted = Some(self.teleporters.len()).filter(|&len| len <= ESTIMATED_TELEPORTERS);
        self.distance_credits() * (1 + 2 * counted.unwrap_or(0) as u16)
    }

    #[inline(always)]
    fn distance_credits(&self) -> u16 {
        if self.grid.stagger().is_some() { credits::HEX_ESTIMATE } else { credits::ESTIMATE }
    }

    #[inline(always)]
    fn visit_links(
        &self,
        cell: Cell,
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        self.visit(cell, false, first, budget, visit)
    }

    #[inline(always)]
    fn visit_onward(
        &self,
        (cell, onward): (Cell, Onward<Cell>),
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        self.visit_after((cell, false, onward), first, budget, visit)
    }

    /// The list is read only where no step explains the price, which is seldom.
    fn is_teleport(
        &self,
        [from, to]: [Cell; 2],
        price: impl FnOnce() -> u32,
        budget: &mut Budget,
    ) -> bool {
        if self.teleporters.is_empty() {
            return false;
        }
        budget.charge(PRICE_CREDITS);
        self.step_cost(from, to, budget).is_none_or(|cost| cost > price())
            && self.teleporters.iter().any(|teleporter| {
                budget.charge(MATCH_CREDITS);
                teleporter.ends() == (from, to)
            })
    }
}

impl<G: Grid, R: Rules> Steps for Terrain<'_, G, R> {
    type Grid = G;
    type Rules = R;

    fn cells(&self) -> &G {
        self.grid
    }

    fn rules(&self) -> &R {
        &self.rules
    }

    fn rule_credits(&self) -> u32 {
        self.step_credits.saturating_sub(credits::STEP).into()
    }

    fn least_step(&self) -> u32 {
        self.least[0]
    }

    fn teleporter_list(&self) -> &[Teleporter] {
        self.teleporters
    }

    fn least_cost(&self, from: Cell, to: Cell) -> Cost {
        self.estimate(from, to)
    }

    fn may_teleport(&self, from: Cell, to: Cell, budget: &mut Budget) -> bool {
        budget.charge(self.estimate_credits().into());
        self.estimate(from, to).0 < self.metric.on(self.grid, from, to)
    }
}

/// The grid is only borrowed, so it need not be `Clone`.
impl<G, R: Clone> Clone for Terrain<'_, G, R> {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), ..*self }
    }
}

impl<G, R: Copy> Copy for Terrain<'_, G, R> {}

impl<G: fmt::Debug, R> fmt::Debug for Terrain<'_, G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("grid", self.grid)
            .field("teleporters", &self.teleporters)
            .finish_non_exhaustive()
    }
}
