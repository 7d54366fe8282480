//! A tactics game that plays itself in the terminal. Run it with `cargo run -p nav-core --example skirmish`, and add `hexagons` to
//! play on those.

mod skirmish;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, thread};

use nav_core::{Budget, Cell, Grid, Hexagons, SearchError, Stagger};

use self::skirmish::{Ai, HEIGHT, Skirmish, WIDTH, index, kind, side, squares};

const MOST_TURNS: u32 = 200;

/// About a tenth of a Game Boy Advance's frame.
const FRAME_CREDITS: u32 = 11_000;

fn main() -> Result<ExitCode, SearchError> {
    let mut game = Skirmish::EMPTY;
    game.set_up(1);
    let ground = game.ground;
    match env::args().nth(1).as_deref() {
        None | Some("squares") => play(&mut game, &squares(&ground))?,
        Some("hexagons") => play(&mut game, &Hexagons::new(&squares(&ground), Stagger::OddRows))?,
        Some(other) => {
            eprintln!("error: {other:?} is neither squares nor hexagons");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn play(game: &mut Skirmish, level: &impl Grid) -> Result<(), SearchError> {
    let (mut ai, is_live) = (Ai::new(), io::stdout().is_terminal());
    for turn in 1..=MOST_TURNS {
        ai.start(level, (turn % 2) as u8)?;
        let mut frames = 1;
        while game.think(&mut ai, level, &mut Budget::new(FRAME_CREDITS))?.is_pending() {
            frames += 1;
        }
        let [west, east] = [0, 1].map(|side| game.survivors(side));
        let clear = if is_live { "\x1b[H\x1b[2J" } else { "" };
        println!(
            "{clear}{}turn {turn}, in {frames} frames: WEST {west}, east {east}",
            draw(game, level)
        );
        if west == 0 || east == 0 {
            println!("The {} has won.", if east == 0 { "west" } else { "east" });
            break;
        } else if is_live {
            thread::sleep(Duration::from_millis(500));
        }
    }
    Ok(())
}

fn draw(game: &Skirmish, level: &impl Grid) -> String {
    let letter = |cell| match game.occupant(cell) {
        Some(soldier) if side(soldier) == 0 => kind(soldier).letter.to_ascii_uppercase(),
        Some(soldier) => kind(soldier).letter,
        None => ['#', '.', ',', '^'][usize::from(game.ground[index(cell)])],
    };
    let row = |y| {
        let shift = if level.stagger().is_some() && y % 2 == 1 { " " } else { "" };
        let cells = String::from_iter((0..WIDTH).flat_map(|x| [letter(Cell::new(x, y)), ' ']));
        format!("{shift}{}\n", cells.trim_end())
    };
    (0..HEIGHT).map(row).collect()
}
