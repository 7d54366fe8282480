//! Sixteen sentries share a behaviour tree of 25 nodes. An operation is one sentry's tick.

#![no_std]
#![no_main]

use plan_core::tree::{
    Node, Runner, Senses, Tree, act, below, check, cooldown, hold, reactive_selector,
    reactive_sequence, repeat, selector, sequence, timeout,
};
use plan_core::{Actor, Status};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Flee,
    Shout,
    Strike,
    Chase,
    Search,
    Walk,
    Look,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Question {
    Health,
    SeesFoe,
    Distance,
    HeardNoise,
}

type Behaviour = Node<'static, Action, Question>;

const FIGHT: Behaviour = reactive_selector(&[
    reactive_sequence(&[below(Question::Distance, 2, 1), act(Action::Strike)]),
    sequence(&[selector(&[cooldown(60, &act(Action::Shout)), sequence(&[])]), act(Action::Chase)]),
]);

const SENTRY: Behaviour = reactive_selector(&[
    reactive_sequence(&[below(Question::Health, 3, 4), act(Action::Flee)]),
    reactive_sequence(&[hold(8, &check(Question::SeesFoe)), FIGHT]),
    sequence(&[check(Question::HeardNoise), timeout(10, &act(Action::Search))]),
    sequence(&[act(Action::Walk), repeat(2, &act(Action::Look))]),
]);

static TREE: Tree<Action, Question, { SENTRY.words() }> = plan_core::tree!(SENTRY);

/// What the world does to a sentry follows from the time. Every action takes a few frames.
struct Body {
    time: u8,
    frames_left: u8,
}

impl Senses<Question> for Body {
    fn sense(&self, question: Question) -> i32 {
        match question {
            Question::Health => (i32::from(self.time) - 200).abs() / 4,
            Question::SeesFoe => (100..190).contains(&self.time).into(),
            Question::Distance => (i32::from(self.time) - 160).abs() / 8,
            Question::HeardNoise => (self.time % 64 == 20).into(),
        }
    }
}

impl Actor<Action> for Body {
    fn start(&mut self, action: Action) {
        self.frames_left = 2 + 3 * action as u8;
    }

    fn tick(&mut self, _: Action) -> Status {
        self.frames_left -= 1;
        if self.frames_left == 0 { Status::Success } else { Status::Running }
    }
}

fn run(meter: &mut Meter) {
    const { assert!(SENTRY.node_count() == 25) };
    meter.set_frame_credits(FRAME_CREDITS);
    let mut sentries = [const { (Runner::new(), Body { time: 0, frames_left: 0 }) }; 16];
    for frame in 0..=u8::MAX {
        for (number, (runner, body)) in (0..).zip(&mut sentries) {
            body.time = frame.wrapping_add(16 * number);
            // A tick visits up to thirteen nodes.
            let status = meter.call(13 * Runner::<0>::NODE_CREDITS, || {
                runner.tick(core::hint::black_box(&TREE), body)
            });
            meter.answer(status as u32 | u32::from(body.frames_left) << 8);
        }
    }
}
