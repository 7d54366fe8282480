//! The screens, and the thief.

use nav_core::{Budget, Cell, Direction, Grid, Point};

use crate::lock::Lock;
use crate::museum::{Museum, places};
use crate::thief::Thief;
use crate::watch::Watch;

/// The bits of the console's `KEYINPUT`.
pub mod button {
    pub const A: u16 = 1;
    pub const B: u16 = 1 << 1;
    pub const SELECT: u16 = 1 << 2;
    pub const START: u16 = 1 << 3;
    pub const RIGHT: u16 = 1 << 4;
    pub const LEFT: u16 = 1 << 5;
    pub const UP: u16 = 1 << 6;
    pub const DOWN: u16 = 1 << 7;

    /// Each arrow, and the way that it walks.
    pub const ARROWS: [(u16, nav_core::Direction); 4] = {
        use nav_core::Direction::{East, North, South, West};
        [(RIGHT, East), (LEFT, West), (UP, North), (DOWN, South)]
    };
}

/// The AI's share of a frame. With the last piece's overdraft, it comes to under an eighth of the console's.
const FRAME_CREDITS: u32 = 14_000;

/// From 0 to 100, for each difficulty: how soon guards react, how fast they walk, and how well the lock plays.
const SKILLS: [u8; 3] = [0, 40, 80];

const THIEF: Thief = Thief::new(places::START, Direction::North);

/// In 256ths of a cell.
const THIEF_SPEED: u16 = 26;
const REACH: u32 = 170;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Museum,
    Lock,
    Won,
    Caught,
}

#[derive(Clone)]
pub struct Game {
    pub screen: Screen,
    /// 0, 1 or 2.
    pub difficulty: usize,
    /// Whether to show each guard's state and the AI's time.
    pub shows_ai: bool,
    pub has_treasure: bool,
    pub thief: Thief,
    pub museum: Museum,
    pub watch: Watch,
    pub lock: Lock,
    /// Since the thief came in.
    pub frames: u32,
    held: u16,
    /// A is pressed in mid-step as often as not, so it waits for the step's end.
    wants_door: bool,
}

impl Default for Game {
    #[inline(never)]
    fn default() -> Self {
        Self {
            screen: Screen::Title,
            difficulty: 1,
            shows_ai: false,
            has_treasure: false,
            thief: THIEF,
            museum: Museum::new(),
            watch: Watch::new(),
            lock: Lock::new(0, 0),
            frames: 0,
            held: 0,
            wants_door: false,
        }
    }
}

impl Game {
    /// Plays a frame with these buttons held.
    #[inline(never)]
    pub fn press(&mut self, held: u16) {
        let pressed = held & !core::mem::replace(&mut self.held, held);
        self.shows_ai ^= pressed & button::SELECT != 0;
        let goes_on = pressed & (button::START | button::A) != 0;
        match self.screen {
            Screen::Title if goes_on => {
                self.watch.begin();
                self.screen = Screen::Museum;
            }
            Screen::Title if pressed & button::RIGHT != 0 => {
                self.difficulty = (self.difficulty + 1).min(2)
            }
            Screen::Title if pressed & button::LEFT != 0 => {
                self.difficulty = self.difficulty.saturating_sub(1)
            }
            Screen::Museum => self.sneak(held, pressed),
            Screen::Lock if pressed & button::B != 0 => self.screen = Screen::Museum,
            Screen::Lock => self.pick_lock(pressed),
            Screen::Won | Screen::Caught if pressed & button::START != 0 => self.restart(),
            _ => {}
        }
    }

    /// All of the frame's AI.
    #[inline(never)]
    pub fn think(&mut self) {
        let (budget, skill) = (&mut Budget::new(FRAME_CREDITS), SKILLS[self.difficulty]);
        match self.screen {
            Screen::Museum => self.watch.think(&self.museum, self.thief.position(), skill, budget),
            Screen::Lock => self.lock.think(budget),
            _ => {}
        }
    }

    /// Part by part and out of line, since the console's stack has no room for spare copies of the game.
    #[inline(never)]
    fn restart(&mut self) {
        (self.screen, self.has_treasure, self.frames) = (Screen::Title, false, 0);
        (self.thief, self.museum) = (THIEF, Museum::new());
        self.watch.begin();
    }

    fn sneak(&mut self, held: u16, pressed: u16) {
        self.frames += 1;
        self.museum.pass_frame();
        self.thief.advance(THIEF_SPEED);
        self.wants_door |= pressed & button::A != 0;
        if self.thief.is_still() {
            self.arrive();
            if core::mem::take(&mut self.wants_door) {
                self.use_door();
            } else if let Some(&(_, way)) =
                button::ARROWS.iter().find(|(arrow, _)| held & arrow != 0)
            {
                let next = self.thief.cell.neighbour(way);
                self.thief.facing = way;
                if self.museum.grid().is_open(next) {
                    self.thief.step_to(next);
                }
            }
        }
        let Point { x, y } = self.thief.position();
        let catches = |at: Point| at.x.abs_diff(x) + at.y.abs_diff(y) < REACH;
        if self.watch.guards.iter().any(|guard| catches(guard.position())) {
            self.screen = Screen::Caught;
        }
    }

    fn arrive(&mut self) {
        match self.thief.cell {
            places::TREASURE if !self.has_treasure => {
                self.has_treasure = true;
                self.trip_alarm();
            }
            places::EXIT if self.has_treasure => self.screen = Screen::Won,
            _ => {}
        }
    }

    /// Opens or shuts the door beside the thief, if there is one.
    fn use_door(&mut self) {
        let beside = button::ARROWS.map(|(_, way)| self.thief.cell.neighbour(way));
        let Some(door) =
            beside.into_iter().find(|&cell| crate::museum::doors::ALL.contains(&&[cell][..]))
        else {
            return;
        };
        if self.museum.grid().is_open(door) {
            self.shut(door);
        } else if door == places::VAULT {
            (self.screen, self.lock) =
                (Screen::Lock, Lock::new(SKILLS[self.difficulty], self.frames));
        } else {
            self.museum.open(door);
        }
    }

    fn pick_lock(&mut self, pressed: u16) {
        match self.lock.press(pressed) {
            Some(true) => self.museum.open(places::VAULT),
            Some(false) => self.trip_alarm(),
            None => return,
        }
        self.screen = Screen::Museum;
    }

    fn trip_alarm(&mut self) {
        self.watch.alarm.raise(self.thief.cell);
        self.shut(places::SHUTTER);
    }

    fn shut(&mut self, door: Cell) {
        if !self.watch.holds(door) {
            self.museum.shut(door);
        }
    }
}
