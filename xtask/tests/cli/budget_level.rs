//! What `budget --map` has no row for, on a public game level: whole fields, and labels with doors shut.

use std::fs;

use nav_core::{Cell, Grid, Moves};
use serde_json::Value;
use thimble_bake::{Level, Query, Scenario};
use thimble_tests::{data, grids};

use crate::run::{Output, number, project};

fn den312d() -> (Level, Vec<Query>) {
    let folder = data::folder("grids");
    (Level::read(folder.join("den312d.map")).unwrap(), Scenario::read(folder.join("den312d-32.scen")).unwrap().queries)
}

/// Runs a workload on some cells and then some baked data. Gives its row, and its busy cycles for each operation.
fn measure(name: &str, bin: &str, cells: impl Iterator<Item = Cell>, baked: &[u8]) -> (Value, u64) {
    let folder = project(bin, "piece = 5000");
    let cells = cells.flat_map(|cell| [cell.x, cell.y]).flat_map(u16::to_le_bytes);
    fs::write(folder.path(name), Vec::from_iter(cells.chain(baked.iter().copied()))).unwrap();
    let row = Output::of(folder.command("budget --json").env("THIMBLE_INPUT", folder.path(name))).expect(0, "").row();
    let busy = (number(&row, "total_cycles") - number(&row, "stall_cycles")) / number(&row, "operations");
    println!("{name}: {busy} busy cycles each, {row}");
    (row, busy)
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn fields_and_labels_with_doors_meet_their_targets_on_a_game_level() {
    let (level, queries) = den312d();
    let mut muddy = level.clone();
    // The puddles of the `weighted` workload.
    for cell @ Cell { x, y } in grids::all_cells(&level).filter(|&it| level.is_open(it)) {
        muddy.set_weight(cell, 1 + (u32::from(x / 4 * 7 + y / 4 * 13).pow(2) % 11 % 5) as u8);
    }
    let four = level.clone().with_moves(Moves::Four);
    let fields = [("plain", level.bake_grid(), 600_000), ("mud", muddy.bake_weighted_grid(), 1_000_000), ("four", four.bake_grid(), 300_000)];
    let sources = || queries.iter().step_by(8).map(|query| query.start);
    let are_met = fields.map(|(name, baked, most)| {
        let (row, busy) = measure(name, "level-field", sources(), &baked);
        busy <= most && number(&row, "ram_bytes") + number(&row, "stack_bytes") <= 15 * 1_024
    });

    let mut gated = level.clone();
    data::add_doors(&mut gated, &queries, 8);
    let doors = gated.doors().flat_map(|door| door.iter().copied().cycle().take(5));
    let cells = queries.iter().flat_map(|query| [query.start, query.goal]).chain(doors);
    let (_, busy) = measure("doors", "level-doors", cells, &gated.labels().bake().unwrap());
    assert_eq!((are_met, busy <= 18_000), ([true; 3], true));
}
