//! Loops of 1,000 and 5,000,000 turns, a 4 KiB stack frame, 3,000 bytes of constants and 500 of RAM.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

static TABLE: [u8; 3_000] = [7; 3_000];
static mut SCRATCH: [u8; 500] = [0; 500];

fn run(meter: &mut thimble_harness::Meter) {
    for turns in [1_000, 5_000_000] {
        meter.call(0, || spin(turns));
        meter.end_frame();
    }
    core::hint::black_box((&TABLE, &raw mut SCRATCH));
    use_stack();
}

fn spin(_turns: u32) {
    // SAFETY: it counts a register down and touches nothing else.
    #[cfg(target_os = "none")]
    unsafe {
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) _turns => _);
        #[cfg(target_arch = "arm")]
        core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) _turns => _);
    }
}

#[inline(never)]
fn use_stack() {
    core::hint::black_box(&mut [1_u8; 4_096]);
}
