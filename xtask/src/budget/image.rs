//! A linked program: its sizes, its symbols and its bytes in flash.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{BinaryFormat, Endian, Endianness, Object, ObjectSection, ObjectSymbol, SectionKind};

/// Set in the symbol of a function that is Thumb code.
pub(crate) const THUMB: u32 = 1;

#[derive(Clone, Copy, Default)]
pub(crate) struct Sizes {
    pub(crate) code: u64,
    pub(crate) data: u64,
    pub(crate) ram: u64,
}

impl Sizes {
    pub(crate) fn less(self, empty: Self) -> Self {
        Self {
            code: self.code.saturating_sub(empty.code),
            data: self.data.saturating_sub(empty.data),
            ram: self.ram.saturating_sub(empty.ram),
        }
    }
}

pub(crate) struct Symbol {
    pub(crate) name: String,
    pub(crate) address: u32,
    pub(crate) sizes: Sizes,
}

#[derive(Clone)]
pub(crate) struct Image {
    /// The board's name, and the addresses of its flash.
    pub(crate) board: &'static str,
    pub(crate) flash: Range<u32>,
    /// ELF, or WebAssembly.
    pub(crate) file: Vec<u8>,
}

impl Image {
    pub(crate) fn sizes(&self) -> Result<Sizes> {
        let file = self.object()?;
        let mut all = Sizes::default();
        for section in file.sections() {
            let Sizes { code, data, ram } = self.sizes_in(&section, section.size());
            all = Sizes { code: all.code + code, data: all.data + data, ram: all.ram + ram };
        }
        // Its constants and statics share one memory, and zeros are not in the file.
        if file.format() == BinaryFormat::Wasm {
            all.ram = self.address_of("__data_end")?.into();
        }
        Ok(all)
    }

    /// Each function and static that has a name and a size.
    pub(crate) fn symbols(&self) -> Result<Vec<Symbol>> {
        let file = self.object()?;
        let symbols = file.symbols().filter(|symbol| symbol.size() > 0).flat_map(|symbol| {
            let section = file.section_by_index(symbol.section_index()?).ok()?;
            Some(Symbol {
                name: format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?)),
                address: symbol.address() as u32,
                sizes: self.sizes_in(&section, symbol.size()),
            })
        });
        Ok(symbols.collect())
    }

    /// What so many bytes of a section count towards. What lies in RAM and is not all zeros is
    /// copied there from flash at start-up, and so counts twice.
    fn sizes_in(&self, section: &object::Section<'_, '_>, size: u64) -> Sizes {
        let flash = &self.flash;
        let is_copied = !flash.is_empty() && !flash.contains(&(section.address() as u32));
        let copy = if is_copied { size } else { 0 };
        let (code, data, ram) = match section.kind() {
            SectionKind::Text => (size, 0, copy),
            SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => (0, size, copy),
            SectionKind::Data => (0, size, size),
            SectionKind::UninitializedData => (0, 0, size),
            _ => (0, 0, 0),
        };
        Sizes { code, data, ram }
    }

    /// The board's flash, from its first address.
    pub(crate) fn flash(&self) -> Result<Vec<u8>> {
        let file = ElfFile32::<Endianness>::parse(&*self.file)?;
        let (mut flash, endian) = (Vec::new(), file.endian());
        for segment in
            file.elf_program_headers().iter().filter(|segment| segment.p_type(endian) == PT_LOAD)
        {
            let bytes = segment
                .data(endian, &*self.file)
                .ok()
                .context("a segment lies outside the file")?;
            if let Some(offset) = segment.p_paddr(endian).checked_sub(self.flash.start)
                && !bytes.is_empty()
            {
                let range = offset as usize..offset as usize + bytes.len();
                flash.resize(flash.len().max(range.end), 0);
                flash[range].copy_from_slice(bytes);
            }
        }
        ensure!(!flash.is_empty(), "the firmware has nothing in flash");
        Ok(flash)
    }

    /// The addresses that the stack may use.
    pub(crate) fn stack(&self) -> Result<Range<u32>> {
        Ok(self.address_of("_stack_end")?..self.address_of("_stack_start")?)
    }

    pub(crate) fn address_of(&self, name: &str) -> Result<u32> {
        Ok(symbol(&self.object()?, name)?.address() as u32)
    }

    /// The addresses of a function's code.
    pub(crate) fn function(&self, name: &str) -> Result<Range<u32>> {
        let file = self.object()?;
        let symbol = symbol(&file, name)?;
        let start = symbol.address() as u32 & !THUMB;
        Ok(start..start + symbol.size() as u32)
    }

    /// The same firmware, with one of the harness's settings changed.
    pub(crate) fn with(&self, setting: &str, value: u32) -> Result<Self> {
        let file = self.object()?;
        let symbol = symbol(&file, setting)?;
        let section =
            file.section_by_index(symbol.section_index().context("it has no section")?)?;
        let (start, _) = section.file_range().context("a setting is not in the file")?;
        let at = (start + symbol.address() - section.address()) as usize;
        let mut image = self.clone();
        image.file[at..at + 4].copy_from_slice(&file.endianness().write_u32(value));
        Ok(image)
    }

    pub(crate) fn object(&self) -> Result<object::File<'_>> {
        Ok(object::File::parse(&*self.file)?)
    }
}

fn symbol<'a>(file: &'a object::File<'_>, name: &str) -> Result<object::Symbol<'a, 'a>> {
    file.symbol_by_name(name).with_context(|| {
        format!("the firmware has no symbol {name}; is it a `thimble_harness::workload!`, from the same version as this tool?")
    })
}
