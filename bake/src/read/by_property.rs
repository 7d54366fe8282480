//! The cells that a property makes solid, and the weights that one gives.
//!
//! A tile or an object that does not have the property takes its layer's.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{Chooser, Remark};
use super::contents::{Contents, Extent};
use super::listed;
use super::properties::{Properties, Value, is_same, meaning};
use super::sheet::{Layer, Thing};
use crate::Error;
use crate::text::quote;

/// A property's name, and whether anything in the file has it in just that case.
#[derive(Clone, Copy)]
struct Name<'n>(&'n str, bool);

impl Name<'_> {
    fn of<'t>(self, thing: &'t Thing, layer: &'t Layer<'_>) -> Option<&'t Value> {
        [&thing.labels.properties, &layer.properties].iter().find_map(|it| it.find(self.0, self.1))
    }
}

impl<'s> Chooser<'s> {
    /// `choice` is `NAME`, or `NAME=VALUES`.
    pub(super) fn by_property(&mut self, choice: &str) -> Result<Vec<bool>, Error> {
        let (sheet, canvas) = (self.sheet, self.canvas);
        let is_whole = sheet.all_properties().any(|it| it.find(choice, false).is_some());
        let (text, values) = match choice.split_once('=').filter(|_| !is_whole) {
            Some((name, values)) => (name.trim(), Some(values)),
            None => (choice, None),
        };
        let name = self.name(text);
        let (mut cells, mut doubts) = (vec![false; canvas.cell_count()], Doubts::default());
        let mut wanted =
            Vec::from_iter(values.iter().flat_map(|it| it.split(',')).map(|it| (it, false)));
        for layer in &sheet.layers {
            let contents = Contents::of(layer, canvas)?;
            let things = contents.things();
            self.need_tilesets(&things)?;
            let picks = things.iter().map(|thing| {
                let Some(value) = name.of(thing, layer) else {
                    doubts.notice_absence(name, &thing.labels.properties, &layer.name);
                    return None;
                };
                let blocks = match values {
                    Some(_) => wanted.iter_mut().fold(false, |blocks, (word, is_found)| {
                        let is_it = value.is(word);
                        *is_found |= is_it;
                        blocks | is_it
                    }),
                    None => doubts.judge(value),
                };
                blocks.then_some((Extent::Touched, ()))
            });
            let picks = Vec::from_iter(picks);
            if picks.iter().any(Option::is_some) {
                self.picked_layers.push(layer);
                self.notice(&things, &picks);
                contents.paint(canvas, &picks, |at, ()| cells[at].fill(true))?;
            }
        }
        if self.check_is_defined(text) {
            let remarks = doubts.remarks(text, &self.lacking());
            self.remarks.extend(remarks.into_iter().map(Remark::Doubt));
            let nothing = match wanted.iter().find(|(_, is_found)| !is_found) {
                Some((word, _)) => Some(format!("nothing has {word:?} as its {text:?}")),
                None => (!cells.contains(&true))
                    .then(|| format!("the property {choice:?} picks no cell")),
            };
            self.remarks.extend(nothing.map(Remark::Nothing));
        }
        Ok(cells)
    }

    /// Each cell's weight, from the topmost thing that has the property.
    pub(super) fn weights(&mut self, text: &str) -> Result<Vec<u8>, Error> {
        let (sheet, canvas, name) = (self.sheet, self.canvas, self.name(text));
        let mut weights = vec![1; canvas.cell_count()];
        for layer in &sheet.layers {
            let contents = Contents::of(layer, canvas)?;
            let (things, mut picks) = (contents.things(), Vec::new());
            self.need_tilesets(&things)?;
            for (at, thing) in things.iter().enumerate() {
                let object = layer.objects().get(at);
                let value =
                    name.of(thing, layer).filter(|_| object.is_none_or(|it| it.is_on_the_ground()));
                let weight = match (value.map(weight).transpose(), object) {
                    (Ok(weight), _) => weight,
                    // The price of what a shop sells, say.
                    (Err(why), Some(object)) if !thing.labels.class.is_empty() => {
                        self.warnings.push(
                            object.error(format!("{text:?} {why}, so it is no weight")).to_string(),
                        );
                        None
                    }
                    (Err(why), Some(object)) => return Err(object.error(format!("{text:?} {why}"))),
                    (Err(why), None) => {
                        let tile =
                            thing.labels.number.map_or("a tile".into(), |it| format!("tile {it}"));
                        return Err(sheet
                            .place
                            .error(format!("{text:?} of {tile} in {:?} {why}", layer.path)));
                    }
                };
                picks.push(weight.map(|weight| (Extent::Held, weight)));
            }
            self.notice(&things, &picks);
            contents.paint(canvas, &picks, |at, weight| weights[at].fill(weight))?;
        }
        self.check_is_defined(text);
        Ok(weights)
    }

