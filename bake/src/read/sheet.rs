//! What either editor's file holds, and how the user's options make a level of that.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use super::element::{Element, is_true};
use super::objects::{self, Object};
use super::properties::{Properties, property};
use super::{ReadOptions, listed, named};
use crate::text::quote;
use crate::{Error, Level};

/// The most cells in all the tile layers together: 64 layers of the largest level.
const MAX_LAYER_CELLS: usize = 1 << 28;

pub(super) struct Tiles<'a> {
    /// Gives each cell's tile, or 0 for none. Only the layers that matter are decoded.
    pub(super) decode: Box<dyn Fn() -> Result<Vec<u32>, Error> + 'a>,
    pub(super) properties: Rc<HashMap<u32, Properties>>,
    /// The values that the editor defines, with their names, if it defines any.
    pub(super) values: Vec<(u32, String)>,
}

pub(super) enum Content<'a> {
    Tiles(Tiles<'a>),
    Objects(Vec<Object<'a>>),
    Group,
}

pub(super) struct Layer<'a> {
    pub(super) name: String,
    /// With the groups that it is in, joined by slashes.
    pub(super) path: String,
    pub(super) content: Content<'a>,
}

pub(super) struct Sheet<'a> {
    pub(super) root: Element<'a>,
    pub(super) size: [u16; 2],
    /// The editor's column and row for cell 0,0.
    pub(super) origin: [i32; 2],
    /// From the bottom up.
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

/// A level's width and height, if they are within the limits.
pub(super) fn checked_size(place: &Element<'_>, size: [u64; 2]) -> Result<[u16; 2], Error> {
    let [width, height] = size.map(|cells| cells.try_into().unwrap_or(usize::MAX));
    Level::check_size(width, height).map_err(|why| place.error(why.to_string()))?;
    Ok(size.map(|cells| cells as u16))
}

