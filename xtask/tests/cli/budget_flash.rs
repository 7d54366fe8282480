//! The RP2040's flash cache and timings, on loops that can be counted by hand.

use crate::run::{number, project};

/// The stalls in each of the `flash` workload's two frames, and its row.
fn stalls(keys: &str, options: &str) -> ([u64; 2], serde_json::Value) {
    let folder = project("flash", keys);
    let row = folder.run(&format!("budget --json{options}")).expect(0, "").row();
    let stalls = Vec::from_iter(folder.frames().iter().map(|frame| frame.stall_cycles.unwrap()));
    assert_eq!(stalls.iter().sum::<u64>(), number(&row, "stall_cycles"));
    (stalls.try_into().unwrap(), row)
}

#[test]
fn a_new_word_of_flash_stalls_for_50_cycles_and_a_cached_one_does_not() {
    // The first frame reads 1,000 words twice, and the second once. A few more words are code.
    let (emptied, row) = stalls("", "");
    assert!(matches!(emptied, [50_000..=51_500, 50_000..=51_500]), "{emptied:?}");
    let (kept, kept_row) = stalls("cache = 'kept'", "");
    assert!(kept[0] == emptied[0] && kept[1] <= 300, "{kept:?}");
    let (perfect, perfect_row) = stalls("cache = 'kept'", " --cache perfect");
    assert_eq!(perfect, [0, 0]);

    for row in [&row, &kept_row] {
        let busy = number(row, "total_cycles") - number(row, "stall_cycles");
        assert_eq!(busy, number(&perfect_row, "total_cycles"));
        assert_eq!(row["worst_piece_cycles"], perfect_row["worst_piece_cycles"]);
    }
}

#[test]
fn what_is_moved_to_ram_does_not_stall_and_counts_as_ram() {
    let ([_, from_flash], plain) = stalls("", "");
    let ([_, table_moved], row) = stalls("in_ram = ['TABLE']", "");
    assert_eq!((from_flash - table_moved, number(&row, "ram_bytes")), (50_000, 4_000));
    assert_eq!(row["data_bytes"], plain["data_bytes"]);

    let ([_, sum_moved], row) = stalls("rp2040.in_ram = ['flash::sum', 'TABLE']", "");
    assert!(
        sum_moved < table_moved + 200 && (4_010..4_100).contains(&number(&row, "ram_bytes")),
        "{row}"
    );

    let (all_moved, row) = stalls("in_ram = ['.text', '.rodata']", "");
    let flash = number(&row, "code_bytes") + number(&row, "data_bytes");
    assert_eq!((all_moved, number(&row, "ram_bytes")), ([0, 0], flash));

    project("flash", "in_ram = ['nav_core']").run("budget").expect(2, "`nav_core` is to go to RAM");
}

#[test]
fn each_jump_takes_what_arms_table_says() {
    let folder = project("jumps", "");
    folder.run("budget").expect(0, "");
    let turn = [
        ("bl", 3),
        ("push {r4, lr}", 3),
        ("pop {r4, pc}", 5),
        ("adr, adds", 2),
        ("blx", 2),
        ("bx", 2),
        ("adr", 1),
        ("mov pc", 2),
        ("dmb", 3),
        ("b", 2),
        ("subs", 1),
        ("beq, not taken", 1),
        ("bne, taken", 2),
    ];
    let frames = folder.frames();
    assert_eq!(
        frames[1].busy() - frames[0].busy(),
        1_000 * turn.iter().map(|it| it.1).sum::<u64>()
    );
}

#[test]
fn the_table_and_the_plot_show_the_stalls() {
    let folder = project("flash", "");
    let table = folder.run("budget").expect(0, "").stdout;
    let stalls =
        thousands::Separable::separate_with_commas(&folder.frames()[0].stall_cycles.unwrap());
    assert!(
        table.contains(&format!(" {stalls} |")) && table.contains("emptied at each frame"),
        "{table}"
    );
    let page = folder.read("target/thimble/budget.html");
    assert!(page.contains(&format!("of which {stalls} are stalls")));
    assert_eq!(page.matches("class=\"stalls\"").count(), 2);
}
