//! `bake`: a level in, ROM data out.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::level::LevelOptions;
use crate::exit::Exit;
use crate::files;

/// Write the ROM data that an algorithm needs, and print its size
#[derive(Args)]
pub(crate) struct Options {
    /// A Moving AI .map file
    input: PathBuf,
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    files::ensure_distinct(&options.output, &options.input)?;
    let level = options.level.read(&options.input)?;
    let baked = options
        .level
        .algo
        .get()
        .bake(&level)
        .with_context(|| options.input.display().to_string())?;
    files::write(&options.output, &baked.bytes)?;
    writeln!(io::stdout(), "{}: {}", options.output.display(), baked.report)?;
    Ok(Exit::Done)
}
