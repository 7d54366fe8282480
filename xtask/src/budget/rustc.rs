//! Stands between cargo and `rustc`, so that firmware is the same in whatever folder it is built.
//!
//! Cargo salts each crate's symbols with a hash of its path, and functions are laid out in the order
//! of their symbols. The layout decides which of them meet in the flash cache, so the same source
//! would stall a few percent more in one checkout than in another.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// Has cargo call this tool in place of `rustc`.
pub(super) fn wrap(cargo: &mut Command) -> Result<()> {
    cargo.env("RUSTC_WRAPPER", env::current_exe().context("cannot find this tool's own file")?);
    Ok(())
}

/// Runs `rustc`, if that is what the tool was called for.
pub(crate) fn run_if_wrapping() -> Option<Result<ExitCode>> {
    let mut arguments = env::args_os().skip(1);
    let rustc = arguments.next()?;
    if !Path::new(&rustc).file_name()?.to_str()?.starts_with("rustc") {
        return None;
    }
    let mut arguments = Vec::from_iter(arguments);
    // What is built for the build scripts has no target, and may be there in two forms.
    if arguments.iter().any(|it| it == "--target") {
        let is_salt = |it: &&mut OsString| it.as_encoded_bytes().starts_with(b"metadata=");
        let [name, version] = ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(env::var);
        if let (Some(salt), Ok(name), Ok(version)) =
            (arguments.iter_mut().find(is_salt), name, version)
        {
            *salt = format!("metadata={name}-{version}").into();
        }
    }
    let status = Command::new(rustc).args(arguments).status().context("cannot run rustc");
    Some(status.map(|status| if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}
