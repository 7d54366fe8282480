//! What a file offers to call solid, for a message: each option that would pick something, and how many cells.
//!
//! The counts come from trying each option, so they are what the user will get.

use std::collections::BTreeSet;
use std::fmt::Write;

use thousands::Separable;

use super::canvas::{Canvas, ITEM_WORK};
use super::choice::{Choice, Chooser, canvas_for};
use super::contents::Contents;
use super::listed;
use super::properties::{Properties, Value, meaning};
use super::sheet::{Labels, Layer, Sheet};

/// How many numbers or values are tried for a layer or a property, how many classes or names, and how many options
/// are listed in all.
const FEW: usize = 6;
const MOST_OF_A_KIND: usize = 16;
const MOST_LISTED: usize = 100;

/// A message must come quickly, so the list ends after so much work.
const MOST_WORK: usize = 1 << 26;

/// Longer names and values are sentences, not labels.
const LONGEST: usize = 80;

/// In the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Layer,
    Shapes,
    Property,
    Tag,
    Class,
    Value,
    Group,
    Name,
    Number(i64),
}

#[derive(Default)]
struct Offers {
    all: BTreeSet<(Kind, String)>,
    work: usize,
}

/// The end of a message: the layers, and then a table.
pub(super) fn offers(sheet: &Sheet<'_>) -> String {
    let paths = listed(sheet.layers.iter().map(|layer| layer.path.as_str()));
    let mut offers = Offers::default();
    offers.all.extend(sheet.layers.iter().map(|layer| (Kind::Layer, layer.path.clone())));
    if let Ok(canvas) = canvas_for(sheet, &[]) {
        sheet
            .layers
            .iter()
            .for_each(|layer| offers.add_layer(layer, sheet.layers.len() == 1, &canvas));
    }
    let (mut rows, mut work) = (Vec::new(), 0);
    for (kind, text) in offers.all.iter().filter(|(_, text)| !text.contains(char::is_control)) {
        if rows.len() == MOST_LISTED || work > MOST_WORK {
            rows.push(format!("{:>9}  and more", ""));
            break;
        }
        let (flag, choice) = match kind {
            Kind::Shapes => ("--solid-shapes", Choice::Shapes(text)),
            Kind::Property | Kind::Tag => ("--solid-property", Choice::Property(text)),
            _ => ("--solid", Choice::Layer(text)),
        };
        let Ok(canvas) = canvas_for(sheet, &[choice]) else { continue };
        let cells =
            Chooser::new(sheet, &canvas).cells([choice]).unwrap_or_else(|why| {
                rows.extend((*kind == Kind::Layer).then(|| {
                    format!("{:>9}  {:<8}  {text:?} cannot be read: {why}", "", kind.name())
                }));
                Vec::new()
            });
        work += canvas.take_work()
            + canvas.cell_count()
            + ITEM_WORK * (sheet.defined.len() + sheet.layers.len());
        let count = cells.into_iter().filter(|&is_picked| is_picked).count();
        if count > 0 {
            let (count, kind) = (count.separate_with_commas(), kind.name());
            rows.push(format!("{count:>9}  {kind:<8}  {flag} {}", for_a_shell(text)));
        }
    }
    let mut message = format!("the layers are {paths}");
    if !rows.is_empty() {
        _ = write!(message, "\n{:>9}  {:<8}  option\n{}", "cells", "what", rows.join("\n"));
    }
    message
}

impl Offers {
    fn add_layer(&mut self, layer: &Layer<'_>, is_alone: bool, canvas: &Canvas<'_>) {
        self.work += canvas.take_work();
        let Some(Ok(contents)) = (self.work < MOST_WORK).then(|| Contents::of(layer, canvas))
        else {
            return;
        };
        let things = contents.things();
        self.add_properties(&layer.properties, "");
        things.iter().for_each(|thing| self.add_properties(&thing.labels.properties, ""));
        if things.iter().any(|thing| thing.colliders.is_some()) {
            self.all.insert((Kind::Shapes, layer.path.clone()));
        }
        let labels = || things.iter().map(|thing| &thing.labels);
        let distinct = |of: fn(&Labels) -> &str| {
            BTreeSet::from_iter(labels().map(of).filter(|it| (1..LONGEST).contains(&it.len())))
        };
        let (classes, names) = (distinct(|it| &it.class), distinct(|it| &it.name));
        let [class, name] = match layer.values.is_empty() {
            true => [Kind::Class, Kind::Name],
            false => [Kind::Value, Kind::Group],
        };
        // Bare numbers say little. They are given singly if a layer has only a few, or the file has nothing else.
        let unnamed = labels().filter(|it| it.class.is_empty() && layer.objects().is_empty());
        let numbers = BTreeSet::from_iter(unnamed.filter_map(|it| it.number));
        let most = if is_alone { MOST_LISTED } else { FEW };
        let numbers = match (numbers.first().zip(numbers.last()), numbers.len()) {
            (Some((&first, last)), count) if count > most => {
                vec![(Kind::Number(first), format!("{first}-{last}"))]
            }
            (_, 2..) => numbers.iter().map(|&it| (Kind::Number(it), it.to_string())).collect(),
            _ => Vec::new(),
        };
        let names =
            names.difference(&classes).take(MOST_OF_A_KIND).map(|it| (name, it.to_string()));
        let classes = classes.iter().take(MOST_OF_A_KIND).map(|it| (class, it.to_string()));
        let words = classes.chain(names).chain(numbers);
        self.all.extend(words.map(|(kind, word)| (kind, format!("{}={word}", layer.path))));
    }

    fn add_properties(&mut self, properties: &Properties, prefix: &str) {
        for (name, value) in properties.entries().filter(|it| prefix.len() + it.0.len() < LONGEST) {
            self.work += 4 * ITEM_WORK;
            let path = format!("{prefix}{name}");
            match value {
                _ if self.work > MOST_WORK => return,
                Value::Class(members) if members.entries().next().is_some() => {
                    self.add_properties(members, &format!("{path}."));
                }
                Value::Tag => _ = self.all.insert((Kind::Tag, path)),
                _ => {
                    let is_label = |word: &&str| {
                        word.len() < LONGEST
                            && word.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
                    };
                    let is_enum = matches!(value, Value::Enum { .. });
                    let words = value.words().into_iter().filter(is_label);
                    for word in words.filter(|word| meaning(word).is_none_or(|yes| yes && is_enum))
                    {
                        let range = (Kind::Property, format!("{path}="))
                            ..(Kind::Property, format!("{path}>"));
                        if self.all.range(range).count() < FEW {
                            self.all.insert((Kind::Property, format!("{path}={word}")));
                        }
                    }
                    self.all.insert((Kind::Property, path));
                }
            }
        }
    }
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Shapes => "shapes",
            Self::Property => "property",
            Self::Tag => "tag",
            Self::Class => "class",
            Self::Value => "value",
            Self::Group => "group",
            Self::Name => "name",
            Self::Number(_) => "number",
        }
    }
}

/// One word of a command, which stays text when it is pasted.
fn for_a_shell(text: &str) -> String {
    match !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "_-./=".contains(it)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
