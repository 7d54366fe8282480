//! Random battles, and plain versions of what `nav_core::turns` works out.

use std::collections::BTreeMap;

use nav_core::turns::{Battle, Passage, Prospect, Tactics, Unit};
use nav_core::{Cell, Grid};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Level;

use crate::grids::{all_cells, noise, random_query_of_any_shape, steps, steps_apart};

/// Three sides on rough ground. Enemies block and exert a zone of control, and friends can be passed.
#[derive(Clone, Debug)]
pub struct Melee {
    /// Its walls and moves.
    pub level: Level,
    /// `None` once fallen.
    pub units: Vec<Option<Unit>>,
    /// Decides the costs and the scores.
    pub seed: u32,
}

/// The most points that one of its units has.
pub const MOST_POINTS: u8 = 12;

/// On squares or hexagons, with up to twelve units.
pub fn random_melee() -> impl Strategy<Value = Melee> {
    let unit = (
        any::<prop::sample::Index>(),
        0..3_u8,
        0..2_u8,
        0..=MOST_POINTS,
        0..4_u8,
        0..4_u8,
        0..9_u16,
    );
    let units = prop::collection::vec(prop::option::weighted(0.9, unit), 1..12);
    (random_query_of_any_shape(), units, any::<u32>()).prop_map(|((level, ..), units, seed)| {
        let mut free = Vec::from_iter(level.open_cells());
        let units = units.into_iter().map(|unit| {
            let (place, side, gait, points, least, more, power) =
                unit.filter(|_| !free.is_empty())?;
            let cell = free.swap_remove(place.index(free.len()));
            Some(Unit { cell, side, gait, points, range: least..=least + more, power })
        });
        Melee { units: units.collect(), level, seed }
    })
}

impl Melee {
    /// Those that stand, with their numbers.
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().filter_map(|(number, unit)| Some((number, unit.as_ref()?)))
    }

    /// Where a unit can stop, by the `pathfinding` crate's Dijkstra.
    pub fn reach(&self, number: usize) -> BTreeMap<Cell, u8> {
        let unit = self.unit(number).unwrap();
        let onward = |&from: &Cell| {
            let goes_on =
                from == unit.cell || !matches!(self.passage(number, from), Passage::Ends(_));
            let steps = steps(&self.level, from).filter(move |_| goes_on);
            Vec::from_iter(steps.filter_map(|(to, _)| Some((to, price(self.passage(number, to))?))))
        };
        let can_stop = |cell| !matches!(self.passage(number, cell), Passage::Through(_));
        let all =
            dijkstra_all(&unit.cell, onward).into_iter().map(|(cell, (_, cost))| (cell, cost));
        let all = all.filter(|&(cell, cost)| cost <= unit.points.into() && can_stop(cell));
        all.map(|(cell, cost)| (cell, cost as u8)).chain([(unit.cell, 0)]).collect()
    }

    /// Whether a unit could strike one cell from another.
    pub fn is_in_range(&self, unit: &Unit, from: Cell, to: Cell) -> bool {
        u8::try_from(steps_apart(&self.level, from, to)).is_ok_and(|it| unit.range.contains(&it))
    }

    /// What it can strike after a move, row by row.
    pub fn strikes(&self, number: usize) -> Vec<Cell> {
        let (unit, reach) = (self.unit(number).unwrap(), self.reach(number));
        let is_struck =
            |&cell: &Cell| reach.keys().any(|&from| self.is_in_range(&unit, from, cell));
        all_cells(&self.level).filter(is_struck).collect()
    }

    /// The threat of the sides that are picked.
    pub fn threat(&self, counts: impl Fn(u8) -> bool) -> BTreeMap<Cell, u16> {
        let mut sums = BTreeMap::from_iter(all_cells(&self.level).map(|cell| (cell, 0)));
        for (number, unit) in self.standing().filter(|(_, unit)| counts(unit.side)) {
            self.strikes(number)
                .into_iter()
                .for_each(|cell| *sums.entry(cell).or_default() += unit.power);
        }
        sums
    }
}

/// What it costs to enter a cell, if that can be done.
pub fn price(passage: Passage) -> Option<u32> {
    match passage {
        Passage::Blocked => None,
        Passage::Ends(cost) | Passage::Through(cost) | Passage::Open(cost) => {
            Some(cost.max(1).into())
        }
    }
}

impl Battle for Melee {
    fn unit_count(&self) -> usize {
        self.units.len()
    }

    fn unit(&self, unit: usize) -> Option<Unit> {
        self.units.get(unit)?.clone()
    }

    fn passage(&self, unit: usize, cell: Cell) -> Passage {
        assert!(self.level.is_open(cell), "asked about a wall");
        let Some((cost, side)) =
            self.terrain_cost(unit, cell).zip(self.unit(unit).map(|it| it.side))
        else {
            return Passage::Blocked;
        };
        let is_held =
            |(_, it): (_, &Unit)| it.side != side && steps_apart(&self.level, it.cell, cell) == 1;
        match self.standing().find(|(_, it)| it.cell == cell) {
            Some((_, other)) if other.side == side => Passage::Through(cost),
            Some(_) => Passage::Blocked,
            None if self.standing().any(is_held) => Passage::Ends(cost),
            None => Passage::Open(cost),
        }
    }
}

impl Tactics for Melee {
    /// Some units would strike only some targets, and a few would rather just move.
    fn score(&self, &Prospect { unit, place, threat, target, .. }: &Prospect) -> Option<i32> {
        self.worth(unit, place, threat, target)
    }

    fn terrain_cost(&self, unit: usize, cell: Cell) -> Option<u8> {
        let roll = noise(
            self.seed ^ u32::from(self.unit(unit)?.gait),
            u32::from(cell.y) << 16 | u32::from(cell.x),
        );
        [0, 1, 1, 1, 1, 1, 2, 2, 3, 5, 200].get(roll as usize % 12).copied()
    }

    fn goal(&self, unit: usize) -> Option<Cell> {
        let roll = noise(self.seed, unit as u32 / 3);
        roll.is_multiple_of(3).then(|| {
            Cell::new(roll as u16 % self.level.width(), (roll >> 8) as u16 % self.level.height())
        })
    }

    fn helps_friends(&self, unit: usize) -> bool {
        unit % 5 == 4
    }
}

impl Melee {
    /// The score of a prospect with these parts.
    pub fn worth(
        &self,
        unit: usize,
        place: Cell,
        threat: u16,
        target: Option<usize>,
    ) -> Option<i32> {
        let wish = noise(self.seed ^ unit as u32, target.map_or(99, |it| it as u32));
        let is_wanted =
            if target.is_some() { !wish.is_multiple_of(3) } else { wish.is_multiple_of(6) };
        is_wanted.then(|| {
            (noise(wish, u32::from(place.x + 31 * place.y)) % 8) as i32 - i32::from(threat)
        })
    }
}
