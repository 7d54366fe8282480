//! The boards. A new one is one file, its line in [`BOARDS`], and its key in `budgets.toml`.

mod channel;
mod gba;
mod link;
mod probes;
mod qemu;
mod rp2040;
mod timed;
mod unrun;

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub(crate) use self::gba::{GBA, cartridge};
pub(crate) use self::link::Link;
use super::config::Cache;
use super::image::Image;
use super::report::Outcome;

/// The first is the default.
pub(crate) static BOARDS: [&Board; 10] = [
    &rp2040::RP2040,
    &GBA,
    &qemu::CORTEX_M7,
    &qemu::RISCV32,
    &qemu::MIPS,
    &unrun::PSX,
    &unrun::PSP,
    &unrun::DS,
    &unrun::N3DS,
    &unrun::WASM,
];

pub(crate) struct Board {
    pub(crate) name: &'static str,
    /// What it is and where its figures come from, for the reader of a report.
    pub(crate) about: &'static str,
    pub(crate) target: &'static str,
    pub(crate) link: Link,
    /// Both are empty if the board sets no limit.
    pub(crate) flash: Range<u32>,
    pub(crate) ram: Range<u32>,
    /// `None` if it is only built.
    pub(crate) emulator: Option<&'static dyn Emulator>,
    /// `None` if it measures neither time nor stack.
    pub(crate) timer: Option<Timer>,
}

#[derive(Clone, Copy)]
pub(crate) struct Timer {
    /// What it counts.
    pub(crate) unit: &'static str,
    /// In a frame at 60 Hz.
    pub(crate) frame: u64,
    /// The most that a credit of the library's work takes, without stalls.
    pub(crate) per_credit: u64,
    /// Whether a cache in front of the flash is modelled, so that stalls are told apart.
    pub(crate) has_cache: bool,
}

/// How to run an image once.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    /// The folder that the emulator was prepared in.
    pub(crate) tools: &'a Path,
    pub(crate) max_frames: usize,
    pub(crate) cache: Cache,
    pub(crate) watch: Watch,
}

/// What a run finds out, beside its frames.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Watch {
    Nothing,
    /// The stack's depth. This is the main run, so what the workload logs is shown too.
    Stack,
    /// What each instruction costs, if the emulator can tell.
    Instructions,
}

pub(crate) trait Emulator: Sync {
    /// Makes sure that it can run, or says how to install it. It may keep files in `dir`.
    fn prepare(&self, dir: &Path) -> Result<()>;

    /// Runs firmware until it reports its end, fails, or goes past the most frames.
    fn run(&self, image: &Image, run: Run<'_>) -> Result<Outcome>;
}

/// Reads `--board`.
pub(crate) fn parser() -> impl TypedValueParser<Value = &'static Board> {
    PossibleValuesParser::new(BOARDS.map(|board| PossibleValue::new(board.name).help(board.about)))
        .map(|name| named(&name))
}

pub(crate) fn named(name: &str) -> &'static Board {
    BOARDS.iter().find(|board| board.name.eq_ignore_ascii_case(name)).expect("it is in the list")
}
