//! Thimble's command line: `cargo xtask` in the checkout, `cargo thimble` once installed.

#![forbid(unsafe_code)]

// Its `eprintln!` does not panic when the reader of a pipe has gone.
#[macro_use(eprintln)]
extern crate anstream;

mod algo;
mod animation;
mod budget;
mod commands;
mod exit;
mod files;
mod loaded;
mod paper;
mod picture;
mod progress;
mod sdk;
mod sketch;
mod view;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::Exit;

/// Bake levels, try paths, crowds and plans, and check flash, RAM, stack and cycles on emulated boards.
///
/// Exit status: 0 done, 1 a budget is broken, a crowd is jammed or there is no plan, 2 bad input, 3 out of memory.
#[derive(Parser)]
#[command(name = "cargo-thimble", bin_name = bin_name(), version)]
enum Command {
    Budget(commands::budget::Options),
    Path(commands::path::Options),
    Crowd(commands::crowd::Options),
    Bake(commands::bake::Options),
    Plan(commands::plan::Options),
    Rom(commands::rom::Options),
    Sdk(commands::sdk::Options),
    View(commands::view::Options),
}

/// Cargo passes `cargo thimble …` on with the word "thimble" first.
fn is_installed() -> bool {
    std::env::args_os().nth(1).is_some_and(|word| word == "thimble")
}

fn bin_name() -> &'static str {
    if is_installed() { "cargo thimble" } else { "cargo xtask" }
}

fn main() -> ExitCode {
    if let Some(status) = budget::rustc::run_if_wrapping() {
        return status.unwrap_or_else(|error| Exit::report(&error).into());
    }
    let result = match Command::parse_from(std::env::args_os().skip(is_installed().into())) {
        Command::Budget(options) => commands::budget::run(&options),
        Command::Path(options) => commands::path::run(&options),
        Command::Crowd(options) => commands::crowd::run(&options),
        Command::Bake(options) => commands::bake::run(&options),
        Command::Plan(options) => commands::plan::run(&options),
        Command::Rom(options) => commands::rom::run(&options),
        Command::Sdk(options) => commands::sdk::run(&options),
        Command::View(options) => commands::view::run(&options),
    };
    result.unwrap_or_else(|error| Exit::report(&error)).into()
}
