//! 64 guards in 64 × 64 cells of rooms, while a thief runs about and doors open and shut.
//!
//! Every guard walks in every frame, and senses and decides as often as its distance from the thief
//! warrants. Each asks for a path to the far corner once in 120 frames, and three at a time may give
//! chase. An operation is one of those paths, and its answer is the frames that it took.

#![no_std]
#![no_main]

use core::task::{Poll, ready};

use budget_core::{Budget, Pace, Priority, Scheduler, Turn};
use nav_core::navigator::{Destination, Habits, Lookup, Navigator, Router};
use nav_core::smooth::Sight;
use nav_core::table::Detours;
use nav_core::tactics::{Awareness, Signal, Skill, Vision};
use nav_core::{AreaTable, BakedGrid, BakedTable, Cell, Grid, Overlay, Path, Point};
use plan_core::squad::Tokens;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

const GUARDS: usize = 64;
const LEGS: usize = 56;
const MAX_WAIT: u16 = 30;
/// The thief walks as a guard does, after the last of them. The scheduler has two more jobs.
const THIEF: usize = GUARDS;
const ROUTER: usize = GUARDS;
const NOISE: usize = GUARDS + 1;

const MARCH: Habits = Habits::new(24);
const EYES: Vision = Vision::new(10, 100);
const SKILL: Skill = Skill::new(60);

struct Guard {
    navigator: Navigator<Path<LEGS>>,
    position: Point,
    facing: Point,
    awareness: Awareness,
    look: Sight,
    is_looking: bool,
    /// The frames for which it has wanted a path.
    waited: u16,
    is_sent: bool,
}

impl AsMut<Navigator<Path<LEGS>>> for Guard {
    fn as_mut(&mut self) -> &mut Navigator<Path<LEGS>> {
        &mut self.navigator
    }
}

struct Game {
    guards: [Guard; GUARDS + 1],
    router: Router<Lookup<Detours<4_096, 128>>, { GUARDS + 1 }, Path<LEGS>>,
    chase: Tokens<GUARDS>,
    noise: Signal<{ 15 * 15 }, 64>,
}

static SCHEDULER: ConstStaticCell<Scheduler<{ GUARDS + 2 }>> =
    ConstStaticCell::new(Scheduler::new());
static DOORS: ConstStaticCell<Overlay<4>> = ConstStaticCell::new(Overlay::new());
static GAME: ConstStaticCell<Game> = ConstStaticCell::new(Game {
    guards: [const {
        Guard {
            navigator: Navigator::new(),
            position: Point::from_units(0, 0),
            facing: Point::from_units(0, 0),
            awareness: Awareness::new(),
            look: Sight::BLOCKED,
            is_looking: false,
            waited: 0,
            is_sent: false,
        }
    }; GUARDS + 1],
    router: Router::new(Lookup::with_detours(Detours::new())),
    chase: Tokens::new(),
    noise: Signal::new(),
});

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(level) = BakedGrid::open(baked!("barracks.grid")) else { panic!("not a grid") };
    let Ok(table) = AreaTable::open(baked!("barracks.area")) else { panic!("not a table") };
    let (game, scheduler, doors) = (GAME.take(), SCHEDULER.take(), DOORS.take());
    for (at, guard) in game.guards.iter_mut().enumerate() {
        let room = (at * 11 % 49) as u16;
        guard.position = Cell::new(room % 7 * 9 + 2 + at as u16 % 5, room / 7 * 9 + 4).centre();
        assert!(scheduler.set(at, Pace::every(8)).is_ok());
    }
    assert!(scheduler.set(ROUTER, Pace::every(1).with_priority(Priority::High)).is_ok());
    assert!(scheduler.set(NOISE, Pace::every(1).with_priority(Priority::Low)).is_ok());
    for frame in 0..480_u16 {
        if frame % 30 == 0 {
            // Up to four doors are shut at a time.
            for (round, is_shut) in [(frame / 30, false), (frame / 30 + 4, true)] {
                meter.call(3_000, || game.swing(doors, (&level, &table), round * 7, is_shut));
            }
            let thief = game.guards[THIEF].position.cell();
            let _ = meter.call(500, || game.noise.start(&level, thief, 8));
        }
        let grid = doors.on(&level);
        meter.call(1_500, || game.give_orders(frame));
        let mut walked = 0;
        assert!(meter.step(|budget| game.walk(&grid, &mut walked, budget)).is_ready());
        meter.call(70, || scheduler.begin_frame());
        let _ = meter.step(|budget| {
            scheduler.step(budget, |turn, it| game.think((&grid, &table), turn, it))
        });
        for guard in &mut game.guards {
            guard.waited =
                if guard.navigator.wants_path() { guard.waited + 1 } else { guard.waited };
            assert!(guard.waited <= MAX_WAIT && level.is_open(guard.position.cell()));
            if !guard.navigator.wants_path() {
                let waited = core::mem::take(&mut guard.waited);
                if core::mem::take(&mut guard.is_sent) {
                    assert!(guard.navigator.path().is_some_and(|path| !path.is_cut_off()));
                    keep::mix_point(meter, guard.position);
                    meter.answer(waited.into());
                }
            }
        }
        meter.end_frame();
    }
}

