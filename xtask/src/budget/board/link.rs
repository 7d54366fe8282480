//! How each kind of board is linked.

use std::fmt::Write;
use std::ops::Range;

use super::Board;
use crate::budget::config::{ALL_CODE, ALL_CONSTANTS};

pub(crate) enum Link {
    /// By our own `sections.x`.
    Sections(Stack),
    /// As a Linux process, by `process.x`.
    Process,
    /// By the linker's own layout, with these flags for `rustc`.
    Plain(&'static [&'static str]),
}

/// Where the stack lies.
pub(crate) enum Stack {
    /// In the RAM that the statics leave.
    AfterStatics,
    /// At these addresses, which nothing else uses.
    Apart(Range<u32>),
    /// In this faster RAM, after whatever is moved there.
    InFastRam(Range<u32>),
}

impl Board {
    /// The linker looks in the project's folder first, so this is not the usual `memory.x`.
    pub(crate) const SCRIPT_NAME: &str = "thimble.x";

    /// What `rustc` needs to link with [`Self::script`].
    pub(crate) fn link_flags(&self) -> &'static [&'static str] {
        match self.link {
            Link::Plain(flags) => flags,
            _ => &["-Clink-arg=-Tthimble.x", "-Clink-arg=-Tdefmt.x"],
        }
    }

    /// Where `in_ram` moves things to.
    pub(crate) fn fast_ram(&self) -> &Range<u32> {
        match &self.link {
            Link::Sections(Stack::InFastRam(fast)) => fast,
            _ => &self.ram,
        }
    }

    /// The linker script.
    ///
    /// `in_ram` are Rust paths, or parts of them. Every function and static has a section named
    /// after its symbol, and each way of mangling keeps a path's parts in order.
    pub(crate) fn script(&self, in_ram: &[String]) -> String {
        let sections = |kinds: &[&str]| {
            let patterns = in_ram.iter().flat_map(|path| {
                kinds.iter().filter_map(move |kind| match &**path {
                    ALL_CODE | ALL_CONSTANTS => (path == kind).then(|| format!("{kind}*")),
                    _ => Some(format!("{kind}.*{}*", path.replace("::", "*"))),
                })
            });
            Vec::from_iter(patterns).join(" ")
        };
        match &self.link {
            Link::Sections(stack) => {
                let layout = include_str!("../../../boards/sections.x")
                    .replace("FAST_BSS", &sections(&[".bss"]))
                    .replace("FAST_DATA", &sections(&[".data", ALL_CONSTANTS]))
                    .replace("FAST_TEXT", &sections(&[ALL_CODE]));
                self.memory(stack) + &layout
            }
            Link::Process => include_str!("../../../boards/process.x").into(),
            Link::Plain(_) => String::new(),
        }
    }

    fn memory(&self, stack: &Stack) -> String {
        let (third, aliases): (_, &[_]) = match stack {
            Stack::AfterStatics => (None, &[("FAST", "RAM"), ("STACK", "RAM")]),
            Stack::Apart(stack) => (Some(("STACK", stack)), &[("FAST", "RAM")]),
            Stack::InFastRam(fast) => (Some(("FAST", fast)), &[("STACK", "FAST")]),
        };
        let mut script = String::from("MEMORY {\n");
        for (name, range) in [("FLASH", &self.flash), ("RAM", &self.ram)].into_iter().chain(third) {
            _ = writeln!(
                script,
                "  {name} : ORIGIN = {:#x}, LENGTH = {}",
                range.start,
                range.len()
            );
        }
        script.push_str("}\n");
        for (alias, region) in aliases {
            _ = writeln!(script, "REGION_ALIAS(\"{alias}\", {region});");
        }
        script
    }
}
