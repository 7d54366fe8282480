//! The options that say how to read a level, and for which algorithm.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use nav_core::search::Through;
use nav_core::{Corners, Grid, Moves};
use thimble_bake::{LargeTiles, Level, LevelFile, ReadOptions};

use crate::algo::{Agent, Algo};
use crate::loaded::Loaded;
use crate::progress;

#[derive(Args)]
pub(crate) struct LevelOptions {
    /// The algorithm, or the kind of space [default: astar, or navmesh for a mesh file]
    #[arg(long, value_enum, ignore_case = true)]
    algo: Option<Algo>,
    /// On a grid: the directions that an agent can step in [default: 8]
    #[arg(long, value_enum)]
    moves: Option<MovesOption>,
    /// On a grid: when a diagonal step may cut a corner [default: never]
    #[arg(long, value_enum, ignore_case = true)]
    corners: Option<CornersOption>,
    /// The agent's radius, up to 64 cells or units
    #[arg(long, value_name = "R", default_value = "0", value_parser = parse_radius)]
    #[arg(allow_hyphen_values = true)]
    pub(crate) radius: f64,
    /// The level of an LDtk project
    #[arg(long = "level", value_name = "NAME")]
    level_name: Option<String>,
    /// The Tiled project with a map's classes, or the LDtk project of a level's own file [default: the nearest]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// A layer in which everything blocks, or just these ids, ranges, classes, names or properties; it can be repeated
    #[arg(long, value_name = "LAYER[=VALUES]")]
    solid: Vec<String>,
    /// A layer whose tiles block where their collision shapes lie, as for --solid
    #[arg(long, value_name = "LAYER[=VALUES]")]
    solid_shapes: Vec<String>,
    /// A property that tiles, objects and layers have if they block, or just these values of it; it can be repeated
    #[arg(long, value_name = "NAME[=VALUES]")]
    solid_property: Vec<String>,
    /// Where a tile that is larger than the grid counts [default: a guess, with a warning]
    #[arg(long, value_enum, ignore_case = true)]
    large_tiles: Option<LargeTilesOption>,
    /// A property that holds a tile's or an object's cost, from 1 to 255
    #[arg(long, value_name = "NAME")]
    cost_property: Option<String>,
    /// For platforms: a layer of ladders, as for --solid
    #[arg(long, value_name = "LAYER[=VALUES]")]
    ladder: Vec<String>,
    /// For platforms: a layer of ledges that are jumped through from below, as for --solid
    #[arg(long, value_name = "LAYER[=VALUES]")]
    one_way: Vec<String>,
    /// For platforms: how many cells a jump goes up, and across
    #[arg(long, value_name = "HEIGHT,REACH", value_parser = parse_jump)]
    jump: Option<[u8; 2]>,
    /// For navmesh: the points through which routes are measured [default: nearest]
    #[arg(long, value_enum, ignore_case = true)]
    through: Option<ThroughOption>,
    /// For labels and tables: the most ROM that they may take, such as 16MiB [default: 8MiB for labels, 32MiB for tables]
    #[arg(long, value_name = "SIZE", value_parser = parse_limit)]
    limit: Option<u32>,
    /// Count every cell's weight as 1, for an algorithm that cannot honour weights
    #[arg(long)]
    no_weights: bool,
    /// Leave out the level's teleporters, for an algorithm that cannot take them
    #[arg(long)]
    no_teleporters: bool,
}

fn parse_radius(text: &str) -> Result<f64> {
    let radius = text.parse().ok().filter(|radius| (0.0..=64.0).contains(radius));
    radius.context("a radius is a number of cells from 0 to 64")
}

fn parse_limit(text: &str) -> Result<u32> {
    let bytes = parse_size::parse_size(text.trim()).ok().and_then(|bytes| bytes.try_into().ok());
    bytes.context("write a size below 4 GiB, such as 500000 or 16MiB")
}

