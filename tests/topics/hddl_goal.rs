//! Noticing that a `:goal` is lost must never lose a plan.

use fastrand::Rng;
use plan_core::htn::hddl::{Problem, Task};
use plan_core::htn::{PlanError, Planner};
use thimble_bake::Hddl;
use thimble_tests::jobs::run_sliced;

const OBJECTS: [&str; 3] = ["a", "b", "c"];

/// `key` can only be lost and `scar` only gained, so conditions on those can decide that a goal is out of reach.
fn literal(random: &mut Rng, terms: &[&str], is_effect: bool) -> String {
    let [x, y] = [(); 2].map(|()| terms[random.usize(..terms.len())]);
    let (fact, only) = match random.u8(..6) {
        0..=2 => (format!("(on {x} {y})"), None),
        3 => (format!("(lit {x})"), None),
        4 => (format!("(key {x})"), Some(false)),
        _ => (format!("(scar {x})"), Some(true)),
    };
    if only.filter(|_| is_effect).unwrap_or(random.bool()) { fact } else { format!("(not {fact})") }
}

fn literals(random: &mut Rng, count: usize, terms: &[&str], is_effect: bool) -> String {
    format!("(and {})", String::from_iter((0..count).map(|_| literal(random, terms, is_effect))))
}

/// Tasks `t0` to `t2` are actions, and each later one is made of earlier ones.
fn network(random: &mut Rng, (tasks, count): (usize, usize), terms: &[&str]) -> String {
    let mut call = |_| {
        let [x, y] = [(); 2].map(|()| terms[random.usize(..terms.len())]);
        format!("(t{} {x} {y})", random.usize(..tasks))
    };
    String::from_iter((0..count).map(&mut call))
}

fn domain(random: &mut Rng) -> String {
    let mut text = "(define (domain d) (:constants a b c) (:predicates (on ?x ?y) (lit ?x) (key ?x) (scar ?x))".to_owned();
    for task in 0..6 {
        let conditions = usize::from(random.bool());
        if task < 3 {
            let needs = literals(random, conditions, &["?x", "?y"], false);
            let effects = literals(random, 3, &["?x", "?y", "?x", "?y", "a"], true);
            text += &format!(
                "(:action t{task} :parameters (?x ?y) :precondition {needs} :effect {effects})"
            );
            continue;
        }
        text += &format!("(:task t{task} :parameters (?x ?y))");
        for method in 0..2 {
            let (terms, count) = (["?x", "?y", "?x", "?y", "?z", "b"], random.usize(..3));
            let (needs, tasks) = (
                literals(random, conditions, &terms, false),
                network(random, (task, count), &terms),
            );
            text += &format!(
                "(:method m{task}{method} :parameters (?x ?y ?z) :task (t{task} ?x ?y) :precondition {needs} :ordered-subtasks (and {tasks}))"
            );
        }
    }
    text + ")"
}

/// The plan, and the credits that it took.
fn solve(domain: &str, problem: &str) -> (Result<Vec<String>, PlanError>, u64) {
    let bytes = Hddl::parse(domain, problem).unwrap().bake().unwrap();
    let (problem, mut planner) =
        (Problem::open(&bytes).unwrap(), Planner::<_, Task, 100, 100>::new());
    planner.start(problem.initial_state([0; 1]).unwrap(), problem.root());
    let (answer, credits) = run_sliced(&[3_000], |budget| planner.step(&problem, budget));
    let actions =
        planner.actions().map(|it| problem.show(it).to_string()).filter(|it| it != "check");
    (answer.map(|_| actions.collect()), credits)
}

/// A goal that is written as a last action's condition is not watched.
#[test]
fn the_plan_is_the_same_as_if_the_goal_were_tested_only_at_the_end() {
    let (mut plans, mut quicker) = (0, 0);
    for seed in 0..2_500 {
        let random = &mut Rng::with_seed(seed);
        let (domain, tasks) = (domain(random), network(random, (6, 3), &OBJECTS));
        let (goal, facts) = (
            literals(random, 2, &OBJECTS, false),
            (0..16).map(|_| literal(random, &OBJECTS, false)),
        );
        let facts = String::from_iter(facts.filter(|it| !it.starts_with("(not")));
        let problem = |tasks: &str, goal: &str| {
            format!(
                "(define (problem p) (:domain d) (:htn :ordered-subtasks (and {tasks})) (:init {facts}) {goal})"
            )
        };
        let (plan, credits) = solve(&domain, &problem(&tasks, &format!("(:goal {goal})")));
        let checked = format!(
            "{} (:action check :parameters () :precondition {goal}))",
            &domain[..domain.len() - 1]
        );
        let (expected, most) = solve(&checked, &problem(&format!("{tasks} (check)"), ""));
        assert_eq!(plan, expected, "{domain}\n{tasks}\n{facts}\n{goal}");
        (plans, quicker) =
            (plans + u32::from(plan.is_ok()), quicker + u32::from(credits < most / 2));
    }
    assert!(plans > 300 && quicker > 10, "{plans} {quicker}");
}
