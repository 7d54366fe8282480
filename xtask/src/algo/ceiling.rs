//! Whether a level's routes are cheap enough for a `CompactSearch`.

use std::collections::VecDeque;

use nav_core::{Cell, Direction, Grid};
use thimble_bake::Level;

/// Half of its ceiling, which leaves room for the way round a shut door.
const MOST: u32 = 30_000;

/// Any two cells of a region are joined through its first cell, by a tree of the fewest steps.
pub(super) fn suits_compact(level: &Level) -> bool {
    let index = |cell: Cell| usize::from(cell.y) * usize::from(level.width()) + usize::from(cell.x);
    let mut is_new = vec![true; level.tiles().len()];
    let mut claim = |cell| std::mem::take(&mut is_new[index(cell)]);
    level.open_cells().all(|root| {
        let mut waiting = VecDeque::from_iter(claim(root).then_some((root, 0)));
        while let Some((cell, depth)) = waiting.pop_front() {
            if 2 * depth > MOST {
                return false;
            }
            let ways = level.moves().allowed(level.neighbours(cell));
            for way in Direction::ALL.into_iter().filter(|&way| ways >> way as u8 & 1 == 1) {
                let next = cell.neighbour(way);
                let weight = level.weight(cell).max(level.weight(next));
                waiting.extend(
                    claim(next).then_some((next, depth + way.cost().0 * u32::from(weight))),
                );
            }
        }
        true
    })
}
