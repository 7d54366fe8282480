//! What a tileset says of its tiles. Images are never opened.

use std::collections::HashMap;
use std::rc::Rc;

use super::super::element::Element;
use super::super::properties::Properties;
use super::super::shape::Position;
use super::super::sheet::{Collider, Labels};
use super::drawn::{Drawn, Outline};
use super::entries::{self, class, entries};
use super::project::Project;
use super::projection::{Orientation, Projection, sum};
use crate::Error;

/// A collision shape that passes the edge of its image by no more than this share was meant to stop there.
const OVERSHOOT: f64 = 1.0 / 8.0;

#[derive(Default)]
pub(super) struct Tile {
    pub(super) class: Rc<str>,
    /// Its own, without its class's.
    pub(super) properties: Properties,
    /// In a collection of images, each tile has its own.
    size: Option<Position>,
    pub(super) colliders: Rc<[Collider]>,
}

#[derive(Default)]
pub(super) struct Tileset {
    /// These two are in pixels.
    size: Option<Position>,
    pub(super) offset: Position,
    /// Which point of a tile object its position names.
    pub(super) alignment: String,
    /// In a layer, its tiles are drawn at the grid's size.
    pub(super) fits_grid: bool,
    pub(super) keeps_aspect: bool,
    /// By the tile's own id.
    pub(super) tiles: HashMap<u32, Tile>,
    /// Why it could not be read.
    pub(super) unread: Option<Rc<str>>,
}

impl Tile {
    pub(super) fn labels(&self, project: &Project) -> Labels {
        let properties = self.properties.clone().over(&project.inherited(&self.class, "tile"));
        Labels { class: self.class.clone(), properties, ..Labels::default() }
    }
}

/// A width and a height, if both are there.
fn size(source: &Element<'_>, names: [&str; 2]) -> Result<Option<Position>, Error> {
    Ok(Some(source.pair(names)?).filter(|size| size.iter().all(|&pixels| pixels >= 1.0)))
}

/// Each tile's id and element. Before Tiled 1.2, JSON had an object with a field for each.
fn tiles_in<'a>(
    tileset: &Element<'a>,
    tags: &[&str],
    key: &str,
) -> Result<Vec<(u32, Element<'a>)>, Error> {
    let mut all = Vec::new();
    for tile in tileset.children(tags, key)? {
        for (id, key) in tile.keys().into_iter().filter_map(|key| Some((key.parse().ok()?, key))) {
            all.extend(tile.child(key)?.map(|tile| (id, tile)));
        }
        all.extend(tile.number("id")?.map(|id| (id, tile.clone())));
    }
    Ok(all)
}

impl Tileset {
    pub(super) fn read(source: &Element<'_>, project: &Project) -> Result<Self, Error> {
        let offset = source.child("tileoffset")?.map(|it| it.pair(["x", "y"])).transpose()?;
        let mut tileset = Self {
            size: size(source, ["tilewidth", "tileheight"])?,
            offset: offset.unwrap_or_default(),
            alignment: source.string("objectalignment"),
            fits_grid: source.string("tilerendersize") == "grid",
            keeps_aspect: source.string("fillmode") == "preserve-aspect-fit",
            ..Self::default()
        };
        let grid = source.child("grid")?.map(|grid| Projection::read(&grid, ["width", "height"]));
        let grid = grid.and_then(Result::ok).filter(|it| it.orientation == Orientation::Isometric);
        for (id, tile) in tiles_in(source, &["tile"], "tiles")? {
            let image =
                tile.children(&["image"], "")?.first().map(|it| size(it, ["width", "height"]));
            let image =
                image.transpose()?.flatten().or(size(&tile, ["imagewidth", "imageheight"])?);
            let size = size(&tile, ["width", "height"])?.or(image);
            let colliders = colliders(&tile, size.or(tileset.size), grid, project)?;
            let class = class(&tile).unwrap_or_default().into();
            let properties = project.resolve(&entries(&tile)?).0;
            tileset.tiles.insert(id, Tile { class, properties, size, colliders });
        }
        // Before Tiled 1.2, JSON kept the properties apart.
        let apart = source.value("tileproperties")?.map(entries::in_json).unwrap_or_default();
        for (id, all) in
            apart.iter().filter_map(|tile| Some((tile.name.parse().ok()?, &tile.parts)))
        {
            tileset.tiles.entry(id).or_default().properties = project.resolve(all).0;
        }
        Ok(tileset)
    }

    /// The size of a tile's image in pixels, if the tileset says.
    pub(super) fn image_size(&self, id: u32) -> Option<Position> {
        self.tiles.get(&id).and_then(|tile| tile.size).or(self.size)
    }
}

/// What was drawn on a tile in the collision editor, but for points. An isometric tileset's are drawn on one square of
/// its `grid`, at the foot of the image.
fn colliders(
    tile: &Element<'_>,
    image: Option<Position>,
    grid: Option<Projection>,
    project: &Project,
) -> Result<Rc<[Collider]>, Error> {
    let foot = |Projection { tile: [width, height], .. }| {
        [width / 2.0, image.map_or(0.0, |it| it[1] - height)]
    };
    let (projection, origin) =
        (grid.unwrap_or(Projection::PIXELS), grid.map(foot).unwrap_or_default());
    let trimmed = |at: Position| {
        let Some(size) = image else { return at };
        [0, 1].map(|axis| {
            let inside = at[axis].clamp(0.0, size[axis]);
            if (inside - at[axis]).abs() <= OVERSHOOT * size[0].min(size[1]) {
                inside
            } else {
                at[axis]
            }
        })
    };
    let mut all = Vec::new();
    let objects = tile.child("objectgroup")?.map(|group| group.children(&["object"], "objects"));
    for object in objects.transpose()?.into_iter().flatten() {
        let drawn = Drawn::read(&object, project)?;
        if drawn.size() == [0.0; 2] && !matches!(drawn.outline, Some(Outline::Line(_))) {
            continue;
        }
        let position = projection.cells(object.pair(["x", "y"])?);
        let shape = drawn.shape().moved(|at| {
            let offset = projection.turned(projection.cells(at), drawn.rotation.unwrap_or(0.0));
            trimmed(sum(origin, projection.on_screen(sum(position, offset))))
        });
        let (class, name) = (drawn.class.unwrap_or_default(), drawn.name.unwrap_or_default());
        let properties = drawn.properties.over(&project.inherited(&class, "object"));
        all.push(Collider { labels: Labels { number: None, class, name, properties }, shape });
    }
    Ok(all.into())
}
