//! The rules of a small tactics game: twenty units a side, of four kinds. The workloads play it too, so it needs no `std`.

mod ai;

use nav_core::turns::Order;
use nav_core::{Cell, Grid, Moves, TileMap};

pub(crate) use self::ai::Ai;

pub(crate) const WIDTH: u16 = 30;
pub(crate) const HEIGHT: u16 = 20;
pub(crate) const CELLS: usize = WIDTH as usize * HEIGHT as usize;
pub(crate) const SOLDIERS: usize = 40;

pub(crate) struct Kind {
    pub(crate) letter: char,
    pub(crate) points: u8,
    range: [u8; 2],
    power: u8,
    health: u8,
}

/// Infantry, archers, knights and catapults.
pub(crate) const KINDS: [Kind; 4] = [
    Kind { letter: 'i', points: 5, range: [1, 1], power: 5, health: 14 },
    Kind { letter: 'a', points: 5, range: [2, 2], power: 4, health: 9 },
    Kind { letter: 'k', points: 8, range: [1, 1], power: 6, health: 12 },
    Kind { letter: 'c', points: 3, range: [2, 3], power: 7, health: 8 },
];

#[derive(Clone, Copy)]
pub(crate) struct Soldier {
    pub(crate) cell: Cell,
    pub(crate) health: u8,
}

pub(crate) struct Skirmish {
    /// What each cell costs, or zero if it is blocked.
    pub(crate) ground: [u8; CELLS],
    /// One more than the number of whoever stands in each, or zero.
    occupants: [u8; CELLS],
    pub(crate) soldiers: [Soldier; SOLDIERS],
}

pub(crate) const fn side(soldier: usize) -> u8 {
    (soldier & 1) as u8
}

pub(crate) const fn kind(soldier: usize) -> &'static Kind {
    &KINDS[soldier / 2 % KINDS.len()]
}

pub(crate) const fn index(cell: Cell) -> usize {
    cell.y as usize * WIDTH as usize + cell.x as usize
}

/// The ground's walls, with four moves.
pub(crate) fn squares(ground: &[u8; CELLS]) -> impl Grid {
    TileMap::new(ground, WIDTH, |&cost| cost > 0).with_moves(Moves::Four)
}

impl Skirmish {
    pub(crate) const EMPTY: Self = Self {
        ground: [0; CELLS],
        occupants: [0; CELLS],
        soldiers: [Soldier { cell: Cell::new(0, 0), health: 0 }; SOLDIERS],
    };

    /// Of the cells, 60% cost 1, 25% cost 2, 10% cost 3, and 5% are blocked. The sides begin at the west and east edges.
    pub(crate) fn set_up(&mut self, mut seed: u32) {
        *self = Self::EMPTY;
        for at in 0..CELLS {
            let other = budget_core::random::draw(at as u16 + 1, &mut seed).into();
            self.ground[at] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 0][at % 20];
            self.ground.swap(at, other);
        }
        for number in 0..SOLDIERS {
            let column = |rank| if side(number) == 0 { rank } else { WIDTH - 1 - rank };
            let mut cells = (0..WIDTH).map(|rank| Cell::new(column(rank), number as u16 / 2));
            let cell = cells.find(|&cell| self.ground[index(cell)] > 0).unwrap_or_default();
            self.soldiers[number] = Soldier { cell, health: kind(number).health };
            self.occupants[index(cell)] = number as u8 + 1;
        }
    }

    pub(crate) fn occupant(&self, cell: Cell) -> Option<usize> {
        usize::from(*self.occupants.get(index(cell))?).checked_sub(1)
    }

    pub(crate) fn carry_out(&mut self, Order { unit, place, target, .. }: Order) {
        self.occupants[index(self.soldiers[unit].cell)] = 0;
        (self.soldiers[unit].cell, self.occupants[index(place)]) = (place, unit as u8 + 1);
        if let Some(struck) = target.map(|target| &mut self.soldiers[target]) {
            struck.health = struck.health.saturating_sub(kind(unit).power);
            if struck.health == 0 {
                self.occupants[index(struck.cell)] = 0;
            }
        }
    }

    pub(crate) fn survivors(&self, of: u8) -> usize {
        (0..SOLDIERS).filter(|&it| side(it) == of && self.soldiers[it].health > 0).count()
    }
}
