//! Draws a level, the space that an algorithm sees in it, and paths, as SVG.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use maud::{Markup, html};
use nav_core::{Cell, Grid, LinkKind, Move, Point};
use thimble_bake::Level;

use crate::paper::Paper;
use crate::sketch::Sketch;

/// About how many pixels the longer side gets.
const PIXELS: f64 = 900.0;

/// Each kind of link, with its name and its colour.
const KINDS: [(LinkKind, &str, &str); 5] = [
    (LinkKind::Walk, "walk", "#5b8db8"),
    (LinkKind::Fall, "fall", "#8e5bb8"),
    (LinkKind::Ladder, "ladder", "#8a6a2f"),
    (LinkKind::Jump, "jump", "#e08a1e"),
    (LinkKind::Teleport, "teleport", "#12a594"),
];

pub(crate) fn kind_name(kind: LinkKind) -> &'static str {
    KINDS.iter().find(|it| it.0 == kind).map_or("other", |it| it.1)
}

/// A point in units.
pub(crate) fn units(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|at| f64::from(at) / f64::from(Point::UNIT))
}

/// A query, and its path if it has one.
pub(crate) struct Trip {
    pub(crate) ends: [Point; 2],
    pub(crate) moves: Vec<Move>,
}

pub(crate) fn draw_paths(
    title: &str,
    level: Option<&Level>,
    sketch: &Sketch,
    trips: &[Trip],
) -> String {
    // On a grid of squares, a path's points are its cells.
    let paper = Paper::of(level);
    let shift = if sketch.cells.is_some() && matches!(paper, Paper::Squares) { 0.5 } else { 0.0 };
    let shown = |point| units(paper.place(point)).map(|at| at - shift);
    draw(title, level, sketch, |line| {
        html! {
            g transform={ "translate(" (shift) " " (shift) ")" } stroke-width=(line) stroke-linejoin="round" {
                @for Trip { ends, moves } in trips {
                    @let points = moves.iter().map(|step| shown(step.to)).map(|[x, y]| format!("{x},{y}"));
                    @let [start, goal] = ends.map(shown);
                    polyline.path points=(Vec::from_iter(points).join(" ")) fill="none" stroke="#d1342f" {}
                    circle.start cx=(start[0]) cy=(start[1]) r=(2.0 * line) fill="#1b873f" {}
                    circle.goal cx=(goal[0]) cy=(goal[1]) r=(2.0 * line) fill="#d1342f" {}
                }
            }
        }
    })
}

/// The level and its space, under whatever `figures` draws. That is told how wide a line should be.
pub(crate) fn draw(
    title: &str,
    level: Option<&Level>,
    sketch: &Sketch,
    figures: impl FnOnce(f64) -> Markup,
) -> String {
    let [left, top, width, height] = frame(level, sketch);
    let scale = (PIXELS / width.max(height)).min(if level.is_some() { 40.0 } else { f64::MAX });
    let scale = if level.is_some() { scale.floor().max(1.0) } else { scale };
    let (line, thin, paper) = (2.5 / scale, 0.8 / scale, Paper::of(level));
    let title =
        title.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ (left) " " (top) " " (width) " " (height) } width=((width * scale).ceil()) height=((height * scale).ceil()) {
            title { (title) }
            rect x=(left) y=(top) width=(width) height=(height) fill="#2b2d42" {}
            @if let Some(level) = level {
                g shape-rendering=[matches!(paper, Paper::Squares).then_some("crispEdges")] { (cells(sketch.cells.as_ref().unwrap_or(level), sketch)) }
            }
            g stroke-width=(thin) stroke-linejoin="round" { (space(paper, sketch, level.is_none(), line)) }
            (figures(line))
        }
    }
    .into_string()
}

/// The left, top, width and height of what is drawn.
fn frame(level: Option<&Level>, sketch: &Sketch) -> [f64; 4] {
    if let Some(level) = level {
        return Paper::of(Some(level)).frame(level);
    }
    let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
        let values = sketch.polygons.iter().flatten().map(|&corner| units(corner)[axis]);
        let low = values.clone().reduce(f64::min).unwrap_or(0.0).floor();
        (low, values.fold(low + 1.0, f64::max).ceil())
    });
    [left, top, right - left, bottom - top]
}

