//! Conditions, effects and facts. Each comes out as a list of literals: a `forall` is written out.

use super::declarations::{Declarations, Scope};
use super::{Form, Names};
use crate::Error;
use crate::hddl::model::{Literal, Term, Variable};
use crate::text::quote;

/// How many parts one formula may have, with every `forall` written out, and how many all may have together.
const MAX_PARTS: usize = 20_000;
const MAX_PARTS_IN_ALL: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Condition,
    Effect,
}

struct Formula<'d> {
    declared: &'d Declarations,
    scope: &'d Scope,
    purpose: Use,
    /// The variables of each `forall` that is being written out, and the object that each stands for.
    fixed: Vec<(Names, Vec<usize>)>,
    parts: usize,
    literals: Vec<Literal>,
}

impl Declarations {
    pub(super) fn conditions(
        &self,
        form: Option<&Form<'_>>,
        scope: &Scope,
    ) -> Result<Vec<Literal>, Error> {
        Formula::new(self, scope, Use::Condition).read_all(form)
    }

    /// Deletions come first, since a fact that is both deleted and added stays true.
    pub(super) fn effects(
        &self,
        form: Option<&Form<'_>>,
        scope: &Scope,
    ) -> Result<Vec<Literal>, Error> {
        let mut effects = Formula::new(self, scope, Use::Effect).read_all(form)?;
        effects.sort_by_key(|effect| effect.is_positive);
        Ok(effects)
    }

    /// A member of `:init`. One that is negated says nothing.
    pub(super) fn fact(&self, form: &Form<'_>) -> Result<Literal, Error> {
        let scope = self.parameters(None)?;
        let formula = Formula::new(self, &scope, Use::Effect);
        match form.call("a fact")? {
            (head, [fact]) if head.is("not") => formula.literal(fact, false),
            (head, _) if head.is("=") => Err(form.unsupported("numbers or action costs")),
            _ => formula.literal(form, true),
        }
    }

    /// The arguments of a task, which must be as many as its `parameters`.
    pub(super) fn arguments(
        &self,
        call: (&Form<'_>, &[Form<'_>]),
        parameters: &[Variable],
        scope: &Scope,
    ) -> Result<Vec<Term>, Error> {
        Formula::new(self, scope, Use::Condition).arguments(call, parameters)
    }
}

impl<'d> Formula<'d> {
    fn new(declared: &'d Declarations, scope: &'d Scope, purpose: Use) -> Self {
        Self { declared, scope, purpose, fixed: vec![], parts: 0, literals: vec![] }
    }

    fn read_all(mut self, form: Option<&Form<'_>>) -> Result<Vec<Literal>, Error> {
        form.map_or(Ok(()), |form| self.read(form, true))?;
        Ok(self.literals)
    }

