//! The level's cells, and which of them a tile or an object covers.
//!
//! A small file can pile up any number of large shapes, so a canvas counts its work and stops at a limit.

use std::cell::Cell as Counter;
use std::ops::Range;

use nav_core::{Cell, Point, Stagger};
use thousands::Separable;

use super::shape::{Position, Run, SLACK, Shape, Window, centres, merged};
use super::sheet::{Collider, Colliders, Sheet};
use crate::level::Tiling;
use crate::text::Place;
use crate::{Error, Level};

/// In cells covered: 64 layers of the largest level.
pub(super) const MAX_WORK: usize = 1 << 28;

/// A row of a shape's edge, or a look at a tile or an object, is as much work as so many cells.
pub(super) const ITEM_WORK: usize = 16;

/// A hexagon is taken as a brick of the same area, and a shape must reach so far into that to count. A rectangle round one
/// hexagon then blocks no other.
const BRICK_SLACK: f64 = 0.2;

pub(super) struct Canvas<'a> {
    pub(super) stagger: Option<Stagger>,
    pub(super) size: [u16; 2],
    /// A cell's side, in the sheet's units.
    side: f64,
    place: Place<'a>,
    work: Counter<usize>,
}

/// A level's width and height, if they are within the limits.
pub(super) fn checked_size(place: Place<'_>, size: [u64; 2]) -> Result<[u16; 2], Error> {
    let [width, height] = size.map(|cells| cells.try_into().unwrap_or(usize::MAX));
    Level::check_size(width, height).map_err(|why| place.error(why.to_string()))?;
    Ok(size.map(|cells| cells as u16))
}

/// The hexagon at a position, which may be off the map.
pub(super) fn hexagon_at(stagger: Stagger, at: Position) -> Cell {
    let [x, y] = at.map(|it| (it.clamp(-1e5, 1e5) * f64::from(Point::UNIT)).floor() as i32);
    stagger.cell_at(Point { x, y })
}

impl<'a> Canvas<'a> {
    pub(super) fn new(sheet: &Sheet<'a>, side: f64) -> Result<Self, Error> {
        let size = checked_size(sheet.place, sheet.extent.map(|it| (it / side).ceil() as u64))?;
        let stagger =
            if let Tiling::Hexagons(stagger) = sheet.tiling { Some(stagger) } else { None };
        Ok(Self { stagger, size, side, place: sheet.place, work: Counter::new(0) })
    }

    pub(super) fn cell_count(&self) -> usize {
        usize::from(self.size[0]) * usize::from(self.size[1])
    }

