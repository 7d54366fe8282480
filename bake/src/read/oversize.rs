//! Tiles that are larger than the grid. A boulder blocks all that it covers, and a tall wall only the cell at its
//! foot. A file does not say which it has, so unless the user does, this guesses and warns.

use std::collections::HashSet;

use super::shape::{Position, Shape};
use super::sheet::Painting;

pub(super) struct Oversize {
    /// Its width and height.
    pub(super) pixels: Position,
    /// The square that it is painted in.
    pub(super) square: Shape,
    /// Whether the guess is that it counts only there.
    pub(super) is_upright: bool,
}

impl Oversize {
    pub(super) fn warning(&self) -> String {
        let [width, height] = self.pixels;
        let reading = match self.is_upright {
            true => "only in the cell that they are painted in",
            false => "in every cell that they cover",
        };
        format!(
            "tiles of {width} × {height} pixels are larger than the grid, and are taken to count {reading}; choose with `--large-tiles cover` or `--large-tiles cell`"
        )
    }
}

impl Painting {
    /// Large tiles that are painted side by side, so that one covers the next, each stand for one cell.
    pub(super) fn settle_oversize(&mut self, grid: f64) {
        let large =
            self.tiles.iter().filter(|(kind, _)| self.kinds[*kind as usize].oversize.is_some());
        let places = HashSet::<[i32; 2]>::from_iter(large.clone().map(|&(_, at)| at));
        let covers_another = |&(kind, at): &(u32, [i32; 2])| {
            let thing = &self.kinds[kind as usize];
            [(0, -grid), (0, grid), (1, -grid), (1, grid)].into_iter().any(|(axis, step)| {
                let ((low, high), mut next) = (thing.outline.bounds(axis), at);
                next[axis] = next[axis].saturating_add(step as i32);
                let is_covered =
                    |it: &Oversize| (low..high).contains(&(it.square.anchor()[axis] + step));
                thing.oversize.as_ref().is_some_and(is_covered) && places.contains(&next)
            })
        };
        let are_crowded = large.clone().any(covers_another);
        for thing in &mut self.kinds {
            if let Some(oversize) =
                thing.oversize.as_mut().filter(|it| it.is_upright || are_crowded)
            {
                (oversize.is_upright, thing.outline) = (true, oversize.square.clone());
            }
        }
    }
}
