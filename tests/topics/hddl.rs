//! Baked HDDL in the library. `xtask`'s tests put whole plans to the checker.

use budget_core::baked::BakedError;
use plan_core::htn::hddl::{Problem, Task};
use plan_core::htn::{PlanError, Planner, Preference, Visit};
use proptest::prelude::*;
use thimble_bake::Hddl;
use thimble_tests::hddl::check;
use thimble_tests::jobs::run_sliced;
use thimble_tests::networks::{Bounds, random_table};

const HEIST: [&str; 2] = [
    include_str!("../../examples/workloads/levels/heist-domain.hddl"),
    include_str!("../../examples/workloads/levels/heist.hddl"),
];

type State = [u32; 2];

fn solve(
    problem: &Problem<'_, State>,
    state: State,
    visits: usize,
) -> Result<Vec<String>, PlanError> {
    let (mut planner, mut visits) =
        (Planner::<_, Task, 200, 400>::new(), vec![Visit::EMPTY; visits]);
    planner.set_preference(Preference::Simplest);
    planner.start(state, problem.root());
    run_sliced(&[5_000], |budget| planner.step_remembering(problem, &mut visits, budget)).0?;
    Ok(planner.actions().map(|action| problem.show(action).to_string()).collect())
}

fn plan(domain: &str, problem: &str) -> Result<Vec<String>, PlanError> {
    let bytes = Hddl::parse(domain, problem).unwrap().bake().unwrap();
    let problem = Problem::open(&bytes).unwrap();
    solve(&problem, problem.initial_state([0; 2])?, 64)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_500))]

    #[test]
    fn a_baked_domain_has_a_plan_exactly_when_exhaustive_search_finds_one(table in random_table(false, true), state in 0..8_u8) {
        let bounds = Bounds { depth: usize::MAX, tasks: 12, is_prompt: false };
        let (domain, problem) = table.to_hddl(state);
        prop_assume!(table.most_tasks(0) <= bounds.tasks);
        let plan = plan(&domain, &problem);
        assert_eq!(plan.as_ref().err(), table.plan(state, bounds).is_none().then_some(&PlanError::NoPlan));
        let actions = Vec::from_iter(plan.unwrap_or_default().iter().map(|name| name[1..].parse().unwrap()));
        assert!(table.replay(state, &actions).is_some());
    }

}

#[test]
fn the_heist_can_be_done_only_by_interleaving() {
    let steps = plan(HEIST[0], HEIST[1]).unwrap();
    let place = |step: &str| steps.iter().position(|it| it.starts_with(step)).unwrap();
    assert!(place("press") < place("grab") && place("grab") < place("release"), "{steps:?}");
    // The recursion never runs dry, so a limit is what ends each order.
    for order in ["(help mole cellar) (steal fox crown)", "(steal fox crown) (help mole cellar)"] {
        let problem = HEIST[1].replace(
            ":subtasks (and (help mole cellar) (steal fox crown)",
            &format!(":ordered-subtasks (and {order}"),
        );
        let bytes = Hddl::parse(HEIST[0], &problem).unwrap().bake().unwrap();
        let (problem, mut planner) =
            (Problem::open(&bytes).unwrap(), Planner::<_, Task, 45, 45>::new());
        assert!(
            planner.find(&problem, problem.initial_state([0]).unwrap(), problem.root()).is_err()
        );
    }
}

#[test]
fn a_game_can_read_and_set_facts_by_name() {
    let bytes = Hddl::parse(HEIST[0], HEIST[1]).unwrap().bake().unwrap();
    let problem = Problem::<State>::open(&bytes).unwrap();
    let mut state = problem.initial_state([!0; 2]).unwrap();
    let [vault, hall] = ["vault", "HALL"].map(|room| problem.fact("in", &["crown", room]).unwrap());
    assert!(vault.holds(&state) && !hall.holds(&state));
    vault.set(&mut state, false);
    hall.set(&mut state, true);
    assert!(solve(&problem, state, 0).unwrap().contains(&"grab fox crown hall".into()));
    for (predicate, arguments) in
        [("door", &["hall", "street"][..]), ("in", &["crown"]), ("in", &["hall", "hall"])]
    {
        assert_eq!(problem.fact(predicate, arguments), None);
    }
    assert_eq!(Problem::open(&bytes).unwrap().initial_state([]), Err(PlanError::TooManyFacts));
    assert_eq!(Problem::<State>::open(&bytes[..99]).unwrap_err(), BakedError::CutShort);
}

