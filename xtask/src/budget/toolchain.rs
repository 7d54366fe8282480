//! Gets `core` for a target, by the first route that this machine allows.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

const SOURCE: &str = "lib/rustlib/src/rust/library";

/// Where `core` comes from.
pub(crate) enum Core {
    Installed,
    /// Cargo builds it from the source in this folder.
    Source(PathBuf),
}

impl Core {
    /// `package` is where rustup would pick its toolchain. Anything fetched goes into `cache`.
    pub(crate) fn obtain(target: &str, package: &Path, cache: &Path) -> Result<Self> {
        let rustc = |arguments: &[&str]| ask_rustc(arguments, package);
        let sysroot = PathBuf::from(rustc(&["--print", "sysroot"])?);
        if sysroot.join("lib/rustlib").join(target).join("lib").is_dir() {
            return Ok(Self::Installed);
        }
        let version =
            rustc(&["--version"])?.split(' ').nth(1).context("rustc gave no version")?.to_owned();
        let fetched = cache.join(format!("rust-src-{version}"));
        let source_in =
            |root: &Path| Some(root.join(SOURCE)).filter(|source| source.join("core").is_dir());
        if let Some(source) = source_in(&sysroot).or_else(|| source_in(&fetched)) {
            return Ok(Self::Source(source));
        }

        eprintln!("Rust has no `core` for {target} yet");
        let spec = format!("rust-src={version}");
        let create =
            ["create", "-q", "-y", "-c", "conda-forge", "--no-deps", &spec, "-p"].map(OsStr::new);
        let micromamba =
            attempt("micromamba", create.into_iter().chain([fetched.as_os_str()]), package);
        if let Some(source) = source_in(&fetched).filter(|_| micromamba.is_ok()) {
            return Ok(Self::Source(source));
        }
        // What a failed download left behind must not pass for the source next time.
        let _ = std::fs::remove_dir_all(&fetched);
        let rustup = |kind, name| attempt("rustup", [kind, "add", name].map(OsStr::new), package);
        // Only the common targets have a ready-made `core`.
        match rustup("target", target).map(|()| Self::Installed).or_else(|_| {
            rustup("component", "rust-src").map(|()| Self::Source(sysroot.join(SOURCE)))
        }) {
            Ok(core) => Ok(core),
            Err(why) => bail!(
                "cannot get `core` for {target}: {why:#}. Install that target or the rust-src component, or put micromamba on PATH"
            ),
        }
    }

    /// What makes cargo use this `core`. `alloc` is linked only into a game that asks for it.
    pub(crate) fn options(&self) -> &'static [&'static str] {
        match self {
            Self::Installed => &[],
            Self::Source(_) => {
                &["-Zbuild-std=core,alloc", "-Zbuild-std-features=compiler-builtins-mem"]
            }
        }
    }

    /// What those options need. The host's build must have it too: some build scripts watch
    /// `RUSTC_BOOTSTRAP`, and all that depends on them would be built again at each turn.
    pub(crate) fn set_environment(&self, cargo: &mut Command) {
        if let Self::Source(source) = self {
            cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
        }
    }
}

/// One of the LLVM tools that come with Rust. Like `rustc`, it needs the toolchain's shared libraries.
pub(crate) fn tool(name: &str, package: &Path) -> Result<Command> {
    let folder = |which| ask_rustc(&["--print", which], package).map(PathBuf::from);
    let mut tool = Command::new(folder("target-libdir")?.with_file_name("bin").join(name));
    let libraries = folder("sysroot")?.join("lib");
    tool.env("LD_LIBRARY_PATH", &libraries).env("DYLD_FALLBACK_LIBRARY_PATH", &libraries);
    Ok(tool)
}

fn ask_rustc(arguments: &[&str], package: &Path) -> Result<String> {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output =
        command.args(arguments).current_dir(package).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn attempt<'a>(
    program: &str,
    arguments: impl IntoIterator<Item = &'a OsStr>,
    dir: &Path,
) -> Result<()> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(dir).stdout(io::stderr());
    let mut child = command.spawn().with_context(|| format!("cannot run {program}"))?;
    let arguments: Vec<_> = command.get_args().map(OsStr::to_string_lossy).collect();
    eprintln!("Running {program} {}", arguments.join(" "));
    ensure!(child.wait()?.success(), "{program} failed");
    Ok(())
}
