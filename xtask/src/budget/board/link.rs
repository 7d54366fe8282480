//! How each kind of board is linked.

use std::fmt::Write;
use std::ops::Range;

use super::Board;

const OWN_SCRIPT: [&str; 2] = ["-Clink-arg=-Tthimble.x", "-Clink-arg=-Tdefmt.x"];

pub(crate) enum Link {
    /// By `cortex-m-rt`. The stack has these addresses, or else the RAM that the statics leave.
    CortexM { stack: Option<Range<u32>> },
    /// By our own `sections.x`. The stack has what is left of the fast memory.
    Sections { fast: Range<u32> },
    /// As a Linux process, by `process.x`.
    Process,
    /// By the linker's own layout, with these flags for `rustc`.
    Plain(&'static [&'static str]),
}

impl Link {
    /// The linker looks in the project's folder first, so our own layouts avoid the usual name.
    pub(crate) const fn script_name(&self) -> &'static str {
        if matches!(self, Self::CortexM { .. }) { "memory.x" } else { "thimble.x" }
    }
}

impl Board {
    /// The linker script, and the flags that must come after it.
    ///
    /// `in_fast_memory` are Rust paths, or parts of them. Every function and static has a section
    /// named after its symbol, and each way of mangling keeps a path's parts in order.
    pub(crate) fn linking(&self, in_fast_memory: &[String]) -> (String, Vec<&'static str>) {
        let memory = |fast: Option<&Range<u32>>| {
            let mut script = String::from("MEMORY {\n");
            let regions = [("FLASH", Some(&self.flash)), ("RAM", Some(&self.ram)), ("FAST", fast)];
            for (name, range) in regions.iter().flat_map(|&(name, range)| Some((name, range?))) {
                _ = writeln!(
                    script,
                    "  {name} : ORIGIN = {:#x}, LENGTH = {}",
                    range.start,
                    range.len()
                );
            }
            script + "}\n"
        };
        let sections = |kinds: &[&str]| {
            let patterns = in_fast_memory.iter().flat_map(|path| {
                kinds.iter().map(move |kind| format!("{kind}.*{}*", path.replace("::", "*")))
            });
            Vec::from_iter(patterns).join(" ")
        };
        match &self.link {
            Link::CortexM { stack } => {
                let stack = stack.as_ref().map_or_else(String::new, |Range { start, end }| {
                    format!("_stack_end = {start:#x};\n_stack_start = {end:#x};\n")
                });
                (memory(None) + &stack, vec!["-Clink-arg=-Tlink.x", "-Clink-arg=-Tdefmt.x"])
            }
            Link::Sections { fast } => {
                let layout = include_str!("../../../boards/sections.x")
                    .replace("FAST_TEXT", &sections(&[".text"]))
                    .replace("FAST_DATA", &sections(&[".data", ".rodata"]))
                    .replace("FAST_BSS", &sections(&[".bss"]));
                (memory(Some(fast)) + &layout, OWN_SCRIPT.into())
            }
            Link::Process => (include_str!("../../../boards/process.x").into(), OWN_SCRIPT.into()),
            Link::Plain(flags) => (String::new(), flags.to_vec()),
        }
    }
}
