//! A level drawn in plain text, a character a cell.

use std::collections::HashSet;

use nav_core::{Cell, Grid};

use crate::text::Text;
use crate::{Error, Level};

const LEGEND: &str = "a file that is not a Tiled, LDtk, CSV, Moving AI or mesh file is read as a text picture, where `#` and `@` are solid, `.` and a space are open, 1 to 9 are costs, `+` is a door, `H` is a ladder, and any other letter is a named place";

const ADVICE: &str = "draw open cells at the edge with `.`";

pub(super) fn read(text: &Text) -> Result<Level, Error> {
    let mut rows = rows(text)?;
    let spacing = close_up(&mut rows);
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
    let (has_walls, mut letters) = (level.tiles().contains(&false), HashSet::new());
    let is_drawn = |marks: &str| level.cells().any(|cell| marks.contains(tile(cell)));
    // A picture with no wall that draws plain ground in two ways may mean one of them for its walls.
    let ones = (!has_walls && is_drawn("1") && is_drawn(". "))
        .then_some("`1` is open ground, as `.` is, and there is no wall; draw walls with `#`");
    if let Some(cause) =
        ones.filter(|_| level.cells().filter(|&it| is_on_edge(it)).all(|it| tile(it) == '1'))
    {
        return Err(text.error(rows[0].0, cause));
    }
    let doubts = [ones, spacing].into_iter().flatten();
    level.features.warnings.extend(doubts.map(|cause| text.error(rows[0].0, cause).to_string()));
    for cell in level.cells() {
        let line = rows[usize::from(cell.y)].0;
        match tile(cell) {
            '#' | '@' | '.' | ' ' | '1' => {}
            digit @ '2'..='9' => level.set_weight(cell, digit as u8 - b'0'),
            '+' => level.features.doors.push(("door".into(), vec![cell])),
            'H' => level.add_ladder(cell),
            letter if letter.is_alphabetic() => {
                // Such a picture draws its walls with that letter.
                if !has_walls && !letters.insert(letter) {
                    return Err(text.error(
                        line,
                        format!("{letter:?} is drawn many times, and `#` never; {LEGEND}"),
                    ));
                }
                level.features.places.push((letter.into(), cell));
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

/// Drops the spaces from a picture that has some after every cell. If it draws no ground, they may be cells after all,
/// and this returns a warning.
fn close_up(rows: &mut [(usize, Vec<char>)]) -> Option<&'static str> {
    let marks = || {
        rows.iter().flat_map(|(_, row)| row.iter().enumerate()).filter(|(_, mark)| **mark != ' ')
    };
    let step = marks().map(|(column, _)| column).filter(|&column| column > 0).min()?;
    if step == 1 || marks().any(|(column, _)| column % step != 0) {
        return None;
    } else if !marks().any(|(_, &mark)| mark == '.' || mark.is_ascii_digit()) {
        let doubt = "there is a space after every mark, and each is read as an open cell; if they are not meant so, draw the ground with `.`";
        return (rows[0].1.len() > step + 1).then_some(doubt);
    }
    rows.iter_mut().for_each(|(_, row)| *row = row.iter().copied().step_by(step).collect());
    None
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
            return Err(text.error(line, format!("this row of a text picture has {count} cells, and the first has {width}; {ADVICE}; {LEGEND}")));
        } else if indent != first_indent {
            return Err(
                text.error(line, format!("the row is not indented as the first is; {ADVICE}"))
            );
        }
        rows.push((line, content.trim().chars().collect()));
    }
    Ok(rows)
}
