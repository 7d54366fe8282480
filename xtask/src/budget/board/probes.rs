//! Finds the stack's depth in QEMU, which cannot show its registers quickly.
//!
//! Painting the stack would miss a frame that is reserved and not written. So each instruction that
//! can lower the stack pointer is replaced by a trap, and moved to a probe. The harness's trap
//! handler goes on at the probe, where a second trap follows the instruction. There it notes the
//! depth, and goes back.
//!
//! The table begins with four words that are the handler's, of which the first is the greatest
//! depth. Each probe has four words: the instruction's address, the instruction, a trap, and the
//! address to go back to. Zeros end the table.

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};

use crate::budget::image::{Image, THUMB};

/// The handlers take a trap within so many bytes of the table's start to be a probe's.
const MAX_TABLE_BYTES: usize = 1 << 20;

pub(super) struct Probes {
    /// Of the table, in RAM that the board's layout leaves free.
    pub(super) address: u32,
    trap: u16,
    nop: u16,
    /// Looks at the instruction that begins with these two halfwords.
    decode: fn(u16, u16) -> Instruction,
}

struct Instruction {
    is_wide: bool,
    may_lower_stack: bool,
    /// How many of the next instructions it makes conditional. Those cannot be moved, and a
    /// compiler reserves no frame in one.
    governs: u32,
}

pub(super) static CORTEX_M7: Probes =
    Probes { address: 0x6000_0000, trap: 0xDE00, nop: 0xBF00, decode: thumb };

pub(super) static RISCV32: Probes =
    Probes { address: 0x8100_0000, trap: 0x0000, nop: 0x0001, decode: riscv };

fn thumb(first: u16, second: u16) -> Instruction {
    let is_wide = first >= 0xE800;
    let may_lower_stack = if is_wide {
        let is_arithmetic =
            (first & 0xF800 == 0xF000 && second < 0x8000) || first & 0xFE00 == 0xEA00;
        match first {
            // `stmdb sp!`, `strd … [sp, #-n]!` and `vpush`.
            0xE92D | 0xE96D | 0xED2D | 0xED6D => true,
            // `str … [sp, #-n]!`.
            0xF84D => second & 0x0F00 == 0x0D00,
            _ => is_arithmetic && second & 0x0F00 == 0x0D00,
        }
    } else {
        // `push`, `sub sp, #n`, and `add` or `mov` to `sp`.
        first & 0xFE00 == 0xB400 || first & 0xFF80 == 0xB080 || first & 0xFD87 == 0x4485
    };
    let is_if_then = first & 0xFF00 == 0xBF00 && first & 0xF != 0;
    let governs = if is_if_then { 4 - first.trailing_zeros() } else { 0 };
    Instruction { is_wide, may_lower_stack, governs }
}

fn riscv(first: u16, second: u16) -> Instruction {
    let is_wide = first & 3 == 3;
    let writes_sp = first >> 7 & 31 == 2;
    let may_lower = match (is_wide, first & 0x7F, first & 0xE003) {
        // `addi` or `andi` with a negative number, and arithmetic on two registers.
        (true, 0x13, _) => second & 0x8000 != 0,
        (true, 0x33, _) => true,
        // `c.addi` or `c.addi16sp` with a negative number.
        (false, _, 0x0001 | 0x6001) => first & 0x1000 != 0,
        // `c.mv` and `c.add`, which without a second register would be jumps.
        (false, _, 0x8002) => first & 0x7C != 0,
        _ => false,
    };
    Instruction { is_wide, may_lower_stack: writes_sp && may_lower, governs: 0 }
}

impl Probes {
    /// The image with its traps, and the table to load beside it.
    pub(super) fn insert(&self, image: &Image) -> Result<(Image, Vec<u8>)> {
        let (mut probed, mut table) = (image.clone(), vec![0_u32; 4]);
        for (address, offset, code) in stretches_of_code(image)? {
            let half = |at: usize| code.get(at..at + 2).map_or(0, bytemuck::pod_read_unaligned);
            let (mut at, mut conditional) = (0, 0_u32);
            while at < code.len() {
                let [first, second] = [at, at + 2].map(half).map(u16::from_le);
                let instruction = (self.decode)(first, second);
                let (length, second) =
                    if instruction.is_wide { (4, second) } else { (2, self.nop) };
                if instruction.may_lower_stack && conditional == 0 {
                    let (from, moved) =
                        (address + at as u32, u32::from(second) << 16 | u32::from(first));
                    table.extend([from, moved, self.trap.into(), from + length]);
                    probed.file[offset + at..][..2].copy_from_slice(&self.trap.to_le_bytes());
                }
                conditional = conditional.saturating_sub(1).max(instruction.governs);
                at += length as usize;
            }
        }
        let table = Vec::from_iter(table.into_iter().chain([0; 4]).flat_map(u32::to_le_bytes));
        ensure!(table.len() <= MAX_TABLE_BYTES, "the firmware has too many functions to probe");
        Ok((probed, table))
    }
}

