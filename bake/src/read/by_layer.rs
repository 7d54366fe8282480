//! The cells that `LAYER` or `LAYER=VALUES` picks.

use std::ops::RangeInclusive;

use super::choice::{Chooser, Remark};
use super::contents::{Contents, Extent};
use super::properties::is_same;
use super::sheet::{Content, Labels, Layer, Thing};
use crate::Error;

/// One of the values after the `=`.
struct Word<'w> {
    text: &'w str,
    numbers: Option<RangeInclusive<i64>>,
    /// Whether anything in the layers has answered to it.
    is_found: bool,
}

/// What a word means in one layer.
#[derive(Clone, Copy)]
struct Reading {
    /// Something there has just that name, so another in a different case is not meant.
    is_exact: bool,
    /// An object's class is in any case all the same.
    is_class_exact: bool,
    /// A thing that has no class may answer by its name or its property, and so may one of another class unless
    /// the word is a class there.
    takes_classless: bool,
    takes_others: bool,
}

impl<'w> Word<'w> {
    fn new(text: &'w str) -> Self {
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let range = |(at, _)| number(&text[..at]).zip(number(&text[at + 1..]));
        let ends =
            number(text).map(|it| (it, it)).or_else(|| text.match_indices('-').find_map(range));
        Self { text: text.trim(), numbers: ends.map(|(a, b)| a.min(b)..=a.max(b)), is_found: false }
    }

    fn has(&self, number: i64) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| numbers.contains(&number))
    }

    /// A property is `NAME`, which must say yes, or `NAME=VALUE`.
    fn is_name_or_property(&self, labels: &Labels, is_exact: bool) -> bool {
        let find = |name: &str| labels.properties.find(name.trim(), is_exact);
        is_same(&labels.name, self.text, is_exact)
            || match self.text.split_once('=') {
                Some((name, value)) => find(name).is_some_and(|it| it.is(value)),
                None => find(self.text).is_some_and(|it| it.is_true()),
            }
    }

    /// Whether it is a name that these labels have at all.
    fn is_known_to(&self, labels: &Labels, is_exact: bool) -> bool {
        let property = self.text.split('=').next().unwrap_or_default().trim();
        [&labels.class, &labels.name].iter().any(|it| is_same(it, self.text, is_exact))
            || labels.properties.find(property, is_exact).is_some()
    }

    fn reading(&self, layer: &Layer<'_>, all: &[&Labels]) -> Reading {
        let all = || all.iter().copied().chain(layer.values.iter());
        let is_exact = all().any(|labels| self.is_known_to(labels, true));
        let is_class_exact = is_exact && matches!(layer.content, Content::Tiles(_));
        let takes_others = !all().any(|labels| is_same(&labels.class, self.text, is_class_exact));
        let takes_classless = takes_others || layer.values.is_empty();
        Reading { is_exact, is_class_exact, takes_classless, takes_others }
    }

    fn picks(&self, labels: &Labels, reading: Reading) -> bool {
        let may_answer =
            if labels.class.is_empty() { reading.takes_classless } else { reading.takes_others };
        labels.number.is_some_and(|number| self.has(number))
            || is_same(&labels.class, self.text, reading.is_class_exact)
            || may_answer
                && self.numbers.is_none()
                && self.is_name_or_property(labels, reading.is_exact)
    }
}

