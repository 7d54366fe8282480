//! The example games in a terminal.

#![forbid(unsafe_code)]

mod notation;
mod play;
mod solve;

use std::process::ExitCode;

use clap::Parser;

/// Play against Thimble, or have it solve positions.
///
/// Exit status: 0 done, 2 bad input.
#[derive(Parser)]
#[command(version)]
enum Command {
    Play(play::Options),
    Solve(solve::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Play(options) => play::run(&options),
        Command::Solve(options) => solve::run(&options),
    };
    let is_unread = |it: &std::io::Error| it.kind() == std::io::ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_unread) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
