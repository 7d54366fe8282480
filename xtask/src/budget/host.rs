//! Runs a workload on the host, for the checksum that the board must match.

use std::io::{self, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use super::report::{Failure, Listener, Outcome};

/// The host is thousands of times as fast as an emulator, so this is hours of a board's work.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) fn run(program: &Path, credits: u32) -> Result<Outcome> {
    let mut output = tempfile::tempfile()?;
    let mut child = Command::new(program)
        .env("RUST_BACKTRACE", "0")
        .env("THIMBLE_FRAME_CREDITS", credits.to_string())
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?)
        .spawn()
        .with_context(|| format!("cannot run {}", program.display()))?;
    let Some(status) = child.wait_timeout(TIMEOUT)? else {
        child.kill()?;
        child.wait()?;
        return Ok(Err(Failure::Hang(format!("it ran for {TIMEOUT:?} on the host"))));
    };
    output.rewind()?;
    let output = io::read_to_string(output)?;

    let mut listener = Listener::new(usize::MAX, 0);
    if let Some(outcome) = output.lines().find_map(|line| listener.hear(line).break_value()) {
        return Ok(outcome);
    }
    let panic = output.split_once("panicked at").map(|(_, rest)| {
        let message = rest.lines().take_while(|line| !line.starts_with("note: run with"));
        Vec::from_iter(message.map(str::trim)).join(" ")
    });
    Ok(Err(Failure::OnHost(panic.map_or_else(
        || format!("fails on the host, with {status}"),
        |place| format!("panics at {place}"),
    ))))
}
