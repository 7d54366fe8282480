//! `budget --map`.

use crate::run::{Folder, number};

#[test]
fn a_level_is_sized_and_measured_with_credits_that_fit() {
    let folder =
        Folder::new().with("level.scen", "version 1\n0 a 7 3 0 0 6 2 0\n0 a 7 3 0 0 6 0 0\n");
    let row = folder.measure_map("--algo astar").expect(0, "declare GridSearch<{ 7 * 3 }, ").row();
    assert!(number(&row, "operations") == 2 && number(&row, "credits_that_fit") > 0, "{row}");
    let in_ram = folder.measure_map("--algo astar --in-ram").row();
    assert!(number(&in_ram, "stall_cycles") < number(&row, "stall_cycles") / 2, "{in_ram}");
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
