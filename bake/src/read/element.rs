//! An XML element or a JSON object, with its place in the file. Tiled writes the same names in both,
//! so one reader serves. A JSON value is not parsed until it is asked for.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::properties::meaning;
use crate::Error;
use crate::text::{MAX_BYTES, Place, Text, quote};

#[derive(Clone)]
pub(super) struct Element<'a> {
    pub(super) text: &'a Text,
    /// Where it begins in the text.
    at: usize,
    body: Body<'a>,
}

#[derive(Clone)]
enum Body<'a> {
    /// With how much white space comes before the document.
    Xml(Node<'a, 'a>, usize),
    Json(Rc<HashMap<String, &'a RawValue>>),
}

impl<'a> Element<'a> {
    /// Parses a file, and lends its outermost element.
    pub(super) fn with_root<T>(
        text: &Text,
        read: impl FnOnce(&Element<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let content = text.content().trim_start();
        let at = text.content().len() - content.len();
        if !content.starts_with('<') {
            let fields = serde_json::from_str(text.content())
                .map_err(|why| text.error(why.line().max(1), format!("bad JSON: {why}")))?;
            return read(&Element { text, at, body: Body::Json(Rc::new(fields)) });
        }
        if may_swell(content) {
            return Err(text.error(
                1,
                "the XML declares entities, and written out they might pass the limit of 64 MiB",
            ));
        }
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(content, options).map_err(|why| {
            let blank_lines = text.content()[..at].matches('\n').count();
            text.error(why.pos().row as usize + blank_lines, format!("bad XML: {why}"))
        })?;
        read(&Element::of_node(text, document.root_element(), at))
    }

    fn of_node(text: &'a Text, node: Node<'a, 'a>, offset: usize) -> Self {
        Self { text, at: node.range().start + offset, body: Body::Xml(node, offset) }
    }

    fn of_value(&self, name: &str, value: &'a RawValue) -> Result<Self, Error> {
        let fields = self.parse(name, value)?;
        let at = value.get().as_ptr().addr() - self.text.content().as_ptr().addr();
        Ok(Self { text: self.text, at, body: Body::Json(Rc::new(fields)) })
    }

    pub(super) fn place(&self) -> Place<'a> {
        self.text.place(self.at)
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        self.place().error(cause)
    }

    /// An element's tag.
    pub(super) fn tag(&self) -> Option<&'a str> {
        let Body::Xml(node, _) = &self.body else { return None };
        Some(node.tag_name().name())
    }

    /// An element's text.
    pub(super) fn content(&self) -> String {
        let Body::Xml(node, _) = &self.body else { return String::new() };
        node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    /// An object's field, unless it is null.
    fn field(&self, name: &str) -> Option<&'a RawValue> {
        let Body::Json(fields) = &self.body else { return None };
        fields.get(name).copied().filter(|value| value.get() != "null")
    }

    /// The names of an object's fields.
    pub(super) fn keys(&self) -> Vec<&str> {
        let Body::Json(fields) = &self.body else { return Vec::new() };
        fields.keys().map(String::as_str).collect()
    }

    /// Whether an object has this field.
    pub(super) fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    /// An attribute or a field, as text.
    pub(super) fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        if let Body::Xml(node, _) = &self.body {
            return node.attribute(name).map(Cow::Borrowed);
        }
        let source = self.field(name)?.get();
        Some(serde_json::from_str::<String>(source).map_or(Cow::Borrowed(source), Cow::Owned))
    }

    /// The same, or nothing.
    pub(super) fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Whether an attribute or a field says yes.
    pub(super) fn flag(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| !value.is_empty() && meaning(&value) == Some(true))
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        let wrong = |value: &str| {
            self.error(format!(
                "`{name}` is {}, which is out of range, or not the right kind of number",
                quote(value)
            ))
        };
        // That lets through no word that only a float would take, such as "NaN".
        let is_finite = |value: &str| value.parse().is_ok_and(f64::is_finite);
        let parse = |value: &str| value.parse().ok().filter(|_| is_finite(value));
        self.get(name).map(|value| parse(value.trim()).ok_or_else(|| wrong(&value))).transpose()
    }

    pub(super) fn required<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.number(name)?.ok_or_else(|| self.error(format!("`{name}` is missing")))
    }

    /// Two numbers, each zero if it is missing.
    pub(super) fn pair(&self, [x, y]: [&str; 2]) -> Result<[f64; 2], Error> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    /// A field of any type.
    pub(super) fn value<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.field(name).map(|value| self.parse(name, value)).transpose()
    }

    fn parse<T: Deserialize<'a>>(&self, name: &str, value: &'a RawValue) -> Result<T, Error> {
        serde_json::from_str(value.get()).map_err(|why| {
            // Its place is within the value, which would mislead.
            let why = why.to_string();
            self.error(format!("in `{name}`: {}", why.split(" at line ").next().unwrap_or(&why)))
        })
    }

    /// The child elements with any of these tags, or the objects in the field `key`.
    pub(super) fn children(&self, tags: &[&str], key: &str) -> Result<Vec<Self>, Error> {
        match (&self.body, self.field(key)) {
            (&Body::Xml(node, offset), _) => {
                let nodes = node.children().filter(|node| tags.contains(&node.tag_name().name()));
                Ok(nodes.map(|node| Self::of_node(self.text, node, offset)).collect())
            }
            (_, Some(value)) if value.get().starts_with('{') => {
                Ok(vec![self.of_value(key, value)?])
            }
            _ => {
                let values: Vec<&RawValue> = self.value(key)?.unwrap_or_default();
                let values = values.into_iter().filter(|value| value.get() != "null");
                values.map(|value| self.of_value(key, value)).collect()
            }
        }
    }

    /// The objects in a field.
    pub(super) fn list(&self, key: &str) -> Result<Vec<Self>, Error> {
        self.children(&[], key)
    }

    /// The first child with this tag, or the object in the field of that name.
    pub(super) fn child(&self, name: &str) -> Result<Option<Self>, Error> {
        Ok(self.children(&[name], name)?.into_iter().next())
    }
}

/// Old maps name a DTD, so one is allowed. But it can declare an entity that is most of the file, and each reference
/// to that is written out. The parser lets one reference lead to 255 more.
fn may_swell(xml: &str) -> bool {
    let references = || xml.matches('&').count() as u64;
    xml.contains("<!ENTITY") && references() * references().min(256) * xml.len() as u64 > MAX_BYTES
}
