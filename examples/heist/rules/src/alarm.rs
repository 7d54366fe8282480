//! The alarm: until every hideout has been searched, the guards share them out by smart terrain.

use core::task::{Poll, ready};

use nav_core::tactics::{Hunt, Probability};
use nav_core::{Budget, Cell};

use crate::guard::Guard;
use crate::museum::{self, Museum, routes};
use crate::orders::Task;
use crate::watch::GUARDS;

const HIDEOUTS: usize = routes::HIDEOUTS.len();

/// The chance of a hideout, for each eight moves from where the thief was.
const CHANCES: [Probability; 4] = [
    Probability::ratio(5, 10),
    Probability::ratio(3, 10),
    Probability::ratio(2, 10),
    Probability::ratio(1, 10),
];

/// Where a guard is said to be while it has other things to do.
const AWAY: Cell = Cell::new(u16::MAX, u16::MAX);

/// How many cells a lead may run ahead of its guard.
const LEASH: u32 = 3;

const ROUND_CREDITS: u32 = 1_200;

#[derive(Clone)]
pub(crate) struct Alarm {
    hunt: Hunt<GUARDS, HIDEOUTS>,
    /// Where the leads are, while their next steps are being worked out.
    places: Option<[Cell; GUARDS]>,
    pub(crate) is_ringing: bool,
}

impl Alarm {
    pub(crate) const fn new() -> Self {
        Self { hunt: Hunt::new(), places: None, is_ringing: false }
    }

    pub(crate) fn raise(&mut self, near: Cell) {
        for (hideout, chance) in self.hunt.probabilities_mut().iter_mut().enumerate() {
            let moves = museum::distance(hideout, near).unwrap_or(u16::MAX);
            *chance = CHANCES[usize::from(moves / 8).min(CHANCES.len() - 1)];
        }
        (self.places, self.is_ringing) = (None, true);
    }

    /// Moves each hunter's lead on by a cell, and says whether it did. A guard follows its lead, which waits if it falls behind.
    pub(crate) fn step(
        &mut self,
        guards: &mut [Guard; GUARDS],
        museum: &Museum,
        budget: &mut Budget,
    ) -> Poll<bool> {
        if !self.is_ringing {
            return Poll::Ready(false);
        }
        if self.places.is_none() {
            budget.charge(ROUND_CREDITS);
            self.hunt.start();
        }
        let lead = |it: &Guard| if it.task() == Some(Task::Hunt) { it.body.lead } else { AWAY };
        let places = *self.places.get_or_insert_with(|| guards.each_ref().map(lead));
        ready!(self.hunt.step(museum.walls(), &places, museum::distance, budget));
        budget.charge(ROUND_CREDITS);
        for (number, guard) in guards.iter_mut().enumerate() {
            let is_close = guard.body.has_stopped
                || guard.position().cell().manhattan(guard.body.lead) < LEASH;
            if is_close && guard.body.lead == places[number] {
                guard.body.lead = self.hunt.next(number).unwrap_or(guard.body.lead);
            }
        }
        self.places = None;
        self.is_ringing = *self.hunt.probabilities_mut() != [Probability::NEVER; HIDEOUTS];
        Poll::Ready(true)
    }
}
