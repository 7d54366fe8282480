//! The vault's lock, which plays Nim by minimax. The thief and the lock take turns to push one pin down
//! as far as they like, and whoever pushes the last wins.

use core::task::Poll;

use adversary_core::{Budget, Difficulty, Game, Minimax, MoveList, Outcome, Side, TableEntry};

use crate::game::button;

/// The thief moves first, and can win from here.
pub const PINS: [u8; 3] = [2, 3, 4];

/// So that the lock's move can be seen.
const SHOW_FRAMES: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub pin: u8,
    pub by: u8,
}

type Position = ([u8; 3], Side);

struct Nim;

impl Game for Nim {
    type Position = Position;
    type Move = Push;

    fn side(&self, &(_, side): &Position) -> Side {
        side
    }

    fn moves(&self, (pins, _): &Position, moves: &mut MoveList<'_, Push>) {
        for (pin, &height) in (0..).zip(pins) {
            (0..height).for_each(|left| moves.push(Push { pin, by: height - left }));
        }
    }

    fn play(&self, (pins, side): &mut Position, push: Push) {
        pins[usize::from(push.pin)] -= push.by;
        *side = side.other();
    }

    fn outcome(&self, &(pins, side): &Position) -> Option<Outcome> {
        (pins == [0; 3]).then_some(Outcome::Win(side.other()))
    }

    fn key(&self, &([a, b, c], _): &Position) -> Option<u64> {
        Some(u32::from_le_bytes([a, b, c, 0]).into())
    }

    fn moves_credits(&self) -> u16 {
        400
    }
}

#[derive(Clone)]
pub struct Lock {
    position: Position,
    /// The push that the thief has in mind, or that the lock is about to make.
    pub push: Option<Push>,
    wait: u8,
    search: Minimax<Position, Push, 9, 48>,
    table: [TableEntry; 64],
}

impl Lock {
    const FIRST_PUSH: Push = Push { pin: 0, by: 1 };

    pub(crate) const fn new(skill: u8, seed: u32) -> Self {
        let mut search = Minimax::new();
        search.set_difficulty(Difficulty::new(skill + 20));
        search.set_seed(seed);
        let (position, table) = ((PINS, Side::First), [TableEntry::EMPTY; 64]);
        Self { position, push: Some(Self::FIRST_PUSH), wait: 0, search, table }
    }

    pub const fn pins(&self) -> [u8; 3] {
        self.position.0
    }

    pub fn is_thiefs_turn(&self) -> bool {
        self.position.1 == Side::First
    }

    /// Once it is over, returns whether the thief has won.
    pub(crate) fn press(&mut self, pressed: u16) -> Option<bool> {
        let (push, pins) = (self.push?, self.pins());
        if !self.is_thiefs_turn() {
            self.wait += 1;
            if self.wait == SHOW_FRAMES {
                Nim.play(&mut self.position, push);
                self.push = Some(self.beside(2, 1));
            }
        } else if pressed & button::A != 0 {
            Nim.play(&mut self.position, push);
            (self.push, self.wait) = (None, 0);
            _ = self.search.start(self.position, PINS.iter().sum::<u8>().into());
        } else {
            self.push = Some(match pressed {
                button::RIGHT => self.beside(push.pin, 1),
                button::LEFT => self.beside(push.pin, 2),
                button::DOWN => Push { by: pins[usize::from(push.pin)].min(push.by + 1), ..push },
                button::UP => Push { by: (push.by - 1).max(1), ..push },
                _ => push,
            });
        }
        Some(Nim.outcome(&self.position)?.winner() == Some(Side::First))
    }

    /// The least push of the next pin that is still up, going round by so many places.
    fn beside(&self, pin: u8, places: u8) -> Push {
        let mut pins = (1..=3).map(|turn| (pin + turn * places) % 3);
        pins.find(|&pin| self.pins()[usize::from(pin)] > 0)
            .map_or(Self::FIRST_PUSH, |pin| Push { pin, by: 1 })
    }

    pub(crate) fn think(&mut self, budget: &mut Budget) {
        if self.push.is_none()
            && let Poll::Ready(Ok(best)) = self.search.step(&Nim, &mut self.table, budget)
        {
            self.push = Some(best.play);
        }
    }
}
