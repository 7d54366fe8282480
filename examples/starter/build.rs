//! Bakes the level whenever it is saved.

use std::error::Error;
use std::{env, fs};

use thimble_bake::{Level, ReadOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::read_with("level.tmx", &ReadOptions::new().with_solid("Walls"))?;
    let out = env::var("OUT_DIR")?;
    fs::write(format!("{out}/level.bits"), level.bake_bit_grid())?;
    fs::write(format!("{out}/level.rs"), level.constants())?;
    level.files().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    level.warnings().iter().for_each(|warning| println!("cargo::warning={warning}"));
    Ok(())
}
