//! Text files as people save them, line by line, with errors that name the place.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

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
        Self { path: path.into(), content: content.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// A file that this one names.
    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name)
    }

    pub(crate) fn content(&self) -> &str {
        self.content.trim_start_matches('\u{feff}')
    }

    /// Each line that is not blank, trimmed, with its number.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.content().lines().map(str::trim);
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    pub(crate) fn error(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::Syntax { path: self.path.clone(), line, cause: cause.into() }
    }

    /// An error in these bytes of the content. Only their first line is shown.
    pub(crate) fn error_at(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        let (before, after) = self.content().split_at(span.start);
        let before_on_line = before.rsplit('\n').next().unwrap_or_default();
        let after_on_line = after.lines().next().unwrap_or_default();
        let (line, start) = (before.matches('\n').count() + 1, before_on_line.len());
        let underline =
            AnnotationKind::Primary.span(start..start + span.len().min(after_on_line.len()));
        let snippet = Snippet::source([before_on_line, after_on_line].concat()).line_start(line);
        let report = Group::with_level(Level::ERROR).element(snippet.annotation(underline));
        let (excerpt, column) =
            (Renderer::plain().render(&[report]), before_on_line.chars().count() + 1);
        Error::Source { path: self.path.clone(), line, column, cause: cause.into(), excerpt }
    }

    pub(crate) fn error_at_end(&self, cause: impl Into<String>) -> Error {
        self.error(self.lines().last().map_or(1, |(line, _)| line), cause)
    }
}

/// The start of a line, fit for a message.
pub(crate) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
