//! The names in a level, as Rust source.

use nav_core::{Cell, Grid, Teleporter};

use super::identifiers::identifiers;
use super::{Level, Tiling};

/// A game uses only some of what is written.
const MAY_BE_UNUSED: &str = "#[allow(dead_code, missing_docs)]";

impl Level {
    /// Rust source with a constant for each thing that was drawn on the level, for `include!`.
    /// `docs/levels.md` lists them.
    pub fn constants(&self) -> String {
        let features = &self.features;
        let cell = |Cell { x, y }: &Cell| format!("nav_core::Cell::new({x}, {y})");
        let cells =
            |all: &Vec<Cell>| format!("&[{}]", Vec::from_iter(all.iter().map(cell)).join(", "));
        let teleporter = |it: &Teleporter| {
            let ((from, to), cost) = (it.ends(), it.cost().0);
            format!(
                "nav_core::Teleporter::new({}, {}, nav_core::Cost({cost}))",
                cell(&from),
                cell(&to)
            )
        };
        let waypoints = features.waypoints.iter().enumerate();
        let teleporters = features.teleporter_names.iter().zip(&features.teleporters);
        let [x, y] = features.origin;
        [
            format!("/// The level's columns.\n{MAY_BE_UNUSED}\npub const WIDTH: u16 = {};\n", self.width()),
            format!("/// Its rows.\n{MAY_BE_UNUSED}\npub const HEIGHT: u16 = {};\n", self.height()),
            format!("/// Its cells.\n{MAY_BE_UNUSED}\npub const CELLS: usize = {};\n", self.open.len()),
            format!("/// The editor's column and row for cell 0,0.\n{MAY_BE_UNUSED}\npub const ORIGIN: (i32, i32) = ({x}, {y});\n"),
            self.layout(),
            module("places", "nav_core::Cell", features.places.iter().map(|it| (&it.0, cell(&it.1)))),
            module("routes", "&[nav_core::Cell]", features.routes.iter().map(|it| (&it.0, cells(&it.1)))),
            module("waypoints", "nav_core::NodeId", waypoints.map(|(at, it)| (&it.0, format!("nav_core::NodeId({at})")))),
            module("doors", "&[nav_core::Cell]", features.doors.iter().map(|it| (&it.0, cells(&it.1)))),
            module("teleporters", "nav_core::Teleporter", teleporters.map(|(name, it)| (name, teleporter(it)))),
            module("rooms", "u16", features.rooms.iter().enumerate().map(|(at, name)| (name, at.to_string()))),
        ]
        .concat()
    }

    /// What a game needs to draw a level whose rows or columns are shifted.
    fn layout(&self) -> String {
        let (about, name, kind, value) = match self.tiling {
            Tiling::Squares => return String::new(),
            Tiling::Hexagons(stagger) => {
                ("Its hexagons' layout", "STAGGER", "Stagger", format!("Stagger::{stagger:?}"))
            }
            Tiling::Diamonds { diamonds, tiles: [columns, _] } => (
                "Converts between its cells and the editor's columns and rows",
                "DIAMONDS",
                "geometry::Diamonds",
                format!(
                    "geometry::Diamonds::new(nav_core::Stagger::{:?}, {columns})",
                    diamonds.stagger()
                ),
            ),
        };
        format!(
            "/// {about}.\n{MAY_BE_UNUSED}\npub const {name}: nav_core::{kind} = nav_core::{value};\n"
        )
    }
}

/// A module with a constant for each item that has a name, and `ALL`.
fn module<'a>(
    module: &str,
    kind: &str,
    items: impl Iterator<Item = (&'a String, String)>,
) -> String {
    let (names, values): (Vec<_>, Vec<_>) = items.unzip();
    let mut source = format!("/// The level's {module}.\n{MAY_BE_UNUSED}\npub mod {module} {{\n");
    for (name, value) in identifiers(names).iter().zip(&values).filter(|it| !it.0.is_empty()) {
        source += &format!("    pub const {name}: {kind} = {value};\n");
    }
    source + &format!("    pub const ALL: &[{kind}] = &[{}];\n}}\n", values.join(", "))
}
