//! Reading a level and its queries as the command line asks.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use nav_core::search::Through;
use nav_core::{Corners, Grid, Moves, Point};
use thimble_bake::{Level, LevelFile, Query, ReadOptions, Scenario};

use crate::algo::{Agent, Algo, Engine};
use crate::files;

#[derive(Args)]
pub(crate) struct LevelOptions {
    /// The algorithm, or the kind of space
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    algo: Algo,
    /// The directions that an agent can step in
    #[arg(long, value_enum, default_value = "8")]
    moves: MovesOption,
    /// When a diagonal step may cut a corner
    #[arg(long, value_enum, default_value = "never", ignore_case = true)]
    corners: CornersOption,
    /// The agent's radius, up to 64 cells or units
    #[arg(long, value_name = "R", default_value = "0", value_parser = parse_radius)]
    #[arg(allow_hyphen_values = true)]
    pub(crate) radius: f64,
    /// The level of an LDtk project
    #[arg(long = "level", value_name = "NAME")]
    level_name: Option<String>,
    /// A layer in which everything blocks, or just these values; it can be repeated
    #[arg(long, value_name = "LAYER[=VALUES]")]
    solid: Vec<String>,
    /// A property that tiles and objects have if they block
    #[arg(long, value_name = "NAME")]
    solid_property: Option<String>,
    /// A property that holds a tile's or an object's cost, from 1 to 255
    #[arg(long, value_name = "NAME")]
    cost_property: Option<String>,
    /// For platforms: a layer of ladders, as for --solid
    #[arg(long, value_name = "LAYER[=VALUES]")]
    ladder: Vec<String>,
    /// For platforms: how many cells a jump goes up, and across
    #[arg(long, value_name = "HEIGHT,REACH", value_parser = parse_jump)]
    jump: Option<[u8; 2]>,
    /// For navmesh: the points through which routes are measured
    #[arg(long, value_enum, default_value = "nearest", ignore_case = true)]
    through: ThroughOption,
}

fn parse_radius(text: &str) -> Result<f64> {
    let radius = text.parse().ok().filter(|radius| (0.0..=64.0).contains(radius));
    radius.context("a radius is a number of cells from 0 to 64")
}

fn parse_jump(text: &str) -> Result<[u8; 2]> {
    let cells = |word: &str| word.trim().parse().ok().filter(|&cells| cells <= 32);
    let jump =
        text.split_once(',').and_then(|(height, reach)| Some([cells(height)?, cells(reach)?]));
    jump.context("write a height and a reach of 0 to 32 cells each, such as 2,3")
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

#[derive(Clone, Copy, ValueEnum)]
enum ThroughOption {
    Nearest,
    Midpoints,
    Centres,
}

/// A file that has been read, and made ready for one algorithm.
pub(crate) struct Loaded {
    pub(crate) algo: Algo,
    /// As it was drawn, unless the file is a mesh.
    pub(crate) level: Option<Level>,
    pub(crate) engine: Box<dyn Engine>,
}

impl LevelOptions {
    pub(crate) fn load(&self, path: &Path) -> Result<Loaded> {
        let agent = Agent {
            radius: self.radius,
            jump: self.jump,
            through: match self.through {
                ThroughOption::Nearest => Through::Nearest,
                ThroughOption::Midpoints => Through::Midpoints,
                ThroughOption::Centres => Through::Centres,
            },
        };
        ensure!(
            self.jump.is_none() || self.algo == Algo::Platforms,
            "--jump is for --algo platforms"
        );
        let (algo, level, engine) = match LevelFile::read(path, &self.read_options())? {
            LevelFile::Level(level) => {
                let level = level.with_moves(self.moves());
                level.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
                if let (x, y) = level.origin()
                    && (x, y) != (0, 0)
                {
                    eprintln!("note: {}: cell 0,0 is the editor's {x},{y}", path.display());
                }
                (self.algo, Some(level.clone()), self.algo.on_level(level, &agent))
            }
            LevelFile::Mesh(mesh) if matches!(self.algo, Algo::Astar | Algo::Navmesh) => {
                (Algo::Navmesh, None, Algo::on_mesh(mesh, &agent))
            }
            _ => bail!(
                "{}: this is a mesh, and --algo {} needs a level of cells; use --algo navmesh",
                path.display(),
                self.algo.name()
            ),
        };
        Ok(Loaded { algo, level, engine: engine.with_context(|| path.display().to_string())? })
    }

    fn moves(&self) -> Moves {
        match (self.moves, self.corners) {
            (MovesOption::Four, _) => Moves::Four,
            (_, CornersOption::Never) => Moves::Eight(Corners::Never),
            (_, CornersOption::OneOpen) => Moves::Eight(Corners::OneOpen),
            (_, CornersOption::Always) => Moves::Eight(Corners::Always),
        }
    }

    fn read_options(&self) -> ReadOptions {
        let options = self.solid.iter().fold(ReadOptions::new(), ReadOptions::with_solid);
        let options = self.ladder.iter().fold(options, ReadOptions::with_ladder);
        let options = self.level_name.iter().fold(options, ReadOptions::with_level);
        let options = self.solid_property.iter().fold(options, ReadOptions::with_solid_property);
        self.cost_property.iter().fold(options, ReadOptions::with_cost_property)
    }
}

impl Loaded {
    /// The position that the user means. Among cells, two whole numbers name a cell's centre.
    pub(crate) fn position(&self, typed: [f64; 2]) -> [f64; 2] {
        let is_cell = self.level.is_some() && typed.iter().all(|at| at.fract() == 0.0);
        typed.map(|at| if is_cell { at + 0.5 } else { at })
    }

    /// The same, as a point. Among cells, rounding never takes it into another.
    pub(crate) fn point(&self, typed: [f64; 2]) -> Point {
        let round = if self.level.is_some() { f64::floor } else { f64::round };
        let [x, y] = self.position(typed).map(|at| round(at * f64::from(Point::UNIT)) as i32);
        Point { x, y }
    }

    /// Refuses to write over a tileset or any other file that the level refers to.
    pub(crate) fn ensure_distinct(&self, output: &Path) -> Result<()> {
        let mut inputs = self.level.iter().flat_map(Level::files);
        inputs.try_for_each(|input| files::ensure_distinct(output, input))
    }

    /// A scenario's queries, with a warning if they were written for a map of another size.
    pub(crate) fn read_queries(&self, path: &Path) -> Result<Vec<Query<[f64; 2]>>> {
        let queries = Scenario::read_positions(path)?.queries;
        if let Some((width, height)) = self.level.as_ref().map(|it| (it.width(), it.height()))
            && let Some(Query { line, map_size: (w, h), .. }) =
                queries.iter().find(|query| query.map_size != (width, height))
        {
            eprintln!(
                "warning: {}:{line}: the query is for a map of {w} × {h}, and the level is {width} × {height}",
                path.display()
            );
        }
        Ok(queries)
    }
}
