//! What the core reads and writes: flash through its cache, RAM, and the harness's two registers.
//! All else is left to the emulator's own bus.

use rp2040_emu::Bus;
use rp2040_emu::bus::ppb::Ppb;
use rp2040_emu::core::{CoreBus, Nvic};

use super::cache::FlashCache;

pub(super) const FLASH: u32 = 0x1000_0000;
pub(super) const RAM: u32 = 0x2000_0000;
pub(super) const RAM_BYTES: u32 = 256 * 1_024;

const CYCLES: u32 = 0x6000_0000;
const CHANNEL: u32 = 0x6000_0004;

pub(super) struct Memory {
    flash: Vec<u8>,
    ram: Vec<u8>,
    rest: Bus,
    /// `None` if it never misses.
    pub(super) cache: Option<FlashCache>,
    /// What the core has waited since this was last taken.
    pub(super) stalls: u64,
    /// What the firmware's clock reads.
    pub(super) busy_cycles: u64,
    /// What the firmware has sent since this was last taken.
    pub(super) sent: Vec<u8>,
}

impl Memory {
    pub(super) fn new(flash: Vec<u8>, cache: Option<FlashCache>) -> Self {
        Self {
            flash,
            ram: vec![0; RAM_BYTES as usize],
            rest: Bus::new(),
            cache,
            stalls: 0,
            busy_cycles: 0,
            sent: Vec::new(),
        }
    }

    /// Returns the first halfword of the instruction at this address. The core fetches a word at a
    /// time and keeps ahead, so the next halfword is read too.
    #[inline(always)]
    pub(super) fn fetch(&mut self, address: u32) -> u16 {
        let first = self.load(address).map_or(0, u16::from_le_bytes);
        if address & 2 != 0 {
            self.load::<2>(address.wrapping_add(2));
        }
        first
    }

    #[inline(always)]
    fn load<const N: usize>(&mut self, address: u32) -> Option<[u8; N]> {
        if address >= RAM {
            return self.ram.get((address - RAM) as usize..)?.first_chunk().copied();
        }
        let bytes = *self.flash.get(address.wrapping_sub(FLASH) as usize..)?.first_chunk()?;
        if let Some(cache) = &mut self.cache {
            self.stalls += cache.read(address);
        }
        Some(bytes)
    }

    #[inline(always)]
    fn store<const N: usize>(&mut self, address: u32, bytes: [u8; N]) -> Option<()> {
        *self.ram.get_mut(address.wrapping_sub(RAM) as usize..)?.first_chunk_mut()? = bytes;
        Some(())
    }
}

impl CoreBus for Memory {
    fn read8(&mut self, address: u32) -> u8 {
        self.load(address).map_or_else(|| self.rest.read8(address), u8::from_le_bytes)
    }

    fn read16(&mut self, address: u32) -> u16 {
        self.load(address).map_or_else(|| self.rest.read16(address), u16::from_le_bytes)
    }

    fn read32(&mut self, address: u32) -> u32 {
        match self.load(address) {
            Some(bytes) => u32::from_le_bytes(bytes),
            None if address == CYCLES => self.busy_cycles as u32,
            None => self.rest.read32(address),
        }
    }

    fn write8(&mut self, address: u32, value: u8) {
        match self.store(address, [value]) {
            Some(()) => {}
            None if address == CHANNEL => self.sent.push(value),
            None => self.rest.write8(address, value),
        }
    }

    fn write16(&mut self, address: u32, value: u16) {
        self.store(address, value.to_le_bytes())
            .unwrap_or_else(|| self.rest.write16(address, value));
    }

    fn write32(&mut self, address: u32, value: u32) {
        self.store(address, value.to_le_bytes())
            .unwrap_or_else(|| self.rest.write32(address, value));
    }

    fn set_active_pc(&mut self, _: u32) {}

    fn bus_fault(&self) -> bool {
        CoreBus::bus_fault(&self.rest)
    }

    fn bus_fault_addr(&self) -> u32 {
        CoreBus::bus_fault_addr(&self.rest)
    }

    fn clear_bus_fault(&mut self) {
        CoreBus::clear_bus_fault(&mut self.rest);
    }

    fn ppb(&self, core: usize) -> &Ppb {
        &self.rest.ppb[core]
    }

    fn ppb_mut(&mut self, core: usize) -> &mut Ppb {
        &mut self.rest.ppb[core]
    }

    fn nvic(&self, core: usize) -> &Nvic {
        &self.rest.nvics[core]
    }

    fn nvic_mut(&mut self, core: usize) -> &mut Nvic {
        &mut self.rest.nvics[core]
    }

    fn active_core(&self) -> usize {
        0
    }

    fn event_flag(&self, core: usize) -> bool {
        CoreBus::event_flag(&self.rest, core)
    }

    fn consume_event_flag(&mut self, core: usize) -> bool {
        CoreBus::consume_event_flag(&mut self.rest, core)
    }

    fn set_wfe_waiting(&mut self, core: usize, is_waiting: bool) {
        CoreBus::set_wfe_waiting(&mut self.rest, core, is_waiting);
    }

    fn signal_sev(&mut self) {
        CoreBus::signal_sev(&mut self.rest);
    }
}
