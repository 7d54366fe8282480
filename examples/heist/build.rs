//! Writes down which tile each cell shows, and moves the AI's code into IWRAM.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let map = tiled::Loader::new().load_tmx_map("museum.tmx")?;
    let topmost = |(x, y)| {
        map.layers().filter_map(|it| Some(it.as_tile_layer()?.get_tile(x, y)?.id())).last()
    };
    let cells = (0..map.height as i32).flat_map(|y| (0..map.width as i32).map(move |x| (x, y)));
    let tiles = Vec::from_iter(cells.map(|cell| topmost(cell).unwrap_or(0) as u8));
    fs::write(env::var("OUT_DIR")? + "/museum.tiles", tiles)?;

    println!("cargo::rustc-link-arg=-T{}/iwram.ld", env::var("CARGO_MANIFEST_DIR")?);
    for file in ["museum.tmx", "iwram.ld"] {
        println!("cargo::rerun-if-changed={file}");
    }
    Ok(())
}
