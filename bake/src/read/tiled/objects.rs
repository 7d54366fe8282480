//! Tiled's objects, from pixels to cells.

use super::super::element::Element;
use super::super::objects::Object;
use super::super::shape::Position;
use super::super::sheet::{Labels, Thing};
use super::drawn::{Drawn, Outline};
use super::library::Library;
use super::projection::{Projection, sum};
use super::tiles::NUMBER_BITS;
use crate::Error;

/// `origin` is where the layer's own origin lies, in the level's cells.
///
/// An object takes each property from the first that has it: itself, its template, its tile, and its class.
pub(super) fn read<'a>(
    source: &Element<'a>,
    library: &mut Library<'_>,
    projection: Projection,
    origin: Position,
) -> Result<Object<'a>, Error> {
    let mut drawn = Drawn::read(source, library.project)?;
    let number = source.number::<u32>("gid")?.filter(|number| number & NUMBER_BITS != 0);
    let mut image = number.map(|number| library.tilesets.image(number));
    if let Some(name) = source.get("template") {
        let template = library.template(&source.text.beside(&name));
        (drawn, image) = (drawn.over(&template.drawn), image.or(template.image.clone()));
    }
    let (position, degrees) =
        (projection.cells(source.pair(["x", "y"])?), drawn.rotation.unwrap_or(0.0));
    let on_map = move |offset| sum(sum(position, projection.turned(offset, degrees)), origin);
    let thing = match &image {
        Some(image) => image.placed(drawn.size(), projection, on_map),
        None => Thing {
            outline: drawn.shape().moved(|at| on_map(projection.cells(at))),
            ..Thing::default()
        },
    };
    let is_line = image.is_none() && matches!(drawn.outline, Some(Outline::Line(_)));
    let line = if is_line { thing.outline.corners.clone() } else { Vec::new() };
    let is_loop = is_line && thing.outline.is_closed;

    let tile = image.as_ref().and_then(|image| image.tile());
    let (class, inherited) = match (drawn.class, tile) {
        (Some(class), _) => (class, tile.map(|tile| tile.properties.clone())),
        (None, Some(tile)) => (tile.class.clone(), Some(tile.labels(library.project).properties)),
        (None, None) => Default::default(),
    };
    let properties = drawn.properties.over(&inherited.unwrap_or_default());
    let properties = properties.over(&library.project.inherited(&class, "object"));
    let labels = Labels { class, name: drawn.name.unwrap_or_default(), properties, ..thing.labels };
    let (place, id, targets) = (source.place(), source.string("id"), drawn.targets);
    Ok(Object { place, id, thing: Thing { labels, ..thing }, line, is_loop, targets })
}
