//! Shares the cost of each instruction out among an image's functions, and what was inlined in them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian, SectionId};
use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::image::{Image, THUMB};
use super::report::{Cycles, Instructions};

/// What is inlined from these is too small to act on, and counts towards its caller.
const PLUMBING: [&str; 4] = ["core::", "heapless::", "budget_core::budget::", "thimble_harness::"];

#[derive(Default)]
pub(super) struct Function {
    pub(super) name: String,
    /// With all that was inlined in it, but not what it calls.
    pub(super) cycles: Cycles,
    /// The costliest first. Each has only its own instructions.
    pub(super) inlined: Vec<(String, Cycles)>,
}

/// The costliest first. Copies of a generic function count together.
pub(super) fn costs(instructions: &Instructions, image: &Image) -> Result<Vec<Function>> {
    let file = image.object()?;
    // The linker's veneers have no size, so a function ends where the next begins.
    let symbols = file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text);
    let symbols = symbols.flat_map(|it| Some((it.address() as u32 & !THUMB, it.name().ok()?)));
    let symbols = BTreeMap::from_iter(symbols);
    let section = |id: SectionId| {
        let data = file.section_by_name(id.name()).map_or(Ok(&[][..]), |section| section.data());
        data.map(|data| EndianSlice::new(data, LittleEndian))
    };
    let source = addr2line::Context::from_dwarf(Dwarf::load(section)?)?;

    let mut by_symbol = BTreeMap::<_, Vec<_>>::new();
    for (&address, &cycles) in BTreeMap::from_iter(instructions) {
        let symbol = symbols.range(..=address).next_back().map(|(&at, &name)| (at, name));
        by_symbol.entry(symbol).or_default().push((callers(&source, address)?, cycles));
    }
    let mut by_name = BTreeMap::<String, (Cycles, BTreeMap<String, Cycles>)>::new();
    for (symbol, parts) in by_symbol {
        // A closure that is inlined in the harness's or `core`'s code goes by its own name.
        let outermost = parts.iter().find_map(|(callers, _)| callers.last().cloned());
        let name = outermost.or(symbol.map(|(_, name)| plain(name))).unwrap_or("(no name)".into());
        let (all, inlined) = by_name.entry(name).or_default();
        for (callers, cycles) in parts {
            *all += cycles;
            if let [innermost, _, ..] = &callers[..] {
                *inlined.entry(innermost.clone()).or_default() += cycles;
            }
        }
    }
    let mut functions = Vec::from_iter(by_name.into_iter().map(|(name, (cycles, inlined))| {
        let mut inlined = Vec::from_iter(inlined);
        inlined.sort_by_key(|(_, cycles)| Reverse(cycles.total()));
        Function { name, cycles, inlined }
    }));
    functions.sort_by_key(|function| Reverse(function.cycles.total()));
    Ok(functions)
}

/// The function that the instruction was written in, and then each that this was inlined in.
fn callers(
    source: &addr2line::Context<EndianSlice<'_, LittleEndian>>,
    address: u32,
) -> Result<Vec<String>> {
    let (mut frames, mut names) =
        (source.find_frames(address.into()).skip_all_loads()?, Vec::new());
    while let Some(frame) = frames.next()? {
        let Some(function) = frame.function else { continue };
        let (mut name, place) = (plain(&function.raw_name()?), frame.location);
        let file = place.as_ref().and_then(|place| place.file).unwrap_or_default();
        let is_plumbing =
            PLUMBING.iter().any(|path| name.trim_start_matches('<').starts_with(path))
                || name.contains(" as thimble_harness::")
                || file.contains("library/core/");
        if is_plumbing {
            continue;
        }
        // A function's closures all have one name.
        if let Some(line) = place.and_then(|place| place.line).filter(|_| name.ends_with('}')) {
            name = format!(
                "{name} at {}:{line}",
                Path::new(file).file_name().unwrap_or_default().display()
            );
        }
        names.push(name);
    }
    Ok(names)
}

/// A symbol's Rust path, with no generic arguments.
fn plain(symbol: &str) -> String {
    let full = format!("{:#}", rustc_demangle::demangle(symbol)).replace("->", "");
    let (mut name, mut hidden) = (String::new(), 0);
    for letter in full.chars() {
        match letter {
            // Any other `<` opens `<Type as Trait>`, which is kept.
            '<' if hidden > 0 || name.ends_with(|it: char| it.is_alphanumeric() || it == ':') => {
                hidden += 1;
                name.truncate(name.trim_end_matches(':').len());
            }
            '>' if hidden > 0 => hidden -= 1,
            _ if hidden > 0 => {}
            _ => name.push(letter),
        }
    }
    match name.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
        Some((owner, rest)) if !owner.contains([' ', '<']) => format!("{owner}{rest}"),
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_its_generic_arguments_and_keeps_its_trait() {
        for (full, short) in [
            ("<a::Nav<56>>::walk::<a::On<a::Grid>, fn() -> u8>", "a::Nav::walk"),
            (
                "<a::Path<8> as b::Iter<u8>>::next::{closure#0}",
                "<a::Path as b::Iter>::next::{closure#0}",
            ),
            ("a::Nav<T>::walk", "a::Nav::walk"),
            ("__aeabi_memcpy", "__aeabi_memcpy"),
        ] {
            assert_eq!(plain(full), short);
        }
    }
}
