//! The journey of an agent that holds a tile. The crowd moves it, and may push it off its route, so the journey is always at the
//! centre of that tile and only says where to go next.

use budget_core::Budget;

use super::{Ending, Heading, Journey, Need, State, Target};
use crate::geometry::{Cell, Direction};
use crate::pathfind::{DEAR_CREDITS, Ground};
use crate::route::{Kept, Leg, Path, Route, Stride};
use crate::search::{Lead, SearchError};
use crate::space::{LinkKind, Move};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const REJOIN: u32 = 200;
    pub(super) const STEP: u32 = 70;
    pub(super) const DROP: u32 = 50;
}

/// How many steps of its route it looks through for a place to join it, and for a tile that it is asked about.
const JOIN_STEPS: usize = 12;
const SEARCHED_STEPS: usize = 52;

/// It asks for a new route once it is so many steps off, or so few from the end of a part.
const FAR_OFF: u32 = 3;

/// The steps back to its route, the first in the low four bits. It holds eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trail(u32);

impl Trail {
    pub(crate) const NONE: Self = Self(0);

    const fn after(self, way: Direction) -> Self {
        Self(self.0 << 4 | 8 | way as u32)
    }
}

impl Iterator for Trail {
    type Item = Direction;

    #[inline(always)]
    fn next(&mut self) -> Option<Direction> {
        let way = (self.0 != 0).then_some(Direction::from_bits(self.0));
        self.0 >>= 4;
        way
    }
}

const fn step(direction: Direction) -> Lead {
    Lead::Take(Stride::Walk(Leg { direction, steps: 1 }))
}

impl<const LEGS: usize> Journey<Path<LEGS>> {
    /// It has begun a step, or with no `way` has teleported.
    #[inline(always)]
    pub(crate) fn take_tile(
        &mut self,
        ground: &impl Ground,
        tile: Cell,
        way: Option<Direction>,
        trail: &mut Trail,
    ) {
        if let Some(way) = way {
            self.heading = Heading::of_step(ground, way).0;
        }
        let (from, mut rest) = (self.at.cell(), *trail);
        (self.at, self.to) = (tile.centre(), tile.centre());
        if matches!(self.state, State::Arrived | State::Failed(_)) {
            self.set_out();
        }
        match (rest.next(), way) {
            _ if self.state == State::Idle || self.target == Target::Field => {}
            (Some(back), Some(way)) if back == way => *trail = rest,
            (None, _) if self.route.cell() == from && self.route.peek() == Some(tile) => {
                self.route.advance()
            }
            (_, way) => {
                (*trail, self.is_due) =
                    (way.map_or(Trail::NONE, |way| trail.after(way.opposite())), true)
            }
        }
        if self.target == Target::Point && tile == self.goal.cell() && self.state != State::Idle {
            self.come_to_rest(State::Arrived);
        }
    }

    /// A table has each move as it is needed, so it asks for a route only where that has failed it.
    pub(crate) fn prefer_table(&mut self) {
        if self.blocks == 0 && self.target == Target::Point && self.need != Need::Served {
            (self.need, self.ending) = (Need::None, Ending::Unfinished);
            self.route.restart(self.at);
        }
    }

    /// Its goal, if a table could lead it there.
    #[inline(always)]
    pub(crate) fn table_goal(&self) -> Option<Cell> {
        (self.target == Target::Point && self.state != State::Idle && self.blocks == 0)
            .then(|| self.goal.cell())
    }

    pub(crate) fn fail(&mut self, why: SearchError) {
        self.come_to_rest(State::Failed(why));
    }

    /// Takes note of what its field has for it.
    #[inline(always)]
    pub(crate) fn note_lead(&mut self, lead: Lead) {
        (self.goal, self.need) = (self.at, Need::None);
        match lead {
            Lead::Take(_) => self.set_out(),
            Lead::Stay => self.state = State::Arrived,
            Lead::Lost => self.state = State::Failed(SearchError::NoPath),
            Lead::Wait if self.is_at_rest() => {}
            Lead::Wait => self.state = State::Waiting,
        }
    }

    /// Its next move, which the level allows. `table` gives the next cell on the way to a goal.
    #[inline(always)]
    pub(crate) fn lead_on_tiles(
        &mut self,
        ground: &impl Ground,
        table: Option<impl FnOnce(Cell, &mut Budget) -> Option<Cell>>,
        trail: &mut Trail,
        budget: &mut Budget,
    ) -> Lead {
        let (tile, is_to_point) = (self.at.cell(), self.target == Target::Point);
        if self.state == State::Idle {
            return Lead::Stay;
        } else if is_to_point && tile == self.goal.cell() {
            self.come_to_rest(State::Arrived);
            self.route.restart(self.at);
            (*trail, self.ending, self.planned) = (Trail::NONE, Ending::AtGoal, tile);
            return Lead::Stay;
        }
        let is_on_route = self.route.cell() == tile && self.route.peek().is_some();
        if let Some(table) = table.filter(|_| is_to_point && !is_on_route && !self.falls_short()) {
            let next = table(self.goal.cell(), budget).map(|next| Stride::between(tile, next));
            if let Some(stride) = next.filter(|&it| is_allowed(ground, tile, it, budget)) {
                (self.need, self.blocks, self.ending, *trail) =
                    (Need::None, 0, Ending::Unfinished, Trail::NONE);
                self.route.restart(self.at);
                self.set_out();
                return Lead::Take(stride);
            } else if core::mem::replace(&mut self.blocks, 1) == 0 {
                // That has been piece enough.
                *trail = Trail::NONE;
                self.stop();
                return Lead::Wait;
            }
        }
        self.lead_by_route(ground, trail, budget)
    }

