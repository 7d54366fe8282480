//! Level files written for one test.

use std::fs;

use nav_core::{Cell, Grid};
use thimble_bake::{Level, ReadOptions};

/// Reads a level from this text. An error is given as its message.
pub fn read(text: &str, options: &ReadOptions) -> Result<Level, String> {
    read_among(&[("level", text)], options)
}

/// Reads the first of these files, each of which is its path and its text.
pub fn read_among(files: &[(&str, &str)], options: &ReadOptions) -> Result<Level, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    Level::read_with(folder.path().join(files[0].0), options).map_err(|why| why.to_string())
}

/// A level's warnings, a line each.
pub fn warnings(level: &Level) -> String {
    level.warnings().join("\n")
}

/// The options of `--solid-property NAME`.
pub fn solid_property(name: &str) -> ReadOptions {
    ReadOptions::new().with_solid_property(name)
}

/// The options of `--solid LAYER`.
pub fn solid(layer: &str) -> ReadOptions {
    ReadOptions::new().with_solid(layer)
}

/// A level's rows, with `#` for walls, digits for weights, and spaces between.
pub fn picture(level: &Level) -> String {
    let mark = |cell| match (level.is_open(cell), level.weight(cell)) {
        (false, _) => '#',
        (_, 1) => '.',
        (_, weight) => char::from(b'0' + weight),
    };
    let row = |y| String::from_iter((0..level.width()).map(|x| mark(Cell::new(x, y))));
    Vec::from_iter((0..level.height()).map(row)).join(" ")
}

/// The constants of one of a level's modules, without `ALL`, as `NAME=VALUE` and with only the numbers
/// of each value.
pub fn constants(level: &Level, module: &str) -> String {
    let source = level.constants();
    let lines = source.lines().skip_while(|line| *line != format!("pub mod {module} {{")).skip(1);
    let constant = |line: &str| {
        let (name, value) = line.trim().strip_prefix("pub const ")?.split_once(':')?;
        let numbers = value.split_once('=')?.1.split(|it: char| !it.is_ascii_digit());
        let numbers = Vec::from_iter(numbers.filter(|number| !number.is_empty()));
        (name != "ALL").then(|| format!("{name}={}", numbers.join(",")))
    };
    Vec::from_iter(lines.map_while(constant)).join(" ")
}
