//! `budget --map`: writes a firmware package for one level and its queries.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nav_core::{Point, SearchError};
use thousands::Separable;

use super::board::Board;
use super::config::{Limits, Workload};
use crate::algo::{Engine, Firmware, Memory};
use crate::exit::OutOfMemory;
use crate::files;

/// No piece of the library's work takes longer, so a frame overshoots by no more.
const PIECE_CYCLES: u64 = 5_000;

pub(crate) struct Request<'a> {
    pub(crate) map: &'a Path,
    pub(crate) scen: &'a Path,
    pub(crate) name: String,
    pub(crate) engine: &'a dyn Engine,
    /// Each with its line.
    pub(crate) queries: Vec<(usize, [Point; 2])>,
    /// Search a plain array of tiles, not a baked grid.
    pub(crate) tiles: bool,
}

pub(crate) fn generate(request: &Request<'_>, board: &dyn Board, dir: &Path) -> Result<Workload> {
    let (Request { map, name, engine, .. }, spec) = (request, board.spec());
    ensure!(
        !request.tiles || engine.reads_tiles(),
        "--algo {name} reads only its own baked data; leave out --tiles"
    );
    let baked = engine.bake().with_context(|| map.display().to_string())?.bytes;
    let (memory, queries) = size_memory(request, &baked)?;
    let Firmware { template, source, level, weights } = engine.firmware(baked, request.tiles);
    for (what, needed, room) in [
        ("RAM", memory.bytes, spec.ram.len()),
        ("flash", level.len() + weights.len(), spec.flash.len()),
    ] {
        if needed > room {
            let [needed, room] = [needed, room].map(|bytes| bytes.separate_with_commas());
            bail!(OutOfMemory(format!(
                "{}: {name} needs {needed} bytes of {what}, and the {} has {room}",
                map.display(),
                spec.name
            )));
        }
    }

    let frame = spec.frame_cycles / 10;
    let mut source = format!(
        "#![allow(dead_code)]\nuse nav_core::{{search::*, *}};\npub const FRAME_CREDITS: u32 = {};\n{source}",
        frame - PIECE_CYCLES
    );
    for (name, declaration) in &memory.types {
        writeln!(source, "pub type {name} = {declaration};")?;
        eprintln!("For these queries, declare {declaration}");
    }
    for (name, content) in [
        ("Cargo.toml", manifest().into_bytes()),
        ("src/main.rs", include_bytes!("../../templates/main.rs").into()),
        ("src/algo.rs", template.into()),
        ("src/level.rs", source.into_bytes()),
        ("src/level.bin", level),
        ("src/weights.bin", weights),
        ("src/queries.bin", queries),
    ] {
        files::update(&dir.join(name), content)?;
    }
    Ok(Workload {
        name: name.clone(),
        package: dir.into(),
        bin: "thimble-map".into(),
        limits: Limits { frame: Some(frame), piece: Some(PIECE_CYCLES), ..Limits::default() },
    })
}

/// Answers every query on the host. Returns how much memory they take, and them as bytes.
fn size_memory(request: &Request<'_>, baked: &[u8]) -> Result<(Memory, Vec<u8>)> {
    let (mut router, mut encoded) = (request.engine.router(baked)?, Vec::new());
    for &(line, [start, goal]) in &request.queries {
        let message = |why| format!("{}:{line}: {why}", request.scen.display());
        match router.route(start, goal) {
            Ok(_) | Err(SearchError::NoPath) => {}
            Err(why) if why.is_out_of_memory() => bail!(OutOfMemory(message(why))),
            Err(why) => bail!(message(why)),
        }
        encoded.extend([router.encode(start), router.encode(goal)].concat());
    }
    Ok((router.memory(), encoded))
}

fn manifest() -> String {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let path = |name| toml::Value::from(checkout.join(name).display().to_string()).to_string();
    include_str!("../../templates/Cargo.toml.in")
        .replace("NAV_CORE", &path("nav-core"))
        .replace("HARNESS", &path("harness"))
}
