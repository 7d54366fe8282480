//! A checked domain and problem, with numbers for names and a set of objects for each type.

use fixedbitset::FixedBitSet;

/// An object's number takes a byte, and so does a count of them.
pub(super) const MAX_OBJECTS: usize = 255;

/// Each has room for all, so that equal sets compare equal.
pub(super) type Objects = FixedBitSet;

pub(super) fn no_objects() -> Objects {
    Objects::with_capacity(MAX_OBJECTS)
}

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

/// Gives each variable its place in `order`.
pub(super) fn renumber(terms: &mut [Term], order: &[usize]) {
    for term in terms {
        if let Term::Variable(index) = term {
            *index =
                order.iter().position(|old| old == index).expect("a variable in use has a place");
        }
    }
}

impl Term {
    pub(super) fn variable(self) -> Option<usize> {
        if let Self::Variable(index) = self { Some(index) } else { None }
    }

    /// All that it may stand for.
    pub(super) fn objects(self, variables: &[Variable]) -> Objects {
        match self {
            Self::Variable(index) => variables[index].objects.clone(),
            Self::Object(object) => {
                let mut only = no_objects();
                only.insert(object);
                only
            }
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
        self.terms.iter().filter_map(|term| term.variable())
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
    /// Where it was written and what it is called there, for a message.
    pub(super) label: String,
    /// First one for each of the task's arguments. Each holds only objects that the subtasks accept.
    pub(super) variables: Vec<Variable>,
    pub(super) conditions: Vec<Literal>,
    /// In an order that is allowed.
    pub(super) subtasks: Vec<Subtask>,
}

impl Method {
    pub(super) fn is_ordered(&self) -> bool {
        self.subtasks
            .iter()
            .enumerate()
            .all(|(place, subtask)| subtask.after.count_ones(..) == place)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Subtask {
    pub(super) task: usize,
    pub(super) terms: Vec<Term>,
    /// The places of all that come before it, directly or not.
    pub(super) after: FixedBitSet,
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
