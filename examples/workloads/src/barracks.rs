//! Guards in 64 × 64 cells of rooms, while a thief runs about and doors open and shut.
//!
//! Every guard walks in every frame, and senses and decides as often as its distance from the thief warrants. Each asks for a
//! path to the far corner once in 120 frames, and three at a time may give chase. An operation is one of those paths, and its
//! answer is the frames that it took.

use core::task::{Poll, ready};

use budget_core::{Budget, Pace, Priority, Scheduler, Turn};
use nav_core::crowd::{AgentHandle, CrowdError};
use nav_core::smooth::Sight;
use nav_core::tactics::{Awareness, Signal, Skill, Vision};
use nav_core::{
    Cell, Crowd, Destination, Grid, Habits, LabelSearch, Labels, Overlay, Path, Progress,
};
use plan_core::squad::Tokens;
use thimble_harness::Meter;

use crate::{FRAME_CREDITS, baked, keep};

const LEGS: usize = 56;

/// The most frames that a guard may wait for a path.
const MAX_WAIT: u8 = 30;

const MARCH: Habits = Habits::new(24);
const EYES: Vision = Vision::new(10, 100);
const SKILL: Skill = Skill::new(60);

struct Guard {
    agent: Option<AgentHandle>,
    awareness: Awareness,
    look: Sight,
    is_looking: bool,
    is_sent: bool,
    /// The frames for which it has wanted a path, and the one in which it last sensed.
    waited: u8,
    sensed: u16,
}

/// `AGENTS` is the guards and one. The last agent is the thief, who walks as a guard does, and the last job is its noise.
pub struct Game<const AGENTS: usize> {
    doors: Overlay<4>,
    scheduler: Scheduler<AGENTS>,
    squad: Squad<AGENTS>,
}

struct Squad<const AGENTS: usize> {
    chase: Tokens<AGENTS>,
    noise: Signal<{ 15 * 15 }, 64>,
    guards: [Guard; AGENTS],
    crowd: Crowd<LabelSearch<512, 20>, AGENTS, Path<LEGS>>,
}

impl<const AGENTS: usize> Game<AGENTS> {
    const THIEF: usize = AGENTS - 1;

    /// The senses have one frame in so many.
    const CYCLE: u16 = if AGENTS > 65 { 5 } else { 3 };

    #[expect(clippy::new_without_default, reason = "it is for a static")]
    pub const fn new() -> Self {
        let guards = [const {
            Guard {
                agent: None,
                awareness: Awareness::new(),
                look: Sight::BLOCKED,
                is_looking: false,
                is_sent: false,
                waited: 0,
                sensed: 0,
            }
        }; AGENTS];
        let squad = Squad {
            chase: Tokens::new(),
            noise: Signal::new(),
            guards,
            crowd: Crowd::new(LabelSearch::new()),
        };
        Self { doors: Overlay::new(), scheduler: Scheduler::new(), squad }
    }

    /// It fails if a guard goes over `max_blind` frames without sensing.
    pub fn run(&mut self, meter: &mut Meter, max_blind: u16) -> Result<(), CrowdError> {
        meter.set_frame_credits(FRAME_CREDITS);
        let Ok(level) = Labels::open(baked!("barracks.labels")) else { panic!("not labels") };
        let Self { doors, scheduler, squad } = self;
        for (at, guard) in squad.guards.iter_mut().enumerate() {
            let room = (at * 11 % 49) as u16;
            let post = Cell::new(room % 7 * 9 + 2 + at as u16 % 5, room / 7 * 9 + 4);
            guard.agent = Some(squad.crowd.add(post.centre(), MARCH)?);
            let pace = if at == Self::THIEF {
                Pace::every(1).with_priority(Priority::Low)
            } else {
                Pace::every(8)
            };
            assert!(scheduler.set(at, pace).is_ok());
            meter.end_frame();
        }
        for frame in 0..480_u16 {
            if frame % 30 == 0 {
                // Up to four doors are shut at a time.
                for (round, is_shut) in [(frame / 30, false), (frame / 30 + 4, true)] {
                    meter.call(1_200, || swing(doors, &level, round * 7, is_shut));
                }
                let thief = squad.crowd.position(squad.agent(Self::THIEF)?)?.cell();
                let _ = meter.call(500, || squad.noise.start(&level, thief, 8));
            }
            let grid = doors.on(&level);
            meter.frame(|budget| {
                // Routes and senses have frames of their own, so that less code is fetched from flash in each.
                scheduler.begin_frame();
                if frame % Self::CYCLE != 0 {
                    squad.crowd.update(&grid, budget);
                    return Ok(());
                }
                budget.with_allowance(0, |it| squad.crowd.update(&grid, it));
                squad.give_orders(frame, budget)?;
                squad.wake_laggards(scheduler, (frame, max_blind), budget);
                let _ = scheduler.step(budget, |turn, it| squad.think((&grid, frame), turn, it));
                Ok::<_, CrowdError>(())
            })?;
            squad.check(meter, &level, (frame, max_blind))?;
        }
        Ok(())
    }
}