    /// Counts some work against the limit.
    pub(super) fn charge(&self, work: usize) -> Result<(), Error> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() <= MAX_WORK {
            return Ok(());
        }
        Err(self.place.error(format!(
            "the tiles and objects lie too thick: together they cover more than the limit of {} cells",
            MAX_WORK.separate_with_commas()
        )))
    }

    /// The work so far. The count begins again.
    pub(super) fn take_work(&self) -> usize {
        self.work.take()
    }

    /// The cell that holds a position, if it is on the map or on its edge.
    pub(super) fn cell_at(&self, at: Position) -> Option<Cell> {
        if let Some(stagger) = self.stagger {
            return Some(hexagon_at(stagger, at))
                .filter(|it| it.x < self.size[0] && it.y < self.size[1]);
        }
        let along = |axis: usize| {
            let (at, cells) = (at[axis] / self.side, self.size[axis]);
            (-SLACK..=f64::from(cells) + SLACK).contains(&at).then(|| (at as u16).min(cells - 1))
        };
        Some(Cell::new(along(0)?, along(1)?))
    }

    fn window(&self) -> Window {
        self.size.map(|cells| 0..cells.into())
    }

    fn in_cells(&self, shape: &Shape, window: &Window) -> Result<Shape, Error> {
        let shape = shape.moved(|at| at.map(|it| it / self.side));
        self.charge(ITEM_WORK * shape.edge_rows(window)).map(|()| shape)
    }

    /// Every cell that a shape reaches into.
    pub(super) fn touched(&self, shape: &Shape) -> Result<Vec<Run>, Error> {
        let (shape, window) = (self.in_cells(shape, &self.window())?, self.window());
        let Some(stagger) = self.stagger else { return Ok(shape.touched(&window, SLACK)) };
        let is_small =
            [0, 1].map(|axis| shape.bounds(axis)).iter().all(|(low, high)| high - low < 1.0);
        if is_small {
            let run = |Cell { x, y }| Run { row: y.into(), columns: x.into()..i32::from(x) + 1 };
            return Ok(self.cell_at(shape.anchor()).map(run).into_iter().collect());
        }
        self.on_bricks(stagger, &shape, |it| it.touched(&window, BRICK_SLACK))
    }

    /// What `cover` makes of a shape, once for the lines that are shifted and once for the others.
    fn on_bricks(
        &self,
        stagger: Stagger,
        shape: &Shape,
        cover: impl Fn(&Shape) -> Vec<Run>,
    ) -> Result<Vec<Run>, Error> {
        let mut runs = Vec::new();
        for line in 0..2 {
            let centre = Cell::new(line, line).centre();
            let Point { x, y } = stagger.to_screen(centre) - centre;
            let shift = [x, y].map(|it| f64::from(it) / f64::from(Point::UNIT));
            let is_in_line = |at: &i32| at & 1 == i32::from(line);
            for Run { row, columns } in cover(&shape.moved(|[x, y]| [x - shift[0], y - shift[1]])) {
                if stagger.shifts_columns() {
                    self.charge(ITEM_WORK * columns.len())?;
                    runs.extend(columns.filter(is_in_line).map(|x| Run { row, columns: x..x + 1 }));
                } else if is_in_line(&row) {
                    runs.push(Run { row, columns });
                }
            }
        }
        Ok(merged(runs))
    }

    /// The cells whose centres a shape holds or, if there are none, those that it touches.
    pub(super) fn held(&self, shape: &Shape) -> Result<Vec<Run>, Error> {
        let (cells, fill) =
            (self.in_cells(shape, &self.window())?, |it: &Shape| it.filled(&self.window()));
        let held =
            self.stagger.map_or_else(|| Ok(fill(&cells)), |it| self.on_bricks(it, &cells, fill))?;
        if held.is_empty() { self.touched(shape) } else { Ok(held) }
    }

    /// The cells whose centres lie in a box, whose least and greatest positions are given for each axis.
    pub(super) fn boxed(&self, bounds: [(f64, f64); 2]) -> impl Iterator<Item = Run> + use<> {
        let window = self.window();
        let [columns, rows] = [0, 1].map(|axis| {
            centres(bounds[axis].0 / self.side, bounds[axis].1 / self.side, &window[axis])
        });
        rows.map(move |row| Run { row, columns: columns.clone() })
    }

    /// The cells that some of a tile's collision shapes touch. A painted tile's are counted from its own cell, so
    /// those off the map are given too.
    pub(super) fn collided<'c>(
        &self,
        colliders: &Colliders,
        chosen: impl Iterator<Item = &'c Collider>,
    ) -> Result<Vec<Run>, Error> {
        let (window, mut runs) = (self.window().map(|it| -it.end..it.end), Vec::new());
        for collider in chosen {
            let shape = collider.shape.moved(&*colliders.place);
            runs.extend(match self.stagger {
                Some(_) => self.touched(&shape)?,
                None => self.in_cells(&shape, &window)?.touched(&window, colliders.slack),
            });
        }
        Ok(merged(runs))
    }

    /// Where the part of a run that is on the map comes, row by row.
    pub(super) fn indices(&self, Run { row, columns }: Run) -> Result<Range<usize>, Error> {
        let [width, height] = self.size.map(i32::from);
        let index = |column: i32| (row * width + column.clamp(0, width)) as usize;
        let is_on_map = (0..height).contains(&row) && !columns.is_empty();
        let indices = if is_on_map { index(columns.start)..index(columns.end) } else { 0..0 };
        self.charge(indices.len().max(1)).map(|()| indices)
    }

    /// The cells of runs that are on the map.
    pub(super) fn cells(
        &self,
        runs: Vec<Run>,
    ) -> Result<impl Iterator<Item = Cell> + use<>, Error> {
        self.charge(runs.iter().map(|run| run.columns.len()).sum())?;
        let cells = |Run { row, columns }| columns.map(move |x| Cell::new(x as u16, row as u16));
        Ok(runs.into_iter().flat_map(cells))
    }
}
