//! Writes scripts of button presses, by playing the rules on the host. So they stay right when the level
//! or the guards change.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use heist_rules::lock::Push;
use heist_rules::museum::places;
use heist_rules::{Game, Guard, Screen, button};
use nav_core::{Cell, Grid};

/// The buttons of each frame so far, and the game that they lead to.
#[derive(Clone, Default)]
pub struct Script {
    pub buttons: Vec<u16>,
    pub game: Game,
}

/// How long the thief takes over a step, in frames.
const STEP: usize = 10;

/// Waiting, or a step.
const CHOICES: [u16; 5] = [0, button::RIGHT, button::LEFT, button::UP, button::DOWN];

impl Script {
    /// From the title screen into the museum.
    pub fn begin(difficulty: usize, shows_ai: bool) -> Self {
        let mut script = Self::default();
        script.hold(0, 40);
        script.tap([button::LEFT, 0, button::RIGHT][difficulty]);
        script.tap(button::START | if shows_ai { button::SELECT } else { 0 });
        script
    }

    pub fn hold(&mut self, buttons: u16, frames: usize) {
        for _ in 0..frames {
            self.game.press(buttons);
            self.game.think();
            self.buttons.push(buttons);
        }
    }

    pub fn tap(&mut self, buttons: u16) {
        self.hold(buttons, 1);
        self.hold(0, STEP - 1);
    }

    /// Tries every way of walking and waiting, and keeps the least suspected thief in each cell.
    pub fn sneak(self, is_there: impl Fn(&Game) -> bool) -> Result<Self> {
        let risk =
            |it: &Self| it.game.watch.guards.iter().filter(|guard| guard.is_suspicious()).count();
        let mut thieves = vec![self];
        for _ in 0..300 {
            let mut best = BTreeMap::<_, Self>::new();
            for (thief, buttons) in thieves.iter().flat_map(|it| CHOICES.map(|key| (it, key))) {
                let mut next = thief.clone();
                next.tap(buttons);
                let Cell { x, y } = next.game.thief.cell;
                if is_there(&next.game) {
                    return Ok(next);
                }
                if next.game.screen == Screen::Museum
                    && best.get(&(x, y)).is_none_or(|it| risk(&next) < risk(it))
                {
                    best.insert((x, y), next);
                }
            }
            thieves = best.into_values().collect();
        }
        None.context("the thief finds no way")
    }

    pub fn sneak_to(self, cell: Cell) -> Result<Self> {
        self.sneak(|game| {
            game.thief.cell == cell && game.screen == Screen::Museum && !game.watch.is_alarmed()
        })
    }

    /// Wins at Nim by the known rule: leave heights whose exclusive or is zero (Bouton, 1901).
    pub fn pick_lock(&mut self) -> Result<()> {
        self.tap(button::A);
        while self.game.screen == Screen::Lock {
            let (lock, pins) = (&self.game.lock, self.game.lock.pins());
            let Some(push) = lock.push.filter(|_| lock.is_thiefs_turn()) else {
                self.tap(0);
                continue;
            };
            let sum = pins.iter().fold(0, |sum, pin| sum ^ pin);
            let mut wins = (0..).zip(pins).filter(|(_, height)| height ^ sum < *height);
            let (pin, height) = wins.next().context("the lock cannot be beaten")?;
            self.tap(match push {
                _ if push == Push { pin, by: height - (height ^ sum) } => button::A,
                _ if push.pin == pin => button::DOWN,
                _ => button::RIGHT,
            });
        }
        Ok(())
    }
}

pub fn win(difficulty: usize, shows_ai: bool) -> Result<Script> {
    let before_the_vault = Cell::new(places::VAULT.x, places::VAULT.y + 1);
    let mut script = Script::begin(difficulty, shows_ai).sneak_to(before_the_vault)?;
    script.pick_lock()?;
    script.sneak(|game| game.has_treasure)?.sneak(|game| game.screen == Screen::Won)
}

/// Walks into a torch's light, and stands there.
pub fn capture() -> Result<Script> {
    let is_chased = |game: &Game| game.watch.guards.iter().any(Guard::sees_thief);
    let mut script = Script::begin(1, true).sneak(is_chased)?;
    script.hold(0, 300);
    Ok(script)
}

/// A thief who runs about and slams doors, game after game.
pub fn mischief(difficulty: usize, frames: usize) -> Script {
    let (mut script, mut random) = (Script::begin(difficulty, true), fastrand::Rng::with_seed(7));
    while script.buttons.len() < frames {
        let (arrow, way) = button::ARROWS[random.usize(..4)];
        for _ in 0..random.usize(1..9) {
            if script.game.museum.grid().is_open(script.game.thief.cell.neighbour(way)) {
                script.hold(arrow, STEP);
            }
        }
        script.tap(button::A | button::START);
    }
    script
}
