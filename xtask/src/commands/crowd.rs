//! `crowd`: walks many agents on the host, to see whether they all arrive.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgGroup, Args, value_parser};
use fastrand::Rng;
use nav_core::{Grid, Point, Progress, SearchError};
use serde::Serialize;

use super::level::LevelOptions;
use crate::algo::{Agents, Avoid, Engine, MAX_AGENTS, MAX_TILES, Query, Solver, Walk, with_stack};
use crate::animation::{self, Track};
use crate::exit::{Exit, OutOfMemory};
use crate::files;
use crate::loaded::{Loaded, Typed};
use crate::paper::Paper;
use crate::picture::{self, units};
use crate::progress::{self, Bar};
use crate::sketch::{Explored, Sketch};

/// Enough for the largest search and crowd, and the copies that making them takes.
const STACK_BYTES: usize = 512 << 20;

/// How often the starts and goals that are left over are paired anew.
const SHUFFLES: usize = 64;

/// How many of the agents that have not arrived are named.
const SHOWN_AGENTS: usize = 10;

/// Walk a crowd on the host, to see whether it all arrives
#[derive(Args)]
#[command(group(ArgGroup::new("trips").args(["scen", "agents"]).required(true)))]
pub(crate) struct Options {
    /// A Tiled map, an LDtk project, a CSV grid, a Moving AI map, a text picture or a mesh
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// A Moving AI .scen file: one agent for each query
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// So many agents, with seeded starts and goals
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_AGENTS as i64))]
    agents: Option<u16>,
    /// How they share space
    #[arg(long, value_enum, ignore_case = true, default_value = "none")]
    avoid: Avoid,
    /// Give up after so many frames
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Draw the level and the crowd, animated
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object for each frame
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelOptions,
}

#[derive(Serialize)]
struct Row {
    positions: Vec<[f64; 2]>,
    arrived: usize,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    with_stack(STACK_BYTES, || walk(options))
}

fn walk(options: &Options) -> Result<Exit> {
    let (loaded, name) = (options.level.load(&options.input)?, options.input.display().to_string());
    if let Some(svg) = &options.svg {
        loaded.ensure_distinct(svg, options.scen.iter().chain([&options.input]))?;
    }
    check_avoid(options.avoid, &loaded).context(name.clone())?;
    let queries = options.scen.as_ref().map(|scen| loaded.read_queries(scen)).transpose()?;
    let baked = loaded.engine.bake(loaded.limit).context(name.clone())?.bytes;
    let trips = match queries {
        Some(queries) => checked_trips(options, (&loaded, &baked), &queries)?,
        None => seeded_trips(&loaded, &baked, options.agents.unwrap_or(0).into())
            .context(name.clone())?,
    };

    let (mut out, mut frames) = (BufWriter::new(io::stdout().lock()), 0);
    let mut tracks = vec![Track::default(); options.svg.as_ref().map_or(0, |_| trips.len())];
    let paper = Paper::of(loaded.level.as_ref());
    let mut watch = |agents: &Agents, progress: &Bar| {
        frames += 1;
        tracks.iter_mut().zip(agents).for_each(|(track, agent)| track.push(paper.place(agent.0)));
        let arrived = arrived(agents);
        progress.set(arrived as f64 / agents.len() as f64);
        if options.json {
            let positions = agents.iter().map(|agent| loaded.shown(units(agent.0))).collect();
            let line = serde_json::to_string(&Row { positions, arrived })?;
            progress.pause(|| writeln!(out, "{line}"))?;
        }
        Ok(arrived < agents.len() && frames < options.frames)
    };
    let agents = progress::while_doing("Walking", |progress| {
        let watch = &mut |agents: &Agents| watch(agents, progress);
        loaded.engine.solver(&baked)?(&mut Walk { trips: &trips, avoid: options.avoid, watch })
    })?;
    if !options.json {
        writeln!(out, "{} of {} arrived, in {frames} frames", arrived(&agents), agents.len())?;
    }
    out.flush()?;

    if let Some(file) = &options.svg {
        let sketch = Sketch::new(loaded.algo, &loaded.engine, &baked, Explored::default())?;
        let radius = |line: f64| if loaded.level.is_some() { line.max(0.4) } else { 2.0 * line };
        let ends = Vec::from_iter(trips.iter().map(|ends| ends.map(|end| paper.place(end))));
        let figures = |line| animation::agents(&tracks, &ends, radius(line));
        files::write(file, picture::draw(&name, loaded.level.as_ref(), &sketch, figures))?;
    }
    Ok(report_latecomers(&loaded, &agents, &trips))
}

