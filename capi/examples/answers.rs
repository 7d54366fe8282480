//! What `tests/engines` must print, worked out through the Rust interface.

use std::error::Error;

use adversary_core::{Difficulty, Game, Minimax, MoveList, Outcome, Side, TableEntry};
use nav_core::search::DistanceField;
use nav_core::{
    BakedGrid, BitGrid, Cell, CompressedTable, Corners, Cost, Grid, GridSearch, JumpSearch, Moves,
    NextMove, Terrain,
};
use plan_core::htn::{Defined, Definition, Domain, PlanError, Planner};
use thimble_bake::{Level, TableKind};

const START: Cell = Cell::new(0, 8);
const GOAL: Cell = Cell::new(15, 0);

type Done = Result<(), Box<dyn Error>>;

fn main() -> Done {
    find_paths()?;
    make_plans();
    play_game()
}

fn listed(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|Cell { x, y }| format!(" {x},{y}")).collect()
}

fn by_astar(name: &str, grid: &impl Grid) -> Done {
    let mut search = GridSearch::<144, 32>::new();
    let cost = search.find(grid, START, GOAL)?.cost.0;
    println!("{name}, cost {cost}:{}", listed(search.path::<64>()));
    Ok(())
}

fn find_paths() -> Done {
    let level = Level::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/level.txt"))?;
    by_astar("tiles", &level.clone().with_moves(Moves::Eight(Corners::OneOpen)))?;
    let (grid, bits, table) =
        (level.bake_grid(), level.bake_bit_grid(), level.table(TableKind::Compressed).bake()?);
    let grid = BakedGrid::open(&grid)?;
    by_astar("baked", &grid)?;

    let mut search = JumpSearch::<48, 32>::new();
    let cost = search.find(&BitGrid::open(&bits)?, START, GOAL)?.cost.0;
    println!("jump points, cost {cost}:{}", listed(search.path::<64>()));

    let (terrain, mut field) = (Terrain::new(&grid), DistanceField::<144, 32>::new());
    field.start_towards(&terrain, Cost::MAX)?;
    for (name, from) in [("chasing", START), ("fleeing", GOAL)] {
        field.finish(&terrain, &[GOAL])?;
        let cells = std::iter::successors(Some(from), |&cell| field.next(&terrain, cell)).skip(1);
        println!("{name}, cost {}:{}", field.cost(from).ok_or("not reached")?.0, listed(cells));
        field.start_fleeing()?;
    }
    println!(
        "table:{}",
        listed(CompressedTable::open(table.as_ref())?.route(START, GOAL).flatten())
    );
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Buy(u16),
    Work(u16),
    Pay(u16),
}

struct Market;

impl Domain for Market {
    /// Coins and strength.
    type State = (u16, u16);
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        match task {
            Task::Buy(price) => it
                .method("pay now", |_| Some([Task::Pay(price)]))
                .method_for_each("work first", &[3, 1], |_, &job| Some([Task::Work(job), task]))
                .done(),
            Task::Work(job) => it
                .action()
                .when("strong enough", |state| state.1 >= job)
                .does(|state| *state = (state.0 + 2 * job - 1, state.1 - job))
                .done(),
            Task::Pay(price) => it
                .action()
                .when("rich enough", |state| state.0 >= price)
                .does(|state| state.0 -= price)
                .done(),
        }
    }
}

fn make_plans() {
    let mut planner = Planner::<_, _, 24, 12>::new();
    for price in (1..=16).step_by(3) {
        let plan = match planner.find(&Market, (1, 8), Task::Buy(price)) {
            Err(PlanError::NoPlan) => " no plan".into(),
            _ => String::from_iter(planner.actions().map(|action| format!(" {action:?}"))),
        };
        println!("buy for {price}:{plan}");
    }
}

struct Noughts;

type Position = ([u16; 2], Side);

impl Game for Noughts {
    type Position = Position;
    type Move = u8;

    fn side(&self, &(_, side): &Position) -> Side {
        side
    }

    fn moves(&self, ([first, second], _): &Position, moves: &mut MoveList<'_, u8>) {
        moves.extend((0..9).filter(|square| (first | second) >> square & 1 == 0));
    }

    fn play(&self, (marks, side): &mut Position, square: u8) {
        marks[*side as usize] |= 1 << square;
        *side = side.other();
    }

    fn outcome(&self, &(marks, side): &Position) -> Option<Outcome> {
        let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let has_lost = lines.iter().any(|&line| marks[side.other() as usize] & line == line);
        has_lost
            .then_some(Outcome::Win(side.other()))
            .or((marks[0] | marks[1] == 0o777).then_some(Outcome::Draw))
    }

    fn evaluate(&self, &(marks, side): &Position) -> i32 {
        i32::from(marks[side as usize] & 0o020) - i32::from(marks[side.other() as usize] & 0o020)
    }

    fn key(&self, &([first, second], _): &Position) -> Option<u64> {
        Some(u64::from(first) << 9 | u64::from(second))
    }
}

fn play_game() -> Done {
    let (mut search, mut table) = (Minimax::<_, _, 9, 45>::new(), [TableEntry::EMPTY; 256]);
    let mut position = ([0; 2], Side::First);
    while Noughts.outcome(&position).is_none() {
        search.set_difficulty(Difficulty::new(if position.1 == Side::First { 100 } else { 20 }));
        search.set_seed(position.0[0].into());
        let best = search.find(&Noughts, &mut table, position, 9)?;
        let [win, loss] = [best.score.plies_to_win(), best.score.plies_to_loss()]
            .map(|it| i64::from(it.unwrap_or(0)));
        let estimate = best.score.estimate().unwrap_or(0);
        println!(
            "square {}: wins in {}, estimate {estimate}, {} nodes",
            best.play,
            win - loss,
            best.nodes
        );
        Noughts.play(&mut position, best.play);
    }
    Ok(())
}
