//! A layer's IntGrid values, and its painted and automatic tiles.

use super::super::LargeTiles;
use super::super::element::Element;
use super::super::oversize::Oversize;
use super::super::properties::{Properties, Value};
use super::super::shape::{Position, Shape};
use super::super::sheet::{Labels, Painting, Thing};
use super::definitions::{LayerDefinition, Tileset};
use crate::Error;

pub(super) struct TileLayer<'a> {
    pub(super) source: Element<'a>,
    /// These two are in pixels.
    pub(super) offset: Position,
    pub(super) grid: f64,
    pub(super) definition: Option<&'a LayerDefinition>,
    pub(super) tileset: Option<&'a Tileset>,
    pub(super) large_tiles: Option<LargeTiles>,
}

#[derive(serde::Deserialize)]
struct Tile {
    px: Position,
    t: u32,
    /// A bit for each axis along which it is flipped.
    #[serde(default)]
    f: u8,
}

/// Beside what its definition says, a value has its number as a property, under its layer's name.
pub(super) fn value_labels(layer: &str, number: u32, defined: Option<&Labels>) -> Labels {
    let labels = defined.cloned().unwrap_or_default();
    let own = Properties::from_iter([(layer.into(), Value::Text(number.to_string()))]);
    Labels { number: Some(number.into()), properties: labels.properties.over(&own), ..labels }
}

impl TileLayer<'_> {
    pub(super) fn decode(&self) -> Result<Painting, Error> {
        let (source, mut painting) = (&self.source, Painting::default());
        let has_values = source.string("__type") == "IntGrid";
        if has_values {
            self.add_values(&mut painting)?;
        }
        let mut tiles: Vec<Tile> = source.value("autoLayerTiles")?.unwrap_or_default();
        tiles.extend(source.value::<Vec<Tile>>("gridTiles")?.unwrap_or_default());
        let tiles = tiles.into_iter().map(|tile| ((tile.t, tile.f), tile.px.map(|it| it as i32)));
        painting.add(source.place(), tiles, |(id, flips)| self.tile(id, flips, has_values))?;
        Ok(painting)
    }

    fn add_values(&self, painting: &mut Painting) -> Result<(), Error> {
        let (source, name) = (&self.source, self.source.string("__identifier"));
        let missing =
            || source.error("the layer has no `intGridCsv`; save it with LDtk 0.8 or later");
        let values: Vec<u32> = source.value("intGridCsv")?.ok_or_else(missing)?;
        let [width, height]: [u32; 2] = [source.required("__cWid")?, source.required("__cHei")?];
        if values.len() as u64 != u64::from(width) * u64::from(height) {
            let count = values.len();
            return Err(
                source.error(format!("the layer is {width} × {height}, and has {count} values"))
            );
        }
        let corner =
            |at: u32| [at % width, at / width].map(|it| (f64::from(it) * self.grid) as i32);
        let squares = (0..).zip(values).filter(|&(_, value)| value != 0);
        let defined = self.definition.map_or(&[][..], |it| &it.values);
        painting.add(source.place(), squares.map(|(at, value)| (value, corner(at))), |value| {
            let place = defined.binary_search_by_key(&Some(value.into()), |it| it.number);
            let labels = value_labels(&name, value, place.ok().map(|at| &defined[at]));
            Thing {
                labels,
                outline: Shape::rectangle(self.offset, [self.grid; 2]),
                ..Thing::default()
            }
        })
    }

    /// A tile's number is one more than its id, since 0 is none. LDtk draws it at its tileset's size.
    fn tile(&self, id: u32, flips: u8, is_automatic: bool) -> Thing {
        let properties =
            self.tileset.and_then(|it| it.properties.get(&id)).cloned().unwrap_or_default();
        let number = (!is_automatic).then_some(i64::from(id) + 1);
        let tileset = self.tileset.filter(|_| self.large_tiles != Some(LargeTiles::Cell));
        let side = tileset.map_or(self.grid, |tileset| tileset.side.max(self.grid));
        let corner = [0, 1].map(|axis| {
            let pivot = self.definition.map_or(0.0, |it| it.pivot[axis]);
            let share = if flips >> axis & 1 == 0 { pivot } else { 1.0 - pivot };
            self.offset[axis] + share * (self.grid - side)
        });
        let square = Shape::rectangle(self.offset, [self.grid; 2]);
        let oversize = Oversize { pixels: [side; 2], square, is_upright: false };
        Thing {
            labels: Labels { number, properties, ..Labels::default() },
            outline: Shape::rectangle(corner, [side; 2]),
            oversize: (side > 1.5 * self.grid && self.large_tiles.is_none()).then_some(oversize),
            is_automatic,
            ..Thing::default()
        }
    }
}
