//! Runs cargo for a board or for the host, in a target folder of our own.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Artifact, Message, MetadataCommand};

use super::board::Board;
use super::image::Image;
use super::rustc;
use super::toolchain::Core;
use crate::files;

/// Only the host's answers matter, and optimising all of `std` with it takes ten times as long.
/// Were this said in the profile, cargo would build every build script's dependencies again.
const HOST_FLAGS: [&str; 4] =
    ["-Copt-level=1", "-Clto=off", "-Clinker-plugin-lto=no", "-Cembed-bitcode=no"];

/// Cargo's name for this computer's target.
pub(crate) const HOST: &str = "host-tuple";

pub(crate) struct Cargo {
    package: PathBuf,
    pub(super) board: &'static Board,
    target: &'static str,
    /// In the package's target folder, but apart, since our flags are not the user's.
    pub(super) dir: PathBuf,
    core: Core,
    _lock: fs::File,
}

/// What to build for.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// With these flags for every crate.
    Board(&'a [String]),
    Host,
}

impl Cargo {
    pub(crate) fn new(package: &Path, board: &'static Board) -> Result<Self> {
        Self::for_target(package, board, board.target)
    }

    /// The same with another target in place of the board's own.
    pub(crate) fn for_target(
        package: &Path,
        board: &'static Board,
        target: &'static str,
    ) -> Result<Self> {
        let metadata =
            MetadataCommand::new().manifest_path(package.join("Cargo.toml")).no_deps().exec()?;
        let dir = metadata.target_directory.into_std_path_buf().join("thimble/build");
        let lock = files::lock(&dir)?;
        // It goes into flags, and cargo takes two spellings of a path for two places.
        let dir = dir.canonicalize()?;
        let core =
            if target == HOST { Core::Installed } else { Core::obtain(target, package, &dir)? };
        Ok(Self { package: package.into(), board, target, dir, core, _lock: lock })
    }

    /// Builds one program. `flags` go to `rustc` for that alone, ahead of the target's, so that they
    /// can change without its dependencies being built again.
    pub(crate) fn program(
        &self,
        target: Target<'_>,
        selection: &[&str],
        flags: &[&str],
    ) -> Result<PathBuf> {
        let output = run(self.command("rustc", target).args(selection).arg("--").args(flags))?;
        match programs(&output).into_values().next() {
            Some(program) if output.status.success() => Ok(program),
            _ => bail!("\n{}", String::from_utf8_lossy(&output.stderr).trim_end()),
        }
    }

    /// Builds the package's library, with these options for cargo and these flags for every crate.
    pub(crate) fn library(&self, options: &[&str], flags: &[String]) -> Result<PathBuf> {
        let output = run(self.command("rustc", Target::Board(flags)).args(options))?;
        match artifacts(&output).last().and_then(|it| it.filenames.into_iter().next()) {
            Some(library) if output.status.success() => Ok(library.into()),
            _ => bail!("\n{}", String::from_utf8_lossy(&output.stderr).trim_end()),
        }
    }

    /// Builds many programs side by side, and leaves out those that fail. [`Self::program`] says why.
    pub(super) fn programs(
        &self,
        target: Target<'_>,
        options: &[&str],
        bins: &[&str],
    ) -> Result<HashMap<String, PathBuf>> {
        if bins.is_empty() {
            return Ok(HashMap::new());
        }
        let mut cargo = self.command("build", target);
        cargo.arg("--keep-going").args(options).args(bins.iter().flat_map(|bin| ["--bin", bin]));
        Ok(programs(&run(&mut cargo)?))
    }

    /// Reads a program for the board. The next build of the same one replaces its file.
    pub(crate) fn image(&self, program: &Path) -> Result<Image> {
        Ok(Image {
            board: self.board.name,
            flash: self.board.flash.clone(),
            file: fs::read(program)?,
        })
    }

    fn command(&self, verb: &str, target: Target<'_>) -> Command {
        const BETWEEN_FLAGS: &str = "\x1f";
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([
            verb,
            "--release",
            "--message-format=json-render-diagnostics",
            "--color=never",
        ]);
        let (triple, flags) = match target {
            Target::Board(flags) => {
                // Only the host's build is not quiet, so that a build script's warnings are shown once.
                cargo.arg("--quiet").args(self.core.options());
                (self.target, flags.join(BETWEEN_FLAGS))
            }
            Target::Host => (HOST, HOST_FLAGS.join(BETWEEN_FLAGS)),
        };
        cargo.args(["--target", triple, "--target-dir"]).arg(&self.dir);
        // The project's own flags would name its own linker script. The figures need the symbols.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags).env("CARGO_PROFILE_RELEASE_STRIP", "false");
        self.core.set_environment(cargo.current_dir(&self.package));
        cargo
    }
}

fn run(cargo: &mut Command) -> Result<Output> {
    rustc::wrap(cargo)?;
    let output = cargo.output().context("cannot run cargo")?;
    if output.status.success() {
        // A build script's warning begins with its package, as `name@version`.
        let said = String::from_utf8_lossy(&output.stderr);
        for line in said.lines().filter(|it| it.starts_with("warning: ") && it.contains('@')) {
            eprintln!("{line}");
        }
    }
    Ok(output)
}

fn artifacts(output: &Output) -> impl Iterator<Item = Artifact> {
    Message::parse_stream(&output.stdout[..]).flatten().filter_map(|message| match message {
        Message::CompilerArtifact(it) => Some(it),
        _ => None,
    })
}

/// The programs that cargo built, by name.
fn programs(output: &Output) -> HashMap<String, PathBuf> {
    artifacts(output).filter_map(|it| Some((it.target.name, it.executable?.into()))).collect()
}
