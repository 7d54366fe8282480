//! State machines, on a chart that is worked by hand.

use plan_core::machine::{Chart, Machine, MachineError, Reaction};

/// A state is a path, so `ab` lies within `a`. An event is the state that answers it, and its answer.
#[derive(Default)]
struct Paths(Vec<String>);

type State = &'static str;
type Event = (State, Reaction<'static, State>);

impl Chart for Paths {
    type State = State;
    type Event = Event;

    fn react(&mut self, state: State, &(answerer, reaction): &Event) -> Reaction<'_, State> {
        if state == answerer { reaction } else { Reaction::Pass }
    }

    fn name(&self, state: State) -> &'static str {
        state
    }

    fn parent(&self, state: State) -> Option<State> {
        (state.len() > 1).then(|| &state[..state.len() - 1])
    }

    fn initial(&self, state: State) -> Option<State> {
        [("a", "ab"), ("ab", "abc"), ("z", "z")].into_iter().find(|it| it.0 == state).map(|it| it.1)
    }

    fn enter(&mut self, state: State) {
        self.0.push(format!("+{state}"));
    }

    fn exit(&mut self, state: State) {
        self.0.push(format!("-{state}"));
    }
}

fn started(seed: u32) -> Machine<State, 2> {
    let (mut machine, mut chart) = (Machine::new(), Paths::default());
    machine.start(&mut chart, "a", seed).unwrap();
    assert_eq!((chart.0.join(" "), machine.name(&chart)), ("+a +ab +abc".into(), "abc"));
    machine
}

fn send(machine: &mut Machine<State, 2>, event: Event) -> Result<String, MachineError> {
    let (mut chart, before) = (Paths::default(), machine.state());
    let answer = machine.send(&mut chart, &event);
    assert!(answer.is_ok() || chart.0.is_empty() && machine.state() == before);
    answer.map(|is_handled| if is_handled { chart.0.join(" ") } else { "passed".into() })
}

#[test]
fn a_transition_leaves_and_enters_only_the_states_that_differ() {
    for (event, expected) in [
        (("abc", Reaction::Go("abd")), "-abc +abd"),
        (("a", Reaction::Go("aef")), "-abc -ab +ae +aef"),
        (("ab", Reaction::Go("xy")), "-abc -ab -a +x +xy"),
        (("abc", Reaction::Go("abc")), "-abc +abc"),
        (("abc", Reaction::Go("ab")), "-abc -ab +ab +abc"),
        (("a", Reaction::Stay), ""),
        (("x", Reaction::Go("y")), "passed"),
    ] {
        assert_eq!(send(&mut started(0), event).unwrap(), expected);
    }
    assert!(
        started(0).is_in(&Paths::default(), "ab") && !started(0).is_in(&Paths::default(), "ae")
    );
}

#[test]
fn interruptions_are_resumed_last_first_at_the_innermost_state() {
    let machine = &mut started(0);
    send(machine, ("a", Reaction::Go("abd"))).unwrap();
    assert_eq!(send(machine, ("a", Reaction::Interrupt("x"))).unwrap(), "-abd -ab -a +x");
    send(machine, ("x", Reaction::Interrupt("y"))).unwrap();
    assert_eq!(send(machine, ("y", Reaction::Interrupt("x"))), Err(MachineError::StackFull));
    let reset = &mut machine.clone();
    assert_eq!(send(machine, ("y", Reaction::Resume)).unwrap(), "-y +x");
    assert_eq!(send(machine, ("x", Reaction::Resume)).unwrap(), "-x +a +ab +abd");
    send(reset, ("y", Reaction::Reset("a"))).unwrap();
    for machine in [machine, reset] {
        assert_eq!(send(machine, ("a", Reaction::Resume)), Err(MachineError::NothingToResume));
    }
}

#[test]
fn draws_follow_their_weights_and_the_seed() {
    let draws = |seed| {
        let mut machine = started(seed);
        let draw = |_| {
            send(
                &mut machine,
                ("a", Reaction::Draw(&[(0, "aw"), (1, "ax"), (0, "ay"), (3, "az")])),
            )
            .unwrap();
            machine.state().unwrap()
        };
        Vec::from_iter((0..4_000).map(draw))
    };
    assert!(draws(1) == draws(1) && draws(1) != draws(2));
    let counts = ["aw", "ax", "ay"].map(|state| draws(0).iter().filter(|&&it| it == state).count());
    // The standard deviation is 27.
    assert!(matches!(counts, [0, 900..1_100, 0]), "{counts:?}");
}

#[test]
fn what_cannot_be_done_is_named_and_changes_nothing() {
    assert_eq!(send(&mut Machine::new(), ("a", Reaction::Stay)), Err(MachineError::NotStarted));
    for (reaction, expected) in [
        (Reaction::Draw(&[(0, "x")]), Err(MachineError::NothingToDraw)),
        (Reaction::Go("z"), Err(MachineError::TooDeep)),
        (Reaction::Go("123456789"), Err(MachineError::TooDeep)),
        (Reaction::Go("12345678"), Ok(())),
    ] {
        assert_eq!(send(&mut started(0), ("a", reaction)).map(drop), expected);
    }
}
