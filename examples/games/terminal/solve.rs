//! `solve`: scores for a file of positions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::task::Poll;

use adversary_core::{Best, Budget, Game, Minimax, Side, TableEntry};
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use thimble_games::chess::{self, Chess};
use thimble_games::connect_four::{self, ConnectFour};
use thimble_games::othello::{self, Othello};

use crate::notation::Notation;

/// Print the score and a best move for each position of a file, as a line of JSON
#[derive(Args)]
pub(crate) struct Options {
    #[arg(ignore_case = true)]
    game: Name,
    /// A position a line. Whatever follows it on the line is ignored
    file: PathBuf,
    /// For chess: how many nodes to search from each position [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    nodes: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// The columns played, from 1. A win scores 22 less the discs that the winner plays
    #[value(alias = "connect-four")]
    Connect4,
    /// 64 of X, O and -, from A1 row by row, then X or O to move. The score is the final lead in discs
    Othello,
    /// A FEN or an EPD. The score is in hundredths of a pawn, and a mate is 32000 less its plies
    Chess,
}

/// 32 MiB. What it holds is true whatever position it was found from, so it is never cleared.
const ENTRIES: usize = 1 << 22;

/// Othello has at most 64 moves, and a pass before each.
const PLIES: usize = 128;

/// A mate scores this, less the plies that it takes.
const MATE: i32 = 32_000;
const NODES: u32 = 1_000_000;

pub(crate) fn run(options: &Options) -> Result<()> {
    ensure!(
        options.nodes.is_none() || matches!(options.game, Name::Chess),
        "--nodes is for chess; the other games are searched to their end"
    );
    match options.game {
        Name::Connect4 => {
            let game = &connect_four::Sharp;
            solve::<ConnectFour>(game, read_all(options, game, read_columns)?, |board, best| {
                let points =
                    |plies: u32| 22 - (u32::from(board.discs()) + plies).div_ceil(2) as i32;
                let (win, loss) = (best.score.plies_to_win(), best.score.plies_to_loss());
                win.map_or(0, points) - loss.map_or(0, points)
            })
        }
        Name::Othello => {
            let game = &othello::Sharp;
            solve::<Othello>(game, read_all(options, game, read_discs)?, |_, best| {
                best.score.margin().unwrap_or(0)
            })
        }
        Name::Chess => {
            let boards = read_all(options, &Chess::default(), |line| Ok(line.parse()?))?;
            analyse(boards, options.nodes.unwrap_or(NODES))
        }
    }
}

fn print(score: i32, play: &str) -> Result<()> {
    Ok(writeln!(
        io::stdout(),
        "{{\"score\": {score}, \"move\": {}}}",
        serde_json::to_string(play)?
    )?)
}

fn solve<N: Notation>(
    game: &impl Game<Position = N::Position, Move = N::Move>,
    positions: Vec<N::Position>,
    score: fn(&N::Position, &Best<N::Move>) -> i32,
) -> Result<()> {
    let (mut search, mut table) =
        (Box::<Minimax<_, _, PLIES, 4_096>>::default(), vec![TableEntry::EMPTY; ENTRIES]);
    positions.into_iter().try_for_each(|position| {
        let best = search.find(game, &mut table, position.clone(), PLIES as u32)?;
        print(score(&position, &best), &N::name(best.play))
    })
}

/// Each position is searched afresh, so its answer does not depend on the lines before.
fn analyse(boards: Vec<chess::Board>, nodes: u32) -> Result<()> {
    let mut search = Box::<chess::Opponent<PLIES, { PLIES * chess::MOST_MOVES }>>::default();
    let mut table = vec![TableEntry::EMPTY; ENTRIES.min(nodes as usize)];
    boards.into_iter().try_for_each(|board| {
        search.clear_table();
        search.start(board, PLIES as u32)?;
        let Best { play, score, .. } =
            think_for(nodes, &mut search, &Chess::default(), &mut table)?;
        let mate = |plies: Option<u32>| plies.map_or(0, |it| MATE - it as i32);
        let score =
            score.estimate().unwrap_or(mate(score.plies_to_win()) - mate(score.plies_to_loss()));
        print(score, &Chess::name(play))
    })
}

/// Stops a search as soon as it has visited so many nodes.
fn think_for<const MOVES: usize>(
    nodes: u32,
    search: &mut chess::Opponent<PLIES, MOVES>,
    game: &Chess<'_>,
    table: &mut [TableEntry],
) -> Result<Best<chess::Move>> {
    loop {
        let left = nodes.saturating_sub(search.best().map_or(0, |best| best.nodes));
        if left == 0 {
            search.stop();
        }
        // No node costs less than its move.
        let credits = left.clamp(1, 10_000) * u32::from(game.play_credits());
        if let Poll::Ready(best) = search.step(game, table, &mut Budget::new(credits)) {
            return Ok(best?);
        }
    }
}

/// Every line is checked before the first is solved.
fn read_all<G: Game>(
    options: &Options,
    game: &G,
    read: fn(&str) -> Result<G::Position>,
) -> Result<Vec<G::Position>> {
    let file = options.file.display();
    let bytes = std::fs::read(&options.file).with_context(|| format!("cannot read {file}"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let mut positions = vec![];
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            let position = read(line).with_context(|| format!("{file}:{number}"))?;
            ensure!(game.outcome(&position).is_none(), "{file}:{number}: the game is already over");
            positions.push(position);
        }
    }
    ensure!(!positions.is_empty(), "{file} has no position");
    Ok(positions)
}

/// A position ends at a space or at punctuation.
fn first_word(text: &str) -> &str {
    text.split(|it: char| it.is_whitespace() || ",;#".contains(it)).next().unwrap_or(text)
}

fn read_columns(line: &str) -> Result<connect_four::Board> {
    let (mut board, word) = (connect_four::Board::default(), first_word(line));
    ensure!(!word.is_empty(), "expected the columns played, from 1 to 7");
    for (number, letter) in (1..).zip(word.chars()) {
        let Some(column @ 1..=7) = letter.to_digit(10) else {
            bail!("move {number} is {letter:?}, not a column from 1 to 7");
        };
        ensure!(ConnectFour.outcome(&board).is_none(), "the game is over before move {number}");
        ensure!(
            board.at(column as u8 - 1, 5).is_none(),
            "move {number} is into column {column}, which is full"
        );
        ConnectFour.play(&mut board, column as u8 - 1);
    }
    if board.discs() < 4 && word.len() < line.len() {
        eprintln!("note: only {word:?} of {line:?} is the position, and it may take hours");
    }
    Ok(board)
}

fn read_discs(line: &str) -> Result<othello::Board> {
    let (squares, mut black, mut white) = (first_word(line), 0, 0);
    let count = squares.chars().count();
    ensure!(count == 64, "expected 64 squares, not {count}");
    for (square, letter) in (0..).zip(squares.chars()) {
        match letter.to_ascii_uppercase() {
            'X' => black |= 1 << square,
            'O' => white |= 1 << square,
            '-' | '.' => {}
            _ => bail!("square {} is {letter:?}, not X, O or -", Othello::name(square)),
        }
    }
    match first_word(line[squares.len()..].trim_start()) {
        "X" | "x" => Ok(othello::Board::new(Side::First, black, white)),
        "O" | "o" => Ok(othello::Board::new(Side::Second, white, black)),
        _ => bail!("expected X or O after the squares, for the side to move"),
    }
}
