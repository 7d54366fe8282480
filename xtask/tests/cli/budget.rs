//! `budget`, on firmware whose figures are known.

use std::fs;

use object::{Object, ObjectSymbol};

use crate::run::{FIRMWARE_TARGET, Folder, Output, checkout, number, project};

#[test]
fn a_known_loop_stack_frame_and_statics_measure_as_they_should() {
    let folder = project("known", "");
    let row = &folder.run("budget --json").expect(0, "").rows()[0];
    // A turn is one cycle to count and two to branch. The rest is for entering the loop.
    let frames = folder.frames();
    let [short, long] = &frames[..] else { panic!("{frames:?}") };
    assert!((3_000..=3_020).contains(&short.busy()) && long.busy() - short.busy() == 4_999_000 * 3);
    assert_eq!(
        ["frames", "total_cycles", "worst_frame_cycles", "worst_piece_cycles"]
            .map(|it| number(row, it)),
        [2, short.cycles + long.cycles, long.cycles, long.busy()]
    );
    let sizes =
        ["stack_bytes", "data_bytes", "ram_bytes", "code_bytes"].map(|field| number(row, field));
    assert!(matches!(sizes, [4_096..=4_300, 2_950..=3_050, 500..=504, 1..=400]), "{row}");
}

#[test]
fn a_stack_frame_that_is_never_written_counts_in_full() {
    let row = project("unwritten", "").run("budget --json").expect(0, "").row();
    assert!((6_000..6_250).contains(&number(&row, "stack_bytes")), "{row}");
}

#[test]
fn a_limit_of_each_kind_holds_at_its_figure_and_breaks_one_below() {
    let row = &project("flash", "").run("budget --json").row();
    let sum = |fields: &[&str]| fields.iter().map(|field| number(row, field)).sum::<u64>();
    let figures = [
        ("flash", sum(&["code_bytes", "data_bytes"])),
        ("ram", sum(&["ram_bytes", "stack_bytes"])),
        ("stack", sum(&["stack_bytes"])),
        ("frame", sum(&["worst_frame_cycles"])),
        ("piece", sum(&["worst_piece_cycles"])),
    ];
    for (lowered, _) in figures {
        let limits = figures
            .map(|(key, figure)| format!("{key} = {}\n", figure - u64::from(key == lowered)));
        let output = project("flash", &limits.concat()).run("budget");
        let output = output.expect(1, &format!("workload `guard` breaks its {lowered} limit"));
        assert_eq!(
            (output.stderr.matches("breaks").count(), output.stdout.matches(" > ").count()),
            (1, 1)
        );
    }
}

#[test]
fn every_constructor_puts_its_static_in_bss() {
    let row = &project("statics", "").run("budget --json").expect(0, "").rows()[0];
    assert!(number(row, "ram_bytes") > 9_000 && number(row, "data_bytes") < 64, "{row}");
}

#[test]
fn the_game_tree_search_takes_at_most_3_kib_without_its_game() {
    project("engine", "").run("budget").expect(0, "");
    let image = "thimble/build/thumbv6m-none-eabi/release/engine";
    let image = fs::read(checkout(FIRMWARE_TARGET).join(image)).unwrap();
    // The names are mangled: the first of the others is a method of `game::Game`.
    let is_engine = |name: &str| {
        (name.contains("adversary_core") || name.contains("engine_"))
            && !["4game4Game", "Meter"].iter().any(|other| name.contains(other))
    };
    let file = object::File::parse(&*image).unwrap();
    let symbols = file.symbols().filter(|it| it.name().is_ok_and(is_engine));
    let bytes: u64 = symbols.map(|it| it.size()).sum();
    println!("{bytes} bytes");
    assert!((2_000..=3_072).contains(&bytes));
}

