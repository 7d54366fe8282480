//! The two ways for a game to run its agents, behind one interface.

use fastrand::Rng;
use nav_core::crowd::AgentHandle;
use nav_core::motion::{Body, Fixed};
use nav_core::navigator::{NavigatorOn, Router};
use nav_core::pathfind::GroundKind;
use nav_core::route::{Holds, Kept};
use nav_core::{Budget, Crowd, Destination, Ground, Habits, Move, Pathfinder, Point, Progress};

pub(super) const AGENTS: usize = 3;

/// The most that the manual says one agent's move costs in a crowd; and on a mesh, or in a call of `walk` or `steer`.
const MOVE_CREDITS: u32 = 3_000;
const CALL_CREDITS: u32 = 5_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub(super) at: Point,
    pub(super) progress: Progress,
    pub(super) link: Option<Move>,
    pub(super) wants_path: bool,
    pub(super) is_body: bool,
}

pub(super) trait Players<W> {
    fn look(&self, agent: usize) -> Seen;
    fn go(&mut self, agent: usize, goal: Point);
    fn replan(&mut self, agent: usize);
    fn shove(&mut self, agent: usize, to: Point);
    fn land(&mut self, agent: usize, at: Point);
    fn update(&mut self, world: &W, budget: &mut Budget);
    /// The most that a frame may spend whatever its budget, apart from one piece.
    fn moving_credits(&self) -> u32;
    /// Steps the router in every frame from now on.
    fn hurry(&mut self) {}
}

pub(super) struct InCrowd<P, R: Kept>(Crowd<P, AGENTS, R>, [AgentHandle; AGENTS]);

impl<P, R: Kept> InCrowd<P, R> {
    pub(super) fn new(
        mut crowd: Crowd<P, AGENTS, R>,
        starts: [Point; AGENTS],
        habits: [Habits; AGENTS],
    ) -> Self {
        let handles = std::array::from_fn(|agent| crowd.add(starts[agent], habits[agent]).unwrap());
        Self(crowd, handles)
    }
}

impl<W: Ground, P: Pathfinder<W>, R: Holds<P::Part>> Players<W> for InCrowd<P, R> {
    fn look(&self, agent: usize) -> Seen {
        let (crowd, agent) = (&self.0, self.1[agent]);
        Seen {
            at: crowd.position(agent).unwrap(),
            progress: crowd.progress(agent).unwrap(),
            link: crowd.link(agent).unwrap(),
            wants_path: crowd.wants_path(agent).unwrap(),
            is_body: false,
        }
    }

    fn go(&mut self, agent: usize, goal: Point) {
        self.0.go(self.1[agent], Destination::At(goal)).unwrap();
    }

    fn replan(&mut self, agent: usize) {
        self.0.replan(self.1[agent]).unwrap();
    }

    fn shove(&mut self, agent: usize, to: Point) {
        self.0.set_position(self.1[agent], to).unwrap();
    }

    fn land(&mut self, agent: usize, at: Point) {
        self.0.land(self.1[agent], at).unwrap();
    }

    fn update(&mut self, world: &W, budget: &mut Budget) {
        self.0.update(world, budget);
    }

    fn moving_credits(&self) -> u32 {
        AGENTS as u32 * if W::KIND == GroundKind::Plane { CALL_CREDITS } else { MOVE_CREDITS }
    }
}

/// The last agent is a body. The router is stepped once in so many frames.
pub(super) struct OnRouter<P, R> {
    router: Router<P, AGENTS, R>,
    navigators: [NavigatorOn<R>; AGENTS],
    positions: [Point; AGENTS],
    habits: [Habits; AGENTS],
    body: Body,
    period: u32,
    frame: u32,
}

const BODY: usize = AGENTS - 1;

impl<P, R: Kept> OnRouter<P, R> {
    pub(super) fn new(
        finder: P,
        positions: [Point; AGENTS],
        (habits, speeds): ([Habits; AGENTS], [u8; AGENTS]),
        random: &mut Rng,
    ) -> Self {
        let speed = i32::from(speeds[BODY]) << 8;
        let body = Body::new(positions[BODY].into())
            .with_limits(Fixed::from_bits(speed), Fixed::from_bits(speed / random.i32(1..20)))
            .with_radius(Fixed::from_f32(0.3));
        let (router, navigators) = (Router::new(finder), [const { NavigatorOn::new() }; AGENTS]);
        Self {
            router,
            navigators,
            positions,
            habits,
            body,
            period: [1, 1, 7][random.usize(..3)],
            frame: 0,
        }
    }
}

impl<W: Ground, P: Pathfinder<W>, R: Holds<P::Part>> Players<W> for OnRouter<P, R> {
    fn look(&self, agent: usize) -> Seen {
        let it = &self.navigators[agent];
        let (at, is_body) = (self.positions[agent], agent == BODY);
        Seen { at, progress: it.progress(), link: it.link(), wants_path: it.wants_path(), is_body }
    }

    fn go(&mut self, agent: usize, goal: Point) {
        self.navigators[agent].go(self.positions[agent], Destination::At(goal));
    }

    fn replan(&mut self, agent: usize) {
        self.navigators[agent].replan(self.positions[agent]);
    }

    fn shove(&mut self, agent: usize, to: Point) {
        self.positions[agent] = to;
        if agent == BODY {
            self.body.position = to.into();
        }
    }

    fn land(&mut self, agent: usize, at: Point) {
        Players::<W>::shove(self, agent, at);
        self.navigators[agent].land(at);
    }

    fn update(&mut self, world: &W, budget: &mut Budget) {
        for (agent, navigator) in self.navigators.iter_mut().enumerate() {
            if agent == BODY {
                navigator.steer(world, &mut self.body, [], &self.habits[agent], budget);
                self.positions[agent] = self.body.position.point();
            } else {
                navigator.walk(world, &mut self.positions[agent], &self.habits[agent], budget);
            }
            if navigator.wants_path() {
                self.router.request(agent).unwrap();
            }
        }
        self.frame += 1;
        if self.frame.is_multiple_of(self.period) {
            let _ = self.router.step(world, &[], &mut self.navigators, budget);
        }
    }

    fn moving_credits(&self) -> u32 {
        AGENTS as u32 * CALL_CREDITS
    }

    fn hurry(&mut self) {
        self.period = 1;
    }
}
