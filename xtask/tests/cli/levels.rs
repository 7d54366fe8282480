//! `path` and `bake` on editors' files, and in each kind of space.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::run::{Folder, Output, VAULT, checkout};

const SQUARE: &str = "mesh\n3\n4 2\n-1 -1\n9 -1\n9 9\n-1 9\n1 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0\n";

fn cellar() -> Folder {
    let map = fs::read_to_string(checkout("examples/workloads/levels/cellar.tmx")).unwrap();
    Folder::new().with("cellar.tmx", &map)
}

#[test]
fn each_space_answers_each_kind_of_query_and_is_drawn() {
    let folder = Folder::new();
    for (algo, drawn) in [
        ("navmesh", "polygons"),
        ("quadtree", "squares"),
        ("visibility", "walk"),
        ("corridors", "walk"),
    ] {
        let run =
            |ends| folder.run(&format!("path level.map --algo {algo} --json --svg out.svg {ends}"));
        let path = run("--from 0,0 --to 6.25,2.5").expect(0, "").rows()[0]["path"].clone();
        let path = path.as_array().unwrap();
        assert_eq!([&path[0], &path[path.len() - 1]], [&json!([0.5, 0.5]), &json!([6.25, 2.5])]);
        let svg = folder.read("out.svg");
        let element =
            svg.split_once(&format!("id=\"{drawn}\"")).unwrap().1.split_once('>').unwrap().0;
        assert!(element.contains(" d=\"M"), "{algo}: {element}");
        assert_eq!(run("--from 0,0 --to 6,0").expect(0, "").rows()[0]["status"], "no_path");
        run("--from 2,0 --to 0,0").expect(2, "the start is in a wall");
        run("--from 0,0 --to 9,0").expect(2, "the goal is off the map");
    }
}

#[test]
fn a_mesh_file_takes_points_as_they_are() {
    let folder = Folder::new().with("square.mesh", SQUARE);
    let run = |options| folder.run(&format!("path square.mesh --from -1,0 --to 2.1,4 {options}"));
    assert_eq!(run("--json").expect(0, "").rows()[0]["path"], json!([[-1, 0], [2.1, 4]]));
    run("--radius 1").expect(2, "the start is off the map, for an agent of radius 1");
    run("--algo jps").expect(2, "use --algo navmesh");
}

#[test]
fn a_side_view_names_each_move() {
    let folder = Folder::new().with("tower.txt", ".....\n.H#.#\n.H#.#\n###.#\n");
    let query = "path tower.txt --algo platforms --from 0,0 --to 4,0 --json";
    folder.run(query).expect(2, "--jump HEIGHT,REACH");
    assert_eq!(folder.run(&format!("{query} --jump 1,2")).rows()[0]["status"], "no_path");
    let folder = folder.with("tower.txt", ".....\n.....\n.H#.#\n.H#.#\n###.#\n");
    let row = &folder.run(&format!("{query} --jump 1,2")).expect(0, "").rows()[0];
    let moves = row["moves"].as_array().unwrap();
    assert_eq!([&moves[0], &moves[moves.len() - 1]], ["fall", "jump"]);
    assert_eq!(row["path"][moves.len()], json!([4.5, 1.5]));
}

