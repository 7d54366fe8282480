//! Checks on the public API, from rustdoc's JSON. `.ci/run api no_panic` runs them.
//!
//! - `list JSON RELEASED` prints a crate's API, and fails if that lacks a line of the listing `RELEASED`.
//! - `calls IR JSON…` fails if the LLVM IR of `tests/no-panic` does not call each function of those crates.

mod calls;

use std::collections::BTreeSet;
use std::{env, fs};

use anyhow::{Result, bail, ensure};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args().skip(1));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["list", json, released] => list(json, released),
        ["calls", ir, crates @ ..] => calls::check(ir, crates),
        _ => bail!("expected `list JSON RELEASED` or `calls IR JSON…`"),
    }
}

fn list(json: &str, released: &str) -> Result<()> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let (mut lines, mut implementations) = (BTreeSet::new(), Vec::new());
    for item in api.items() {
        let line = item.to_string();
        if line.starts_with("impl") && line.contains(" for ") {
            implementations.push(item.id());
        }
    }
    // An implementation's own line stands for its functions, but not for the types that it chooses.
    for item in api.items() {
        let line = item.to_string();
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
