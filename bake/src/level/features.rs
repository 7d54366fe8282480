//! What a level has besides its walls: costs, ladders, rooms, and the things that were drawn on it.

use std::path::{Path, PathBuf};

use nav_core::space::Rules;
use nav_core::{Cell, Cost, Grid, Teleporter, Terrain};

use super::Level;

/// A one-way link between two of the designer's waypoints. With no cost, it costs its length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DrawnLink {
    pub(crate) name: String,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) cost: Option<Cost>,
}

/// Each list is in the file's order. A thing with no name has an empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    pub(crate) places: Vec<(String, Cell)>,
    pub(crate) routes: Vec<(String, Vec<Cell>)>,
    pub(crate) waypoints: Vec<(String, Cell)>,
    pub(crate) links: Vec<DrawnLink>,
    pub(crate) doors: Vec<(String, Vec<Cell>)>,
    pub(crate) teleporters: Vec<Teleporter>,
    pub(crate) teleporter_names: Vec<String>,
    pub(crate) rooms: Vec<String>,
    pub(crate) origin: [i32; 2],
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
}

impl Level {
    /// How many times the usual cost it takes to enter a cell.
    pub fn weight(&self, cell: Cell) -> u8 {
        self.look_up(&self.weights, cell).unwrap_or(1)
    }

    /// Whether any open cell has a weight above 1.
    pub fn has_weights(&self) -> bool {
        self.weights.iter().zip(&self.open).any(|(&weight, &is_open)| is_open && weight > 1)
    }

    /// Gives a cell a weight. Zero counts as one, and a cell off the map is passed over.
    pub fn set_weight(&mut self, cell: Cell, weight: u8) {
        if let Some(at) = self.index(cell) {
            self.weights.resize(self.open.len(), 1);
            self.weights[at] = weight.max(1);
        }
    }

    /// Whether a cell of a side view can be climbed.
    pub fn is_ladder(&self, cell: Cell) -> bool {
        self.look_up(&self.ladders, cell) == Some(true)
    }

    /// Makes a cell a ladder, and so open. One off the map is passed over.
    pub fn add_ladder(&mut self, cell: Cell) {
        if let Some(at) = self.index(cell) {
            self.ladders.resize(self.open.len(), false);
            (self.ladders[at], self.open[at]) = (true, true);
        }
    }

    /// Whether a cell of a side view is a one-way platform.
    pub fn is_one_way_platform(&self, cell: Cell) -> bool {
        self.look_up(&self.one_way_platforms, cell) == Some(true)
    }

    /// Makes a cell one that is jumped through from below or from the side, and stood on from above. It is open, and
    /// only a ladder leads down through it. One off the map is passed over.
    pub fn add_one_way_platform(&mut self, cell: Cell) {
        if let Some(at) = self.index(cell) {
            self.one_way_platforms.resize(self.open.len(), false);
            (self.one_way_platforms[at], self.open[at]) = (true, true);
        }
    }

    /// Adds a teleporter with no name, as if it had been drawn.
    pub fn add_teleporter(&mut self, teleporter: Teleporter) {
        self.features.teleporters.push(teleporter);
        self.features.teleporter_names.push(String::new());
    }

    /// Adds a door with no name, as if it had been drawn. Cells that are not open are passed over.
    pub fn add_door(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut cells = Vec::from_iter(cells.into_iter().filter(|&cell| self.is_open(cell)));
        cells.sort_unstable();
        cells.dedup();
        self.features.doors.push((String::new(), cells));
    }

    /// The cell of the first place with this name.
    pub fn place(&self, name: &str) -> Option<Cell> {
        self.features.places.iter().find(|place| place.0 == name).map(|place| place.1)
    }

    /// Every place, with its name.
    pub fn places(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.features.places.iter().map(|(name, cell)| (name.as_str(), *cell))
    }

    /// The cells of the first door with this name.
    pub fn door(&self, name: &str) -> Option<&[Cell]> {
        self.features.doors.iter().find(|door| door.0 == name).map(|door| &*door.1)
    }

    /// The corners of the first line or polygon with this name.
    pub fn route(&self, name: &str) -> Option<&[Cell]> {
        self.features.routes.iter().find(|route| route.0 == name).map(|route| &*route.1)
    }

    /// The teleporters that were drawn on it.
    pub fn teleporters(&self) -> &[Teleporter] {
        &self.features.teleporters
    }

    /// The cells of each door that was drawn on it.
    pub fn doors(&self) -> impl Iterator<Item = &[Cell]> {
        self.features.doors.iter().map(|(_, cells)| cells.as_slice())
    }

    /// The level with its weights and teleporters, to be searched on the host.
    pub fn terrain(&self) -> Terrain<'_, Self, impl Rules> {
        let terrain = Terrain::new(self).with_weights(1, |cell| self.weight(cell).into());
        terrain.with_teleporters(self.teleporters())
    }

    /// The editor's column and row for cell 0,0. Only an infinite Tiled map has any but 0,0.
    pub fn origin(&self) -> (i32, i32) {
        self.features.origin.into()
    }

    /// Every file that was read for it, for a `build.rs` to watch.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.features.files.iter().map(PathBuf::as_path)
    }

    /// What was odd in those files, and not wrong enough to refuse them.
    pub fn warnings(&self) -> &[String] {
        &self.features.warnings
    }

    pub(crate) fn set_room(&mut self, cell: Cell, room: u16) {
        if let Some(at) = self.index(cell) {
            self.rooms.resize(self.open.len(), None);
            self.rooms[at] = Some(room);
        }
    }

    /// A name for a cell's room that sorts the drawn rooms first, in their order. Cells in none of
    /// them fall into squares.
    pub(crate) fn room(&self, cell: Cell, side: u16) -> Result<u16, (u16, u16)> {
        self.look_up(&self.rooms, cell).flatten().ok_or((cell.y / side, cell.x / side))
    }

    fn look_up<T: Copy>(&self, cells: &[T], cell: Cell) -> Option<T> {
        cells.get(self.index(cell)?).copied()
    }
}
