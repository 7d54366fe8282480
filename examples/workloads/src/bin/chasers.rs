//! Thirty chasers on tiles follow a player round a dungeon of 32 × 24 cells, by one field, while doors swing. An operation is a
//! frame. It fails if two ever stack, if they do not catch up at the end, or if the move under any of them is over 15 frames old.

#![no_std]
#![no_main]

use budget_core::Budget;
use nav_core::crowd::{AgentHandle, CrowdError, Tiles};
use nav_core::search::{CompactField, padded_cells};
use nav_core::{BakedGrid, Cell, Cost, Crowd, Destination, Grid, Habits, Overlay, Path, Point};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{baked, keep};

thimble_harness::workload!(run);

const CHASERS: usize = 30;
const MAX_AGE: u16 = 15;

/// The player takes a step in 8 frames, and a chaser in 16.
const CHASE: Habits = Habits::new(16);

/// The corners of the player's way.
const WAY: [(u16, u16); 13] = [
    (27, 20),
    (27, 18),
    (22, 18),
    (22, 20),
    (11, 20),
    (11, 13),
    (14, 13),
    (14, 11),
    (27, 11),
    (27, 3),
    (20, 3),
    (20, 4),
    (12, 4),
];

const DOORS: [Cell; 3] = [Cell::new(7, 11), Cell::new(12, 7), Cell::new(19, 16)];

struct Game {
    field: CompactField<{ padded_cells(32, 24) }, 64>,
    crowd: Crowd<(), { CHASERS + 1 }, Path<0>, Tiles<32, 24>>,
    doors: Overlay<2>,
}

static GAME: ConstStaticCell<Game> = ConstStaticCell::new(Game {
    field: CompactField::new(),
    crowd: Crowd::new(()),
    doors: Overlay::new(),
});

fn run(meter: &mut Meter) {
    meter.set_frame_credits(20_000);
    assert!(play(meter, GAME.take()).is_ok());
}

fn play(meter: &mut Meter, Game { field, crowd, doors }: &mut Game) -> Result<(), CrowdError> {
    let Ok(level) = BakedGrid::open(baked!("dungeon.grid")) else { panic!("not a grid") };
    let (mut at, mut way) =
        (Cell::new(27, 21), WAY.iter().map(|&(x, y)| Cell::new(x, y)).peekable());
    let player = crowd.add(at.centre(), Habits::new(0))?;
    for index in 0..CHASERS as u16 {
        let chaser = crowd.add(
            Cell::new(
                2 + index % 5 * 6 + index % 5 / 3,
                2 + index / 5 * 2 + index / 15 * 2 - index / 5 % 3,
            )
            .centre(),
            CHASE,
        )?;
        crowd.go(chaser, Destination::Field)?;
    }
    // The frames in which the flood that is under way began, and the one before, whose moves stand where that has not come.
    let (mut began, mut is_flooding) = ([0; 2], false);
    for frame in 0..1_200_u16 {
        if frame % 8 == 0 {
            way.next_if_eq(&at);
            let step = |at: u16, to: u16| at + u16::from(at < to) - u16::from(to < at);
            let next = way.peek().map_or(at, |to| Cell::new(step(at.x, to.x), step(at.y, to.y)));
            assert!(level.is_open(next));
            if meter.call(1_200, || crowd.set_position(player, next.centre())).is_ok() {
                at = next;
            }
        }
        if frame % 100 == 0 {
            doors.restore(DOORS[usize::from(frame / 100 + 2) % 3]);
            assert!(doors.block(DOORS[usize::from(frame / 100) % 3]).is_ok());
        }
        let level = doors.on(&level);
        if !is_flooding {
            assert!(meter.call(300, || field.start_towards(&level, Cost::MAX)).is_ok());
            began = [frame, began[0]];
        }
        is_flooding = meter.frame(|budget: &mut Budget| {
            let share = budget.remaining() / 16;
            budget.with_allowance(2 * share, |it| crowd.follow(&level, field, it));
            budget.with_allowance(4 * share, |it| crowd.update(&level, it));
            let answer = field.step(&level, &[at], budget);
            assert!(!matches!(answer, core::task::Poll::Ready(Err(_))));
            answer.is_pending()
        });
        for chaser in crowd.agents().skip(1) {
            let is_new = field.cost(crowd.position(chaser)?.cell()).is_some();
            assert!(frame - began[usize::from(!is_new)] <= MAX_AGE, "a chaser's move is too old");
        }
        check_apart(
            crowd.agents().map(|it: AgentHandle| crowd.position(it).unwrap_or_default()).skip(1),
        );
        meter.answer(crowd.occupant(Cell::new(16, 11)).map_or(0, |it| it.index() as u32));
    }
    for agent in crowd.agents() {
        assert!(crowd.position(agent)?.distance(at.centre()) <= 12 * 256, "a chaser is lost");
        keep::mix_point(meter, crowd.position(agent)?);
    }
    Ok(())
}

fn check_apart(points: impl Iterator<Item = Point>) {
    let mut seen = [Point::default(); CHASERS];
    for (count, point) in points.enumerate() {
        let is_apart =
            |other: &Point| (point.x - other.x).pow(2) + (point.y - other.y).pow(2) > 154 * 154;
        assert!(seen[..count].iter().all(is_apart), "two chasers stack");
        seen[count] = point;
    }
}
