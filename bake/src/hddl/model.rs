//! A checked domain and problem, with numbers for names and a set of objects for each type.

use std::collections::BTreeSet;

pub(super) type Objects = BTreeSet<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    Variable(usize),
    Object(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) objects: Objects,
}

impl Term {
    /// All that it may stand for.
    pub(super) fn objects(self, variables: &[Variable]) -> Objects {
        match self {
            Self::Variable(index) => variables[index].objects.clone(),
            Self::Object(object) => [object].into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal {
    /// `None` for equality.
    pub(super) predicate: Option<usize>,
    pub(super) terms: Vec<Term>,
    pub(super) is_positive: bool,
}

impl Literal {
    pub(super) fn variables(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().filter_map(|&term| match term {
            Term::Variable(index) => Some(index),
            Term::Object(_) => None,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Predicate {
    pub(super) name: String,
    pub(super) parameters: Vec<Variable>,
    /// Whether some action has it as an effect.
    pub(super) changes: bool,
}

/// A compound task or an action. Those that the reader adds have no name.
#[derive(Clone, Debug)]
pub(super) struct Task {
    pub(super) name: String,
    pub(super) parameters: Vec<Variable>,
    pub(super) body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Action { conditions: Vec<Literal>, effects: Vec<Literal> },
    Compound(Vec<Method>),
}

impl Task {
    pub(super) fn methods(&self) -> &[Method] {
        match &self.body {
            Body::Compound(methods) => methods,
            Body::Action { .. } => &[],
        }
    }

    pub(super) fn effects(&self) -> &[Literal] {
        match &self.body {
            Body::Action { effects, .. } => effects,
            Body::Compound(_) => &[],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Method {
    pub(super) name: String,
    /// First one for each of the task's arguments. Each holds only objects that the subtasks accept.
    pub(super) variables: Vec<Variable>,
    pub(super) conditions: Vec<Literal>,
    /// In an order that is allowed.
    pub(super) subtasks: Vec<Subtask>,
}

impl Method {
    pub(super) fn is_ordered(&self) -> bool {
        self.subtasks.iter().enumerate().all(|(place, subtask)| subtask.after.len() == place)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Subtask {
    pub(super) task: usize,
    pub(super) terms: Vec<Term>,
    /// The places of all that come before it, directly or not.
    pub(super) after: BTreeSet<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    pub(super) objects: Vec<String>,
    pub(super) predicates: Vec<Predicate>,
    /// The first is the root.
    pub(super) tasks: Vec<Task>,
    pub(super) initial: Vec<Literal>,
    /// The task whose one method's conditions are the `:goal`.
    pub(super) goal: Option<usize>,
}

impl Model {
    pub(super) fn changes(&self, literal: &Literal) -> bool {
        literal.predicate.is_some_and(|predicate| self.predicates[predicate].changes)
    }
}
