//! The scenario format of the Moving AI benchmarks, which the mesh benchmarks share.

use std::path::Path;

use nav_core::Cell;

use crate::Error;
use crate::text::{Text, quote};

/// One line of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query<P = Cell> {
    /// Where the path begins.
    pub start: P,
    /// Where it ends.
    pub goal: P,
    /// The published length, on a grid with diagonals of √2 and no corner cut.
    pub length: f64,
    /// The width and height of the map that it was written for.
    pub map_size: (u16, u16),
    /// Its line in the file, counted from 1.
    pub line: usize,
}

/// A Moving AI `.scen` file: queries on one map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario<P = Cell> {
    /// In the file's order. There is at least one.
    pub queries: Vec<Query<P>>,
}

impl Scenario {
    /// Reads a file of cells.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_text(&Text::read(path.as_ref())?, cell)
    }
}

impl Scenario<[f64; 2]> {
    /// Reads a file whose coordinates may be any numbers, as a mesh's are.
    pub fn read_positions(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_text(&Text::read(path.as_ref())?, position)
    }
}

/// Reads the two coordinates of the end with that name.
type ReadEnd<P> = fn(&str, [&str; 2]) -> Result<P, String>;

fn cell(end: &str, [x, y]: [&str; 2]) -> Result<Cell, String> {
    Ok(Cell::new(number(&format!("{end} x"), x)?, number(&format!("{end} y"), y)?))
}

fn position(end: &str, [x, y]: [&str; 2]) -> Result<[f64; 2], String> {
    let coordinate = |axis, word: &str| {
        let wrong = || format!("the {end} {axis} is {}, which is not a number", quote(word));
        word.parse().ok().filter(|it: &f64| it.is_finite()).ok_or_else(wrong)
    };
    Ok([coordinate("x", x)?, coordinate("y", y)?])
}

fn number(name: &str, word: &str) -> Result<u16, String> {
    let wrong =
        |_| format!("the {name} is {}; it must be a whole number from 0 to 65535", quote(word));
    word.parse().map_err(wrong)
}

impl<P> Scenario<P> {
    fn from_text(text: &Text, end: ReadEnd<P>) -> Result<Self, Error> {
        let mut lines = text.lines().peekable();
        let is_version = |line: &str| line.to_ascii_lowercase().starts_with("version");
        if let Some((line, content)) = lines.next_if(|(_, content)| is_version(content))
            && content["version".len()..].trim().parse() != Ok(1.0)
        {
            return Err(
                text.error(line, format!("only `version 1` can be read, found {}", quote(content)))
            );
        }
        let queries: Vec<Query<P>> = lines
            .map(|(line, content)| {
                parse_query(line, content, end).map_err(|cause| text.error(line, cause))
            })
            .collect::<Result<_, _>>()?;
        if queries.is_empty() {
            return Err(text.error_at_end("the scenario has no queries"));
        }
        Ok(Self { queries })
    }
}

fn parse_query<P>(line: usize, content: &str, end: ReadEnd<P>) -> Result<Query<P>, String> {
    // A map's name may have spaces in it, so the numbers are counted from the end.
    let fields: Vec<&str> = content.split_whitespace().collect();
    let [_bucket, _name, .., width, height, start_x, start_y, goal_x, goal_y, length] = fields[..]
    else {
        return Err(format!(
            "expected 9 fields (bucket, map, width, height, start x and y, goal x and y, length), found {}",
            fields.len()
        ));
    };
    Ok(Query {
        map_size: (number("width", width)?, number("height", height)?),
        start: end("start", [start_x, start_y])?,
        goal: end("goal", [goal_x, goal_y])?,
        length: length
            .parse()
            .map_err(|_| format!("the length {} is not a number", quote(length)))?,
        line,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(content: &str) -> Result<Scenario, Error> {
        Scenario::from_text(&Text::new(Path::new("f"), content.into()), cell)
    }

    #[test]
    fn scenarios_take_tabs_or_spaces_and_names_with_spaces() {
        for content in [
            "version 1\n0\tmy map.map\t4\t2\t0\t1\t2\t3\t4.5",
            "Version 1.0\r\n0 a 4 2 0 1 2 3 4.50\r\n\r\n",
        ] {
            let (start, goal) = (Cell::new(0, 1), Cell::new(2, 3));
            let expected = Query { start, goal, length: 4.5, map_size: (4, 2), line: 2 };
            assert_eq!(read(content).unwrap().queries, [expected]);
        }
    }

    #[test]
    fn a_wrong_scenario_is_refused_with_the_line_and_the_cause() {
        for (content, message) in [
            ("version 2\n", "f:1: only `version 1`"),
            ("version 1\n", "f:1: the scenario has no queries"),
            ("version 1\n0 a 4 2 0 1 2", "f:2: expected 9 fields"),
            ("version 1\n0 a 4 2 -1 1 2 3 4", "f:2: the start x is \"-1\""),
        ] {
            let error = read(content).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
