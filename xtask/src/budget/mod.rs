//! Measuring a workload: build it, run it on the host, and run it twice on the board.

pub(crate) mod baseline;
pub(crate) mod board;
mod build;
pub(crate) mod cargo;
pub(crate) mod config;
mod host;
mod image;
mod largest;
pub(crate) mod map_project;
pub(crate) mod page;
mod report;
pub(crate) mod table;
mod toolchain;
mod verdict;

use std::path::Path;

use anyhow::{Context, Result};

use self::board::{Board, Emulator};
use self::cargo::Cargo;
use self::config::Workload;
use self::image::Image;
use self::largest::Footprint;
use self::report::{Failure, Report};
pub(crate) use self::verdict::Verdict;

pub(crate) struct Measurement {
    /// `None` if it does not fit the board.
    footprint: Option<Footprint>,
    /// `None` if the board is not run.
    runs: Result<Option<Runs>, Failure>,
}

struct Runs {
    host: Report,
    frames: Report,
    /// The same on the board again, with every job stepped one piece at a time.
    pieces: Report,
}

/// `tools` is the folder that the board's emulator was prepared in.
pub(crate) fn measure(
    workload: &Workload,
    board: &'static Board,
    tools: &Path,
) -> Result<Measurement> {
    let name = &workload.name;
    let cargo =
        Cargo::new(&workload.package, board).with_context(|| format!("workload `{name}`"))?;
    let broken = || format!("workload `{name}` does not build");
    eprintln!("Building `{name}` for the {}", board.name);
    let image = match build::firmware(&cargo, workload).with_context(broken)? {
        Ok(image) => image,
        Err(failure) => return Ok(Measurement { footprint: None, runs: Err(failure) }),
    };
    let empty = build::empty_firmware(&cargo).with_context(broken)?;
    let footprint = Some(Footprint::new(&image, &empty)?);
    let Some(emulator) = board.emulator else {
        return Ok(Measurement { footprint, runs: Ok(None) });
    };
    let program = cargo.host_program(&["--bin", &workload.bin]).with_context(broken)?;
    eprintln!("Running `{name}` there and on the host");
    let runs = run(&program, &image, workload.credits.map_or(0, u32::from), emulator, tools)?;
    Ok(Measurement { footprint, runs: runs.map(Some) })
}

fn run(
    program: &Path,
    image: &Image,
    credits: u32,
    emulator: &dyn Emulator,
    tools: &Path,
) -> Result<Result<Runs, Failure>> {
    let host = host::run(program, credits)?;
    // The board says best why a workload fails, but only the host is fast enough to find out that
    // one never ends.
    let max_frames = match &host {
        Err(Failure::Endless) => return Ok(Err(Failure::Endless)),
        Ok(host) => 2 * host.frames.len() + 100,
        Err(_) => 10_000,
    };
    let image = image.with("THIMBLE_FRAME_CREDITS", credits)?;
    let piece_image = image.with("THIMBLE_PIECE_RUN", 1)?;
    let (frames, pieces) = std::thread::scope(|scope| {
        let pieces = scope.spawn(|| emulator.run(&piece_image, max_frames, tools));
        (
            emulator.run(&image, max_frames, tools),
            pieces.join().expect("the emulator does not panic"),
        )
    });
    let (frames, pieces) = (frames?, pieces?);
    Ok(match (frames, host) {
        // A board has no room for a panic's message.
        (Err(Failure::Panic), Err(failure @ Failure::OnHost(_))) => Err(failure),
        (frames, host) => {
            frames.and_then(|frames| Ok(Runs { frames, pieces: pieces?, host: host? }))
        }
    })
}
