//! Draws the museum and everyone in it.

use agb::display::object::{GraphicsMode, Object, SpriteVram};
use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat};
use agb::display::{GraphicsFrame, HEIGHT, Priority, WIDTH};
use agb::fixnum::{Num, Vector2D, vec2};
use heist_rules::museum::{self, doors, places};
use heist_rules::torch::CONE;
use heist_rules::{Game, Guard, Screen, Task};
use nav_core::{Direction, Grid, Point};

use crate::art::backgrounds::TILES;
use crate::art::{load, sprites};

/// In pixels.
const CELL: i32 = 16;

/// Places in `things.png`. A door that is seen from the side follows each that is seen from the front.
mod thing {
    pub const OPEN_DOOR: usize = 0;
    pub const SHUT_DOOR: usize = 2;
    pub const VAULT: usize = 4;
    pub const DIAMOND: usize = 5;
    pub const QUESTION: usize = 7;
    pub const EXCLAMATION: usize = 8;
}

pub struct Scene {
    level: RegularBackground,
    thief: [SpriteVram; 9],
    guard: [SpriteVram; 9],
    things: [SpriteVram; 9],
    beam: [SpriteVram; 2 * CONE.len()],
    labels: [SpriteVram; 7],
    camera: Vector2D<i32>,
}

impl Scene {
    #[inline(never)]
    pub fn new() -> Self {
        Self {
            level: level(),
            thief: load(&sprites::THIEF),
            guard: load(&sprites::GUARD),
            things: load(&sprites::THINGS),
            beam: load(&sprites::BEAM),
            labels: load(&sprites::LABELS),
            camera: vec2(0, 0),
        }
    }

    /// What is shown first is in front.
    pub fn show(&mut self, game: &Game, frame: &mut GraphicsFrame<'_>) {
        let thief = pixels(game.thief.position());
        let size = vec2(i32::from(museum::WIDTH), i32::from(museum::HEIGHT)) * CELL;
        // The status line covers the top of the screen.
        self.camera = vec2(
            (thief.x - (WIDTH - CELL) / 2).clamp(0, size.x - WIDTH),
            (thief.y - HEIGHT / 2).clamp(-8, size.y - HEIGHT),
        );
        let level = self.level.set_scroll_pos(self.camera).show(frame);
        frame
            .blend()
            .object_transparency(Num::from_raw(8), Num::from_raw(15))
            .enable_background(level);

        for guard in &game.watch.guards {
            self.show_thoughts(guard, game, frame);
        }
        self.show_walker(
            &self.thief,
            (game.thief.position(), game.thief.facing, game.thief.is_still()),
            frame,
        );
        for guard in &game.watch.guards {
            self.show_walker(
                &self.guard,
                (guard.position(), guard.facing(), guard.is_still()),
                frame,
            );
        }
        self.show_things(game, frame);
        for guard in &game.watch.guards {
            self.show_beam(guard, frame);
        }
    }

    fn show_walker(
        &self,
        sheet: &[SpriteVram; 9],
        (position, facing, is_still): (Point, Direction, bool),
        frame: &mut GraphicsFrame<'_>,
    ) {
        let at = pixels(position);
        let pose = match facing {
            Direction::South => 0,
            Direction::North => 3,
            _ => 6,
        };
        let stride = if is_still { 0 } else { [1, 0, 2, 0][(at.x + at.y) as usize / 4 % 4] };
        if let Some(mut object) = self.object(&sheet[pose + stride], at - vec2(0, 3)) {
            object.set_hflip(facing == Direction::West).show(frame);
        }
    }

    fn show_thoughts(&self, guard: &Guard, game: &Game, frame: &mut GraphicsFrame<'_>) {
        let at = pixels(guard.position());
        if guard.sees_thief() || guard.is_suspicious() {
            let mark = if guard.sees_thief() { thing::EXCLAMATION } else { thing::QUESTION };
            self.put(&self.things[mark], at - vec2(0, 18), frame);
        }
        if game.shows_ai && game.screen != Screen::Title {
            let label = match guard.task() {
                None | Some(Task::KeepWatch | Task::Pursue) => 0,
                Some(Task::Patrol) => 1,
                Some(Task::Look) => 2,
                Some(Task::Shout) => 3,
                Some(Task::Chase) => 4,
                Some(Task::Track) => 5,
                Some(Task::Hunt) => 6,
            };
            self.put(&self.labels[label], at + vec2(-8, 14), frame);
        }
    }

