//! Looking names up. Letter case does not count, unless two were declared that differ only in that.

use std::collections::HashMap;

use super::Form;
use crate::Error;
use crate::text::quote;

/// A baked name has one byte for its length.
const MAX_BYTES: usize = 255;

#[derive(Clone)]
pub(super) struct Names {
    kind: &'static str,
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
}

impl Names {
    pub(super) fn new(kind: &'static str) -> Self {
        Self { kind, exact: HashMap::new(), folded: HashMap::new() }
    }

    pub(super) fn add(&mut self, name: &Form<'_>, number: usize) -> Result<(), Error> {
        let word = name.word("a name")?;
        if word.len() > MAX_BYTES {
            return Err(name.error(format!(
                "this name has {} bytes, and at most {MAX_BYTES} are allowed",
                word.len()
            )));
        }
        if self.exact.contains_key(word) {
            return Err(name.error(format!("the {} {} is declared twice", self.kind, quote(word))));
        }
        self.insert(word, number);
        Ok(())
    }

    /// Takes the place of any other of that name.
    pub(super) fn insert(&mut self, word: &str, number: usize) {
        self.exact.insert(word.into(), number);
        self.folded.insert(word.to_lowercase(), number);
    }

    pub(super) fn exactly(&self, word: &str) -> Option<usize> {
        self.exact.get(word).copied()
    }

    pub(super) fn get(&self, word: &str) -> Option<usize> {
        self.exactly(word).or_else(|| self.folded.get(&word.to_lowercase()).copied())
    }

    pub(super) fn find(&self, name: &Form<'_>) -> Result<usize, Error> {
        let word = name.word(&format!("a {}", self.kind))?;
        self.get(word)
            .ok_or_else(|| name.error(format!("there is no {} {}", self.kind, quote(word))))
    }
}