/// `ferry` is both a boat and a car.
fn zoo(sections: &str) -> [String; 2] {
    [
        format!("(define (domain zoo) (:types boat car - thing ferry - boat ferry - car) (:constants raft - boat)\n(:predicates (wet ?x - thing)) (:task go :parameters (?x ?y - thing)) (:action use :parameters (?x - thing))\n{sections})"),
        "(define (problem p) (:domain zoo) (:objects van - car link - ferry) (:htn :subtasks (go raft van)) (:init (wet raft)))".into(),
    ]
}

#[test]
fn types_constants_equality_and_forall_mean_what_they_should() {
    let method = |variables, head, body| {
        format!("(:method m :parameters ({variables}) :task (go {head}) {body})")
    };
    for (sections, expected) in [
        (
            method(
                "?x ?y ?z - car",
                "raft ?y",
                ":constraints (and (sortof ?z - boat)) :subtasks (use ?z)",
            ),
            Some("use link"),
        ),
        (
            method(
                "?x ?y - thing ?z - boat",
                "?x ?y",
                ":precondition (not (= ?z ?x)) :subtasks (use ?z)",
            ),
            Some("use link"),
        ),
        (
            method(
                "?x ?y - thing ?z - (either car ferry)",
                "?x ?y",
                ":constraints (not (sortof ?z - boat)) :subtasks (use ?z)",
            ),
            Some("use van"),
        ),
        (method("?x - thing", "?x ?x", ":subtasks (use ?x)"), None),
        (method("?x - thing ?y - boat", "?x ?y", ":subtasks (use ?x)"), None),
        (
            method(
                "?x ?y",
                "?x ?y",
                ":precondition (forall (?x - car) (not (wet ?x))) :subtasks (use ?x)",
            ),
            Some("use raft"),
        ),
        (
            method(
                "?x ?y",
                "?x ?y",
                ":precondition (forall (?z - boat) (wet ?z)) :subtasks (use ?x)",
            ),
            None,
        ),
        (
            method("?x ?y", "?x ?y", ":ordered-subtasks (and (rain) (check))")
                + "(:action rain :effect (and (forall (?z - car) (wet ?z)) (not (wet van)) (not (wet raft))))"
                + "(:action check :precondition (and (wet van) (wet link) (not (wet raft))))",
            Some("rain, check"),
        ),
    ] {
        let [domain, problem] = zoo(&sections);
        assert_eq!(
            plan(&domain, &problem).map(|it| it.join(", ")).ok().as_deref(),
            expected,
            "{sections}"
        );
    }
}

#[test]
fn a_subtask_waits_for_one_that_is_far_before_it() {
    let fillers = "(use van)".repeat(20);
    let domain = |order: &str| {
        zoo(&format!(
            "(:method m :parameters (?x ?y) :task (go ?x ?y) :subtasks (and (a (dry)) (b (soak)) {fillers} (c (soak))) :ordering (and {order}))
             (:action soak :effect (wet van)) (:action dry :precondition (wet van))"
        ))
    };
    let [free, problem] = domain("(< a b)");
    assert_eq!(plan(&free, &problem).unwrap()[..2], ["soak", "dry"]);
    let refusal =
        Hddl::parse(&domain("(< a c)")[0], &problem).unwrap().bake().unwrap_err().to_string();
    assert!(
        refusal.contains("the method `m` has a subtask that waits for some but not all"),
        "{refusal}"
    );
}

