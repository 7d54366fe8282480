//! What can go wrong in baking.

use std::path::PathBuf;
use std::{fmt, io};

/// Why something could not be read or baked.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file's content is wrong.
    #[error("{}:{line}: {cause}", path.display())]
    #[non_exhaustive]
    Syntax {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A part of a line is wrong.
    #[error("{}:{line}:{column}: {cause}\n{excerpt}", path.display())]
    #[non_exhaustive]
    Source {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// Counted from 1, in characters.
        column: usize,
        /// What is wrong there.
        cause: String,
        /// The line, with that part underlined.
        excerpt: String,
    },
    /// The level, graph or domain is past a limit, or contradicts itself.
    #[error("{0}")]
    Invalid(String),
}

/// The message itself, since this is what a `build.rs` that fails prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
