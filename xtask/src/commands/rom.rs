//! `rom`: builds a game written on `agb` into a cartridge image, with a stable toolchain.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use thousands::Separable;

use crate::budget::board::{GBA, cartridge};
use crate::budget::cargo::{Cargo, Target};
use crate::exit::Exit;
use crate::files;

/// Build a Game Boy Advance game that uses `agb` into a .gba file
#[derive(Args)]
pub(crate) struct Options {
    /// The game's folder, which holds its Cargo.toml
    package: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(crate) fn run(Options { package, output }: &Options) -> Result<Exit> {
    let shown = package.display();
    ensure!(package.join("Cargo.toml").is_file(), "there is no Cargo.toml in {shown}");
    let cargo = Cargo::new(package, &GBA)?;
    eprintln!("Building {shown} for the gba");
    // The linker looks in the workspace's folder first, so a gba.ld there replaces agb's own.
    let program = cargo.program(Target::Board(&[]), &[], &["-Clink-arg=-Tgba.ld"]);
    let image = cargo.image(&program.with_context(|| format!("{shown} does not build"))?)?;
    let rom = cartridge(&image, &output.file_stem().unwrap_or_default().to_string_lossy())?;
    files::write(output, &rom)?;
    eprintln!("Wrote {}: {} bytes", output.display(), rom.len().separate_with_commas());
    Ok(Exit::Done)
}
