//! LDtk's projects, and their separate level files.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

use super::element::Element;
use super::objects::Object;
use super::properties::Properties;
use super::shape::{Position, Shape};
use super::sheet::{Content, Layer, Sheet, Tiles, checked_size};
use super::{ReadOptions, listed, named};
use crate::text::Text;
use crate::{Error, Level};

pub(super) fn read(root: &Element<'_>, options: &ReadOptions) -> Result<Level, Error> {
    let level = pick_level(root, options)?;
    let definitions = root.child("defs")?;
    let Some(file) = level.get("externalRelPath").filter(|_| !level.has("layerInstances")) else {
        return sheet(&level, definitions.as_ref(), options)?.into_level(options);
    };
    let file = root.text.beside(&file);
    Element::with_root(&Text::read(&file)?, |level| {
        let sheet = sheet(level, definitions.as_ref(), options)?;
        Sheet { files: vec![file.clone()], ..sheet }.into_level(options)
    })
}

fn pick_level<'a>(root: &Element<'a>, options: &ReadOptions) -> Result<Element<'a>, Error> {
    let mut levels =
        if root.has("levels") { Vec::new() } else { vec![(String::new(), root.clone())] };
    for world in [root.clone()].into_iter().chain(root.list("worlds")?) {
        let prefix = world.get("identifier").map(|name| format!("{name}/")).unwrap_or_default();
        levels.extend(world.list("levels")?.into_iter().map(|level| (prefix.clone(), level)));
    }
    let levels = levels.into_iter().map(|(prefix, level)| {
        let name = level.string("identifier");
        (prefix + &name, name, level)
    });
    let levels = Vec::from_iter(levels);
    let mut found = Vec::from_iter(&levels);
    if let Some(name) = &options.level {
        found = named(&levels, name, |level| &level.0);
        found = if found.is_empty() { named(&levels, name, |level| &level.1) } else { found };
    }
    let cause = match (&found[..], &options.level) {
        ([level], _) => return Ok(level.2.clone()),
        ([], Some(name)) => format!("there is no level {name:?}"),
        _ => "say which level, with --level NAME".into(),
    };
    Err(root.error(format!(
        "{cause}; the levels are {}",
        listed(levels.iter().map(|it| it.0.as_str()))
    )))
}

/// The size of a layer's squares in pixels.
fn pixels(layer: &Element<'_>) -> Result<f64, Error> {
    Ok(layer.required::<std::num::NonZeroU16>("__gridSize")?.get().into())
}

/// Layers may have grids of their own. The level takes the finest of those that are solid, or else
/// of all that hold tiles.
fn cell_pixels(layers: &[Element<'_>], options: &ReadOptions) -> Result<f64, Error> {
    let is_solid = |layer: &&Element<'_>| {
        let names = options.solid.iter().filter_map(|choice| choice.split('=').next());
        names.map(str::trim).any(|name| name.eq_ignore_ascii_case(&layer.string("__identifier")))
    };
    let mut chosen = Vec::from_iter(layers.iter().filter(is_solid));
    if chosen.is_empty() {
        chosen.extend(layers.iter().filter(|layer| layer.string("__type") != "Entities"));
    }
    let sizes = chosen.into_iter().chain(layers.first().filter(|_| layers.len() == 1));
    let sizes: Vec<f64> = sizes.map(pixels).collect::<Result<_, _>>()?;
    Ok(sizes.into_iter().reduce(f64::min).unwrap_or(16.0))
}

fn sheet<'a>(
    level: &Element<'a>,
    definitions: Option<&Element<'_>>,
    options: &ReadOptions,
) -> Result<Sheet<'a>, Error> {
    let sources = level.list("layerInstances")?;
    let cell = cell_pixels(&sources, options)?;
    let cells = |name| Ok::<_, Error>((level.required::<f64>(name)? / cell).ceil() as u64);
    let size = checked_size(level, [cells("pxWid")?, cells("pxHei")?])?;
    let [layer_definitions, tilesets] = ["layers", "tilesets"].map(|key| {
        let all = definitions.map_or(Ok(Vec::new()), |it| it.list(key))?;
        Ok::<_, Error>(HashMap::<_, _>::from_iter(all.into_iter().map(|it| (it.string("uid"), it))))
    });
    let (layer_definitions, tilesets) = (layer_definitions?, tilesets?);
    let mut layers = Vec::new();
    for source in sources.into_iter().rev() {
        let offset = source.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
        let (name, frame) =
            (source.string("__identifier"), Frame { offset, pixels: pixels(&source)?, cell, size });
        let content = match source.string("__type").as_str() {
            "Entities" => {
                let entities = source.list("entityInstances")?.into_iter();
                Content::Objects(entities.map(|it| entity(it, &frame)).collect::<Result<_, _>>()?)
            }
            "IntGrid" => {
                let definition = layer_definitions.get(&source.string("layerDefUid"));
                Content::Tiles(int_grid(source, definition, frame)?)
            }
            _ => {
                let tileset = tilesets.get(&source.string("__tilesetDefUid"));
                let properties = tileset.map(tile_properties).transpose()?.unwrap_or_default();
                let decode = Box::new(move || tiles(&source, &frame));
                Content::Tiles(Tiles {
                    decode,
                    properties: Rc::new(properties),
                    values: Vec::new(),
                })
            }
        };
        layers.push(Layer { path: name.clone(), name, content });
    }
    Ok(Sheet { root: level.clone(), size, origin: [0; 2], layers, files: vec![], warnings: vec![] })
}

/// How a layer lies on the level's cells.
#[derive(Clone, Copy)]
struct Frame {
    offset: Position,
    /// The sides of the layer's squares and of the level's cells.
    pixels: f64,
    cell: f64,
    size: [u16; 2],
}

