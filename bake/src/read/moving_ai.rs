//! The map format of the Moving AI benchmarks (Sturtevant, "Benchmarks for
//! grid-based pathfinding", 2012).

use crate::text::{Text, quote};
use crate::{Error, Level};

pub(super) fn parse_map(text: &Text) -> Result<Level, Error> {
    let mut lines = text.lines();
    let (mut width, mut height) = (None, None);
    let (line, width, height) = loop {
        let (line, content) = lines.next().ok_or_else(|| {
            text.error_at_end("the file is cut short: it ends before the line `map`")
        })?;
        let number = |word: &str| {
            word.parse::<usize>()
                .map_err(|_| text.error(line, format!("{} is not a number of cells", quote(word))))
        };
        match content.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["type", other] => {
                return Err(text.error(
                    line,
                    format!("the map's type is {}; only `octile` can be read", quote(other)),
                ));
            }
            ["width", word] => width = Some(number(word)?),
            ["height", word] => height = Some(number(word)?),
            ["map"] => match width.zip(height) {
                Some((width, height)) => break (line, width, height),
                None => return Err(text.error(line, "`width` and `height` must come before `map`")),
            },
            _ => {
                return Err(text.error(
                    line,
                    format!(
                        "expected `type octile`, `height N`, `width N` or `map`, found {}",
                        quote(content)
                    ),
                ));
            }
        }
    };
    Level::check_size(width, height).map_err(|error| text.error(line, error.to_string()))?;

    let mut open = Vec::with_capacity(width * height);
    for y in 0..height {
        let (line, row) = lines.next().ok_or_else(|| {
            text.error_at_end(format!("the map is cut short: it has {y} of its {height} rows"))
        })?;
        for (x, tile) in row.chars().enumerate() {
            open.push(match tile.to_ascii_uppercase() {
                '.' | 'G' | 'S' => true,
                '@' | 'O' | 'T' | 'W' => false,
                _ => return Err(text.error(line, format!("cell {x},{y} is {tile:?}; open cells are one of `.GS` and solid ones `@OTW`"))),
            });
        }
        if row.len() != width {
            let fault = if row.len() < width { "cut short" } else { "too long" };
            return Err(text.error(
                line,
                format!("row {y} is {fault}: it has {} cells, and the width is {width}", row.len()),
            ));
        }
    }
    match lines.next() {
        Some((line, _)) => {
            Err(text.error(line, format!("the map has more rows than its height of {height}")))
        }
        None => Level::from_fn(width, height, |cell| {
            open[usize::from(cell.y) * width + usize::from(cell.x)]
        }),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use nav_core::Grid;

    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

    fn text(content: &str) -> Text {
        Text::new(Path::new("f"), content.into())
    }

    #[test]
    fn each_letter_means_what_the_format_says() {
        let level = parse_map(&text(MAP)).unwrap();
        let open: Vec<_> = level.open_cells().map(|cell| (cell.x, cell.y)).collect();
        assert_eq!((level.width(), level.height()), (4, 2));
        assert_eq!(open, [(0, 0), (1, 0), (2, 0), (3, 1)]);
    }

    #[test]
    fn a_map_saved_untidily_is_the_same_map() {
        let untidy =
            "\u{feff}Type\tOctile\r\n\r\nWIDTH  4\r\nheight 2 \r\nMap\r\n.gs@ \r\n\r\notw.";
        assert_eq!(parse_map(&text(untidy)).unwrap(), parse_map(&text(MAP)).unwrap());
    }

    #[test]
    fn a_map_cut_off_anywhere_is_refused() {
        for length in 0..MAP.trim_end().len() {
            assert!(parse_map(&text(&MAP[..length])).is_err(), "{length} bytes");
        }
    }

    #[test]
    fn a_wrong_map_is_refused_with_the_line_and_the_cause() {
        for (from, to, message) in [
            ("OTW.\n", "", "f:5: the map is cut short: it has 1 of its 2 rows"),
            ("OTW.", "OT", "f:6: row 1 is cut short: it has 2 cells, and the width is 4"),
            ("OTW.", "OTW..", "f:6: row 1 is too long"),
            ("OTW.", "OTW.\n....", "f:7: the map has more rows"),
            ("OTW.", "OTé.", "f:6: cell 2,1 is 'é'"),
            ("octile", "hex", "f:1: the map's type is \"hex\""),
            ("width 4", "width four", "f:3: \"four\" is not a number"),
            ("width 4", "width 99999999999", "f:4: the level is 99999999999 × 2"),
            ("width 4\n", "", "f:3: `width` and `height` must come before"),
        ] {
            let error = parse_map(&text(&MAP.replace(from, to))).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
