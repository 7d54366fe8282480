//! One guard: its senses, and the orders that it gives the crowd for each action.

use nav_core::crowd::AgentHandle;
use nav_core::smooth::Sight;
use nav_core::tactics::Skill;
use nav_core::{Budget, Cell, Destination, Direction, Grid, Habits, Point, Progress};
use plan_core::htn::{Executor, Planner};
use plan_core::{Actor, Status};

use crate::orders::{Facts, Orders, Task};
use crate::torch::{Beam, Torch};
use crate::watch::Walkers;

/// What this file's own work costs.
mod credits {
    pub(super) const SENSE: u32 = 500;
    /// An action, with its calls of the crowd.
    pub(super) const ACT: u32 = 800;
}

/// Once it has seen the thief, a guard keeps its eyes on him this far, whichever way it faces.
const KEEN_RANGE: u32 = 6 * Point::UNIT as u32;

const TURN_FRAMES: u16 = 28;
const SHOUT_FRAMES: u16 = 12;

/// One is enough for all the guards.
pub(crate) type SharedPlanner = Planner<Facts, Task, 6, 2>;
type Mind = Executor<Facts, Task, 2>;

#[derive(Clone)]
pub struct Guard {
    /// Its place in the crowd, once the watch has begun.
    pub(crate) agent: Option<AgentHandle>,
    mind: Mind,
    facts: Facts,
    /// Rises while the thief is in the light, and falls while he is not.
    suspicion: u16,
    torch: Torch,
    pub(crate) body: Body,
}

#[derive(Clone)]
pub(crate) struct Body {
    position: Point,
    facing: Direction,
    is_still: bool,
    speed: u8,
    round: &'static [Cell],
    stop: usize,
    /// Since the running action began, or last turned.
    frames: u16,
    turns: u8,
    /// Where it last saw the thief.
    clue: Cell,
    /// The cell that it was last sent to, and whether it has got as near as it can.
    goal: Option<Cell>,
    pub(crate) has_stopped: bool,
    /// Where the team's search wants it.
    pub(crate) lead: Cell,
    /// It tells the others that the thief is near here.
    pub(crate) call: Option<Cell>,
}

impl Guard {
    pub(crate) fn new(round: &'static [Cell]) -> Self {
        let post = round[0];
        let body = Body {
            position: post.centre(),
            facing: Direction::South,
            is_still: true,
            speed: 0,
            round,
            stop: 1,
            frames: 0,
            turns: 0,
            clue: post,
            goal: None,
            has_stopped: true,
            lead: post,
            call: None,
        };
        Self {
            agent: None,
            mind: Mind::new(),
            facts: Facts::default(),
            suspicion: 0,
            torch: Torch::new(post),
            body,
        }
    }

    pub const fn position(&self) -> Point {
        self.body.position
    }

    pub const fn facing(&self) -> Direction {
        self.body.facing
    }

    pub const fn is_still(&self) -> bool {
        self.body.is_still
    }

    pub const fn beam(&self) -> &Beam {
        &self.torch.beam
    }

    /// `None` between two actions.
    pub fn task(&self) -> Option<Task> {
        self.mind.running()
    }

    pub const fn sees_thief(&self) -> bool {
        self.facts.sees_thief
    }

    pub const fn is_suspicious(&self) -> bool {
        self.suspicion > 0 || self.facts.has_clue
    }

    /// Others wait for the planner until such a guard has had its turn.
    pub(crate) fn is_in_line(&self) -> bool {
        self.mind.is_in_line()
    }

    /// Notes where the crowd has moved it. It faces the way that it walks, and else wherever it has turned.
    #[inline(always)]
    pub(crate) fn follow(&mut self, walkers: &Walkers) {
        let body = &mut self.body;
        let now = self.agent.and_then(|it| walkers.position(it).ok()).unwrap_or(body.position);
        let moved = now - core::mem::replace(&mut body.position, now);
        body.is_still = moved == Point::default();
        body.facing = match (moved.x, moved.y) {
            (1.., _) => Direction::East,
            (..=-1, _) => Direction::West,
            (_, 1..) => Direction::South,
            (_, ..=-1) => Direction::North,
            _ => body.facing,
        };
    }

    pub(crate) fn is_near(&self, thief: Point) -> bool {
        self.body.position.x.abs_diff(thief.x) + self.body.position.y.abs_diff(thief.y)
            <= KEEN_RANGE
    }

