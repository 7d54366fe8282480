//! GOAP beside the `goap` crate, and behaviour trees beside `bonsai-bt`.

#[path = "../examples/workloads/src/camp.rs"]
pub mod camp;

use std::hint::black_box;

use bonsai_bt::{BT, Behavior, Event, UpdateArgs};
use criterion::{Criterion, criterion_group, criterion_main};
use plan_core::goap::Planner;
use plan_core::tree::{
    Node, Runner, Senses, Tree, act, check, invert, reactive_selector, reactive_sequence, selector,
    sequence,
};
use plan_core::{Actor, Status, tree};

use self::camp::{ACTIONS, Action, Camp, FACTS, GOALS};

/// The peer hashes every fact's name, so each has one letter. Its own estimate is the camp's.
fn facts(flags: u16) -> impl Iterator<Item = String> {
    (0..FACTS as u8)
        .filter(move |bit| flags >> bit & 1 != 0)
        .map(|bit| char::from(b'a' + bit).into())
}

fn goals(criterion: &mut Criterion) {
    let actions = ACTIONS.map(|Action(needs, uses, gives, cost)| {
        let action = facts(needs)
            .fold(goap::prelude::Action::new("").cost(cost.into()), |it, fact| {
                it.requires(&fact, true)
            });
        let action = facts(uses).fold(action, |it, fact| it.sets(&fact, false));
        facts(gives).fold(action, |it, fact| it.sets(&fact, true)).build()
    });
    let start =
        facts(u16::MAX).fold(goap::prelude::State::new(), |it, fact| it.set(&fact, false)).build();
    for (name, wanted) in [("near", GOALS[0]), ("far", GOALS[3])] {
        let goal = facts(wanted)
            .fold(goap::prelude::Goal::new(""), |it, fact| it.requires(&fact, true))
            .build();
        let peer =
            || goap::prelude::Planner::new().plan(start.clone(), &goal, &actions).unwrap().cost;
        let (camp, mut planner) = (Camp(wanted), Box::<Planner<u16, 1_024, 384>>::default());
        let mut ours = || {
            let cost = planner.find(black_box(&camp), black_box(0)).unwrap().cost;
            planner.actions(&camp).for_each(|action| _ = black_box(action));
            f64::from(cost.0)
        };
        assert_eq!(ours(), peer());
        let mut group = criterion.benchmark_group(format!("goap/{name}"));
        group.sample_size(20).bench_function("thimble", |run| run.iter(&mut ours));
        group.bench_function("goap", |run| run.iter(peer));
    }
}

/// What a leaf says follows from the frame. The trail is a checksum of the actions ticked.
#[derive(Default)]
struct Agent {
    frame: u32,
    trail: u32,
}

impl Senses<u8> for Agent {
    fn sense(&self, question: u8) -> i32 {
        ((self.frame / 16 + u32::from(question)).is_multiple_of(5)).into()
    }
}

impl Actor<u8> for Agent {
    fn tick(&mut self, action: u8) -> Status {
        self.trail = self.trail.wrapping_mul(31).wrapping_add(action.into());
        if (self.frame + u32::from(action)).is_multiple_of(4) {
            Status::Success
        } else {
            Status::Running
        }
    }
}

/// A guard of 19 nodes: with memory, or reactive.
macro_rules! guard {
    ($selector:ident, $sequence:ident) => {
        $selector(&[
            $sequence(&[check(0), act(10), act(11)]),
            $sequence(&[check(1), $selector(&[$sequence(&[invert(&check(3)), act(12)]), act(13)])]),
            $sequence(&[check(2), act(14)]),
            $sequence(&[act(15), act(16)]),
        ])
    };
}

fn peer_guard(has_memory: bool) -> Behavior<u8> {
    use Behavior::{Action as Leaf, Invert};
    let selector = |children| Behavior::Select(children).memory(has_memory);
    let sequence = |children| Behavior::Sequence(children).memory(has_memory);
    selector(vec![
        sequence(vec![Leaf(0), Leaf(10), Leaf(11)]),
        sequence(vec![
            Leaf(1),
            selector(vec![sequence(vec![Invert(Leaf(3).into()), Leaf(12)]), Leaf(13)]),
        ]),
        sequence(vec![Leaf(2), Leaf(14)]),
        sequence(vec![Leaf(15), Leaf(16)]),
    ])
}

fn trees(criterion: &mut Criterion) {
    const FRAMES: u32 = 1_000;
    const STEADY: Node<'_, u8, u8> = guard!(selector, sequence);
    const REACTIVE: Node<'_, u8, u8> = guard!(reactive_selector, reactive_sequence);
    let trees: [(_, Tree<u8, u8, 2>); 2] =
        [("memory", tree!(STEADY)), ("reactive", tree!(REACTIVE))];
    for (name, tree) in trees {
        let ours = || {
            let (mut runner, mut agent) = (Runner::new(), Agent::default());
            for frame in 0..FRAMES {
                agent.frame = black_box(frame);
                runner.tick(black_box(&tree), &mut agent);
            }
            agent.trail
        };
        let (behaviour, event) =
            (peer_guard(name == "memory"), Event::from(UpdateArgs { dt: 1.0 }));
        let peer = || {
            let mut tree = BT::new(behaviour.clone(), Agent::default());
            for frame in 0..FRAMES {
                tree.blackboard_mut().frame = black_box(frame);
                tree.tick(&event, &mut |leaf, agent: &mut Agent| {
                    let status = match *leaf.action {
                        question @ ..10 => (agent.sense(question) != 0).into(),
                        action => agent.tick(action),
                    };
                    (
                        [bonsai_bt::Running, bonsai_bt::Success, bonsai_bt::Failure]
                            [status as usize],
                        leaf.dt,
                    )
                });
                if tree.is_finished() {
                    tree.reset_bt();
                }
            }
            tree.blackboard().trail
        };
        assert_eq!(ours(), peer());
        let mut group = criterion.benchmark_group(format!("tree/{name}"));
        group.bench_function("thimble", |run| run.iter(ours));
        group.bench_function("bonsai-bt", |run| run.iter(peer));
    }
}

criterion_group!(benches, goals, trees);
criterion_main!(benches);