/// The baker copies `dry`'s condition up into `m`, where it cannot hold yet.
#[test]
fn a_later_action_may_need_what_an_interleaved_task_will_do() {
    let [domain, problem] =
        zoo("(:task wash :parameters (?x - thing)) (:action soak :effect (wet van))
         (:action dry :parameters (?x - thing) :precondition (wet ?x))
         (:method both :parameters (?x ?y) :task (go ?x ?y) :subtasks (and (wash ?y) (soak)))
         (:method m :parameters (?x - thing) :task (wash ?x) :precondition (not (wet ?x))
            :ordered-subtasks (and (use ?x) (dry ?x)))");
    assert_eq!(plan(&domain, &problem).unwrap(), ["use van", "soak", "dry van"]);
}

#[test]
fn an_error_points_to_its_line_and_column_and_names_what_is_not_supported() {
    for (sections, expected) in [
        ("(:action a :precondition (or (wet raft)))", "3:27: `or` is not supported"),
        ("(:action a :precondition (exists (?x) (wet ?x)))", "3:27: `exists` is not supported"),
        ("(:action a :precondition (not (and () ())))", "3:32: `not` over `and` is not supported"),
        ("(:action a :effect (when () ()))", "3:21: `when` is not supported"),
        ("(:action a :effect (increase (cost) 1))", "3:21: `increase` is not supported"),
        ("(:functions (cost))", "3:2: `:functions` is not supported"),
        ("(:durative-action a)", "3:2: `:durative-action` is not supported"),
        ("(:action a :effect (dry raft))", "3:21: there is no predicate \"dry\""),
        ("(:action a :effect (wet))", "3:21: \"wet\" takes 1 argument, not 0"),
        ("(:action é :effect (wet ?x))", "3:25: there is no variable \"?x\""),
        ("(:action a :parameters (?x - plane))", "3:30: there is no type \"plane\""),
        ("(:action use)", "3:10: the task or action \"use\" is declared twice"),
        ("(:method m :task (use raft))", "3:19: \"use\" is an action"),
        (
            "(:predicates (fast ?x - car)) (:action a :effect (fast raft))",
            "3:56: \"raft\" is not of the type",
        ),
        (
            "(:method m :task (go raft raft) :tasks (a (use raft)) :ordering (< a a))",
            "3:65: this ordering goes round",
        ),
        ("(:action a", "1:1: this `(` is never closed"),
        ("(:action a :effect (wet raft)\n(:action b)", "3:1: this `(` is not closed before"),
        (") (:action a)", "3:1: this `)` ends the definition"),
        (&"(".repeat(100_000), "3:64: lists nest more than 64 deep"),
    ] {
        let [domain, problem] = zoo(sections);
        let error = Hddl::parse(&domain, &problem).unwrap_err().to_string();
        assert!(error.starts_with(&format!("domain:{expected}")) && error.contains('^'), "{error}");
    }
}

#[test]
fn the_checker_accepts_a_plan_and_rejects_each_way_of_breaking_it() {
    let domain = "(define (domain d) (:types lamp) (:predicates (lit ?l - lamp) (safe))
        (:task two) (:task one :parameters (?l - lamp))
        (:method both :parameters (?a ?b - lamp) :task (two) :constraints (not (= ?a ?b))
            :ordered-subtasks (and (one ?a) (check ?b)))
        (:method light-it :parameters (?l - lamp) :task (one ?l) :subtasks (light ?l))
        (:method skip-it :parameters (?l - lamp) :task (one ?l) :precondition (lit ?l))
        (:action light :parameters (?l - lamp) :precondition (not (lit ?l)) :effect (lit ?l))
        (:action check :parameters (?l - lamp) :effect (safe)))";
    let problem = "(define (problem p) (:objects a b c - lamp cat) (:htn :subtasks (two)) (:init (lit c)) (:goal (safe)))";
    let good = "==>\n1 light a\n2 check b\nroot 0\n0 two -> both 3 2\n3 one a -> light-it 1\n<==";
    assert_eq!(check(domain, problem, good), Ok(()));
    for (edits, expected) in [
        (&[("1 light a\n2 check b", "2 check b\n1 light a")][..], "out of order"),
        (&[("light a", "light c"), ("one a", "one c")], "the precondition does not hold"),
        (&[("light a", "light b")], "are not its method's"),
        (&[("check b", "check a")], "the method of 0 does not apply"),
        (&[("check b", "check cat")], "no such action"),
        (&[("1 light a\n", ""), ("light-it 1", "skip-it")], "the method of 3 does not apply"),
        (&[("light-it", "both")], "is not for task"),
        (&[("2 check b\n", ""), ("3 2", "3")], "the goal does not hold"),
        (&[("root", "4 check a\nroot")], "not one tree"),
        (&[("root 0", "root 3 2"), ("0 two -> both 3 2\n", "")], "the subtasks of root"),
    ] {
        let plan = edits.iter().fold(good.to_owned(), |plan, (old, new)| plan.replace(old, new));
        assert!(check(domain, problem, &plan).is_err_and(|why| why.contains(expected)), "{plan}");
    }
}

