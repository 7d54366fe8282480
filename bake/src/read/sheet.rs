//! What an editor's file holds, before the user's options make a level of it.
//!
//! Positions are in the sheet's own units: cells for Tiled and CSV, and pixels for LDtk, whose layers have
//! grids of their own.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::PathBuf;
use std::rc::Rc;

use thousands::Separable;

use super::objects::Object;
use super::oversize::Oversize;
use super::properties::Properties;
use super::shape::{Position, Shape};
use super::{listed, named};
use crate::Error;
use crate::level::Tiling;
use crate::text::Place;

/// How many different tiles one layer may have.
const MAX_KINDS: usize = 1 << 20;

/// What a tile or an object can be chosen by.
#[derive(Clone, Default)]
pub(super) struct Labels {
    pub(super) number: Option<i64>,
    /// For an IntGrid value, these are its name and its group's.
    pub(super) class: Rc<str>,
    pub(super) name: Rc<str>,
    pub(super) properties: Properties,
}

/// One of a tile's collision shapes, in the pixels of its image.
pub(super) struct Collider {
    pub(super) labels: Labels,
    pub(super) shape: Shape,
}

pub(super) struct Colliders {
    pub(super) all: Rc<[Collider]>,
    /// Where a pixel of the image lies.
    pub(super) place: Box<dyn Fn(Position) -> Position>,
    /// They are drawn by hand, so one may reach this far into a cell that it does not block.
    pub(super) slack: f64,
}

/// An object, or a kind of tile. A tile's positions count from where it is painted.
#[derive(Default)]
pub(super) struct Thing {
    pub(super) labels: Labels,
    pub(super) outline: Shape,
    pub(super) colliders: Option<Colliders>,
    /// A tile that LDtk paints over an IntGrid layer's values. Only its tags choose it.
    pub(super) is_automatic: bool,
    pub(super) oversize: Option<Oversize>,
    /// Why its tileset could not be read.
    pub(super) unread: Option<Rc<str>>,
}

/// A layer's tiles.
#[derive(Default)]
pub(super) struct Painting {
    pub(super) kinds: Vec<Thing>,
    /// Each tile's kind and position, from the bottom up.
    pub(super) tiles: Vec<(u32, [i32; 2])>,
}

impl Painting {
    /// Adds tiles, each with a key that `describe` is asked about once.
    pub(super) fn add<K: Copy + Eq + Hash>(
        &mut self,
        place: Place<'_>,
        tiles: impl IntoIterator<Item = (K, [i32; 2])>,
        describe: impl Fn(K) -> Thing,
    ) -> Result<(), Error> {
        let (mut known, mut last) = (HashMap::new(), None);
        for (key, at) in tiles {
            let kind = match last {
                Some((last, kind)) if last == key => kind,
                _ => *known.entry(key).or_insert_with(|| {
                    self.kinds.push(describe(key));
                    self.kinds.len() as u32 - 1
                }),
            };
            if self.kinds.len() > MAX_KINDS {
                let most = MAX_KINDS.separate_with_commas();
                return Err(place.error(format!("a layer has more than {most} different tiles")));
            }
            last = Some((key, kind));
            self.tiles.push((kind, at));
        }
        Ok(())
    }
}

pub(super) enum Content<'a> {
    /// Only the layers that matter are decoded.
    Tiles(Box<dyn Fn() -> Result<Painting, Error> + 'a>),
    Objects(Vec<Object<'a>>),
    Group,
}

pub(super) struct Layer<'a> {
    pub(super) name: String,
    /// With the groups that it is in, joined by slashes.
    pub(super) path: String,
    /// Its own, and those of its groups. What lies in it has them too.
    pub(super) properties: Properties,
    /// The side of its squares.
    pub(super) grid: f64,
    /// The values that the editor defines for it, if it defines any.
    pub(super) values: Rc<[Labels]>,
    pub(super) content: Content<'a>,
}

impl<'a> Layer<'a> {
    /// One that is in no group, with squares of one unit.
    pub(super) fn new(name: String, content: Content<'a>) -> Self {
        let (properties, values) = Default::default();
        Self { path: name.clone(), name, properties, grid: 1.0, values, content }
    }

    pub(super) fn objects(&self) -> &[Object<'a>] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }
}

pub(super) struct Sheet<'a> {
    pub(super) place: Place<'a>,
    /// Its width and height.
    pub(super) extent: Position,
    /// The editor's column and row for cell 0,0.
    pub(super) origin: [i32; 2],
    pub(super) tiling: Tiling,
    /// From the bottom up.
    pub(super) layers: Vec<Layer<'a>>,
    /// All the tiles, values and classes that the file knows, whether or not this level uses them.
    pub(super) defined: Vec<Labels>,
    /// The number that stands for an empty cell.
    pub(super) empty: i64,
    /// What would be in the editor's project file, if there should be one and none was found.
    pub(super) lacking: Option<&'static str>,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(place: Place<'a>, extent: Position, layers: Vec<Layer<'a>>) -> Self {
        let (origin, tiling, defined, empty, lacking, files, warnings) = Default::default();
        Self { place, extent, origin, tiling, layers, defined, empty, lacking, files, warnings }
    }

    /// The layers that a name means: one, or all that are in a group.
    pub(super) fn find(&self, name: &str) -> Result<Vec<&Layer<'a>>, Error> {
        let mut found = named(&self.layers, name, |layer| &layer.path);
        if found.is_empty() {
            found = named(&self.layers, name, |layer| &layer.name);
        }
        let Some(first) = found.first() else { return Ok(found) };
        if found.iter().any(|layer| layer.path != first.path) {
            let paths = listed(found.iter().map(|layer| layer.path.as_str()));
            return Err(self.place.error(format!("the layer {name:?} could be any of {paths}")));
        }
        let prefix = matches!(first.content, Content::Group).then(|| format!("{}/", first.path));
        let is_inside =
            |layer: &&Layer<'_>| prefix.as_ref().is_some_and(|it| layer.path.starts_with(it));
        found.extend(self.layers.iter().filter(is_inside));
        Ok(found)
    }

    /// The properties of every definition, layer and object.
    pub(super) fn all_properties(&self) -> impl Iterator<Item = &Properties> {
        let objects = self.layers.iter().flat_map(Layer::objects).map(|it| &it.thing.labels);
        let labelled = self.defined.iter().chain(objects).map(|labels| &labels.properties);
        labelled.chain(self.layers.iter().map(|layer| &layer.properties))
    }
}