fn parse_jump(text: &str) -> Result<[u8; 2]> {
    let cells = |word: &str| word.trim().parse().ok().filter(|&cells| cells <= 32);
    let jump =
        text.split_once(',').and_then(|(height, reach)| Some([cells(height)?, cells(reach)?]));
    jump.context("write a height and a reach of 0 to 32 cells each, such as 2,3")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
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

#[derive(Clone, Copy, ValueEnum)]
enum LargeTilesOption {
    /// In each cell that its image covers
    Cover,
    /// In the cell that it is painted in
    Cell,
}

impl LevelOptions {
    /// The level, ready for the one algorithm that was asked for.
    pub(crate) fn load(&self, path: &Path) -> Result<Loaded> {
        let file = self.read(path)?;
        let default = if matches!(file, LevelFile::Mesh(_)) { Algo::Navmesh } else { Algo::Astar };
        self.prepare(&file, self.algo.unwrap_or(default))
            .with_context(|| path.display().to_string())
    }

    pub(crate) fn is_for_all(&self) -> bool {
        self.algo == Some(Algo::All)
    }

    pub(crate) fn read(&self, path: &Path) -> Result<LevelFile> {
        ensure!(
            self.moves != Some(MovesOption::Four) || self.corners.is_none(),
            "--corners is for diagonal steps, and --moves 4 has none"
        );
        let file = progress::while_doing("Reading the level", |_| {
            LevelFile::read(path, &self.read_options())
        });
        let level = match file? {
            LevelFile::Level(level) if level.stagger().is_some() => {
                let has_rule = self.moves.is_some() || self.corners.is_some();
                ensure!(
                    !has_rule,
                    "{}: --moves and --corners are for squares, and the level has hexagons",
                    path.display()
                );
                *level
            }
            LevelFile::Level(level) => level.with_moves(self.moves()),
            mesh => return Ok(mesh),
        };
        level.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        if let (x, y) = level.origin()
            && (x, y) != (0, 0)
        {
            eprintln!("note: {}: cell 0,0 is the editor's {x},{y}", path.display());
        }
        let level = if self.no_weights { level.without_weights() } else { level };
        Ok(LevelFile::Level(Box::new(if self.no_teleporters {
            level.without_teleporters()
        } else {
            level
        })))
    }

    /// Refuses an algorithm that would pass over a part of the level, or one of the options.
    pub(crate) fn prepare(&self, file: &LevelFile, algo: Algo) -> Result<Loaded> {
        ensure!(algo != Algo::All, "--algo all is for budget --map; name one algorithm");
        let (name, is_side_view) = (algo.name(), algo == Algo::Platforms);
        for (flag, is_given, applies, users) in [
            ("--moves", self.moves.is_some(), algo.is_on_grid(), "grids"),
            ("--corners", self.corners.is_some(), algo.is_on_grid(), "grids"),
            ("--radius", self.radius > 0.0, !is_side_view, "levels that are seen from above"),
            ("--jump", self.jump.is_some(), is_side_view, "--algo platforms"),
            ("--ladder", !self.ladder.is_empty(), is_side_view, "--algo platforms"),
            ("--one-way", !self.one_way.is_empty(), is_side_view, "--algo platforms"),
            ("--limit", self.limit.is_some(), algo.has_limit(), "labels and tables"),
            ("--through", self.through.is_some(), algo == Algo::Navmesh, "--algo navmesh"),
        ] {
            ensure!(
                applies || !is_given,
                "{flag} is for {users}, and means nothing to --algo {name}"
            );
        }
        let through = match self.through {
            None | Some(ThroughOption::Nearest) => Through::Nearest,
            Some(ThroughOption::Midpoints) => Through::Midpoints,
            Some(ThroughOption::Centres) => Through::Centres,
        };
        let agent = Agent { radius: self.radius, jump: self.jump, through };
        let made = progress::while_doing(format!("Preparing for {name}"), |progress| match file {
            LevelFile::Level(level) => algo.on_level(level, &agent, progress),
            LevelFile::Mesh(mesh) if algo == Algo::Navmesh => Algo::on_mesh(mesh.clone(), &agent),
            _ => bail!(
                "this is a mesh, and --algo {name} needs a level of cells; use --algo navmesh"
            ),
        });
        let (engine, warnings) = made?;
        let level =
            if let LevelFile::Level(level) = file { Some(Level::clone(level)) } else { None };
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(Loaded { algo, level, engine, limit: self.limit })
    }

    fn moves(&self) -> Moves {
        match (self.moves, self.corners) {
            (Some(MovesOption::Four), _) => Moves::Four,
            (_, None | Some(CornersOption::Never)) => Moves::Eight(Corners::Never),
            (_, Some(CornersOption::OneOpen)) => Moves::Eight(Corners::OneOpen),
            (_, Some(CornersOption::Always)) => Moves::Eight(Corners::Always),
        }
    }

    fn read_options(&self) -> ReadOptions {
        let options = self.solid.iter().fold(ReadOptions::new(), ReadOptions::with_solid);
        let options = self.ladder.iter().fold(options, ReadOptions::with_ladder);
        let options = self.solid_shapes.iter().fold(options, ReadOptions::with_solid_shapes);
        let options = self.one_way.iter().fold(options, ReadOptions::with_one_way);
        let options = self.project.iter().fold(options, ReadOptions::with_project);
        let options = match self.large_tiles {
            Some(LargeTilesOption::Cover) => options.with_large_tiles(LargeTiles::Cover),
            Some(LargeTilesOption::Cell) => options.with_large_tiles(LargeTiles::Cell),
            None => options,
        };
        let options = self.level_name.iter().fold(options, ReadOptions::with_level);
        let options = self.solid_property.iter().fold(options, ReadOptions::with_solid_property);
        self.cost_property.iter().fold(options, ReadOptions::with_cost_property)
    }
}
