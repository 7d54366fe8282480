//! `path`: runs queries on the host.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use nav_core::{Cell, Grid, SearchError};
use serde::Serialize;

use super::level::{LevelOptions, read_queries};
use crate::exit::Exit;
use crate::files;
use crate::picture::Picture;

/// Find paths on the host
#[derive(Args)]
#[command(group(ArgGroup::new("queries").args(["from", "scen"]).required(true)))]
pub(crate) struct Options {
    /// A Moving AI .map file
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// The start's column and row, from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    #[arg(requires = "to")]
    from: Option<Cell>,
    /// The goal
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    #[arg(requires = "from")]
    to: Option<Cell>,
    /// A Moving AI .scen file of queries
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// Draw the level, the cells explored and the paths
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object for each query
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelOptions,
}

fn parse_cell(text: &str) -> Result<Cell> {
    let (x, y) = text.split_once(',').context("write a column and a row, such as 12,7")?;
    // A number that no cell has stays off the map, and gets that answer.
    let number = |word: &str| word.trim().parse::<i64>().map(|n| n.try_into().unwrap_or(u16::MAX));
    Ok(Cell::new(number(x)?, number(y)?))
}

#[derive(Serialize)]
struct Row {
    status: &'static str,
    path: Vec<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    if let Some(svg) = &options.svg {
        options
            .scen
            .iter()
            .chain([&options.input])
            .try_for_each(|input| files::ensure_distinct(svg, input))?;
    }
    let level = options.level.read(&options.input)?;
    let name = options.input.display();
    let queries: Vec<(String, Cell, Cell)> = match &options.scen {
        Some(scen) => read_queries(scen, &level)?
            .iter()
            .map(|query| (format!("{}:{}", scen.display(), query.line), query.start, query.goal))
            .collect(),
        None => Vec::from_iter(
            options.from.zip(options.to).map(|(from, to)| (name.to_string(), from, to)),
        ),
    };
    let algorithm = options.level.algo.get();
    let baked = algorithm.bake(&level).with_context(|| name.to_string())?;
    let mut solver = algorithm.solver(&level, &baked.bytes)?;
    let mut picture = options.svg.as_ref().map(|file| (file, Picture::new(&level)));
    let mut out = BufWriter::new(io::stdout().lock());
    let mut exit = Exit::Done;

    for (place, start, goal) in queries {
        let answer = solver.solve(start, goal);
        let (status, outcome) = status(&answer);
        if let Err(why) = &answer
            && outcome != Exit::Done
        {
            let radius = Some(options.level.radius).filter(|&radius| radius > 0.5);
            let agent = radius
                .map(|radius| format!(", for an agent of radius {radius}"))
                .unwrap_or_default();
            eprintln!(
                "error: {place}: {why}{agent} (the level is {} × {})",
                level.width(),
                level.height()
            );
        }
        exit = exit.max(outcome);
        let cells = answer.as_deref().unwrap_or_default();
        if let Some((_, picture)) = &mut picture {
            picture.add(start, goal, cells, |cell| solver.has_explored(cell));
        }
        let row = Row {
            status,
            path: cells.iter().map(|cell| [cell.x, cell.y]).collect(),
            length: answer.is_ok().then(|| length(cells)),
            reason: answer.as_ref().err().map(SearchError::to_string),
        };
        let line = if options.json { serde_json::to_string(&row)? } else { row.in_words() };
        writeln!(out, "{line}")?;
    }
    out.flush()?;
    if let Some((file, picture)) = picture.filter(|_| exit != Exit::BadInput) {
        files::write(file, picture.to_svg(&name.to_string()))?;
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

fn length(cells: &[Cell]) -> f64 {
    let step = |[a, b]: &[Cell; 2]| f64::from(a.x.abs_diff(b.x)).hypot(a.y.abs_diff(b.y).into());
    cells.array_windows().map(step).fold(0.0, |sum, step| sum + step)
}

impl Row {
    fn in_words(&self) -> String {
        let cells: Vec<String> = self.path.iter().map(|[x, y]| format!("{x},{y}")).collect();
        match (self.length, &self.reason) {
            (_, Some(reason)) => format!("{}: {reason}", self.status),
            (Some(length), _) if cells.len() > 1 => {
                format!("found: length {length:.3}: {}", cells.join(" "))
            }
            _ => format!("found: the start is the goal: {}", cells.concat()),
        }
    }
}
