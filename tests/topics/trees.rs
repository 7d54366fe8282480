//! Behaviour trees, against a plain recursive interpreter and cases worked by hand.

use plan_core::Status::{self, Failure, Running, Success};
use plan_core::tree::{self, Node, Runner, Senses, Tree};
use plan_core::{Actor, tree as laid_out};
use proptest::prelude::*;
use thimble_tests::grids::noise;

/// Leaves are numbers. What they say follows from the frame.
#[derive(Default)]
struct Agent {
    frame: u32,
    measure: Option<i32>,
    status: Option<Status>,
    calls: Vec<(&'static str, u32)>,
}

impl Actor<u32> for Agent {
    fn start(&mut self, leaf: u32) {
        self.calls.push(("start", leaf));
    }

    fn tick(&mut self, leaf: u32) -> Status {
        self.calls.push(("tick", leaf));
        self.status.unwrap_or(
            [Running, Running, Running, Success, Failure][noise(self.frame, leaf) as usize % 5],
        )
    }

    fn abort(&mut self, leaf: u32) {
        self.calls.push(("abort", leaf));
    }
}

impl Senses<u32> for Agent {
    fn sense(&self, leaf: u32) -> i32 {
        self.measure.unwrap_or((noise(self.frame / 2, leaf) % 4) as i32)
    }
}

/// A node with its own memory.
#[derive(Clone, Debug, Default)]
struct Plain {
    kind: &'static str,
    number: u32,
    children: Vec<Plain>,
    is_running: bool,
    answer: bool,
    count: u32,
    /// When its timer runs out.
    until: u32,
}

impl Plain {
    fn node(&self) -> Node<'static, u32, u32> {
        let children = Vec::from_iter(self.children.iter().map(Self::node)).leak();
        let (leaf, few) = (self.number, self.number as u16);
        match self.kind {
            "act" => tree::act(leaf),
            "check" => tree::check(leaf),
            "above" => tree::above(leaf, 1, 1),
            "below" => tree::below(leaf, 1, 2),
            "sequence" => tree::sequence(children),
            "selector" => tree::selector(children),
            "reactive sequence" => tree::reactive_sequence(children),
            "reactive selector" => tree::reactive_selector(children),
            "parallel" => tree::parallel(children),
            "race" => tree::race(children),
            "invert" => tree::invert(&children[0]),
            "forever" => tree::forever(&children[0]),
            "repeat" => tree::repeat(few, &children[0]),
            "cooldown" => tree::cooldown(few, &children[0]),
            "timeout" => tree::timeout(few, &children[0]),
            _ => tree::hold(few, &children[0]),
        }
    }

    fn abort(&mut self, agent: &mut Agent) {
        if std::mem::take(&mut self.is_running) && self.kind == "act" {
            agent.abort(self.number);
        }
        self.children.iter_mut().for_each(|child| child.abort(agent));
    }

    /// `rivals` are the later children of reactive nodes above, innermost last.
    fn tick(&mut self, agent: &mut Agent, rivals: &mut [&mut [Plain]]) -> Status {
        let (now, was_running) = (agent.frame, self.is_running);
        let moves_on = if self.kind.ends_with("sequence") || self.kind == "parallel" {
            Success
        } else {
            Failure
        };
        let status = match self.kind {
            "act" => {
                if !was_running {
                    rivals
                        .iter_mut()
                        .rev()
                        .flat_map(|it| it.iter_mut())
                        .for_each(|it| it.abort(agent));
                    agent.start(self.number);
                }
                agent.tick(self.number)
            }
            "check" => (agent.sense(self.number) != 0).into(),
            "above" | "below" => {
                let (measure, margin) = (agent.sense(self.number), i32::from(self.answer));
                self.answer = if self.kind == "above" {
                    measure > 1 - margin
                } else {
                    measure < 1 + 2 * margin
                };
                self.answer.into()
            }
            "sequence" | "selector" => {
                let first = self.children.iter().position(|it| it.is_running).unwrap_or(0);
                let mut statuses =
                    self.children[first..].iter_mut().map(|it| it.tick(agent, rivals));
                statuses.find(|&it| it != moves_on).unwrap_or(moves_on)
            }
            "reactive sequence" | "reactive selector" => (1..=self.children.len())
                .find_map(|end| {
                    let (earlier, later) = self.children.split_at_mut(end);
                    let mut rivals =
                        Vec::from_iter(rivals.iter_mut().map(|it| &mut **it).chain([&mut *later]));
                    let status = Some(earlier[end - 1].tick(agent, &mut rivals))
                        .filter(|&it| it != moves_on)?;
                    later.iter_mut().for_each(|it| it.abort(agent));
                    Some(status)
                })
                .unwrap_or(moves_on),
            "parallel" | "race" => {
                let due = self.children.iter_mut().filter(|it| it.is_running || !was_running);
                let decided = due
                    .map(|it| it.tick(agent, rivals))
                    .find(|&it| it != moves_on && it != Running);
                decided.unwrap_or(if self.children.iter().any(|it| it.is_running) {
                    Running
                } else {
                    moves_on
                })
            }
            "repeat" if self.number == 0 => Success,
            "timeout" if if was_running { now >= self.until } else { self.number == 0 } => Failure,
            "cooldown" if now < self.until => Failure,
            "hold" if now < self.until => self.answer.into(),
            _ => self.decorate(agent, rivals),
        };
        if status != Running {
            self.children.iter_mut().for_each(|it| it.abort(agent));
        }
        self.is_running = status == Running;
        status
    }

