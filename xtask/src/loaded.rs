//! A level that has been read and made ready for one algorithm, and the positions that users give on it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nav_core::space::Locator;
use nav_core::{Grid, Ground, NavMesh, NodeId, Point, Roadmap, SearchError};
use thimble_bake::{Level, Query, Scenario};

use crate::algo::{Algo, Engine};
use crate::picture::units;
use crate::{files, paper};

/// How far off a mesh, in 256ths, rounding may have left a point that was on its border.
const SNAP: u32 = 2;

/// How many names a message lists.
const SHOWN_PLACES: usize = 40;

/// Where a query comes from, for a message, and its ends as a user would type them.
pub(crate) type Typed = (String, [[f64; 2]; 2]);

pub(crate) struct Loaded {
    pub(crate) algo: Algo,
    /// As it was drawn, unless the file is a mesh.
    pub(crate) level: Option<Level>,
    pub(crate) engine: Engine,
    /// The most bytes that the user allows its labels or its table.
    pub(crate) limit: Option<u32>,
}

impl Loaded {
    /// Two numbers, or the name of a place: exactly or, failing that, in any case.
    pub(crate) fn find(&self, text: &str) -> Result<[f64; 2]> {
        let number = |word: &str| word.trim().parse().ok().filter(|it: &f64| it.is_finite());
        let position = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let places = || self.level.iter().flat_map(Level::places);
        let loosely =
            || places().find(|it| it.0.trim().to_lowercase() == text.trim().to_lowercase());
        let place = || places().find(|it| it.0 == text).or_else(loosely);
        position.or_else(|| place().map(|(_, cell)| self.shown(units(cell.centre())).map(f64::floor))).with_context(|| {
            let names = BTreeSet::from_iter(places().map(|(name, _)| format!("{name:?}")));
            let shown = Vec::from_iter(names.iter().map(String::as_str).take(SHOWN_PLACES)).join(", ");
            let known = match names.len() {
                0 => "the level has no named places".into(),
                1..=SHOWN_PLACES => format!("the level's places are {shown}"),
                count => format!("the level's {count} places begin with {shown}"),
            };
            format!("{text:?} is no place, and {known}; write a name, or a column and a row, such as 12,7")
        })
    }

    /// Where the route of an agent at a point begins.
    pub(crate) fn beginning(&self, start: Point) -> Point {
        if self.algo.is_on_grid() { start.cell().centre() } else { start }
    }

    /// The position that the user means. Among cells, two whole numbers name a cell's centre.
    pub(crate) fn position(&self, typed: [f64; 2]) -> [f64; 2] {
        let is_cell = self.level.is_some() && typed.iter().all(|at| at.fract() == 0.0);
        let position = typed.map(|at| if is_cell { at + 0.5 } else { at });
        match self.level.as_ref().and_then(|level| level.diamonds().zip(Some(level.editor_size())))
        {
            Some((diamonds, (columns, rows))) => {
                let is_on_map = (0.0..columns.into()).contains(&position[0])
                    && (0.0..rows.into()).contains(&position[1]);
                if is_on_map { paper::from_tiles(diamonds, position) } else { [-1.0; 2] }
            }
            None => position,
        }
    }

    /// A position as the user is shown it. On a staggered isometric map, that is by the editor's columns and rows.
    pub(crate) fn shown(&self, position: [f64; 2]) -> [f64; 2] {
        let diamonds = self.level.as_ref().and_then(Level::diamonds);
        diamonds.map_or(position, |diamonds| paper::to_tiles(diamonds, position))
    }

    /// How long a walk is. On hexagons, each is one step.
    pub(crate) fn length(&self, [from, to]: &[[f64; 2]; 2]) -> f64 {
        let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
        match self.level.as_ref().and_then(Level::stagger) {
            Some(_) => across.max(down),
            None => across.hypot(down),
        }
    }

    /// The same, as a point. Among cells, rounding never takes it into another, nor does it take it off a mesh.
    pub(crate) fn point(&self, typed: [f64; 2], baked: &[u8]) -> Point {
        let round = if self.level.is_some() { f64::floor } else { f64::round };
        let [x, y] = self.position(typed).map(|at| round(at * f64::from(Point::UNIT)) as i32);
        let snapped =
            NavMesh::open(baked).ok().and_then(|mesh| Locator::find(&mesh, Point { x, y }, SNAP));
        snapped.map_or(Point { x, y }, |found| found.spot.point)
    }

    /// Where the agent can stand: the middle of each cell or, in a mesh file, of each polygon.
    pub(crate) fn places(&self, baked: &[u8]) -> Vec<Point> {
        let mut places: Vec<Point> = match (&self.level, NavMesh::open(baked)) {
            (Some(level), _) => level.open_cells().map(|cell| cell.centre()).collect(),
            (None, Ok(mesh)) => {
                (0..mesh.polygon_count()).filter_map(|it| mesh.centre(NodeId(it))).collect()
            }
            (None, Err(_)) => Vec::new(),
        };
        self.keep_its_own(baked, &mut places);
        places
    }

    /// Leaves out those where the agent cannot stand.
    pub(crate) fn keep_its_own(&self, baked: &[u8], places: &mut Vec<Point>) {
        let (mesh, map) = (NavMesh::open(baked), Roadmap::open(baked));
        places.retain(|&place| match &self.engine {
            Engine::OnCells(level, _) => level.can_stand(place),
            Engine::Mesh(..) => mesh.is_ok_and(|mesh| Locator::find(&mesh, place, 0).is_some()),
            _ => map.is_ok_and(|map| map.node_near(place.cell()).is_some()),
        });
    }

    /// Why a query failed, in the level's terms. A mesh does not know what lies between its polygons.
    pub(crate) fn reason(&self, why: SearchError, [start, goal]: [Point; 2]) -> SearchError {
        let holds = |end: Point| self.level.as_ref().is_some_and(|it| it.contains(end.cell()));
        match why {
            SearchError::StartOffMap if holds(start) => SearchError::StartInWall,
            SearchError::GoalOffMap if holds(goal) => SearchError::GoalInWall,
            other => other,
        }
    }

    /// What helps to see why a query was refused.
    pub(crate) fn circumstances(&self, radius: f64) -> String {
        let agent = (radius > 0.0).then(|| format!(", for an agent of radius {radius}"));
        let size = self
            .level
            .as_ref()
            .map(Level::editor_size)
            .map(|(columns, rows)| format!(" (the level is {columns} × {rows})"));
        agent.into_iter().chain(size).collect()
    }

    /// Refuses to write over one of the named inputs, a tileset or any other file that the level refers to.
    pub(crate) fn ensure_distinct<'a>(
        &'a self,
        output: &Path,
        named: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let mut inputs =
            named.into_iter().map(PathBuf::as_path).chain(self.level.iter().flat_map(Level::files));
        inputs.try_for_each(|input| files::ensure_distinct(output, input))
    }

    /// A scenario's queries, with a warning if they were written for a map of another size.
    pub(crate) fn read_queries(&self, path: &Path) -> Result<Vec<Typed>> {
        let queries = Scenario::read_positions(path)?.queries;
        if let Some((width, height)) = self.level.as_ref().map(Level::editor_size)
            && let Some(Query { line, map_size: (w, h), .. }) =
                queries.iter().find(|query| query.map_size != (width, height))
        {
            eprintln!(
                "warning: {}:{line}: the query is for a map of {w} × {h}, and the level is {width} × {height}",
                path.display()
            );
        }
        let typed = |it: Query<_>| (format!("{}:{}", path.display(), it.line), [it.start, it.goal]);
        Ok(queries.into_iter().map(typed).collect())
    }
}
