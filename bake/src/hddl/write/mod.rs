//! Lays a model out as `docs/formats.md` says.

mod facts;
mod goal;
mod method;

use std::collections::HashMap;

use plan_core::htn::hddl::LAYOUT;
use thousands::Separable;

use self::facts::Facts;
use super::foresight::Foresight;
use super::model::{Body, Literal, Model, Task, Term, Variable};
use crate::{Error, envelope};

/// Bytes that are pointed at with 16 bits. Equal pieces are stored once.
struct Pool {
    what: &'static str,
    bytes: Vec<u8>,
    known: HashMap<Vec<u8>, u16>,
}

impl Pool {
    fn new(what: &'static str) -> Self {
        Self { what, bytes: vec![], known: HashMap::new() }
    }

    fn add(&mut self, piece: Vec<u8>) -> Result<[u8; 2], Error> {
        let at = match self.known.get(&piece) {
            Some(&at) => at,
            None if self.bytes.len() + piece.len() > u16::MAX.into() => {
                let limit = u16::MAX.separate_with_commas();
                return Err(Error::Invalid(format!(
                    "the {} take more than the {limit} bytes allowed",
                    self.what
                )));
            }
            None => {
                let at = self.bytes.len() as u16;
                self.bytes.extend(&piece);
                *self.known.entry(piece).or_insert(at)
            }
        };
        Ok(at.to_le_bytes())
    }
}

struct Writer<'a> {
    model: &'a Model,
    foresight: Foresight<'a>,
    facts: Facts,
    code: Pool,
    names: Pool,
    names_conditions: bool,
}

pub(super) fn write(model: &Model, names_conditions: bool) -> Result<Vec<u8>, Error> {
    let (code, names) = (Pool::new("methods and actions"), Pool::new("names"));
    let facts = Facts::new(model)?;
    let mut writer =
        Writer { model, foresight: Foresight::new(model), facts, code, names, names_conditions };
    let symbols =
        model.tasks.iter().map(|task| writer.symbol(task)).collect::<Result<Vec<_>, _>>()?;
    let objects =
        model.objects.iter().map(|name| writer.name(name)).collect::<Result<Vec<_>, _>>()?;
    let mut predicates = vec![];
    for (number, predicate) in model.predicates.iter().enumerate().filter(|(_, it)| it.changes) {
        predicates.extend(writer.name(&predicate.name)?);
        predicates.extend(writer.facts.describe(number));
    }
    // Without these it only takes longer.
    let [goal_lists, goal_code] = writer.goal().unwrap_or_default();
    let Writer { facts: Facts { fixed, initial, .. }, code, names, .. } = writer;
    let sections = [
        symbols.concat(),
        code.bytes,
        fixed,
        initial,
        objects.concat(),
        predicates,
        names.bytes,
        goal_lists,
        goal_code,
    ];
    let body =
        sections.map(|section| [(section.len() as u32).to_le_bytes().into(), section].concat());
    Ok(envelope::seal(LAYOUT, 0, &body.concat()))
}

impl Writer<'_> {
    fn name(&mut self, name: &str) -> Result<[u8; 2], Error> {
        let name = &name[..name.floor_char_boundary(u8::MAX.into())];
        self.names.add([&[name.len() as u8], name.as_bytes()].concat())
    }

    fn symbol(&mut self, task: &Task) -> Result<Vec<u8>, Error> {
        let code = match &task.body {
            Body::Action { conditions, effects } => {
                let effects = effects.iter().map(|it| self.literal(it, &task.parameters, false));
                let effects = list(effects.collect::<Result<_, _>>()?);
                let conditions =
                    conditions.iter().map(|it| self.literal(it, &task.parameters, false));
                let conditions = list(conditions.collect::<Result<_, _>>()?);
                [self.code.add(effects)?.into(), conditions].concat()
            }
            Body::Compound(methods) => methods
                .iter()
                .map(|method| self.method(task, method))
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
        };
        let kind = [task.parameters.len() as u8, matches!(task.body, Body::Compound(_)).into()];
        let (name, code) = (self.name(&task.name)?, self.code.add(code)?);
        Ok([name, kind, code, (task.methods().len() as u16).to_le_bytes()].concat())
    }

    fn literal(
        &mut self,
        literal: &Literal,
        variables: &[Variable],
        is_foreseen: bool,
    ) -> Result<Vec<u8>, Error> {
        let name = self.condition_name(self.text(literal, variables))?;
        // What cannot change is needed however the tasks interleave.
        let is_foresight = is_foreseen && self.model.changes(literal);
        Ok(self.facts.address(literal).bytes(literal.is_positive, is_foresight, name))
    }

    fn text(&self, literal: &Literal, variables: &[Variable]) -> String {
        let predicate = literal.predicate.map_or("=", |number| &self.model.predicates[number].name);
        let terms = literal.terms.iter().map(|&term| match term {
            Term::Variable(index) => &*variables[index].name,
            Term::Object(number) => &*self.model.objects[number],
        });
        let text = format!("({})", Vec::from_iter([predicate].into_iter().chain(terms)).join(" "));
        if literal.is_positive { text } else { format!("(not {text})") }
    }

    fn condition_name(&mut self, text: String) -> Result<[u8; 2], Error> {
        self.name(if self.names_conditions { &text } else { "" })
    }
}

/// Literals, and the mark that ends them.
fn list(literals: Vec<Vec<u8>>) -> Vec<u8> {
    [literals.concat(), vec![0]].concat()
}
