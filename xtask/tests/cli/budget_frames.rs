//! What `budget` tells a game about its frames: the credits that fit, and whole frames.

use crate::run::{number, project};

#[test]
fn the_credits_that_are_said_to_fit_do_and_a_third_more_do_not() {
    // The workload's own credits are too many for the first limit, and too few for the second.
    for (limit, status) in [(30_000, 1), (200_000, 0)] {
        let run = |keys: String| {
            project("priced", &format!("frame = {limit}\n{keys}")).run("budget --json")
        };
        let output =
            run(String::new()).expect(status, if status == 1 { "credits a frame fit" } else { "" });
        let credits = number(&output.row(), "credits_that_fit");
        for credits in [credits, credits * 97 / 100] {
            run(format!("credits = {credits}")).expect(0, "");
        }
        run(format!("credits = {}", credits * 4 / 3)).expect(1, "breaks its frame limit");
    }
    let output =
        project("priced", "frame = 1000").run("budget --json").expect(1, "No number of credits");
    assert!(output.row()["credits_that_fit"].is_null());
}

#[test]
fn a_games_whole_frame_keeps_its_figures_however_it_is_metered_but_has_no_piece() {
    let rows = [
        ("whole", "it meters whole frames"),
        ("whole-as-job", "when stepped one piece at a time, it gives other answers"),
        ("whole-until-done", "when stepped one piece at a time, it hangs"),
    ]
    .map(|(bin, why)| {
        let output = project(bin, "piece = 5000").run("budget");
        output.expect(1, &format!("cannot be held to its piece limit: {why}"));
        let output = project(bin, "frame = '1%'").run("budget --json");
        let warning = format!("warning: workload `guard` has no figure for its worst piece: {why}");
        let output = output.expect(0, "");
        assert_eq!(output.stderr.contains(&warning), bin != "whole", "{}", output.stderr);
        assert_eq!(output.row()["warnings"][0].is_string(), bin != "whole");
        output.row()
    });
    for row in &rows {
        assert!(row["worst_piece_cycles"].is_null(), "{row}");
        assert!(number(row, "frames") == 5 && number(row, "worst_frame_cycles") > 200, "{row}");
        assert!(
            row["checksum"] == rows[0]["checksum"] && number(row, "credits_that_fit") > 2_000,
            "{row}"
        );
    }
}
