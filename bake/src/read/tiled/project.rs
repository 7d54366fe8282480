//! A Tiled project's custom types. A map holds only the values that differ from their class's defaults.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::super::element::Element;
use super::super::properties::{Properties, Value, meaning};
use super::super::sheet::Labels;
use super::entries::{self, Entry, MAX_DEPTH};
use crate::Error;
use crate::text::Text;

const MAX_TYPES: usize = 1_024;

#[derive(Default)]
struct Class {
    members: HashMap<String, Entry>,
    /// What may be of this class. Older projects do not say.
    uses: Option<Vec<String>>,
    defaults: RefCell<Option<Properties>>,
}

struct Enum {
    names: Vec<String>,
    are_flags: bool,
    /// Whether one of the names says no.
    has_a_no: bool,
}

#[derive(Default)]
pub(super) struct Project {
    classes: BTreeMap<String, Class>,
    enums: HashMap<String, Enum>,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

/// The projects in the nearest folder that has any, from the map's up to the top of its repository. Of several, one
/// with the map's name is enough.
fn projects_above(map: &Text) -> Vec<PathBuf> {
    let Ok(start) = map.beside(".").canonicalize() else { return Vec::new() };
    for folder in start.ancestors() {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut found =
            Vec::from_iter(files.filter(|it| it.extension() == Some("tiled-project".as_ref())));
        found.sort();
        if let Some(own) = found.iter().find(|it| it.file_stem() == map.path().file_stem()) {
            return vec![own.clone()];
        } else if !found.is_empty() || folder.join(".git").exists() {
            return found;
        }
    }
    Vec::new()
}

impl Project {
    /// A project that the user did not name is left out if it cannot be read.
    pub(super) fn read(map: &Text, named: Option<&Path>) -> Result<Self, Error> {
        let mut project = Self::default();
        match named {
            Some(file) => project.add_file(file, true)?,
            None => projects_above(map).iter().for_each(|file| project.try_file(file, true)),
        }
        Ok(project)
    }

    fn try_file(&mut self, file: &Path, may_name_more: bool) {
        if let Err(why) = self.add_file(file, may_name_more) {
            self.warnings.push(format!("{why}; the classes in that file are left out"));
        }
    }

    /// A project, or the XML file of object types that came before Tiled 1.9.
    fn add_file(&mut self, file: &Path, may_name_more: bool) -> Result<(), Error> {
        let text = Text::read(file)?;
        self.files.push(file.into());
        Element::with_root(&text, |root| {
            for source in root.children(&["objecttype"], "propertyTypes")? {
                self.add_type(&source)?;
            }
            let older =
                root.get("objectTypesFile").filter(|name| may_name_more && !name.is_empty());
            older.into_iter().for_each(|name| self.try_file(&text.beside(&name), false));
            Ok(())
        })
    }

    fn add_type(&mut self, source: &Element<'_>) -> Result<(), Error> {
        let name = source.string("name");
        if self.classes.len() + self.enums.len() >= MAX_TYPES {
            return Err(source.error(format!("there are more than {MAX_TYPES} custom types")));
        } else if self.classes.contains_key(&name) || self.enums.contains_key(&name) {
            let cause = format!(
                "{name:?} is defined a second time, and the first counts; choose a project with --project"
            );
            self.warnings.push(source.error(cause).to_string());
        } else if let Some(names) = source.value::<Vec<String>>("values")? {
            let has_a_no = names.iter().any(|name| meaning(name) == Some(false));
            self.enums
                .insert(name, Enum { names, are_flags: source.flag("valuesAsFlags"), has_a_no });
        } else {
            let mut members = entries::in_xml(source, "property", 0)?;
            members.extend(source.value("members")?.map(entries::in_json).unwrap_or_default());
            let members = members.into_iter().map(|it| (it.name.clone(), it)).collect();
            self.classes
                .insert(name, Class { members, uses: source.value("useAs")?, ..Class::default() });
        }
        Ok(())
    }

