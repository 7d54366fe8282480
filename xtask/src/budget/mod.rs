//! Measuring workloads: build them, run them on the host and the board, and set each against its limits.

pub(crate) mod baseline;
pub(crate) mod board;
mod build;
pub(crate) mod cargo;
pub(crate) mod config;
mod fit;
mod functions;
mod host;
mod image;
mod largest;
pub(crate) mod map;
pub(crate) mod page;
mod profile;
mod report;
mod runs;
pub(crate) mod rustc;
pub(crate) mod sources;
pub(crate) mod table;
pub(crate) mod toolchain;
mod verdict;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use rayon::prelude::*;

use self::board::Board;
use self::cargo::Cargo;
use self::config::Workload;
use self::runs::Runner;
pub(crate) use self::verdict::Verdict;
use crate::progress::{self, Bar};

/// Measures workloads of one package, on every core. `tools` is the folder that the board's
/// emulator was prepared in.
pub(crate) fn measure(
    workloads: &[Workload],
    board: &'static Board,
    tools: &Path,
    is_profiled: bool,
) -> Result<Vec<Verdict>> {
    let Some(first) = workloads.first() else { return Ok(Vec::new()) };
    let cargo =
        Cargo::new(&first.package, board).with_context(|| format!("workload `{}`", first.name))?;
    let what = match workloads.len() {
        1 => format!("`{}`", first.name),
        count => format!("{count} workloads"),
    };
    eprintln!("Building {what} for the {}", board.name);
    let built = build::all(&cargo, workloads, is_profiled)?;
    let verdict = |workload: &Workload, built: Result<build::Built, _>, progress: &Bar| {
        let built = match built {
            Ok(built) => built,
            Err(failure) => return Ok(Verdict::new(board, workload.clone(), None, Err(failure))),
        };
        let runs = match board.emulator.zip(built.host.as_deref()) {
            Some((emulator, host)) => {
                progress.pause(|| eprintln!("Running `{}` there and on the host", workload.name));
                let runner = Runner { workload, emulator, tools, host, image: &built.image };
                runner.measure(board.timer, built.profiled.as_ref())?.map(Some)
            }
            None => Ok(None),
        };
        Ok(Verdict::new(board, workload.clone(), Some(built.footprint), runs))
    };
    let done = AtomicUsize::new(0);
    progress::while_doing("Measuring", |progress| {
        let verdicts = workloads.par_iter().zip(built).with_max_len(1).map(|(workload, built)| {
            let verdict = verdict(workload, built, progress);
            progress
                .set((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / workloads.len() as f64);
            verdict
        });
        verdicts.collect()
    })
}
