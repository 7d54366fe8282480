//! Baked data and the names in a level, as a C header.

use std::fmt::{Display, Write};

use nav_core::{Cell, Grid, Labels};

use super::Level;
use super::identifiers::{identifier, identifiers};

/// A header that stands alone, in C99 or C++. Every name in it begins with `name`, which is the file's. `docs/c.md` lists them.
pub fn c_header(name: &str, level: Option<&Level>, data: Option<&[u8]>) -> String {
    let mut header = Header {
        prefix: identifier(if name.is_empty() { "level" } else { name }),
        text: String::new(),
    };
    level.into_iter().for_each(|level| header.level(level));
    data.into_iter().for_each(|data| header.data(data));
    let Header { prefix, text } = header;
    format!(
        "/* `cargo thimble bake` wrote this file; do not edit it. */\n\
         #ifndef {prefix}_BAKED_H\n#define {prefix}_BAKED_H\n\n#include <stdint.h>\n{text}\n#endif\n"
    )
}

struct Header {
    prefix: String,
    text: String,
}

fn cell(Cell { x, y }: &Cell) -> String {
    format!("{{{x}, {y}}}")
}

fn list(items: &[String]) -> String {
    format!("{{{}}}", items.join(", "))
}

impl Header {
    fn comment(&mut self, text: &str) {
        _ = writeln!(self.text, "\n/* {text} */");
    }

    fn define(&mut self, name: &str, value: impl Display) {
        _ = writeln!(self.text, "#define {}_{name} {value}", self.prefix);
    }

    /// C has no empty list, so one with no items has only its count.
    fn define_list(&mut self, name: &str, items: &[String]) {
        self.define(&format!("COUNT_{name}"), items.len());
        if !items.is_empty() {
            self.define(name, list(items));
        }
    }

    fn level(&mut self, level: &Level) {
        let features = &level.features;
        self.comment("The level's size, and the editor's column and row for cell 0,0.");
        self.define("WIDTH", level.width());
        self.define("HEIGHT", level.height());
        self.define("CELLS", level.open.len());
        self.define("ORIGIN_X", format!("({})", features.origin[0]));
        self.define("ORIGIN_Y", format!("({})", features.origin[1]));

        self.comment("Each place is {x, y}.");
        self.items("PLACE", features.places.iter().map(|it| (&it.0, cell(&it.1))));
        self.comment("Each route is a list of cells.");
        self.lists("ROUTE", &features.routes);
        self.comment("So is each door. The last list has the cells of them all.");
        self.lists("DOOR", &features.doors);
        self.define_list(
            "DOORS",
            &Vec::from_iter(features.doors.iter().flat_map(|it| &it.1).map(cell)),
        );
        self.comment("Each teleporter is {from, to, cost}.");
        let teleporters = features
            .teleporters
            .iter()
            .map(|it| list(&[cell(&it.ends().0), cell(&it.ends().1), it.cost().0.to_string()]));
        self.items("TELEPORTER", features.teleporter_names.iter().zip(teleporters));
        self.comment("Each waypoint is its node's number.");
        self.items(
            "WAYPOINT",
            features.waypoints.iter().enumerate().map(|(at, it)| (&it.0, at.to_string())),
        );
    }

    /// Each that has a name, and a list of all.
    fn items<'a>(&mut self, kind: &str, items: impl Iterator<Item = (&'a String, String)>) {
        let (names, values): (Vec<_>, Vec<_>) = items.unzip();
        for (name, value) in identifiers(names).iter().zip(&values).filter(|it| !it.0.is_empty()) {
            self.define(&joined(kind, name), value);
        }
        self.define_list(&format!("{kind}S"), &values);
    }

    /// There is no list of lists, so one with no name is called `UNNAMED`.
    fn lists(&mut self, kind: &str, lists: &[(String, Vec<Cell>)]) {
        let unnamed = "unnamed".to_owned();
        let names =
            identifiers(lists.iter().map(|it| if it.0.is_empty() { &unnamed } else { &it.0 }));
        for (name, (_, cells)) in names.iter().zip(lists) {
            self.define_list(&joined(kind, name), &Vec::from_iter(cells.iter().map(cell)));
        }
    }

    fn data(&mut self, data: &[u8]) {
        if let Ok(labels) = Labels::open(data) {
            self.comment("For thimble_labels_init.");
            self.define("SLOTS", labels.slots());
            self.define("PORTALS", labels.portals());
        }
        self.comment("Each source file that uses the data has its own copy, so use it in one.");
        self.text += "#ifdef _MSC_VER\n__declspec(align(8))\n#else\n__attribute__((aligned(8), unused))\n#endif\n";
        _ = writeln!(
            self.text,
            "static const uint8_t {}_data[{}] = {{",
            self.prefix.to_lowercase(),
            data.len()
        );
        for row in data.chunks(24) {
            self.text += "   ";
            row.iter().for_each(|byte| _ = write!(self.text, " {byte},"));
            self.text += "\n";
        }
        self.text += "};\n";
    }
}

/// C++ keeps names with two underscores running for itself.
fn joined(kind: &str, name: &str) -> String {
    format!("{kind}_{}", name.trim_start_matches('_'))
}
