//! The table of `--algo all`.

use comfy_table::{CellAlignment, Table, presets};
use thousands::Separable;

use crate::budget::board::Board;
use crate::budget::{Verdict, table};

/// The fastest comes first.
pub(crate) fn comparison(board: &Board, verdicts: &[Verdict]) -> String {
    let mut rows = Vec::from_iter(verdicts.iter().filter_map(|it| Some((it, it.routes.as_ref()?))));
    rows.sort_by_key(|(verdict, _)| verdict.costs.total_cycles.unwrap_or(u64::MAX));
    let unit = board.timer.map_or("cycles", |timer| timer.unit);
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(["algo", unit, "stalls", "RAM", "ROM", "length", "result", "declare"]);
    for (verdict, routes) in rows {
        let number =
            |number: Option<u64>| number.map_or("-".into(), |it| it.separate_with_commas());
        let each =
            |sum: Option<u64>| number(sum.and_then(|sum| sum.checked_div(routes.queries as u64)));
        let [flash, ram, ..] = verdict.checks().map(|check| check.figure);
        table.add_row([
            verdict.workload.name.clone(),
            each(verdict.costs.total_cycles),
            each(verdict.costs.stall_cycles),
            number(ram),
            number(flash.map(|bytes| bytes.saturating_sub(routes.query_bytes as u64))),
            routes.length.map_or("-".into(), |length| format!("{length:.2}")),
            verdict.result().into(),
            routes.declare.join(", "),
        ]);
    }
    table
        .column_iter_mut()
        .skip(1)
        .take(5)
        .for_each(|it| it.set_cell_alignment(CellAlignment::Right));
    let caches = board.timer.filter(|timer| timer.has_cache).map(|_| table::caches(verdicts));
    format!(
        "{table}\nThe {unit} are for one whole route, and stalls are the part of them that waits for flash.\n\
        RAM is bytes of statics and stack, and ROM of code and data. Length is the mean, in cells.\n\
        On weights, a longer route can be the cheaper. Of the tables, only area can lead round a shut door.\n{}{}.",
        caches.unwrap_or_default(),
        board.about
    )
}