impl<'a> Sheet<'a> {
    pub(super) fn into_level(self, options: &ReadOptions) -> Result<Level, Error> {
        let ([width, height], cells) = (self.size.map(usize::from), self.cell_count());
        let tile_layers = self.layers.iter().filter(|it| matches!(it.content, Content::Tiles(_)));
        if tile_layers.count() * cells > MAX_LAYER_CELLS {
            let cause = format!("the tile layers have more than {MAX_LAYER_CELLS} cells in all");
            return Err(self.root.error(cause));
        }
        if options.solid.is_empty() && options.solid_property.is_none() {
            return Err(self.root.error(format!(
                "say what is solid, with --solid LAYER or --solid-property NAME; {}",
                self.choices()
            )));
        }
        let mut warnings = self.warnings.clone();
        let mut solid = self.mask(&options.solid, &mut warnings)?;
        if let Some(name) = &options.solid_property {
            self.visit_property(name, |value| Ok(is_true(value)), true, |at, is| solid[at] |= is)?;
        }
        let mut solid = solid.into_iter();
        let mut level = Level::from_fn(width, height, |_| solid.next() == Some(false))?;
        if let Some(name) = &options.cost_property {
            let mut weights = vec![1; cells];
            self.visit_property(name, weight, false, |at, weight| weights[at] = weight)?;
            level.weights = weights;
        }
        if !options.ladder.is_empty() {
            let ladders = level.cells().zip(self.mask(&options.ladder, &mut warnings)?);
            ladders
                .filter(|&(_, is_ladder)| is_ladder)
                .for_each(|(cell, _)| level.add_ladder(cell));
        }
        let objects = self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Objects(objects) => objects.as_slice(),
            _ => &[],
        });
        level.features.warnings = warnings;
        objects::apply(&Vec::from_iter(objects), &mut level)?;
        let buried = objects::in_walls(&level);
        if !buried.is_empty() {
            let cause = format!("these lie in solid cells: {}", listed(buried));
            level.features.warnings.push(self.root.error(cause).to_string());
        }
        (level.features.origin, level.features.files) = (self.origin, self.files);
        Ok(level)
    }

    fn cell_count(&self) -> usize {
        usize::from(self.size[0]) * usize::from(self.size[1])
    }

    fn index(&self, cell: nav_core::Cell) -> usize {
        usize::from(cell.y) * usize::from(self.size[0]) + usize::from(cell.x)
    }

    fn choices(&self) -> String {
        format!("the layers are {}", listed(self.layers.iter().map(|layer| layer.path.as_str())))
    }

    /// The layers that a name means: one, or all that are in a group.
    fn find(&self, name: &str) -> Result<Vec<&Layer<'a>>, Error> {
        let mut found = named(&self.layers, name, |layer| &layer.path);
        if found.is_empty() {
            found = named(&self.layers, name, |layer| &layer.name);
        }
        let Some(first) = found.first() else { return Ok(found) };
        if found.iter().any(|layer| layer.path != first.path) {
            let paths = listed(found.iter().map(|layer| layer.path.as_str()));
            return Err(self.root.error(format!("the layer {name:?} could be any of {paths}")));
        }
        let prefix = matches!(first.content, Content::Group).then(|| format!("{}/", first.path));
        let is_inside =
            |layer: &&Layer<'_>| prefix.as_ref().is_some_and(|it| layer.path.starts_with(it));
        found.extend(self.layers.iter().filter(is_inside));
        Ok(found)
    }

    /// The cells that any of these choices, each `LAYER` or `LAYER=VALUES`, picks.
    fn mask(&self, choices: &[String], warnings: &mut Vec<String>) -> Result<Vec<bool>, Error> {
        let mut mask = vec![false; self.cell_count()];
        for choice in choices {
            let (layers, values) = match (self.find(choice)?, choice.rsplit_once('=')) {
                (layers, Some((name, values))) if layers.is_empty() => {
                    (self.find(name)?, Some(values))
                }
                (layers, _) => (layers, None),
            };
            if layers.is_empty() {
                return Err(self
                    .root
                    .error(format!("there is no layer {choice:?}; {}", self.choices())));
            }
            let mut picks_any = false;
            let mut pick = |at: usize| (mask[at], picks_any) = (true, true);
            for layer in layers {
                match &layer.content {
                    Content::Tiles(tiles) => {
                        let values = values.map(|it| self.values(it, layer, tiles)).transpose()?;
                        for (at, tile) in (tiles.decode)()?.into_iter().enumerate() {
                            if values.as_ref().map_or(tile != 0, |it| it.contains(&tile)) {
                                pick(at);
                            }
                        }
                    }
                    Content::Objects(objects) => {
                        let is_picked = |object: &&Object<'_>| {
                            let is_class = |it: &str| it.trim().eq_ignore_ascii_case(&object.class);
                            values.is_none_or(|values| values.split(',').any(is_class))
                        };
                        for object in objects.iter().filter(is_picked) {
                            let cells = object.shape.touched_cells(self.size);
                            cells.into_iter().for_each(|cell| pick(self.index(cell)));
                        }
                    }
                    Content::Group => {}
                }
            }
            if !picks_any && values.is_some() {
                warnings.push(self.root.error(format!("{choice:?} picks no cell")).to_string());
            }
        }
        Ok(mask)
    }

    fn values(
        &self,
        list: &str,
        layer: &Layer<'_>,
        tiles: &Tiles<'_>,
    ) -> Result<BTreeSet<u32>, Error> {
        let is_defined = |&value: &u32| {
            value == 0 || tiles.values.is_empty() || tiles.values.iter().any(|it| it.0 == value)
        };
        let value = |word: &str| {
            let by_name = || Some(named(&tiles.values, word, |it| &it.1).first()?.0);
            word.trim().parse().ok().filter(is_defined).or_else(by_name).ok_or_else(|| {
                let known = tiles.values.iter().map(|(value, name)| format!("{value} {name}"));
                let known = match Vec::from_iter(known).join(", ") {
                    known if known.is_empty() => "tile numbers".into(),
                    known => known,
                };
                let path = &layer.path;
                self.root.error(format!(
                    "the layer {path:?} has no value {word:?}; its values are {known}"
                ))
            })
        };
        list.split(',').map(value).collect()
    }

    /// Visits each cell of each tile and object that has a property, from the bottom up. An object
    /// has the cells that it touches, or else those that it holds.
    fn visit_property<T: Copy>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
        is_touch_enough: bool,
        mut visit: impl FnMut(usize, T),
    ) -> Result<(), Error> {
        let (mut known, mut is_found) = (BTreeSet::new(), false);
        for layer in &self.layers {
            match &layer.content {
                Content::Tiles(tiles) => {
                    known.extend(tiles.properties.values().flat_map(Properties::keys));
                    let having = tiles.properties.iter();
                    let having =
                        having.filter_map(|(&tile, all)| Some((tile, parse(property(all, name)?))));
                    let having = HashMap::<_, _>::from_iter(having);
                    if having.is_empty() {
                        continue;
                    }
                    is_found = true;
                    for (at, tile) in (tiles.decode)()?.into_iter().enumerate() {
                        let wrong = |why| self.root.error(format!("{name:?} of tile {tile} {why}"));
                        if let Some(value) = having.get(&tile) {
                            visit(at, *value.as_ref().map_err(wrong)?);
                        }
                    }
                }
                Content::Objects(objects) => {
                    for object in objects.iter().filter(|object| !object.owns(name)) {
                        known.extend(object.properties.keys());
                        let Some(value) = property(&object.properties, name) else { continue };
                        let value =
                            parse(value).map_err(|why| object.error(format!("{name:?} {why}")))?;
                        let cells = match is_touch_enough {
                            true => object.shape.touched_cells(self.size),
                            false => object.shape.held_cells(self.size),
                        };
                        cells.into_iter().for_each(|cell| visit(self.index(cell), value));
                        is_found = true;
                    }
                }
                Content::Group => {}
            }
        }
        is_found.then_some(()).ok_or_else(|| {
            let known = listed(known.into_iter().map(String::as_str));
            let cause =
                format!("no tile or object has the property {name:?}; the properties are {known}");
            self.root.error(format!("{cause}, and {}", self.choices()))
        })
    }
}

fn weight(value: &str) -> Result<u8, String> {
    let number = value.trim().parse::<f64>().ok();
    let number = number.filter(|it| (1.0..=255.0).contains(it) && it.fract() == 0.0);
    let wrong = || format!("is {}; a cost must be a whole number from 1 to 255", quote(value));
    Ok(number.ok_or_else(wrong)? as u8)
}
