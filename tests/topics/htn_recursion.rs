//! Recursion that leaves no method to go back to, where the planner itself must keep a state to compare.

use plan_core::htn::{Defined, Definition, Domain, PlanError, Planner};

/// So many tasks, each of which becomes the next.
struct Ring(u8);

impl Domain for Ring {
    type State = u8;
    type Task = u8;

    fn define(&self, task: u8, it: Definition<'_, Self>) -> Defined {
        it.method("on", |_| Some([(task + 1) % self.0])).done()
    }
}

/// A long ring is compared over several pieces, which must go on from where the last one paused.
#[test]
fn a_cycle_of_up_to_64_tasks_is_known_to_have_no_plan() {
    let mut planner = Planner::<u8, u8, 200, 8>::new();
    for length in 1..=64 {
        assert_eq!(planner.find(&Ring(length), 0, 0), Err(PlanError::NoPlan), "{length}");
        assert!(planner.peak_tasks() <= 2 * usize::from(length) + 1, "{length}");
    }
    assert_eq!(planner.find(&Ring(65), 0, 0), Err(PlanError::TooManyTasks));
}

/// Walks until no steps are left.
struct Walk;

#[derive(Clone, Copy, PartialEq)]
enum Leg {
    Rest,
    Step,
}

impl Domain for Walk {
    type State = u8;
    type Task = Leg;

    fn define(&self, task: Leg, it: Definition<'_, Self>) -> Defined {
        match task {
            Leg::Rest => {
                let on = [Leg::Step, Leg::Rest];
                it.method("on", |&left| Some(if left > 0 { &on[..] } else { &[] })).done()
            }
            Leg::Step => it.action().does(|left| *left -= 1).done(),
        }
    }
}

#[test]
fn a_state_that_there_is_no_room_to_keep_is_no_lack_of_memory() {
    for choices in 0..4 {
        let mut planner = Planner::<u8, Leg, 64, 8>::new();
        planner.set_limits(usize::MAX, choices);
        let planned = planner.find(&Walk, 20, Leg::Rest).unwrap();
        assert_eq!((planned.length, planned.lacked_memory), (20, false), "{choices}");
    }
}

#[test]
fn a_long_recursion_keeps_a_state_only_as_its_laps_double() {
    let mut planner = Planner::<u8, Leg, 128, 32>::new();
    planner.find(&Walk, 50, Leg::Rest).unwrap();
    assert_eq!(planner.peak_choices(), [1, 2, 4, 8, 16, 32].len());
}
