//! Which cells an object covers. Positions are in cells, from the level's top left corner.

use std::ops::Range;

use nav_core::Cell;

pub(super) type Position = [f64; 2];

/// A shape that reaches no further than this into a cell was meant to stop at its border.
const SLACK: f64 = 1e-3;

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub(super) corners: Vec<Position>,
    pub(super) is_closed: bool,
}

/// The cell that holds a position, if it is on the map or on its edge.
pub(super) fn cell_at([x, y]: Position, [width, height]: [u16; 2]) -> Option<Cell> {
    let along = |at: f64, cells: u16| {
        (-SLACK..=f64::from(cells) + SLACK).contains(&at).then(|| (at as u16).min(cells - 1))
    };
    Some(Cell::new(along(x, width)?, along(y, height)?))
}

impl Shape {
    pub(super) fn rectangle([x, y]: Position, [width, height]: Position) -> Self {
        let corners = vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        Self { corners, is_closed: true }
    }

    fn bounds(&self, axis: usize) -> (f64, f64) {
        let values = self.corners.iter().map(|corner| corner[axis]);
        values.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    /// The middle of a closed shape, or the beginning of a line.
    pub(super) fn anchor(&self) -> Position {
        let middle = [0, 1].map(|axis| self.bounds(axis)).map(|(low, high)| low.midpoint(high));
        self.corners.first().copied().filter(|_| !self.is_closed).unwrap_or(middle)
    }

    fn edges(&self) -> impl Iterator<Item = [Position; 2]> {
        let closing = self.corners.last().zip(self.corners.first());
        let closing = closing.filter(|_| self.is_closed || self.corners.len() == 1);
        self.corners.array_windows().copied().chain(closing.map(|(&last, &first)| [last, first]))
    }

    /// The cells whose centres it holds or, if there are none, those that it touches.
    pub(super) fn held_cells(&self, size: [u16; 2]) -> Vec<Cell> {
        let held = self.filled(size);
        if held.is_empty() { self.touched_cells(size) } else { held }
    }

    /// Every cell that it reaches into, row by row.
    pub(super) fn touched_cells(&self, size: [u16; 2]) -> Vec<Cell> {
        // A line along a border has no inside to take sides with, so it takes the cell after.
        let is_thin = |axis| !self.is_closed || self.bounds(axis).1 - self.bounds(axis).0 < SLACK;
        let is_thin = [is_thin(0), is_thin(1)];
        let reached = |a: f64, b: f64, axis: usize| {
            let cells = span((a.min(b) + SLACK).floor(), (a.max(b) - SLACK).ceil(), size[axis]);
            let after = (a + SLACK).floor();
            if cells.is_empty() && is_thin[axis] {
                span(after, after + 1.0, size[axis])
            } else {
                cells
            }
        };
        let mut cells = self.filled(size);
        for [[x0, y0], [x1, y1]] in self.edges() {
            for y in reached(y0, y1, 1) {
                let x_at = |row: f64| x0 + (x1 - x0) * ((row - y0) / (y1 - y0)).clamp(0.0, 1.0);
                let (a, b) =
                    if y0 == y1 { (x0, x1) } else { (x_at(y.into()), x_at(f64::from(y) + 1.0)) };
                cells.extend(reached(a, b, 0).map(|x| Cell::new(x, y)));
            }
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }

    fn filled(&self, [width, height]: [u16; 2]) -> Vec<Cell> {
        let centres =
            |low: f64, high: f64, cells| span((low - 0.5).ceil(), (high - 0.5).ceil(), cells);
        let mut crossings = Vec::new();
        for [[x0, y0], [x1, y1]] in self.edges().filter(|_| self.is_closed) {
            let x_at = |y: u16| x0 + (x1 - x0) * (f64::from(y) + 0.5 - y0) / (y1 - y0);
            crossings.extend(centres(y0.min(y1), y0.max(y1), height).map(|y| (y, x_at(y))));
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let run = |&[(y, from), (_, to)]: &[(u16, f64); 2]| {
            centres(from, to, width).map(move |x| Cell::new(x, y))
        };
        crossings.as_chunks().0.iter().flat_map(run).collect()
    }
}

/// The part of a range of whole numbers that is on the map.
fn span(first: f64, end: f64, cells: u16) -> Range<u16> {
    (first as u16).min(cells)..(end as u16).min(cells)
}
