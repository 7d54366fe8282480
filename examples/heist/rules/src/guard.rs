//! One guard: its senses, and how it carries out each action. It decides only between steps.

use nav_core::smooth::Sight;
use nav_core::tactics::Skill;
use nav_core::{Budget, Cell, Direction, Grid, Path, Point};
use plan_core::htn::{Executor, Planner};
use plan_core::{Actor, Status};

use crate::museum::Museum;
use crate::orders::{Facts, Orders, Task};
use crate::torch::{Beam, Torch};
use crate::walker::Walker;

/// What this file's own work costs.
mod credits {
    pub(super) const SENSE: u32 = 500;
    /// A look-up in the table, and the rest of an action.
    pub(super) const ACT: u32 = 800;
}

/// Once it has seen the thief, a guard keeps its eyes on him this far, whichever way it faces.
const KEEN_RANGE: u32 = 6 * Point::UNIT as u32;

const TURN_FRAMES: u8 = 28;

/// One is enough for all the guards.
pub(crate) type SharedPlanner = Planner<Facts, Task, 6, 2>;
type Mind = Executor<Facts, Task, 2>;

/// The way round a shut door, which the table does not know.
#[derive(Clone)]
pub(crate) enum Detour {
    None,
    Wanted(Cell),
    Found(Path<12>),
    Impossible,
}

#[derive(Clone)]
pub struct Guard {
    mind: Mind,
    facts: Facts,
    /// Rises while the thief is in the light, and falls while he is not.
    suspicion: u16,
    pub(crate) torch: Torch,
    pub(crate) body: Body,
}

#[derive(Clone)]
pub(crate) struct Body {
    pub(crate) walker: Walker,
    round: &'static [Cell],
    stop: usize,
    pause: u8,
    /// Of the running action.
    ticks: u8,
    /// Where it last saw the thief.
    clue: Cell,
    pub(crate) detour: Detour,
    /// The step that the team's search has given it.
    pub(crate) hunt_step: Option<Cell>,
    /// It tells the others that the thief is near here.
    pub(crate) call: Option<Cell>,
}

impl Guard {
    pub(crate) fn new(round: &'static [Cell]) -> Self {
        let (clue, detour) = (round[0], Detour::None);
        let walker = Walker::new(clue, Direction::South);
        Self {
            mind: Mind::new(),
            facts: Facts::default(),
            suspicion: 0,
            torch: Torch::new(&walker),
            body: Body {
                walker,
                round,
                stop: 1,
                pause: 0,
                ticks: 0,
                clue,
                detour,
                hunt_step: None,
                call: None,
            },
        }
    }

    pub const fn walker(&self) -> &Walker {
        &self.body.walker
    }

    pub const fn beam(&self) -> &Beam {
        &self.torch.beam
    }

    /// `None` between two actions.
    pub fn task(&self) -> Option<Task> {
        self.mind.running()
    }

    pub const fn is_on_detour(&self) -> bool {
        matches!(self.body.detour, Detour::Wanted(_) | Detour::Found(_))
    }

    pub const fn sees_thief(&self) -> bool {
        self.facts.sees_thief
    }

    pub const fn is_suspicious(&self) -> bool {
        self.suspicion > 0 || self.facts.has_clue
    }

    pub(crate) fn advance(&mut self, skill: u8) {
        let hurry = if self.facts.has_clue { 7 } else { 2 * u16::from(self.facts.hears_alarm) };
        self.body.walker.advance(10 + u16::from(skill / 16) + hurry);
        self.body.pause = if self.facts.sees_thief && self.task() == Some(Task::Look) {
            0
        } else {
            self.body.pause.saturating_sub(1)
        };
    }

    /// A guard reacts only when the thief has been in its light for a while.
    pub(crate) fn sense(&mut self, thief: Point, grid: &impl Grid, skill: u8, budget: &mut Budget) {
        let (eye, reaction) = (self.body.walker.position(), Skill::new(skill).reaction() / 2);
        let is_near = eye.x.abs_diff(thief.x) + eye.y.abs_diff(thief.y) <= KEEN_RANGE;
        let is_seen = is_near && {
            budget.charge(credits::SENSE);
            // A ray that the budget cuts short sees nothing in this frame.
            (self.facts.sees_thief || self.torch.beam.shows(eye, thief))
                && Sight::new(eye, thief).step(grid, budget) == true.into()
        };
        self.suspicion = if is_seen {
            reaction.min(self.suspicion + 1)
        } else {
            self.suspicion.saturating_sub(1)
        };
        self.facts.sees_thief =
            self.suspicion == reaction || (self.facts.sees_thief && self.suspicion > 0);
        if is_seen && self.facts.sees_thief {
            (self.facts.has_clue, self.body.clue) = (true, thief.cell());
        }
    }

