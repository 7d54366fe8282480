//! Reading a level and its queries as the command line asks.

use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use nav_core::{Corners, Grid, Moves};
use thimble_bake::{Level, Query, Scenario};

use crate::algo::Algo;

#[derive(Args)]
pub(crate) struct LevelOptions {
    /// The algorithm
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) algo: Algo,
    /// The directions that an agent can step in
    #[arg(long, value_enum, default_value = "8")]
    moves: MovesOption,
    /// When a diagonal step may cut a corner
    #[arg(long, value_enum, default_value = "never", ignore_case = true)]
    corners: CornersOption,
    /// The agent's radius, up to 64 cells: a cell is open if that circle fits round its centre
    #[arg(long, value_name = "R", default_value = "0", value_parser = parse_radius)]
    #[arg(allow_hyphen_values = true)]
    pub(crate) radius: f64,
}

fn parse_radius(text: &str) -> Result<f64> {
    let radius = text.parse().ok().filter(|radius| (0.0..=64.0).contains(radius));
    radius.context("a radius is a number of cells from 0 to 64")
}

#[derive(Clone, Copy, ValueEnum)]
enum MovesOption {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, ValueEnum)]
enum CornersOption {
    Never,
    OneOpen,
    Always,
}

impl LevelOptions {
    pub(crate) fn read(&self, path: &Path) -> Result<Level> {
        let moves = match (self.moves, self.corners) {
            (MovesOption::Four, _) => Moves::Four,
            (_, CornersOption::Never) => Moves::Eight(Corners::Never),
            (_, CornersOption::OneOpen) => Moves::Eight(Corners::OneOpen),
            (_, CornersOption::Always) => Moves::Eight(Corners::Always),
        };
        Ok(Level::read(path)?.with_moves(moves).with_radius(self.radius))
    }
}

/// A scenario's queries, with a warning if they were written for a map of another size.
pub(crate) fn read_queries(path: &Path, level: &Level) -> Result<Vec<Query>> {
    let queries = Scenario::read(path)?.queries;
    let (width, height) = (level.width(), level.height());
    if let Some(Query { line, map_size: (w, h), .. }) =
        queries.iter().find(|query| query.map_size != (width, height))
    {
        eprintln!(
            "warning: {}:{line}: the query is for a map of {w} × {h}, and the level is {width} × {height}",
            path.display()
        );
    }
    Ok(queries)
}