fn check_avoid(avoid: Avoid, loaded: &Loaded) -> Result<()> {
    let is_side_view = matches!(loaded.engine, Engine::SideView(_));
    ensure!(
        avoid == Avoid::None || !is_side_view,
        "in a side view, agents can only pass through each other"
    );
    let has_hexagons = loaded.level.as_ref().is_some_and(|level| level.stagger().is_some());
    ensure!(
        avoid != Avoid::Bodies || !has_hexagons,
        "--avoid bodies is for squares, and the level has hexagons; use --avoid tiles"
    );
    if let Some(level) = loaded.level.as_ref().filter(|_| avoid == Avoid::Tiles) {
        let side = level.width().max(level.height());
        ensure!(
            usize::from(side) <= MAX_TILES,
            "--avoid tiles takes at most {MAX_TILES} cells a side, and this has {side}"
        );
    }
    Ok(())
}

fn arrived(agents: &Agents) -> usize {
    agents.iter().filter(|agent| agent.1 == Progress::Arrived).count()
}

fn report_latecomers(loaded: &Loaded, agents: &Agents, trips: &[[Point; 2]]) -> Exit {
    let late = agents.iter().zip(trips).enumerate().filter(|(_, it)| it.0.1 != Progress::Arrived);
    let mut exit = Exit::Done;
    for (count, (index, (&(at, progress), trip))) in late.enumerate() {
        let (why, status) = match progress {
            Progress::Failed(why) if why.is_out_of_memory() => (why.to_string(), Exit::OutOfMemory),
            Progress::Failed(why) => (why.to_string(), Exit::Unmet),
            Progress::Queuing => ("others have the same goal".into(), Exit::Unmet),
            _ => ("it is still on its way".into(), Exit::Unmet),
        };
        if count < SHOWN_AGENTS {
            let [[x, y], [goal_x, goal_y]] = [at, trip[1]].map(|it| loaded.shown(units(it)));
            eprintln!(
                "note: agent {index} is at {x:.2},{y:.2}, bound for {goal_x:.2},{goal_y:.2}: {why}"
            );
        }
        exit = exit.max(status);
    }
    exit
}

/// A scenario's trips. One with no path is let through, and one whose end is in a wall is not.
fn checked_trips(
    options: &Options,
    (loaded, baked): (&Loaded, &[u8]),
    queries: &[Typed],
) -> Result<Vec<[Point; 2]>> {
    if let Some((place, _)) = queries.get(MAX_AGENTS) {
        bail!("{place}: a crowd has at most {MAX_AGENTS} agents");
    }
    let (mut solver, mut starts) = (loaded.engine.solver(baked)?, HashSet::new());
    let check = |(place, typed): &Typed| {
        let ends = typed.map(|end| loaded.point(end, baked));
        if options.avoid == Avoid::Tiles && !starts.insert(ends[0].cell()) {
            bail!("{place}: an earlier query has the same start, and a tile holds one agent");
        }
        // A trip of no length shows at once whether an agent can stand there.
        for end in ends {
            let Err(why) = has_path(&mut solver, [end; 2]) else { continue };
            let why = has_path(&mut solver, ends).err().unwrap_or(why);
            bail!(
                "{place}: {}{}",
                loaded.reason(why, ends),
                loaded.circumstances(options.level.radius)
            );
        }
        Ok(ends)
    };
    queries.iter().map(check).collect()
}

/// Trips that can be made, no two with one start or one goal. They are the same on any machine.
fn seeded_trips(loaded: &Loaded, baked: &[u8], count: usize) -> Result<Vec<[Point; 2]>> {
    let mut starts = loaded.places(baked);
    ensure!(
        count <= starts.len(),
        "it has {} places to stand, too few for {count} agents",
        starts.len()
    );
    let (mut goals, mut random) = (starts.clone(), Rng::with_seed(1));
    let (mut solver, mut trips) = (loaded.engine.solver(baked)?, Vec::new());
    for _ in 0..SHUFFLES {
        for places in [&mut starts, &mut goals] {
            // `Rng::shuffle` draws numbers as wide as the machine's.
            places.sort_by_cached_key(|_| random.u64(..));
        }
        let mut left_over = Vec::new();
        for (start, goal) in starts.into_iter().zip(goals) {
            match has_path(&mut solver, [start, goal]) {
                Ok(true) => trips.push([start, goal]),
                Err(why) if why.is_out_of_memory() => bail!(OutOfMemory(why.to_string())),
                _ => left_over.push((start, goal)),
            }
            if trips.len() == count {
                return Ok(trips);
            }
        }
        (starts, goals) = left_over.into_iter().unzip();
    }
    bail!(
        "its parts are so cut off from each other that only {} trips were found; ask for no more agents, or give --scen",
        trips.len()
    )
}

fn has_path(solver: &mut Solver<'_, Query>, ends: [Point; 2]) -> Result<bool, SearchError> {
    match solver(&mut Query { ends, ..Query::default() }).moves {
        Err(SearchError::NoPath) => Ok(false),
        moves => moves.map(|_| true),
    }
}