#[test]
fn costs_turn_a_path_aside_or_are_refused() {
    let folder = cellar();
    let run =
        |options| folder.run(&format!("path cellar.tmx --from 8,10 --to 14,10 --json {options}"));
    run("--algo astar").expect(2, r#"the layers are "Puddles", "Walls", "Things""#);
    assert_eq!(run("--solid Walls").rows()[0]["length"], 6.0);
    for algo in ["astar", "dijkstra", "dstar", "hierarchy", "compressed"] {
        let options = format!("--solid Walls --cost-property cost --algo {algo}");
        let row = &folder
            .run(&format!("path cellar.tmx --from 8,10 --to 14,10 --json {options}"))
            .rows()[0];
        assert!((row["length"].as_f64().unwrap() - 6.0 - 8_f64.sqrt()).abs() < 1e-9, "{row}");
    }
    run("--solid Walls --cost-property cost --algo navmesh").expect(2, "the level has weights");
}

#[test]
fn a_teleporter_is_taken_or_refused_unless_it_is_dropped_on_purpose() {
    let folder = Folder::new().with("vault.tmx", VAULT);
    let run = |options: &str| {
        folder.run(&format!("path vault.tmx --solid Walls --from Gate --to gold --json {options}"))
    };
    let on_cells = "astar dijkstra bfs dfs greedy dstar hierarchy matrix indexed area compressed";
    for algo in on_cells.split(' ').chain(["navmesh", "quadtree", "visibility", "corridors"]) {
        let row = run(&format!("--algo {algo}")).expect(0, "").row();
        assert!(row["moves"].as_array().unwrap().contains(&json!("teleport")), "{algo}: {row}");
        assert_eq!(run(&format!("--algo {algo} --no-teleporters")).row()["status"], "no_path");
    }
    run("--algo jps").expect(2, "--no-teleporters");
    assert_eq!(run("--algo jps --no-teleporters").expect(0, "").row()["status"], "no_path");
}

#[test]
fn weights_can_be_dropped_on_purpose() {
    let folder = Folder::new().with("bog.txt", "a9b\n...\n");
    let run = |options: &str| folder.run(&format!("path bog.txt --from a --to b --json {options}"));
    for algo in ["jps", "navmesh", "quadtree", "visibility", "corridors"] {
        run(&format!("--algo {algo}")).expect(2, "--no-weights");
        assert_eq!(run(&format!("--algo {algo} --no-weights")).row()["length"], 2.0);
    }
}

#[test]
fn a_teleporters_cost_is_no_weight_on_the_ground() {
    let folder = Folder::new().with("vault.tmx", VAULT);
    let bake = "bake vault.tmx --solid Walls --cost-property cost -o out";
    folder.run(bake).expect(0, "--constants writes them");
    let bytes = fs::read(folder.path("out")).unwrap();
    let level = nav_core::WeightedGrid::open(&bytes).unwrap();
    assert_eq!([0, 1, 2, 4].map(|x| level.weight(nav_core::Cell::new(x, 0))), [1, 5, 1, 1]);
    folder.run(&format!("{bake} --algo navmesh --no-weights")).expect(0, "");
}

#[test]
fn a_name_that_is_no_place_gets_a_list_of_those_that_are() {
    let output = cellar().run("path cellar.tmx --solid Walls --from Kitchen --to 2,2");
    output.expect(2, r#"the level's places are "Guard post", "Night round""#);
}

#[test]
fn an_option_that_means_nothing_to_the_algorithm_is_refused() {
    for (options, message) in [
        ("--algo navmesh --moves 4", "--moves is for grids"),
        ("--algo visibility --corners always", "--corners is for grids"),
        ("--algo platforms --jump 1,1 --radius 1", "--radius is for"),
        ("--algo jps --jump 1,1", "--jump is for"),
        ("--algo astar --through centres", "--through is for"),
        ("--moves 4 --corners always", "--moves 4 has none"),
        ("--algo all", "is for budget --map"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("path level.map --from 0,0 --to 1,0 {options}")).expect(2, message);
        folder.run(&format!("bake level.map -o out {options}")).expect(2, message);
    }
}

#[test]
fn constants_compile_and_are_written_with_the_data_or_not_at_all() {
    let folder = cellar().with("out", "old");
    folder.run("bake cellar.tmx --solid Walls -o out --constants none/names.rs").expect(2, "none");
    assert_eq!(folder.read("out"), "old");
    folder.run("bake cellar.tmx --solid Walls -o out --constants names.rs").expect(0, "");
    let game = "extern crate self as nav_core;
        pub struct Cell(u16, u16); pub struct NodeId; pub struct Teleporter;
        impl Cell { const fn new(x: u16, y: u16) -> Self { Self(x, y) } }
        include!(\"names.rs\");
        const _: () = assert!(matches!(doors::WINE_STORE, [Cell(15, 4)]) && CELLS == 24 * 14);";
    let (folder, mut rustc) = (folder.with("game.rs", game), Command::new("rustc"));
    let arguments = ["game.rs", "--edition=2024", "--crate-type=lib", "--emit=metadata"];
    Output::of(rustc.args(arguments).current_dir(folder.path(""))).expect(0, "");
}

#[test]
fn a_one_way_platform_is_jumped_through_and_not_fallen_through() {
    let tower = "-1,-1,-1\n-1,-1,-1\n2,2,-1\n-1,-1,-1\n1,1,1\n";
    let folder = Folder::new().with("tower.csv", tower);
    let run =
        |ends| folder.run(&format!("path tower.csv --solid tiles --one-way tiles=2 --json {ends}"));
    let up = run("--algo platforms --jump 2,0 --from 0,3 --to 0,0").row();
    assert_eq!([&up["path"], &up["moves"]], [&json!([[0.5, 3.5], [0.5, 1.5]]), &json!(["jump"])]);
    let down = run("--algo platforms --jump 0,0 --from 0,1 --to 0,3").row();
    assert_eq!(down["moves"], json!(["walk", "fall", "walk", "walk"]));
    run("--from 0,3 --to 0,0").expect(2, "--one-way is for --algo platforms");
}

#[test]
fn slow_work_shows_a_bar_on_a_terminal_and_nowhere_else() {
    // The level is a pipe, which its writer holds open until the bar has been drawn.
    let folder = Folder::new();
    let tool = env!("CARGO_BIN_EXE_cargo-thimble");
    let wait = "for try in $(seq 600); do grep -q Reading screen && break; sleep 0.1; done";
    let on_a_terminal = format!("({wait}; echo ...) | '{tool}' bake /dev/stdin -o out");
    let mut script = Command::new("script");
    script.args(["-qefc", &on_a_terminal, "screen"]).env("TERM", "xterm");
    assert!(
        Output::of(script.current_dir(folder.path("")))
            .expect(0, "")
            .stdout
            .contains("Reading the level")
    );

    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("(sleep 1.5; echo ...) | '{tool}' bake /dev/stdin -o out")]);
    assert_eq!(Output::of(shell.current_dir(folder.path(""))).expect(0, "").stderr, "");
}
