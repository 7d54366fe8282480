//! `play`: a person against the search.

use std::io::{self, Write};

use adversary_core::{Difficulty, Game, History, Minimax, MonteCarlo, Outcome, Side, TableEntry};
use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use thimble_games::checkers::Checkers;
use thimble_games::chess::{Chess, MOST_MOVES};
use thimble_games::connect_four::{Alert, ConnectFour};
use thimble_games::othello::Othello;
use thimble_games::race::Race;
use thimble_games::tic_tac_toe::TicTacToe;

use crate::notation::Notation;

/// Play a game. Type a move at each turn, or `quit`
#[derive(Args)]
pub(crate) struct Options {
    #[arg(ignore_case = true)]
    game: Name,
    /// How well Thimble plays, from 0 to 100
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u8).range(..=100))]
    difficulty: u8,
    /// Repeat a game's mistakes, choices and dice
    #[arg(long)]
    seed: Option<u32>,
    /// Let Thimble begin
    #[arg(long)]
    second: bool,
    /// Search by Monte Carlo, not by minimax
    #[arg(long)]
    monte_carlo: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    #[value(alias = "tictactoe")]
    TicTacToe,
    #[value(alias = "connect-four")]
    Connect4,
    Othello,
    Checkers,
    Chess,
    #[value(alias = "dice")]
    Race,
}

const PLAYOUTS: u32 = 20_000;

pub(crate) fn run(options: &Options) -> Result<()> {
    match options.game {
        Name::TicTacToe => play(&TicTacToe, options, |it, _| it.think(&TicTacToe)),
        Name::Connect4 => play(&ConnectFour, options, |it, _| it.think_by(&ConnectFour, &Alert)),
        Name::Othello => play(&Othello, options, |it, _| it.think(&Othello)),
        Name::Checkers => {
            play(&Checkers::default(), options, |it, history| it.think(&Checkers { history }))
        }
        Name::Chess => play(&Chess::default(), options, |it, history| {
            it.think(&Chess { history, varies: true })
        }),
        Name::Race => play(&Race, options, |it, _| it.think(&Race)),
    }
}

struct Match<P, M> {
    position: P,
    minimax: Box<Minimax<P, M, 24, { 24 * MOST_MOVES }, History<{ 12 * 64 }>>>,
    table: Vec<TableEntry>,
    monte_carlo: Option<Box<MonteCarlo<P, M, 10_000, MOST_MOVES>>>,
}

/// A move, and what the search says of it.
type Thought<M> = Result<(M, String)>;

impl<P: Clone, M: Copy + PartialEq> Match<P, M> {
    fn think<G: Notation<Position = P, Move = M>>(&mut self, game: &G) -> Thought<M> {
        self.think_by(game, game)
    }

    /// With other rules for Monte Carlo.
    fn think_by<G: Notation<Position = P, Move = M>>(
        &mut self,
        game: &G,
        playing_out: &impl Game<Position = P, Move = M>,
    ) -> Thought<M> {
        if let Some(search) = &mut self.monte_carlo {
            let it = search.find(playing_out, self.position.clone(), PLAYOUTS)?;
            let odds = it.wins_per_mille.map_or(String::new(), |it| format!("{}% after ", it / 10));
            return Ok((it.play, format!("{odds}{} playouts", it.playouts)));
        }
        let it = self.minimax.find(game, &mut self.table, self.position.clone(), G::DEPTH)?;
        let line = names::<G>(self.minimax.line());
        Ok((it.play, format!("{} at depth {}, {} nodes: {line}", it.score, it.depth, it.nodes)))
    }
}

fn names<G: Notation>(moves: &[G::Move]) -> String {
    Vec::from_iter(moves.iter().map(|&play| G::name(play))).join(" ")
}

fn play<G: Notation>(
    game: &G,
    options: &Options,
    think: impl Fn(&mut Match<G::Position, G::Move>, &[u64]) -> Thought<G::Move>,
) -> Result<()> {
    let (seed, difficulty) =
        (options.seed.unwrap_or_else(|| fastrand::u32(..)), Difficulty::new(options.difficulty));
    let mut state = Match {
        position: G::Position::default(),
        minimax: Box::default(),
        table: vec![TableEntry::EMPTY; 1 << 20],
        monte_carlo: options.monte_carlo.then(Box::default),
    };
    state.minimax.set_difficulty(difficulty);
    state.minimax.set_seed(seed);
    if let Some(search) = &mut state.monte_carlo {
        search.set_difficulty(difficulty);
        search.set_seed(seed);
    }
    let person = if options.second { Side::Second } else { Side::First };
    let (mut out, mut dice, mut history) =
        (io::stdout(), fastrand::Rng::with_seed(seed.into()), vec![]);
    writeln!(out, "{} You are {}. The seed is {seed}.", G::HELP, G::player(person))?;
    let outcome = loop {
        let position = &state.position.clone();
        let is_third_time = game.reversible_plies(position) > 0
            && history.iter().filter(|&&key| Some(key) == game.key(position)).count() >= 2;
        if let Some(outcome) = game.outcome(position).or(is_third_time.then_some(Outcome::Draw)) {
            break outcome;
        }
        let moves =
            Vec::from_iter(game.legal_moves::<MOST_MOVES>(position).context("too many moves")?);
        let play = if game.is_chance(position) {
            let tickets =
                moves.iter().flat_map(|&roll| vec![roll; game.weight(position, roll).into()]);
            let roll = dice.choice(Vec::from_iter(tickets)).context("there is no roll")?;
            writeln!(out, "{} rolls {}.", G::player(game.side(position)), G::name(roll))?;
            roll
        } else if game.side(position) == person {
            write!(out, "\n{}", G::picture(position))?;
            let Some(play) = ask::<G>(&moves, &mut out)? else { return Ok(()) };
            play
        } else {
            let (play, why) = think(&mut state, &history)?;
            writeln!(out, "Thimble plays {} ({why}).", G::name(play))?;
            play
        };
        history.extend(game.key(position));
        game.play(&mut state.position, play);
    };
    let verdict = outcome
        .winner()
        .map_or("It is a draw", |side| if side == person { "You win" } else { "Thimble wins" });
    let margin = if let Outcome::WinBy(_, points) = outcome {
        format!(" by {points}")
    } else {
        String::new()
    };
    Ok(writeln!(out, "\n{}{verdict}{margin}.", G::picture(&state.position))?)
}

/// `None` if the person has left.
fn ask<G: Notation>(moves: &[G::Move], out: &mut impl Write) -> Result<Option<G::Move>> {
    let plain = |text: &str| text.to_uppercase().replace(|it: char| !it.is_alphanumeric(), "");
    loop {
        write!(out, "Your move ({}): ", names::<G>(moves))?;
        out.flush()?;
        let Some(typed) = io::stdin().lines().next().transpose()?.map(|line| plain(&line)) else {
            return Ok(writeln!(out).map(|()| None)?);
        };
        let play = moves.iter().copied().find(|&play| plain(&G::name(play)) == typed);
        if play.is_some() || typed == "QUIT" || typed == "Q" {
            return Ok(play);
        }
        writeln!(out, "That is not one of the moves.")?;
    }
}
