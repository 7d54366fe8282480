//! Wears a level's open cells away, for an agent that is more than a point.

use nav_core::{Cell, Grid, Stagger};
use rayon::prelude::*;

use super::Level;

impl Level {
    /// The level as a round agent sees it: a cell stays open if a circle of that radius, in cells,
    /// fits round its centre. Touching a wall is allowed, so up to a half changes nothing. A place or a
    /// teleporter that this buries gets one of the [`warnings`](Self::warnings). On hexagons the room is counted in steps.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        self.worn(radius, 0.5)
    }

    /// The same for paths at any angle, such as a [`LevelGraph`](crate::LevelGraph)'s: a cell stays open
    /// only if the circle fits round every point of it.
    #[must_use]
    pub fn with_clearance(self, radius: f64) -> Self {
        self.worn(radius, 1.0)
    }

    /// A wall that is `n` cells off leaves `n - less` of room.
    fn worn(mut self, radius: f64, less: f64) -> Self {
        let had_room = self.open.contains(&true);
        let landmarks = Vec::from_iter(self.landmarks().filter(|&(_, cell)| self.is_open(cell)));
        match self.stagger() {
            Some(stagger) => self.wear_hexagons(stagger, (radius + less - 1.0).ceil() as usize),
            None => self.wear_squares(radius, less),
        }
        let agent = format!("an agent of radius {radius}");
        if had_room && !self.open.contains(&true) {
            self.features.warnings.push(format!("{agent} fits in no cell of the level"));
            return self;
        }
        for (what, cell @ Cell { x, y }) in landmarks {
            if !self.is_open(cell) {
                self.features
                    .warnings
                    .push(format!("{agent} does not fit at {what}, in cell {x},{y}"));
            }
        }
        self
    }

    fn wear_squares(&mut self, radius: f64, less: f64) {
        let width = usize::from(self.width);
        // For each cell, how many columns off the nearest wall in its row is.
        let mut gaps = vec![0_u16; self.open.len()];
        for (gaps, open) in gaps.chunks_mut(width).zip(self.open.chunks(width)) {
            let mut run = 0;
            for (gap, &open) in gaps.iter_mut().zip(open) {
                run = if open { run + 1 } else { 0 };
                *gap = run;
            }
            gaps.iter_mut().rfold(0, |after, gap| {
                *gap = (*gap).min(after + 1);
                *gap
            });
        }
        let clearance = |cells: usize| (cells as f64 - less).max(0.0);
        let is_clear = |at: Option<usize>, rows: usize| {
            let gap = at.and_then(|at| gaps.get(at)).map_or(0, |&gap| gap.into());
            clearance(gap).hypot(clearance(rows)) >= radius
        };
        self.open.par_iter_mut().enumerate().for_each(|(at, open)| {
            *open &= (0..).take_while(|&rows| clearance(rows) < radius).all(|rows| {
                is_clear(at.checked_sub(rows * width), rows)
                    && is_clear(Some(at + rows * width), rows)
            });
        });
    }

    /// Closes the cells within so many steps of a wall, a ring at a time.
    fn wear_hexagons(&mut self, stagger: Stagger, steps: usize) {
        let is_by_wall = |&cell: &Cell| stagger.neighbours(cell).any(|it| !self.is_open(it));
        let mut ring =
            Vec::from_iter(self.open_cells().filter(|cell| steps > 0 && is_by_wall(cell)));
        for _ in 0..steps.min(self.open.len()) {
            ring.iter().for_each(|&cell| self.close(cell));
            ring = ring
                .iter()
                .flat_map(|&cell| stagger.neighbours(cell))
                .filter(|&it| self.is_open(it))
                .collect();
            ring.sort_unstable();
            ring.dedup();
        }
    }

    /// Every named place, and each end of a teleporter, with words for it.
    fn landmarks(&self) -> impl Iterator<Item = (String, Cell)> {
        let places = self.places().map(|(name, cell)| (format!("the place {name:?}"), cell));
        let ends = self.teleporters().iter().flat_map(|it| <[Cell; 2]>::from(it.ends()));
        places.chain(ends.map(|cell| ("the end of a teleporter".into(), cell)))
    }
}
