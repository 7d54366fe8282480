//! `budget` where it needs an emulator installed or a long build: on the other boards, with a
//! profile, and with each algorithm's firmware for a level.

#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "cli/run.rs"]
mod run;

use std::fs;

use serde_json::Value;

use crate::run::{FIRMWARE_TARGET, Folder, Output, checkout, number, project};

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
        let frames = folder.frames();
        let (short, long) = (frames[0].cycles, frames[1].cycles);
        assert!(
            short.abs_diff(1_000 * turn) < 60 && long - short == 4_999_000 * turn,
            "{board}: {frames:?}"
        );
        let sizes = ["stack_bytes", "data_bytes", "ram_bytes"].map(|field| number(row, field));
        assert!(row["stall_cycles"].is_null());
        assert!(matches!(sizes, [4_096..=4_400, 2_950..=3_050, 500..=600]), "{row}");
    }
}

#[test]
fn a_stack_frame_that_is_never_written_counts_in_full_on_each_board_wherever_its_code_lies() {
    for board in ["gba", "cortex-m7", "riscv32"] {
        for keys in ["", "in_ram = ['.text']"] {
            let row = project("unwritten", keys)
                .run(&format!("budget --json --board {board}"))
                .expect(0, "")
                .row();
            assert!((6_000..6_250).contains(&number(&row, "stack_bytes")), "{row}");
            assert_eq!(number(&row, "ram_bytes") == 0, keys.is_empty(), "{row}");
        }
    }
}

#[test]
fn a_profile_names_the_costly_function_and_the_call_whose_price_is_too_low() {
    let folder = project("priced", "");
    let plain = folder.run("budget --json").expect(0, "").row();
    let mut row = folder.run("budget --json --profile").expect(0, "").row();
    let profile = row.as_object_mut().unwrap().remove("profile").unwrap();
    assert_eq!(row, plain);

    let [fair, cheap] = &profile["calls"].as_array().unwrap()[..] else { panic!("{profile}") };
    let busy = |it: &Value| number(it, "cycles") - number(it, "stall_cycles");
    for (call, line, credits) in [(fair, 13, 3_000), (cheap, 14, 300)] {
        assert!(call["place"].as_str().unwrap().ends_with(&format!("priced.rs:{line}")), "{call}");
        assert_eq!([number(call, "calls"), number(call, "credits")], [200, 200 * credits]);
        assert_eq!(call["underpriced"], credits == 300);
    }
    assert_eq!(
        busy(fair) + busy(cheap),
        number(&row, "total_cycles") - number(&row, "stall_cycles")
    );

    let functions = profile["functions"].as_array().unwrap();
    let all: u64 = functions.iter().map(|it| number(it, "cycles")).sum();
    assert!(all.abs_diff(number(&row, "total_cycles")) < all / 100, "{profile}");
    assert!(
        functions[0]["name"] == "priced::hash" && busy(&functions[0]) > all * 9 / 10,
        "{profile}"
    );
    assert_eq!(functions[0]["inlined"][0]["name"], "priced::stir");

    let table = folder.run("budget --profile").expect(0, "").stdout;
    for text in [table, folder.read("target/thimble/budget.html")] {
        assert!(
            text.contains("priced::hash") && text.contains("priced.rs:14 is too low"),
            "{text}"
        );
        assert!(!text.contains("priced.rs:13 is too low"));
    }
}

#[test]
fn each_board_finds_the_credits_that_fit_and_a_price_that_is_too_low() {
    for board in ["gba", "cortex-m7", "riscv32"] {
        let run = |keys: &str, options: &str| {
            let folder = project("priced", &format!("frame = 25_000\n{keys}"));
            folder.run(&format!("budget --json --board {board}{options}"))
        };
        let row = run("", " --profile").expect(1, "credits a frame fit").row();
        run(&format!("credits = {}", number(&row, "credits_that_fit")), "").expect(0, "");
        let (calls, functions) = (&row["profile"]["calls"], &row["profile"]["functions"]);
        assert!(calls[0]["underpriced"] == false && calls[1]["underpriced"] == true, "{row}");
        if board == "gba" {
            let (hash, all) = (number(&functions[0], "cycles"), number(&row, "total_cycles"));
            assert!(
                functions[0]["name"] == "priced::hash" && (all * 19 / 20..=all).contains(&hash),
                "{row}"
            );
        }
    }
}

