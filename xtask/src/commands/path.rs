//! `path`: runs queries on the host.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use nav_core::{LinkKind, Move, SearchError};
use serde::Serialize;
use serde_json::Value;

use super::level::LevelOptions;
use crate::algo::{Algo, Query};
use crate::exit::Exit;
use crate::files;
use crate::loaded::Loaded;
use crate::picture::{self, Trip, kind_name, units};
use crate::progress;
use crate::sketch::{Explored, Sketch};

/// Find paths on the host
#[derive(Args)]
#[command(group(ArgGroup::new("queries").args(["from", "scen"]).required(true)))]
pub(crate) struct Options {
    /// A Tiled map, an LDtk project, a CSV grid, a Moving AI map, a text picture or a mesh
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// The start: a cell's column and row, from 0,0 at the top left; any point; or a place's name
    #[arg(long, value_name = "X,Y|PLACE", allow_hyphen_values = true, requires = "to")]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "X,Y|PLACE", allow_hyphen_values = true, requires = "from")]
    to: Option<String>,
    /// A Moving AI .scen file of queries
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// Draw the level, the space, what was explored, and the paths
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object for each query
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelOptions,
}

#[derive(Serialize)]
struct Row {
    status: &'static str,
    path: Vec<[Value; 2]>,
    /// The kind of each move, unless all are walks.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    let (loaded, name) = (options.level.load(&options.input)?, options.input.display());
    if let Some(svg) = &options.svg {
        loaded.ensure_distinct(svg, options.scen.iter().chain([&options.input]))?;
    }
    let queries = match &options.scen {
        Some(scen) => loaded.read_queries(scen)?,
        None => {
            let find = |flag, text: &Option<String>| {
                loaded.find(text.as_deref().unwrap_or_default()).context(flag)
            };
            vec![(name.to_string(), [find("--from", &options.from)?, find("--to", &options.to)?])]
        }
    };
    let baked = loaded.engine.bake(loaded.limit).with_context(|| name.to_string())?;
    let mut solver = loaded.engine.solver(&baked.bytes)?;
    let explored = options.svg.as_ref().map(|_| Explored::new(&loaded.engine));
    let mut query = Query { explored, ..Query::default() };
    let (mut out, mut trips, mut exit) = (BufWriter::new(io::stdout().lock()), vec![], Exit::Done);

    let count = queries.len();
    progress::while_doing("Finding paths", |progress| {
        for (done, (place, typed)) in queries.into_iter().enumerate() {
            progress.set(done as f64 / count as f64);
            let ends = typed.map(|end| loaded.point(end, &baked.bytes));
            query.ends = ends;
            let moves = solver(&mut query).moves;
            let answer = (moves.map_err(|why| loaded.reason(why, ends)))
                .map(|moves| [vec![Move::walk(loaded.beginning(ends[0]))], moves].concat());
            let (status, outcome) = status(&answer);
            if let Err(why) = &answer
                && outcome != Exit::Done
            {
                let circumstances = loaded.circumstances(options.level.radius);
                progress.pause(|| eprintln!("error: {place}: {why}{circumstances}"));
            }
            exit = exit.max(outcome);
            let row = Row::new(status, &answer, &loaded, typed);
            let line = if options.json { serde_json::to_string(&row)? } else { row.in_words() };
            progress.pause(|| writeln!(out, "{line}"))?;
            if options.svg.is_some() {
                trips.push(Trip { ends, moves: answer.unwrap_or_default() });
            }
        }
        anyhow::Ok(())
    })?;
    out.flush()?;
    if let Some(file) = options.svg.as_ref().filter(|_| exit != Exit::BadInput) {
        let (level, explored) = (loaded.level.as_ref(), query.explored.unwrap_or_default());
        let sketch = Sketch::new(loaded.algo, &loaded.engine, &baked.bytes, explored)?;
        files::write(file, picture::draw_paths(&name.to_string(), level, &sketch, &trips))?;
    }
    Ok(exit)
}

fn status<T>(answer: &Result<T, SearchError>) -> (&'static str, Exit) {
    match answer {
        Ok(_) => ("found", Exit::Done),
        Err(SearchError::NoPath) => ("no_path", Exit::Done),
        Err(why) if why.is_out_of_memory() => ("out_of_memory", Exit::OutOfMemory),
        Err(_) => ("invalid", Exit::BadInput),
    }
}

impl Row {
    fn new(
        status: &'static str,
        answer: &Result<Vec<Move>, SearchError>,
        loaded: &Loaded,
        typed: [[f64; 2]; 2],
    ) -> Self {
        let moves = answer.as_deref().unwrap_or_default();
        let mut points = Vec::from_iter(moves.iter().map(|step| units(step.to)));
        let is_on_grid = loaded.algo.is_on_grid();
        if let [start, .., goal] = &mut points[..]
            && !is_on_grid
        {
            // The ends are given back as they came, where rounding is all that has moved them.
            for (end, typed) in [start, goal].into_iter().zip(typed.map(|it| loaded.position(it))) {
                *end = if loaded.length(&[*end, typed]) < 0.02 { typed } else { *end };
            }
        }
        let number = |at: f64| if at.fract() == 0.0 { (at as i64).into() } else { at.into() };
        let shown = |&point| loaded.shown(point).map(|at| if is_on_grid { at.floor() } else { at });
        let kinds = || moves.iter().skip(1).map(|step| step.kind);
        let has_kinds =
            loaded.algo == Algo::Platforms || kinds().any(|kind| kind != LinkKind::Walk);
        let walked =
            points.array_windows().zip(kinds()).filter(|&(_, kind)| kind != LinkKind::Teleport);
        Self {
            status,
            path: points.iter().map(|point| shown(point).map(number)).collect(),
            moves: has_kinds.then(|| kinds().map(kind_name).collect()),
            length: answer
                .is_ok()
                .then(|| walked.fold(0.0, |sum, (ends, _)| sum + loaded.length(ends))),
            reason: answer.as_ref().err().map(SearchError::to_string),
        }
    }

    fn in_words(&self) -> String {
        let kinds =
            ["walk"].iter().chain(self.moves.iter().flatten()).chain(std::iter::repeat(&"walk"));
        let point = |([x, y], kind): (&[Value; 2], &&str)| match *kind {
            "walk" => format!("{x},{y}"),
            kind => format!("{kind} {x},{y}"),
        };
        let points = Vec::from_iter(self.path.iter().zip(kinds).map(point));
        match (self.length, &self.reason) {
            (_, Some(reason)) => format!("{}: {reason}", self.status),
            (Some(length), _) if points.len() > 1 => {
                format!("found: length {length:.3}: {}", points.join(" "))
            }
            _ => format!("found: the start is the goal: {}", points.concat()),
        }
    }
}
