//! What a designer wrote on a tile, an object or a layer.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Json;

/// Words that say that a thing does not block, and those that say that it does, as [`folded`] gives them.
const NO: [&str; 9] =
    ["false", "no", "none", "off", "nothing", "empty", "open", "passable", "walkable"];
const YES: [&str; 9] = ["true", "yes", "all", "on", "solid", "full", "wall", "block", "blocked"];

#[derive(Clone)]
pub(super) enum Value {
    /// A string, a number, a boolean or an object's id.
    Text(String),
    /// One of LDtk's tags, which is there or not.
    Tag,
    /// `names` has one name, or those of the flags that are set. `is_first` if it is the enum's value 0.
    Enum {
        saved: String,
        names: Vec<String>,
        is_first: bool,
    },
    List(Vec<Value>),
    Class(Properties),
}

/// A name without its case, or what parts its words: `twoWay` is `two_way`.
pub(super) fn folded(name: &str) -> String {
    let letters = name.chars().filter(|&it| !it.is_whitespace() && !"_-".contains(it));
    letters.flat_map(char::to_lowercase).collect()
}

pub(super) fn is_same(a: &str, b: &str, is_exact: bool) -> bool {
    !a.is_empty() && (a == b || !is_exact && folded(a) == folded(b))
}

/// Whether a word plainly says yes or no.
pub(super) fn meaning(word: &str) -> Option<bool> {
    let number = word.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    number.map(|it| it != 0.0).or_else(|| match folded(word).as_str() {
        word if NO.contains(&word) => Some(false),
        word => (word.is_empty() || YES.contains(&word)).then_some(true),
    })
}

impl Value {
    /// JSON that says nothing of its types. `null` is no value.
    pub(super) fn from_json(json: Json) -> Option<Self> {
        Some(match json {
            Json::Null => return None,
            Json::String(text) => Self::Text(text),
            Json::Array(all) => Self::List(all.into_iter().filter_map(Self::from_json).collect()),
            Json::Object(fields) => Self::Class(Properties::from_iter(
                fields.into_iter().filter_map(|(name, it)| Some((name, Self::from_json(it)?))),
            )),
            other => Self::Text(other.to_string()),
        })
    }

    /// Whether it says yes. To be there is enough, unless it says no.
    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::Text(text) => meaning(text) != Some(false),
            Self::Tag => true,
            Self::Enum { names, is_first, .. } => {
                names.iter().any(|name| meaning(name).unwrap_or(!is_first))
            }
            Self::List(items) => items.iter().any(Self::is_true),
            Self::Class(members) => {
                let flags = members.entries().filter_map(|(name, _)| members.find(name, true));
                let flags = Vec::from_iter(flags.filter_map(|it| it.text().parse::<bool>().ok()));
                flags.is_empty() || flags.contains(&true)
            }
        }
    }

    /// Whether it is that word or number, or a list or a set of flags with it.
    pub(super) fn is(&self, wanted: &str) -> bool {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        match (self, number(wanted)) {
            (Self::List(items), _) => items.iter().any(|item| item.is(wanted)),
            (_, Some(wanted)) => number(self.text()) == Some(wanted),
            _ => self.words().into_iter().any(|word| is_same(word, wanted, false)),
        }
    }

    /// As it was saved, if it is one value.
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Enum { saved: text, .. } => text,
            Self::Tag => "true",
            Self::List(_) => "a list",
            Self::Class(_) => "a class",
        }
    }

    /// The words in it, by which it can be chosen.
    pub(super) fn words(&self) -> Vec<&str> {
        match self {
            Self::Enum { names, .. } => names.iter().map(String::as_str).collect(),
            Self::List(items) => items.iter().flat_map(Self::words).collect(),
            Self::Class(_) => Vec::new(),
            _ => vec![self.text()],
        }
    }
}

/// By the folded name, and then by the name as it was written.
type Table = BTreeMap<String, BTreeMap<String, Value>>;

/// A thing's own properties, and then those that it inherits. The tables are shared, so a clone is cheap.
#[derive(Clone, Default)]
pub(super) struct Properties(Vec<Rc<Table>>);

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        let mut table = Table::new();
        for (name, value) in entries {
            table.entry(folded(&name)).or_default().insert(name, value);
        }
        Self(Vec::from_iter((!table.is_empty()).then(|| Rc::new(table))))
    }
}

impl Properties {
    /// These, and where they say nothing, those.
    pub(super) fn over(mut self, inherited: &Self) -> Self {
        self.0.extend_from_slice(&inherited.0);
        self
    }

    /// A property, or a member of one, as `body.solid`.
    pub(super) fn find(&self, name: &str, is_exact: bool) -> Option<&Value> {
        self.0.iter().find_map(|table| {
            let get = |name: &str| {
                let alike = table.get(&folded(name))?;
                alike.get(name).or_else(|| alike.values().next().filter(|_| !is_exact))
            };
            let member = |(at, _)| match get(&name[..at])? {
                Value::Class(members) => members.find(&name[at + 1..], is_exact),
                _ => None,
            };
            get(name).or_else(|| name.match_indices('.').find_map(member))
        })
    }

    /// Every name and value, those that are overridden too.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        let tables = self.0.iter().flat_map(|table| table.values().flatten());
        tables.map(|(name, value)| (name.as_str(), value))
    }
}
