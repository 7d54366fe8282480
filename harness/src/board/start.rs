//! Start-up for the timed boards. `xtask`'s `sections.x` lays out the memory.

/// A stretch of RAM to set up, in words. One with no image is zeroed.
#[repr(C)]
struct Stretch {
    start: *mut u32,
    end: *mut u32,
    image: *const u32,
}

unsafe extern "C" {
    static _stretches: [Stretch; 5];
    fn main() -> !;
}

/// Gives the statics their values, and runs the workload. It stays in flash whatever else is moved.
#[unsafe(link_section = ".start.rust")]
pub(super) unsafe extern "C" fn start() -> ! {
    // SAFETY: the linker script made this table, and nothing has used those words yet.
    unsafe {
        for &Stretch { start, end, image } in &_stretches {
            for at in 0..(end.addr() - start.addr()) / 4 {
                let word = if image.is_null() { 0 } else { image.add(at).read() };
                start.add(at).write_volatile(word);
            }
        }
        main()
    }
}
