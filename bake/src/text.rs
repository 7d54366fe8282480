//! Text files as people save them, line by line, with errors that name the place.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Error;

/// Well above the largest level, so that a wrong file is refused before it fills the memory.
const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct Text {
    path: PathBuf,
    content: String,
}

impl Text {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let content = File::open(path).and_then(|file| {
            let mut file = file.take(MAX_BYTES + 1);
            let content = io::read_to_string(&mut file)?;
            match file.limit() {
                0 => Err(io::Error::other("the file is larger than the limit of 64 MiB")),
                _ => Ok(content),
            }
        });
        Ok(Self::new(path, content.map_err(|cause| Error::Read { path: path.into(), cause })?))
    }

    pub(crate) fn new(path: &Path, content: String) -> Self {
        Self { path: path.into(), content }
    }

    /// Each line that is not blank, trimmed, with its number.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.content.trim_start_matches('\u{feff}').lines().map(str::trim);
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    pub(crate) fn error(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::Syntax { path: self.path.clone(), line, cause: cause.into() }
    }

    pub(crate) fn error_at_end(&self, cause: impl Into<String>) -> Error {
        self.error(self.lines().last().map_or(1, |(line, _)| line), cause)
    }
}

/// The start of a line, fit for a message.
pub(crate) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
