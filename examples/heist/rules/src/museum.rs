//! The level, and its doors.

use nav_core::space::Overlaid;
use nav_core::{BakedGrid, Cell, Grid, Overlay};

include!(concat!(env!("OUT_DIR"), "/museum.rs"));

macro_rules! baked {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

pub const DOORS: usize = doors::ALL.len();

/// A door that was shut swings open again after this many frames.
const SHUT_FRAMES: u16 = 420;

#[derive(Clone)]
pub struct Museum {
    walls: BakedGrid<'static>,
    shut: Overlay<DOORS>,
    frames_left: [u16; DOORS],
}

impl Museum {
    pub(crate) fn new() -> Self {
        let Ok(walls) = BakedGrid::open(baked!("museum.grid")) else { panic!("build.rs baked it") };
        let mut museum = Self { walls, shut: Overlay::new(), frames_left: [0; DOORS] };
        _ = museum.shut.block(places::VAULT);
        museum
    }

    /// The level with every door open.
    pub fn walls(&self) -> &impl Grid {
        &self.walls
    }

    /// The level as it is now.
    pub fn grid(&self) -> Overlaid<'_, BakedGrid<'static>> {
        self.shut.on(&self.walls)
    }

    /// Does nothing unless the cell is a door, and not the vault's.
    pub(crate) fn shut(&mut self, cell: Cell) {
        if let Some(door) = doors::ALL.iter().position(|door| door[0] == cell)
            && cell != places::VAULT
        {
            _ = self.shut.block(cell);
            self.frames_left[door] = SHUT_FRAMES;
        }
    }

    pub(crate) fn open(&mut self, cell: Cell) {
        self.shut.restore(cell);
    }

    pub(crate) fn pass_frame(&mut self) {
        for (door, frames_left) in doors::ALL.iter().zip(&mut self.frames_left) {
            if *frames_left == 1 {
                self.shut.restore(door[0]);
            }
            *frames_left = frames_left.saturating_sub(1);
        }
    }
}

/// The moves from a cell to one of `routes::HIDEOUTS`.
pub(crate) fn distance(hideout: usize, cell: Cell) -> Option<u16> {
    let at = hideout * CELLS + usize::from(cell.y) * usize::from(WIDTH) + usize::from(cell.x);
    let moves = baked!("museum.distances").get(at).filter(|&&moves| moves != u8::MAX);
    moves.map(|&moves| moves.into())
}