#[test]
fn a_trace_reaches_the_host_through_defmt() {
    let output = project("traced", "").run("budget");
    output.expect(0, "rp2040: 0 Enter: Chosen(by the door)\nrp2040: 1 Unlock: Unmet(has the key)");
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn problems_of_the_planning_competition_are_solved_on_the_board_in_small_pieces() {
    let data = thimble_tests::data::folder("hddl");
    let folder = project("problem", "piece = 5000");
    for name in ["total-order/Barman-BDI/pfile03", "partial-order/Transport/pfile11"] {
        let (problem, baked) = (data.join(name).with_extension("hddl"), name.replace('/', "-"));
        let inputs = [problem.with_file_name("domain.hddl"), problem];
        Output::of(folder.command(&format!("bake -o {baked}")).args(inputs)).expect(0, "");
        let output =
            Output::of(folder.command("budget --json").env("THIMBLE_INPUT", folder.path(&baked)));
        let row = &output.expect(0, "").rows()[0];
        assert!(number(row, "operations") >= 20, "{row}");
        println!("{name}: {row}");
    }
}

#[test]
fn each_way_of_failing_is_reported_as_that_by_name() {
    for (bin, status, message) in [
        ("spins", 1, "hangs: no frame ended"),
        ("endless", 1, "hangs: its frames never end"),
        ("faults", 1, "faults: HardFault at address 0x1000"),
        ("recurses", 1, "overflows its stack"),
        ("leaps", 1, "overflows its stack"),
        ("panics", 1, "src/bin/panics.rs:9:5: the guard fell over"),
        ("differs", 1, "gives other answers on the host"),
        ("huge", 3, "does not fit the board"),
    ] {
        let output = project(bin, "").run("budget --json");
        let rows = output.expect(status, "workload `guard` ").expect(status, message).rows();
        assert!(rows.len() == 1 && rows[0]["ok"] == false);
    }
}

#[test]
fn a_mistake_in_the_file_or_the_options_is_bad_input() {
    let output = project("known", "stak = 512").run("budget").expect(2, "unknown field `stak`");
    assert!(
        output.stderr.contains("budgets.toml: TOML parse error at line 4"),
        "{}",
        output.stderr
    );
    project("known", "")
        .run("budget --only gaurd")
        .expect(2, "no workload `gaurd`; there are: guard");
    project("known", "").run("budget --algo indexed").expect(2, "--map");
    project("known", "").run("budget --board gba --cache kept").expect(2, "no flash cache");
    project("known", "").run("budget --board mips --profile").expect(2, "is not timed");
    project("known", "default = false").run("budget").expect(2, "use --only or --all");
    project("missing", "").run("budget").expect(2, "workload `guard` does not build");
}

#[test]
fn a_broken_size_limit_lists_the_largest_symbols_and_only_then() {
    let stderr = project("known", "flash = 100\nram = 100").run("budget").expect(1, "").stderr;
    let (flash, ram) = stderr.split_once("The most bytes of its ram:\n").unwrap();
    assert!(
        flash.contains("The most bytes of its flash:\n      3,000  known::TABLE\n"),
        "{stderr}"
    );
    let ram = Vec::from_iter(ram.lines());
    assert!(
        ram[0].ends_with("(the stack)") && ram[1].ends_with(" 500  known::SCRATCH"),
        "{stderr}"
    );
    assert!(
        !project("known", "frame = 1").run("budget").expect(1, "").stderr.contains("most bytes")
    );
}

#[test]
fn a_baseline_shows_what_grew_and_what_shrank() {
    let folder = project("flash", "");
    let same = folder.run("budget --json").stdout;
    let mut row: serde_json::Value = serde_json::from_str(&same).unwrap();
    let (stack, frames) = (number(&row, "stack_bytes"), number(&row, "frames"));
    (row["stack_bytes"], row["frames"]) = ((stack + 8).into(), (frames - 1).into());
    let folder = folder
        .with("same.json", &format!("\u{feff}\r\n{}", same.replace('\n', "\r\n\r\n")))
        .with("old.json", &row.to_string())
        .with("other.json", &same.replace("guard", "thief"))
        .with("table.txt", "| workload |");

    assert!(folder.run("budget --baseline same.json").stdout.ends_with("no figure has changed\n"));
    assert!(folder.run("budget --baseline other.json").stdout.ends_with("guard is new\n"));
    let output = folder.run("budget --json --baseline old.json");
    let output = output.expect(0, "guard: frames grew by 1 (100.0%), from 1 to 2\n");
    assert_eq!(output.expect(0, "guard: stack_bytes shrank by 8 ").stdout, same);
    folder.run("budget --baseline table.txt").expect(2, "table.txt: it is not the output of");
    folder
        .run("budget --baseline old.json --board gba")
        .expect(2, "no figures for the board `gba`");
}

#[test]
fn credits_in_the_file_replace_the_workloads_own_on_the_board_and_the_host() {
    let row = &project("paced", "credits = 300").run("budget --json").expect(0, "").rows()[0];
    assert_eq!((number(row, "frames"), number(row, "operations")), (4, 4));
}

#[test]
fn workloads_keep_their_order_and_one_that_does_not_fit_spares_the_others() {
    let path = toml::Value::from(checkout("xtask/tests/firmware").to_str().unwrap());
    let entries = [("paced", true), ("huge", true), ("unwritten", false), ("flash", true)]
        .map(|(name, default)| format!("[workload.{name}]\npath = {path}\ndefault = {default}\n"));
    let folder = Folder::new().with("budgets.toml", &entries.concat());
    let results = |options: &str, status| {
        let rows = folder.run(&format!("budget --json{options}")).expect(status, "").rows();
        Vec::from_iter(
            rows.iter().map(|row| format!("{} {}", row["workload"].as_str().unwrap(), row["ok"])),
        )
    };
    assert_eq!(results("", 3), ["paced true", "huge false", "flash true"]);
    assert_eq!(results(" --all", 3), ["paced true", "huge false", "unwritten true", "flash true"]);
    assert_eq!(results(" --only flash --only unwritten", 0), ["unwritten true", "flash true"]);
}

#[test]
fn a_missing_emulator_is_named_with_the_command_that_installs_it() {
    let folder = project("known", "");
    for (board, package) in [
        ("gba", "libmgba-dev"),
        ("cortex-m7", "qemu-system-arm"),
        ("riscv32", "qemu-system-misc"),
        ("mips", "qemu-user"),
    ] {
        let mut command = folder.command(&format!("budget --board {board}"));
        Output::of(command.env("PATH", folder.path("")).env_remove("CC"))
            .expect(2, &format!("sudo apt install {package}"));
    }
}
