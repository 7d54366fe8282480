//! Leaves nothing global in a library but Thimble's own functions.
//!
//! Rust's library has weak copies of `memset`, `memcpy` and the arithmetic helpers. They come before libc's on a game's link line,
//! and so would replace those for the whole game, with slower ones.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use object::FileKind;
use object::read::archive::{ArchiveFile, ArchiveKind as ReadKind};

use crate::budget::toolchain;

/// Makes a new archive with one object of this name. `package` is where rustup would pick its toolchain.
pub(super) fn seal(library: &Path, name: &str, package: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(library)?;
    let archive = ArchiveFile::parse(&*bytes)?;
    let own = archive.members().flatten().find(|member| member.name().starts_with(b"thimble"));
    let own = own.context("Thimble's object is not in the library")?.data(&*bytes)?;
    // Only ELF can be linked in part. Elsewhere the helpers are left out, and the game's own serve.
    let object = match FileKind::parse(own) {
        Ok(FileKind::Elf32 | FileKind::Elf64) => with_private_helpers(library, package)?,
        _ => own.into(),
    };
    let kind = match archive.kind() {
        ReadKind::Bsd | ReadKind::Bsd64 => ArchiveKind::Darwin,
        ReadKind::Coff => ArchiveKind::Coff,
        _ => ArchiveKind::Gnu,
    };
    let (member, mut sealed) = (
        NewArchiveMember::new(object, &DEFAULT_OBJECT_READER, name.into()),
        Cursor::new(Vec::new()),
    );
    write_archive_to_stream(&mut sealed, &[member], kind, false, None)?;
    Ok(sealed.into_inner())
}

/// Each function keeps its own section, so the game's linker still drops those that are not called.
fn with_private_helpers(library: &Path, package: &Path) -> Result<Vec<u8>> {
    let dir = tempfile::tempdir()?;
    let object = dir.path().join("thimble.o");
    run(toolchain::tool("rust-lld", package)?
        .args(["-flavor", "gnu", "-r", "--unique", "--undefined-glob=thimble_*", "-o"])
        .args([&object, library]))?;
    run(toolchain::tool("rust-objcopy", package)?
        .args(["--wildcard", "--keep-global-symbol=thimble_*", "--strip-debug"])
        .args(["--remove-section=.llvmbc*", "--remove-section=.llvmcmd*"])
        .arg(&object))?;
    Ok(fs::read(object)?)
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
