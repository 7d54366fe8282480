//! Gives each fact a bit: in the state if an action can change it, and in ROM if not.
//!
//! A predicate's facts are an array with one dimension for each argument, so a literal's bit is a sum
//! of its objects' numbers, each times a stride.

use std::collections::HashMap;
use std::ops::Range;

use thousands::Separable;

use crate::Error;
use crate::hddl::model::{Body, Literal, Model, Objects, Term, Variable};

/// A `Fact` has 16 bits, and a stride has 24 with its sign.
const MAX_CHANGING: usize = 65_535;
const MAX_FIXED: usize = 8_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    State = 1,
    Fixed = 2,
    /// True if the sum is zero.
    Equality = 3,
}

struct Array {
    source: Source,
    first: usize,
    ranges: Vec<Range<usize>>,
}

pub(super) struct Address {
    source: Source,
    base: i64,
    /// Variables, each with its stride.
    terms: Vec<(usize, i64)>,
}

impl Address {
    pub(super) fn bytes(&self, is_positive: bool, is_foresight: bool, name: [u8; 2]) -> Vec<u8> {
        let flags = u8::from(is_positive) | u8::from(is_foresight) << 1 | (self.source as u8) << 2;
        let mut bytes = [
            &[flags | (self.terms.len() as u8) << 4],
            &name[..],
            &(self.base as u32).to_le_bytes(),
        ]
        .concat();
        bytes.extend(
            self.terms
                .iter()
                .flat_map(|&(index, stride)| ((stride as u32) << 8 | index as u32).to_le_bytes()),
        );
        bytes
    }
}

pub(super) struct Facts {
    arrays: Vec<Array>,
    object_count: usize,
    /// The first bit of each set of objects that has been asked for.
    sets: HashMap<Objects, usize>,
    pub(super) fixed: Vec<u8>,
    pub(super) initial: Vec<u8>,
}

/// The least range that holds them all.
pub(super) fn span(objects: &Objects) -> Range<usize> {
    objects.minimum().zip(objects.maximum()).map_or(0..0, |(first, last)| first..last + 1)
}

impl Facts {
    pub(super) fn new(model: &Model) -> Result<Self, Error> {
        let (mut arrays, mut changing, mut fixed) = (vec![], 0_usize, 0);
        for (predicate, objects) in model.predicates.iter().zip(objects_used(model)) {
            let ranges = Vec::from_iter(objects.iter().map(span));
            let (source, used, limit, kind) = match predicate.changes {
                true => (Source::State, &mut changing, MAX_CHANGING, "changing"),
                false => (Source::Fixed, &mut fixed, MAX_FIXED, "fixed"),
            };
            let first = *used;
            *used = first.saturating_add(
                ranges.iter().map(|it| it.len().max(1)).fold(1, usize::saturating_mul),
            );
            if *used > limit {
                let [used, limit] = [*used, limit].map(|it| it.separate_with_commas());
                return Err(Error::Invalid(format!(
                    "with the predicate `{}` there are {used} {kind} facts, and at most {limit} are allowed; give it fewer parameters, or narrower types",
                    predicate.name
                )));
            }
            arrays.push(Array { source, first, ranges });
        }
        let (fixed, initial) = (vec![0; fixed.div_ceil(8)], vec![0; 4 * changing.div_ceil(32)]);
        let mut facts = Self {
            arrays,
            object_count: model.objects.len(),
            sets: HashMap::new(),
            fixed,
            initial,
        };
        for fact in model.initial.iter().filter(|fact| fact.is_positive) {
            let Address { source, base, .. } = facts.address(fact);
            let bits = if source == Source::State { &mut facts.initial } else { &mut facts.fixed };
            bits[base as usize / 8] |= 1 << (base % 8);
        }
        Ok(facts)
    }

    pub(super) fn address(&self, literal: &Literal) -> Address {
        let (source, mut base, axes) = match literal.predicate.map(|number| &self.arrays[number]) {
            None => (Source::Equality, 0, vec![(0, 1), (0, -1)]),
            Some(Array { source, first, ranges }) => {
                let stride =
                    |at: usize| ranges[at + 1..].iter().map(|it| it.len() as i64).product();
                let axes =
                    ranges.iter().enumerate().map(|(at, range)| (range.start as i64, stride(at)));
                (*source, *first as i64, axes.collect())
            }
        };
        let mut terms = vec![];
        for (&term, (start, stride)) in literal.terms.iter().zip(axes) {
            base -= start * stride;
            match term {
                Term::Object(number) => base += number as i64 * stride,
                Term::Variable(index) => terms.push((index, stride)),
            }
        }
        Address { source, base, terms }
    }

    /// Gives a changing predicate a second array, in ROM, in which just these facts are set. Returns how far that lies
    /// from the first.
    pub(super) fn add_mask<'a>(
        &mut self,
        predicate: usize,
        facts: impl Iterator<Item = &'a Literal>,
    ) -> i64 {
        let Array { first, ranges, .. } = &self.arrays[predicate];
        let bits: usize = ranges.iter().map(|it| it.len().max(1)).product();
        let mask = 8 * self.fixed.len() as i64 - *first as i64;
        self.fixed.resize(self.fixed.len() + bits.div_ceil(8), 0);
        for fact in facts {
            let bit = self.address_in(mask, fact).base as usize;
            self.fixed[bit / 8] |= 1 << (bit % 8);
        }
        mask
    }

    pub(super) fn address_in(&self, mask: i64, literal: &Literal) -> Address {
        let address = self.address(literal);
        Address { source: Source::Fixed, base: address.base + mask, ..address }
    }

    /// A test of whether a variable is one of these objects.
    pub(super) fn membership(&mut self, variable: usize, objects: &Objects) -> Address {
        let first = *self.sets.entry(objects.clone()).or_insert_with(|| {
            let first = self.fixed.len();
            self.fixed.resize(first + self.object_count.div_ceil(8), 0);
            objects.ones().for_each(|object| self.fixed[first + object / 8] |= 1 << (object % 8));
            8 * first
        });
        Address { source: Source::Fixed, base: first as i64, terms: vec![(variable, 1)] }
    }

    /// How a game finds the facts of a changing predicate.
    pub(super) fn describe(&self, predicate: usize) -> Vec<u8> {
        let Array { first, ranges, .. } = &self.arrays[predicate];
        let head = (*first as u16).to_le_bytes().into_iter().chain([ranges.len() as u8]);
        head.chain(ranges.iter().flat_map(|range| [range.start as u8, range.len() as u8])).collect()
    }
}

/// For each argument of each predicate: the objects of its type, and any others that a variable of a
/// wider type may put there. With room for those, no literal has to check its range.
fn objects_used(model: &Model) -> Vec<Vec<Objects>> {
    let declared = model
        .predicates
        .iter()
        .map(|it| it.parameters.iter().map(|it| it.objects.clone()).collect());
    let mut used: Vec<Vec<Objects>> = declared.collect();
    let mut note = |literals: &[Literal], variables: &[Variable]| {
        for literal in literals {
            let Some(predicate) = literal.predicate else { continue };
            used[predicate]
                .iter_mut()
                .zip(&literal.terms)
                .for_each(|(all, term)| all.union_with(&term.objects(variables)));
        }
    };
    for task in &model.tasks {
        match &task.body {
            Body::Action { conditions, effects } => {
                note(conditions, &task.parameters);
                note(effects, &task.parameters);
            }
            Body::Compound(methods) => {
                methods.iter().for_each(|it| note(&it.conditions, &it.variables))
            }
        }
    }
    used
}
