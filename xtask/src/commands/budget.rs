//! `budget`: builds workloads, runs them on a board and on the host, and checks their limits.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::level::LevelOptions;
use crate::budget::board::BoardName;
use crate::budget::{Verdict, config, map_project, measure, page, table};
use crate::exit::Exit;
use crate::files;

/// Measure workloads on an emulated board, and check them against their limits
#[derive(Args)]
#[command(mut_group("LevelOptions", |group| group.requires("map")))]
pub(crate) struct Options {
    /// The board
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    board: BoardName,
    /// Measure just this workload
    #[arg(long, value_name = "WORKLOAD")]
    only: Option<String>,
    /// The workloads and their limits [default: budgets.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print one JSON object for each workload
    #[arg(long)]
    json: bool,
    /// Measure queries on this level instead
    #[arg(long, value_name = "LEVEL", requires = "scen", conflicts_with_all = ["only", "config"])]
    map: Option<PathBuf>,
    /// The queries for --map
    #[arg(long, value_name = "FILE", requires = "map")]
    scen: Option<PathBuf>,
    /// Search --map as a plain array of tiles, not baked
    #[arg(long, requires = "map")]
    tiles: bool,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    let board = options.board.get();
    let (workloads, out, _lock) =
        if let Some((map, scen)) = options.map.as_ref().zip(options.scen.as_ref()) {
            let loaded = options.level.load(map)?;
            let queries = loaded.read_queries(scen)?.into_iter();
            let request = map_project::Request {
                map,
                scen,
                name: loaded.algo.name(),
                engine: &*loaded.engine,
                queries: queries
                    .map(|it| (it.line, [it.start, it.goal].map(|end| loaded.point(end))))
                    .collect(),
                tiles: options.tiles,
            };
            let out = output_dir(Path::new(""));
            let lock = files::lock(&out.join("map"))?;
            (vec![map_project::generate(&request, board, &out.join("map"))?], out, Some(lock))
        } else {
            let path = options.config.clone().map_or_else(config::find, Ok)?;
            let workloads = config::read(&path, board, options.only.as_deref())?;
            (workloads, output_dir(path.parent().unwrap_or(&path)), None)
        };

    let mut verdicts = Vec::new();
    for workload in workloads {
        let verdict = Verdict::new(board, measure(&workload, board)?, workload);
        if options.json {
            writeln!(io::stdout(), "{}", verdict.to_json())?;
        }
        verdicts.push(verdict);
    }
    if !options.json {
        writeln!(io::stdout(), "{}", table::render(board, &verdicts))?;
    }
    let page = out.join("budget.html");
    files::update(&page, page::render(board, &verdicts))?;
    files::update(&out.join("frames.csv"), page::frames_csv(&verdicts)?)?;
    eprintln!("Cycles frame by frame: {}", page.display());

    for verdict in &verdicts {
        for fault in &verdict.faults {
            eprintln!("error: workload `{}` {fault}", verdict.workload.name);
        }
    }
    Ok(verdicts.iter().map(Verdict::exit).max().unwrap_or(Exit::Done))
}

fn output_dir(project: &Path) -> PathBuf {
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| project.join("target"), PathBuf::from);
    target.join("thimble")
}