    fn read(&mut self, form: &Form<'_>, is_positive: bool) -> Result<(), Error> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(form.error(format!(
                "with each `forall` written out, this formula has more than {MAX_PARTS} parts"
            )));
        }
        if self.declared.parts.replace(self.declared.parts.get() + 1) >= MAX_PARTS_IN_ALL {
            return Err(form.error(format!(
                "with each `forall` written out, the formulas have more than {MAX_PARTS_IN_ALL} parts in all"
            )));
        }
        if is_positive && form.list("a formula")?.is_empty() {
            return Ok(());
        }
        let (head, rest) = form.call("a formula")?;
        match (head.source().to_ascii_lowercase().as_str(), rest) {
            ("not", [inner]) => self.read(inner, !is_positive),
            ("not", _) => Err(form.error("`not` takes one formula")),
            ("and", [inner]) => self.read(inner, is_positive),
            (word @ ("and" | "forall"), _) if !is_positive => Err(head.error(format!(
                "`not` over `{word}` is not supported: Thimble has no disjunctions; write a method for each case"
            ))),
            ("and", _) => rest.iter().try_for_each(|inner| self.read(inner, true)),
            ("forall", [variables, body]) => {
                let Scope { names, variables } = self.declared.parameters(Some(variables))?;
                self.fixed.push((names, vec![]));
                self.for_all(&variables, body)?;
                self.fixed.pop();
                Ok(())
            }
            ("forall", _) => Err(form.error("expected `(forall (VARIABLES) FORMULA)`")),
            _ => self.literal(form, is_positive).map(|literal| self.literals.push(literal)),
        }
    }

    /// Reads the body for each binding, counted off as by an odometer.
    fn for_all(&mut self, variables: &[Variable], body: &Form<'_>) -> Result<(), Error> {
        let domains = Vec::from_iter(variables.iter().map(|it| Vec::from_iter(it.objects.ones())));
        let (count, top) =
            (domains.iter().map(Vec::len).fold(1, usize::saturating_mul), self.fixed.len() - 1);
        for mut turn in 0..count {
            let mut next = |objects: &Vec<usize>| {
                let object = objects[turn % objects.len()];
                turn /= objects.len();
                object
            };
            self.fixed[top].1 = domains.iter().map(&mut next).collect();
            self.read(body, true)?;
        }
        Ok(())
    }

    fn literal(&self, form: &Form<'_>, is_positive: bool) -> Result<Literal, Error> {
        let (head, rest) = form.call("a fact")?;
        if let Some(predicate) = self.declared.predicate_names.get(head.source()) {
            let terms =
                self.arguments((head, rest), &self.declared.predicates[predicate].parameters)?;
            return Ok(Literal { predicate: Some(predicate), terms, is_positive });
        }
        Err(match (head.source().to_ascii_lowercase().as_str(), rest) {
            ("=", _) if rest.iter().any(Form::is_list) => {
                form.unsupported("numbers or action costs")
            }
            ("=", _) if self.purpose == Use::Effect => {
                head.error("an equality cannot be an effect")
            }
            ("=", [a, b]) => {
                return Ok(Literal {
                    predicate: None,
                    terms: vec![self.term(a)?, self.term(b)?],
                    is_positive,
                });
            }
            ("=", _) => form.error("`=` takes two arguments"),
            ("or" | "imply", _) => form.unsupported("disjunctions; write a method for each case"),
            ("exists", _) => {
                form.unsupported("existential conditions; make the variable a parameter")
            }
            ("when", _) => form.unsupported("conditional effects; write an action for each case"),
            (
                "increase" | "decrease" | "assign" | "scale-up" | "scale-down" | "<" | ">" | "<="
                | ">=",
                _,
            ) => form.unsupported("numbers or action costs"),
            _ => head.error(format!("there is no predicate {}", quote(head.source()))),
        })
    }

    fn arguments(
        &self,
        (name, items): (&Form<'_>, &[Form<'_>]),
        parameters: &[Variable],
    ) -> Result<Vec<Term>, Error> {
        let [name_text, wanted] = [quote(name.source()), parameters.len().to_string()];
        if items.len() != parameters.len() {
            let plural = if parameters.len() == 1 { "" } else { "s" };
            return Err(name.error(format!(
                "{name_text} takes {wanted} argument{plural}, not {}",
                items.len()
            )));
        }
        let argument = |(item, parameter): (&Form<'_>, &Variable)| {
            let term = self.term(item)?;
            // A variable may be of a wider type. It is narrowed, or the fact is false for the rest.
            let objects = term.objects(&self.scope.variables);
            let is_quantified = matches!(term, Term::Object(_)) && item.source().starts_with('?');
            let can_tell = matches!(term, Term::Object(_))
                || !objects.is_clear() && !parameter.objects.is_clear();
            if can_tell && !is_quantified && objects.is_disjoint(&parameter.objects) {
                let [item_text, wanted] = [item.source(), &parameter.name].map(quote);
                return Err(item.error(format!(
                    "{item_text} is not of the type that {name_text} takes as {wanted}"
                )));
            }
            Ok(term)
        };
        items.iter().zip(parameters).map(argument).collect()
    }

    fn term(&self, item: &Form<'_>) -> Result<Term, Error> {
        let word = item.word("a variable or an object")?;
        if !word.starts_with('?') {
            return self.declared.object_names.find(item).map(Term::Object);
        }
        match self.fixed.iter().rev().find_map(|(names, objects)| Some(objects[names.get(word)?])) {
            Some(object) => Ok(Term::Object(object)),
            None => self.scope.names.find(item).map(Term::Variable),
        }
    }
}
