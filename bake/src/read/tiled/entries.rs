//! Custom properties as Tiled saves them, in XML or in JSON, before a project gives them their meaning.

use serde_json::Value as Json;

use super::super::element::Element;
use crate::Error;

/// How deep classes and lists may lie in each other.
pub(super) const MAX_DEPTH: usize = 32;

/// A property, a member of a class, or an item of a list.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) name: String,
    /// `bool`, `class`, `object` and so on, and the name of its class or enum. In JSON, a member has neither.
    pub(super) kind: String,
    pub(super) custom: String,
    pub(super) text: String,
    /// Its members or its items.
    pub(super) parts: Vec<Self>,
}

/// The properties of a tile, an object or a layer.
pub(super) fn entries(owner: &Element<'_>) -> Result<Vec<Entry>, Error> {
    match owner.tag() {
        Some(_) => members_in_xml(owner, 0),
        None => Ok(owner.value("properties")?.map(in_json).unwrap_or_default()),
    }
}

fn members_in_xml(owner: &Element<'_>, depth: usize) -> Result<Vec<Entry>, Error> {
    let mut all = Vec::new();
    for list in owner.children(&["properties"], "")? {
        all.extend(in_xml(&list, "property", depth)?);
    }
    Ok(all)
}

/// The children with this tag. In a file of object types, the value is called `default`.
pub(super) fn in_xml(parent: &Element<'_>, tag: &str, depth: usize) -> Result<Vec<Entry>, Error> {
    if depth > MAX_DEPTH {
        return Err(parent.error(format!("properties are nested more than {MAX_DEPTH} deep")));
    }
    let entry = |source: Element<'_>| {
        let [name, kind, custom] = ["name", "type", "propertytype"].map(|key| source.string(key));
        let parts = match kind.as_str() {
            "class" => members_in_xml(&source, depth + 1)?,
            "list" => in_xml(&source, "item", depth + 1)?,
            _ => Vec::new(),
        };
        let text = source.get("value").or(source.get("default"));
        let text = text.map_or_else(|| source.content(), Into::into);
        Ok(Entry { name, kind, custom, text, parts })
    };
    parent.children(&[tag], "")?.into_iter().map(entry).collect()
}

/// An array of entries with their types. Or an object with a field for each, as a class's value is, and as all
/// properties were before Tiled 1.2.
pub(super) fn in_json(all: Json) -> Vec<Entry> {
    let typed = |mut entry: Json| {
        let field = |key: &str| entry.get(key).and_then(Json::as_str).map(String::from);
        let custom = field("propertytype").or(field("propertyType")).unwrap_or_default();
        let [name, kind] = ["name", "type"].map(|key| field(key).unwrap_or_default());
        let value = entry.get_mut("value").map(Json::take);
        let bare =
            untyped(name, value.unwrap_or(if entry.is_object() { Json::Null } else { entry }));
        Entry { kind: if kind.is_empty() { bare.kind } else { kind }, custom, ..bare }
    };
    match all {
        Json::Array(entries) => entries.into_iter().map(typed).collect(),
        Json::Object(fields) => fields.into_iter().map(|(name, it)| untyped(name, it)).collect(),
        _ => Vec::new(),
    }
}

fn untyped(name: String, value: Json) -> Entry {
    let entry = Entry { name, ..Entry::default() };
    match value {
        Json::Null => entry,
        Json::String(text) => Entry { text, ..entry },
        Json::Object(_) => Entry { kind: "class".into(), parts: in_json(value), ..entry },
        Json::Array(_) => Entry { kind: "list".into(), parts: in_json(value), ..entry },
        other => Entry { text: other.to_string(), ..entry },
    }
}

/// Tiled 1.9 wrote `class` where the versions before and after write `type`.
pub(super) fn class(owner: &Element<'_>) -> Option<String> {
    ["type", "class"].map(|key| owner.string(key)).into_iter().find(|class| !class.is_empty())
}
