//! The boards that QEMU runs. Each sends its report to QEMU's standard output.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};

use super::channel::{self, Channel, Process};
use super::{Board, Emulator, Link, Timer};
use crate::budget::image::Image;
use crate::budget::report::{Failure, Outcome};

// On both timed boards the stack lies below the statics, so that going past its end is a fault.

pub(super) static CORTEX_M7: Board = Board {
    name: "cortex-m7",
    about: "A Cortex-M7 in QEMU, which counts instructions; a frame is a Playdate's, at 168 MHz",
    target: "thumbv7em-none-eabihf",
    link: Link::CortexM { stack: Some(0x2000_0000..0x2001_0000) },
    flash: 0..0x40_0000,
    ram: 0x2001_0000..0x2040_0000,
    emulator: Some(&Qemu {
        program: "qemu-system-arm",
        package: "qemu-system-arm",
        arguments: "-M mps2-an500 -icount shift=7 -display none -monitor none -nic none -serial stdio -kernel",
    }),
    timer: Some(Timer { unit: "instructions", frame: 168_000_000 / 60, per_credit: 1 }),
};

pub(super) static RISCV32: Board = Board {
    name: "riscv32",
    about: "An RV32IMC core in QEMU, which counts instructions; a frame is an ESP32-C3's, at 160 MHz",
    target: "riscv32imc-unknown-none-elf",
    link: Link::Sections { fast: 0x8040_0000..0x8041_0000 },
    flash: 0x8000_0000..0x8040_0000,
    ram: 0x8041_0000..0x8046_0000,
    emulator: Some(&Qemu {
        program: "qemu-system-riscv32",
        package: "qemu-system-misc",
        arguments: "-M virt -bios none -icount shift=0 -display none -monitor none -nic none -serial stdio -kernel",
    }),
    timer: Some(Timer { unit: "instructions", frame: 160_000_000 / 60, per_credit: 1 }),
};

pub(super) static MIPS: Board = Board {
    name: "mips",
    about: "Big-endian MIPS in QEMU, which checks the answers and times nothing",
    target: "mips-mti-none-elf",
    link: Link::Process,
    flash: 0..0,
    ram: 0..0,
    emulator: Some(&Qemu { program: "qemu-mips", package: "qemu-user", arguments: "-cpu 24Kf" }),
    timer: None,
};

/// QEMU runs hundreds of millions of instructions in this time.
const MAX_QUIET: Duration = Duration::from_secs(10);

struct Qemu {
    program: &'static str,
    /// Debian's and Ubuntu's.
    package: &'static str,
    /// The firmware's file follows these.
    arguments: &'static str,
}

impl Emulator for Qemu {
    fn prepare(&self, _: &Path) -> Result<()> {
        let Self { program, package, .. } = self;
        ensure!(
            Command::new(program).arg("--version").output().is_ok(),
            "this board needs {program}. Install it with: sudo apt install {package}"
        );
        Ok(())
    }

    fn run(&self, image: &Image, max_frames: usize, _: &Path) -> Result<Outcome> {
        let (folder, mut complaints) = (tempfile::tempdir()?, tempfile::tempfile()?);
        let firmware = folder.path().join("workload");
        fs::write(&firmware, &image.file)?;
        #[cfg(unix)]
        fs::set_permissions(&firmware, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let mut command = Command::new(self.program);
        command.args(self.arguments.split(' ')).arg(firmware).current_dir(&folder);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(complaints.try_clone()?);
        let mut process = Process(command.spawn()?);

        let mut output = process.0.stdout.take().expect("it is piped");
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut chunk = [0; 4_096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                _ = sender.send(chunk[..length].to_vec());
            }
        });

        let table = channel::table(image)?;
        let mut channel = Channel::new(image, &table, max_frames);
        let mut last_frame = Instant::now();
        while let Some(time_left) = MAX_QUIET.checked_sub(last_frame.elapsed()) {
            match chunks.recv_timeout(time_left) {
                Ok(bytes) => match channel.receive(&bytes)? {
                    ControlFlow::Break(outcome) => return Ok(outcome),
                    ControlFlow::Continue(true) => last_frame = Instant::now(),
                    ControlFlow::Continue(false) => {}
                },
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    complaints.rewind()?;
                    let complaints = io::read_to_string(complaints)?;
                    let why = complaints.lines().next_back().unwrap_or("QEMU ended early");
                    return Ok(Err(Failure::Fault(why.into())));
                }
            }
        }
        Ok(Err(Failure::Hang(format!("no frame ended in {MAX_QUIET:?}"))))
    }
}
