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

fn clean_up(agent: &mut Agent, leaf: u32) {
    agent.start(leaf + 1_000);
    if agent.tick(leaf + 1_000) == Running {
        agent.abort(leaf + 1_000);
    }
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
            "wait" => tree::wait(few),
            "retry" => tree::retry(few, &children[0]),
            "finally" => tree::finally(leaf + 1_000, &children[0]),
            "resuming sequence" => tree::resuming_sequence(children),
            "utility" => {
                let scored = (0..).zip(&*children).map(|(question, it)| tree::scored(question, it));
                tree::utility(1, Vec::from_iter(scored).leak())
            }
            _ => tree::hold(few, &children[0]),
        }
    }

    /// Aborts every action, and then runs the clean-ups from the last back.
    fn abort_all(nodes: &mut [Plain], agent: &mut Agent) {
        let mut clean_ups = Vec::new();
        nodes.iter_mut().for_each(|node| node.abort(agent, &mut clean_ups));
        clean_ups.into_iter().rev().for_each(|leaf| clean_up(agent, leaf));
    }

    fn abort(&mut self, agent: &mut Agent, clean_ups: &mut Vec<u32>) {
        match (std::mem::take(&mut self.is_running), self.kind) {
            (true, "act") => agent.abort(self.number),
            (true, "finally") => clean_ups.push(self.number),
            _ => {}
        }
        self.children.iter_mut().for_each(|child| child.abort(agent, clean_ups));
    }

    fn choose(&mut self, agent: &mut Agent, rivals: &mut [&mut [Plain]]) -> Status {
        let mut untried = Vec::from_iter(0..self.children.len());
        while let Some(at) = untried.iter().copied().rev().max_by_key(|&at| {
            let is_running = self.children[at].is_running;
            (agent.sense(at as u32) + i32::from(is_running), is_running)
        }) {
            untried.retain(|&it| it != at);
            let (earlier, [child, later @ ..]) = self.children.split_at_mut(at) else {
                unreachable!()
            };
            let others = [&mut *earlier, &mut *later];
            let status = child.tick(
                agent,
                &mut Vec::from_iter(rivals.iter_mut().map(|it| &mut **it).chain(others)),
            );
            if status != Failure {
                [earlier, later].into_iter().for_each(|others| Self::abort_all(others, agent));
                return status;
            }
        }
        Failure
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
                    rivals.iter_mut().rev().for_each(|it| Self::abort_all(it, agent));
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
                    Self::abort_all(later, agent);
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
            "utility" => self.choose(agent, rivals),
            "resuming sequence" => {
                let rest = self.children.iter_mut().enumerate().skip(self.count as usize);
                let stop =
                    rest.map(|(at, it)| (at, it.tick(agent, rivals))).find(|it| it.1 != Success);
                self.count = stop.filter(|it| it.1 == Running).map_or(0, |it| it.0 as u32);
                stop.map_or(Success, |it| it.1)
            }
            "wait" => {
                self.until = if was_running { self.until } else { now + self.number };
                if now < self.until { Running } else { Success }
            }
            "retry" if self.number == 0 => Failure,
            "repeat" if self.number == 0 => Success,
            "timeout" if if was_running { now >= self.until } else { self.number == 0 } => Failure,
            "cooldown" if now < self.until => Failure,
            "hold" if now < self.until => self.answer.into(),
            _ => self.decorate(agent, rivals),
        };
        if status != Running {
            Self::abort_all(&mut self.children, agent);
        }
        self.is_running = status == Running;
        status
    }

    fn decorate(&mut self, agent: &mut Agent, rivals: &mut [&mut [Plain]]) -> Status {
        let (status, later) = (self.children[0].tick(agent, rivals), agent.frame + self.number);
        self.count = if self.is_running { self.count } else { 0 }
            + u32::from(status == if self.kind == "retry" { Failure } else { Success });
        match (self.kind, status) {
            ("invert", Success | Failure) => return (status == Failure).into(),
            ("forever", Success) => return Running,
            ("finally", Success | Failure) => clean_up(agent, self.number),
            ("repeat", Success) | ("retry", Failure) if self.count < self.number => return Running,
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
    let wait = (Just("wait"), 0..4_u32, Just(vec![])).prop_map(plain);
    prop_oneof![12 => leaf, 1 => wait].prop_recursive(4, 60, 4, move |inner| {
        let many = select(&[
            "sequence",
            "selector",
            "reactive sequence",
            "reactive selector",
            "parallel",
            "race",
            "utility",
            "resuming sequence",
        ]);
        let one = select(&[
            "invert", "forever", "repeat", "cooldown", "timeout", "hold", "retry", "finally",
            "finally",
        ]);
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
        let entries = &Vec::from(tree::lay_out::<_, _, 681>(&root)).leak()[..root.node_count()];
        let (tree, mut runner) = (Tree::<_, _, 128, true>::from_entries(&root, entries), Runner::new());
        let (mut agent, mut expected) = (Agent::default(), Agent::default());
        for frame in 0..40 {
            (agent.frame, expected.frame) = (frame, frame);
            assert_eq!(runner.tick(&tree, &mut agent), plain.tick(&mut expected, &mut []));
            assert_eq!(std::mem::take(&mut agent.calls), std::mem::take(&mut expected.calls), "frame {frame}");
        }
        let running = Vec::from_iter(runner.running(&tree).map(|leaf| ("abort", leaf)));
        runner.abort(&tree, &mut agent);
        Plain::abort_all(std::slice::from_mut(&mut plain), &mut expected);
        assert!(agent.calls == expected.calls && expected.calls.starts_with(&running) && runner == Runner::new());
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

#[test]
fn a_random_child_is_drawn_by_its_weight_from_a_seed_that_an_abort_keeps() {
    const WHIM: Behaviour = tree::random(&[
        tree::weighted(6, &tree::act(0)),
        tree::weighted(0, &tree::act(1)),
        tree::act(2),
        tree::weighted(3, &tree::act(3)),
    ]);
    static TREE: Tree<u32, u32, { WHIM.words() }, true> = laid_out!(WHIM);
    let draws = |seed| {
        let (mut runner, mut agent) =
            (Runner::new(), Agent { status: Some(Running), ..Agent::default() });
        runner.set_seed(&TREE, seed);
        for _ in 0..10_000 {
            (0..2).for_each(|_| _ = runner.tick(&TREE, &mut agent));
            runner.abort(&TREE, &mut agent);
        }
        Vec::from_iter(agent.calls.iter().filter(|it| it.0 == "start").map(|it| it.1))
    };
    let counts = [0, 1, 2, 3].map(|leaf| draws(1).iter().filter(|&&it| it == leaf).count());
    assert_eq!(counts.map(|count| (count + 150) / 1_000), [6, 0, 1, 3]);
    assert!(counts.iter().sum::<usize>() == 10_000 && draws(1) == draws(1) && draws(1) != draws(2));
}

#[test]
fn a_trace_gives_each_node_that_was_visited() {
    const ROOT: Behaviour =
        tree::selector(&[tree::invert(&tree::check(7)), tree::act(8), tree::act(9)]);
    static TREE: Tree<u32, u32, 1> = laid_out!(ROOT);
    let (mut agent, mut lines) =
        (Agent { measure: Some(1), status: Some(Running), ..Agent::default() }, vec![]);
    Runner::new().tick_traced(&TREE, &mut agent, |trace| lines.push(trace.to_string()));
    assert_eq!(
        lines,
        ["    check 7: Success", "  invert: Failure", "  act 8: Running", "selector: Running"]
    );
}
