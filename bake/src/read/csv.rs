//! A grid of tiles' ids, as Tiled and LDtk export one layer.

use std::collections::{HashMap, HashSet};

use csv::{ReaderBuilder, StringRecord, Trim};

use super::canvas::checked_size;
use super::properties::folded;
use super::shape::Shape;
use super::sheet::{Content, Labels, Layer, Painting, Sheet, Thing};
use super::tiled::NUMBER_BITS;
use super::{ReadOptions, listed};
use crate::text::{Text, quote};
use crate::{Error, Level};

const EMPTY: i64 = -1;

/// No text picture has any of these between its cells.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Tiled writes a tile's property `name` in place of its id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tile {
    Id(i64),
    /// Its place in the list of names.
    Named(usize),
}

/// What parts the cells, if the file is a grid of them. A title may come first, so a few lines are looked at.
pub(super) fn separator(text: &Text, options: &ReadOptions) -> Option<u8> {
    let lines = || text.lines().take(4).map(|(_, line)| line);
    let has_id = |line: &str| {
        line.split(SEPARATORS).any(|field| id(field.trim_matches([' ', '"'])).is_some())
    };
    let is_meant = *options != ReadOptions::new();
    let found = SEPARATORS
        .into_iter()
        .max_by_key(|&it| lines().map(|line| line.matches(it).count()).sum::<usize>());
    let found =
        found.filter(|&it| lines().any(|line| line.contains(it) && (is_meant || has_id(line))));
    let is_one_column =
        is_meant && text.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"));
    found.or(is_one_column.then_some(',')).map(|it| it as u8)
}

pub(super) fn read(text: &Text, separator: u8, options: &ReadOptions) -> Result<Level, Error> {
    if options.level.is_some() {
        return Err(text.error(1, "a CSV grid is one level; leave out --level"));
    }
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(separator);
    let (mut reader, mut record) =
        (reader.from_reader(text.content().as_bytes()), StringRecord::new());
    let (mut grid, mut gap) = (Grid::default(), None);
    while reader.read_record(&mut record).map_err(|why| text.error(1, format!("bad CSV: {why}")))? {
        // The reader's own count of lines leaves out the blank ones before a row.
        let after = usize::try_from(reader.position().byte()).unwrap_or(usize::MAX);
        let place = text.place(after.saturating_sub(1));
        // LDtk ends each row but the last with a comma.
        let count = record.len() - record.iter().rev().take_while(|field| field.is_empty()).count();
        if count == 0 {
            gap = gap.or((record.len() > 1 && !grid.tiles.is_empty()).then_some(place));
        } else if let Some(gap) = gap {
            return Err(gap.error(format!(
                "the row is blank; a CSV grid has no title or note, and {EMPTY} in each empty cell"
            )));
        } else {
            checked_size(place, [count as u64, (grid.height + 1) as u64])?;
            grid.add_row(record.iter().take(count)).map_err(|cause| place.error(cause))?;
        }
    }
    let place = text.place(0);
    if let Some(what) = grid.heading() {
        return Err(place.error(format!("the first {what} has names and the rest only ids, so it looks like a heading; a CSV grid has none")));
    }
    let extent = [grid.width, grid.height].map(|cells| cells as f64);
    let describe = |tile| {
        let labels = match tile {
            Tile::Id(id) => Labels { number: Some(id), ..Labels::default() },
            Tile::Named(at) => Labels { name: grid.names[at].as_str().into(), ..Labels::default() },
        };
        Thing { labels, outline: Shape::rectangle([0.0; 2], [1.0; 2]), ..Thing::default() }
    };
    let decode = || {
        let at = |index: usize| [index % grid.width, index / grid.width].map(|it| it as i32);
        let tiles = grid.tiles.iter().enumerate().filter(|&(_, &tile)| tile != Tile::Id(EMPTY));
        let mut painting = Painting::default();
        painting
            .add(place, tiles.map(|(index, &tile)| (tile, at(index))), describe)
            .map(|()| painting)
    };
    let layer = Layer::new("tiles".into(), Content::Tiles(Box::new(decode)));
    let warnings = Vec::from_iter(grid.strays(options).map(|cause| place.error(cause).to_string()));
    Sheet { empty: EMPTY, warnings, ..Sheet::new(place, extent, vec![layer]) }.to_level(options)
}

#[derive(Default)]
struct Grid {
    width: usize,
    height: usize,
    tiles: Vec<Tile>,
    names: Vec<String>,
    places_of_names: HashMap<String, usize>,
}

impl Grid {
    fn add_row<'r>(&mut self, fields: impl Iterator<Item = &'r str>) -> Result<(), String> {
        let first = self.tiles.len();
        for (x, field) in fields.enumerate() {
            let tile = match id(field) {
                Some(id) => Tile::Id(id),
                None if field.starts_with(char::is_alphabetic) => Tile::Named(self.place_of(field)),
                None => {
                    let (y, field) = (self.height, quote(field));
                    return Err(format!(
                        "cell {x},{y} is {field}; a CSV grid has tiles' ids or names, {EMPTY} for an empty cell, and no heading"
                    ));
                }
            };
            self.tiles.push(tile);
        }
        let count = self.tiles.len() - first;
        if self.height > 0 && count != self.width {
            return Err(format!(
                "this row of a CSV grid has {count} cells, and the first has {}; it can have no title or note",
                self.width
            ));
        }
        (self.width, self.height) = (count, self.height + 1);
        Ok(())
    }

    fn place_of(&mut self, name: &str) -> usize {
        self.places_of_names.get(name).copied().unwrap_or_else(|| {
            self.places_of_names.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    /// Among ids, a word that no option names may be a spreadsheet's `NaN` or a slip of the keyboard.
    fn strays(&self, options: &ReadOptions) -> Option<String> {
        let choices = [&options.solid, &options.ladder, &options.one_way].into_iter().flatten();
        let named =
            HashSet::<_>::from_iter(choices.flat_map(|it| it.split(['=', ','])).map(folded));
        let strays = self.names.iter().filter(|name| !named.contains(&folded(name)));
        let strays = Vec::from_iter(strays.map(String::as_str));
        let has_ids = self.tiles.iter().any(|tile| matches!(tile, Tile::Id(0..)));
        (has_ids && !strays.is_empty())
            .then(|| format!("these are no ids, and are taken as tiles' names: {}", listed(strays)))
    }

    /// Whether the first row or the first column has a different name in each cell, and no other has any.
    fn heading(&self) -> Option<&'static str> {
        let named = |tile: &Tile| matches!(tile, Tile::Named(_));
        let count = self.tiles.iter().filter(|tile| named(tile)).count();
        let is_all = |length: usize, step: usize| {
            [count, self.names.len()] == [length; 2]
                && count < self.tiles.len()
                && self.tiles.iter().step_by(step).take(length).all(named)
        };
        let row = (self.width > 0 && is_all(self.width, 1)).then_some("row");
        row.or((self.width > 0 && is_all(self.height, self.width)).then_some("column"))
    }
}

/// Tiled keeps a tile's flips in the top bits of a signed number. Other tools have small negative ids.
fn id(field: &str) -> Option<i64> {
    let number = field.parse::<f64>().ok().filter(|it| it.fract() == 0.0)? as i64;
    let has_flips = !(i64::from(i16::MIN)..0).contains(&number);
    (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&number).then_some(match has_flips {
        true => number & i64::from(NUMBER_BITS),
        false => number,
    })
}
