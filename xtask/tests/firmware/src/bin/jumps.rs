//! Goes 1,000 times round a loop that has each kind of jump that a Cortex-M0+ has, and then 2,000 times.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    for turns in [1_000, 2_000] {
        meter.call(0, || jump(turns));
        meter.end_frame();
    }
}

fn jump(_turns: u32) {
    // SAFETY: it declares the registers that it changes, and pops what it pushes.
    #[cfg(all(target_os = "none", target_arch = "arm"))]
    unsafe {
        core::arch::asm!(
            "2: bl 3f",
            "adr r1, 4f",
            "adds r1, #1",
            "blx r1",
            "adr r1, 5f",
            "mov pc, r1",
            "3: push {{r4, lr}}",
            "pop {{r4, pc}}",
            ".balign 4",
            "4: bx lr",
            ".balign 4",
            "5: dmb",
            "b 6f",
            "6: subs r0, #1",
            "beq 7f",
            "bne 2b",
            "7:",
            inout("r0") _turns => _,
            out("r1") _,
            out("lr") _,
        );
    }
}
