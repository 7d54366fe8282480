//! The HTN planner, on domains that are worked by hand.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::task::Poll;

use plan_core::Budget;
use plan_core::htn::{
    Defined, Definition, Domain, PlanError, Planner, Preference, Role, Trace, any_order, in_order,
};
use thimble_tests::jobs::run_pieces;

#[path = "../../plan-core/examples/journey/domain.rs"]
mod journey;

use journey::Place::{Baltimore, Blagnac, Campus, Dulles, Laboratory};
use journey::Task::{BuyTicket, Fly, HailTaxi, PayDriver, Ride, Travel};
use journey::{Journey, Traveller};

const TRIP: journey::Task = Travel { from: Campus, to: Laboratory };

#[test]
fn with_no_ticket_at_the_first_airport_the_journey_goes_by_the_second() {
    let mut planner = Planner::<_, _, 16, 4>::new();
    let journey = Journey { flights: &[(Dulles, Blagnac)] };
    planner.find(&journey, Traveller::new(Campus, 700), TRIP).unwrap();
    let taxi = |from, to| [HailTaxi, Ride { from, to }, PayDriver];
    let (ticket, flight) =
        (BuyTicket { from: Dulles, to: Blagnac }, Fly { from: Dulles, to: Blagnac });
    let expected = [&[ticket][..], &taxi(Campus, Dulles), &[flight], &taxi(Blagnac, Laboratory)];
    assert_eq!(planner.actions().collect::<Vec<_>>(), expected.concat());
    assert_eq!(planner.state().unwrap().cash, 700 - 600 - 43 - 19);
}

#[test]
fn no_plan_and_each_lack_of_memory_are_told_apart() {
    let journey = Journey { flights: &[(Dulles, Blagnac)] };
    let (rich, poor) = (Traveller::new(Campus, 700), Traveller::new(Campus, 661));
    let mut planner = Planner::<_, _, 16, 5>::new();
    assert_eq!(
        planner.step(&journey, &mut Budget::new(1)),
        Poll::Ready(Err(PlanError::NotStarted))
    );
    assert_eq!(planner.find(&journey, poor, TRIP), Err(PlanError::NoPlan));
    assert_eq!(planner.actions().count(), 0);
    assert_eq!(
        Planner::<_, _, 8, 5>::new().find(&journey, rich.clone(), TRIP),
        Err(PlanError::TooManyTasks)
    );
    assert_eq!(
        Planner::<_, _, 16, 0>::new().find(&journey, rich.clone(), TRIP),
        Err(PlanError::TooManyChoices)
    );
    let by_the_first = Journey { flights: &[(Baltimore, Blagnac)] };
    assert!(Planner::<_, _, 16, 0>::new().find(&by_the_first, rich, TRIP).unwrap().lacked_memory);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Hunt,
    Arm,
    Take(char),
    Shoot,
    Dine,
    Pay(u8),
    Breakfast,
    Cook(char),
    Light(char),
    Fry(char),
    Reach(u8),
    Step(u8),
    Count,
    CountTo(u8),
    Idle,
    Wander,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    weapon: Option<char>,
    number: u8,
    lit: u8,
}

/// Keeps its trace.
#[derive(Default)]
struct Sundry(RefCell<String>);

impl Domain for Sundry {
    type State = State;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        use Task::*;
        match task {
            Hunt => it.method("armed", |_| Some([Arm, Shoot])).done(),
            Arm => it
                .method("have one", |me| me.weapon.map(|_| []))
                .method("sword", |_| Some([Take('s')]))
                .method("bow", |_| Some([Take('b')]))
                .done(),
            Take(weapon) => it
                .action()
                .when("hands free", |me| me.weapon.is_none())
                .does(|me| me.weapon = Some(weapon))
                .done(),
            Shoot => it.action().when("has the bow", |me| me.weapon == Some('b')).done(),
            Dine => it
                .method("feast", |_| Some([Pay(3), Pay(3)]))
                .method("supper", |_| Some([Pay(4)]))
                .done(),
            Pay(price) => it
                .action()
                .when("can pay", |me| me.number >= price)
                .does(|me| me.number -= price)
                .done(),
            Breakfast => it
                .method("two pans", |_| Some(any_order([Cook('a'), Cook('b')])))
                .method("go without", |_| Some([]))
                .done(),
            Cook(pan) => it.method("cook", |_| Some([Light(pan), Fry(pan)])).done(),
            Light(_) => it.action().does(|me| me.lit += 1).done(),
            Fry(_) => it.action().when("both are lit", |me| me.lit == 2).done(),
            // Six rooms in a ring.
            Reach(goal) => it
                .method("there", |me| (me.number == goal).then_some([]))
                .method_for_each("next door", &[5, 1], |me, by| {
                    Some([Step((me.number + by) % 6), task])
                })
                .done(),
            Step(room) => {
                it.action().when("not walled up", |_| room != 4).does(|me| me.number = room).done()
            }
            Count => {
                it.method("more", |_| Some([Count, Light('c')])).method("none", |_| Some([])).done()
            }
            CountTo(total) => it.method("count", |_| Some([Count, Pay(total)])).done(),
            Idle => it
                .shuffled()
                .method("never", |_| None::<[Task; 0]>)
                .method_for_each("take", &['x', 'y', 'z'], |_, &it| Some([Take(it)]))
                .method("bow", |_| Some(in_order("b".chars().map(Take))))
                .done(),
            Wander => it.method("idle, then shoot", |_| Some([Idle, Shoot])).done(),
        }
    }

    fn trace(&self, trace: Trace<'_, Task>) {
        *self.0.borrow_mut() += &format!("{trace}\n");
    }
}

