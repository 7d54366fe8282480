//! Runs cargo for a board or for the host, in a target folder of our own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Message, MetadataCommand};

use super::board::Board;
use super::image::Image;
use super::toolchain::Core;
use crate::files;

pub(crate) struct Cargo {
    package: PathBuf,
    pub(super) board: &'static Board,
    /// In the package's target folder, but apart, since our flags are not the user's.
    pub(super) dir: PathBuf,
    core: Core,
    _lock: fs::File,
}

impl Cargo {
    pub(crate) fn new(package: &Path, board: &'static Board) -> Result<Self> {
        let metadata =
            MetadataCommand::new().manifest_path(package.join("Cargo.toml")).no_deps().exec()?;
        let dir = metadata.target_directory.into_std_path_buf().join("thimble/build");
        let lock = files::lock(&dir)?;
        let core = Core::obtain(board.target, package, &dir)?;
        Ok(Self { package: package.into(), board, dir, core, _lock: lock })
    }

    /// Builds one program for the board. `flags` go to `rustc` for that alone, so that they can
    /// change without its dependencies being built again.
    pub(crate) fn image(&self, selection: &[&str], flags: &[&str]) -> Result<Image> {
        let mut cargo = self.command(selection, self.board.target);
        self.core.apply(cargo.arg("--quiet"));
        Ok(Image {
            board: self.board.name,
            flash: self.board.flash.clone(),
            file: fs::read(run(cargo.arg("--").args(flags))?)?,
        })
    }

    /// The only build that is not quiet, so that a build script's warnings are shown once.
    pub(super) fn host_program(&self, selection: &[&str]) -> Result<PathBuf> {
        // Only its answers matter, and optimising all of `std` with it takes ten times as long.
        run(self.command(selection, "host-tuple").env("CARGO_PROFILE_RELEASE_LTO", "off"))
    }

    fn command(&self, selection: &[&str], target: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["rustc", "--release", "--message-format=json-render-diagnostics"]);
        cargo
            .arg("--color=never")
            .args(selection)
            .args(["--target", target, "--target-dir"])
            .arg(&self.dir);
        // The project's own flags would name its own linker script. The figures need the symbols.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env("CARGO_PROFILE_RELEASE_STRIP", "false");
        cargo.current_dir(&self.package);
        cargo
    }
}

/// The program that cargo built.
fn run(cargo: &mut Command) -> Result<PathBuf> {
    let output = cargo.output().context("cannot run cargo")?;
    let program =
        Message::parse_stream(&output.stdout[..]).flatten().find_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
    let said = String::from_utf8_lossy(&output.stderr);
    let Some(program) = program.filter(|_| output.status.success()) else {
        bail!("\n{}", said.trim_end())
    };
    // A build script's warning begins with its package, as `name@version`.
    for line in said.lines().filter(|line| line.starts_with("warning: ") && line.contains('@')) {
        eprintln!("{line}");
    }
    Ok(program.into())
}
