//! Draws a level, the cells that searches explored, and their paths, as SVG.

use std::collections::HashSet;
use std::fmt::Write;

use maud::html;
use nav_core::{Cell, Grid};
use thimble_bake::Level;

/// About how many pixels the longer side gets.
const PIXELS: u16 = 900;

pub(crate) struct Picture<'a> {
    level: &'a Level,
    explored: HashSet<Cell>,
    unexplored: Vec<Cell>,
    routes: Vec<Route>,
}

struct Route {
    start: Cell,
    goal: Cell,
    points: String,
}

impl<'a> Picture<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        Self {
            level,
            explored: HashSet::new(),
            unexplored: level.open_cells().collect(),
            routes: Vec::new(),
        }
    }

    pub(crate) fn add(
        &mut self,
        start: Cell,
        goal: Cell,
        path: &[Cell],
        explored: impl Fn(Cell) -> bool,
    ) {
        self.explored.extend(self.unexplored.extract_if(.., |&mut cell| explored(cell)));
        let points: Vec<String> =
            path.iter().map(|cell| format!("{},{}", cell.x, cell.y)).collect();
        self.routes.push(Route { start, goal, points: points.join(" ") });
    }

    pub(crate) fn to_svg(&self, title: &str) -> String {
        let (width, height) = (self.level.width(), self.level.height());
        let scale = (PIXELS / width.max(height)).clamp(1, 40);
        let line = (2.5 / f32::from(scale)).max(0.2);
        let title = title.replace(char::is_control, " ");
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width * scale) height=(height * scale) {
                title { (title) }
                rect width=(width) height=(height) fill="#2b2d42" {}
                g shape-rendering="crispEdges" {
                    path #open fill="#f6f4ee" d=(self.outline(|cell| self.level.is_open(cell))) {}
                    path #explored fill="#a8d5ef" d=(self.outline(|cell| self.explored.contains(&cell))) {}
                }
                g transform="translate(0.5 0.5)" stroke-width=(line) stroke-linejoin="round" {
                    @for Route { start, goal, points } in &self.routes {
                        polyline.path points=(points) fill="none" stroke="#d1342f" {}
                        circle.start cx=(start.x) cy=(start.y) r=(2.0 * line) fill="#1b873f" {}
                        circle.goal cx=(goal.x) cy=(goal.y) r=(2.0 * line) fill="#d1342f" {}
                    }
                }
            }
        }
        .into_string()
    }

    /// A rectangle for each run of picked cells in a row.
    fn outline(&self, is_picked: impl Fn(Cell) -> bool) -> String {
        let mut outline = String::new();
        for y in 0..self.level.height() {
            let picked: Vec<u16> =
                (0..self.level.width()).filter(|&x| is_picked(Cell::new(x, y))).collect();
            for run in picked.chunk_by(|left, right| left + 1 == *right) {
                let _ =
                    write!(outline, "M{} {y}h{length}v1h-{length}z", run[0], length = run.len());
            }
        }
        outline
    }
}
