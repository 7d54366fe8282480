//! `budget`: builds workloads, runs them on a board and on the host, and checks their limits.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::level::LevelOptions;
use crate::budget::baseline::Baseline;
use crate::budget::board::{self, BOARDS, Board, GBA};
use crate::budget::{Verdict, config, map_project, measure, page, table};
use crate::exit::Exit;
use crate::files;

/// Measure workloads on an emulated board, and check them against their limits
#[derive(Args)]
#[command(mut_group("LevelOptions", |group| group.requires("map")))]
pub(crate) struct Options {
    /// The board
    #[arg(long, value_parser = board::parser(), default_value = BOARDS[0].name, ignore_case = true)]
    board: &'static Board,
    /// Measure just this workload
    #[arg(long, value_name = "WORKLOAD")]
    only: Option<String>,
    /// The workloads and their limits [default: budgets.toml, here or in a folder above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print one JSON object for each workload
    #[arg(long)]
    json: bool,
    /// Show what has changed since the `--json` run saved in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Measure queries on this level instead
    #[arg(long, value_name = "LEVEL", requires = "scen", conflicts_with_all = ["only", "config"])]
    map: Option<PathBuf>,
    /// The queries for --map
    #[arg(long, value_name = "FILE", requires = "map")]
    scen: Option<PathBuf>,
    /// Search --map as a plain array of tiles, not baked
    #[arg(long, requires = "map")]
    tiles: bool,
    /// Run --map's search from the GBA's IWRAM, with its memory there too
    #[arg(long, requires = "map")]
    iwram: bool,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    let board = options.board;
    let baseline = options.baseline.as_ref().map(|path| Baseline::read(path, board)).transpose()?;
    let (workloads, out, _lock) =
        if let Some((map, scen)) = options.map.as_ref().zip(options.scen.as_ref()) {
            let loaded = options.level.load(map)?;
            let queries = loaded.read_queries(scen)?.into_iter();
            ensure!(!options.iwram || board.name == GBA.name, "--iwram needs --board gba");

            let request = map_project::Request {
                map,
                scen,
                name: loaded.algo.name(),
                engine: &*loaded.engine,
                queries: queries
                    .map(|it| (it.line, [it.start, it.goal].map(|end| loaded.point(end))))
                    .collect(),
                tiles: options.tiles,
                iwram: options.iwram,
            };
            let out = output_dir(Path::new(""));
            let lock = files::lock(&out.join("map"))?;
            (vec![map_project::generate(&request, board, &out.join("map"))?], out, Some(lock))
        } else {
            let path = options.config.clone().map_or_else(config::find, Ok)?;
            let workloads = config::read(&path, board, options.only.as_deref())?;
            (workloads, output_dir(path.parent().unwrap_or(&path)), None)
        };

    let tools = std::path::absolute(out.join(board.name))?;
    let _tools_lock = files::lock(&tools)?;
    board.emulator.map(|emulator| emulator.prepare(&tools)).transpose()?;

    let mut verdicts = Vec::new();
    for workload in workloads {
        let verdict = Verdict::new(board, measure(&workload, board, &tools)?, workload);
        if options.json {
            writeln!(io::stdout(), "{}", verdict.to_json())?;
        }
        verdicts.push(verdict);
    }
    if !options.json {
        writeln!(io::stdout(), "{}", table::render(board, &verdicts))?;
    }
    match baseline.map(|baseline| baseline.compare(&verdicts)) {
        Some(changes) if options.json => eprintln!("{changes}"),
        Some(changes) => writeln!(io::stdout(), "\n{changes}")?,
        None => {}
    }
    if let Some(timer) = board.timer {
        let page = out.join("budget.html");
        files::update(&page, page::render(board, timer.unit, &verdicts))?;
        files::update(&out.join("frames.csv"), page::frames_csv(&verdicts)?)?;
        eprintln!("Frame by frame: {}", page.display());
    } else {
        eprintln!("On this board, only limits under [workload.NAME.{}] apply", board.name);
    }

    for verdict in &verdicts {
        for fault in &verdict.faults {
            eprintln!("error: workload `{}` {fault}", verdict.workload.name);
        }
        anstream::eprint!("{}", verdict.causes());
    }
    Ok(verdicts.iter().map(Verdict::exit).max().unwrap_or(Exit::Done))
}

fn output_dir(project: &Path) -> PathBuf {
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| project.join("target"), PathBuf::from);
    target.join("thimble")
}
