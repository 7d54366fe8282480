//! The exit statuses.

use std::io;
use std::process::ExitCode;

/// How a command ended. Where several apply, the greatest is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// A budget is broken, a crowd has not arrived, or there is no plan.
    Unmet = 1,
    BadInput = 2,
    OutOfMemory = 3,
}

/// An error that ends a command with [`Exit::OutOfMemory`]. Any other is bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct OutOfMemory(pub(crate) String);

impl Exit {
    pub(crate) fn report(error: &anyhow::Error) -> Self {
        // A reader such as `head` has all it wants.
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return Self::Done;
        }
        eprintln!("error: {error:#}");
        if error.is::<OutOfMemory>() { Self::OutOfMemory } else { Self::BadInput }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
