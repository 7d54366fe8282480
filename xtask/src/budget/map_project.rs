//! `budget --map`: writes a firmware package for one level and its queries.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::MetadataCommand;
use nav_core::{Point, SearchError};
use thousands::Separable;

use super::board::Board;
use super::config::{Cache, Credits, Limits, Workload};
use crate::algo::{Engine, Firmware, Memory};
use crate::exit::OutOfMemory;
use crate::files;

/// No piece of the library's work takes more busy cycles on the RP2040.
const PIECE_CYCLES: u64 = 5_000;

/// What `--in-ram` moves: the library's code, and the templates' code and statics.
const HOT: [&str; 2] = ["nav_core", "thimble_map::algo"];

pub(crate) struct Request<'a> {
    pub(crate) map: &'a Path,
    pub(crate) scen: &'a Path,
    pub(crate) name: String,
    pub(crate) engine: &'a dyn Engine,
    /// Each with its line.
    pub(crate) queries: Vec<(usize, [Point; 2])>,
    /// Search a plain array of tiles, not a baked grid.
    pub(crate) tiles: bool,
    /// Move the search and its memory into the board's fastest RAM.
    pub(crate) in_ram: bool,
}

pub(crate) fn generate(request: &Request<'_>, board: &Board, dir: &Path) -> Result<Workload> {
    let Request { map, name, engine, .. } = request;
    ensure!(
        !request.tiles || engine.reads_tiles(),
        "--algo {name} reads only its own baked data; leave out --tiles"
    );
    let baked = engine.bake().with_context(|| map.display().to_string())?.bytes;
    let (memory, queries) = size_memory(request, &baked)?;
    let Firmware { template, source, level, weights } = engine.firmware(baked, request.tiles);
    for (what, needed, room) in [
        ("RAM", memory.bytes, board.ram.len()),
        ("flash", level.len() + weights.len(), board.flash.len()),
    ] {
        if room > 0 && needed > room {
            let [needed, room] = [needed, room].map(|bytes| bytes.separate_with_commas());
            bail!(OutOfMemory(format!(
                "{}: {name} needs {needed} bytes of {what}, and the {} has {room}",
                map.display(),
                board.name
            )));
        }
    }

    let limits = board.timer.map_or_else(Limits::default, |timer| Limits {
        frame: Some(timer.frame / 10),
        piece: Some(PIECE_CYCLES * timer.per_credit),
        ..Limits::default()
    });
    // Where the search for the credits that fit begins.
    let credits = board.timer.map_or(200_000, |it| it.frame / 10 / it.per_credit - PIECE_CYCLES);
    let mut source = format!(
        "#![allow(dead_code)]\nuse nav_core::{{search::*, *}};\npub const FRAME_CREDITS: u32 = {credits};\n{source}"
    );
    for (name, declaration) in &memory.types {
        writeln!(source, "pub type {name} = {declaration};")?;
        eprintln!("For these queries, declare {declaration}");
    }
    for (name, content) in [
        ("Cargo.toml", manifest()?.into_bytes()),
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
        limits,
        credits: Credits::Fitted,
        cache: Cache::default(),
        in_ram: if request.in_ram { HOT.map(String::from).into() } else { Vec::new() },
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

/// Names the crates that this tool was built beside, or else those of the project that it is run in.
fn manifest() -> Result<String> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut folders = ["nav-core", "harness", "budget-core"].map(|folder| checkout.join(folder));
    let is_beside = folders.iter().all(|folder| folder.join("Cargo.toml").is_file());
    if !is_beside {
        let advice = "run --map in a project that depends on nav-core and thimble-harness";
        let packages = MetadataCommand::new().exec().context(advice)?.packages;
        for (folder, name) in folders.iter_mut().zip(["nav-core", "thimble-harness", "budget-core"])
        {
            let package = packages.iter().find(|package| package.name == name).context(advice)?;
            *folder = package.manifest_path.with_file_name("").into();
        }
    }
    let [nav_core, harness, budget_core] =
        folders.map(|it| toml::Value::from(it.display().to_string()).to_string());
    let template = include_str!("../../templates/Cargo.toml.in");
    let mut manifest = template.replace("NAV_CORE", &nav_core).replace("HARNESS", &harness);
    // A packaged crate names what it depends on by version alone.
    if !is_beside {
        write!(manifest, "\n[patch.crates-io]\nbudget-core = {{ path = {budget_core} }}\n")?;
    }
    Ok(manifest)
}
