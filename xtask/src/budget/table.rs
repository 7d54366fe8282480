//! The table that `budget` prints.

use comfy_table::{CellAlignment, Table, presets};
use thousands::Separable;

use super::Verdict;
use super::board::Board;
use super::verdict::Check;

pub(crate) fn render(board: &Board, verdicts: &[Verdict]) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header([
        "workload",
        "code",
        "flash",
        "ram",
        "stack",
        "frame",
        "piece",
        "per op",
        "per credit",
        "result",
    ]);
    let number =
        |number: Option<u64>| number.map_or("-".into(), |number| number.separate_with_commas());
    for verdict in verdicts {
        let costs = &verdict.costs;
        let beside_limit = |check: Check| match check.limit {
            None => number(check.figure),
            limit => format!(
                "{} {} {}",
                number(check.figure),
                if check.is_broken() { '>' } else { '/' },
                number(limit)
            ),
        };
        let mut row = vec![verdict.workload.name.clone(), number(costs.code_bytes)];
        row.extend(verdict.checks().map(beside_limit));
        row.push(number(
            costs
                .total_cycles
                .zip(verdict.operations)
                .and_then(|(cycles, count)| cycles.checked_div(count)),
        ));
        row.push(verdict.cycles_per_credit.map_or("-".into(), |ratio| format!("{ratio:.2}")));
        row.push(verdict.result().into());
        table.add_row(row);
    }
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let legend = board.timer.map_or("ram is statics alone".into(), |timer| {
        format!("ram is statics and stack. The worst frame and piece are {}", timer.unit)
    });
    format!("{table}\nFigure / limit. Sizes are bytes; {legend}.\n{}.", board.about)
}
