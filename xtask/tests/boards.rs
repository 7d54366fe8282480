//! `budget` on the boards that need an emulator installed, and on those that are only built.

#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "cli/run.rs"]
mod run;

use std::fs;
use std::path::Path;

use crate::run::{Folder, Output, frames, number, project};

#[test]
fn a_known_loop_stack_frame_and_statics_measure_as_they_should() {
    // A turn is two instructions. In IWRAM, that is one cycle to count and three to branch. From the
    // cartridge, each 16-bit fetch takes two cycles, and the first after a branch four.
    for (board, limits, turn) in [
        ("cortex-m7", "", 2),
        ("riscv32", "", 2),
        ("gba", "gba.iwram = ['thimble_harness::work']", 4),
        ("gba", "", 10),
    ] {
        let folder = project("known", limits);
        let row = &folder.run(&format!("budget --json --board {board}")).expect(0, "").rows()[0];
        let frames = frames(&folder.path("target/thimble/frames.csv"));
        let (short, long) = (frames[0].2, frames[1].2);
        assert!(
            short.abs_diff(1_000 * turn) < 60 && long - short == 4_999_000 * turn,
            "{board}: {frames:?}"
        );
        let sizes = ["stack_bytes", "data_bytes", "ram_bytes"].map(|field| number(row, field));
        assert!(matches!(sizes, [4_096..=4_400, 2_950..=3_050, 500..=600]), "{row}");
    }
}

#[test]
fn each_way_of_failing_is_reported_as_that_on_each_board() {
    for board in ["gba", "cortex-m7", "riscv32"] {
        for (bin, status, message) in [
            ("spins", 1, "hangs: no frame ended"),
            ("faults", 1, "faults: "),
            ("recurses", 1, "overflows its stack"),
            ("panics", 1, "panics at src/bin/panics.rs"),
            ("differs", 1, "gives other answers on the host"),
            ("huge", 3, "does not fit the board"),
        ] {
            let output = project(bin, "").run(&format!("budget --board {board}"));
            let table = output.expect(status, &format!("workload `guard` {message}")).stdout;
            assert!(table.contains(if status == 3 { "DOES NOT FIT" } else { "FAILED" }), "{table}");
        }
    }
    project("known", "gba.iwram = ['SCRATCH', 'nav_core']")
        .run("budget --board gba")
        .expect(2, "`iwram` names `nav_core`, and there is no such");
}

#[test]
fn the_big_endian_board_notices_an_answer_that_depends_on_byte_order() {
    project("byte-order", "")
        .run("budget --board mips")
        .expect(1, "gives other answers on the host");
}

#[test]
fn a_board_that_is_not_run_gives_sizes_and_says_so() {
    for board in ["psx", "psp", "ds", "3ds", "wasm"] {
        let folder = project("statics", "flash = 1");
        let row = &folder.run(&format!("budget --json --board {board}")).expect(0, "").rows()[0];
        assert!(
            row["run"] == false && row["checksum"].is_null() && row["stack_bytes"].is_null(),
            "{row}"
        );
        assert!(number(row, "ram_bytes") > 9_000 && number(row, "data_bytes") < 256, "{row}");
        assert!(folder.run(&format!("budget --board {board}")).stdout.contains("| not run |"));
    }
}

#[test]
fn jump_point_search_crosses_a_game_level_on_the_gba_within_its_target() {
    let Some(grids) = thimble_tests::data::folder("grids") else { return };
    let folder = Folder::new();
    fs::copy(grids.join("den312d.map"), folder.path("level.map")).unwrap();
    fs::copy(grids.join("den312d-32.scen"), folder.path("level.scen")).unwrap();
    let [cartridge, iwram] = ["", " --iwram"].map(|option| {
        let mut command = folder.command(&format!(
            "budget --map level.map --scen level.scen --algo jps --board gba --json{option}"
        ));
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("map"));
        let row = Output::of(&mut command).expect(0, "").rows().remove(0);
        assert!(number(&row, "worst_frame_cycles") <= 28_089, "{row}");
        number(&row, "total_cycles") / 32
    });
    assert!(cartridge <= 180_000 && iwram < cartridge * 3 / 4, "{cartridge}, {iwram}");
}
