//! Writes the firmware package for one level: a program for each algorithm.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use nav_core::{Cell, Grid, Point};

use super::{Candidate, Request};
use crate::algo::Engine;
use crate::budget::config::{Cache, Credits, Limits, Workload};
use crate::files;

/// No piece of the library's work takes more busy cycles on the RP2040.
const PIECE_CYCLES: u64 = 5_000;

/// What one program reads.
pub(super) struct Data {
    level: Vec<u8>,
    weights: Vec<u8>,
}

impl Data {
    /// The searches of a grid read its walls and its weights apart.
    pub(super) fn new(Candidate { loaded, baked }: &Candidate, tiles: bool) -> Self {
        let Engine::OnCells(level, _) = &loaded.engine else {
            return Self { level: baked.clone(), weights: Vec::new() };
        };
        let cells =
            (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Cell::new(x, y)));
        let reads_weights =
            level.has_weights() && loaded.engine.types(Default::default()).is_some();
        Self {
            level: match loaded.algo.reads_tiles() {
                true if tiles => level.tiles().iter().map(|&open| u8::from(!open)).collect(),
                true => level.clone().without_weights().bake_grid(),
                false => baked.clone(),
            },
            weights: cells.filter(|_| reads_weights).map(|cell| level.weight(cell)).collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.level.len() + self.weights.len()
    }
}

/// How many bytes a query takes in the firmware.
pub(super) const fn query_bytes(is_on_grid: bool) -> usize {
    if is_on_grid { 8 } else { 16 }
}

/// `types` are the pathfinder and the route, if it has them.
pub(super) fn write_program(
    request: &Request<'_>,
    candidate: &Candidate,
    (types, queries): (Option<&[String; 2]>, &[[Point; 2]]),
    dir: &Path,
) -> Result<Workload> {
    let (loaded, timer) = (&candidate.loaded, request.board.timer);
    let limits = timer.map_or_else(Limits::default, |timer| Limits {
        frame: Some(timer.frame / 10),
        piece: Some(PIECE_CYCLES * timer.per_credit),
        ..Limits::default()
    });
    // Where the search for the credits that fit begins.
    let credits = timer.map_or(200_000, |it| it.frame / 10 / it.per_credit - PIECE_CYCLES);
    let (name, is_on_grid) = (loaded.algo.name(), loaded.algo.is_on_grid());
    let (reader, bytes) =
        (if is_on_grid { "cell_at" } else { "point_at" }, query_bytes(is_on_grid) / 2);
    let mut source = format!(
        "{}
        pub const FRAME_CREDITS: u32 = {credits};
        pub fn end(bytes: &[u8; {bytes}]) -> Point {{ {reader}(bytes) }}
        pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = [Point; 2]>) {{
            let weights: &[u8] = include_bytes!(\"weights.bin\");
            {}
        }}\n",
        include_str!("../../../templates/algo.rs"),
        loaded.engine.source(request.tiles)
    );
    source.extend(
        types.map(|[finder, route]| format!("type Finder = {finder};\ntype Kept = {route};\n")),
    );
    source.extend(loaded.level.as_ref().map(|level| level.constants()));
    let encode = |&Point { x, y }: &Point| match is_on_grid {
        true => [x, y].map(|at| ((at / Point::UNIT) as u16).to_le_bytes()).concat(),
        false => [x, y].map(i32::to_le_bytes).concat(),
    };
    let Data { level, weights } = Data::new(candidate, request.tiles);
    for (file, content) in [
        ("main.rs", include_bytes!("../../../templates/main.rs").into()),
        ("algo.rs", source.into_bytes()),
        ("level.bin", level),
        ("weights.bin", weights),
        ("queries.bin", queries.as_flattened().iter().flat_map(encode).collect()),
    ] {
        files::update(&dir.join(&name).join(file), content)?;
    }
    // The library's code, and the template's code and statics.
    let hot = ["nav_core".into(), format!("map_{name}::algo")];
    Ok(Workload {
        package: dir.into(),
        bin: format!("map-{name}"),
        sources: Vec::new(),
        includes: Vec::new(),
        is_full: false,
        limits,
        credits: Credits::Fitted,
        cache: Cache::default(),
        in_ram: if request.in_ram { hot.into() } else { Vec::new() },
        name,
    })
}

pub(super) fn write_manifest(workloads: &[Workload], dir: &Path) -> Result<()> {
    let mut manifest = manifest()?;
    for Workload { name, bin, .. } in workloads {
        write!(manifest, "\n[[bin]]\nname = \"{bin}\"\npath = \"{name}/main.rs\"\n")?;
    }
    files::update(&dir.join("Cargo.toml"), manifest)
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
    let template = include_str!("../../../templates/Cargo.toml.in");
    let mut manifest = template.replace("NAV_CORE", &nav_core).replace("HARNESS", &harness);
    // A packaged crate names what it depends on by version alone.
    if !is_beside {
        write!(manifest, "\n[patch.crates-io]\nbudget-core = {{ path = {budget_core} }}\n")?;
    }
    Ok(manifest)
}
