//! `budget --map`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run::{Folder, Output, check_calibration, number};

/// The output, its row and its `frames.csv`. The build is kept for the next run of the tests.
fn measure(folder: &Folder, options: &str) -> (Output, Value, std::path::PathBuf) {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("map");
    let mut command =
        folder.command(&format!("budget --map level.map --scen level.scen --json {options}"));
    let output = Output::of(command.env("CARGO_TARGET_DIR", &target)).expect(0, "");
    let row = output.rows().remove(0);
    (output, row, target.join("thimble/frames.csv"))
}

#[test]
fn a_level_is_sized_and_measured_and_game_levels_meet_their_targets() {
    let folder =
        Folder::new().with("level.scen", "version 1\n0 a 7 3 0 0 6 2 0\n0 a 7 3 0 0 6 0 0\n");
    let (output, row, _) = measure(&folder, "--algo astar");
    output.expect(0, "declare GridSearch<{ 7 * 3 }, ");
    assert_eq!(number(&row, "operations"), 2);
    for algo in ["bfs", "dstar", "hierarchy", "navmesh", "quadtree", "platforms --jump 1,1"] {
        assert_eq!(number(&measure(&folder, &format!("--algo {algo}")).1, "operations"), 2);
    }
    // Six moves to the far corner, and one look-up that finds no path.
    for algo in ["matrix", "indexed"] {
        let (_, row, _) = measure(&folder, &format!("--algo {algo}"));
        assert!(
            number(&row, "operations") == 7 && number(&row, "worst_piece_cycles") <= 90,
            "{row}"
        );
    }

    let Some(grids) = thimble_tests::data::folder("grids") else { return };
    fs::copy(grids.join("den312d.map"), folder.path("level.map")).unwrap();
    fs::copy(grids.join("den312d-32.scen"), folder.path("level.scen")).unwrap();
    let checksums = [("--algo astar", 200_000), ("--tiles", 260_000)].map(|(options, cycles)| {
        let (_, row, frames) = measure(&folder, options);
        assert!(number(&row, "total_cycles") <= 32 * cycles, "{row}");
        assert!(number(&row, "ram_bytes") + number(&row, "stack_bytes") <= 12 * 1_024, "{row}");
        assert!(number(&row, "code_bytes") <= 3 * 1_024, "{row}");
        check_calibration(&frames, &row);
        number(&row, "checksum")
    });
    assert_eq!(checksums[0], checksums[1]);

    let ram = |row: &Value| number(row, "ram_bytes") + number(row, "stack_bytes");
    let (_, row, frames) = measure(&folder, "--algo jps");
    assert!(number(&row, "total_cycles") <= 32 * 70_000 && ram(&row) <= 3 * 1_024, "{row}");
    check_calibration(&frames, &row);

    for (algo, cycles) in [("compressed", 300), ("area", 400)] {
        let (_, row, frames) = measure(&folder, &format!("--algo {algo}"));
        assert!(number(&row, "worst_piece_cycles") <= cycles && row["ram_bytes"] == 0, "{row}");
        check_calibration(&frames, &row);
    }

    let meshes = grids.with_file_name("meshes");
    let queries = fs::read_to_string(meshes.join("scene_mp_2p_01.mesh.scen")).unwrap();
    let queries = Vec::from_iter(queries.lines().skip(1).step_by(100));
    fs::write(folder.path("level.scen"), queries.join("\n")).unwrap();
    fs::copy(meshes.join("scene_mp_2p_01.mesh"), folder.path("level.map")).unwrap();
    let (_, row, frames) = measure(&folder, "--algo navmesh");
    assert!(number(&row, "worst_piece_cycles") <= 5_000, "{row}");
    check_calibration(&frames, &row);

    // Every fiftieth query, back from the longest.
    let queries = fs::read_to_string(grids.join("brc202d.map.scen")).unwrap();
    let queries = queries.lines().skip(1).collect::<Vec<_>>().into_iter().rev().step_by(50);
    fs::write(folder.path("level.scen"), queries.collect::<Vec<_>>().join("\n")).unwrap();
    fs::copy(grids.join("brc202d.map"), folder.path("level.map")).unwrap();
    assert!(ram(&measure(&folder, "--algo jps").1) <= 32 * 1_024);
}

#[test]
fn a_level_too_large_for_the_board_and_a_bad_query_are_refused_before_any_build() {
    let map = format!(
        "type octile\nheight 600\nwidth 600\nmap\n{}",
        format!("{}\n", ".".repeat(600)).repeat(600)
    );
    let folder = Folder::new().with("large.map", &map).with("a.scen", "0 a 600 600 0 0 9 9 0");
    folder
        .run("budget --map large.map --scen a.scen")
        .expect(3, "bytes of RAM, and the rp2040 has 262,144");
    folder
        .run("budget --map level.map --scen a.scen")
        .expect(2, "a.scen:1: the goal is off the map");
}
