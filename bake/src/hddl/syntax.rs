//! HDDL's syntax: words in nested parentheses, each of which knows its place.

use std::ops::Range;

use winnow::combinator::{alt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::stream::LocatingSlice;
use winnow::token::{any, take_till, take_while};
use winnow::{Parser, Result as Parsed};

use crate::Error;
use crate::text::{Text, quote};

/// Reading recurses, so nesting has a limit.
const MAX_DEPTH: usize = 64;

/// A word or a list.
pub(super) struct Form<'a> {
    text: &'a Text,
    span: Range<usize>,
    /// `None` for a word.
    items: Option<Vec<Self>>,
}

type Input<'a> = LocatingSlice<&'a str>;

fn gaps(input: &mut Input<'_>) -> Parsed<(), EmptyError> {
    let comment = preceded(';', take_till(0.., ['\n', '\r']));
    repeat(0.., alt((take_while(1.., char::is_whitespace), comment))).parse_next(input)
}

fn token<'a>(input: &mut Input<'a>) -> Parsed<(&'a str, Range<usize>), EmptyError> {
    let word = take_till(1.., |letter: char| letter.is_whitespace() || "();".contains(letter));
    // No name begins with `-`, so a type may follow it with no space.
    preceded(gaps, alt(("-", word, any.take())).with_span()).parse_next(input)
}

/// The one list that a file holds.
pub(super) fn parse(text: &Text) -> Result<Form<'_>, Error> {
    let mut input = Input::new(text.content());
    let mut open: Vec<(usize, Vec<Form<'_>>)> = vec![];
    loop {
        let Ok((word, span)) = token(&mut input) else {
            return Err(match open.last() {
                Some(&(start, _)) => text.error_at(start..start + 1, "this `(` is never closed"),
                None => text.error_at(0..0, "expected `(define`, but the file is empty"),
            });
        };
        let form = match (word, open.len()) {
            ("(", MAX_DEPTH) => {
                return Err(text.error_at(span, format!("lists nest more than {MAX_DEPTH} deep")));
            }
            ("(", _) => {
                open.push((span.start, vec![]));
                continue;
            }
            (_, 0) => {
                return Err(text.error_at(span, format!("expected `(define`, not {}", quote(word))));
            }
            (")", _) => {
                let (start, items) = open.pop().unwrap_or_default();
                Form { text, span: start..span.end, items: Some(items) }
            }
            // Only a section begins with a keyword, so this finds a missing `)` near where it belongs.
            (_, 3..) if word.starts_with(':') && open.last().is_some_and(|it| it.1.is_empty()) => {
                let cause = format!("this `(` is not closed before the next {}", quote(word));
                return Err(text.error_at(open[1].0..open[1].0 + 1, cause));
            }
            _ => Form { text, span, items: None },
        };
        match open.last_mut() {
            Some((_, items)) => items.push(form),
            None => {
                let end = form.span.end;
                return match token(&mut input) {
                    Err(_) => Ok(form),
                    Ok(_) => Err(text
                        .error_at(end - 1..end, "this `)` ends the definition, but more follows")),
                };
            }
        }
    }
}

impl<'a> Form<'a> {
    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        self.text.error_at(self.span.clone(), cause)
    }

    /// With its place, and no excerpt.
    pub(super) fn remark(&self, cause: impl AsRef<str>) -> String {
        self.text.place(self.span.start).remark(cause.as_ref())
    }

    pub(super) fn unsupported(&self, what: &str) -> Error {
        let name = self.items.iter().flatten().next().unwrap_or(self);
        name.error(format!("`{}` is not supported: Thimble has no {what}", name.source()))
    }

    /// As it was written.
    pub(super) fn source(&self) -> &'a str {
        &self.text.content()[self.span.clone()]
    }

    pub(super) fn is_list(&self) -> bool {
        self.items.is_some()
    }

    /// Whether it is this word, in any letter case.
    pub(super) fn is(&self, word: &str) -> bool {
        self.source().eq_ignore_ascii_case(word)
    }

    /// `what` says what was expected.
    pub(super) fn word(&self, what: &str) -> Result<&'a str, Error> {
        match self.items {
            None => Ok(self.source()),
            Some(_) => Err(self.error(format!("expected {what}, not a list"))),
        }
    }

    pub(super) fn list(&self, what: &str) -> Result<&[Self], Error> {
        let error =
            || self.error(format!("expected {what} in parentheses, not {}", quote(self.source())));
        self.items.as_deref().ok_or_else(error)
    }

    /// A list's first word, and the rest.
    pub(super) fn call(&self, what: &str) -> Result<(&Self, &[Self]), Error> {
        let (head, rest) = (self.list(what)?.split_first())
            .ok_or_else(|| self.error(format!("expected {what}, not an empty list")))?;
        head.word(what).map(|_| (head, rest))
    }

    /// The members of `(and …)` however it nests, none for `()`, or else just this.
    pub(super) fn conjuncts(&self, what: &str) -> Result<Vec<&Self>, Error> {
        Ok(match self.list(what)? {
            [head, rest @ ..] if head.is("and") => {
                rest.iter().map(|it| it.conjuncts(what)).collect::<Result<Vec<_>, _>>()?.concat()
            }
            [] => vec![],
            _ => vec![self],
        })
    }

    /// Whether it is `()`, or an `and` of nothing.
    pub(super) fn says_nothing(&self) -> bool {
        self.conjuncts("").is_ok_and(|all| all.is_empty())
    }
}
