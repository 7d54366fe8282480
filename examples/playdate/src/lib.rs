//! A square walks to and fro on the Playdate. Its searches get two milliseconds of each frame.

#![cfg_attr(target_os = "none", no_std)]

use core::ffi::c_void;

use budget_core::{Clock, Deadline};
use crankstart_sys::{LCDSolidColor, PDSystemEvent, PlaydateAPI, playdate_graphics, playdate_sys};
use nav_core::{Cell, GridSearch, Path, TileMap};
use static_cell::StaticCell;

/// Microseconds. The system's own timer is a float of seconds, which is that exact only while it is small,
/// so each reading resets it. If the game needs that timer too, count `getCurrentTimeMilliseconds` instead.
struct Microseconds {
    system: &'static playdate_sys,
    count: u32,
}

impl Clock for Microseconds {
    fn now(&mut self) -> u32 {
        if let Some((elapsed, reset)) = self.system.getElapsedTime.zip(self.system.resetElapsedTime)
        {
            // SAFETY: the system's own functions, which take nothing.
            let (seconds, ()) = unsafe { (elapsed(), reset()) };
            self.count = self.count.wrapping_add((seconds * 1e6) as u32);
        }
        self.count
    }
}

const WIDTH: u16 = 10;
const CELL_PIXELS: i32 = 40;
const ENDS: [Cell; 2] = [Cell::new(0, 0), Cell::new(9, 5)];
const TILES: &[u8; 60] = b"\
    ...#......\
    .#.#.####.\
    .#.#.#....\
    .#.#.#.###\
    .#...#....\
    .#####.##.";

struct Game {
    graphics: &'static playdate_graphics,
    clock: Microseconds,
    search: GridSearch<60, 32>,
    is_searching: bool,
    path: Path<16>,
}

impl Game {
    fn update(&mut self) {
        let level = TileMap::new(TILES, WIDTH, |&tile| tile != b'#');
        if self.is_searching {
            let mut deadline = Deadline::after(&mut self.clock, 2_000);
            let poll =
                deadline.run(&mut self.clock, 20_000, |budget| self.search.step(&level, budget));
            if poll.is_ready() {
                (self.path, self.is_searching) = (self.search.path(), false);
            }
        } else if self.path.next().is_none() {
            let here = self.path.cell();
            self.is_searching =
                self.search.start(&level, here, ENDS[usize::from(here == ENDS[0])]).is_ok();
        }
        for (at, &tile) in (0..).zip(TILES) {
            let colour =
                if tile == b'#' { LCDSolidColor::kColorBlack } else { LCDSolidColor::kColorWhite };
            self.fill(Cell::new(at % WIDTH, at / WIDTH), 0, colour);
        }
        self.fill(self.path.cell(), 10, LCDSolidColor::kColorBlack);
    }

    fn fill(&self, cell: Cell, inset: i32, colour: LCDSolidColor) {
        let ([x, y], side) = (
            [cell.x, cell.y].map(|at| i32::from(at) * CELL_PIXELS + inset),
            CELL_PIXELS - 2 * inset,
        );
        if let Some(fill) = self.graphics.fillRect {
            // SAFETY: the system's own function, with a solid colour.
            unsafe { fill(x, y, side, side, colour as usize) };
        }
    }
}

unsafe extern "C" fn update(game: *mut c_void) -> i32 {
    // SAFETY: this is the pointer that the system was given, and nothing else uses it.
    unsafe { (*game.cast::<Game>()).update() };
    1
}

/// The entry point. The event is a plain byte, since a newer system sends some that the bindings lack.
#[unsafe(export_name = "eventHandlerShim")]
unsafe extern "C" fn handle_event(api: &'static PlaydateAPI, event: u8, _: u32) -> i32 {
    static GAME: StaticCell<Game> = StaticCell::new();
    if event == PDSystemEvent::kEventInit as u8 {
        // SAFETY: the system's tables last as long as the game.
        let (system, graphics) = unsafe { (&*api.system, &*api.graphics) };
        let (clock, search, path) =
            (Microseconds { system, count: 0 }, GridSearch::new(), Path::new());
        let game = GAME.init(Game { graphics, clock, search, is_searching: false, path });
        if let Some(set_update) = system.setUpdateCallback {
            // SAFETY: `update` takes just this pointer.
            unsafe { set_update(Some(update), core::ptr::from_mut(game).cast()) };
        }
    }
    0
}

/// A game in C has the same under both names, so the simulator may look for either.
#[cfg(not(target_os = "none"))]
#[unsafe(export_name = "eventHandler")]
unsafe extern "C" fn handle_simulated_event(api: &'static PlaydateAPI, event: u8, key: u32) -> i32 {
    // SAFETY: the system calls both alike.
    unsafe { handle_event(api, event, key) }
}
