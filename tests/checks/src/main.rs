//! What `.ci/run` checks that a test cannot: it needs rustdoc's JSON, LLVM's IR or an emulator.
//!
//! - `list JSON RELEASED` prints a crate's API, and fails if that lacks a line of the listing `RELEASED`.
//! - `calls IR JSON…` fails if the LLVM IR of `tests/no-panic` does not call each function of those crates.
//! - `limits RUN CSV` holds the output of `budget --json` to those limits, and prints fresh ones.

mod calls;
mod limits;
mod listing;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["list", json, released] => listing::check(json, released),
        ["calls", ir, crates @ ..] => calls::check(ir, crates),
        ["limits", run, limits] => limits::check(run, limits),
        _ => bail!("expected `list JSON RELEASED`, `calls IR JSON…` or `limits RUN CSV`"),
    }
}
