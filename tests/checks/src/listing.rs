//! A crate's public API, an item a line.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

/// Prints the API, and fails if it lacks a line of `released`.
pub fn check(json: &str, released: &str) -> Result<()> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let items = Vec::from_iter(api.items().map(|item| (item, item.to_string())));
    let implementations =
        items.iter().filter(|(_, line)| line.starts_with("impl") && line.contains(" for "));
    let implementations = Vec::from_iter(implementations.map(|(item, _)| item.id()));
    let mut lines = BTreeSet::new();
    for (item, line) in items {
        // An implementation's own line stands for its functions, but not for the types that it chooses.
        let is_implied = item.parent_id().is_some_and(|parent| implementations.contains(&parent));
        if (!is_implied || line.starts_with("pub type")) && is_promised(&line) {
            lines.insert(line.replace("#[repr(C)] ", ""));
        }
    }
    lines.iter().for_each(|line| println!("{line}"));
    let released = fs::read_to_string(released)?;
    let lost = Vec::from_iter(released.lines().filter(|&line| !lines.contains(line)));
    ensure!(lost.is_empty(), "these were released, and must stay:\n{}", lost.join("\n"));
    Ok(())
}

/// Of the traits that the compiler implements by itself, only `Send` and `Sync` are.
fn is_promised(line: &str) -> bool {
    let others = ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq"];
    !line.contains(" !core::") && !others.iter().any(|name| line.contains(&format!("{name} for ")))
}
