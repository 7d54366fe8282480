//! The way that each agent would go if it were alone: by its field, by the crowd's table, or by its own route.

use budget_core::Budget;

use crate::geometry::{Cell, Direction};
use crate::navigator::Router;
use crate::navigator::journey::{Journey, Trail};
use crate::pathfind::{DEAR_CREDITS, Ground, Pathfinder};
use crate::route::{Path, Stride};
use crate::search::bare::Leads;
use crate::search::{Field, FieldValue, Lead, SearchError};
use crate::space::metric::nearness;
use crate::space::{Corners, Grid, Moves, Price, Surface, allowed};
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const WISH: u32 = 220;
    pub(super) const GOAL: u32 = 170;
    pub(super) const HEIGHT: u32 = 230;
    pub(super) const RING: u32 = 40;
}

const STRAIGHT_WAYS: u8 = 0b1010_1010;

/// A field of any size, so that a crowd with fields and one without share their code.
pub(super) trait Slope<W> {
    fn lead(&self, world: &W, cell: Cell, budget: &mut Budget) -> Lead;
    fn height(&self, cell: Cell) -> Option<u32>;
}

impl<W: Surface, T: FieldValue, const CELLS: usize, const OPEN: usize> Slope<W>
    for Field<T, CELLS, OPEN>
{
    fn lead(&self, world: &W, cell: Cell, budget: &mut Budget) -> Lead {
        self.lead(world, cell, budget)
    }

    fn height(&self, cell: Cell) -> Option<u32> {
        self.height(cell)
    }
}

impl<W> Slope<W> for Leads<'_> {
    fn lead(&self, _: &W, cell: Cell, budget: &mut Budget) -> Lead {
        (self.lead)(cell, budget)
    }

    fn height(&self, cell: Cell) -> Option<u32> {
        (self.height)(cell)
    }
}

pub(super) type Fields<'a, W> = &'a dyn Fn(usize) -> Option<&'a dyn Slope<W>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    Step(Direction),
    Teleport(Cell),
    Rest,
    /// The tile is not on its route, or the flood has not come there.
    Unknown,
}

impl From<Lead> for Wish {
    #[inline(always)]
    fn from(lead: Lead) -> Self {
        match lead {
            Lead::Take(Stride::Walk(leg)) => Self::Step(leg.direction),
            Lead::Take(Stride::Teleport(to)) => Self::Teleport(to),
            Lead::Stay | Lead::Lost => Self::Rest,
            Lead::Wait => Self::Unknown,
        }
    }
}

/// All that choosing asks of the level and the journeys. Agents are named by their indices.
pub(super) trait Guiding {
    /// From its own tile. That is allowed, and its journey takes note.
    fn wish(&mut self, agent: usize, trail: &mut Trail, budget: &mut Budget) -> Wish;

    /// From a tile that it might come to.
    fn wish_from(&self, agent: usize, from: (Cell, Trail), budget: &mut Budget) -> Wish;

    /// Says that its wish leads off the crowd's tiles.
    fn refuse(&mut self, agent: usize);

    fn follows_field(&self, agent: usize) -> bool;

    fn shares_goal(&self, agent: usize, other: usize, budget: &mut Budget) -> bool;

    /// A measure of how far a tile is from its goal, which is zero there.
    fn height(&self, agent: usize, tile: Cell, budget: &mut Budget) -> Option<u32>;

    fn is_on_hexagons(&self) -> bool;

    /// The ways to the open tiles that share a side with one.
    fn sides(&self, tile: Cell, budget: &mut Budget) -> u8;

    /// The steps from a tile that can be taken back. Nobody is pushed over a ledge.
    fn exits(&self, tile: Cell, budget: &mut Budget) -> u8;

    /// Those of them that one who is pushed takes. A diagonal step takes longer than a beat, so it is the last resort.
    fn escapes(&self, tile: Cell, budget: &mut Budget) -> u8;

    fn allows(&self, from: Cell, way: Direction, budget: &mut Budget) -> bool;

    fn is_cheap(&self) -> bool;

    /// Whether a step crosses a side of its tile, and not a corner.
    #[inline(always)]
    fn crosses_side(&self, way: Direction) -> bool {
        !way.is_diagonal() || self.is_on_hexagons()
    }

    fn is_goal(&self, agent: usize, tile: Cell, budget: &mut Budget) -> bool {
        self.height(agent, tile, budget) == Some(0)
    }

    /// Those of `ways` that lead below `limit`.
    fn below(&self, agent: usize, tile: Cell, (ways, limit): (u8, u32), budget: &mut Budget) -> u8 {
        let (mut rest, mut bits, mut below) = (ways, 0, 0);
        while rest != 0 {
            let beside = || tile.neighbour_by_table(Direction::from_bits(bits));
            if rest & 1 == 1 && self.height(agent, beside(), budget).is_some_and(|it| it < limit) {
                below |= 1 << (bits % 8);
            }
            (rest, bits) = (rest >> 1, bits.wrapping_add(1));
        }
        below
    }
}

pub(super) struct Guide<'a, 'b, W, S, const AGENTS: usize, const LEGS: usize, M: Storage> {
    pub(super) world: &'a W,
    pub(super) fields: Fields<'a, W>,
    pub(super) journeys: &'b mut M::Array<Journey<Path<LEGS>>, AGENTS>,
    pub(super) router: &'b mut Router<S, AGENTS, Path<LEGS>, M>,
}

