//! What the user says about an editor's file.

use std::path::PathBuf;

/// What to take from an editor's file or a CSV grid. Names are matched exactly or, failing that, in any case.
/// `docs/levels.md` says what each choice can name.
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
    pub(super) level: Option<String>,
    pub(super) project: Option<PathBuf>,
    pub(super) solid: Vec<String>,
    pub(super) solid_shapes: Vec<String>,
    pub(super) solid_properties: Vec<String>,
    pub(super) cost_property: Option<String>,
    pub(super) ladder: Vec<String>,
    pub(super) one_way: Vec<String>,
    pub(super) large_tiles: Option<LargeTiles>,
}

/// Where a painted tile counts, if it is larger than the grid or its tileset moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LargeTiles {
    /// In each cell whose centre its image covers.
    Cover,
    /// In the cell that it is painted in, as suits a tall wall that can be walked behind.
    Cell,
}

impl ReadOptions {
    /// Options that say nothing, which is enough for a Moving AI map, a text picture or a mesh.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks one level of an LDtk project.
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Names the Tiled project that has a map's classes, or the LDtk project of a level's own file. Without this, it
    /// is looked for in the file's folder and those above.
    pub fn with_project(self, file: impl Into<PathBuf>) -> Self {
        Self { project: Some(file.into()), ..self }
    }

    /// Makes solid whatever is in a layer or a group, as `LAYER`, or just some of that, as `LAYER=1,54-83,Wall`.
    /// Each call adds to the others.
    pub fn with_solid(mut self, layer: impl Into<String>) -> Self {
        self.solid.push(layer.into());
        self
    }

    /// The same, for the cells that those tiles' collision shapes touch.
    pub fn with_solid_shapes(mut self, layer: impl Into<String>) -> Self {
        self.solid_shapes.push(layer.into());
        self
    }

    /// Makes solid each tile, object and layer that has this property, unless it says no. `body.solid` is a member of
    /// a class, and `kind=wall,water` picks by value. Each call adds to the others.
    pub fn with_solid_property(mut self, name: impl Into<String>) -> Self {
        self.solid_properties.push(name.into());
        self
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

    /// Says where its [one-way platforms](crate::Level::add_one_way_platform) are, in the same way.
    pub fn with_one_way(mut self, layer: impl Into<String>) -> Self {
        self.one_way.push(layer.into());
        self
    }

    /// Without this, the reader guesses from how large tiles are painted, and warns.
    pub fn with_large_tiles(self, reading: LargeTiles) -> Self {
        Self { large_tiles: Some(reading), ..self }
    }
}
