//! The host gives the answers that a board must match. It measures nothing.

extern crate std;

pub(crate) use std::println as report;

pub(crate) fn init() {}

pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    work.run();
    0
}

pub(crate) fn stack_used() -> u32 {
    0
}

pub(crate) fn is_piece_run() -> bool {
    false
}

pub(crate) fn frame_credits() -> u32 {
    std::env::var("THIMBLE_FRAME_CREDITS").ok().and_then(|it| it.parse().ok()).unwrap_or(0)
}

pub(crate) fn halt() -> ! {
    std::process::exit(0)
}
