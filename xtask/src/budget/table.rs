//! The tables that `budget` prints.

use std::fmt::Write;

use comfy_table::{CellAlignment, Table, presets};
use thousands::Separable;

use super::Verdict;
use super::board::Board;
use super::config::Cache;
use super::profile::Sheet;
use super::verdict::Check;

pub(crate) fn render(board: &Board, verdicts: &[Verdict]) -> String {
    let has_stalls = board.timer.is_some_and(|timer| timer.has_cache);
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    for verdict in verdicts {
        let cells =
            cells(verdict).into_iter().filter(|(name, _)| has_stalls || !name.ends_with("stalls"));
        let (header, row): (Vec<_>, Vec<_>) = cells.unzip();
        table.set_header(header).add_row(row);
    }
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));

    let mut text = format!("{table}\nFigure / limit. Sizes are bytes; ");
    match board.timer {
        None => text.push_str("ram is statics alone.\n"),
        Some(timer) => {
            _ = writeln!(
                text,
                "ram is statics and stack. The worst frame and piece are {}.",
                timer.unit
            );
            text.push_str(
                "Per op is for each answer, and per credit in the worst frame.\n\
Fit is about how many credits a frame can have within the frame limit.\n",
            );
        }
    }
    if has_stalls {
        text.push_str("Stalls are the part of the figure to their left that waits for flash. A piece has none.\n");
        text.push_str(&caches(verdicts));
    }
    text + board.about + "."
}

/// Each with its heading.
fn cells(verdict: &Verdict) -> [(&'static str, String); 13] {
    let number = |number: Option<u64>| number.map_or("-".into(), |it| it.separate_with_commas());
    let [flash, ram, stack, frame, piece] = verdict.checks().map(|check: Check| {
        let sign = if check.is_broken() { '>' } else { '/' };
        let limit = check.limit.map(|_| format!(" {sign} {}", number(check.limit)));
        (check.key, number(check.figure) + &limit.unwrap_or_default())
    });
    let costs = &verdict.costs;
    let each =
        |sum: Option<u64>| number(sum.zip(verdict.operations).and_then(|(a, b)| a.checked_div(b)));
    [
        ("workload", verdict.workload.name.clone()),
        ("code", number(costs.code_bytes)),
        flash,
        ram,
        stack,
        frame,
        ("frame stalls", number(verdict.worst_frame.map(|frame| frame.cycles.stalls))),
        piece,
        ("per op", each(costs.total_cycles)),
        ("op stalls", each(costs.stall_cycles)),
        ("per credit", verdict.cycles_per_credit.map_or("-".into(), |it| format!("{it:.2}"))),
        ("fit", number(verdict.credits_that_fit.map(u64::from))),
        ("result", verdict.result().into()),
    ]
}

/// A line for each state of the cache that some workload was measured with.
pub(super) fn caches(verdicts: &[Verdict]) -> String {
    let lines = [Cache::Emptied, Cache::Kept, Cache::Perfect].into_iter().filter_map(|cache| {
        let users = verdicts.iter().map(|it| &it.workload).filter(|it| it.cache == cache);
        let names = Vec::from_iter(users.map(|workload| &*workload.name));
        match names.len() {
            0 => None,
            count if count == verdicts.len() => Some(format!("{}.\n", cache.about())),
            _ => Some(format!("{}, for {}.\n", cache.about(), names.join(", "))),
        }
    });
    lines.collect()
}

/// Nothing, unless the workload was profiled.
pub(crate) fn profile(verdict: &Verdict) -> String {
    let (Some(profile), mut text) = (&verdict.profile, String::new()) else { return String::new() };
    for Sheet { title, header, rows } in profile.sheets() {
        let (mut table, figures) = (Table::new(), header.len() - 1);
        table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
        for column in table.column_iter_mut().take(figures) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        _ = write!(text, "\n`{}`. {title}:\n{}\n", verdict.workload.name, table.trim_fmt());
    }
    text.extend(profile.low_prices().map(|sentence| sentence + "\n"));
    text
}
