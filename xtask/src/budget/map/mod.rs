//! `budget --map`: sizes each algorithm's memory on the host, and makes firmware of it for one level.

mod comparison;
mod package;
mod queries;
mod sizing;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use nav_core::Point;
use serde::Serialize;
use thousands::Separable;

pub(crate) use self::comparison::comparison;
use self::package::Data;
use self::sizing::{MARGIN_PERCENT, Sizer, TRIALS, WALLED_IN};
use super::board::Board;
use super::config::Workload;
use crate::algo::{Algo, Capacities};
use crate::commands::level::LevelOptions;
use crate::exit::OutOfMemory;
use crate::loaded::{Loaded, Typed};
use crate::progress;

pub(crate) struct Request<'a> {
    pub(crate) map: &'a Path,
    pub(crate) scen: Option<&'a Path>,
    pub(crate) board: &'a Board,
    /// Search a plain array of tiles, not a baked grid.
    pub(crate) tiles: bool,
    /// Move the search and its memory into the board's fastest RAM.
    pub(crate) in_ram: bool,
}

/// What the host learnt of one algorithm.
#[derive(Clone, Serialize)]
pub(crate) struct Routes {
    queries: usize,
    /// The mean over the queries that have a route.
    length: Option<f64>,
    /// The pathfinder and the route: none for a table.
    declare: Vec<String>,
    /// What the queries take in the firmware, which a game would not.
    #[serde(skip)]
    query_bytes: usize,
}

/// An algorithm that suits the level, and its data.
struct Candidate {
    loaded: Loaded,
    baked: Vec<u8>,
}

/// Writes a package into `dir`. Returns its workloads, and their routes by name.
pub(crate) fn prepare(
    request: &Request<'_>,
    options: &LevelOptions,
    dir: &Path,
) -> Result<(Vec<Workload>, HashMap<String, Routes>)> {
    let (map, is_for_all) = (request.map.display().to_string(), options.is_for_all());
    // In a comparison, an algorithm that does not suit is only left out.
    let left_out = |algo: Algo, why: anyhow::Error| match is_for_all {
        true => {
            eprintln!("note: {} is left out: {why:#}", algo.name());
            Ok(())
        }
        false => Err(why),
    };
    let mut candidates = Vec::new();
    if is_for_all {
        let file = options.read(request.map)?;
        for &algo in Algo::value_variants().iter().filter(|&&algo| algo != Algo::All) {
            let limit = Some(request.board.flash.len() as u32).filter(|&bytes| bytes > 0);
            match options.prepare(&file, algo).and_then(|it| Candidate::new(request, it, limit)) {
                Ok(candidate) => candidates.push(candidate),
                Err(why) => left_out(algo, why)?,
            }
        }
    } else {
        candidates
            .push(Candidate::new(request, options.load(request.map)?, None).context(map.clone())?);
    }
    ensure!(!candidates.is_empty(), "{map}: no algorithm suits this level with these options");
    let queries = queries::to_measure(request, &candidates)?;
    let (mut workloads, mut survey) = (Vec::new(), HashMap::new());
    for candidate in &candidates {
        match candidate.program(request, &queries, dir) {
            Ok((workload, routes)) => {
                survey.insert(workload.name.clone(), routes);
                workloads.push(workload);
            }
            Err(why) => left_out(candidate.loaded.algo, why)?,
        }
    }
    ensure!(
        !workloads.is_empty(),
        "{map}: no algorithm answers these queries on the {}",
        request.board.name
    );
    if survey.values().any(|routes| !routes.declare.is_empty()) {
        eprintln!(
            "Capacities are {MARGIN_PERCENT}% above the most that {} seeded queries needed; {WALLED_IN} of those had no way to the goal",
            TRIALS.separate_with_commas()
        );
    }
    package::write_manifest(&workloads, dir)?;
    Ok((workloads, survey))
}

impl Candidate {
    /// Refuses what cannot fit the board whatever the queries.
    fn new(request: &Request<'_>, loaded: Loaded, flash: Option<u32>) -> Result<Self> {
        let name = loaded.algo.name();
        ensure!(
            !request.tiles || loaded.algo.reads_tiles(),
            "--algo {name} reads only its own baked data; leave out --tiles"
        );
        let ram = loaded.engine.types(Capacities::default()).map_or(0, |(_, bytes)| bytes);
        check_fit(request.board, &name, "RAM", ram)?;
        let baked = loaded.engine.bake(loaded.limit.or(flash))?.bytes;
        let candidate = Self { loaded, baked };
        check_fit(request.board, &name, "flash", Data::new(&candidate, request.tiles).len())?;
        Ok(candidate)
    }

    fn program(
        &self,
        request: &Request<'_>,
        queries: &[Typed],
        dir: &Path,
    ) -> Result<(Workload, Routes)> {
        let (Self { loaded, baked }, mut sizer) = (self, Sizer::new(self)?);
        let (mut ends, mut lengths) = (Vec::<[Point; 2]>::new(), Vec::new());
        for (place, typed) in queries {
            let query = typed.map(|end| loaded.point(end, baked));
            lengths.extend(sizer.answer(query).context(place.clone())?);
            ends.push(query);
        }
        let types = self.types(request, sizer)?;
        let workload = package::write_program(request, self, (types.as_ref(), &ends), dir)?;
        let length =
            (!lengths.is_empty()).then(|| lengths.iter().sum::<f64>() / lengths.len() as f64);
        let routes = Routes {
            queries: ends.len(),
            length: length.map(|it| (it * 1e3).round() / 1e3),
            declare: types.into_iter().flatten().collect(),
            query_bytes: ends.len() * package::query_bytes(loaded.algo.is_on_grid()),
        };
        Ok((workload, routes))
    }

    /// What serves any query if the board has room for that, and else what serves those that are measured.
    fn types(&self, request: &Request<'_>, sizer: Sizer<'_>) -> Result<Option<[String; 2]>> {
        let (engine, name) = (&self.loaded.engine, self.loaded.algo.name());
        let Some((few, least)) = engine.types(sizer.peaks) else { return Ok(None) };
        check_fit(request.board, &name, "RAM", least).context(request.map.display().to_string())?;
        let peaks = progress::while_doing(format!("Sizing {name}"), |_| sizer.for_any_query());
        let Some((any, bytes)) = engine.types(peaks) else { return Ok(None) };
        // The stack needs some of the rest.
        if let Err(why) = check_fit(request.board, &name, "RAM", bytes + bytes / 16) {
            eprintln!(
                "warning: for any query, {why}. {} serves only those that are measured",
                few[0]
            );
            return Ok(Some(few));
        }
        eprintln!("For {name}, declare {} and {}", any[0], any[1]);
        Ok(Some(any))
    }
}

fn check_fit(board: &Board, name: &str, memory: &str, needed: usize) -> Result<()> {
    let room = if memory == "RAM" { board.ram.len() } else { board.flash.len() };
    if room > 0 && needed > room {
        let [needed, room] = [needed, room].map(|bytes| bytes.separate_with_commas());
        bail!(OutOfMemory(format!(
            "{name} needs {needed} bytes of {memory}, and the {} has {room}",
            board.name
        )));
    }
    Ok(())
}
