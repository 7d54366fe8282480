//! Builds a workload with cargo, for a board and for the host.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Message, MetadataCommand};

use super::board::Board;
use super::config::Workload;
use super::image::Image;
use super::report::Failure;
use super::toolchain::Core;
use crate::files;

pub(crate) struct Builder<'a> {
    workload: &'a Workload,
    board: &'a dyn Board,
    /// A folder of our own in the package's target folder, since our flags are not the user's.
    dir: PathBuf,
    core: Core,
    _lock: fs::File,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(workload: &'a Workload, board: &'a dyn Board) -> Result<Self> {
        let metadata = MetadataCommand::new()
            .manifest_path(workload.package.join("Cargo.toml"))
            .no_deps()
            .exec();
        let metadata = metadata.with_context(|| format!("workload `{}`", workload.name))?;
        let dir = metadata.target_directory.into_std_path_buf().join("thimble/build");
        let lock = files::lock(&dir)?;
        let spec = board.spec();
        let core = Core::obtain(spec.target, &workload.package, &dir)?;
        files::update(&dir.join(spec.name).join("memory.x"), spec.memory_script())?;
        Ok(Self { workload, board, dir, core, _lock: lock })
    }

    pub(crate) fn firmware(&self) -> Result<Result<Image, Failure>> {
        match self.build_image(&["--bin", &self.workload.bin]) {
            Err(error) => {
                match error.to_string().lines().find(|line| line.contains("will not fit in region"))
                {
                    Some(line) => Ok(Err(Failure::DoesNotFit(
                        line.rsplit("error: ").next().unwrap_or(line).into(),
                    ))),
                    None => Err(error),
                }
            }
            Ok(image) => Ok(Ok(image)),
        }
    }

    /// The harness's own empty workload, built with this package's profile.
    pub(crate) fn empty_firmware(&self) -> Result<Image> {
        self.build_image(&["--package", "thimble-harness", "--bin", "thimble-empty"])
    }

    pub(crate) fn host_program(&self) -> Result<PathBuf> {
        // Only its answers matter, and optimising all of `std` with it takes ten times as long.
        let mut cargo = self.cargo(&["--bin", &self.workload.bin]);
        self.run(cargo.env("CARGO_PROFILE_RELEASE_LTO", "off"))
    }

    fn build_image(&self, selection: &[&str]) -> Result<Image> {
        let spec = self.board.spec();
        let scripts = format!("-L{}", self.dir.join(spec.name).display());
        let flags = [scripts.as_str(), "-Clink-arg=-Tlink.x", "-Clink-arg=-Tdefmt.x"];
        let mut cargo = self.cargo(selection);
        cargo.args(["--target", spec.target]).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        self.core.apply(&mut cargo);
        Image::parse(fs::read(self.run(&mut cargo)?)?, spec.flash.start)
    }

    fn cargo(&self, selection: &[&str]) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
        cargo
            .args(selection)
            .arg("--target-dir")
            .arg(&self.dir)
            .current_dir(&self.workload.package);
        // The figures are read from the symbols.
        cargo.env("CARGO_PROFILE_RELEASE_STRIP", "false");
        cargo
    }

    /// The program that cargo built.
    fn run(&self, cargo: &mut Command) -> Result<PathBuf> {
        let output = cargo.output().context("cannot run cargo")?;
        let program =
            Message::parse_stream(&output.stdout[..]).flatten().find_map(|message| match message {
                Message::CompilerArtifact(artifact) => artifact.executable,
                _ => None,
            });
        match program {
            Some(program) if output.status.success() => Ok(program.into()),
            _ => bail!(
                "workload `{}` does not build:\n{}",
                self.workload.name,
                String::from_utf8_lossy(&output.stderr).trim_end()
            ),
        }
    }
}
