//! The library's own workloads and public game levels, on the RP2040.

#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "cli/run.rs"]
mod run;

use std::fs;
use std::path::Path;

use serde_json::Value;
use thimble_tests::data;

use crate::run::{FIRMWARE_TARGET, Folder, Output, checkout, number};

#[derive(Debug, serde::Deserialize)]
struct Frame {
    workload: String,
    credits: u64,
    credits_spent: u64,
    cycles: u64,
    stall_cycles: u64,
}

impl Frame {
    fn busy(&self) -> u64 {
        self.cycles - self.stall_cycles
    }
}

fn busy(row: &Value) -> u64 {
    number(row, "total_cycles") - number(row, "stall_cycles")
}

fn ram(row: &Value) -> u64 {
    number(row, "ram_bytes") + number(row, "stack_bytes")
}

/// Checks that the workload has frames that spend their whole budget, and that each is busy for 60%
/// to 100% as many cycles.
#[track_caller]
fn check_calibration(target: &Path, row: &Value) {
    let mut frames = frames(target, row);
    frames.retain(|frame| frame.credits_spent >= frame.credits);
    assert!(!frames.is_empty(), "{row}");
    for frame in &frames {
        let allowed = frame.credits * 6 / 10..=frame.credits + number(row, "worst_piece_cycles");
        assert!(allowed.contains(&frame.busy()), "{frame:?}");
    }
}

/// Its 64 agents stand for 64 frames, and then walk. In a third of those frames, or more, none comes to a cell or turns.
fn check_crowd(frames: &[Frame]) {
    let timed = Vec::from_iter(frames.iter().filter(|frame| frame.credits_spent > 0));
    let is_priced =
        |it: &&Frame| (it.credits_spent * 6 / 10..=it.credits_spent * 21 / 20).contains(&it.busy());
    assert!(timed.len() == 256 && timed.iter().all(is_priced), "{timed:?}");
    let mut each = Vec::from_iter(timed.iter().map(|frame| frame.busy().div_ceil(64)));
    each[64..].sort_unstable();
    assert!(each[..64].iter().all(|&cycles| cycles <= 30) && each[64 + 64] <= 100, "{each:?}");
}

fn frames(target: &Path, row: &Value) -> Vec<Frame> {
    let mut csv = csv::Reader::from_path(target.join("thimble/frames.csv")).unwrap();
    let frames = csv.deserialize::<Frame>().map(Result::unwrap);
    frames.filter(|frame| row["workload"] == *frame.workload).collect()
}

