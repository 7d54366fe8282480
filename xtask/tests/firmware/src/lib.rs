//! What several of the workloads share.

#![no_std]

mod field;
mod weighted;

pub use weighted::weighted_paths;

use budget_core::Budget;
use nav_core::Cell;

/// The file that the build was given.
pub fn input() -> &'static [u8] {
    core::hint::black_box(include_bytes!(concat!(env!("OUT_DIR"), "/input.bin")))
}

/// A cell of that file.
pub fn cell(&[x0, x1, y0, y1]: &[u8; 4]) -> Cell {
    Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1]))
}

/// A game's work for one frame. It pays for its own upkeep first, so on one credit it does nothing.
/// Returns how many agents it got round to.
pub fn update(budget: &mut Budget) -> u32 {
    budget.charge(200);
    let mut agents = 0;
    while budget.spend(100) {
        agents = core::hint::black_box(agents + 1);
    }
    agents
}
