//! Plans a journey on which the nearest airport has no ticket, so the planner falls back on the
//! next. Run it with `cargo run -p plan-core --example journey`.

mod domain;

use domain::Place::{Blagnac, Campus, Dulles, Laboratory};
use domain::{Journey, Task, Traveller};
use plan_core::htn::{PlanError, Planner};

fn main() -> Result<(), PlanError> {
    let journey = Journey { flights: &[(Dulles, Blagnac)] };
    let mut planner = Planner::<_, _, 16, 4>::new();
    planner.find(
        &journey,
        Traveller::new(Campus, 700),
        Task::Travel { from: Campus, to: Laboratory },
    )?;
    for action in planner.actions() {
        println!("{action:?}");
    }
    if let Some(traveller) = planner.state() {
        println!("At the {:?} with ${} left.", traveller.at, traveller.cash);
    }
    Ok(())
}