    pub(crate) fn decide(
        &mut self,
        planner: &mut SharedPlanner,
        museum: &Museum,
        hears_alarm: bool,
        budget: &mut Budget,
    ) {
        self.facts.hears_alarm = hears_alarm;
        if self.body.walker.is_still() && self.body.pause == 0 && budget.spend(Mind::FRAME_CREDITS)
        {
            _ = self.mind.think(planner, &Orders, &self.facts, Task::KeepWatch, budget);
            budget.charge(credits::ACT);
            self.mind.tick(&Orders, &mut self.facts, &mut Acting(&mut self.body, museum));
        } else if self.mind.is_in_line() && budget.spend(Mind::FRAME_CREDITS) {
            // Others wait for the planner until it has had its turn.
            _ = self.mind.think(planner, &Orders, &self.facts, Task::KeepWatch, budget);
        }
    }
}

struct Acting<'a>(&'a mut Body, &'a Museum);

impl Actor<Task> for Acting<'_> {
    fn start(&mut self, _: Task) {
        (self.0.detour, self.0.hunt_step, self.0.ticks) = (Detour::None, None, 0);
    }

    fn tick(&mut self, task: Task) -> Status {
        let Self(body, museum) = self;
        body.ticks = body.ticks.saturating_add(1);
        let is_done = match task {
            Task::Patrol => {
                let has_arrived = body.go(body.round[body.stop], museum);
                if has_arrived {
                    body.stop = if body.stop + 1 < body.round.len() { body.stop + 1 } else { 0 };
                }
                has_arrived
            }
            Task::Look if body.ticks <= 3 => {
                let clockwise = Direction::ALL[(body.walker.facing as usize + 2) % 8];
                (body.walker.facing, body.pause) = (clockwise, TURN_FRAMES);
                false
            }
            Task::Shout if body.ticks == 1 => {
                (body.call, body.pause) = (Some(body.clue), 12);
                false
            }
            Task::Look | Task::Shout => true,
            Task::Chase => {
                body.go(body.clue, museum);
                false
            }
            Task::Track => {
                let has_arrived = body.go(body.clue, museum);
                body.call = has_arrived.then_some(body.clue);
                has_arrived
            }
            Task::Hunt => {
                body.hunt(museum);
                false
            }
            Task::KeepWatch | Task::Pursue => return Status::Failure,
        };
        if is_done { Status::Success } else { Status::Running }
    }
}

impl Body {
    /// Takes a step towards the goal. Returns whether it is there, or as near as it can get.
    fn go(&mut self, goal: Cell, museum: &Museum) -> bool {
        let here = self.walker.cell;
        let by_detour = match &mut self.detour {
            Detour::None => None,
            Detour::Found(path) => path.next(),
            Detour::Wanted(_) => {
                self.pause = 3;
                return false;
            }
            Detour::Impossible => {
                (self.detour, self.pause) = (Detour::None, TURN_FRAMES);
                return true;
            }
        };
        if by_detour.is_none() {
            self.detour = Detour::None;
        }
        match by_detour.or_else(|| museum.next(here, goal)).filter(|_| here != goal) {
            Some(next) if museum.grid().is_open(next) => self.walker.step_to(next),
            Some(_) => self.detour = Detour::Wanted(goal),
            None => {
                (self.detour, self.pause) = (Detour::None, 3);
                return true;
            }
        }
        false
    }

    fn hunt(&mut self, museum: &Museum) {
        match (&self.detour, self.hunt_step.take()) {
            (Detour::None, Some(next)) if museum.grid().is_open(next) => self.walker.step_to(next),
            // It makes for the far side of the door, and joins the others again there.
            (Detour::None, Some(door)) => {
                self.clue =
                    self.walker.cell.direction_to(door).map_or(door, |way| door.neighbour(way));
                self.detour = Detour::Wanted(self.clue);
            }
            (Detour::None, None) => self.pause = 3,
            _ => _ = self.go(self.clue, museum),
        }
    }
}
