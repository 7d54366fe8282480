//! Sixteen villagers eat, sleep, work and flee from raids, for 20,000 frames. Run it with
//! `cargo run -p plan-core --features goap --example colony`.

mod colony;

use plan_core::Budget;

use self::colony::{Colony, FRAMES, VILLAGERS};

fn main() {
    let mut colony = Colony::new();
    for _ in 0..FRAMES {
        let mut budget = Budget::new(20_000);
        colony.begin_frame();
        // The last has a planner of its own, and seldom needs it. The rest would spend any budget.
        for villager in (0..VILLAGERS).rev() {
            let _ = colony.think(villager, &mut budget);
            colony.act(villager);
        }
        assert!(colony.is_in_order(), "a reservation has leaked");
    }
    for (number, body) in colony.village.bodies.iter().enumerate() {
        let [meals, nights, jobs] = body.tally;
        let delay = body.worst_delay;
        println!(
            "villager {number:2}: {meals:2} meals, {nights:2} nights, {jobs:3} jobs; fled within {delay} frames"
        );
    }
}
