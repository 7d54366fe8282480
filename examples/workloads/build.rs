//! Bakes the levels that the workloads run on.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use thimble_bake::{Graph, Level, NodeId, Point};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=levels");
    let keep = Level::read("levels/keep.map")?;
    fs::write(out.join("keep.grid"), keep.bake_grid())?;
    fs::write(
        out.join("keep.tiles"),
        keep.tiles().iter().map(|&open| u8::from(!open)).collect::<Vec<_>>(),
    )?;
    fs::write(out.join("keep.bits"), keep.bake_bit_grid())?;
    fs::write(out.join("keep.rooms"), keep.bake_rooms(8)?)?;
    // Puddles four cells across, of weights from 1 to 5.
    let mud =
        (0..64 * 48).map(|at: u32| 1 + ((at % 64 / 4 * 7 + at / 256 * 13).pow(2) % 11 % 5) as u8);
    fs::write(out.join("keep.mud"), Vec::from_iter(mud))?;
    fs::write(out.join("plain.bits"), Level::from_fn(512, 512, |_| true)?.bake_bit_grid())?;

    let mut town = town()?;
    fs::write(out.join("town.indexed"), town.bake_indexed()?)?;
    // With its streets, the square in the middle then has over 200 links.
    (0..200).try_for_each(|node| town.connect(NodeId(500), NodeId(5 * node + 1)))?;
    fs::write(out.join("town.waypoints"), town.bake_waypoints()?)?;
    Ok(())
}

/// 1,000 crossings of crooked streets, some of them closed. The last crossing is cut off.
fn town() -> Result<Graph, Box<dyn Error>> {
    const COLUMNS: u32 = 40;
    const CROSSINGS: u32 = 1_000;
    let mut graph = Graph::new();
    for node in 0..CROSSINGS {
        let (column, row) = (node % COLUMNS, node / COLUMNS);
        let (x, y) = (10 * column + node * node % 7, 10 * row + node * node % 5);
        graph.add_node(Point::from_units(x as i16, y as i16));
    }
    for node in 0..CROSSINGS - 1 {
        if node % COLUMNS > 0 && node % 11 != 0 {
            graph.connect(NodeId(node), NodeId(node - 1))?;
        }
        if node >= COLUMNS && node % 3 != 0 {
            graph.connect(NodeId(node), NodeId(node - COLUMNS))?;
        }
    }
    Ok(graph)
}
