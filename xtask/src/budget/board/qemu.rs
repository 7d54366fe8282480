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
use super::link::Stack;
use super::probes::{self, Probes};
use super::{Board, Emulator, Link, Run, Timer, Watch};
use crate::budget::image::Image;
use crate::budget::report::{Failure, Outcome, Report};

// On both timed boards the stack lies below the statics, so that going past its end is a fault.

pub(super) static CORTEX_M7: Board = Board {
    name: "cortex-m7",
    about: "A Cortex-M7 in QEMU, which counts instructions; a frame is a Playdate's, at 168 MHz",
    target: "thumbv7em-none-eabihf",
    link: Link::Sections(Stack::Apart(0x2000_0000..0x2001_0000)),
    flash: 0..0x40_0000,
    ram: 0x2001_0000..0x2040_0000,
    emulator: Some(&Qemu {
        program: "qemu-system-arm",
        package: "qemu-system-arm",
        arguments: "-M mps2-an500 -icount shift=7 -display none -monitor none -nic none -serial stdio -kernel",
        probes: Some(&probes::CORTEX_M7),
    }),
    timer: Some(Timer {
        unit: "instructions",
        frame: 168_000_000 / 60,
        per_credit: 1,
        has_cache: false,
    }),
};

pub(super) static RISCV32: Board = Board {
    name: "riscv32",
    about: "An RV32IMC core in QEMU, which counts instructions; a frame is an ESP32-C3's, at 160 MHz",
    target: "riscv32imc-unknown-none-elf",
    link: Link::Sections(Stack::Apart(0x8040_0000..0x8041_0000)),
    flash: 0x8000_0000..0x8040_0000,
    ram: 0x8041_0000..0x8046_0000,
    emulator: Some(&Qemu {
        program: "qemu-system-riscv32",
        package: "qemu-system-misc",
        arguments: "-M virt -bios none -icount shift=0 -display none -monitor none -nic none -serial stdio -kernel",
        probes: Some(&probes::RISCV32),
    }),
    timer: Some(Timer {
        unit: "instructions",
        frame: 160_000_000 / 60,
        per_credit: 1,
        has_cache: false,
    }),
};

pub(super) static MIPS: Board = Board {
    name: "mips",
    about: "Big-endian MIPS in QEMU, which checks the answers and times nothing",
    target: "mips-mti-none-elf",
    link: Link::Process,
    flash: 0..0,
    ram: 0..0,
    emulator: Some(&Qemu {
        program: "qemu-mips",
        package: "qemu-user",
        arguments: "-cpu 24Kf",
        probes: None,
    }),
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
    /// `None` if the stack is not measured.
    probes: Option<&'static Probes>,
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

    fn run(&self, image: &Image, run: Run<'_>) -> Result<Outcome> {
        let outcome = self.boot(image, run, None)?;
        let (Ok(_), Some(probes), Watch::Stack) = (&outcome, self.probes, run.watch) else {
            return Ok(outcome);
        };
        // The probes would be counted as work, so the stack gets a run of its own.
        let (probed, table) = probes.insert(image)?;
        let run = Run { watch: Watch::Nothing, ..run };
        let size = image.stack()?.len();
        Ok(match self.boot(&probed, run, Some((probes.address, &table)))? {
            Ok(Report { stack, .. }) if stack > size as u64 => {
                Err(Failure::StackOverflow(size as u32))
            }
            probed => probed.and_then(|it| Ok(Report { stack: it.stack, ..outcome? })),
        })
    }
}

impl Qemu {
    /// `preload` is bytes to put at an address first.
    fn boot(&self, image: &Image, run: Run<'_>, preload: Option<(u32, &[u8])>) -> Result<Outcome> {
        let (folder, mut complaints) = (tempfile::tempdir()?, tempfile::tempfile()?);
        let firmware = folder.path().join("workload");
        fs::write(&firmware, &image.file)?;
        #[cfg(unix)]
        fs::set_permissions(&firmware, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let mut command = Command::new(self.program);
        command.args(self.arguments.split(' ')).arg(firmware).current_dir(&folder);
        if let Some((address, bytes)) = preload {
            fs::write(folder.path().join("preload"), bytes)?;
            command.args(["-device", &format!("loader,file=preload,addr={address},force-raw=on")]);
        }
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
        let mut channel = Channel::new(image, &table, run);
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