/// Each with its address and its place in the file. Symbols that begin with `$` mark the constants
/// that lie among the code. The start-up code is left out, since the trap handler is part of it.
fn stretches_of_code(image: &Image) -> Result<Vec<(u32, usize, &[u8])>> {
    let (file, mut stretches) = (image.object()?, Vec::new());
    let sections = file.sections().filter(|it| it.kind() == SectionKind::Text);
    for section in sections.filter(|it| it.name() != Ok(".start")) {
        let (start, _) = section.file_range().context("code is not in the file")?;
        let (base, code) = (section.address() as u32, section.data()?);
        let marks = file.symbols().filter(|it| it.section_index() == Some(section.index()));
        let marks = marks.filter_map(|symbol| {
            let is_code = !symbol.name().ok()?.strip_prefix('$')?.starts_with('d');
            Some((((symbol.address() as u32 & !THUMB) - base) as usize, is_code))
        });
        let mut marks = Vec::from_iter(marks.chain([(0, true), (code.len(), false)]));
        marks.sort_by_key(|&(at, is_code)| (at, !is_code));
        for pair in marks.windows(2) {
            if let [(from, true), (to, _)] = *pair {
                stretches.push((base + from as u32, start as usize + from, &code[from..to]));
            }
        }
    }
    Ok(stretches)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lowering<'a>(
        decode: fn(u16, u16) -> Instruction,
        code: &[(&'a str, u16, u16)],
    ) -> Vec<&'a str> {
        code.iter().filter(|it| decode(it.1, it.2).may_lower_stack).map(|it| it.0).collect()
    }

    #[test]
    fn each_way_that_thumb_code_reserves_a_frame_is_found() {
        let lowers = [
            ("push {r4, lr}", 0xB510, 0),
            ("sub sp, #8", 0xB082, 0),
            ("mov sp, r4", 0x46A5, 0),
            ("add sp, r6", 0x44B5, 0),
            ("stmdb sp!, {r8, r9}", 0xE92D, 0x0300),
            ("str fp, [sp, #-4]!", 0xF84D, 0xBD04),
            ("vpush {d8}", 0xED2D, 0x8B02),
            ("sub.w sp, sp, #4096", 0xF5AD, 0x5D80),
            ("subw sp, sp, #1028", 0xF2AD, 0x4D04),
            ("sub.w sp, sp, r0", 0xEBAD, 0x0D00),
        ];
        let others = [
            ("pop {r4, pc}", 0xBD10, 0),
            ("add sp, #8", 0xB002, 0),
            ("mov r4, sp", 0x466C, 0),
            ("str.w r0, [sp, r1]", 0xF84D, 0x0001),
            ("bl", 0xF000, 0xFD00),
        ];
        assert_eq!(lowering(thumb, &[&lowers[..], &others].concat()), lowers.map(|it| it.0));
        // `it eq`, `itte ne`, and `nop`.
        assert_eq!([0xBF08, 0xBF1A, 0xBF00].map(|it| thumb(it, 0).governs), [1, 3, 0]);
    }

    #[test]
    fn each_way_that_risc_v_code_reserves_a_frame_is_found() {
        let lowers = [
            ("c.addi sp, -16", 0x1141, 0),
            ("c.addi16sp -64", 0x7139, 0),
            ("addi sp, sp, -2032", 0x0113, 0x8101),
            ("andi sp, sp, -64", 0x7113, 0xFC01),
            ("sub sp, sp, a0", 0x0133, 0x40A1),
            ("c.mv sp, s0", 0x8122, 0),
        ];
        let others = [
            ("c.addi sp, 16", 0x0141, 0),
            ("addi sp, sp, 2032", 0x0113, 0x7F01),
            ("c.addi a0, -1", 0x157D, 0),
            ("sw a0, 2(a1)", 0xA123, 0x00A5),
        ];
        assert_eq!(lowering(riscv, &[&lowers[..], &others].concat()), lowers.map(|it| it.0));
    }
}
