//! The RP2040, in the `rp2040-emu` crate.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, bail};
use defmt_decoder::{DecodeError, Table};
use rp2040_emu::{Config, EmulatorBuilder};

use super::{Board, Spec};
use crate::budget::image::Image;
use crate::budget::report::{Failure, Listener, Outcome};

const CLOCK_HZ: u64 = 125_000_000;

/// The stack pointer is checked after every instruction, and all else after this many.
const STEPS_BETWEEN_LOOKS: u32 = 2_000;

const STACK_POINTER: usize = 13;

/// Where the core stacks the program counter when it takes an exception.
const STACKED_PC: u32 = 24;

pub(super) struct Rp2040;

impl Board for Rp2040 {
    fn spec(&self) -> Spec {
        Spec {
            name: "rp2040",
            target: "thumbv6m-none-eabi",
            unit: "cycles",
            frame_cycles: CLOCK_HZ / 60,
            flash: 0x1000_0000..0x1020_0000,
            ram: 0x2000_0000..0x2004_0000,
            caveat: "Figures come from an emulated RP2040 at 125 MHz, whose flash has no wait states.",
        }
    }

    fn run(&self, image: &Image, max_frames: usize) -> Result<Outcome> {
        let (stack_end, stack_start) =
            (image.address_of("_stack_end")?, image.address_of("_stack_start")?);
        let fault_handler = image.address_of("HardFault")? & !1;
        let table = Table::parse(&image.elf)?.context("the firmware has no defmt table")?;
        let (mut decoder, mut listener) = (table.new_stream_decoder(), Listener::new(max_frames));

        // SysTick is exact only if the emulator stops after every instruction.
        let builder =
            EmulatorBuilder::new(Config::default()).step_quantum(1).flash(image.flash.clone());
        let mut chip =
            builder.build().map_err(|why| anyhow!("the emulator did not start: {why}"))?;
        chip.reset();
        chip.direct_boot_from_flash(0);
        let mut last_report = 0;
        loop {
            for _ in 0..STEPS_BETWEEN_LOOKS {
                chip.step().map_err(|why| anyhow!("the emulator failed: {why}"))?;
                if chip.core(0).reg(STACK_POINTER) < stack_end {
                    return Ok(Err(Failure::StackOverflow(stack_start - stack_end)));
                }
                if chip.core(0).reg(15) & !1 == fault_handler {
                    let address = chip.peek(chip.core(0).reg(STACK_POINTER) + STACKED_PC);
                    return Ok(Err(Failure::Fault(format!(
                        "HardFault at address {address:#010x}"
                    ))));
                }
            }
            decoder.received(&chip.drain_uart0_tx_log());
            loop {
                let line = match decoder.decode() {
                    Ok(frame) => frame.display_message().to_string(),
                    Err(DecodeError::UnexpectedEof) => break,
                    Err(DecodeError::Malformed) => {
                        bail!("the firmware sent something other than defmt")
                    }
                };
                match listener.hear(&line) {
                    ControlFlow::Break(outcome) => return Ok(outcome),
                    ControlFlow::Continue(true) => last_report = chip.cycles(),
                    ControlFlow::Continue(false) => eprintln!("rp2040: {line}"),
                }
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
