//! Types, objects, predicates and parameters.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::slice;

use super::{Definition, Form, Names};
use crate::Error;
use crate::hddl::model::{MAX_OBJECTS, Objects, Predicate, Variable, no_objects};
use crate::text::quote;

/// A literal counts its variables in four bits.
const MAX_ARITY: usize = 15;

pub(super) struct Declarations {
    type_names: Names,
    /// The objects of each type and of those below it. The first type is `object`.
    members: Vec<Objects>,
    pub(super) object_names: Names,
    pub(super) objects: Vec<String>,
    pub(super) predicate_names: Names,
    pub(super) predicates: Vec<Predicate>,
    /// Warnings of objects and predicates that differ only in case.
    pub(super) twins: Vec<String>,
    /// How many parts all the formulas have had so far.
    pub(super) parts: Cell<usize>,
}

/// The variables of a task, a method or a `forall`.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) names: Names,
    pub(super) variables: Vec<Variable>,
}

/// A name with its types: none, one, or those of an `either`.
type Typed<'f, 'a> = (&'f Form<'a>, &'f [Form<'a>]);

/// `a b - type c - (either one other) d`.
fn typed_list<'f, 'a>(mut items: &'f [Form<'a>]) -> Result<Vec<Typed<'f, 'a>>, Error> {
    if let Some(dash) = items.iter().find(|item| item.source().starts_with(['–', '—', '−'])) {
        return Err(dash.error("this is a word processor's dash; a type follows a plain `-`"));
    }
    let mut all = vec![];
    while let Some(dash) = items.iter().position(|item| item.is("-")) {
        let kind =
            items.get(dash + 1).ok_or_else(|| items[dash].error("expected a type after `-`"))?;
        let types = match kind.list("a type") {
            Err(_) => slice::from_ref(kind),
            Ok([either, types @ ..]) if either.is("either") && !types.is_empty() => types,
            Ok(_) => return Err(kind.error("expected a type, or `(either TYPE…)`")),
        };
        all.extend(items[..dash].iter().map(|name| (name, types)));
        items = &items[dash + 2..];
    }
    all.extend(items.iter().map(|name| (name, &[][..])));
    Ok(all)
}

impl Declarations {
    pub(super) fn new(
        domain: &Definition<'_, '_>,
        problem: &Definition<'_, '_>,
    ) -> Result<Self, Error> {
        let (type_names, parents) = types(domain)?;
        let mut all = Self {
            type_names,
            members: vec![no_objects(); parents.len()],
            object_names: Names::new("object"),
            objects: vec![],
            predicate_names: Names::new("predicate"),
            predicates: vec![],
            twins: vec![],
            parts: Cell::new(0),
        };
        all.read_objects(
            domain.all(":constants").chain(problem.all(":objects")).map(|it| it.1),
            &parents,
        )?;
        for predicate in domain.items(":predicates") {
            let (name, parameters) = predicate.call("a predicate")?;
            let parameters = all.signature(parameters)?.variables;
            if parameters.len() > MAX_ARITY {
                return Err(name.error(format!(
                    "it has {} parameters, and at most {MAX_ARITY} are allowed",
                    parameters.len()
                )));
            }
            all.predicate_names.add(name, all.predicates.len())?;
            all.predicates.push(Predicate {
                name: name.source().into(),
                parameters,
                changes: false,
            });
        }
        all.twins.append(&mut all.predicate_names.twins);
        Ok(all)
    }

    fn read_objects<'f, 'a: 'f>(
        &mut self,
        sections: impl Iterator<Item = &'f [Form<'a>]>,
        parents: &[Vec<usize>],
    ) -> Result<(), Error> {
        let (mut seen, mut declared) =
            (Names::new("object"), Vec::<(&Form<'_>, BTreeSet<usize>)>::new());
        for (name, types) in sections.map(typed_list).collect::<Result<Vec<_>, _>>()?.concat() {
            // Problems often list the domain's constants again.
            let number = seen.exactly(name.source()).unwrap_or(declared.len());
            if number == MAX_OBJECTS {
                return Err(
                    name.error(format!("at most {MAX_OBJECTS} objects and constants are allowed"))
                );
            } else if number == declared.len() {
                seen.add(name, number)?;
                declared.push((name, [0].into()));
            }
            let mut waiting =
                types.iter().map(|it| self.type_names.find(it)).collect::<Result<Vec<_>, _>>()?;
            while let Some(kind) = waiting.pop() {
                if declared[number].1.insert(kind) {
                    waiting.extend(&parents[kind]);
                }
            }
        }
        self.twins = seen.twins;
        // The planner numbers facts by ranges of objects, so those of a type should lie together:
        // sort by the way down from the widest type.
        let mut sizes = vec![0; parents.len()];
        declared.iter().flat_map(|(_, types)| types).for_each(|&kind| sizes[kind] += 1);
        let mut sorted = Vec::from_iter(&declared);
        sorted.sort_by_cached_key(|(_, types)| {
            BTreeSet::from_iter(types.iter().map(|kind| (MAX_OBJECTS - sizes[*kind], *kind)))
        });
        for (number, (name, types)) in sorted.into_iter().enumerate() {
            self.object_names.insert(name.source(), number);
            self.objects.push(name.source().into());
            for &kind in types {
                self.members[kind].insert(number);
            }
        }
        Ok(())
    }

    /// The objects of any of these types: all, if there are none.
    pub(super) fn objects_of(&self, types: &[Form<'_>]) -> Result<Objects, Error> {
        let none = if types.is_empty() { self.members[0].clone() } else { no_objects() };
        types
            .iter()
            .try_fold(none, |all, kind| Ok(&all | &self.members[self.type_names.find(kind)?]))
    }

    pub(super) fn parameters(&self, list: Option<&Form<'_>>) -> Result<Scope, Error> {
        self.variables(list.map_or(Ok(&[][..]), |list| list.list("parameters"))?, true)
    }

    /// The parameters of a predicate or a compound task. Nothing refers to them, so a name may come twice.
    pub(super) fn signature(&self, items: &[Form<'_>]) -> Result<Scope, Error> {
        self.variables(items, false)
    }

    fn variables(&self, items: &[Form<'_>], are_named: bool) -> Result<Scope, Error> {
        let mut scope = Scope { names: Names::new("variable"), variables: vec![] };
        for (name, types) in typed_list(items)? {
            if !name.word("a variable")?.starts_with('?') {
                return Err(name.error(format!(
                    "expected a variable, which begins with `?`, not {}",
                    quote(name.source())
                )));
            }
            if are_named {
                scope.names.add(name, scope.variables.len())?;
            }
            scope
                .variables
                .push(Variable { name: name.source().into(), objects: self.objects_of(types)? });
        }
        Ok(scope)
    }
}

/// The types, and the parents of each. To be named as a parent is to be declared.
fn types(domain: &Definition<'_, '_>) -> Result<(Names, Vec<Vec<usize>>), Error> {
    let (mut names, mut parents) = (Names::new("type"), vec![vec![]]);
    names.insert("object", 0);
    for (_, items) in domain.all(":types") {
        for (name, above) in typed_list(items)? {
            let mut number = |name: &Form<'_>| -> Result<usize, Error> {
                let word = name.word("a type")?;
                Ok(names.get(word).unwrap_or_else(|| {
                    names.insert(word, parents.len());
                    parents.push(vec![]);
                    parents.len() - 1
                }))
            };
            let (kind, above) =
                (number(name)?, above.iter().map(number).collect::<Result<Vec<_>, _>>()?);
            parents[kind].extend(above);
        }
    }
    Ok((names, parents))
}
