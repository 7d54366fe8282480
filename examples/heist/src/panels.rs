//! Draws the words: the status line, and a panel for each screen.

use core::ops::RangeInclusive;

use agb::display::object::{Object, SpriteVram};
use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat};
use agb::display::{GraphicsFrame, Priority};
use heist_rules::lock::{Lock, PINS};
use heist_rules::museum::places;
use heist_rules::{Game, Screen};
use nav_core::Grid;

use crate::art::backgrounds::{FONT, LOGO};
use crate::art::{load, sprites};

/// Places in `font.png`: ASCII from the space on in white, the same in gold, and the nine parts of a box.
const WHITE: usize = 0;
const GOLD: usize = 64;
const BOX: usize = 128;

/// The screen's width, in letters.
const COLUMNS: usize = 30;

const FRAME_CYCLES: u32 = 280_896;

/// Video memory holds only three backgrounds beside the level's. So the box for the game's end lies below the
/// screen, under the status line, and is scrolled this far into view.
const END_SCROLL: i32 = 96;

pub struct Panels {
    status: Panel<2>,
    title: Panel<1>,
    lock: Panel<1>,
    pins: [SpriteVram; 4],
}

impl Panels {
    #[inline(never)]
    pub fn new() -> Self {
        let words = [
            "STEAL THE DIAMOND",
            "KEEP OUT OF THE LIGHT",
            "",
            "A: DOORS  SELECT: AI",
            "PRESS START",
        ];
        let mut title = boxed(1..=18, 8, &words);
        for (at, &tile) in (0..).zip(LOGO.tile_settings) {
            title.set_tile((7 + at % 16, 3 + at / 16), &LOGO.tiles, tile);
        }
        let rules = ["PUSH ONE PIN ANY DEPTH", "THE LAST PUSH WINS"];
        Self {
            status: Panel::new(boxed(26..=30, 29, &["PRESS START"]), [0, 27]),
            title: Panel::new(title, [12]),
            lock: Panel::new(boxed(2..=17, 4, &rules), [15]),
            pins: load(&sprites::PINS),
        }
    }

    pub fn show(&mut self, game: &Game, ai_cycles: u32, frame: &mut GraphicsFrame<'_>) {
        let end = match game.screen {
            Screen::Won => "THE DIAMOND IS YOURS!",
            Screen::Caught => "CAUGHT!",
            _ => "",
        };
        self.status.background.set_scroll_pos((0, if end.is_empty() { 0 } else { END_SCROLL }));
        self.status.show([status(game, ai_cycles), centred(end)], frame);
        if game.screen == Screen::Title {
            self.title
                .show([centred(["  EASY >", "< NORMAL >", "< HARD  "][game.difficulty])], frame);
        } else if game.screen == Screen::Lock {
            let turn =
                if game.lock.is_thiefs_turn() { "A: PUSH  B: LEAVE" } else { "THE LOCK MOVES" };
            self.lock.show([centred(turn)], frame);
            self.show_pins(&game.lock, frame);
        }
    }

    fn show_pins(&self, lock: &Lock, frame: &mut GraphicsFrame<'_>) {
        let [up, chosen, down, arrow] = &self.pins;
        let mut put = |sprite: &SpriteVram, pin: u8, height: i32| {
            Object::new(sprite.clone())
                .set_pos((84 + 28 * i32::from(pin), 94 - 8 * height))
                .show(frame);
        };
        for (pin, (left, full)) in (0..).zip(lock.pins().into_iter().zip(PINS)) {
            let by = lock.push.filter(|push| push.pin == pin).map_or(0, |push| push.by);
            for height in 0..full {
                let sprite = if height >= left {
                    down
                } else if height >= left - by {
                    chosen
                } else {
                    up
                };
                put(sprite, pin, height.into());
            }
            if by > 0 {
                put(arrow, pin, -1);
            }
        }
    }
}

fn status(game: &Game, ai_cycles: u32) -> [u8; COLUMNS] {
    let (mut line, alarm) = ([b' '; COLUMNS], b"ALARM!");
    let goal = match game.has_treasure {
        true => "GET OUT",
        false if game.museum.grid().is_open(places::VAULT) => "TAKE IT",
        false => "FIND THE VAULT",
    };
    if game.shows_ai {
        line[..20].copy_from_slice(b"AI       CYCLES    %");
        digits(&mut line[3..8], ai_cycles);
        digits(&mut line[17..19], ai_cycles * 100 / FRAME_CYCLES);
    } else if game.screen != Screen::Title {
        line[..goal.len()].copy_from_slice(goal.as_bytes());
    }
    if game.watch.is_alarmed() && game.frames % 32 < 24 {
        line[COLUMNS - alarm.len()..].copy_from_slice(alarm);
    }
    line
}

/// A background with some lines that change. Only the letters that differ are drawn again.
struct Panel<const LINES: usize> {
    background: RegularBackground,
    rows: [usize; LINES],
    shown: [[u8; COLUMNS]; LINES],
}

impl<const LINES: usize> Panel<LINES> {
    fn new(mut background: RegularBackground, rows: [usize; LINES]) -> Self {
        // The status line is in no box, so it needs a ground of its own.
        if rows.contains(&0) {
            (0..COLUMNS).for_each(|x| put(&mut background, x, 0, WHITE));
        }
        Self { background, rows, shown: [[b' '; COLUMNS]; LINES] }
    }

    fn show(&mut self, lines: [[u8; COLUMNS]; LINES], frame: &mut GraphicsFrame<'_>) {
        for ((line, shown), y) in lines.iter().zip(&self.shown).zip(self.rows) {
            for x in (0..COLUMNS).filter(|&x| line[x] != shown[x]) {
                put(&mut self.background, x, y, GOLD + usize::from(line[x] - b' '));
            }
        }
        self.shown = lines;
        self.background.show(frame);
    }
}

/// A box over these rows, with text on every other one from `first`.
fn boxed(rows: RangeInclusive<usize>, first: usize, lines: &[&str]) -> RegularBackground {
    let mut background = RegularBackground::new(
        Priority::P0,
        RegularBackgroundSize::Background32x32,
        TileFormat::FourBpp,
    );
    let columns = 2..=COLUMNS - 3;
    let part = |at, all: &RangeInclusive<usize>| {
        usize::from(at > *all.start()) + usize::from(at == *all.end())
    };
    for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
        put(&mut background, x, y, BOX + 3 * part(y, &rows) + part(x, &columns));
    }
    for (y, line) in (first..).step_by(2).zip(lines) {
        for (x, letter) in
            centred(line).into_iter().enumerate().filter(|&(_, letter)| letter != b' ')
        {
            put(&mut background, x, y, WHITE + usize::from(letter - b' '));
        }
    }
    background
}

fn put(background: &mut RegularBackground, x: usize, y: usize, tile: usize) {
    background.set_tile((x as i32, y as i32), &FONT.tiles, FONT.tile_settings[tile]);
}

fn centred(text: &str) -> [u8; COLUMNS] {
    let mut line = [b' '; COLUMNS];
    line[(COLUMNS - text.len()) / 2..][..text.len()].copy_from_slice(text.as_bytes());
    line
}

/// Writes a number flush right.
fn digits(places: &mut [u8], mut number: u32) {
    for place in places.iter_mut().rev() {
        (*place, number) = (b'0' + (number % 10) as u8, number / 10);
        if number == 0 {
            break;
        }
    }
}
