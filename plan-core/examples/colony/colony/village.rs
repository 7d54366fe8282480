//! The world, and what each action does in it. All three kinds of mind run the same actions.

use plan_core::{Actor, Status};

use super::VILLAGERS;

/// Things stand in a row, four steps apart. The way to the first bed is blocked, which nobody can see.
pub(super) const BEDS: [u8; 6] = [0, 1, 2, 3, 4, 5];
pub(super) const TOOLS: [u8; 6] = [6, 7, 8, 9, 10, 11];

/// Needs above these are acted on. Each grows by one in a frame.
pub(super) const HUNGRY: u16 = 700;
pub(super) const TIRED: u16 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    Live,
    /// Go to a thing and use it, for as long as it is reserved.
    Enjoy(u8),
    Claim(u8),
    Walk(u8),
    Use(u8),
    Release(u8),
    Eat,
    Flee,
    Loaf,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(super) hunger: u16,
    pub(super) tiredness: u16,
    pub(super) at: u8,
    /// Of the action that it is at, and whether that is to flee.
    frames: u8,
    is_fleeing: bool,
    /// One more than the thing that it has reserved, or zero.
    reserved: u8,
    /// Meals, nights and jobs.
    pub(crate) tally: [u16; 3],
    /// The most frames of one raid for which it did not flee.
    pub(crate) worst_delay: u16,
}

pub(crate) struct Village {
    frame: u16,
    /// For how many frames there has been a raid, or zero.
    raid: u16,
    /// For each thing: one more than the number of the villager that has reserved it, or zero.
    pub(super) owners: [u8; 12],
    pub(crate) bodies: [Body; VILLAGERS],
}

impl Village {
    pub(super) const fn new() -> Self {
        let body = Body {
            hunger: 0,
            tiredness: 0,
            at: 0,
            frames: 0,
            is_fleeing: false,
            reserved: 0,
            tally: [0; 3],
            worst_delay: 0,
        };
        Self { frame: 0, raid: 0, owners: [0; 12], bodies: [body; VILLAGERS] }
    }

    /// A raid comes once in 1,237 frames, and lasts 100.
    pub(super) fn elapse(&mut self) {
        for body in &mut self.bodies {
            (body.hunger, body.tiredness) = (body.hunger + 1, body.tiredness + 1);
            if !body.is_fleeing {
                body.worst_delay = body.worst_delay.max(self.raid);
            }
        }
        self.frame = if self.frame == 1_236 { 0 } else { self.frame + 1 };
        self.raid = self.frame.saturating_sub(1_136);
    }
}

/// One villager's view of the village.
pub(super) struct Villager<'a> {
    pub(super) village: &'a mut Village,
    pub(super) number: usize,
}

impl Villager<'_> {
    pub(super) fn body(&self) -> &Body {
        &self.village.bodies[self.number]
    }

    pub(super) fn sees_raid(&self) -> bool {
        self.village.raid > 0
    }

    pub(super) fn is_free(&self, thing: u8) -> bool {
        self.village.owners[usize::from(thing)] == 0
    }

    pub(super) fn owns(&self, thing: u8) -> bool {
        usize::from(self.village.owners[usize::from(thing)]) == self.number + 1
    }

    pub(super) fn reserved(&self) -> Option<u8> {
        self.body().reserved.checked_sub(1)
    }

    fn release(&mut self, thing: u8) {
        if self.owns(thing) {
            self.village.owners[usize::from(thing)] = 0;
            self.village.bodies[self.number].reserved = 0;
        }
    }
}

impl Actor<Task> for Villager<'_> {
    fn start(&mut self, task: Task) {
        let body = &mut self.village.bodies[self.number];
        (body.frames, body.is_fleeing) = (0, task == Task::Flee);
    }

    fn tick(&mut self, task: Task) -> Status {
        let is_over = !self.sees_raid();
        let is_free = matches!(task, Task::Claim(thing) if self.is_free(thing));
        let body = &mut self.village.bodies[self.number];
        body.frames = body.frames.saturating_add(1);
        match (task, body.frames) {
            (Task::Claim(thing), _) if is_free => {
                (body.reserved, self.village.owners[usize::from(thing)]) =
                    (thing + 1, self.number as u8 + 1);
            }
            (Task::Claim(_) | Task::Walk(0), _) => return Status::Failure,
            (Task::Release(thing), _) => self.release(thing),
            (Task::Walk(thing), _) if body.at != 4 * thing => {
                body.at = if body.at < 4 * thing { body.at + 1 } else { body.at - 1 };
                return Status::Running;
            }
            (Task::Walk(_), _) | (Task::Loaf, 40) => {}
            (Task::Eat, 8) => (body.hunger, body.tally[0]) = (0, body.tally[0] + 1),
            (Task::Use(..6), 120) => (body.tiredness, body.tally[1]) = (0, body.tally[1] + 1),
            (Task::Use(6..), 60) => body.tally[2] += 1,
            (Task::Flee, _) if is_over => body.is_fleeing = false,
            _ => return Status::Running,
        }
        Status::Success
    }

    /// This is all that it takes for no reservation to leak.
    fn cancel(&mut self, step: Task) {
        if let Task::Release(thing) = step {
            self.release(thing);
        }
    }
}
