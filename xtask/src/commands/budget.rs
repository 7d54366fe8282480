//! `budget`: builds workloads, runs them on a board and on the host, and checks their limits.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::level::LevelOptions;
use crate::budget::baseline::Baseline;
use crate::budget::board::{self, BOARDS, Board};
use crate::budget::config::{Cache, Selection};
use crate::budget::{Verdict, config, map, measure, page, sources, table};
use crate::exit::Exit;
use crate::files;

/// Measure workloads on an emulated board, and check them against their limits
#[derive(Args)]
#[command(mut_group("LevelOptions", |group| group.requires("map")))]
pub(crate) struct Options {
    /// The board
    #[arg(long, value_parser = board::parser(), default_value = BOARDS[0].name, ignore_case = true)]
    board: &'static Board,
    /// Measure just this workload; may be given more than once
    #[arg(long, value_name = "WORKLOAD")]
    only: Vec<String>,
    /// Measure the workloads that have `default = false` too
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// What the RP2040's flash cache holds when a frame begins [default: as in budgets.toml, or emptied]
    #[arg(long, ignore_case = true)]
    cache: Option<Cache>,
    /// Show the cycles of each function, and the credits and cycles of each metered call
    #[arg(long)]
    profile: bool,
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
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["only", "all", "config"])]
    map: Option<PathBuf>,
    /// The queries for --map [default: 32 seeded ones]
    #[arg(long, value_name = "FILE", requires = "map")]
    scen: Option<PathBuf>,
    /// Search --map as a plain array of tiles, not baked
    #[arg(long, requires = "map")]
    tiles: bool,
    /// Run --map's search from RAM; on the GBA, from IWRAM and with its memory there too
    #[arg(long, visible_alias = "iwram", requires = "map")]
    in_ram: bool,
    #[command(flatten)]
    level: LevelOptions,
}

impl Options {
    /// Refuses an option that would mean nothing on the board.
    fn check(&self) -> Result<()> {
        let Board { name, timer, .. } = self.board;
        ensure!(
            self.cache.is_none() || timer.is_some_and(|timer| timer.has_cache),
            "the {name} has no flash cache to model; leave out --cache"
        );
        for (is_given, flag) in [(self.profile, "--profile"), (self.in_ram, "--in-ram")] {
            ensure!(!is_given || timer.is_some(), "the {name} is not timed; leave out {flag}");
        }
        Ok(())
    }

    fn selection(&self) -> Selection<'_> {
        match (self.all, &self.only[..]) {
            (true, _) => Selection::All,
            (false, []) => Selection::Default,
            (false, names) => Selection::Only(names),
        }
    }
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    options.check()?;
    let board = options.board;
    let baseline = options.baseline.as_ref().map(|path| Baseline::read(path, board)).transpose()?;
    let (mut workloads, survey, out, _lock) = if let Some(map) = &options.map {
        let Options { scen, tiles, in_ram, level, .. } = options;
        let request =
            map::Request { map, scen: scen.as_deref(), board, tiles: *tiles, in_ram: *in_ram };
        let out = output_dir(Path::new(""));
        let lock = files::lock(&out.join("map"))?;
        let (workloads, survey) = map::prepare(&request, level, &out.join("map"))?;
        (workloads, Some(survey), out, Some(lock))
    } else {
        let path = options.config.clone().map_or_else(config::find, Ok)?;
        let mut workloads = config::read(&path, board, options.selection())?;
        let (out, mut lock) = (output_dir(path.parent().unwrap_or(&path)), None);
        if workloads.iter().any(|it| !it.sources.is_empty()) {
            lock = Some(files::lock(&out.join("c"))?);
            sources::prepare(&mut workloads, board, &out.join("c"))?;
        }
        (workloads, None, out, lock)
    };
    let is_comparison = options.level.is_for_all();

    for workload in &mut workloads {
        workload.cache = options.cache.unwrap_or(workload.cache);
    }

    let tools = std::path::absolute(out.join(board.name))?;
    let _tools_lock = files::lock(&tools)?;
    board.emulator.map(|emulator| emulator.prepare(&tools)).transpose()?;

    let mut verdicts = Vec::new();
    for workloads in workloads.chunk_by(|a, b| a.package == b.package) {
        for mut verdict in measure(workloads, board, &tools, options.profile)? {
            verdict.routes = survey.as_ref().and_then(|it| it.get(&verdict.workload.name)).cloned();
            if options.json {
                writeln!(io::stdout(), "{}", verdict.to_json())?;
            }
            verdicts.push(verdict);
        }
    }
    if !options.json {
        let profiles = String::from_iter(verdicts.iter().map(table::profile));
        let render = if is_comparison { map::comparison } else { table::render };
        write!(io::stdout(), "{}\n{profiles}", render(board, &verdicts))?;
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
        for warning in &verdict.warnings {
            eprintln!("warning: workload `{}` {warning}", verdict.workload.name);
        }
        for fault in &verdict.faults {
            let severity = if is_comparison { "warning" } else { "error" };
            eprintln!("{severity}: workload `{}` {fault}", verdict.workload.name);
        }
        anstream::eprint!("{}", verdict.causes());
    }
    // One algorithm that keeps its limits answers the question.
    let exits = verdicts.iter().map(Verdict::exit);
    Ok(if is_comparison { exits.min() } else { exits.max() }.unwrap_or(Exit::Done))
}

fn output_dir(project: &Path) -> PathBuf {
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| project.join("target"), PathBuf::from);
    target.join("thimble")
}