    /// Every class with all its members, so that a property is known even where nothing has set it.
    pub(super) fn labels(&self) -> impl Iterator<Item = Labels> {
        self.classes.iter().map(|(name, class)| Labels {
            class: name.as_str().into(),
            properties: self.table(class.members.values(), None, 0, &mut Vec::new()),
            ..Labels::default()
        })
    }

    /// What a `tile`, an `object` or a `layer` inherits from its class.
    pub(super) fn inherited(&self, class: &str, user: &str) -> Properties {
        let is_for_it =
            |it: &&Class| it.uses.as_ref().is_none_or(|uses| uses.iter().any(|it| it == user));
        self.classes.get(class).filter(is_for_it).map(|it| self.defaults(it, 0)).unwrap_or_default()
    }

    /// A member that begins as empty, 0 or false has not been set by anyone, and is left out.
    fn defaults(&self, class: &Class, depth: usize) -> Properties {
        // The empty stand-in ends a class that holds itself.
        let known = class.defaults.replace(Some(Properties::default()));
        let defaults = known.unwrap_or_else(|| {
            let is_set = |it: &&Entry| {
                !it.custom.is_empty()
                    || !it.parts.is_empty()
                    || !["", "0", "0.0", "false"].contains(&&*it.text)
            };
            self.table(class.members.values().filter(is_set), None, depth, &mut Vec::new())
        });
        class.defaults.replace(Some(defaults.clone()));
        defaults
    }

    /// A thing's own properties, and the ids of the objects that they refer to.
    pub(super) fn resolve(&self, entries: &[Entry]) -> (Properties, Vec<String>) {
        let mut targets = Vec::new();
        (self.table(entries.iter(), None, 0, &mut targets), targets)
    }

    fn table<'e>(
        &self,
        entries: impl Iterator<Item = &'e Entry>,
        class: Option<&Class>,
        depth: usize,
        targets: &mut Vec<String>,
    ) -> Properties {
        let entries = entries.filter(|_| depth <= MAX_DEPTH).map(|entry| {
            let declared = class.and_then(|class| class.members.get(&entry.name));
            let types = declared.filter(|_| entry.custom.is_empty()).unwrap_or(entry);
            (entry.name.clone(), self.value(entry, types, depth, targets))
        });
        entries.collect()
    }

    fn value(
        &self,
        entry: &Entry,
        types: &Entry,
        depth: usize,
        targets: &mut Vec<String>,
    ) -> Value {
        let text = entry.text.clone();
        match types.kind.as_str() {
            "class" => {
                let class = self.classes.get(&types.custom);
                let defaults = class.map(|it| self.defaults(it, depth + 1)).unwrap_or_default();
                Value::Class(
                    self.table(entry.parts.iter(), class, depth + 1, targets).over(&defaults),
                )
            }
            "list" => Value::List(
                entry.parts.iter().map(|it| self.value(it, it, depth + 1, targets)).collect(),
            ),
            "bool" | "int" | "float" | "object" if text.trim().is_empty() => {
                Value::Text("0".into())
            }
            "object" => {
                targets.extend((text != "0").then(|| text.clone()));
                Value::Text(text)
            }
            _ if types.custom.is_empty() => Value::Text(text),
            _ => choice_of(self.enums.get(&types.custom), text),
        }
    }
}

/// An enum is saved as its number or as its name. A set of flags is a bit for each, or their names with commas.
fn choice_of(definition: Option<&Enum>, saved: String) -> Value {
    let names: Vec<String> = match (saved.parse::<u32>(), definition) {
        (Err(_), _) => saved.split(',').filter(|it| !it.is_empty()).map(Into::into).collect(),
        (Ok(bits), Some(Enum { names, are_flags: true, .. })) => {
            let flags = (0..u32::BITS).zip(names);
            flags.filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name.clone()).collect()
        }
        (Ok(number), Some(Enum { names, .. })) if (number as usize) < names.len() => {
            vec![names[number as usize].clone()]
        }
        _ => return Value::Text(saved),
    };
    // The first value stands for "none", unless another plainly does.
    let is_first = definition
        .is_some_and(|it| !it.are_flags && !it.has_a_no && it.names.first() == names.first());
    Value::Enum { saved, names, is_first }
}
