//! A level drawn in plain text, a character a cell.

use nav_core::{Cell, Grid};

use crate::text::Text;
use crate::{Error, Level};

const LEGEND: &str = "a file that is not a Tiled, LDtk, Moving AI or mesh file is read as a text picture, where `#` and `@` are solid, `.` and a space are open, 1 to 9 are costs, `+` is a door, `H` is a ladder, and any other letter is a named place";

const ADVICE: &str = "draw open cells at the edge with `.`";

pub(super) fn read(text: &Text) -> Result<Level, Error> {
    let rows = rows(text)?;
    let tile = |cell: Cell| rows[usize::from(cell.y)].1[usize::from(cell.x)];
    let mut level = Level::from_fn(rows[0].1.len(), rows.len(), |cell| !"#@".contains(tile(cell)))?;
    let (width, height) = (level.width(), level.height());
    let is_on_edge = |it: Cell| it.x == 0 || it.y == 0 || it.x + 1 == width || it.y + 1 == height;
    let has_margin = |(_, line): &(usize, &str)| line.starts_with(' ') || line.ends_with(' ');
    // Where spaces draw the ground, those round a picture with no outer wall were meant as cells.
    if let Some((line, _)) = (1..).zip(text.content().lines()).find(has_margin)
        && !text.content().contains('.')
        && level.open_cells().any(is_on_edge)
    {
        return Err(text.error(line, format!("the row begins or ends with a space; {ADVICE}")));
    }
    let has_walls = level.tiles().contains(&false);
    for cell in level.cells() {
        let line = rows[usize::from(cell.y)].0;
        match tile(cell) {
            '#' | '@' | '.' | ' ' | '1' => {}
            digit @ '2'..='9' => level.set_weight(cell, digit as u8 - b'0'),
            '+' => level.features.doors.push(("door".into(), vec![cell])),
            'H' => level.add_ladder(cell),
            letter if letter.is_alphabetic() => {
                let (name, places) = (letter.to_string(), &mut level.features.places);
                // Such a picture draws its walls with that letter.
                if !has_walls && places.iter().any(|place| place.0 == name) {
                    return Err(text.error(
                        line,
                        format!("{letter:?} is drawn many times, and `#` never; {LEGEND}"),
                    ));
                }
                places.push((name, cell));
            }
            other => {
                return Err(
                    text.error(line, format!("cell {},{} is {other:?}; {LEGEND}", cell.x, cell.y))
                );
            }
        }
    }
    Ok(level)
}

/// Each row's line and characters: at least one row, and all of one length. White space round the
/// picture is dropped, so any that might have been meant as cells is refused.
fn rows(text: &Text) -> Result<Vec<(usize, Vec<char>)>, Error> {
    let (mut rows, mut first, mut blank_row) = (Vec::new(), None, None);
    for (line, content) in (1..).zip(text.content().lines()) {
        let indent = &content[..content.len() - content.trim_start().len()];
        if content.trim().is_empty() {
            blank_row = blank_row
                .or(first.filter(|&(_, width)| content == " ".repeat(width)).and(Some(line)));
            continue;
        }
        let count = content.trim().chars().count();
        let (first_indent, width) = *first.get_or_insert((indent, count));
        Level::check_size(width, rows.len() + 1)
            .map_err(|why| text.error(line, why.to_string()))?;
        if let Some(line) = blank_row {
            return Err(text.error(line, format!("the row is all spaces; {ADVICE}")));
        } else if count != width {
            return Err(text.error(line, format!("this row of a text picture has {count} cells, and the first has {width}; {ADVICE}")));
        } else if indent != first_indent {
            return Err(
                text.error(line, format!("the row is not indented as the first is; {ADVICE}"))
            );
        }
        rows.push((line, content.trim().chars().collect()));
    }
    Ok(rows)
}
