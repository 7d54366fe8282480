//! What several of the workloads share.

#![no_std]

use budget_core::Budget;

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
