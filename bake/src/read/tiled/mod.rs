//! Tiled's maps, as XML or as JSON.

mod drawn;
mod entries;
mod image;
mod lattice;
mod library;
mod objects;
mod project;
mod projection;
mod tiles;
mod tileset;

use self::lattice::Lattice;
use self::library::Library;
use self::project::Project;
use self::projection::{Projection, sum};
pub(super) use self::tiles::NUMBER_BITS;
use self::tiles::Patch;
use super::ReadOptions;
use super::canvas::{MAX_WORK, checked_size};
use super::element::Element;
use super::objects::Tally;
use super::properties::Properties;
use super::shape::Position;
use super::sheet::{Content, Layer, Painting, Sheet};
use crate::{Error, Level};

/// How deep groups may lie in each other, and how long their names and a layer's may be together.
const MAX_DEPTH: usize = 64;
const MAX_PATH_BYTES: usize = 4_096;

/// A layer that has been found, and not yet read. Its path, offset and properties include its groups'.
struct Found<'a> {
    element: Element<'a>,
    path: String,
    kind: String,
    /// In pixels.
    offset: Position,
    properties: Properties,
}

pub(super) fn read(root: &Element<'_>, options: &ReadOptions) -> Result<Level, Error> {
    check_map(root, options)?;
    let projection = Projection::read(root, ["tilewidth", "tileheight"])?;
    let project = &Project::read(root.text, options.project.as_deref())?;
    let mut found = Vec::new();
    find_layers(root, None, (project, 0), &mut found)?;
    let patches = found.iter().map(|layer| match layer.kind.as_str() {
        "layer" | "tilelayer" => {
            let shift = Lattice::whole_shift(projection, layer.offset);
            Patch::all(&layer.element, root, shift).map(Some)
        }
        _ => Ok(None),
    });
    let patches: Vec<Option<Vec<Patch<'_>>>> = patches.collect::<Result<_, _>>()?;
    let (origin, size) = match Patch::bounds(patches.iter().flatten().flatten()) {
        Some(bounds) if root.flag("infinite") => bounds,
        _ => ([0, 0], [root.required("width")?, root.required("height")?]),
    };
    let size = checked_size(root.place(), size)?;
    let lattice = Lattice::new(root, projection, origin, size)?;
    // Compressed, a layer of any size takes a few bytes.
    let cells = |layer: &Vec<Patch<'_>>| layer.iter().map(Patch::cell_count).sum::<usize>();
    if patches.iter().flatten().map(cells).sum::<usize>() > MAX_WORK {
        return Err(root.error(format!("the tile layers have more than {MAX_WORK} cells in all")));
    }

    let mut library = Library::read(root, project)?;
    let (mut layers, mut tally) = (Vec::new(), Tally::default());
    for (Found { element, path, kind, offset, properties }, patches) in
        found.into_iter().zip(patches)
    {
        let (tilesets, place) = (library.tilesets.clone(), element.place());
        let content = match (kind.as_str(), patches) {
            (_, Some(patches)) => Content::Tiles(Box::new(move || {
                let describe = |number| {
                    tilesets.image(number).painted(projection, project, options.large_tiles)
                };
                let mut painting = Painting::default();
                let tiles = tiles::decode(&patches, origin, size)?;
                let tiles = tiles.map(|(number, at)| (number, lattice.cell(at, offset)));
                painting.add(place, tiles, describe).map(|()| painting)
            })),
            ("objectgroup", _) => {
                let origin = sum(projection.shift(offset), lattice.origin);
                let objects = element.children(&["object"], "objects")?.into_iter();
                let objects = objects
                    .map(|it| tally.admit(objects::read(&it, &mut library, projection, origin)?));
                Content::Objects(objects.collect::<Result<_, _>>()?)
            }
            ("group", _) => Content::Group,
            _ => continue,
        };
        layers.push(Layer { path, properties, ..Layer::new(element.string("name"), content) });
    }
    let Library { defined, files, warnings, .. } = library;
    let lacking = project.files.is_empty().then_some("the defaults of classes");
    let sheet = Sheet::new(root.place(), lattice.size.map(f64::from), layers);
    Sheet { origin, tiling: lattice.tiling, defined, lacking, files, warnings, ..sheet }
        .to_level(options)
}

/// Refuses anything but a map.
fn check_map(root: &Element<'_>, options: &ReadOptions) -> Result<(), Error> {
    let kind = root.tag().map_or_else(|| root.string("type"), Into::into);
    let kind = if root.has("propertyTypes") || root.has("folders") { "project" } else { &kind };
    let cause = match kind {
        "tileset" | "template" | "world" | "project" => {
            format!("this is a Tiled {kind}, not a map; name the map that uses it")
        }
        _ if kind != "map" && !root.has("layers") => {
            "this is neither a Tiled map nor an LDtk project or level".into()
        }
        _ if options.level.is_some() => "a Tiled map is one level; leave out --level".into(),
        _ => return Ok(()),
    };
    Err(root.error(cause))
}

/// `group` is the place of `parent` in `found`, unless it is the map.
fn find_layers<'a>(
    parent: &Element<'a>,
    group: Option<usize>,
    (project, depth): (&Project, usize),
    found: &mut Vec<Found<'a>>,
) -> Result<(), Error> {
    if depth > MAX_DEPTH {
        return Err(parent.error(format!("groups are nested more than {MAX_DEPTH} deep")));
    }
    for element in parent.children(&["layer", "objectgroup", "group"], "layers")? {
        let kind = element.tag().map_or_else(|| element.string("type"), Into::into);
        let (mut path, mut offset) =
            (element.string("name"), element.pair(["offsetx", "offsety"])?);
        let inherited = project.inherited(&element.string("class"), "layer");
        let mut properties = project.resolve(&entries::entries(&element)?).0.over(&inherited);
        if let Some(group) = group.map(|at| &found[at]) {
            path = format!("{}/{path}", group.path);
            (offset, properties) = (sum(offset, group.offset), properties.over(&group.properties));
        }
        if path.len() > MAX_PATH_BYTES {
            return Err(element.error(format!(
                "with its groups, the layer's name is longer than {MAX_PATH_BYTES} bytes"
            )));
        }
        let is_group = kind == "group";
        found.push(Found { element: element.clone(), path, kind, offset, properties });
        if is_group {
            find_layers(&element, Some(found.len() - 1), (project, depth + 1), found)?;
        }
    }
    Ok(())
}
