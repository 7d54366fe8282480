//! `path`.

use serde_json::json;

use crate::run::{Folder, MAP};

const TABLES: [&str; 4] = ["matrix", "indexed", "area", "compressed"];

#[test]
fn no_algorithm_slips_between_two_diagonal_walls_against_the_corner_rule() {
    let folder =
        Folder::new().with("level.map", "type octile\nheight 3\nwidth 3\nmap\n..@\n.@.\n@..\n");
    let searches = ["astar", "jps", "dijkstra", "bfs", "dfs", "greedy", "dstar", "hierarchy"];
    for algo in searches.into_iter().chain(TABLES) {
        for (corners, status) in
            [("never", "no_path"), ("one-open", "no_path"), ("always", "found")]
        {
            let command = format!(
                "path level.map --from 1,0 --to 2,1 --json --algo {algo} --corners {corners}"
            );
            let row = &folder.run(&command).expect(0, "").rows()[0];
            assert_eq!(row["status"], status, "{algo}");
        }
        let command = format!("path level.map --from 0,0 --to 1,1 --algo {algo}");
        folder.run(&command).expect(2, "the goal is in a wall");
    }
}

#[test]
fn a_radius_keeps_an_agent_out_of_narrow_doors() {
    let map = "type octile\nheight 3\nwidth 7\nmap\n...@...\n.......\n...@...\n";
    let folder = Folder::new().with("level.map", map);
    let run = |radius| {
        folder.run(&format!("path level.map --from 1,1 --to 5,1 --json --radius {radius}"))
    };
    assert_eq!(
        ["0.5", "0.6"].map(|radius| run(radius).rows()[0]["status"].clone()),
        ["found", "no_path"]
    );
    run("2").expect(2, "the start is in a wall, for an agent of radius 2");
    run("-1").expect(2, "a radius is a number of cells from 0 to 64");
}

#[test]
fn each_kind_of_query_has_its_own_answer_from_each_algorithm() {
    let folder = Folder::new();
    for algo in ["astar"].into_iter().chain(TABLES) {
        for (from, to, status, path, exit, message) in [
            ("0,0", "3,1", "found", json!([[0, 0], [1, 1], [2, 1], [3, 1]]), 0, ""),
            ("1,1", "1,1", "found", json!([[1, 1]]), 0, ""),
            ("0,0", "6,0", "no_path", json!([]), 0, ""),
            ("-1,0", "0,0", "invalid", json!([]), 2, "level.map: the start is off the map"),
            ("0,0", "0,65536", "invalid", json!([]), 2, "the goal is off the map"),
            ("2,0", "0,0", "invalid", json!([]), 2, "the start is in a wall"),
            ("0,0", "2,0", "invalid", json!([]), 2, "the goal is in a wall"),
        ] {
            let query = format!("path level.map --from {from} --to {to} --algo {algo} --json");
            let rows = folder.run(&query).expect(exit, message).rows();
            assert_eq!((&rows[0]["status"], &rows[0]["path"]), (&json!(status), &path), "{query}");
        }
    }
}

#[test]
fn the_options_choose_the_moves() {
    let length = |options| {
        Folder::new().run(&format!("path level.map --json {options}")).rows()[0]["path"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(length("--from 0,0 --to 1,1 --moves 4"), 3);
    assert_eq!(length("--from 1,0 --to 3,0"), 5);
    assert_eq!(length("--from 1,0 --to 3,0 --corners one-open"), 3);
}

#[test]
fn a_scenario_gets_a_row_for_each_query_and_a_bad_one_is_named_by_its_line() {
    let scenario = "version 1\n0 a 7 3 0 0 9 9 0\n0 a 7 3 0 0 1 0 1\n";
    let output = Folder::new().with("a.scen", scenario).run("path level.map --scen a.scen --json");
    let rows = output.expect(2, "a.scen:2: the goal is off the map").rows();
    assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), ["invalid", "found"]);
}

#[test]
fn a_map_that_is_cut_off_or_missing_is_named() {
    let folder = Folder::new().with("cut.map", &MAP[..MAP.len() - 8]);
    folder
        .run("path cut.map --from 0,0 --to 1,1")
        .expect(2, "cut.map:6: the map is cut short: it has 2 of its 3 rows");
    folder.run("path gone.map --from 0,0 --to 1,1").expect(2, "gone.map: ");
}

#[test]
fn the_picture_shows_level_search_and_path_and_keeps_a_name_as_text() {
    let folder = Folder::new().with("a&b.map", MAP);
    folder.run("path a&b.map --from 3,0 --to 4,0 --svg out.svg").expect(0, "");
    let svg = folder.read("out.svg");
    for part in
        ["<title>a&amp;b.map</title>", "M0 1h5v1h-5z", r#"d="M3 0h2v1h-2z""#, r#"points="3,0 4,0""#]
    {
        assert!(svg.contains(part), "{part} in {svg}");
    }
    folder.run("path a&b.map --from 2,0 --to 4,0 --svg out.svg").expect(2, "in a wall");
    assert_eq!(folder.read("out.svg"), svg);
}
