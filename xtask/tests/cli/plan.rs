//! `plan`, and `bake` on HDDL. Each plan is put to an independent checker.

use std::fs;
use std::path::{Path, PathBuf};

use thimble_tests::{data, hddl};

use crate::run::{Folder, Output, checkout};

fn heist() -> Folder {
    let text = |name| fs::read_to_string(checkout("examples/workloads/levels").join(name)).unwrap();
    Folder::new()
        .with("domain.hddl", &text("heist-domain.hddl"))
        .with("problem.hddl", &text("heist.hddl"))
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn every_problem_of_the_planning_competition_is_solved_within_64_kib() {
    let data = data::folder("hddl");
    let folders = ["total-order", "partial-order"].into_iter().flat_map(|it| files(&data.join(it)));
    let is_problem = |path: &PathBuf| {
        path.to_str().is_some_and(|it| it.ends_with(".hddl") && !it.ends_with("domain.hddl"))
    };
    let problems = Vec::from_iter(
        folders.chain([data.join("features")]).flat_map(|it| files(&it)).filter(is_problem),
    );
    assert!(problems.len() >= 51 + 9);
    for problem in problems {
        let own = problem
            .with_file_name(format!("{}-domain.hddl", problem.file_stem().unwrap().display()));
        let inputs =
            [if own.exists() { own } else { problem.with_file_name("domain.hddl") }, problem];
        let output =
            Output::of(Folder::new().command("plan --memory 65536 --effort 1").args(&inputs))
                .expect(0, "");
        let [domain, problem] = inputs.each_ref().map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(hddl::check(&domain, &problem, &output.stdout), Ok(()), "{inputs:?}");
        println!("{}: {}", inputs[1].display(), output.stderr.trim());
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn larger_problems_with_a_goal_are_solved_in_a_thousand_million_credits() {
    let problems = files(&data::folder("hddl-large")).flat_map(|it| files(&it));
    let problems = Vec::from_iter(problems.filter(|it| !it.ends_with("domain.hddl")));
    assert_eq!(problems.len(), 6);
    for inputs in problems.into_iter().map(|it| [it.with_file_name("domain.hddl"), it]) {
        let output =
            Output::of(Folder::new().command("plan --memory 16000000 --effort 1").args(&inputs))
                .expect(0, "");
        let [domain, problem] = inputs.each_ref().map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(hddl::check(&domain, &problem, &output.stdout), Ok(()), "{inputs:?}");
        println!("{}: {}", inputs[1].display(), output.stderr.trim());
    }
}

#[test]
fn a_plan_of_more_tasks_than_any_planner_holds_names_that_ceiling() {
    let level = |at: u8| {
        let below = format!("(t{})", at + 1).repeat(4);
        format!("(:task t{at}) (:method m{at} :task (t{at}) :ordered-subtasks (and {below}))")
    };
    let domain =
        format!("(define (domain d) {} (:action t7))", String::from_iter((0..7).map(level)));
    let folder = Folder::new()
        .with("d.hddl", &domain)
        .with("p.hddl", "(define (problem p) (:domain d) (:htn :subtasks (t0)))");
    folder.run("plan d.hddl p.hddl --memory 1GB").expect(3, "the ceiling of 16,383 tasks");
    folder.run("plan d.hddl p.hddl --memory 4KB").expect(3, "raise --memory");
}

#[test]
fn an_interleaved_plan_passes_the_checker_and_the_memory_that_it_reports_is_within_the_limit() {
    let folder = heist();
    let output = folder
        .run("plan domain.hddl problem.hddl --memory 4KiB")
        .expect(0, "Planner<[u32; 1], Task, ");
    assert_eq!(
        hddl::check(&folder.read("domain.hddl"), &folder.read("problem.hddl"), &output.stdout),
        Ok(())
    );
    let bytes: u32 = output.stderr.split(' ').nth(3).unwrap().replace(',', "").parse().unwrap();
    assert!((1_000..=4_096).contains(&bytes), "{}", output.stderr);
}

#[test]
fn no_plan_a_limit_and_bad_input_each_have_their_own_status() {
    let folder = heist();
    for memory in ["0", "600"] {
        let output = folder.run(&format!("plan domain.hddl problem.hddl --memory {memory}"));
        assert_eq!(output.expect(3, "but there may be one; raise --memory").stdout, "");
    }
    folder
        .run("plan problem.hddl domain.hddl")
        .expect(2, "problem.hddl:1:9: expected `(domain NAME)`");
    let problem = folder
        .read("problem.hddl")
        .replace("(in crown vault)", "")
        .replace("(:domain heist)", "(:domain other)");
    let output = folder
        .with("problem.hddl", &problem.replace("(help mole cellar)", ""))
        .run("plan domain.hddl problem.hddl --why");
    let output = output.expect(
        1,
        "  steal fox crown: needs \"(in ?what ?room)\"\n  steal fox crown: not by \"fetch\"\n",
    );
    assert!(
        output
            .stderr
            .starts_with("warning: problem.hddl:2:12: the problem is for the domain \"other\""),
        "{}",
        output.stderr
    );
}

#[test]
fn bake_writes_what_the_library_does_however_the_files_were_saved_and_nothing_if_it_fails() {
    let folder = heist();
    let expected =
        thimble_bake::Hddl::read(folder.path("domain.hddl"), folder.path("problem.hddl"))
            .unwrap()
            .bake()
            .unwrap();
    let domain = folder
        .read("domain.hddl")
        .replace('\n', "\r\n\r\n")
        .replace("  ", "\t")
        .replace(":method", ":METHOD");
    let folder = folder.with("domain.hddl", &format!("\u{feff}{domain}"));
    let output = folder.run("bake domain.hddl problem.hddl -o out").expect(0, "");
    let said = format!("out: {} bytes for a state of [u32; 1]\n", expected.len());
    assert_eq!(output.stdout.replace(',', ""), said);
    folder.run("bake domain.hddl -o out").expect(2, "the domain and then a problem");
    folder.run("bake domain.hddl level.map -o out").expect(2, "level.map:1:1: expected `(define`");
    folder.run("bake domain.hddl problem.hddl --algo jps -o out").expect(2, "cannot be used with");
    folder.run("bake domain.hddl problem.hddl -o problem.hddl").expect(2, "is an input");
    assert_eq!(fs::read(folder.path("out")).unwrap(), expected);
}

#[test]
fn a_problem_may_leave_many_variables_open() {
    let domain = "(define (domain d) (:predicates (door ?a ?b) (seen ?a)) (:action stay :parameters ())
        (:action go :parameters (?a ?b) :precondition (and (door ?a ?b) (not (seen ?b))) :effect (seen ?b)))";
    let problem = |rooms: u8, laps: usize| {
        let each =
            |what: &str| String::from_iter((0..rooms).map(|at| what.replace('#', &at.to_string())));
        let [rooms, variables, tasks, doors] =
            [" r#", " ?v#", "(go ?from ?v#)", "(door r2 r#)"].map(each);
        let tasks = tasks.repeat(laps);
        format!(
            "(define (problem p) (:domain d) (:objects{rooms}) (:init {doors})
            (:htn :parameters (?from{variables}) :ordered-subtasks (and {tasks} (stay))))"
        )
    };
    let plan = |problem: &str| {
        Folder::new().with("d.hddl", domain).with("p.hddl", problem).run("plan d.hddl p.hddl")
    };
    // The checker tries every binding of them all, so it is given only a few.
    let few = problem(3, 1);
    assert_eq!(hddl::check(domain, &few, &plan(&few).expect(0, "").stdout), Ok(()));
    let many = plan(&problem(40, 1)).expect(0, "").stdout;
    assert!((0..40).all(|room| many.contains(&format!(" go r2 r{room}\n"))), "{many}");
    plan(&problem(40, 2)).expect(2, "the `:htn` may have at most 32");
}
