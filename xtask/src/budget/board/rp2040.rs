//! The RP2040, in the `rp2040-emu` crate.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, anyhow};
use rp2040_emu::{Config, EmulatorBuilder};

use super::channel::{self, Channel};
use super::{Board, Emulator, Link, Timer};
use crate::budget::image::Image;
use crate::budget::report::{Failure, Outcome};

pub(super) static RP2040: Board = Board {
    name: "rp2040",
    about: "An emulated RP2040 at 125 MHz, whose flash has no wait states",
    target: "thumbv6m-none-eabi",
    link: Link::CortexM { stack: None },
    flash: 0x1000_0000..0x1020_0000,
    ram: 0x2000_0000..0x2004_0000,
    emulator: Some(&Rp2040),
    timer: Some(Timer { unit: "cycles", frame: CLOCK_HZ / 60, per_credit: 1 }),
};

const CLOCK_HZ: u64 = 125_000_000;

/// The stack pointer is checked after every instruction, and all else after this many.
const STEPS_BETWEEN_LOOKS: u32 = 2_000;

const STACK_POINTER: usize = 13;

/// Where the core stacks the program counter when it takes an exception.
const STACKED_PC: u32 = 24;

struct Rp2040;

impl Emulator for Rp2040 {
    fn prepare(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn run(&self, image: &Image, max_frames: usize, _: &Path) -> Result<Outcome> {
        let (stack, fault_handler) = (image.stack()?, image.address_of("HardFault")? & !1);
        let table = channel::table(image)?;
        let mut channel = Channel::new(image, &table, max_frames);

        // SysTick is exact only if the emulator stops after every instruction.
        let builder = EmulatorBuilder::new(Config::default()).step_quantum(1).flash(image.flash()?);
        let mut chip =
            builder.build().map_err(|why| anyhow!("the emulator did not start: {why}"))?;
        chip.reset();
        chip.direct_boot_from_flash(0);
        let mut last_report = 0;
        loop {
            for _ in 0..STEPS_BETWEEN_LOOKS {
                chip.step().map_err(|why| anyhow!("the emulator failed: {why}"))?;
                if chip.core(0).reg(STACK_POINTER) < stack.start {
                    return Ok(Err(Failure::StackOverflow(stack.len() as u32)));
                }
                if chip.core(0).reg(15) & !1 == fault_handler {
                    let address = chip.peek(chip.core(0).reg(STACK_POINTER) + STACKED_PC);
                    return Ok(Err(Failure::Fault(format!(
                        "HardFault at address {address:#010x}"
                    ))));
                }
            }
            match channel.receive(&chip.drain_uart0_tx_log())? {
                ControlFlow::Break(outcome) => return Ok(outcome),
                ControlFlow::Continue(true) => last_report = chip.cycles(),
                ControlFlow::Continue(false) => {}
            }
            if chip.core(0).is_halted() {
                return Ok(Err(Failure::Hang(
                    "the core has stopped, with nothing to wake it".into(),
                )));
            }
            if chip.cycles() - last_report > CLOCK_HZ {
                return Ok(Err(Failure::Hang(
                    "no frame ended in a whole second of the board's time".into(),
                )));
            }
        }
    }
}