impl<'s> Chooser<'s> {
    /// The layers of a choice, and its values. A layer's own name may have an `=` in it.
    pub(super) fn layers_of<'c>(
        &self,
        choice: &'c str,
    ) -> Result<(Vec<&'s Layer<'s>>, Option<&'c str>), Error> {
        let splits =
            choice.rmatch_indices('=').map(|(at, _)| (&choice[..at], Some(&choice[at + 1..])));
        for (name, values) in [(choice, None)].into_iter().chain(splits) {
            let layers = self.sheet.find(name)?;
            if !layers.is_empty() {
                return Ok((layers, values));
            }
        }
        Ok((Vec::new(), None))
    }

    /// With `by_shapes`, a tile covers its collision shapes, and a value may pick those too.
    pub(super) fn by_layer(&mut self, choice: &str, by_shapes: bool) -> Result<Vec<bool>, Error> {
        let (canvas, (layers, values)) = (self.canvas, self.layers_of(choice)?);
        let mut cells = vec![false; canvas.cell_count()];
        if layers.is_empty() {
            self.remarks.push(Remark::Unknown(format!("there is no layer {choice:?}")));
            return Ok(cells);
        }
        let mut words = Vec::from_iter(values.iter().flat_map(|it| it.split(',')).map(Word::new));
        if words.iter().any(|word| word.text.is_empty()) {
            self.remarks.push(Remark::Unknown(format!("{choice:?} has a value that is empty")));
            return Ok(cells);
        }
        let takes_empty = !by_shapes && words.iter().any(|word| word.has(self.sheet.empty));
        let mut empty = takes_empty.then(|| vec![true; cells.len()]);
        for &layer in &layers {
            let contents = Contents::of(layer, canvas)?;
            let things = contents.things();
            let has_names = words.iter().any(|word| word.numbers.is_none());
            if by_shapes || has_names && matches!(contents, Contents::Tiles(_)) {
                self.need_tilesets(&things)?;
            }
            let picks = picks(layer, &things, &mut words, by_shapes);
            self.notice(&things, &picks);
            contents.paint(canvas, &picks, |at, ()| cells[at].fill(true))?;
            if let Some(empty) = &mut empty {
                let all = self::picks(layer, &things, &mut [], false);
                contents.paint(canvas, &all, |at, ()| empty[at].fill(false))?;
            }
        }
        cells.iter_mut().zip(empty.unwrap_or_default()).for_each(|(cell, is)| *cell |= is);
        self.check(choice, &layers, &words, cells.contains(&true));
        Ok(cells)
    }

    /// A layer of tiles has just the values that its tilesets define, so any other is a mistake. One that this
    /// level does not use is worth a warning.
    fn check(&mut self, choice: &str, layers: &[&Layer<'_>], words: &[Word<'_>], picks_any: bool) {
        let sheet = self.sheet;
        let has_objects = layers.iter().any(|layer| matches!(layer.content, Content::Objects(_)));
        let (path, values) = (&layers[0].path, &layers[0].values);
        let is_defined = |word: &Word<'_>| match &word.numbers {
            Some(_) if values.is_empty() || word.has(sheet.empty) => true,
            Some(_) => values.iter().filter_map(|value| value.number).any(|it| word.has(it)),
            None => has_objects || sheet.defined.iter().any(|it| word.is_known_to(it, false)),
        };
        let mut unfound = words.iter().filter(|word| !word.is_found);
        if let Some(Word { text, .. }) = unfound.clone().find(|word| !is_defined(word)) {
            let known = values.iter().map(|it| format!("{} {}", it.number.unwrap_or(0), it.class));
            let known = match Vec::from_iter(known).join(", ") {
                known if known.is_empty() => self.lacking(),
                known => format!("; its values are {known}"),
            };
            self.remarks
                .push(Remark::Unknown(format!("the layer {path:?} has no value {text:?}{known}")));
        } else if !picks_any {
            self.remarks.push(Remark::Nothing(format!("{choice:?} picks no cell")));
        } else if let Some(Word { text, .. }) = unfound.find(|word| word.numbers.is_none()) {
            self.remarks.push(Remark::Nothing(format!("{text:?} picks no cell in {path:?}")));
        }
    }
}

/// How much of each thing the words pick. With no words, that is all that the designer painted.
fn picks<'t>(
    layer: &Layer<'_>,
    things: &[&'t Thing],
    words: &mut [Word<'_>],
    by_shapes: bool,
) -> Vec<Option<(Extent<'t>, ())>> {
    let shapes = |thing: &'t Thing| {
        thing.colliders.iter().filter(move |_| by_shapes).flat_map(|it| &*it.all)
    };
    let labels = things.iter().flat_map(|&it| shapes(it).map(|it| &it.labels).chain([&it.labels]));
    let labels = Vec::from_iter(labels);
    let readings = Vec::from_iter(words.iter().map(|word| word.reading(layer, &labels)));
    let mut is_picked = |labels: &Labels, is_automatic: bool| {
        let mut is_picked = words.is_empty() && !is_automatic;
        for (word, &reading) in words.iter_mut().zip(&readings) {
            let picks = word.picks(labels, reading);
            (word.is_found, is_picked) = (word.is_found | picks, is_picked | picks);
        }
        is_picked
    };
    let pick = |&thing: &&'t Thing| {
        let is_whole = is_picked(&thing.labels, thing.is_automatic);
        let chosen =
            Vec::from_iter(shapes(thing).filter(|it| is_picked(&it.labels, false) | is_whole));
        match by_shapes {
            true => (!chosen.is_empty()).then_some((Extent::Shapes(chosen), ())),
            false => is_whole.then_some((Extent::Touched, ())),
        }
    };
    things.iter().map(pick).collect()
}
