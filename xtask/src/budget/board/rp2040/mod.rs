//! The RP2040: one core of the `rp2040-emu` crate, stepped an instruction at a time, with our own
//! model of its flash.
//!
//! All code goes through the cache, as on the chip, but only the timed calls' stalls are counted.

mod cache;
mod memory;

use std::mem::take;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use rp2040_emu::CortexM0Plus;
use rp2040_emu::core::CoreBus;

use self::cache::FlashCache;
use self::memory::{FLASH, Memory, RAM, RAM_BYTES};
use super::channel::{self, Channel};
use super::link::Stack;
use super::timed::TimedCalls;
use super::{Board, Emulator, Link, Run, Timer, Watch};
use crate::budget::config::Cache;
use crate::budget::image::Image;
use crate::budget::report::{Cycles, Failure, Instructions, Outcome, Report};

pub(super) static RP2040: Board = Board {
    name: "rp2040",
    about: "An emulated RP2040 at 125 MHz, whose flash takes 50 cycles for each word that is not in its cache",
    target: "thumbv6m-none-eabi",
    link: Link::Sections(Stack::AfterStatics),
    flash: FLASH..FLASH + 2 * 1_024 * 1_024,
    ram: RAM..RAM + RAM_BYTES,
    emulator: Some(&Rp2040),
    timer: Some(Timer { unit: "cycles", frame: CLOCK_HZ / 60, per_credit: 1, has_cache: true }),
};

const CLOCK_HZ: u64 = 125_000_000;

/// The most instructions between two looks at what the firmware has sent.
const STEPS_BETWEEN_LOOKS: u32 = 10_000;

/// Where the core stacks the program counter when it takes an exception.
const STACKED_PC: u32 = 24;

struct Rp2040;

impl Emulator for Rp2040 {
    fn prepare(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn run(&self, image: &Image, run: Run<'_>) -> Result<Outcome> {
        let (table, stack) = (channel::table(image)?, image.stack()?);
        let mut channel = Channel::new(image, &table, run);
        let mut chip = Chip::new(image, run)?;
        let mut last_report = 0;
        loop {
            if let Err(failure) = chip.run_a_while() {
                return Ok(Err(failure));
            }
            channel.listener.add_stalls(take(&mut chip.stalls));
            let frames = channel.listener.frames();
            match channel.receive(&take(&mut chip.memory.sent))? {
                ControlFlow::Break(outcome) => {
                    let (stack, instructions) =
                        ((stack.end - chip.lowest).into(), chip.instructions);
                    return Ok(outcome.map(|report| Report { stack, instructions, ..report }));
                }
                ControlFlow::Continue(true) => last_report = chip.memory.busy_cycles,
                ControlFlow::Continue(false) => {}
            }
            if run.cache == Cache::Emptied && channel.listener.frames() > frames {
                chip.memory.cache = Some(FlashCache::new());
            }
            if chip.core.is_halted() {
                return Ok(Err(Failure::Hang(
                    "the core has stopped, with nothing to wake it".into(),
                )));
            }
            if chip.memory.busy_cycles - last_report > CLOCK_HZ {
                return Ok(Err(Failure::Hang(
                    "no frame ended in a whole second of the board's time".into(),
                )));
            }
        }
    }
}

struct Chip {
    core: CortexM0Plus,
    memory: Memory,
    calls: TimedCalls,
    trap_handler: u32,
    stack: std::ops::Range<u32>,
    /// The lowest that the stack pointer has been.
    lowest: u32,
    /// Those that the listener has not been told of.
    stalls: u64,
    instructions: Option<Instructions>,
}

impl Chip {
    fn new(image: &Image, run: Run<'_>) -> Result<Self> {
        let (mut core, stack) = (CortexM0Plus::new(), image.stack()?);
        let mut memory =
            Memory::new(image.flash()?, (run.cache != Cache::Perfect).then(FlashCache::new));
        // As the boot loader leaves the chip.
        memory.ppb_mut(0).vtor = FLASH;
        core.regs.msp = stack.end;
        core.regs.set_sp(stack.end);
        core.regs.set_pc(image.function("_start")?.start);
        Ok(Self {
            core,
            memory,
            calls: TimedCalls::new(image)?,
            trap_handler: image.function("thimble_trap")?.start,
            lowest: stack.end,
            stack,
            stalls: 0,
            instructions: (run.watch == Watch::Instructions).then(Instructions::new),
        })
    }

    /// Stops early before a timed call if the firmware has sent something, which may end a frame.
    fn run_a_while(&mut self) -> Result<(), Failure> {
        for _ in 0..STEPS_BETWEEN_LOOKS {
            let address = self.core.regs.pc();
            if address == self.trap_handler {
                let at = self.memory.read32(self.core.regs.sp().wrapping_add(STACKED_PC));
                return Err(Failure::Fault(format!("HardFault at address {at:#010x}")));
            }
            let is_timed = self.calls.is_timed(address);
            if is_timed && !self.memory.sent.is_empty() {
                break;
            }
            let opcode = self.memory.fetch(address);
            let busy = true_cycles(opcode, self.core.step(&mut self.memory)).into();
            let stalls = take(&mut self.memory.stalls);
            self.memory.busy_cycles += busy;
            if is_timed {
                self.stalls += stalls;
                if let Some(instructions) = &mut self.instructions {
                    *instructions.entry(address).or_default() += Cycles { busy, stalls };
                }
            }
            self.lowest = self.lowest.min(self.core.regs.sp());
            if self.lowest < self.stack.start {
                return Err(Failure::StackOverflow(self.stack.len() as u32));
            }
        }
        Ok(())
    }
}

/// What an instruction takes by the Cortex-M0+'s table of timings, given what the emulator charged.
/// That is one too many for every jump, and two too few for the other 32-bit instructions.
#[inline(always)]
fn true_cycles(opcode: u16, charged: u32) -> u32 {
    match opcode >> 8 {
        // `pop {…, pc}`.
        0xBD => charged - 1,
        // `add pc`, `mov pc`, `bx`, `blx` and `b`, if it jumped.
        0x44..=0x47 | 0xD0..=0xE7 if charged == 3 => 2,
        // `bl`, `mrs`, `msr` and the barriers.
        0xF0..=0xF7 => 3,
        _ => charged,
    }
}
