//! Reads level files. Each format is known by how its file begins, whatever the file is called.

mod element;
mod ldtk;
mod mesh;
mod moving_ai;
mod objects;
mod picture;
mod properties;
mod scenario;
mod shape;
mod sheet;
mod tiled;

use std::path::Path;

use self::element::Element;
pub use self::scenario::{Query, Scenario};
use crate::text::Text;
use crate::{Error, Level, Mesh};

/// What to take from an editor's file. Names are matched exactly or, failing that, in any case.
///
/// ```no_run
/// use thimble_bake::{Level, ReadOptions};
///
/// let options = ReadOptions::new().with_level("Cellar").with_solid("Collisions=1,2");
/// let level = Level::read_with("levels/world.ldtk", &options)?;
/// # Ok::<(), thimble_bake::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    level: Option<String>,
    solid: Vec<String>,
    solid_property: Option<String>,
    cost_property: Option<String>,
    ladder: Vec<String>,
}

impl ReadOptions {
    /// Options that say nothing, which is enough for any file but an editor's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks one level of an LDtk project.
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Makes solid whatever is in a layer or a group, as `LAYER`, or just some of its tiles, as
    /// `LAYER=1,2`. Each call adds to the others.
    pub fn with_solid(mut self, layer: impl Into<String>) -> Self {
        self.solid.push(layer.into());
        self
    }

    /// Makes solid each tile and object that has this property, unless it is false, 0 or empty.
    pub fn with_solid_property(self, name: impl Into<String>) -> Self {
        Self { solid_property: Some(name.into()), ..self }
    }

    /// Takes each cell's weight, from 1 to 255, from the topmost tile or object with this property.
    pub fn with_cost_property(self, name: impl Into<String>) -> Self {
        Self { cost_property: Some(name.into()), ..self }
    }

    /// Says where the ladders of a side-view level are, as [`with_solid`](Self::with_solid) does.
    pub fn with_ladder(mut self, layer: impl Into<String>) -> Self {
        self.ladder.push(layer.into());
        self
    }
}

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LevelFile {
    /// A Tiled map, an LDtk level, a Moving AI map or a text picture.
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
            _ if *options != ReadOptions::new() => {
                let cause = "this is not a Tiled or LDtk file, so it has no levels, layers or properties to choose from";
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

    /// Reads either of those, a Tiled map or an LDtk level.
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