type Small = Planner<State, Task, 32, 16>;

fn plan(planner: &mut Small, number: u8, task: Task) -> Result<Vec<Task>, PlanError> {
    planner.find(&Sundry::default(), State { number, ..State::default() }, task)?;
    Ok(planner.actions().collect())
}

#[test]
fn to_shoot_the_planner_goes_back_into_a_task_that_had_succeeded_and_the_trace_says_why() {
    let (mut planner, domain) = (Small::new(), Sundry::default());
    planner.find(&domain, State::default(), Task::Hunt).unwrap();
    assert!(planner.actions().eq([Task::Take('b'), Task::Shoot]));
    let expected = r#"Hunt: by "armed"
  Arm: not by "have one"
  Arm: by "sword"
    Take('s'): planned
  Shoot: needs "has the bow"
  Arm: by "bow"
    Take('b'): planned
  Shoot: planned
"#;
    assert_eq!(domain.0.take(), expected);
    let parts = planner.decomposition().map(|part| (part.parent, part.role));
    let (first, third) = (Role::Method(0), Role::Method(2));
    assert!(parts.eq([
        (None, first),
        (Some(0), third),
        (Some(0), Role::Action),
        (Some(1), Role::Action)
    ]));
    assert_eq!((planner.peak_tasks(), planner.peak_choices()), (4, 1));
}

#[test]
fn the_effects_of_a_failed_branch_do_not_leak_into_the_next() {
    let mut planner = Small::new();
    assert_eq!(plan(&mut planner, 5, Task::Dine), Ok(vec![Task::Pay(4)]));
    assert_eq!(planner.state().unwrap().number, 1);
}

#[test]
fn an_earlier_method_is_saved_by_interleaving_unless_the_simplest_plan_is_wanted() {
    use Task::{Breakfast, Fry, Light};
    let mut planner = Small::new();
    assert_eq!(
        plan(&mut planner, 0, Breakfast),
        Ok(vec![Light('a'), Light('b'), Fry('b'), Fry('a')])
    );
    planner.set_preference(Preference::Simplest);
    assert_eq!(plan(&mut planner, 0, Breakfast), Ok(vec![]));
}

#[test]
fn a_cycle_is_cut_so_that_no_plan_is_not_taken_for_a_lack_of_memory() {
    let mut planner = Small::new();
    assert_eq!(plan(&mut planner, 0, Task::Reach(3)), Ok([1, 2, 3].map(Task::Step).into()));
    assert_eq!(plan(&mut planner, 0, Task::Reach(4)), Err(PlanError::NoPlan));
}

#[test]
fn left_recursion_ends_at_the_limit_or_goes_only_as_deep_as_it_must() {
    let mut planner = Small::new();
    planner.set_limits(12, 16);
    let planned = planner.find(&Sundry::default(), State::default(), Task::Count).unwrap();
    assert_eq!((planned.length, planned.lacked_memory), (5, true));
    planner.set_preference(Preference::Simplest);
    assert_eq!(plan(&mut planner, 0, Task::Count), Ok(vec![]));
    assert_eq!(plan(&mut planner, 0, Task::CountTo(1)), Err(PlanError::TooManyTasks));
}

#[test]
fn shuffled_methods_follow_the_seed_come_first_equally_often_and_are_all_tried() {
    let series = |seed| {
        let mut planner = Small::new();
        planner.set_seed(seed);
        Vec::from_iter((0..2_000).map(|_| plan(&mut planner, 0, Task::Idle).unwrap()[0]))
    };
    assert!(series(1) == series(1) && series(1) != series(2));
    for weapon in ['x', 'y', 'z', 'b'] {
        // The standard deviation is 19.
        let count = series(3).iter().filter(|&&task| task == Task::Take(weapon)).count();
        assert!((430..570).contains(&count), "{weapon}: {count}");
    }
    let mut planner = Small::new();
    let plans = (0..200).map(|_| format!("{:?}", plan(&mut planner, 0, Task::Wander)));
    assert_eq!(BTreeSet::from_iter(plans), ["Ok([Take('b'), Shoot])".into()].into());
}

#[test]
fn a_stopped_planner_gives_the_actions_so_far() {
    let (mut planner, domain) = (Small::new(), Sundry::default());
    planner.start(State::default(), Task::Hunt);
    run_pieces(3, |budget| planner.step(&domain, budget));
    planner.stop();
    let Poll::Ready(Ok(planned)) = planner.step(&domain, &mut Budget::new(1)) else { panic!() };
    assert!(planned.is_partial && planner.actions().eq([Task::Take('s')]));
    assert_eq!(planner.decomposition().count(), 0);
}
