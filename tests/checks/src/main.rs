//! What `.ci/run` checks that a test cannot: it needs rustdoc's JSON, LLVM's IR or an emulator.
//!
//! - `calls IR JSON…` fails if the LLVM IR of `tests/no-panic` does not call each function of those crates.
//! - `manual FOLDER JSON…` fails if no page in the folder names one of their types.
//! - `hold RUN CSV` fails if a figure in the output of `budget --json` has grown since `renew RUN CSV` recorded it.

mod calls;
mod limits;
mod manual;

use std::fs;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["calls", ir, crates @ ..] => calls::check(ir, crates),
        ["manual", folder, crates @ ..] => manual::check(folder, crates),
        ["hold", run, csv] => limits::hold(&fs::read_to_string(run)?, &fs::read_to_string(csv)?),
        ["renew", run, csv] => Ok(fs::write(csv, limits::record(&fs::read_to_string(run)?)?)?),
        _ => bail!(
            "expected `calls IR JSON…`, `manual FOLDER JSON…`, `hold RUN CSV` or `renew RUN CSV`"
        ),
    }
}
