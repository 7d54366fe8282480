//! `bake`: a level in, ROM data out.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use thousands::Separable;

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
    let bytes = options
        .level
        .algo
        .get()
        .bake(&level)
        .with_context(|| options.input.display().to_string())?;
    files::write(&options.output, &bytes)?;
    writeln!(
        io::stdout(),
        "{}: {} bytes",
        options.output.display(),
        bytes.len().separate_with_commas()
    )?;
    Ok(Exit::Done)
}
