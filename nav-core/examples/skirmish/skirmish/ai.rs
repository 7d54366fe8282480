//! All of the game's AI.

use core::task::{Poll, ready};

use nav_core::turns::{Battle, Passage, Prospect, Tactician, Tactics, Unit, reach_cells};
use nav_core::{Budget, Cell, Grid, SearchError};

use super::{CELLS, SOLDIERS, Skirmish, index, kind, side};

pub(crate) type Ai = Tactician<CELLS, { reach_cells(8) }>;

impl Battle for Skirmish {
    fn unit_count(&self) -> usize {
        SOLDIERS
    }

    fn unit(&self, unit: usize) -> Option<Unit> {
        let (cell, kind) = (self.soldiers.get(unit).filter(|it| it.health > 0)?.cell, kind(unit));
        let (range, power) = (kind.range[0]..=kind.range[1], kind.power.into());
        Some(Unit { cell, side: side(unit), gait: 0, points: kind.points, range, power })
    }

    fn passage(&self, unit: usize, cell: Cell) -> Passage {
        match (self.terrain_cost(unit, cell), self.occupant(cell)) {
            (Some(cost), None) => Passage::Open(cost),
            (Some(cost), Some(other)) if side(other) == side(unit) => Passage::Through(cost),
            _ => Passage::Blocked,
        }
    }
}

impl Tactics for Skirmish {
    /// Finish someone off, or else hurt the weakest, from as safe a place as can be.
    fn score(&self, prospect: &Prospect) -> Option<i32> {
        let health = self.soldiers.get(prospect.target?)?.health;
        let left = health.saturating_sub(kind(prospect.unit).power);
        Some(if left == 0 { 100 } else { -4 * i32::from(left) } - i32::from(prospect.threat))
    }

    fn terrain_cost(&self, _: usize, cell: Cell) -> Option<u8> {
        self.ground.get(index(cell)).copied()
    }
}

impl Skirmish {
    /// One frame of a turn that was begun with `ai.start`. It is ready when all the side has moved.
    pub(crate) fn think(
        &mut self,
        ai: &mut Ai,
        level: &impl Grid,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        while let Some(order) = ready!(ai.step(level, self, budget))? {
            self.carry_out(order);
        }
        Poll::Ready(Ok(()))
    }
}
