//! `crowd`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::run::Folder;

const ROOMS: &str =
    "type octile\nheight 4\nwidth 9\nmap\n....@..@.\n.@@.@..@.\n.......@.\n....@..@.\n";

const ALGOS: &str = "astar jps dijkstra bfs dfs greedy dstar hierarchy matrix indexed area compressed navmesh \
                     quadtree visibility corridors";

fn with_trips(trips: &[[u8; 4]]) -> Folder {
    let line = |[a, b, c, d]: &[u8; 4]| format!("0\tlevel.map\t9\t4\t{a}\t{b}\t{c}\t{d}\t0\n");
    let scenario = format!("version 1\n{}", String::from_iter(trips.iter().map(line)));
    Folder::new().with("level.map", ROOMS).with("level.scen", &scenario)
}

fn positions(row: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(row["positions"].clone()).unwrap()
}

#[test]
fn with_each_algorithm_agents_walk_an_eighth_of_a_cell_a_frame_to_their_goals() {
    let (folder, lines) = (
        with_trips(&[[0, 0, 6, 0], [5, 3, 0, 3], [8, 1, 8, 1]]),
        Vec::from_iter(ROOMS.lines().skip(4)),
    );
    for algo in ALGOS.split(' ') {
        let command =
            format!("crowd level.map --scen level.scen --avoid none --json --algo {algo}");
        let rows = folder.run(&command).expect(0, "").rows();
        assert_eq!(rows[0]["positions"], json!([[0.5, 0.5], [5.5, 3.5], [8.5, 1.5]]), "{algo}");
        let last = json!({"positions": [[6.5, 0.5], [0.5, 3.5], [8.5, 1.5]], "arrived": 3});
        assert!(rows.last() == Some(&last) && rows[rows.len() - 2]["arrived"] == 2, "{algo}");
        for [before, after] in rows.array_windows() {
            for ([x, y], [next_x, next_y]) in positions(before).into_iter().zip(positions(after)) {
                // On a mesh it touches the walls.
                let is_open = |by: [f64; 2]| {
                    lines[(y + by[1]) as usize].as_bytes()[(x + by[0]) as usize] == b'.'
                };
                let touched = [[-0.01, -0.01], [0.01, 0.01], [-0.01, 0.01], [0.01, -0.01]];
                assert!(touched.into_iter().any(is_open), "{algo}: {x},{y}");
                assert!((next_x - x).hypot(next_y - y) <= 0.135, "{algo}: {x},{y}");
            }
        }
    }
    folder.run("crowd level.map --scen level.scen").expect(0, "");
}

#[test]
fn it_gives_up_after_its_frames_and_says_who_is_late() {
    let folder = with_trips(&[[0, 0, 8, 0], [0, 2, 3, 2]]);
    let output = folder.run("crowd level.map --scen level.scen --frames 200 --json");
    let rows = output.expect(1, "agent 0 is at 6.50,0.50, bound for 8.50,0.50").rows();
    assert_eq!((rows.len(), &rows[199]["arrived"]), (200, &json!(1)));
    folder.run("crowd level.map --scen level.scen --frames 5").expect(1, "still on its way");
}

#[test]
fn seeded_agents_have_their_own_starts_and_goals_and_can_reach_them() {
    let folder = with_trips(&[]);
    let [rows, again] =
        [(); 2].map(|()| folder.run("crowd level.map --agents 27 --json").expect(0, "").rows());
    for row in [&rows[0], &rows[rows.len() - 1]] {
        assert_eq!(HashSet::<&Value>::from_iter(row["positions"].as_array().unwrap()).len(), 27);
    }
    assert_eq!(rows, again);
    folder.run("crowd level.map --agents 28").expect(2, "27 places to stand");
}

