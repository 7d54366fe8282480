//! A guard's seven states, nested two deep, with draws and interruptions. An operation is one event.

#![no_std]
#![no_main]

use core::hint::black_box;

use plan_core::machine::{Chart, Machine, Reaction};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Calm,
    Walking,
    Resting,
    Listening,
    Alert,
    Chasing,
    Striking,
}

#[derive(Clone, Copy)]
enum Event {
    Frame,
    Done,
    Noise,
    Seen,
    Lost,
}

/// Counts the states that have been entered and left.
struct Guard(u32);

impl Chart for Guard {
    type State = State;
    type Event = Event;

    fn react(&mut self, state: State, event: &Event) -> Reaction<'_, State> {
        use {Event::*, State::*};
        match (state, event) {
            (Walking | Resting, Done) => Reaction::Draw(&[(3, Walking), (1, Resting)]),
            (Walking | Resting, Noise) => Reaction::Interrupt(Listening),
            (Listening, Done) => Reaction::Resume,
            (Calm, Seen) => Reaction::Reset(Alert),
            (Chasing, Done) => Reaction::Go(Striking),
            (Striking, Done) => Reaction::Go(Chasing),
            (Alert, Lost) => Reaction::Go(Calm),
            (_, Frame) => Reaction::Stay,
            _ => Reaction::Pass,
        }
    }

    fn name(&self, state: State) -> &'static str {
        ["calm", "walking", "resting", "listening", "alert", "chasing", "striking"][state as usize]
    }

    fn parent(&self, state: State) -> Option<State> {
        match state {
            State::Walking | State::Resting | State::Listening => Some(State::Calm),
            State::Chasing | State::Striking => Some(State::Alert),
            State::Calm | State::Alert => None,
        }
    }

    fn initial(&self, state: State) -> Option<State> {
        match state {
            State::Calm => Some(State::Walking),
            State::Alert => Some(State::Chasing),
            _ => None,
        }
    }

    fn enter(&mut self, _: State) {
        self.0 += 1;
    }

    fn exit(&mut self, _: State) {
        self.0 += 1;
    }
}

fn run(meter: &mut Meter) {
    use Event::*;
    meter.set_frame_credits(FRAME_CREDITS);
    let (mut machine, mut guard) = (Machine::<State, 1>::new(), Guard(0));
    assert!(machine.start(&mut guard, State::Calm, 1).is_ok());
    let events = black_box([Frame, Done, Noise, Lost, Done, Noise, Seen, Frame, Done, Done, Lost]);
    for event in events.iter().cycle().take(2_000) {
        assert!(meter.call(460, || machine.send(&mut guard, event)).is_ok());
        meter.answer(guard.0 << 8 | machine.state().map_or(0, |state| state as u32));
    }
}
