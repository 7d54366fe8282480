//! The alarm: until every hideout has been searched, the guards share them out by smart terrain.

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

const ROUND_CREDITS: u32 = 600;

#[derive(Clone)]
pub(crate) struct Alarm {
    hunt: Hunt<GUARDS, HIDEOUTS>,
    /// Where the guards will stand, while their next steps are being worked out.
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

    /// Works out the next steps while the guards are still taking the last. Returns whether it gave them.
    pub(crate) fn step(
        &mut self,
        guards: &mut [Guard; GUARDS],
        museum: &Museum,
        budget: &mut Budget,
    ) -> bool {
        if !self.is_ringing || !budget.spend(ROUND_CREDITS) {
            return false;
        }
        let is_hunting = |guard: &Guard| guard.task() == Some(Task::Hunt) && !guard.is_on_detour();
        if self.places.is_none()
            && !guards.iter().any(|it| is_hunting(it) && it.body.hunt_step.is_some())
        {
            self.places = Some(
                guards.each_ref().map(|it| if is_hunting(it) { it.walker().cell } else { AWAY }),
            );
            self.hunt.start();
        }
        let Some(places) = &self.places else { return false };
        if self.hunt.step(museum.walls(), places, museum::distance, budget).is_pending() {
            return false;
        }
        budget.charge(ROUND_CREDITS);
        for (number, guard) in guards.iter_mut().enumerate() {
            guard.body.hunt_step =
                self.hunt.next(number).filter(|_| guard.walker().cell == places[number]);
        }
        self.places = None;
        self.is_ringing = *self.hunt.probabilities_mut() != [Probability::NEVER; HIDEOUTS];
        true
    }
}
