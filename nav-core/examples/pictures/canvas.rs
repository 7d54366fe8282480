//! Cells, dots and trails as SVG, in 256ths of a cell.

use nav_core::{Cell, Grid, Point};

pub(crate) const COLOURS: [&str; 5] = ["#d1342f", "#2f5d85", "#1b873f", "#b8860b", "#7b4fa3"];

pub(crate) struct Canvas(String);

impl Canvas {
    pub(crate) fn new(level: &impl Grid) -> Self {
        let (width, height) = (256 * u32::from(level.width()), 256 * u32::from(level.height()));
        let mut canvas = Self(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='640'>\n\
             <rect width='100%' height='100%' fill='#f6f4ee'/>\n"
        ));
        canvas.fill(level, "#2b2d42", |cell| !level.is_open(cell));
        canvas
    }

    pub(crate) fn fill(
        &mut self,
        level: &impl Grid,
        colour: &str,
        is_picked: impl Fn(Cell) -> bool,
    ) {
        let cells =
            (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Cell::new(x, y)));
        let squares =
            cells.filter(|&cell| is_picked(cell)).map(|Cell { x, y }| format!("M{x} {y}h1v1h-1z"));
        self.0 += &format!(
            "<path transform='scale(256)' fill='{colour}' d='{}'/>\n",
            String::from_iter(squares)
        );
    }

    pub(crate) fn dot(&mut self, Point { x, y }: Point, radius: i32, colour: &str) {
        self.0 += &format!("<circle cx='{x}' cy='{y}' r='{radius}' fill='{colour}'/>\n");
    }

    /// A line, with a dot at its end.
    pub(crate) fn trail(&mut self, points: &[Point], colour: &str) {
        let list = Vec::from_iter(points.iter().map(|Point { x, y }| format!("{x},{y}"))).join(" ");
        self.0 += &format!(
            "<polyline points='{list}' fill='none' stroke='{colour}' stroke-width='32'/>\n"
        );
        points.last().into_iter().for_each(|&end| self.dot(end, 80, colour));
    }

    pub(crate) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
