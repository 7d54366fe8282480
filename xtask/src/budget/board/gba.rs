//! The Game Boy Advance, in mGBA's library, through the few lines of C in `boards/mgba.c`.

use std::io::{BufRead, BufReader, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::channel::{self, Channel, Process};
use super::{Board, Emulator, Link, Timer};
use crate::budget::image::Image;
use crate::budget::report::{Failure, Outcome};
use crate::files;

pub(crate) static GBA: Board = Board {
    name: "gba",
    about: "A Game Boy Advance in mGBA, with cartridge wait states of 3 and 1, and prefetch",
    target: "thumbv4t-none-eabi",
    // The BIOS keeps the last 256 bytes of IWRAM.
    link: Link::Sections { fast: 0x0300_0000..0x0300_7F00 },
    flash: 0x0800_0000..0x0A00_0000,
    ram: 0x0200_0000..0x0204_0000,
    emulator: Some(&Mgba),
    timer: Some(Timer { unit: "cycles", frame: 280_896, per_credit: 3 }),
};

const INSTALL: &str = "Install it with: sudo apt install libmgba-dev gcc";

/// Ten seconds of the console's time.
const MAX_QUIET_FRAMES: u32 = 600;

/// What the harness fills the stack with.
const PAINT: u32 = 0xCCCC_CCCC;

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

    fn run(&self, image: &Image, max_frames: usize, dir: &Path) -> Result<Outcome> {
        let (folder, stack) = (tempfile::tempdir()?, image.stack()?);
        let rom = folder.path().join("workload.gba");
        fs::write(&rom, cartridge(image, "workload")?)?;
        let mut command = Command::new(dir.join("mgba"));
        command.arg(&rom).arg(stack.start.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Process(command.spawn().context("cannot start mGBA")?);
        let mut keys = process.0.stdin.take().expect("it is piped");
        let mut lines = BufReader::new(process.0.stdout.take().expect("it is piped")).lines();

        let table = channel::table(image)?;
        let mut channel = Channel::new(image, &table, max_frames);
        let mut quiet_frames = 0;
        while quiet_frames < MAX_QUIET_FRAMES {
            keys.write_all(b"0\n")?;
            let (mut bytes, mut fault) = (Vec::new(), None);
            let last_stack_word = loop {
                let line = lines.next().context("mGBA ended early")??;
                match line.split_once(' ') {
                    Some(("frame", word)) => break word.parse::<u32>()?,
                    Some(("log", text)) if fault.is_none() => bytes.extend(hex::decode(text)?),
                    Some(("error", error)) if fault.is_none() => fault = Some(describe(error)?),
                    _ => {}
                }
            };
            // Nothing stops the stack at its end, so what came after that cannot be trusted.
            if last_stack_word != PAINT {
                return Ok(Err(Failure::StackOverflow(stack.len() as u32)));
            }
            match (channel.receive(&bytes)?, fault) {
                (ControlFlow::Break(outcome), _) => return Ok(outcome),
                (_, Some(fault)) => return Ok(Err(Failure::Fault(fault))),
                (ControlFlow::Continue(true), _) => quiet_frames = 0,
                (ControlFlow::Continue(false), _) => quiet_frames += 1,
            }
        }
        Ok(Err(Failure::Hang("no frame ended in ten seconds of the board's time".into())))
    }
}

fn describe(error: &str) -> Result<String> {
    let Some((address, text)) = error.split_once(' ') else { bail!("mGBA said: {error}") };
    Ok(format!("{text}, near address {:#010x}", address.parse::<u32>()?))
}
