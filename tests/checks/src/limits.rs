//! Each figure of a run against the one on record. It may shrink freely, and grow by 3%.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

const FIGURES: [&str; 8] = [
    "code_bytes",
    "data_bytes",
    "ram_bytes",
    "stack_bytes",
    "total_cycles",
    "stall_cycles",
    "worst_frame_cycles",
    "worst_piece_cycles",
];

const GROWTH_PERCENT: u64 = 3;

/// The run's figures, as CSV.
pub fn record(run: &str) -> Result<String> {
    let mut csv = format!("workload,{}\n", FIGURES.join(","));
    for line in run.lines() {
        let row: Map<String, Value> = serde_json::from_str(line)?;
        let name = row.get("workload").and_then(Value::as_str).context("a row has no name")?;
        let figure = |field| Some(row.get(field)?.as_u64()?.to_string());
        csv += &format!("{name},{}\n", FIGURES.map(|it| figure(it).unwrap_or_default()).join(","));
    }
    Ok(csv)
}

pub fn hold(run: &str, on_record: &str) -> Result<()> {
    let now = record(run)?;
    let (now, old) = (figures(&now), figures(on_record));
    let mut faults = Vec::new();
    for (key @ (name, field), &old) in &old {
        match now.get(key) {
            None => faults.push(format!("{name}: {field} was not measured")),
            Some(&now) if 100 * now > (100 + GROWTH_PERCENT) * old => {
                faults.push(format!("{name}: {field} grew from {old} to {now}"));
            }
            Some(_) => {}
        }
    }
    let new = now.keys().filter(|key| !old.contains_key(key));
    faults.extend(new.map(|(name, field)| format!("{name}: {field} is not on record")));
    ensure!(faults.is_empty(), "{}\nIf that is meant, run `.ci/run renew`", faults.join("\n"));
    Ok(())
}

/// By workload and field.
fn figures(csv: &str) -> BTreeMap<(&str, &str), u64> {
    let rows = csv.lines().skip(1).filter_map(|line| line.split_once(','));
    let cells = rows
        .flat_map(|(name, cells)| FIGURES.map(|it| (name, it)).into_iter().zip(cells.split(',')));
    cells.filter_map(|(key, cell)| Some((key, cell.parse().ok()?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_may_shrink_or_grow_by_three_percent_but_not_vanish_or_appear() {
        let run = |name, cycles| format!(r#"{{"workload":"{name}","total_cycles":{cycles}}}"#);
        let on_record = record(&run("a", "1000")).unwrap();
        let runs = [("a", "10"), ("a", "1030"), ("a", "1031"), ("a", "null"), ("b", "1000")];
        let held = runs.map(|(name, cycles)| hold(&run(name, cycles), &on_record).is_ok());
        assert_eq!(held, [true, true, false, false, false]);
        assert!(hold(&(run("a", "1000") + "\n" + &run("b", "1")), &on_record).is_err());
    }
}
