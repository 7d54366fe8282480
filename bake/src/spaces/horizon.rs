//! The nearest marked cells that can be seen in each direction, by casting shadows a row at a time.

use nav_core::{Cell, Grid};

use crate::Level;

/// Each quarter of the view is cut into so many sectors, and each looks as far as its nearest few marks.
const SECTORS: usize = 4;
const MARKS_IN_A_SECTOR: usize = 12;

/// Each quarter's axis, and whether it looks up that axis or down.
const QUARTERS: [(usize, i32); 4] = [(0, 1), (0, -1), (1, 1), (1, -1)];

/// So that rounding does not put a cell's centre in a shadow that just reaches it.
const SLACK: f64 = 1e-9;

pub(super) struct Survey<'a> {
    level: &'a Level,
    /// For each axis and cell, how many cells along that axis the next wall or mark is. A row of open ground is
    /// passed in one step.
    skips: [Vec<u16>; 2],
}

/// How far a cell has looked in each sector.
pub(super) struct Horizon {
    from: [i32; 2],
    depths: [[u16; SECTORS]; 4],
}

/// The slopes between which a sector lies.
fn slopes(sector: usize) -> (f64, f64) {
    [sector, sector + 1].map(|edge| 2.0 * edge as f64 / SECTORS as f64 - 1.0).into()
}

impl Horizon {
    /// Whether it stopped before it came to a cell.
    pub(super) fn falls_short_of(&self, cell: Cell) -> bool {
        let offset = [i32::from(cell.x) - self.from[0], i32::from(cell.y) - self.from[1]];
        let axis = usize::from(offset[1].abs() > offset[0].abs());
        let (depth, across) = (offset[axis].abs(), offset[1 - axis]);
        let sector = ((across + depth) * SECTORS as i32 / (2 * depth).max(1)) as usize;
        let quarter = 2 * axis + usize::from(offset[axis] < 0);
        depth >= self.depths[quarter][sector.min(SECTORS - 1)].into()
    }
}

impl<'a> Survey<'a> {
    pub(super) fn new(level: &'a Level, is_marked: impl Fn(Cell) -> bool) -> Self {
        let mut skips = [0, 1].map(|_| vec![0; level.tiles().len()]);
        let cells = Vec::from_iter(level.cells());
        for (at, &cell) in cells.iter().enumerate().rev() {
            let nexts = [Cell::new(cell.x + 1, cell.y), Cell::new(cell.x, cell.y + 1)];
            for (skips, next) in
                skips.iter_mut().zip(nexts).filter(|_| level.is_open(cell) && !is_marked(cell))
            {
                skips[at] = 1 + level.index(next).map_or(0, |next| skips[next]);
            }
        }
        Self { level, skips }
    }

    /// At least every marked cell whose centre can be seen from this one's, short of the horizon.
    pub(super) fn look_from(&self, from: Cell) -> (Vec<Cell>, Horizon) {
        let (from, mut lit) = ([from.x, from.y].map(i32::from), Vec::new());
        let depths = QUARTERS
            .map(|quarter| std::array::from_fn(|it| self.cast(from, quarter, it, &mut lit)));
        (lit, Horizon { from, depths })
    }

    /// Adds a sector's marks to `lit`. Returns the row in which it stopped, if there may be more.
    fn cast(
        &self,
        from: [i32; 2],
        (axis, sign): (usize, i32),
        sector: usize,
        lit: &mut Vec<Cell>,
    ) -> u16 {
        let most = lit.len() + MARKS_IN_A_SECTOR;
        // Each beam is the slopes between which a row is lit.
        let (mut beams, mut next) = (vec![slopes(sector)], Vec::new());
        for depth in 1_u16.. {
            let rows = f64::from(depth);
            for (low, high) in beams.drain(..) {
                let (mut across, last) =
                    ((low * rows).round() as i32, (high * rows).round() as i32);
                let mut unshaded = low;
                while across <= last {
                    let mut at = from;
                    (at[axis], at[1 - axis]) =
                        (at[axis] + sign * i32::from(depth), at[1 - axis] + across);
                    let cell = Cell::new(at[0] as u16, at[1] as u16);
                    let skip = self.level.index(cell).map_or(0, |at| self.skips[1 - axis][at]);
                    let [near, middle, far] =
                        [-0.5, 0.0, 0.5].map(|it| (f64::from(across) + it) / rows);
                    if !self.level.is_open(cell) {
                        next.extend((unshaded < near).then_some((unshaded, near)));
                        unshaded = far;
                    } else if skip == 0 && (low - SLACK..=high + SLACK).contains(&middle) {
                        lit.push(cell);
                        if lit.len() == most {
                            return depth;
                        }
                    }
                    across += i32::from(skip.max(1));
                }
                next.extend((unshaded < high).then_some((unshaded, high)));
            }
            if next.is_empty() {
                break;
            }
            std::mem::swap(&mut beams, &mut next);
        }
        u16::MAX
    }
}

#[cfg(test)]
mod tests {
    use nav_core::smooth::Sight;

    use super::*;

    #[test]
    fn a_look_finds_every_mark_in_sight_short_of_its_horizon_and_only_so_many() {
        let noise = |cell: Cell| {
            crc32fast::hash(&[cell.x as u8, cell.y as u8, (cell.x * cell.y) as u8]) >> 7
        };
        let level = Level::from_fn(90, 70, |cell| noise(cell) % 61 != 0).unwrap();
        let is_marked = |cell: Cell| noise(cell) % 7 == 0;
        let (survey, mut beyond) = (Survey::new(&level, is_marked), 0);
        let marks = Vec::from_iter(level.open_cells().filter(|&cell| is_marked(cell)));
        for &from in marks.iter().step_by(9) {
            let (lit, horizon) = survey.look_from(from);
            assert!(lit.len() <= QUARTERS.len() * SECTORS * MARKS_IN_A_SECTOR);
            for &to in marks.iter().filter(|&&to| to != from && !lit.contains(&to)) {
                let is_in_sight = Sight::is_clear(&level, from.centre(), to.centre());
                assert!(!is_in_sight || horizon.falls_short_of(to), "{from:?} {to:?}");
                beyond += u32::from(is_in_sight);
            }
        }
        assert!(beyond > 0);
    }
}
