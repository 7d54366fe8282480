//! What a project says of its layers and tilesets, for all its levels.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::super::element::Element;
use super::super::properties::{Properties, Value};
use super::super::shape::Position;
use super::super::sheet::Labels;
use crate::Error;

/// Each by its `uid`.
#[derive(Default)]
pub(super) struct Definitions {
    pub(super) layers: BTreeMap<String, LayerDefinition>,
    pub(super) tilesets: BTreeMap<String, Tileset>,
}

pub(super) struct LayerDefinition {
    /// An IntGrid layer's, in the order of their numbers.
    pub(super) values: Rc<[Labels]>,
    /// Which point of its square a larger tile is hung from, from 0 to 1.
    pub(super) pivot: Position,
}

pub(super) struct Tileset {
    /// A tile's side in pixels.
    pub(super) side: f64,
    pub(super) properties: HashMap<u32, Properties>,
}

impl Definitions {
    pub(super) fn read(project: &Element<'_>) -> Result<Self, Error> {
        let mut all = Self::default();
        let Some(definitions) = project.child("defs")? else { return Ok(all) };
        for layer in definitions.list("layers")? {
            let pivot = layer.pair(["tilePivotX", "tilePivotY"])?;
            all.layers
                .insert(layer.string("uid"), LayerDefinition { values: values(&layer)?, pivot });
        }
        for tileset in definitions.list("tilesets")? {
            let (side, properties) = (tileset.number("tileGridSize")?, tile_properties(&tileset)?);
            all.tilesets
                .insert(tileset.string("uid"), Tileset { side: side.unwrap_or(0.0), properties });
        }
        Ok(all)
    }

    /// Those of every value and tile.
    pub(super) fn labels(&self) -> Vec<Labels> {
        let tiles = self.tilesets.values().flat_map(|tileset| tileset.properties.values());
        let tiles = tiles.map(|it| Labels { properties: it.clone(), ..Labels::default() });
        self.layers.values().flat_map(|layer| layer.values.iter().cloned()).chain(tiles).collect()
    }
}

/// A value has its own name and its group's as tags.
fn values(layer: &Element<'_>) -> Result<Rc<[Labels]>, Error> {
    let groups = layer.list("intGridValuesGroups")?.into_iter();
    let groups = HashMap::<_, Rc<str>>::from_iter(
        groups.map(|it| (it.string("uid"), it.string("identifier").into())),
    );
    let mut values = Vec::new();
    // Before LDtk 0.8, a value's number was its place.
    for (place, value) in (1..).zip(layer.list("intGridValues")?) {
        let number = Some(value.number("value")?.unwrap_or(place));
        let class: Rc<str> = value.string("identifier").into();
        let name = groups.get(&value.string("groupUid")).cloned().unwrap_or_default();
        let tags = [&name, &class].into_iter().filter(|it| (1..=255).contains(&it.len()));
        let properties = tags.map(|it| (it.to_string(), Value::Tag)).collect();
        values.push(Labels { number, class, name, properties });
    }
    values.sort_by_key(|value| value.number);
    Ok(values.into())
}

/// Each enum tag, and what is in the custom data.
fn tile_properties(tileset: &Element<'_>) -> Result<HashMap<u32, Properties>, Error> {
    let mut properties = HashMap::<u32, Properties>::new();
    let mut add = |id, more: &Properties| {
        let own = properties.entry(id).or_default();
        *own = std::mem::take(own).over(more);
    };
    for custom in tileset.list("customData")? {
        add(custom.required("tileId")?, &custom_data(&custom.string("data")));
    }
    for tag in tileset.list("enumTags")? {
        let shared = Properties::from_iter([(tag.string("enumValueId"), Value::Tag)]);
        tag.value::<Vec<u32>>("tileIds")?.into_iter().flatten().for_each(|id| add(id, &shared));
    }
    Ok(properties)
}

/// It is free text. Games write a JSON object there, or lines such as `solid` and `cost=3`.
fn custom_data(text: &str) -> Properties {
    if let Some(Value::Class(fields)) = serde_json::from_str(text).ok().and_then(Value::from_json) {
        return fields;
    }
    let entry = |line: &str| match line.split_once(['=', ':']) {
        Some((name, value)) => (name.trim().into(), Value::Text(value.trim().into())),
        None => (line.trim().into(), Value::Tag),
    };
    text.split(['\n', ',', ';']).filter(|line| !line.trim().is_empty()).map(entry).collect()
}