/// Shuts the door in one of thirty walls, or opens it again.
fn swing(doors: &mut Overlay<4>, level: &impl Grid, wall: u16, is_shut: bool) -> Option<()> {
    let mut cells = (1..9).map(|along| Cell::new(9 + wall % 6 * 9, 9 + wall % 5 * 9 + along));
    let door = cells.find(|&cell| level.is_open(cell))?;
    if is_shut {
        assert!(doors.block(door).is_ok());
    } else {
        doors.restore(door);
    }
    Some(())
}

impl<const AGENTS: usize> Squad<AGENTS> {
    fn agent(&self, at: usize) -> Result<AgentHandle, CrowdError> {
        self.guards[at].agent.ok_or(CrowdError::StaleHandle)
    }

    /// Sends those whose turn is in this cycle to the corner that is furthest off.
    fn give_orders(&mut self, frame: u16, budget: &mut Budget) -> Result<(), CrowdError> {
        budget.charge(500);
        let tick = usize::from(frame % 120);
        for at in tick * AGENTS / 120..(tick + usize::from(Game::<AGENTS>::CYCLE)) * AGENTS / 120 {
            budget.charge(600);
            let far = |own: u16, spread: u16| if own < 32 { 55 + spread } else { 1 + spread };
            let Cell { x, y } = self.crowd.position(self.agent(at)?)?.cell();
            let goal = Cell::new(far(x, frame / 120 % 8), far(y, at as u16 % 8));
            self.crowd.go(self.agent(at)?, Destination::At(goal.centre()))?;
            self.guards[at].is_sent = true;
            self.chase.release(at);
        }
        Ok(())
    }

    /// Under load all paces stretch alike, so the slowest need a deadline.
    fn wake_laggards(
        &self,
        scheduler: &mut Scheduler<AGENTS>,
        (frame, max_blind): (u16, u16),
        budget: &mut Budget,
    ) {
        budget.charge(100 + 18 * AGENTS as u32);
        for (at, guard) in self.guards[..AGENTS - 1].iter().enumerate() {
            if frame - guard.sensed >= max_blind / 5 * 2 {
                scheduler.wake(at);
            }
        }
    }

    fn think(
        &mut self,
        (grid, frame): (&impl Grid, u16),
        turn: &mut Turn,
        budget: &mut Budget,
    ) -> Poll<()> {
        if turn.agent == AGENTS - 1 {
            return self.noise.step(grid, budget).map(drop);
        }
        let (Ok(agent), Ok(thief)) = (self.agent(turn.agent), self.agent(AGENTS - 1)) else {
            panic!("not added")
        };
        let (Ok(at), Ok(thief)) = (self.crowd.position(agent), self.crowd.position(thief)) else {
            panic!("removed")
        };
        let guard = &mut self.guards[turn.agent];
        if !core::mem::replace(&mut guard.is_looking, true) {
            budget.charge(Vision::CREDITS);
            guard.look = EYES.look(at, self.crowd.facing(agent).unwrap_or_default(), thief);
        }
        let is_seen = ready!(guard.look.step(grid, budget));
        if !budget.spend(650) {
            return Poll::Pending;
        }
        (guard.is_looking, guard.sensed) = (false, frame);
        guard.awareness.elapse(turn.frames, SKILL);
        guard.awareness.intuit(SKILL, at, thief);
        if is_seen {
            guard.awareness.sense(thief);
        } else if self.noise.strength(at.cell()) > 0 {
            guard.awareness.sense(self.noise.source().centre());
        }
        match guard.awareness.belief() {
            Some(belief) if belief.age > 90 => {
                guard.awareness.forget();
                self.chase.release(turn.agent);
            }
            Some(belief) if !guard.is_sent && self.chase.ask(turn.agent, 3) == Ok(true) => {
                budget.charge(400);
                assert!(self.crowd.go(agent, Destination::At(belief.position)).is_ok());
            }
            _ => {}
        }
        turn.pace = Pace::by_distance(at.distance(thief), 6 * 256);
        Poll::Ready(())
    }

    /// This is not the game's work, and is not timed.
    fn check(
        &mut self,
        meter: &mut Meter,
        level: &impl Grid,
        (frame, max_blind): (u16, u16),
    ) -> Result<(), CrowdError> {
        for at in 0..AGENTS {
            let agent = self.agent(at)?;
            let (guard, position, wants_path) =
                (&mut self.guards[at], self.crowd.position(agent)?, self.crowd.wants_path(agent)?);
            guard.waited += u8::from(wants_path);
            assert!(guard.waited <= MAX_WAIT, "a guard waits for a path");
            assert!(at == AGENTS - 1 || frame - guard.sensed < max_blind, "a guard does not sense");
            assert!(level.is_open(position.cell()));
            if !wants_path {
                let waited = core::mem::take(&mut guard.waited);
                if core::mem::take(&mut guard.is_sent) {
                    assert!(self.crowd.progress(agent)? == Progress::Moving);
                    keep::mix_point(meter, position);
                    meter.answer(waited.into());
                }
            }
        }
        Ok(())
    }
}
