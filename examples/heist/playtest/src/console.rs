//! The ROM in mGBA, through the runner that `cargo xtask budget --board gba` uses.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;

/// What the game logs in each frame.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub screen: u32,
    pub frames: u32,
    pub ai_cycles: u32,
}

pub struct Console {
    emulator: Child,
    output: Lines<BufReader<ChildStdout>>,
    screen: PathBuf,
}

impl Console {
    pub fn build_runner(out: &Path) -> Result<()> {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../xtask/boards/mgba.c");
        let status =
            Command::new("cc").args([source, "-lmgba", "-o"]).arg(out.join("mgba")).status()?;
        ensure!(status.success(), "mGBA is needed: sudo apt install libmgba-dev");
        Ok(())
    }

    /// Runs until the game has played its first frame.
    pub fn switch_on(rom: &Path, out: &Path) -> Result<Self> {
        let mut command = Command::new(out.join("mgba"));
        let mut emulator = command.arg(rom).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(emulator.stdout.take().context("it is piped")?).lines();
        let mut console = Self { emulator, output, screen: out.join("screen.rgbx") };
        for _ in 0..300 {
            if !console.frame(0)?.is_empty() {
                return Ok(console);
            }
        }
        bail!("the game does not start")
    }

    /// Runs one of the console's frames. The game has dropped it unless there is just one report.
    pub fn frame(&mut self, buttons: u16) -> Result<Vec<Report>> {
        let input = self.emulator.stdin.as_mut().context("it is piped")?;
        input.write_all(format!("{buttons} {}\n", self.screen.display()).as_bytes())?;
        let mut reports = Vec::new();
        loop {
            let line = self.output.next().context("mGBA ended early")??;
            let numbers = Vec::from_iter(line.split(' ').skip(1).map_while(|it| it.parse().ok()));
            match (line.split(' ').next(), &numbers[..]) {
                (Some("frame"), _) => return Ok(reports),
                (Some("log"), &[screen, frames, ai_cycles]) => {
                    reports.push(Report { screen, frames, ai_cycles })
                }
                _ => bail!("mGBA says: {line}"),
            }
        }
    }

    pub fn screenshot(&self) -> Result<RgbaImage> {
        let mut image =
            RgbaImage::from_raw(240, 160, std::fs::read(&self.screen)?).context("no screen")?;
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(image)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        _ = self.emulator.kill();
        _ = self.emulator.wait();
    }
}
