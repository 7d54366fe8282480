//! `budget --map`: writes a firmware package for one level and its queries.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nav_core::{Grid, SearchError};
use thimble_bake::{Level, Query};
use thousands::Separable;

use super::board::Board;
use super::config::{Limits, Workload};
use crate::algo::{Algo, Memory};
use crate::exit::OutOfMemory;
use crate::files;

/// No piece of the library's work takes longer, so a frame overshoots by no more.
const PIECE_CYCLES: u64 = 5_000;

pub(crate) struct Request<'a> {
    pub(crate) map: &'a Path,
    pub(crate) scen: &'a Path,
    pub(crate) level: Level,
    pub(crate) queries: Vec<Query>,
    pub(crate) algo: Algo,
    /// Search a plain array of tiles, not a baked grid.
    pub(crate) tiles: bool,
}

pub(crate) fn generate(request: &Request<'_>, board: &dyn Board, dir: &Path) -> Result<Workload> {
    let (Request { map, level, algo, .. }, spec) = (request, board.spec());
    ensure!(
        !request.tiles || algo.get().reads_tiles(),
        "--algo {} reads only its own baked data; leave out --tiles",
        algo.name()
    );
    let baked = algo.get().bake(level).with_context(|| map.display().to_string())?.bytes;
    let memory = size_memory(request, &baked)?;
    let (bytes, grid) = if request.tiles {
        let (width, moves) =
            (level.width(), format!("{:?}", level.moves()).replace('(', "(Corners::"));
        let tiles = level.tiles().iter().map(|&open| u8::from(!open)).collect();
        (
            tiles,
            format!("TileMap::new(bytes, {width}, |&tile| tile == 0).with_moves(Moves::{moves})"),
        )
    } else {
        (baked, "BakedGrid::open(bytes).ok().unwrap()".into())
    };
    for (what, needed, room) in
        [("RAM", memory.bytes, spec.ram.len()), ("flash", bytes.len(), spec.flash.len())]
    {
        if needed > room {
            let [needed, room] = [needed, room].map(|bytes| bytes.separate_with_commas());
            bail!(OutOfMemory(format!(
                "{}: {} needs {needed} bytes of {what}, and the {} has {room}",
                map.display(),
                algo.name(),
                spec.name
            )));
        }
    }

    let frame = spec.frame_cycles / 10;
    let mut source = format!(
        "use nav_core::{{search::*, *}};\npub const FRAME_CREDITS: u32 = {};\n",
        frame - PIECE_CYCLES
    );
    if algo.get().reads_tiles() {
        writeln!(source, "pub fn grid(bytes: &[u8]) -> impl Grid {{ {grid} }}")?;
    }
    for (name, declaration) in &memory.types {
        writeln!(source, "pub type {name} = {declaration};")?;
        eprintln!("For these queries, declare {declaration}");
    }
    let ends = request
        .queries
        .iter()
        .flat_map(|Query { start, goal, .. }| [start.x, start.y, goal.x, goal.y]);
    for (name, content) in [
        ("Cargo.toml", manifest().into_bytes()),
        ("src/main.rs", include_bytes!("../../templates/main.rs").into()),
        ("src/algo.rs", algo.get().template().into()),
        ("src/level.rs", source.into_bytes()),
        ("src/level.bin", bytes),
        ("src/queries.bin", ends.flat_map(u16::to_le_bytes).collect()),
    ] {
        files::update(&dir.join(name), content)?;
    }
    Ok(Workload {
        name: algo.name(),
        package: dir.into(),
        bin: "thimble-map".into(),
        limits: Limits { frame: Some(frame), piece: Some(PIECE_CYCLES), ..Limits::default() },
    })
}

/// Answers every query on the host, to see how much memory they take.
fn size_memory(request: &Request<'_>, baked: &[u8]) -> Result<Memory> {
    let Request { scen, level, queries, algo, .. } = request;
    let mut solver = algo.get().solver(level, baked)?;
    for query in queries {
        let message = |why| format!("{}:{}: {why}", scen.display(), query.line);
        match solver.solve(query.start, query.goal) {
            Ok(_) | Err(SearchError::NoPath) => {}
            Err(why) if why.is_out_of_memory() => bail!(OutOfMemory(message(why))),
            Err(why) => bail!(message(why)),
        }
    }
    Ok(solver.memory())
}

fn manifest() -> String {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let path = |name| toml::Value::from(checkout.join(name).display().to_string()).to_string();
    include_str!("../../templates/Cargo.toml.in")
        .replace("NAV_CORE", &path("nav-core"))
        .replace("HARNESS", &path("harness"))
}
