//! Writing files so that a failure leaves the old one whole.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write_all([(path, content)])
}

/// Puts none of the files in place until all have been written.
pub(crate) fn write_all(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut written = Vec::new();
    for (path, content) in files {
        let write = |path: &Path| {
            ensure!(!path.exists() || path.is_file(), "it is not a regular file");
            let mut file = AtomicWriteFile::open(real_path(path))?;
            Ok(file.write_all(content.as_ref()).map(|()| file)?)
        };
        written.push((write(path.as_ref()).with_context(|| failed(path.as_ref()))?, path));
    }
    written
        .into_iter()
        .try_for_each(|(file, path)| file.commit().with_context(|| failed(path.as_ref())))
}

/// Writes a file of our own, with its folders. One that is already right keeps its date, so that
/// cargo does not build again.
pub(crate) fn update(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    create_dir(path.parent().unwrap_or(path))?;
    write(path, content)
}

/// Refuses to write a command's output over one of its inputs.
pub(crate) fn ensure_distinct(output: &Path, input: &Path) -> Result<()> {
    ensure!(
        !is_same(output, input),
        "{} is an input; choose another name for the output",
        output.display()
    );
    Ok(())
}

/// Whether two paths name one file, however they are spelt, and whether or not it is there yet.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    real_path(a) == real_path(b)
}

/// With every symbolic link followed, as far as there is anything to follow.
fn real_path(path: &Path) -> PathBuf {
    soft_canonicalize::soft_canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Keeps other runs of this tool out of a folder until the file is dropped.
pub(crate) fn lock(dir: &Path) -> Result<fs::File> {
    create_dir(dir)?;
    let lock = fs::File::create(dir.join("lock")).and_then(|file| file.lock().map(|()| file));
    lock.with_context(|| format!("cannot lock {}", dir.display()))
}

pub(crate) fn create_dir(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))
}
