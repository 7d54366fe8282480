//! `budget --map`.

use crate::run::{FIRMWARE_TARGET, Folder, Output, checkout, number};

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
fn capacities_do_not_depend_on_the_queries_that_are_timed() {
    let keep = std::fs::read_to_string(checkout("examples/workloads/levels/keep.map")).unwrap();
    let folder = Folder::new().with("level.map", &keep).with("level.scen", "0 a 64 48 2 2 3 2 0");
    let one_step = folder.measure_map("--algo jps").expect(0, "20% above").row();
    let mut command = folder.command("budget --map level.map --algo jps --json");
    let seeded = Output::of(command.env("CARGO_TARGET_DIR", checkout(FIRMWARE_TARGET)));
    let seeded = seeded.expect(0, "").row();
    assert!(one_step["queries"] == 1 && one_step["length"] == 1.0, "{one_step}");
    assert!(seeded["queries"] == 32 && seeded["length"].as_f64() > Some(20.0), "{seeded}");
    assert_eq!(one_step["declare"], seeded["declare"]);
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