    fn decorate(&mut self, agent: &mut Agent, rivals: &mut [&mut [Plain]]) -> Status {
        let (status, later) = (self.children[0].tick(agent, rivals), agent.frame + self.number);
        self.count = if self.is_running { self.count } else { 0 } + u32::from(status == Success);
        match (self.kind, status) {
            ("invert", Success | Failure) => return (status == Failure).into(),
            ("forever", Success) => return Running,
            ("repeat", Success) if self.count < self.number => return Running,
            ("timeout", _) if !self.is_running => self.until = later,
            ("cooldown", Success) => self.until = later,
            ("hold", Success | Failure) if self.answer != (status == Success) => {
                (self.answer, self.until) = (!self.answer, later)
            }
            _ => {}
        }
        status
    }
}

fn random_tree() -> impl Strategy<Value = Plain> {
    use prop::sample::select;
    let plain = |(kind, number, children)| Plain { kind, number, children, ..Plain::default() };
    let leaf =
        (select(&["act", "act", "act", "check", "above", "below"]), 0..999_u32, Just(vec![]))
            .prop_map(plain);
    leaf.prop_recursive(4, 60, 4, move |inner| {
        let many = select(&[
            "sequence",
            "selector",
            "reactive sequence",
            "reactive selector",
            "parallel",
            "race",
        ]);
        let one = select(&["invert", "forever", "repeat", "cooldown", "timeout", "hold"]);
        let children = |count| prop::collection::vec(inner.clone(), count);
        prop_oneof![2 => (many, 0..1_u32, children(0..5)), 1 => (one, 0..5_u32, children(1..2))]
            .prop_map(plain)
    })
}

proptest! {
    #![proptest_config(thimble_tests::seeded(3_000))]

    #[test]
    fn every_start_tick_and_abort_is_as_the_recursive_interpreters(mut plain in random_tree()) {
        // What the macro does at compile time.
        let root = plain.node();
        let entries = &Vec::from(tree::lay_out::<_, _, 341>(&root)).leak()[..root.node_count()];
        let (tree, mut runner) = (Tree::<_, _, 128>::from_entries(&root, entries), Runner::new());
        let (mut agent, mut expected) = (Agent::default(), Agent::default());
        for frame in 0..40 {
            (agent.frame, expected.frame) = (frame, frame);
            assert_eq!(runner.tick(&tree, &mut agent), plain.tick(&mut expected, &mut []));
            assert_eq!(std::mem::take(&mut agent.calls), std::mem::take(&mut expected.calls), "frame {frame}");
        }
        let running = Vec::from_iter(runner.running(&tree).map(|leaf| ("abort", leaf)));
        runner.abort(&tree, &mut agent);
        plain.abort(&mut expected);
        assert!(agent.calls == expected.calls && running == expected.calls && runner == Runner::new());
    }
}

type Behaviour = Node<'static, u32, u32>;

/// The action that is ticked in each frame, given that frame's measure; or a dot.
fn actions<const WORDS: usize>(
    tree: &Tree<u32, u32, WORDS>,
    status: Status,
    measures: &[i32],
) -> String {
    let (mut runner, mut agent) =
        (Runner::new(), Agent { status: Some(status), ..Agent::default() });
    let frame = |&measure| {
        agent.measure = Some(measure);
        runner.tick(tree, &mut agent);
        agent.calls.drain(..).find(|it| it.0 == "tick").map_or(".".into(), |it| it.1.to_string())
    };
    measures.iter().map(frame).collect()
}

#[test]
fn a_margin_or_a_hold_time_keeps_an_agent_from_flip_flopping() {
    use tree::{above, act, hold, reactive_selector, reactive_sequence};
    const BARE: Behaviour =
        reactive_selector(&[reactive_sequence(&[above(0, 10, 0), act(1)]), act(2)]);
    const MARGIN: Behaviour =
        reactive_selector(&[reactive_sequence(&[above(0, 10, 3), act(1)]), act(2)]);
    const HELD: Behaviour =
        reactive_selector(&[reactive_sequence(&[hold(3, &above(0, 10, 0)), act(1)]), act(2)]);
    let measures = [10, 11, 10, 11, 8, 11, 7, 11];
    assert_eq!(actions::<1>(&laid_out!(BARE), Running, &measures), "21212121");
    assert_eq!(actions::<1>(&laid_out!(MARGIN), Running, &measures), "21111121");
    assert_eq!(actions::<2>(&laid_out!(HELD), Running, &measures), "21112221");
}

#[test]
fn timers_count_frames_also_those_that_are_waited() {
    const COOLING: Behaviour = tree::cooldown(3, &tree::act(1));
    const LIMITED: Behaviour = tree::timeout(3, &tree::act(1));
    static TREE: Tree<u32, u32, { COOLING.words() }> = laid_out!(COOLING);
    assert_eq!(actions(&TREE, Success, &[0; 7]), "1..1..1");
    assert_eq!(actions::<2>(&laid_out!(LIMITED), Running, &[0; 7]), "111.111");
    let (mut runner, mut agent) =
        (Runner::new(), Agent { status: Some(Success), ..Agent::default() });
    runner.tick(&TREE, &mut agent);
    runner.wait(&TREE, 2);
    assert_eq!((runner.tick(&TREE, &mut agent), size_of_val(&runner)), (Success, 4));
}
