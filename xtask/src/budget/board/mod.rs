//! The emulated boards. A new one is one file and its lines in [`BoardName`].

mod rp2040;

use std::ops::Range;

use anyhow::Result;
use clap::ValueEnum;

use super::image::Image;
use super::report::Outcome;

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum BoardName {
    /// Cortex-M0+ at 125 MHz
    #[default]
    Rp2040,
}

impl BoardName {
    pub(crate) fn get(self) -> &'static dyn Board {
        match self {
            Self::Rp2040 => &rp2040::Rp2040,
        }
    }
}

pub(crate) trait Board: Sync {
    fn spec(&self) -> Spec;

    /// Runs firmware until it reports its end, fails, or goes past `max_frames`.
    fn run(&self, image: &Image, max_frames: usize) -> Result<Outcome>;
}

pub(crate) struct Spec {
    pub(crate) name: &'static str,
    pub(crate) target: &'static str,
    /// What its timer counts.
    pub(crate) unit: &'static str,
    /// In a frame at 60 Hz.
    pub(crate) frame_cycles: u64,
    pub(crate) flash: Range<u32>,
    pub(crate) ram: Range<u32>,
    /// Where the figures come from, for the reader of a report.
    pub(crate) caveat: &'static str,
}

impl Spec {
    pub(super) fn memory_script(&self) -> String {
        let region =
            |range: &Range<u32>| format!("ORIGIN = {:#x}, LENGTH = {}", range.start, range.len());
        format!("MEMORY {{\n  FLASH : {}\n  RAM : {}\n}}\n", region(&self.flash), region(&self.ram))
    }
}
