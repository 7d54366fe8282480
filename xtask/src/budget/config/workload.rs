//! A workload as it is to be measured on one board.

use std::num::NonZero;
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Deserialize;

/// A workload, with its limits on one board.
#[derive(Clone)]
pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) package: PathBuf,
    pub(crate) bin: String,
    /// Of a workload in C or C++, which has no package until one is written for it.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) includes: Vec<PathBuf>,
    /// Whether it links the library of `sdk --full`.
    pub(crate) is_full: bool,
    pub(crate) limits: Limits,
    pub(crate) credits: Credits,
    pub(crate) cache: Cache,
    /// The functions and statics to move to the board's fastest RAM.
    pub(crate) in_ram: Vec<String>,
}

/// What each frame gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Credits {
    /// What the workload sets itself.
    Own,
    Given(NonZero<u32>),
    /// As many as are found to fit its frame limit.
    Fitted,
}

/// What the flash cache holds when a frame begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cache {
    /// Nothing: the rest of the game has pushed the AI out
    #[default]
    Emptied,
    /// What the AI's last frame left there
    Kept,
    /// Everything, so that there are no stalls
    Perfect,
}

impl Cache {
    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Emptied => "The cache is emptied at each frame",
            Self::Kept => "The cache is kept from frame to frame",
            Self::Perfect => "The cache never misses",
        }
    }
}

/// In `in_ram`, these stand for all code and for all constants.
pub(crate) const ALL_CODE: &str = ".text";
pub(crate) const ALL_CONSTANTS: &str = ".rodata";

/// In bytes and cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) flash: Option<u64>,
    pub(crate) ram: Option<u64>,
    pub(crate) stack: Option<u64>,
    pub(crate) frame: Option<u64>,
    pub(crate) piece: Option<u64>,
}
