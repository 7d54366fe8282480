//! Measuring a workload: build it, run it on the host, and run it twice on the board.

pub(crate) mod board;
mod build;
pub(crate) mod config;
mod host;
mod image;
pub(crate) mod map_project;
pub(crate) mod page;
mod report;
pub(crate) mod table;
mod toolchain;
mod verdict;

use anyhow::Result;

use self::board::Board;
use self::build::Builder;
use self::config::Workload;
use self::image::Sizes;
use self::report::{Failure, Report};
pub(crate) use self::verdict::Verdict;

pub(crate) struct Measurement {
    /// `None` if it does not fit the board.
    sizes: Option<Sizes>,
    runs: Result<Runs, Failure>,
}

struct Runs {
    host: Report,
    frames: Report,
    /// The same on the board again, with every job stepped one piece at a time.
    pieces: Report,
}

pub(crate) fn measure(workload: &Workload, board: &dyn Board) -> Result<Measurement> {
    let builder = Builder::new(workload, board)?;
    eprintln!("Building `{}` for the {} and the host", workload.name, board.spec().name);
    let image = match builder.firmware()? {
        Ok(image) => image,
        Err(failure) => return Ok(Measurement { sizes: None, runs: Err(failure) }),
    };
    let sizes = Some(image.sizes.less(builder.empty_firmware()?.sizes));
    let program = builder.host_program()?;

    eprintln!("Running `{}`", workload.name);
    let host = host::run(&program)?;
    // The board says best why a workload fails, but only the host is fast enough to find out that
    // one never ends.
    let max_frames = match &host {
        Err(Failure::Endless) => return Ok(Measurement { sizes, runs: Err(Failure::Endless) }),
        Ok(host) => 2 * host.frames.len() + 100,
        Err(_) => 10_000,
    };
    let piece_image = image.for_piece_run()?;
    let (frames, pieces) = std::thread::scope(|scope| {
        let pieces = scope.spawn(|| board.run(&piece_image, max_frames));
        (board.run(&image, max_frames), pieces.join().expect("the emulator does not panic"))
    });
    let (frames, pieces) = (frames?, pieces?);
    let runs = match (frames, host) {
        // A board has no room for a panic's message.
        (Err(Failure::Panic), Err(failure @ Failure::OnHost(_))) => Err(failure),
        (frames, host) => {
            frames.and_then(|frames| Ok(Runs { frames, pieces: pieces?, host: host? }))
        }
    };
    Ok(Measurement { sizes, runs })
}
