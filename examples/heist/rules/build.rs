//! Bakes the museum: its grid, its names, and the way to each hideout.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use nav_core::tactics::Signal;
use nav_core::{BakedGrid, Cell, Grid, Moves};
use thimble_bake::{Level, ReadOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let options = ReadOptions::new().with_solid("Walls");
    let level = Level::read_with("../museum.tmx", &options)?.with_moves(Moves::Four);
    level.files().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    fs::write(out.join("museum.grid"), level.bake_grid())?;
    fs::write(out.join("museum.rs"), level.constants())?;

    // The walls never move, so each hideout's signal can be spread now and kept in ROM.
    let (grid, mut distances) = (level.bake_grid(), Vec::new());
    let (grid, mut signal) = (BakedGrid::open(&grid)?, Signal::<1_024>::new());
    for &hideout in level.route("Hideouts").ok_or("museum.tmx has no line named Hideouts")? {
        signal.start(&grid, hideout, u8::MAX)?;
        signal.finish(&grid)?;
        let cells =
            (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y)));
        distances.extend(cells.map(|cell| signal.distance(cell).map_or(u8::MAX, |it| it as u8)));
    }
    Ok(fs::write(out.join("museum.distances"), distances)?)
}