#[test]
fn the_layout_is_as_documented() {
    let domain = "(define (domain d) (:constants a b) (:predicates (p ?x)) (:action go :parameters (?x) :effect (p ?x)))";
    let problem = "(define (problem p) (:htn :parameters (?y) :subtasks (go ?y)) (:init (p b)))";
    let bytes = Hddl::parse(domain, problem).unwrap().bake().unwrap();
    let sections: [&[u8]; 9] = [
        &[4, 0, 0, 1, 23, 0, 1, 0, 5, 0, 1, 0, 37, 0, 0, 0],
        &[
            &[0][..],                                    // No conditions.
            &[1, 0, 1, 0, 0, 0, 1, 0],                   // The subtask.
            &[0, 0, 1, 0, 0, 0, 1, 1, 0, 2, 0, 1, 0, 0], // The method and its variable.
            &[9, 0],                                     // The root's methods.
            &[0x15, 4, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0],    // The effect.
            &[25, 0, 0],                                 // The action.
        ]
        .concat(),
        &[],
        &[2, 0, 0, 0],
        &[8, 0, 10, 0],
        &[12, 0, 0, 0, 1, 0, 2],
        b"\x03htn\0\x02go\x01a\x01b\x01p",
        &[],
        &[],
    ];
    let body = sections.map(|it| [&(it.len() as u32).to_le_bytes(), it].concat()).concat();
    assert_eq!((&bytes[8..12], &bytes[20..]), (&b"HD\x02\0"[..], &body[..]));
}

const YARD: [&str; 2] = [
    "(define (domain yard) (:types vault - room) (:constants attic - room safe - vault)
      (:predicates (seen ?r - room) (door ?r ?s - room))
      (:task visit :parameters (?r - room))
      (:method go :parameters (?r ?s - room) :task (visit ?r) :subtasks (look ?s) :constraints (sortof ?s - vault))
      (:action look :parameters (?r - room) :effect (seen ?r)))",
    "(define (problem one) (:domain yard) (:objects hall - room) (:htn :subtasks (visit hall)) (:init))",
];

#[test]
fn other_ways_of_writing_a_problem_bake_to_the_same_bytes() {
    let bake = |[domain, problem]: [String; 2]| Hddl::parse(&domain, &problem)?.bake();
    let with = |from, to| bake(YARD.map(|text| text.replacen(from, to, 1)));
    let plain = bake(YARD.map(String::from)).unwrap();
    for (from, to) in [
        ("sortof", "TYPEOF"),
        ("(sortof ?s - vault)", "(and () (and (sortof ?s -vault)))"),
        ("(look ?s)", "(and (and (look ?s)) ()) :effect (and) :causal-links ()"),
        ("visit :parameters", "visit :precondition () :effect () :parameters"),
        ("(:init)", "(:init) (:constraints (and))"),
        ("hall - room", "hall -room"),
        ("(door ?r ?s", "(door ?r ?r"),
    ] {
        assert_eq!(with(from, to).unwrap(), plain, "{to}");
    }
    for (from, to, cause) in [
        (
            "visit :parameters",
            "visit :precondition (seen attic) :parameters",
            "`:precondition` is not supported",
        ),
        ("(:init)", "(:init) (:constraints (seen hall))", "`:constraints` is not supported"),
        ("hall - room", "hall – room", "a plain `-`"),
        ("look :parameters (?r", "look :parameters (?r ?r", "declared twice"),
    ] {
        assert!(with(from, to).unwrap_err().to_string().contains(cause), "{to}");
    }
}

#[test]
fn two_names_that_differ_only_in_case_get_a_warning() {
    for (from, to, twin) in [
        ("hall -", "Attic hall -", "attic"),
        ("(door", "(Seen) (door", "seen"),
        ("(:task", "(:task Look) (:task", "Look"),
    ] {
        let [domain, problem] = YARD.map(|text| text.replacen(from, to, 1));
        let warnings = Hddl::parse(&domain, &problem).unwrap().warnings().concat();
        assert!(warnings.contains(&format!("differs from {twin:?} only in case")), "{warnings}");
    }
}

#[test]
fn a_small_file_whose_formulas_would_fill_the_memory_is_refused() {
    let action = |at| format!("(:action a{at} :effect (forall (?x ?y) (p ?x ?y)))");
    let domain = format!(
        "(define (domain d) (:predicates (p ?x ?y)) {})",
        String::from_iter((0..200).map(action))
    );
    let objects = String::from_iter((0..100).map(|at| format!(" o{at}")));
    let problem =
        format!("(define (problem p) (:domain d) (:objects{objects}) (:htn :subtasks (a0)))");
    assert!(Hddl::parse(&domain, &problem).unwrap_err().to_string().contains("parts in all"));
}
