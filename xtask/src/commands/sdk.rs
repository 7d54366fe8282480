//! `sdk`: a folder that a game in C or C++ builds with, and needs no Rust for.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::budget::board::{self, BOARDS, GBA};
use crate::exit::Exit;
use crate::files;
use crate::sdk::{self, Platform};

const HEADERS: [&str; 3] =
    ["capi/include/thimble.h", "capi/include/thimble.hpp", "harness/include/thimble_meter.h"];

/// Write the headers, the static library, and files for CMake and Make, for a game in C or C++
#[derive(Args)]
pub(crate) struct Options {
    /// The board
    #[arg(long, value_parser = platforms(), ignore_case = true)]
    board: Platform,
    /// The folder to write. Other files in it are left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also take hexagons and teleporters, which makes every job on a grid a little larger
    #[arg(long)]
    full: bool,
}

fn platforms() -> impl TypedValueParser<Value = Platform> {
    let others = [
        PossibleValue::new("host").help("This computer, and the Playdate's simulator on it"),
        PossibleValue::new("playdate").help("A Cortex-M7 with hard floats, loaded at any address"),
    ];
    let boards = BOARDS.map(|board| PossibleValue::new(board.name).help(board.target));
    PossibleValuesParser::new(others.into_iter().chain(boards)).map(|name| {
        match &*name.to_lowercase() {
            "host" => Platform::Host,
            "playdate" => Platform::Playdate,
            name => Platform::Board(board::named(name)),
        }
    })
}

pub(crate) fn run(&Options { board, ref output, full }: &Options) -> Result<Exit> {
    ensure!(!output.exists() || output.is_dir(), "{} is not a folder", output.display());
    let is_apple = matches!(board, Platform::Host) && cfg!(target_vendor = "apple");
    let makefile = include_str!("../../templates/sdk/thimble.mk")
        .replace("DROP_UNUSED", if is_apple { "-dead_strip" } else { "--gc-sections" });
    let mut contents = vec![
        (output.join("thimble.mk"), makefile.into_bytes()),
        (output.join("thimble.cmake"), include_bytes!("../../templates/sdk/thimble.cmake").into()),
        (output.join("lib/libthimble.a"), sdk::library(board, full)?),
    ];
    let iwram = output.join("lib/libthimble-iwram.a");
    let has_iwram = board.name() == GBA.name;
    if has_iwram {
        contents.push((iwram.clone(), sdk::library(Platform::Iwram, full)?));
    }
    for header in HEADERS {
        let path = sdk::source()?.join(header);
        let text = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        contents.push((output.join("include").join(path.file_name().unwrap_or_default()), text));
    }
    ["include", "lib"].iter().try_for_each(|folder| files::create_dir(&output.join(folder)))?;
    files::write_all(contents)?;
    if !has_iwram && iwram.exists() {
        fs::remove_file(&iwram).with_context(|| format!("cannot remove {}", iwram.display()))?;
    }
    eprintln!("Wrote Thimble for the {} to {}", board.name(), output.display());
    Ok(Exit::Done)
}