    /// Whether its route ends as near to the goal as can be.
    fn falls_short(&self) -> bool {
        matches!(self.ending, Ending::Short(_))
            && (self.stray() == 0 || self.target != Target::Point)
    }

    #[inline(never)]
    fn lead_by_route(
        &mut self,
        ground: &impl Ground,
        trail: &mut Trail,
        budget: &mut Budget,
    ) -> Lead {
        let tile = self.at.cell();
        if tile == self.route.cell() {
            *trail = Trail::NONE;
        } else if self.is_due || *trail == Trail::NONE {
            self.rejoin_tiles(ground, trail, budget);
        }
        self.is_due = false;
        let stride = match ({ *trail }.next(), self.route.peek()) {
            (Some(direction), _) => Some(Stride::Walk(Leg { direction, steps: 1 })),
            _ if tile != self.route.cell() => None,
            (_, Some(to)) if self.route.direction().is_none() => Some(Stride::Teleport(to)),
            (_, Some(to)) => Some(Stride::between(tile, to)),
            _ if self.route.is_cut_off() => None,
            _ => match self.ending {
                Ending::Short(why) if self.falls_short() => {
                    self.fail(why);
                    return Lead::Lost;
                }
                Ending::AtGoal if tile == self.goal.cell() => {
                    self.come_to_rest(State::Arrived);
                    return Lead::Stay;
                }
                _ => None,
            },
        };
        let Some(stride) = stride.filter(|&it| is_allowed(ground, tile, it, budget)) else {
            *trail = Trail::NONE;
            self.stop();
            return Lead::Wait;
        };
        let is_ending = || {
            self.route.is_cut_off()
                && !self.is_committed()
                && self.route.steps().nth(FAR_OFF as usize).is_none()
        };
        if trail.0 >> (4 * FAR_OFF - 4) != 0 || is_ending() {
            self.ask();
        }
        Lead::Take(stride)
    }

    /// Looks for the last of its route's next tiles that it is on, or a step from. Failing that it keeps to its
    /// trail, if that still leads to the route.
    #[inline(never)]
    fn rejoin_tiles(&mut self, ground: &impl Ground, trail: &mut Trail, budget: &mut Budget) {
        budget.charge(credits::REJOIN);
        let (tile, mut cell, mut entry) = (self.at.cell(), self.route.cell(), None);
        if trail.fold(tile, Cell::neighbour_by_table) != cell {
            *trail = Trail::NONE;
        }
        let (mut steps, mut diagonal) = (self.route.steps(), None);
        for count in 0..JOIN_STEPS {
            budget.charge(credits::STEP);
            match tile.direction_to(cell) {
                _ if cell == tile => {
                    (entry, diagonal) = (Some((count, Trail::NONE)), None);
                    break;
                }
                Some(way) if way.is_diagonal() => diagonal = Some((count, way)),
                // A straight step is checked only as it is taken.
                Some(way) if !self.route.is_weighted() || *trail == Trail::NONE => {
                    (entry, diagonal) = (Some((count, Trail::NONE.after(way))), None)
                }
                _ => {}
            }
            let Some(Some(way)) = steps.next() else { break };
            cell = cell.neighbour_by_table(way);
        }
        drop(steps);
        let diagonal = diagonal.filter(|&(_, way)| {
            ground.move_credits() <= DEAR_CREDITS && ground.allows_step(tile, way, budget)
        });
        if let Some((count, rest)) =
            diagonal.map(|(count, way)| (count, Trail::NONE.after(way))).or(entry)
        {
            budget.charge(credits::DROP * count as u32);
            (0..count).for_each(|_| self.route.advance());
            *trail = rest;
        }
    }

    /// What its route has for a tile that it might come to.
    #[inline(never)]
    pub(crate) fn lead_from(&self, tile: Cell, trail: Trail, budget: &mut Budget) -> Lead {
        if self.state == State::Idle {
            return Lead::Stay;
        }
        let (mut cell, mut ways) = (self.route.cell(), self.route.steps());
        for _ in 0..SEARCHED_STEPS {
            budget.charge(credits::DROP);
            match ways.next() {
                Some(Some(way)) if cell == tile => return step(way),
                Some(Some(way)) => cell = cell.neighbour_by_table(way),
                None if cell == tile && !self.route.is_cut_off() => return Lead::Stay,
                _ => break,
            }
        }
        budget.charge(credits::REJOIN);
        let mut cell = self.at.cell();
        let is_here = |way: &Direction| {
            let next = cell.neighbour_by_table(*way);
            core::mem::replace(&mut cell, next) == tile
        };
        { trail }.find(is_here).map_or(Lead::Wait, step)
    }
}

#[inline(always)]
fn is_allowed(ground: &impl Ground, from: Cell, stride: Stride, budget: &mut Budget) -> bool {
    match stride {
        Stride::Walk(leg) => ground.allows_step(from, leg.direction, budget),
        Stride::Teleport(to) => {
            ground.allows_move(from.centre(), Move::new(to.centre(), LinkKind::Teleport), budget)
        }
    }
}
