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
    fs::write(out.join("town.indexed"), town()?.bake_indexed()?)?;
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
