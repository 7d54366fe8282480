//! Text files as people save them, line by line, with errors that name the place.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Error;

/// Well above the largest level, so that a wrong file is refused before it fills the memory.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct Text {
    path: PathBuf,
    content: String,
    /// Where each line ends, once a message has needed that.
    line_ends: OnceCell<Vec<usize>>,
}

/// A byte of a text, for a message that may never be needed.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    text: &'a Text,
    at: usize,
}

impl Place<'_> {
    /// Its line, and where that begins.
    fn line(self) -> (usize, usize) {
        let find = || self.text.content().match_indices('\n').map(|(at, _)| at).collect();
        let ends = self.text.line_ends.get_or_init(find);
        let before = ends.partition_point(|&end| end < self.at);
        (before + 1, ends[..before].last().map_or(0, |end| end + 1))
    }

    pub(crate) fn error(self, cause: impl Into<String>) -> Error {
        self.text.error(self.line().0, cause)
    }

    /// A message of one line, with the column too.
    pub(crate) fn remark(self, cause: &str) -> String {
        let (line, start) = self.line();
        let column = self.text.content()[start..self.at].chars().count() + 1;
        format!("{}:{line}:{column}: {cause}", self.text.path.display())
    }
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
        let content = content.replace("\r\n", "\n").replace('\r', "\n");
        Self { path: path.into(), content, line_ends: OnceCell::new() }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn place(&self, at: usize) -> Place<'_> {
        Place { text: self, at }
    }

    /// A file that this one names, perhaps as Windows does.
    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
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