impl Frame {
    fn cells(&self, at: Position) -> Position {
        [0, 1].map(|axis| (at[axis] + self.offset[axis]) / self.cell)
    }

    /// Gives each cell the value of the last square, by its corner in pixels, that holds its centre.
    fn paint(&self, squares: impl Iterator<Item = (Position, u32)>) -> Vec<u32> {
        let [width, height] = self.size.map(usize::from);
        let mut cells = vec![0; width * height];
        for (corner, value) in squares.filter(|&(_, value)| value != 0) {
            let [first, end] = [corner, corner.map(|at| at + self.pixels)]
                .map(|at| self.cells(at).map(|at| (at - 0.5).ceil() as usize));
            for row in cells.chunks_mut(width).take(end[1]).skip(first[1]) {
                row[first[0].min(width)..end[0].min(width)].fill(value);
            }
        }
        cells
    }
}

/// Each value has two properties: its own name, and under the layer's name the value itself.
fn int_grid<'a>(
    source: Element<'a>,
    definition: Option<&Element<'_>>,
    frame: Frame,
) -> Result<Tiles<'a>, Error> {
    let values = definition.map_or(Ok(Vec::new()), |it| it.list("intGridValues"))?.into_iter();
    let values = values.map(|it| Ok((it.required("value")?, it.string("identifier"))));
    let values: Vec<(u32, String)> = values.collect::<Result<_, Error>>()?;
    let mut properties = HashMap::<u32, Properties>::new();
    for (value, name) in (1..=255).map(|it| (it, String::new())).chain(values.iter().cloned()) {
        let own = properties.entry(value).or_default();
        own.insert(source.string("__identifier"), value.to_string());
        own.extend((!name.is_empty()).then(|| (name, "true".into())));
    }
    let decode = Box::new(move || {
        let [width, height]: [u32; 2] = [source.required("__cWid")?, source.required("__cHei")?];
        let missing =
            || source.error("the layer has no `intGridCsv`; save it with LDtk 0.8 or later");
        let values: Vec<u32> = source.value("intGridCsv")?.ok_or_else(missing)?;
        if values.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(source.error(format!(
                "the layer is {width} × {height}, and has {} values",
                values.len()
            )));
        }
        let corner = |at: u32| [at % width, at / width].map(|it| f64::from(it) * frame.pixels);
        Ok(frame.paint((0..).zip(values).map(|(at, value)| (corner(at), value))))
    });
    Ok(Tiles { decode, properties: Rc::new(properties), values })
}

/// A tile's number is one more than its id, since 0 is none.
fn tiles(source: &Element<'_>, frame: &Frame) -> Result<Vec<u32>, Error> {
    #[derive(serde::Deserialize)]
    struct Tile {
        px: Position,
        t: u32,
    }
    let mut tiles: Vec<Tile> = source.value("autoLayerTiles")?.unwrap_or_default();
    tiles.extend(source.value::<Vec<Tile>>("gridTiles")?.unwrap_or_default());
    Ok(frame.paint(tiles.into_iter().map(|tile| (tile.px, tile.t.saturating_add(1)))))
}

/// Each enum tag, and each field of custom data that is a JSON object.
fn tile_properties(tileset: &Element<'_>) -> Result<HashMap<u32, Properties>, Error> {
    let mut properties = HashMap::<u32, Properties>::new();
    for tag in tileset.list("enumTags")? {
        for id in tag.value::<Vec<u32>>("tileIds")?.unwrap_or_default() {
            let own = properties.entry(id.saturating_add(1)).or_default();
            own.insert(tag.string("enumValueId"), "true".into());
        }
    }
    for custom in tileset.list("customData")? {
        let fields: HashMap<String, Value> =
            serde_json::from_str(&custom.string("data")).unwrap_or_default();
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let own =
            properties.entry(custom.required::<u32>("tileId")?.saturating_add(1)).or_default();
        own.extend(fields.into_iter().map(|(name, value)| (name, text(value))));
    }
    Ok(properties)
}

/// An entity's class is its identifier, and so is its name unless it has a field `name`. Its
/// point fields make a line that begins at it.
fn entity<'a>(source: Element<'a>, frame: &Frame) -> Result<Object<'a>, Error> {
    let size = source.pair(["width", "height"])?;
    let at: Position = source.value("px")?.ok_or_else(|| source.error("`px` is missing"))?;
    let pivot: Position = source.value("__pivot")?.unwrap_or_default();
    let corner = frame.cells([0, 1].map(|axis| at[axis] - pivot[axis] * size[axis]));
    let shape = Shape::rectangle(corner, size.map(|pixels| pixels / frame.cell));
    let (mut properties, mut targets, mut line) = (Properties::new(), Vec::new(), Vec::new());
    for field in source.list("fieldInstances")? {
        let kind = field.string("__type");
        match kind.trim_start_matches("Array<").trim_end_matches('>') {
            "EntityRef" => {
                targets.extend(field.list("__value")?.iter().map(|it| it.string("entityIid")))
            }
            "Point" => {
                for point in field.list("__value")? {
                    line.push(
                        frame.cells(point.pair(["cx", "cy"])?.map(|it| (it + 0.5) * frame.pixels)),
                    );
                }
            }
            _ => properties
                .extend(field.get("__value").map(|it| (field.string("__identifier"), it.into()))),
        }
    }
    line.splice(..0, (!line.is_empty()).then(|| shape.anchor()));
    let class = source.string("__identifier");
    let name = super::properties::property(&properties, "name").unwrap_or(&class).into();
    Ok(Object {
        id: source.string("iid"),
        name,
        class,
        shape,
        line,
        is_loop: false,
        properties,
        targets,
        source,
    })
}