fn cells(level: &Level, sketch: &Sketch) -> Markup {
    let doors = HashSet::<&Cell>::from_iter(level.doors().flatten());
    let weights = BTreeSet::from_iter(level.open_cells().map(|cell| level.weight(cell)));
    let heaviest = f64::from(weights.last().copied().unwrap_or(1));
    html! {
        path #open fill="#f6f4ee" d=(runs(level, |_| true)) {}
        path #explored fill="#a8d5ef" d=(runs(level, |cell| sketch.explored_cells.contains(&cell))) {}
        @for &weight in weights.range(2..) {
            path.cost fill="#7a5c2e" opacity=(0.15 + 0.45 * f64::from(weight) / heaviest) d=(runs(level, |cell| level.weight(cell) == weight)) {}
        }
        path #doors fill="#e0b341" opacity="0.6" d=(runs(level, |cell| doors.contains(&cell))) {}
        path #ladders fill="#8a6a2f" opacity="0.3" d=(runs(level, |cell| level.is_ladder(cell))) {}
        path #platforms fill="#3b3f4a" opacity="0.35" d=(runs(level, |cell| level.is_one_way_platform(cell))) {}
    }
}

fn space(paper: Paper, sketch: &Sketch, is_bare: bool, radius: f64) -> Markup {
    let lines = |points: &[Point]| lines(points.iter().map(|&point| units(paper.place(point))));
    let outlines = |all: &[Vec<Point>]| String::from_iter(all.iter().map(|it| lines(it) + "z"));
    html! {
        path #polygons fill=(if is_bare { "#f6f4ee" } else { "#dcebd5" }) stroke="#7d9a73" d=(outlines(&sketch.polygons)) {}
        path #searched fill="#a8d5ef" stroke="#5b8db8" d=(outlines(&sketch.explored)) {}
        path #squares fill="none" stroke="#7d9a73" d=(String::from_iter(sketch.borders.iter().map(|it| lines(it)))) {}
        @for (kind, name, colour) in KINDS {
            @let links = sketch.links.iter().filter(|link| link.1.kind == kind);
            path id=(name) fill="none" stroke=(colour) d=(String::from_iter(links.map(|&(from, step)| lines(&[from, step.to])))) {}
        }
        @for [x, y] in sketch.nodes.iter().map(|&node| units(paper.place(node))) {
            circle.node cx=(x) cy=(y) r=(radius.min(0.3)) fill="#2f5d85" {}
        }
    }
}

fn lines(points: impl Iterator<Item = [f64; 2]>) -> String {
    let points = points.map(|[x, y]| format!("{x} {y}"));
    format!("M{}", Vec::from_iter(points).join("L"))
}

/// The picked open cells: a rectangle for each run of squares in a row, or else each cell by itself.
fn runs(level: &Level, is_picked: impl Fn(Cell) -> bool) -> String {
    let (mut outline, paper) = (String::new(), Paper::of(Some(level)));
    if !matches!(paper, Paper::Squares) {
        // A little smaller than it is, so that the borders show.
        let corners = Vec::from_iter(paper.corners().into_iter().map(|it| it.map(|at| 0.96 * at)));
        for cell in level.open_cells().filter(|&cell| is_picked(cell)) {
            let centre = units(paper.place(cell.centre()));
            let corner = |offset: &[f64; 2]| {
                [0, 1].map(|axis| ((centre[axis] + offset[axis]) * 100.0).round() / 100.0)
            };
            outline += &(lines(corners.iter().map(corner)) + "z");
        }
        return outline;
    }
    for y in 0..level.height() {
        let is_picked = |&x: &u16| level.is_open(Cell::new(x, y)) && is_picked(Cell::new(x, y));
        let picked = Vec::from_iter((0..level.width()).filter(is_picked));
        for run in picked.chunk_by(|left, right| left + 1 == *right) {
            let _ = write!(outline, "M{} {y}h{length}v1h-{length}z", run[0], length = run.len());
        }
    }
    outline
}
