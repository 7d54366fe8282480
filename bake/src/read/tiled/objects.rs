//! Tiled's objects, from pixels to cells.

use std::f64::consts::TAU;

use super::super::element::Element;
use super::super::objects::Object;
use super::super::shape::{Position, Shape};
use super::drawn::{Drawn, Outline};
use super::tilesets::Library;
use crate::Error;

/// How many corners stand in for an ellipse.
const ELLIPSE_CORNERS: u32 = 32;

pub(super) struct Projection {
    pub(super) is_isometric: bool,
    /// A tile's width and height in pixels.
    pub(super) tile: Position,
}

impl Projection {
    /// An object's coordinates in cells. On an isometric map, both count in tile heights.
    fn cells(&self, [x, y]: Position) -> Position {
        [x / self.tile[usize::from(self.is_isometric)], y / self.tile[1]]
    }

    /// A distance on the screen in cells.
    pub(super) fn shift(&self, [x, y]: Position) -> Position {
        let (x, y) = (x / self.tile[0], y / self.tile[1]);
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }

    /// The other way round.
    fn on_screen(&self, [x, y]: Position) -> Position {
        let (x, y) = if self.is_isometric { ((x - y) / 2.0, (x + y) / 2.0) } else { (x, y) };
        [x * self.tile[0], y * self.tile[1]]
    }
}

/// `corner` is where cell 0,0 lies, in the layer's own cells.
pub(super) fn read<'a>(
    source: Element<'a>,
    library: &mut Library,
    projection: &Projection,
    corner: Position,
) -> Result<Object<'a>, Error> {
    let mut drawn = Drawn::read(&source)?;
    if let Some(template) = source.get("template") {
        drawn = drawn.over(library.template(&template).clone());
    }
    let tile = drawn.tile.and_then(|number| library.tile(number));
    if let Some((class, properties)) = tile.and_then(|(_, tile)| tile.cloned()) {
        drawn = drawn.over(Drawn { class, properties, ..Drawn::default() });
    }
    let size = drawn.size.map(|pixels| pixels.unwrap_or(0.0));
    let mut shape = match &drawn.outline {
        _ if drawn.tile.is_some() => {
            tile_shape(projection, size, tile.map_or("", |(tileset, _)| &tileset.alignment))
        }
        Some(Outline::Line(line)) => line.clone(),
        Some(Outline::Ellipse) => {
            let angles =
                (0..ELLIPSE_CORNERS).map(|it| TAU * f64::from(it) / f64::from(ELLIPSE_CORNERS));
            let at = |angle: f64| {
                [size[0] * (1.0 + angle.cos()) / 2.0, size[1] * (1.0 + angle.sin()) / 2.0]
            };
            Shape { corners: angles.map(at).collect(), is_closed: true }
        }
        None => Shape::rectangle([0.0; 2], size),
    };
    let position = projection.cells(source.pair(["x", "y"])?);
    let rotation = drawn.rotation.filter(|&degrees| degrees != 0.0);
    for point in &mut shape.corners {
        let mut offset = projection.cells(*point);
        if let Some((sin, cos)) = rotation.map(|degrees| degrees.to_radians().sin_cos()) {
            let [x, y] = projection.on_screen(offset);
            offset = projection.shift([x * cos - y * sin, x * sin + y * cos]);
        }
        *point = [0, 1].map(|axis| position[axis] + offset[axis] - corner[axis]);
    }
    let is_line = matches!(drawn.outline, Some(Outline::Line(_)));
    Ok(Object {
        id: source.string("id"),
        name: drawn.name.unwrap_or_default(),
        class: drawn.class.unwrap_or_default(),
        line: if is_line { shape.corners.clone() } else { Vec::new() },
        is_loop: is_line && shape.is_closed,
        shape,
        properties: drawn.properties,
        targets: drawn.targets,
        source,
    })
}

/// The ground that a tile object covers, from its position.
fn tile_shape(projection: &Projection, size: Position, alignment: &str) -> Shape {
    if projection.is_isometric {
        // It is drawn upright, and stands on the cell whose lowest corner is its position.
        return Shape::rectangle([-projection.tile[1]; 2], [projection.tile[1]; 2]);
    }
    let alignment = if matches!(alignment, "" | "unspecified") { "bottomleft" } else { alignment };
    let share = |before, after| match () {
        () if alignment.contains(before) => 0.0,
        () if alignment.contains(after) => 1.0,
        () => 0.5,
    };
    Shape::rectangle([-size[0] * share("left", "right"), -size[1] * share("top", "bottom")], size)
}
