//! Tiled's maps, as XML or as JSON.

mod drawn;
mod objects;
mod tiles;
mod tilesets;

use std::rc::Rc;

use self::objects::Projection;
use self::tiles::Patch;
use self::tilesets::Library;
use super::ReadOptions;
use super::element::Element;
use super::properties::Properties;
use super::shape::Position;
use super::sheet::{Content, Layer, Sheet, Tiles, checked_size};
use crate::text::quote;
use crate::{Error, Level};

/// How deep groups may lie in each other.
const MAX_DEPTH: usize = 64;

/// A layer that has been found, and not yet read.
struct Found<'a> {
    element: Element<'a>,
    path: String,
    kind: String,
    /// In pixels, its groups' included.
    offset: Position,
}

pub(super) fn read(root: &Element<'_>, options: &ReadOptions) -> Result<Level, Error> {
    let projection = check_map(root, options)?;
    let mut found = Vec::new();
    find_layers(root, ("", [0.0; 2]), 0, &mut found)?;
    let is_infinite = root.flag("infinite");
    let patches = found.iter().map(|layer| match layer.kind.as_str() {
        "layer" | "tilelayer" => {
            let shift = projection.shift(layer.offset).map(|cells| cells.round() as i32);
            Patch::all(&layer.element, shift).map(Some)
        }
        _ => Ok(None),
    });
    let patches: Vec<Option<Vec<Patch<'_>>>> = patches.collect::<Result<_, _>>()?;
    let (origin, size) = match Patch::bounds(patches.iter().flatten().flatten()) {
        Some(bounds) if is_infinite => bounds,
        _ => ([0, 0], [root.required("width")?, root.required("height")?]),
    };
    let size = checked_size(root, size)?;

    let needs_tilesets = options.solid_property.is_some() || options.cost_property.is_some();
    let mut library = Library::read(root, needs_tilesets)?;
    let properties = Rc::new(library.tile_properties());
    let mut layers = Vec::new();
    for (Found { element, path, kind, offset }, patches) in found.into_iter().zip(patches) {
        let content = match (kind.as_str(), patches) {
            (_, Some(patches)) => Content::Tiles(Tiles {
                decode: Box::new(move || tiles::decode(&patches, origin, size)),
                properties: properties.clone(),
                values: Vec::new(),
            }),
            ("objectgroup", _) => {
                let shift = projection.shift(offset);
                let corner = [0, 1].map(|axis| f64::from(origin[axis]) - shift[axis]);
                let objects = element.children(&["object"], "objects")?.into_iter();
                let objects =
                    objects.map(|it| objects::read(it, &mut library, &projection, corner));
                Content::Objects(objects.collect::<Result<_, _>>()?)
            }
            ("group", _) => Content::Group,
            _ => continue,
        };
        layers.push(Layer { name: element.string("name"), path, content });
    }
    let Library { files, warnings, .. } = library;
    Sheet { root: root.clone(), size, origin, layers, files, warnings }.into_level(options)
}

/// Refuses anything but a map of square cells.
fn check_map(root: &Element<'_>, options: &ReadOptions) -> Result<Projection, Error> {
    let kind = root.tag().map_or_else(|| root.string("type"), Into::into);
    if matches!(kind.as_str(), "tileset" | "template" | "world") {
        return Err(
            root.error(format!("this is a Tiled {kind}, not a map; name the map that uses it"))
        );
    } else if kind != "map" && !root.has("layers") {
        return Err(root.error("this is neither a Tiled map nor an LDtk project or level"));
    } else if options.level.is_some() {
        return Err(root.error("a Tiled map is one level; leave out --level"));
    }
    let is_isometric = match root.string("orientation").to_ascii_lowercase().as_str() {
        "" | "orthogonal" => false,
        "isometric" => true,
        other => {
            return Err(root.error(format!(
                "the map's orientation is {}; only orthogonal and isometric maps can be read",
                quote(other)
            )));
        }
    };
    let tile = [root.required("tilewidth")?, root.required("tileheight")?];
    if tile.iter().any(|&pixels: &f64| pixels < 1.0) {
        return Err(root.error("a tile must be at least one pixel wide and high"));
    }
    Ok(Projection { is_isometric, tile })
}

fn find_layers<'a>(
    parent: &Element<'a>,
    (prefix, offset): (&str, Position),
    depth: usize,
    found: &mut Vec<Found<'a>>,
) -> Result<(), Error> {
    if depth > MAX_DEPTH {
        return Err(parent.error(format!("groups are nested more than {MAX_DEPTH} deep")));
    }
    for element in parent.children(&["layer", "objectgroup", "group"], "layers")? {
        let kind = element.tag().map_or_else(|| element.string("type"), Into::into);
        let [x, y] = element.pair(["offsetx", "offsety"])?;
        let (path, offset) =
            (prefix.to_owned() + &element.string("name"), [offset[0] + x, offset[1] + y]);
        let inner = (kind == "group").then(|| format!("{path}/"));
        found.push(Found { element: element.clone(), path, kind, offset });
        inner.map_or(Ok(()), |it| find_layers(&element, (&it, offset), depth + 1, found))?;
    }
    Ok(())
}

/// The custom properties of a tile or an object, and the ids of the objects that they refer to.
fn properties(owner: &Element<'_>) -> Result<(Properties, Vec<String>), Error> {
    let (mut properties, mut targets) = (Properties::new(), Vec::new());
    for holder in owner.children(&["properties"], "properties")? {
        // Before Tiled 1.2, JSON had one object with a field for each.
        if holder.tag().is_none() && !(holder.has("name") && holder.has("type")) {
            properties
                .extend(holder.keys().into_iter().map(|key| (key.into(), holder.string(key))));
            continue;
        }
        let entries = holder.tag().map(|_| holder.children(&["property"], "")).transpose()?;
        for entry in entries.unwrap_or_else(|| vec![holder]) {
            let value = entry.get("value").map_or_else(|| entry.content(), Into::into);
            targets
                .extend((entry.string("type") == "object" && value != "0").then(|| value.clone()));
            properties.insert(entry.string("name"), value);
        }
    }
    Ok((properties, targets))
}

/// Tiled 1.9 wrote `class` where the versions before and after write `type`.
fn class(owner: &Element<'_>) -> Option<String> {
    ["type", "class"].map(|key| owner.string(key)).into_iter().find(|class| !class.is_empty())
}