#[test]
fn our_workloads_keep_their_budgets_with_calibrated_credits_and_the_same_figures_twice() {
    let budget = |options: &str| {
        let mut command = Folder::new().command(&format!("budget --json {options}"));
        Output::of(command.current_dir(checkout(""))).expect(0, "")
    };
    let output = budget("--all");
    // CI goes on to hold these to the figures on record, which suit only its own compiler.
    fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/rp2040.json"), &output.stdout).unwrap();
    let rows = output.rows();
    for row in &rows {
        if row["workload"] == "crowd" {
            // Its moving is done whatever the budget, so it has no piece, and no frame runs out.
            check_crowd(&frames(&checkout("target"), row));
            continue;
        } else if row["workload"] == "reach-plain" {
            // It is what `reach` is held against, and cannot pause.
            assert!(row["ok"] == true, "{row}");
            continue;
        } else if row["workload"] == "chess" {
            // A call of its rules cannot pause, and its price is for a crowded board, so other frames end early.
            let frames = frames(&checkout("target"), row);
            let is_priced = |it: &Frame| it.busy() <= it.credits_spent * 11 / 10;
            assert!(row["ok"] == true && frames.iter().all(is_priced), "{row}");
            continue;
        } else if ["guards", "guards-256", "chasers", "tiles", "bodies"]
            .map(Value::from)
            .contains(&row["workload"])
        {
            // Each times whole frames of a crowd, and so has no piece either.
            let spent: u64 =
                frames(&checkout("target"), row).iter().map(|it| it.credits_spent).sum();
            assert!(
                row["ok"] == true && (spent * 6 / 10..=spent * 21 / 20).contains(&busy(row)),
                "{spent} for {row}"
            );
            assert!(
                row["workload"] != "bodies" || busy(row) <= 10_000 * number(row, "operations"),
                "{row}"
            );
            continue;
        }
        // The colony's costliest call is a whole tick of its behaviour tree.
        let piece = match row["workload"].as_str() {
            Some("boids-f32") => 9_000,
            Some("colony") => 7_000,
            _ => 5_000,
        };
        assert!(row["ok"] == true && number(row, "worst_piece_cycles") <= piece, "{row}");
        check_calibration(&checkout("target"), row);
    }
    // With no trace, no name of a method or a condition is left in the image.
    let guard = rows.iter().find(|row| row["workload"] == "htn-guard").unwrap();
    assert!(number(guard, "data_bytes") < 64 && busy(guard) <= 6_000 * number(guard, "operations"));
    let minimax = rows.iter().find(|row| row["workload"] == "minimax").unwrap();
    assert!(number(minimax, "frames") <= 25, "{minimax}");
    assert_eq!(budget("--only astar").rows(), rows[..1]);
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn game_levels_meet_their_targets() {
    let (folder, grids, meshes) = (Folder::new(), data::folder("grids"), data::folder("meshes"));
    let measure = |options: &str| {
        let row = folder.measure_map(options).row();
        check_calibration(&checkout(FIRMWARE_TARGET), &row);
        row
    };
    fs::copy(grids.join("den312d.map"), folder.path("level.map")).unwrap();
    fs::copy(grids.join("den312d-32.scen"), folder.path("level.scen")).unwrap();
    let checksums = [("--algo astar", 200_000), ("--tiles", 260_000)].map(|(options, cycles)| {
        let row = measure(options);
        assert!(busy(&row) <= 32 * cycles && ram(&row) <= 12 * 1_024, "{row}");
        assert!(number(&row, "code_bytes") <= 3_328, "{row}");
        number(&row, "checksum")
    });
    assert_eq!(checksums[0], checksums[1]);

    let row = measure("--algo jps");
    assert!(busy(&row) <= 32 * 70_000 && ram(&row) <= 3 * 1_024, "{row}");
    let row = folder.measure_map("--algo labels").row();
    assert!(busy(&row) <= 32 * 6_200 && ram(&row) <= 2 * 1_024, "{row}");
    assert!(number(&row, "code_bytes") <= 5_000 && number(&row, "data_bytes") <= 32_000, "{row}");
    for (algo, cycles) in [("compressed", 300), ("area", 400)] {
        let row = measure(&format!("--algo {algo}"));
        assert!(number(&row, "worst_piece_cycles") <= cycles && row["ram_bytes"] == 0, "{row}");
    }

    let queries = fs::read_to_string(meshes.join("scene_mp_2p_01.mesh.scen")).unwrap();
    let queries = Vec::from_iter(queries.lines().skip(1).step_by(100));
    fs::write(folder.path("level.scen"), queries.join("\n")).unwrap();
    fs::copy(meshes.join("scene_mp_2p_01.mesh"), folder.path("level.map")).unwrap();
    let row = measure("--algo navmesh");
    println!("scene_mp_2p_01: {row}");
    assert!(number(&row, "worst_piece_cycles") <= 5_000, "{row}");

    // Every fiftieth query, back from the longest.
    let queries = fs::read_to_string(grids.join("brc202d.map.scen")).unwrap();
    let queries = queries.lines().skip(1).collect::<Vec<_>>().into_iter().rev().step_by(50);
    fs::write(folder.path("level.scen"), queries.collect::<Vec<_>>().join("\n")).unwrap();
    fs::copy(grids.join("brc202d.map"), folder.path("level.map")).unwrap();
    let row = folder.measure_map("--algo jps").row();
    println!("brc202d: {row}");
    assert!(ram(&row) <= 32 * 1_024);
    let row = folder.measure_map("--algo labels").row();
    println!("brc202d: {row}");
    assert!(busy(&row) <= 12_300 * number(&row, "operations"), "{row}");
    assert!(number(&row, "data_bytes") <= 750_000, "{row}");
}
