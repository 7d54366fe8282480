//! `--baseline`: what has changed since an earlier `--json` run.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use thousands::Separable;

use super::Verdict;
use super::board::Board;
use super::verdict::Costs;

#[derive(Deserialize)]
struct Row {
    board: String,
    workload: String,
    #[serde(flatten)]
    costs: Costs,
}

pub(crate) struct Baseline(Vec<Row>);

impl Baseline {
    /// The rows for this board. A file may hold the runs of several.
    pub(crate) fn read(path: &Path, board: &Board) -> Result<Self> {
        let read = || {
            let text = fs::read_to_string(path)?;
            let rows = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
            let mut rows: Vec<Row> = rows
                .into_iter()
                .collect::<Result<_, _>>()
                .context("it is not the output of `budget --json`")?;
            rows.retain(|row| row.board == board.name);
            ensure!(!rows.is_empty(), "it has no figures for the board `{}`", board.name);
            Ok(Self(rows))
        };
        read().with_context(|| path.display().to_string())
    }

    /// A line for each figure that differs.
    pub(crate) fn compare(&self, verdicts: &[Verdict]) -> String {
        let mut changes = String::new();
        for verdict in verdicts {
            let name = &verdict.workload.name;
            let Some(row) = self.0.iter().rfind(|row| row.workload == *name) else {
                _ = write!(changes, "\n  {name} is new");
                continue;
            };
            for ((field, old), (_, new)) in row.costs.named().into_iter().zip(verdict.costs.named())
            {
                if let Some(change) = describe(old, new) {
                    _ = write!(changes, "\n  {name}: {field} {change}");
                }
            }
        }
        let changes = if changes.is_empty() { " no figure has changed" } else { &changes };
        format!("Against the baseline:{changes}")
    }
}

fn describe(old: Option<u64>, new: Option<u64>) -> Option<String> {
    let number = |number: u64| number.separate_with_commas();
    Some(match (old, new) {
        (Some(old), Some(new)) if old != new => {
            let (verb, by) = (if new > old { "grew" } else { "shrank" }, old.abs_diff(new));
            let share = (old > 0).then(|| format!(" ({:.1}%)", 100.0 * by as f64 / old as f64));
            let share = share.unwrap_or_default();
            format!("{verb} by {}{share}, from {} to {}", number(by), number(old), number(new))
        }
        (Some(old), None) => format!("was {}, and is not measured now", number(old)),
        (None, Some(new)) => format!("is {}, and was not measured", number(new)),
        _ => return None,
    })
}
