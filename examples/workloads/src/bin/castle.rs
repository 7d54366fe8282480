//! The game of `examples/c`, written in Rust. The two must give the same checksum. An operation is the whole game.

#![no_std]
#![no_main]

use core::task::Poll;

use nav_core::crowd::{AgentHandle, CrowdError};
use nav_core::search::WeightedSearch;
use nav_core::smooth::Sight;
use nav_core::tactics::Vision;
use nav_core::{Budget, Cell, Crowd, Destination, Habits, Overlay, Point, Progress, WeightedGrid};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::baked;

thimble_harness::workload!(run);

mod castle {
    include!(concat!(env!("OUT_DIR"), "/castle.rs"));
}

const GUARDS: usize = 10;
const THIEF: usize = GUARDS;
const EYES: Vision = Vision::new(7, 120);
const POSTS: &[Cell] = castle::routes::NIGHT_ROUND;
const DOOR_FRAMES: u32 = 200;
const CHASE_FRAMES: u8 = 120;

type Everyone = Crowd<WeightedSearch<{ castle::CELLS }, 128>, { GUARDS + 1 }>;

static CROWD: ConstStaticCell<Everyone> = ConstStaticCell::new(Crowd::new(WeightedSearch::new()));

#[derive(Clone, Copy)]
struct Person {
    agent: AgentHandle,
    position: Point,
    facing: Point,
    has_stopped: bool,
    post: usize,
    chase_frames: u8,
}

struct Game {
    level: WeightedGrid<'static>,
    crowd: &'static mut Everyone,
    people: [Person; GUARDS + 1],
    doors: Overlay<1>,
    door_frames: u32,
    shut_door: usize,
    hideout: usize,
    looker: usize,
    sight: Option<Sight>,
}

impl Game {
    fn go(&mut self, person: usize, goal: Point) -> Result<(), CrowdError> {
        self.crowd.go(self.people[person].agent, Destination::At(goal))
    }

    fn swing_doors(&mut self) {
        self.door_frames += 1;
        if self.door_frames == DOOR_FRAMES {
            self.doors.restore(castle::doors::ALL[self.shut_door][0]);
            (self.door_frames, self.shut_door) =
                (0, (self.shut_door + 1) % castle::doors::ALL.len());
            assert!(self.doors.block(castle::doors::ALL[self.shut_door][0]).is_ok());
        }
    }

    fn look(&mut self, budget: &mut Budget) -> Result<(), CrowdError> {
        let (thief, guard) = (self.people[THIEF].position, &mut self.people[self.looker]);
        let sight =
            self.sight.get_or_insert_with(|| EYES.look(guard.position, guard.facing, thief));
        let Poll::Ready(sees) = sight.step(&self.doors.on(self.level.grid()), budget) else {
            return Ok(());
        };
        if sees {
            guard.chase_frames = CHASE_FRAMES;
            self.go(self.looker, thief)?;
        }
        (self.sight, self.looker) =
            (None, if self.looker + 1 < GUARDS { self.looker + 1 } else { 0 });
        Ok(())
    }

    fn patrol(&mut self, at: usize) -> Result<(), CrowdError> {
        let Person { agent: thief, position: quarry, .. } = self.people[THIEF];
        let guard = &mut self.people[at];
        if guard.chase_frames > 0 {
            if guard.position.cell() == quarry.cell() {
                guard.chase_frames = 1;
                self.crowd.set_position(thief, castle::places::GATE.centre())?;
            }
            guard.chase_frames -= 1;
            if guard.chase_frames > 0 {
                return Ok(());
            }
        } else if guard.has_stopped {
            guard.post = (guard.post + 1) % POSTS.len();
        } else {
            return Ok(());
        }
        let post = POSTS[guard.post];
        self.go(at, post.centre())
    }

    fn update(&mut self, budget: &mut Budget) -> Result<(), CrowdError> {
        budget.charge(4_000);
        self.swing_doors();
        for it in &mut self.people {
            (it.position, it.facing) =
                (self.crowd.position(it.agent)?, self.crowd.facing(it.agent)?);
            it.has_stopped =
                !matches!(self.crowd.progress(it.agent)?, Progress::Moving | Progress::Waiting);
        }
        if self.people[THIEF].has_stopped {
            self.hideout = (self.hideout + 1) % castle::places::ALL.len();
            self.go(THIEF, castle::places::ALL[self.hideout].centre())?;
        }
        (0..GUARDS).try_for_each(|at| self.patrol(at))?;
        self.look(budget)?;
        self.crowd.update(&self.level.terrain_on(&self.doors.on(self.level.grid())), budget);
        Ok(())
    }
}

fn run(meter: &mut Meter) {
    let (Ok(level), crowd) = (WeightedGrid::open(baked!("castle.grid")), CROWD.take()) else {
        panic!()
    };
    let people = core::array::from_fn(|at| {
        let post = at % POSTS.len();
        let (cell, speed) =
            if at == THIEF { (castle::places::GATE, 32) } else { (POSTS[post], 20 + at as u8) };
        let Ok(agent) = crowd.add(cell.centre(), Habits::new(speed)) else { panic!() };
        let zero = Point::default();
        Person { agent, position: zero, facing: zero, has_stopped: true, post, chase_frames: 0 }
    });
    let doors = Overlay::new();
    let mut game = Game {
        level,
        crowd,
        people,
        doors,
        door_frames: 0,
        shut_door: 0,
        hideout: 0,
        looker: 0,
        sight: None,
    };
    let mut checksum = 0_u32;
    meter.set_frame_credits(12_000);
    for _ in 0..3_000 {
        assert!(meter.frame(|budget| game.update(budget)).is_ok());
        for Person { position: Point { x, y }, .. } in game.people {
            checksum = checksum.wrapping_mul(31).wrapping_add(x as u32 * 8_191 + y as u32);
        }
    }
    meter.answer(checksum);
}