    /// A guard reacts only when the thief has been in its light for a while.
    pub(crate) fn sense(
        &mut self,
        thief: Point,
        grid: &impl Grid,
        (skill, frames): (u8, u16),
        budget: &mut Budget,
    ) {
        let (eye, reaction) = (self.body.position, Skill::new(skill).reaction() / 2);
        let is_seen = self.is_near(thief) && {
            budget.charge(credits::SENSE);
            // A ray is at most six cells long, so it is not worth pausing.
            (self.facts.sees_thief || self.torch.beam.shows(eye, thief)) && {
                budget.charge(credits::SENSE);
                Sight::new(eye, thief).finish(grid)
            }
        };
        self.suspicion = if is_seen {
            reaction.min(self.suspicion + frames)
        } else {
            self.suspicion.saturating_sub(frames)
        };
        self.facts.sees_thief =
            self.suspicion == reaction || (self.facts.sees_thief && self.suspicion > 0);
        if is_seen && self.facts.sees_thief {
            (self.facts.has_clue, self.body.clue) = (true, thief.cell());
        }
    }

    pub(crate) fn shine(&mut self, grid: &impl Grid, budget: &mut Budget) -> core::task::Poll<()> {
        self.torch.step((self.body.position.cell(), self.body.facing), grid, budget)
    }

    pub(crate) fn decide(
        &mut self,
        (planner, walkers): (&mut SharedPlanner, &mut Walkers),
        hears_alarm: bool,
        (skill, frames): (u8, u16),
        budget: &mut Budget,
    ) {
        let Some(agent) = self.agent else { return };
        self.facts.hears_alarm = hears_alarm;
        self.body.frames = self.body.frames.saturating_add(frames);
        let speed =
            10 + skill / 16 + if self.facts.has_clue { 7 } else { 2 * u8::from(hears_alarm) };
        if core::mem::replace(&mut self.body.speed, speed) != speed {
            // With a door shut in its way, it stands and does not search the whole museum for the nearest cell.
            _ = walkers.set_habits(agent, Habits::new(speed).without_partial_routes());
        }
        budget.charge(Mind::FRAME_CREDITS);
        _ = self.mind.think(planner, &Orders, &self.facts, Task::KeepWatch, budget);
        budget.charge(credits::ACT);
        self.mind.tick(&Orders, &mut self.facts, &mut Acting(&mut self.body, (walkers, agent)));
    }
}

/// The crowd, and one guard's place in it.
type Legs<'a> = (&'a mut Walkers, AgentHandle);

struct Acting<'a>(&'a mut Body, Legs<'a>);

impl Actor<Task> for Acting<'_> {
    fn start(&mut self, task: Task) {
        let Self(body, (walkers, agent)) = self;
        (body.frames, body.turns, body.goal, body.lead) = (0, 0, None, body.position.cell());
        if matches!(task, Task::Look | Task::Shout) {
            _ = walkers.abort(*agent);
        }
        if task == Task::Shout {
            body.call = Some(body.clue);
        }
    }

    fn tick(&mut self, task: Task) -> Status {
        let Self(body, legs) = self;
        let is_done = match task {
            Task::Patrol => {
                if body.go(body.round[body.stop], legs) {
                    body.stop = if body.stop + 1 < body.round.len() { body.stop + 1 } else { 0 };
                }
                body.has_stopped
            }
            Task::Look => {
                if body.frames >= TURN_FRAMES {
                    body.facing = Direction::ALL[(body.facing as usize + 2) % 8];
                    (body.frames, body.turns) = (0, body.turns + 1);
                }
                body.turns == 3
            }
            Task::Shout => body.frames >= SHOUT_FRAMES,
            Task::Track => {
                body.call = body.go(body.clue, legs).then_some(body.clue);
                body.has_stopped
            }
            Task::Chase | Task::Hunt => {
                body.go(if task == Task::Chase { body.clue } else { body.lead }, legs);
                false
            }
            Task::KeepWatch | Task::Pursue => return Status::Failure,
        };
        if is_done { Status::Success } else { Status::Running }
    }
}

impl Body {
    /// Sends it to a cell, and says whether it is there or as near as it can get.
    fn go(&mut self, goal: Cell, (walkers, agent): &mut Legs<'_>) -> bool {
        if self.goal.replace(goal) != Some(goal) {
            _ = walkers.go(*agent, Destination::At(goal.centre()));
        }
        self.has_stopped =
            !matches!(walkers.progress(*agent), Ok(Progress::Waiting | Progress::Moving));
        self.has_stopped
    }
}
