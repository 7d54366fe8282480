//! `view`: a page on which to try a level.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::level::LevelOptions;
use crate::exit::Exit;
use crate::{files, view};

/// Write a web page on which to try searches, crowds, reach and sight on a level
#[derive(Args)]
pub(crate) struct Options {
    /// A Tiled map, an LDtk project, a CSV grid, a Moving AI map or a text picture
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// The page. It is one file, which opens from disk
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn run(Options { input, output, level }: &Options) -> Result<Exit> {
    let loaded = level.load(input)?;
    loaded.ensure_distinct(output, [input])?;
    let title = input.file_name().unwrap_or_default().to_string_lossy();
    let page = view::page(&title, &loaded).with_context(|| input.display().to_string())?;
    files::write(output, page)?;
    eprintln!("Wrote {}. Open it in a browser.", output.display());
    Ok(Exit::Done)
}