    fn show_things(&self, game: &Game, frame: &mut GraphicsFrame<'_>) {
        if !game.has_treasure {
            let glint = usize::from(game.frames % 64 < 12);
            self.put(
                &self.things[thing::DIAMOND + glint],
                pixels(places::TREASURE.centre()),
                frame,
            );
        }
        let grid = game.museum.grid();
        for &door in doors::ALL.iter().copied().flatten() {
            let is_sideways = usize::from(grid.is_open(door.neighbour(Direction::East)));
            let picture = match grid.is_open(door) {
                true => thing::OPEN_DOOR + is_sideways,
                false if door == places::VAULT => thing::VAULT,
                false => thing::SHUT_DOOR + is_sideways,
            };
            self.put(&self.things[picture], pixels(door.centre()), frame);
        }
    }

    fn show_beam(&self, guard: &Guard, frame: &mut GraphicsFrame<'_>) {
        let (beam, at) = (guard.beam(), pixels(guard.position()));
        let (east, south) = beam.facing.offset();
        let from_middle = at - self.camera - vec2(WIDTH, HEIGHT) / 2;
        if from_middle.x.abs() > WIDTH / 2 + 5 * CELL || from_middle.y.abs() > HEIGHT / 2 + 5 * CELL
        {
            return;
        }
        for (bit, &(ahead, aside)) in
            CONE.iter().enumerate().filter(|(bit, _)| beam.lit >> bit & 1 == 1)
        {
            let (piece, x, y) = match east {
                0 => (CONE.len() + bit, aside, ahead * south),
                _ => (bit, ahead * east, aside),
            };
            if let Some(mut light) =
                self.object(&self.beam[piece], at + vec2(i32::from(x), i32::from(y)) * CELL)
            {
                light.set_hflip(east < 0).set_vflip(south < 0).set_priority(Priority::P3);
                light.set_graphics_mode(GraphicsMode::AlphaBlending).show(frame);
            }
        }
    }

    fn put(&self, sprite: &SpriteVram, at: Vector2D<i32>, frame: &mut GraphicsFrame<'_>) {
        if let Some(object) = self.object(sprite, at) {
            object.show(frame);
        }
    }

    /// `None` if it is off the screen.
    fn object(&self, sprite: &SpriteVram, at: Vector2D<i32>) -> Option<Object> {
        let at = at - self.camera;
        ((-2 * CELL..WIDTH).contains(&at.x) && (-CELL..HEIGHT).contains(&at.y)).then(|| {
            let mut object = Object::new(sprite.clone());
            object.set_pos(at).set_priority(Priority::P1);
            object
        })
    }
}

/// The top left of a cell-sized sprite round a point.
fn pixels(point: Point) -> Vector2D<i32> {
    vec2((point.x >> 4) - CELL / 2, (point.y >> 4) - CELL / 2)
}

/// Each of the level's tiles is four of the console's.
fn level() -> RegularBackground {
    let ids = include_bytes!(concat!(env!("OUT_DIR"), "/museum.tiles"));
    let mut layer = RegularBackground::new(
        Priority::P3,
        RegularBackgroundSize::Background64x64,
        TileFormat::EightBpp,
    );
    for (y, row) in ids.chunks(museum::WIDTH.into()).enumerate() {
        for (x, id) in row.iter().copied().map(usize::from).enumerate() {
            let corner = id / 8 * 2 * TILES.width + id % 8 * 2;
            for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let tile = TILES.tile_settings[corner + down * TILES.width + across];
                layer.set_tile(
                    ((2 * x + across) as i32, (2 * y + down) as i32),
                    &TILES.tiles,
                    tile,
                );
            }
        }
    }
    layer
}