#[test]
fn bad_input_is_refused_before_any_frame_and_leaves_the_picture_whole() {
    for (trip, message) in [
        ([4, 0, 0, 0], "level.scen:2: the start is in a wall"),
        ([0, 0, 4, 0], "the goal is in a wall"),
    ] {
        let folder = with_trips(&[trip]).with("old.svg", "old");
        for algo in ALGOS.split(' ') {
            let command =
                format!("crowd level.map --scen level.scen --json --svg old.svg --algo {algo}");
            assert!(folder.run(&command).expect(2, message).stdout.is_empty());
        }
        assert_eq!(folder.read("old.svg"), "old");
    }
    let folder = with_trips(&[[0; 4]; 10_001]);
    folder.run("crowd level.map --scen level.scen").expect(2, "at most 10000 agents");
    folder.run("crowd level.map --agents 0").expect(2, "--agents");
    folder.run("crowd level.map --agents 1 --svg level.map").expect(2, "is an input");
}

#[test]
fn the_picture_moves_each_agent_through_the_positions_of_its_frames() {
    let folder = with_trips(&[[0, 0, 6, 0], [5, 3, 0, 3]]);
    let rows =
        folder.run("crowd level.map --scen level.scen --json --svg out.svg").expect(0, "").rows();
    let text = folder.read("out.svg");
    let picture = roxmltree::Document::parse(&text).unwrap();
    let motions = Vec::from_iter(picture.descendants().filter(|node| node.has_tag_name("animate")));
    assert_eq!(motions.len(), 4);
    for (index, motion) in motions.iter().enumerate() {
        let numbers = |name| {
            Vec::from_iter(
                motion
                    .attribute(name)
                    .unwrap()
                    .trim_end_matches('s')
                    .split(';')
                    .map(|it| it.parse::<f64>().unwrap()),
            )
        };
        let (values, times, seconds) = (numbers("values"), numbers("keyTimes"), numbers("dur")[0]);
        assert!(values.len() == times.len() && values.len() < rows.len() / 3);
        for (frame, row) in rows.iter().enumerate() {
            let time = frame as f64 / 60.0 / seconds;
            let key = times.partition_point(|&it| it <= time) - 1;
            let share = (time - times[key]) / (times[key + 1] - times[key]);
            let shown = values[key] + share * (values[key + 1] - values[key]);
            assert!((shown - positions(row)[index / 2][index % 2]).abs() < 0.03, "{frame}");
        }
    }
}

/// The least distance between two agents in any frame.
fn closest(rows: &[Value]) -> f64 {
    let gaps = |points: Vec<[f64; 2]>| {
        let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs
            .map(|(a, b)| (points[a][0] - points[b][0]).hypot(points[a][1] - points[b][1]))
            .fold(f64::MAX, f64::min)
    };
    rows.iter().map(positions).map(gaps).fold(f64::MAX, f64::min)
}

#[test]
fn agents_that_avoid_each_other_keep_apart_and_arrive() {
    let folder = with_trips(&[[0, 0, 6, 3], [6, 3, 0, 0], [5, 0, 1, 3], [1, 3, 5, 0]]);
    let run =
        |options: &str| folder.run(&format!("crowd level.map --scen level.scen --json {options}"));
    assert!(closest(&run("--avoid none").expect(0, "").rows()) < 0.3);
    for algo in ["astar", "jps", "labels", "dijkstra", "hierarchy", "compressed", "area"] {
        let rows = run(&format!("--avoid tiles --algo {algo}")).expect(0, "").rows();
        assert_eq!(
            rows[rows.len() - 1]["positions"],
            json!([[6.5, 3.5], [0.5, 0.5], [1.5, 3.5], [5.5, 0.5]])
        );
        assert!(closest(&rows) > 0.6, "{algo}");
    }
    for algo in ["astar", "compressed", "visibility", "navmesh"] {
        assert!(
            closest(&run(&format!("--avoid bodies --algo {algo}")).expect(0, "").rows()) > 0.55,
            "{algo}"
        );
    }
    run("--avoid tiles --algo navmesh").expect(2, "from cell to cell");
}

#[test]
fn on_tiles_a_shared_start_is_refused_and_a_shared_goal_is_named() {
    let command = "crowd level.map --scen level.scen --avoid tiles --frames 300";
    with_trips(&[[0, 0, 6, 0], [0, 0, 5, 0]]).run(command).expect(2, "the same start");
    with_trips(&[[0, 0, 6, 0], [0, 3, 6, 0]]).run(command).expect(1, "others have the same goal");
}
