//! Reads level files. Each format is known by how its file begins, whatever the file is called.

mod by_layer;
mod by_property;
mod canvas;
mod choice;
mod contents;
mod csv;
mod element;
mod ldtk;
mod level;
mod mesh;
mod moving_ai;
mod objects;
mod offers;
mod options;
mod oversize;
mod picture;
mod properties;
mod scenario;
mod shape;
mod sheet;
mod tiled;

use std::path::Path;

use self::element::Element;
pub use self::options::{LargeTiles, ReadOptions};
pub use self::scenario::{Query, Scenario};
use crate::text::Text;
use crate::{Error, Level, Mesh};

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LevelFile {
    /// A Tiled map, an LDtk level, a CSV grid, a Moving AI map or a text picture.
    Level(Box<Level>),
    /// A mesh file.
    Mesh(Mesh),
}

impl LevelFile {
    /// Reads a file of any format that `docs/levels.md` lists.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let text = Text::read(path.as_ref())?;
        let first = text.content().split_whitespace().next().unwrap_or_default();
        let mut level = match first.to_ascii_lowercase().as_str() {
            word if word.starts_with(['<', '{']) => Element::with_root(&text, |root| {
                let is_ldtk = root.has("levels") || root.has("layerInstances");
                if is_ldtk { ldtk::read(root, options) } else { tiled::read(root, options) }
            })?,
            "" => return Err(text.error(1, "the file is empty")),
            word if !["mesh", "type", "width", "height"].contains(&word)
                && let Some(separator) = csv::separator(&text, options) =>
            {
                csv::read(&text, separator, options)?
            }
            _ if *options != ReadOptions::new() => {
                let cause = "this is not a Tiled map, an LDtk file or a CSV grid, so it has no levels, layers or properties to choose from";
                return Err(text.error(1, cause));
            }
            "mesh" => return mesh::read(&text).map(Self::Mesh),
            "type" | "width" | "height" => moving_ai::parse_map(&text)?,
            _ => picture::read(&text)?,
        };
        level.features.files.insert(0, path.as_ref().into());
        Ok(Self::Level(Box::new(level)))
    }
}

impl Level {
    /// Reads a Moving AI map or a text picture.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_with(path, &ReadOptions::new())
    }

    /// Reads either of those, a Tiled map, an LDtk level or a CSV grid.
    pub fn read_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        match LevelFile::read(&path, options)? {
            LevelFile::Level(level) => Ok(*level),
            LevelFile::Mesh(_) => Err(Error::Invalid(format!(
                "{}: this is a mesh, and has no cells; read it with Mesh::read",
                path.as_ref().display()
            ))),
        }
    }
}

impl Mesh {
    /// Reads a mesh file. Its faces that can be walked on keep their order.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        match LevelFile::read(&path, &ReadOptions::new())? {
            LevelFile::Mesh(mesh) => Ok(mesh),
            LevelFile::Level(_) => Err(Error::Invalid(format!(
                "{}: this is a level of cells; read it with Level::read, and call mesh",
                path.as_ref().display()
            ))),
        }
    }
}

/// The items with just that name or, if there are none, with that name in any case.
fn named<'a, T>(items: &'a [T], wanted: &str, name: impl Fn(&T) -> &str) -> Vec<&'a T> {
    let exact = Vec::from_iter(items.iter().filter(|item| name(item) == wanted));
    let wanted = wanted.trim().to_lowercase();
    let loose = || items.iter().filter(|item| name(item).trim().to_lowercase() == wanted).collect();
    if exact.is_empty() { loose() } else { exact }
}

/// Names for a message.
fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 60;
    let names = Vec::from_iter(names);
    let shown = Vec::from_iter(names.iter().take(MOST).map(|name| format!("{name:?}")));
    match names.len() {
        0 => "none".into(),
        1..=MOST => shown.join(", "),
        count => format!("{}, and {} more", shown.join(", "), count - MOST),
    }
}