impl Game {
    /// Shuts the door in one of thirty walls, or opens it again.
    fn swing(
        &mut self,
        doors: &mut Overlay<4>,
        (level, table): (&impl Grid, &AreaTable<'_>),
        wall: u16,
        is_shut: bool,
    ) -> Option<()> {
        let mut cells = (1..9).map(|along| Cell::new(9 + wall % 6 * 9, 9 + wall % 5 * 9 + along));
        let door = cells.find(|&cell| level.is_open(cell))?;
        let portal = table
            .portal_between(table.node_at(Cell::new(door.x - 1, door.y))?, table.node_at(door)?)?;
        let detours = self.router.search_mut().detours_mut();
        if is_shut {
            assert!(doors.block(door).is_ok() && detours.close(table, portal).is_ok());
        } else {
            doors.restore(door);
            assert!(detours.open(table, portal).is_ok());
        }
        Some(())
    }

    /// Sends whoever's turn it is to the corner that is furthest off.
    fn give_orders(&mut self, frame: u16) {
        let (tick, count) = (usize::from(frame % 120), self.guards.len());
        let at = tick * count / 120;
        if (tick + 1) * count / 120 > at {
            let guard = &mut self.guards[at];
            let far = |own: u16, spread: u16| if own < 32 { 55 + spread } else { 1 + spread };
            let Cell { x, y } = guard.position.cell();
            let goal = Cell::new(far(x, frame / 120 % 8), far(y, at as u16 % 8));
            guard.navigator.go(guard.position, Destination::At(goal.centre()));
            guard.is_sent = true;
            self.chase.release(at);
        }
    }

    fn walk(&mut self, grid: &impl Grid, walked: &mut usize, budget: &mut Budget) -> Poll<()> {
        while let Some(guard) = self.guards.get_mut(*walked) {
            if !budget.spend(110) {
                return Poll::Pending;
            }
            let before = guard.position;
            guard.navigator.walk(grid, &mut guard.position, &MARCH, budget);
            if guard.position != before {
                guard.facing =
                    Point { x: guard.position.x - before.x, y: guard.position.y - before.y };
            }
            assert!(!guard.navigator.wants_path() || self.router.request(*walked).is_ok());
            *walked += 1;
        }
        Poll::Ready(())
    }

    fn think(
        &mut self,
        world @ (grid, _): (&impl Grid, &AreaTable<'_>),
        turn: &mut Turn,
        budget: &mut Budget,
    ) -> Poll<()> {
        let thief = self.guards[THIEF].position;
        let guard = match turn.agent {
            ROUTER => return self.router.step(&world, &[], &mut self.guards, budget),
            NOISE => return self.noise.step(grid, budget).map(drop),
            agent => &mut self.guards[agent],
        };
        if !core::mem::replace(&mut guard.is_looking, true) {
            budget.charge(Vision::CREDITS);
            guard.look = EYES.look(guard.position, guard.facing, thief);
        }
        let is_seen = ready!(guard.look.step(grid, budget));
        if !budget.spend(850) {
            return Poll::Pending;
        }
        guard.is_looking = false;
        guard.awareness.elapse(turn.frames, SKILL);
        guard.awareness.intuit(SKILL, guard.position, thief);
        if is_seen {
            guard.awareness.sense(thief);
        } else if self.noise.strength(guard.position.cell()) > 0 {
            guard.awareness.sense(self.noise.source().centre());
        }
        match guard.awareness.belief() {
            Some(belief) if belief.age > 90 => {
                guard.awareness.forget();
                self.chase.release(turn.agent);
            }
            Some(belief) if !guard.is_sent && self.chase.ask(turn.agent, 3) == Ok(true) => {
                guard.navigator.move_goal(belief.position);
            }
            _ => {}
        }
        turn.pace = Pace::by_distance(guard.position.distance(thief), 6 * 256);
        Poll::Ready(())
    }
}
