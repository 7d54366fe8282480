//! Each figure of a run against a tight limit of its own.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

const FIGURES: [&str; 7] = [
    "code_bytes",
    "data_bytes",
    "ram_bytes",
    "stack_bytes",
    "total_cycles",
    "worst_frame_cycles",
    "worst_piece_cycles",
];

/// The linker's order can move a few bytes, and so a few cycles.
fn limit_for(figure: u64) -> u64 {
    figure + figure / 100 + 8
}

/// Prints the limits that suit the run, and fails unless `limits` are as good.
pub fn check(run: &str, limits: &str) -> Result<()> {
    let limits = fs::read_to_string(limits)?;
    let rows = limits.lines().skip(1).filter_map(|line| line.split_once(','));
    let (mut limits, mut faults) = (BTreeMap::from_iter(rows), Vec::new());
    println!("workload,{}", FIGURES.join(","));
    for line in fs::read_to_string(run)?.lines() {
        let row: Map<String, Value> = serde_json::from_str(line)?;
        let name = row.get("workload").and_then(Value::as_str).context("a row has no name")?;
        let mut old = limits.remove(name).unwrap_or_default().split(',');
        let new = FIGURES.map(|field| {
            let figure = row.get(field).and_then(Value::as_u64);
            let limit = old.next().and_then(|limit| limit.parse().ok());
            faults.extend(fault(figure, limit).map(|fault| format!("{name}: {field} {fault}")));
            figure.map(|figure| limit_for(figure).to_string()).unwrap_or_default()
        });
        println!("{name},{}", new.join(","));
    }
    faults.extend(limits.keys().map(|name| format!("{name} was not measured")));
    ensure!(faults.is_empty(), "in {run}:\n{}", faults.join("\n"));
    Ok(())
}

fn fault(figure: Option<u64>, limit: Option<u64>) -> Option<String> {
    match (figure, limit) {
        (Some(figure), Some(limit)) if figure > limit => Some(format!("is {figure}, over {limit}")),
        // A gain that is not locked in could be lost unseen.
        (Some(figure), Some(limit)) if limit_for(limit_for(figure)) < limit => {
            Some(format!("is {figure}, so {limit} is no longer a tight limit"))
        }
        (Some(_), None) => Some("has no limit".into()),
        (None, Some(_)) => Some("was not measured".into()),
        _ => None,
    }
}
