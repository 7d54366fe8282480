//! Big-endian MIPS, as a Linux process under `qemu-mips`. It gives answers, and measures nothing.

use core::arch::global_asm;

// The loader sets up the statics and a stack.
global_asm!(
    ".section .start, \"ax\"",
    ".balign 4",
    ".set noreorder",
    ".global _start",
    "_start: la $gp, _gp",
    "j main",
    "addiu $sp, $sp, -16",
    "thimble_write: li $2, 4004",
    "syscall",
    "jr $ra",
    "nop",
);

unsafe extern "C" {
    fn thimble_write(file: u32, bytes: *const u8, length: usize) -> isize;
}

pub(crate) fn init() {}

pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    work.run();
    0
}

pub(crate) fn stack_used() -> u32 {
    0
}

pub(super) fn send(bytes: &[u8]) {
    // SAFETY: this is Linux's `write`, to standard output, which blocks until a pipe takes it all.
    unsafe { thimble_write(1, bytes.as_ptr(), bytes.len()) };
}

pub(crate) fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
