//! Plain floating-point geometry to judge paths by. It shares nothing with the library's.

use nav_core::{Cell, Grid, Point};
use pathfinding::prelude::dijkstra;

/// A position in units.
pub type Position = [f64; 2];

/// A point as a position.
pub fn position(point: Point) -> Position {
    [point.x, point.y].map(|at| f64::from(at) / 256.0)
}

/// The point nearest to a position.
pub fn point(position: Position) -> Point {
    let [x, y] = position.map(|at| (at * 256.0).round() as i32);
    Point { x, y }
}

/// The length of a path.
pub fn length(path: &[Position]) -> f64 {
    path.array_windows().map(|[a, b]| (b[0] - a[0]).hypot(b[1] - a[1])).sum()
}

fn between(from: Position, to: Position, share: f64) -> Position {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// How far a position is from a segment.
pub fn gap(at: Position, [from, to]: [Position; 2]) -> f64 {
    let dot = |a: Position| (0..2).map(|it| (a[it] - from[it]) * (to[it] - from[it])).sum::<f64>();
    length(&[at, between(from, to, (dot(at) / dot(to).max(1e-12)).clamp(0.0, 1.0))])
}

/// The open cells that hold a position, their borders included.
pub fn cells_at(level: &impl Grid, at: Position) -> Vec<Cell> {
    let [xs, ys] = at.map(|at| [at - 1e-9, at + 1e-9].map(|it| it.floor() as i32 as u16));
    let cells = xs.into_iter().flat_map(|x| ys.map(|y| Cell::new(x, y)));
    cells.filter(|&cell| level.is_open(cell)).collect()
}

/// Whether a path keeps to open cells. It may touch a wall, but not slip between two that meet at a
/// corner.
pub fn is_in_the_open(level: &impl Grid, path: &[Position]) -> bool {
    let samples = path.array_windows().flat_map(|&[from, to]| {
        let crossings = (0..2).flat_map(|axis| {
            let (a, b) = (from[axis], to[axis]);
            let lines = a.min(b).ceil() as i32..=a.max(b).floor() as i32;
            lines.filter(move |_| a != b).map(move |line| (f64::from(line) - a) / (b - a))
        });
        let mut shares = Vec::from_iter(crossings.chain([0.0, 1.0]));
        shares.sort_by(f64::total_cmp);
        let shares = shares.array_windows().flat_map(|&[a, b]| [a.midpoint(b), b]);
        Vec::from_iter(shares.map(|share| between(from, to, share)))
    });
    let mut reached = cells_at(level, path[0]);
    for sample in samples {
        let here = cells_at(level, sample);
        reached.retain(|cell| here.contains(cell));
        for _ in 0..2 {
            let is_beside = |cell: &Cell| {
                reached.iter().any(|it| it.x.abs_diff(cell.x) + it.y.abs_diff(cell.y) <= 1)
            };
            reached = here.iter().copied().filter(is_beside).collect();
        }
    }
    !reached.is_empty()
}

/// The length of the shortest path at any angle, by way of every corner that juts out.
pub fn shortest(level: &impl Grid, start: Position, goal: Position) -> Option<f64> {
    let posts = (1..level.height()).flat_map(|y| (1..level.width()).map(move |x| [x, y]));
    let juts = |&post: &Position| cells_at(level, post).len() == 3;
    let posts = posts.map(|post| post.map(f64::from)).filter(juts);
    let all = Vec::from_iter([start, goal].into_iter().chain(posts));
    let links = |&from: &usize| {
        let lines = all.iter().map(|&to| [all[from], to]).enumerate();
        let clear = lines.filter(|(_, line)| is_in_the_open(level, line));
        Vec::from_iter(clear.map(|(to, line)| (to, (length(&line) * 1e9) as u64)))
    };
    Some(dijkstra(&0, links, |&node| node == 1)?.1 as f64 / 1e9)
}

/// Whether anticlockwise convex polygons, each grown by `slack`, cover all of a path.
pub fn is_covered(polygons: &[Vec<Position>], path: &[Position], slack: f64) -> bool {
    path.array_windows().all(|&[from, to]| {
        let part_inside = |polygon: &Vec<Position>| {
            let mut edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            edges.try_fold((0.0_f64, 1.0_f64), |(first, last), (&a, &b)| {
                let [start, end] = [from, to].map(|[x, y]| {
                    let area = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
                    area + slack * ((b[0] - a[0]).powi(2) + (b[1] - a[1]).powi(2)).sqrt()
                });
                match (start < 0.0, end < 0.0) {
                    (true, true) => None,
                    (true, false) => Some((first.max(start / (start - end)), last)),
                    (false, true) => Some((first, last.min(start / (start - end)))),
                    (false, false) => Some((first, last)),
                }
            })
        };
        let mut parts = Vec::from_iter(polygons.iter().filter_map(part_inside));
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let extend = |reached: f64, (first, last)| {
            if first <= reached { reached.max(last) } else { reached }
        };
        parts.into_iter().fold(0.0, extend) >= 1.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grids::draw;

    #[test]
    fn a_path_may_touch_a_wall_but_not_enter_one_or_slip_between_two() {
        let (level, ..) = draw(".#. #.. ...");
        assert!(is_in_the_open(&level, &[[2.0, 0.0], [2.0, 1.0], [1.0, 2.0], [0.0, 2.0]]));
        assert!(!is_in_the_open(&level, &[[2.5, 0.4], [1.5, 1.4]]));
        assert!(!is_in_the_open(&level, &[[0.5, 0.5], [1.5, 1.5]]));
        assert!(!is_in_the_open(&level, &[[0.5, 0.5], [1.0, 1.0], [1.5, 1.2]]));
    }

    #[test]
    fn a_gap_between_polygons_is_not_covered() {
        let squares = [0.0, 1.0, 2.1].map(|x| vec![[x, 0.], [x + 1., 0.], [x + 1., 1.], [x, 1.]]);
        assert!(is_covered(&squares, &[[0.0, 0.0], [1.9, 1.0]], 0.001));
        assert!(!is_covered(&squares, &[[0.5, 0.5], [2.5, 0.5]], 0.001));
    }
}
