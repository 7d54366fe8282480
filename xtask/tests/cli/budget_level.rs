//! What `budget --map` has no row for, on a public game level: whole fields, weighted paths, and labels with doors shut.

use std::fs;

use nav_core::{Cell, Moves};
use serde_json::Value;
use thimble_bake::{Level, Query, Scenario};
use thimble_tests::data;

use crate::run::{Output, number, project};

fn den312d() -> (Level, Vec<Query>) {
    let folder = data::folder("grids");
    (
        Level::read(folder.join("den312d.map")).unwrap(),
        Scenario::read(folder.join("den312d-32.scen")).unwrap().queries,
    )
}

/// Runs a workload on some cells and then some baked data. Gives its row, and its busy cycles for each operation.
fn measure(name: &str, bin: &str, cells: impl Iterator<Item = Cell>, baked: &[u8]) -> (Value, u64) {
    let folder = project(bin, "piece = 5000");
    let cells = cells.flat_map(|cell| [cell.x, cell.y]).flat_map(u16::to_le_bytes);
    fs::write(folder.path(name), Vec::from_iter(cells.chain(baked.iter().copied()))).unwrap();
    let row = Output::of(folder.command("budget --json").env("THIMBLE_INPUT", folder.path(name)))
        .expect(0, "")
        .row();
    let busy =
        (number(&row, "total_cycles") - number(&row, "stall_cycles")) / number(&row, "operations");
    println!("{name}: {busy} busy cycles each, {row}");
    (row, busy)
}

/// With the puddles of the `weighted` workload.
fn muddied(mut level: Level) -> Level {
    for cell @ Cell { x, y } in Vec::from_iter(level.open_cells()) {
        level.set_weight(cell, 1 + (u32::from(x / 4 * 7 + y / 4 * 13).pow(2) % 11 % 5) as u8);
    }
    level
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn on_a_game_level_fields_keep_their_speed_and_memory() {
    let (level, queries) = den312d();
    let sources = || queries.iter().step_by(8).map(|query| query.start);
    let fields = [
        ("plain", level.bake_grid(), 600_000),
        ("mud", muddied(level.clone()).bake_weighted_grid(), 1_000_000),
        ("four", level.clone().with_moves(Moves::Four).bake_grid(), 300_000),
    ];
    for (name, baked, most) in fields {
        let (row, busy) = measure(name, "level-field", sources(), &baked);
        assert!(
            busy <= most && number(&row, "ram_bytes") + number(&row, "stack_bytes") <= 15 * 1_024,
            "{name}"
        );
    }
    assert!(measure("distances", "level-distances", sources(), &level.bake_grid()).1 <= 750_000);
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn on_a_game_level_weighted_paths_keep_their_speed() {
    let (level, queries) = den312d();
    let (level, ends) =
        (muddied(level), || queries.iter().flat_map(|query| [query.start, query.goal]));
    assert!(measure("compact", "level-compact", ends(), &level.bake_weighted_grid()).1 <= 650_000);
    assert!(measure("forward", "level-forward", ends(), &level.bake_weighted_grid()).1 <= 950_000);
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn on_a_game_level_labels_with_doors_keep_their_speed() {
    let (mut level, queries) = den312d();
    data::add_doors(&mut level, &queries, 8);
    let doors = level.doors().flat_map(|door| door.iter().copied().cycle().take(5));
    let cells = queries.iter().flat_map(|query| [query.start, query.goal]).chain(doors);
    assert!(measure("doors", "level-doors", cells, &level.labels().bake().unwrap()).1 <= 18_000);
}
