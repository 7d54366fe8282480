//! The boards that are built for their sizes, and not run.

use super::{Board, Link};

const ELF: &[&str] = &["-Clink-arg=--entry=main"];

/// In place of devkitARM's compiler, which the target asks for.
const ELF_BY_LLD: &[&str] =
    &["-Clink-arg=--entry=main", "-Clinker=rust-lld", "-Clinker-flavor=ld.lld"];

pub(super) static PSX: Board =
    unrun("psx", "A PlayStation: built, not run", "mipsel-sony-psx", ELF);
pub(super) static PSP: Board = unrun("psp", "A PSP: built, not run", "mipsel-sony-psp", ELF);
pub(super) static DS: Board = unrun("ds", "A DS's ARM9: built, not run", "armv5te-none-eabi", ELF);
pub(super) static N3DS: Board =
    unrun("3ds", "A 3DS: built, not run", "armv6k-nintendo-3ds", ELF_BY_LLD);
pub(super) static WASM: Board = unrun("wasm", "WebAssembly: built, not run", "wasm32v1-none", &[]);

const fn unrun(
    name: &'static str,
    about: &'static str,
    target: &'static str,
    flags: &'static [&'static str],
) -> Board {
    let link = Link::Plain(flags);
    Board { name, about, target, link, flash: 0..0, ram: 0..0, emulator: None, timer: None }
}
