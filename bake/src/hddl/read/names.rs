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
    /// The latest spelling of each.
    folded: HashMap<String, String>,
    /// A warning for each name that differs from an earlier one only in case.
    pub(super) twins: Vec<String>,
}

impl Names {
    pub(super) fn new(kind: &'static str) -> Self {
        Self { kind, exact: HashMap::new(), folded: HashMap::new(), twins: vec![] }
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
        if let Some(twin) = self.folded.get(&word.to_lowercase()) {
            let (kind, [word, twin]) = (self.kind, [word, twin].map(quote));
            self.twins.push(name.remark(format!(
                "the {kind} {word} differs from {twin} only in case, and is taken to be another; spell them alike if they are one"
            )));
        }
        self.insert(word, number);
        Ok(())
    }

    /// Takes the place of any other of that name.
    pub(super) fn insert(&mut self, word: &str, number: usize) {
        self.exact.insert(word.into(), number);
        self.folded.insert(word.to_lowercase(), word.into());
    }

    pub(super) fn exactly(&self, word: &str) -> Option<usize> {
        self.exact.get(word).copied()
    }

    pub(super) fn get(&self, word: &str) -> Option<usize> {
        self.exactly(word).or_else(|| self.exactly(self.folded.get(&word.to_lowercase())?))
    }

    pub(super) fn find(&self, name: &Form<'_>) -> Result<usize, Error> {
        let word = name.word(&format!("a {}", self.kind))?;
        self.get(word)
            .ok_or_else(|| name.error(format!("there is no {} {}", self.kind, quote(word))))
    }
}