    fn name<'n>(&self, text: &'n str) -> Name<'n> {
        Name(text, self.sheet.all_properties().any(|it| it.find(text, true).is_some()))
    }

    fn check_is_defined(&mut self, name: &str) -> bool {
        let is_defined = self.sheet.all_properties().any(|it| it.find(name, false).is_some());
        if !is_defined {
            let cause =
                format!("no tile, object or layer has the property {name:?}{}", self.lacking());
            self.remarks.push(Remark::Unknown(cause));
        }
        is_defined
    }
}

fn weight(value: &Value) -> Result<u8, String> {
    let number = value.text().trim().parse::<f64>().ok();
    let number = number.filter(|it| (1.0..=255.0).contains(it) && it.fract() == 0.0);
    let wrong =
        || format!("is {}; a cost must be a whole number from 1 to 255", quote(value.text()));
    Ok(number.ok_or_else(wrong)? as u8)
}

/// Where a property's meaning had to be guessed.
#[derive(Default)]
struct Doubts {
    /// The words among its values, and whether each was taken to block.
    words: BTreeMap<String, bool>,
    /// Its members, if it is a class.
    members: BTreeSet<String>,
    /// Something has it only in another case.
    has_twin: bool,
    /// Something has the class that it is a member of, and leaves it at its default.
    is_left_out: bool,
}

impl Doubts {
    fn judge(&mut self, value: &Value) -> bool {
        let blocks = value.is_true();
        if let Value::Class(members) = value {
            self.members.extend(members.entries().map(|(name, _)| name.to_owned()));
        } else if let [word] = value.words()[..]
            && word.chars().any(char::is_alphabetic)
            && word != "true"
            && meaning(word) != Some(false)
        {
            self.words.insert(word.to_owned(), blocks);
        }
        blocks
    }

    fn notice_absence(&mut self, Name(name, _): Name<'_>, properties: &Properties, layer: &str) {
        // An IntGrid value has a property of its layer's name, which nobody wrote.
        self.has_twin |= properties.find(name, false).is_some() && !is_same(layer, name, false);
        let class = name.split_once('.').and_then(|(class, _)| properties.find(class, false));
        self.is_left_out |= matches!(class, Some(Value::Class(_)));
    }

    fn remarks(&self, name: &str, lacking: &str) -> Vec<String> {
        let words =
            |blocks| listed(self.words.iter().filter(|it| *it.1 == blocks).map(|it| &**it.0));
        let is_guessed = self.words.values().any(|blocks| !blocks)
            || self.words.len() > 1 && self.words.keys().any(|word| meaning(word).is_none());
        let mut remarks = Vec::new();
        if is_guessed {
            let [blocking, open] = [true, false].map(words);
            let open = if self.words.values().all(|&blocks| blocks) {
                String::new()
            } else {
                format!(", and these not to: {open}")
            };
            remarks.push(format!("of the values of {name:?}, these are taken to block: {blocking}{open}; to choose, write NAME=VALUES"));
        }
        if !self.members.is_empty() {
            let members = listed(self.members.iter().map(String::as_str));
            remarks.push(format!(
                "{name:?} is a class, taken to block unless all its booleans are false; to choose one of its members {members}, write NAME.MEMBER"
            ));
        }
        if self.has_twin {
            remarks.push(format!("a property that is {name:?} in another case is passed over; name it too if it blocks"));
        }
        if self.is_left_out && !lacking.is_empty() {
            remarks.push(format!(
                "{name:?} is taken as false where it is left at its default{lacking}"
            ));
        }
        remarks
    }
}
