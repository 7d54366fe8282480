//! The Game Boy Advance, in mGBA's library, through the few lines of C in `boards/mgba.c`.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};

use super::channel::{self, Channel, Process};
use super::link::Stack;
use super::timed::TimedCalls;
use super::{Board, Emulator, Link, Run, Timer, Watch};
use crate::budget::image::Image;
use crate::budget::report::{Cycles, Failure, Instructions, Outcome, Report};
use crate::files;

pub(crate) static GBA: Board = Board {
    name: "gba",
    about: "A Game Boy Advance in mGBA, with cartridge wait states of 3 and 1, and prefetch",
    target: "thumbv4t-none-eabi",
    // The BIOS keeps the last 256 bytes of IWRAM.
    link: Link::Sections(Stack::InFastRam(0x0300_0000..0x0300_7F00)),
    flash: 0x0800_0000..0x0A00_0000,
    ram: 0x0200_0000..0x0204_0000,
    emulator: Some(&Mgba),
    timer: Some(Timer { unit: "cycles", frame: 280_896, per_credit: 3, has_cache: false }),
};

const INSTALL: &str = "Install it with: sudo apt install libmgba-dev gcc";

/// Ten seconds of the console's time.
const MAX_QUIET_FRAMES: u32 = 600;

/// The image with the header that the console checks.
pub(crate) fn cartridge(image: &Image, title: &str) -> Result<Vec<u8>> {
    let mut rom = image.flash()?;
    let start_code = *rom.first_chunk().context("the ROM is empty")?;
    let mut header = gbafix::GBAHeader { start_code, ..Default::default() };
    header.title.iter_mut().zip(title.to_ascii_uppercase().bytes()).for_each(|(to, it)| *to = it);
    header.update_checksum();
    let header = bytemuck::bytes_of(&header);
    rom.get_mut(..header.len())
        .context("the ROM has no room for a header")?
        .copy_from_slice(header);
    // mGBA guesses that some images small enough for EWRAM are meant to run from there.
    rom.resize(rom.len().max(GBA.ram.len() + 1).next_power_of_two(), 0);
    Ok(rom)
}

struct Mgba;

impl Emulator for Mgba {
    fn prepare(&self, dir: &Path) -> Result<()> {
        files::update(&dir.join("mgba.c"), include_str!("../../../boards/mgba.c"))?;
        let output = Command::new(env::var_os("CC").unwrap_or("cc".into()))
            .args(["mgba.c", "-o", "mgba", "-lmgba"])
            .current_dir(dir)
            .output()
            .with_context(|| format!("the gba board needs mGBA and a C compiler. {INSTALL}"))?;
        ensure!(
            output.status.success(),
            "the gba board needs mGBA's library. {INSTALL}\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(())
    }

    fn run(&self, image: &Image, run: Run<'_>) -> Result<Outcome> {
        let folder = tempfile::tempdir()?;
        let rom = folder.path().join("workload.gba");
        fs::write(&rom, cartridge(image, "workload")?)?;
        let mut command = Command::new(run.tools.join("mgba"));
        command.arg(&rom).stdin(Stdio::piped()).stdout(Stdio::piped());
        if run.watch != Watch::Nothing {
            command.arg(image.stack()?.start.to_string());
        }
        if run.watch == Watch::Instructions {
            command.arg("trace").stderr(Stdio::piped());
        }
        let mut process = Process(command.spawn().context("cannot start mGBA")?);
        let calls = TimedCalls::new(image)?;
        let tally = process.0.stderr.take().map(|trace| thread::spawn(|| tally(trace, calls)));

        let outcome = play(&mut process.0, image, run)?;
        drop(process);
        let instructions = tally.map(|thread| thread.join().expect("adding up does not panic"));
        Ok(outcome.map(|report| Report { instructions, ..report }))
    }
}

/// Asks for one of the console's frames after another, until the workload ends.
fn play(mgba: &mut Child, image: &Image, run: Run<'_>) -> Result<Outcome> {
    let mut keys = mgba.stdin.take().expect("it is piped");
    let mut lines = BufReader::new(mgba.stdout.take().expect("it is piped")).lines();
    let (table, stack) = (channel::table(image)?, image.stack()?);
    let mut channel = Channel::new(image, &table, run);
    let mut quiet_frames = 0;
    while quiet_frames < MAX_QUIET_FRAMES {
        keys.write_all(b"0\n")?;
        let (mut bytes, mut fault) = (Vec::new(), None);
        let lowest = loop {
            let line = lines.next().context("mGBA ended early")??;
            match line.split_once(' ') {
                Some(("frame", address)) => break address.parse::<u32>()?,
                Some(("log", text)) if fault.is_none() => bytes.extend(hex::decode(text)?),
                Some(("error", error)) if fault.is_none() => fault = Some(describe(error)?),
                _ => {}
            }
        };
        if lowest < stack.start {
            return Ok(Err(Failure::StackOverflow(stack.len() as u32)));
        }
        match (channel.receive(&bytes)?, fault) {
            (ControlFlow::Break(outcome), _) => {
                let stack = stack.end.saturating_sub(lowest).into();
                return Ok(outcome.map(|report| Report { stack, ..report }));
            }
            (_, Some(fault)) => return Ok(Err(Failure::Fault(fault))),
            (ControlFlow::Continue(true), _) => quiet_frames = 0,
            (ControlFlow::Continue(false), _) => quiet_frames += 1,
        }
    }
    Ok(Err(Failure::Hang("no frame ended in ten seconds of the board's time".into())))
}

/// Adds up the timed instructions of a trace, until mGBA ends.
fn tally(trace: impl Read, mut calls: TimedCalls) -> Instructions {
    let (mut trace, mut record) = (BufReader::with_capacity(1 << 16, trace), [0_u32; 2]);
    let mut instructions = Instructions::new();
    while trace.read_exact(bytemuck::bytes_of_mut(&mut record)).is_ok() {
        let [address, cycles] = record;
        if calls.is_timed(address) {
            *instructions.entry(address).or_default() += Cycles { busy: cycles.into(), stalls: 0 };
        }
    }
    instructions
}

fn describe(error: &str) -> Result<String> {
    let Some((address, text)) = error.split_once(' ') else { bail!("mGBA said: {error}") };
    Ok(format!("{text}, near address {:#010x}", address.parse::<u32>()?))
}