#[test]
fn each_way_of_failing_is_reported_as_that_on_each_board() {
    for board in ["gba", "cortex-m7", "riscv32"] {
        for (bin, status, message) in [
            ("spins", 1, "hangs: no frame ended"),
            ("faults", 1, "faults: "),
            ("recurses", 1, "overflows its stack"),
            ("leaps", 1, "overflows its stack"),
            ("panics", 1, "panics at "),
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
        .expect(2, "`nav_core` is to go to RAM, and there is no such");
}

#[test]
fn each_kind_of_firmware_for_a_level_answers_its_queries() {
    let folder =
        Folder::new().with("level.scen", "version 1\n0 a 7 3 0 0 6 2 0\n0 a 7 3 0 0 6 0 0\n");
    let rows = folder.measure_map("--algo all").expect(0, "platforms is left out").rows();
    assert_eq!(rows.len(), 17);
    for row in &rows {
        assert!(row["ok"] == true && row["queries"] == 2, "{row}");
        // A table makes six moves to the far corner, and one look-up that finds no path.
        let is_table = row["declare"].as_array().unwrap().is_empty();
        assert_eq!(number(row, "operations"), if is_table { 7 } else { 2 }, "{row}");
        if row["workload"] == "matrix" || row["workload"] == "indexed" {
            assert!(number(row, "worst_piece_cycles") <= 90, "{row}");
        }
    }
    assert_eq!(number(&folder.measure_map("--algo platforms --jump 1,1").row(), "operations"), 2);
}

#[test]
fn a_comparison_on_a_level_with_weights_and_a_teleporter_has_only_what_honours_both() {
    let folder = Folder::new().with("level.map", run::VAULT);
    let mut command = folder.command("budget --map level.map --algo all --cost-property cost");
    command.args(["--solid", "Walls"]).env("CARGO_TARGET_DIR", checkout(FIRMWARE_TARGET));
    let table = Output::of(&mut command).expect(0, "jps is left out: the level has").stdout;
    let length = |algo: &str| {
        let row = table.lines().find(|line| line.starts_with(&format!("| {algo} ")))?;
        row.split('|').nth(6)
    };
    assert!(["jps", "navmesh", "visibility"].iter().all(|algo| length(algo).is_none()), "{table}");
    for algo in ["astar", "dstar", "matrix", "indexed", "compressed"] {
        assert!(length(algo).is_some() && length(algo) == length("dijkstra"), "{table}");
    }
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
fn turn_based_games_meet_their_targets_from_the_gba_s_cartridge() {
    let names = ["reach", "reach-plain", "fov", "skirmish"];
    let options = names.map(|name| format!("--only {name}")).join(" ");
    let mut command = Folder::new().command(&format!("budget --json --board gba {options}"));
    let rows = Output::of(command.current_dir(checkout(""))).expect(0, "").rows();
    let row = |name: &str| rows.iter().find(|row| row["workload"] == name).unwrap();
    let [reach, plain, fov, skirmish] =
        names.map(|name| number(row(name), "total_cycles") / number(row(name), "operations"));
    assert_eq!(row("reach")["checksum"], row("reach-plain")["checksum"]);
    assert!(reach <= plain.min(25_000) && fov <= 20_000 && skirmish <= 3_000_000, "{rows:?}");
    assert!(number(row("skirmish"), "worst_frame_cycles") <= 28_089, "{rows:?}");
}

#[test]
fn no_piece_of_an_opponent_grows_with_the_moves_and_chess_fits_the_gba() {
    project("wide-game", "piece = 5000").run("budget").expect(0, "");
    let row =
        project("chess-rules", "piece = 13_000").run("budget --json --profile").expect(0, "").row();
    println!("{:#}", row["profile"]["calls"]);
    // Its limits are a tenth of a frame, 20 KiB of flash and 16 KiB of RAM.
    let mut command = Folder::new().command("budget --board gba --only chess");
    println!("{}", Output::of(command.current_dir(checkout(""))).expect(0, "").stdout);
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn jump_point_search_crosses_a_game_level_on_the_gba_within_its_target() {
    let grids = thimble_tests::data::folder("grids");
    let folder = Folder::new();
    fs::copy(grids.join("den312d.map"), folder.path("level.map")).unwrap();
    fs::copy(grids.join("den312d-32.scen"), folder.path("level.scen")).unwrap();
    let [cartridge, iwram] = ["", " --iwram"].map(|option| {
        let row = folder.measure_map(&format!("--algo jps --board gba{option}")).row();
        assert!(number(&row, "worst_frame_cycles") <= 28_089, "{row}");
        number(&row, "total_cycles") / 32
    });
    assert!(cartridge <= 180_000 && iwram < cartridge * 3 / 4, "{cartridge}, {iwram}");
}
