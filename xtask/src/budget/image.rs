//! A firmware ELF file: its sizes, its symbols and its bytes in flash.

use anyhow::{Context, Result, ensure};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SectionKind};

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

#[derive(Clone)]
pub(crate) struct Image {
    pub(crate) elf: Vec<u8>,
    pub(crate) flash: Vec<u8>,
    pub(crate) sizes: Sizes,
    flash_address: u32,
}

impl Image {
    pub(crate) fn parse(elf: Vec<u8>, flash_address: u32) -> Result<Self> {
        let file = ElfFile32::<Endianness>::parse(&*elf)?;
        let mut sizes = Sizes::default();
        for section in file.sections() {
            let size = section.size();
            match section.kind() {
                SectionKind::Text => sizes.code += size,
                SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => sizes.data += size,
                SectionKind::UninitializedData => sizes.ram += size,
                // A static that is not all zeros is copied from flash at start-up.
                SectionKind::Data => {
                    (sizes.data, sizes.ram) = (sizes.data + size, sizes.ram + size)
                }
                _ => {}
            }
        }

        let (mut flash, endian) = (Vec::new(), file.endian());
        for segment in
            file.elf_program_headers().iter().filter(|segment| segment.p_type(endian) == PT_LOAD)
        {
            let bytes =
                segment.data(endian, &*elf).ok().context("a segment lies outside the file")?;
            if let Some(offset) = segment.p_paddr(endian).checked_sub(flash_address)
                && !bytes.is_empty()
            {
                let range = offset as usize..offset as usize + bytes.len();
                flash.resize(flash.len().max(range.end), 0);
                flash[range].copy_from_slice(bytes);
            }
        }
        ensure!(!flash.is_empty(), "the firmware has nothing in flash");
        Ok(Self { elf, flash, sizes, flash_address })
    }

    pub(crate) fn address_of(&self, name: &str) -> Result<u32> {
        let file = ElfFile32::<Endianness>::parse(&*self.elf)?;
        let symbol = file.symbol_by_name(name).with_context(|| {
            format!("the firmware has no symbol {name}; is it a `thimble_harness::workload!`?")
        })?;
        Ok(symbol.address() as u32)
    }

    /// The same firmware, told to step its jobs one piece at a time.
    pub(crate) fn for_piece_run(&self) -> Result<Self> {
        let mut image = self.clone();
        image.flash[(self.address_of("THIMBLE_PIECE_RUN")? - self.flash_address) as usize] = 1;
        Ok(image)
    }
}