impl<W: Surface, S: Pathfinder<W>, const AGENTS: usize, const LEGS: usize, M: Storage> Guiding
    for Guide<'_, '_, W, S, AGENTS, LEGS, M>
{
    #[inline(never)]
    fn wish(&mut self, agent: usize, trail: &mut Trail, budget: &mut Budget) -> Wish {
        budget.charge(credits::WISH);
        let (world, Some(journey)) = (self.world, self.journeys.get_mut(agent)) else {
            return Wish::Rest;
        };
        let tile = journey.position().cell();
        if journey.follows_field() {
            let lead =
                (self.fields)(agent).map_or(Lead::Wait, |field| field.lead(world, tile, budget));
            journey.note_lead(lead);
            return lead.into();
        }
        let search = self.router.search();
        let table = S::IS_TABLE
            .then_some(|goal, budget: &mut _| search.next_cell(world, [tile, goal], budget));
        let lead = journey.lead_on_tiles(world, table, trail, budget);
        if journey.wants_route() {
            let _ = self.router.request(agent);
        }
        lead.into()
    }

    #[inline(never)]
    fn wish_from(&self, agent: usize, (tile, trail): (Cell, Trail), budget: &mut Budget) -> Wish {
        budget.charge(credits::WISH);
        let Some(journey) = self.journeys.get(agent) else { return Wish::Rest };
        match journey.table_goal().filter(|_| S::IS_TABLE) {
            _ if journey.follows_field() => (self.fields)(agent)
                .map_or(Lead::Wait, |it| it.lead(self.world, tile, budget))
                .into(),
            Some(goal) if goal == tile => Wish::Rest,
            Some(goal) => match self.router.search().next_cell(self.world, [tile, goal], budget) {
                Some(next) => Lead::Take(Stride::between(tile, next)).into(),
                None => Wish::Unknown,
            },
            None => journey.lead_from(tile, trail, budget).into(),
        }
    }

    fn refuse(&mut self, agent: usize) {
        self.journeys.get_mut(agent).into_iter().for_each(|it| it.fail(SearchError::TooManyCells));
    }

    fn follows_field(&self, agent: usize) -> bool {
        self.journeys.get(agent).is_some_and(Journey::follows_field)
    }

    #[inline(never)]
    fn shares_goal(&self, agent: usize, other: usize, budget: &mut Budget) -> bool {
        budget.charge(credits::GOAL);
        match (self.journeys.get(agent), self.journeys.get(other)) {
            (Some(own), Some(theirs)) if own.follows_field() && theirs.follows_field() => {
                (self.fields)(agent)
                    .zip((self.fields)(other))
                    .is_none_or(|(own, theirs)| core::ptr::addr_eq(own, theirs))
            }
            (Some(own), Some(theirs)) => {
                !own.follows_field()
                    && !theirs.follows_field()
                    && own.goal().is_some_and(|goal| Some(goal) == theirs.goal())
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn height(&self, agent: usize, tile: Cell, budget: &mut Budget) -> Option<u32> {
        budget.charge(credits::HEIGHT);
        let journey = self.journeys.get(agent)?;
        if journey.follows_field() {
            return (self.fields)(agent)?.height(tile);
        }
        Some(nearness(self.world.cells(), tile, journey.goal()?.cell()))
    }

    #[inline(always)]
    fn is_on_hexagons(&self) -> bool {
        self.world.hexagons().is_some()
    }

    #[inline(always)]
    fn sides(&self, tile: Cell, budget: &mut Budget) -> u8 {
        let ring = ring(self.world.cells(), tile, budget);
        ring & self.world.hexagons().map_or(STRAIGHT_WAYS, |stagger| stagger.ring(tile))
    }

    #[inline(never)]
    fn exits(&self, tile: Cell, budget: &mut Budget) -> u8 {
        let (grid, rules) = (self.world.cells(), self.world.rules());
        let ways = allowed(grid, tile, ring(grid, tile, budget));
        if !W::Rules::HAS_ONE_WAY {
            return ways;
        }
        let is_one_way = |way: &Direction| {
            budget.charge(2 * self.world.rule_credits());
            !rules.allows(tile, *way) || !rules.allows(tile.neighbour(*way), way.opposite())
        };
        let open = Direction::ALL.into_iter().filter(|&way| ways >> way as u8 & 1 == 1);
        open.filter(is_one_way).fold(ways, |ways, way| ways ^ 1 << way as u8)
    }

    #[inline(always)]
    fn escapes(&self, tile: Cell, budget: &mut Budget) -> u8 {
        let needs_diagonals = self.world.cells().moves() == Moves::Eight(Corners::Always);
        self.exits(tile, budget) & if needs_diagonals { u8::MAX } else { STRAIGHT_WAYS }
    }

    fn allows(&self, from: Cell, way: Direction, budget: &mut Budget) -> bool {
        self.world.allows_step(from, way, budget)
    }

    #[inline(always)]
    fn is_cheap(&self) -> bool {
        self.world.move_credits() <= DEAR_CREDITS
    }
}

/// The open tiles round one.
#[inline(always)]
fn ring(grid: &impl Grid, tile: Cell, budget: &mut Budget) -> u8 {
    if !grid.contains(tile) {
        return 0;
    }
    budget.charge(credits::RING + u32::from(grid.neighbours_credits(tile)));
    grid.neighbours(tile)
}
