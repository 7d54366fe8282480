//! Which cells a shape covers, row by row. Positions are in cells.

use std::ops::Range;

pub(super) type Position = [f64; 2];

/// A shape that reaches no further than this into a cell was meant to stop at its border.
pub(super) const SLACK: f64 = 1e-3;

/// Cells side by side.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) row: i32,
    pub(super) columns: Range<i32>,
}

/// The columns and the rows that matter.
pub(super) type Window = [Range<i32>; 2];

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub(super) corners: Vec<Position>,
    pub(super) is_closed: bool,
}

impl Shape {
    pub(super) fn rectangle([x, y]: Position, [width, height]: Position) -> Self {
        let corners = vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        Self { corners, is_closed: true }
    }

    /// The same shape with each corner put elsewhere.
    pub(super) fn moved(&self, to: impl Fn(Position) -> Position) -> Self {
        Self { corners: self.corners.iter().copied().map(to).collect(), is_closed: self.is_closed }
    }

    /// Its least and its greatest position along an axis.
    pub(super) fn bounds(&self, axis: usize) -> (f64, f64) {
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

    /// How many rows its edges pass, which is the work of finding its cells.
    pub(super) fn edge_rows(&self, [_, rows]: &Window) -> usize {
        self.edges().map(|[[_, a], [_, b]]| span(a.min(b), a.max(b), rows).len() + 1).sum()
    }

    /// Every cell that it reaches into by more than `slack`, in order.
    pub(super) fn touched(&self, window: &Window, slack: f64) -> Vec<Run> {
        // A line along a border has no inside to take sides with, so it takes the cell after.
        let is_thin =
            [0, 1].map(|axis| self.bounds(axis)).map(|(low, high)| high - low < 2.0 * slack);
        let reached = |a: f64, b: f64, axis: usize| {
            let (first, end) = ((a.min(b) + slack).floor(), (a.max(b) - slack).ceil());
            let is_on_border = end <= first && (is_thin[axis] || !self.is_closed);
            let after = (a.midpoint(b) + SLACK).floor();
            let (first, end) = if is_on_border { (after, after + 1.0) } else { (first, end) };
            span(first, end, &window[axis])
        };
        let mut runs = self.filled(window);
        for [[x0, y0], [x1, y1]] in self.edges() {
            for row in reached(y0, y1, 1) {
                let x_at = |y: f64| x0 + (x1 - x0) * ((y - y0) / (y1 - y0)).clamp(0.0, 1.0);
                let [a, b] = [0.0, 1.0].map(|down| x_at(f64::from(row) + down));
                let (a, b) = if y0 == y1 { (x0, x1) } else { (a, b) };
                runs.push(Run { row, columns: reached(a, b, 0) });
            }
        }
        merged(runs)
    }

    /// The cells whose centres it holds, in order.
    pub(super) fn filled(&self, [columns, rows]: &Window) -> Vec<Run> {
        let mut crossings = Vec::new();
        for [[x0, y0], [x1, y1]] in self.edges().filter(|_| self.is_closed) {
            let x_at = |y: i32| x0 + (x1 - x0) * (f64::from(y) + 0.5 - y0) / (y1 - y0);
            crossings.extend(centres(y0.min(y1), y0.max(y1), rows).map(|y| (y, x_at(y))));
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let run = |&[(row, from), (_, to)]: &[(i32, f64); 2]| Run {
            row,
            columns: centres(from, to, columns),
        };
        merged(crossings.as_chunks().0.iter().map(run).collect())
    }
}

/// The same cells in order, and each once.
pub(super) fn merged(mut runs: Vec<Run>) -> Vec<Run> {
    runs.retain(|run| !run.columns.is_empty());
    runs.sort_by_key(|run| (run.row, run.columns.start));
    runs.dedup_by(|next, run| {
        let is_joined = next.row == run.row && next.columns.start <= run.columns.end;
        if is_joined {
            run.columns.end = run.columns.end.max(next.columns.end);
        }
        is_joined
    });
    runs
}

/// Along one axis, the cells whose centres lie from `low` up to `high`.
pub(super) fn centres(low: f64, high: f64, within: &Range<i32>) -> Range<i32> {
    span((low - 0.5).ceil(), (high - 0.5).ceil(), within)
}

fn span(first: f64, end: f64, within: &Range<i32>) -> Range<i32> {
    let clamped = |at: f64| (at as i32).clamp(within.start, within.end);
    clamped(first)..clamped(end)
}
