//! Targets that are built for their sizes, and never run.
//!
//! Every value passes through `black_box`, so that the optimiser keeps all that a board would run.

use core::hint::black_box;

macro_rules! report {
    ($($part:expr),*) => {
        core::hint::black_box(($($part),*))
    };
}
pub(crate) use report;

pub(crate) fn init() {}

pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    work.run();
    black_box(0)
}

pub(crate) fn stack_used() -> u32 {
    black_box(0)
}

pub(crate) fn is_piece_run() -> bool {
    black_box(false)
}

pub(crate) fn frame_credits() -> u32 {
    black_box(0)
}

pub(crate) fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}

/// The PlayStation has no atomics, and `portable-atomic` cannot mask its interrupts.
#[cfg(all(target_os = "psx", feature = "single-core"))]
mod single_core {
    struct NoInterrupts;
    critical_section::set_impl!(NoInterrupts);

    // SAFETY: there is one core, and a workload enables no interrupt.
    unsafe impl critical_section::Impl for NoInterrupts {
        unsafe fn acquire() -> critical_section::RawRestoreState {}

        unsafe fn release((): critical_section::RawRestoreState) {}
    }
}
