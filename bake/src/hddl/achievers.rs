//! Which facts of the `:goal` each task might bring about, judged without a state.
//!
//! The planner refuses an action that undoes such a fact if no task that is left has an achiever for it. So an
//! achiever must never be missing, and one too many only costs time.

use std::collections::BTreeSet;

use super::model::{Body, Literal, Model, Term};

/// With more than so many of one kind, a task is taken to achieve every fact of that kind.
const MOST: usize = 4;

/// A predicate, and whether the goal has it true.
pub(super) type Kind = (usize, bool);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Achiever {
    pub(super) kind: Kind,
    /// For each of the fact's arguments: a parameter of the task, an object, or `None` for any.
    pub(super) pattern: Vec<Option<Term>>,
    /// Conditions that no action can make true. Their variables are the fact's arguments.
    pub(super) needs: BTreeSet<Literal>,
}

impl Achiever {
    fn covers(&self, other: &Self) -> bool {
        let mut pairs = self.pattern.iter().zip(&other.pattern);
        self.kind == other.kind
            && pairs.all(|(own, other)| own.is_none() || own == other)
            && self.needs.is_subset(&other.needs)
    }

    /// Adds those conditions that are on the fact's arguments alone, and then forgets all variables but the parameters.
    fn under<'a>(mut self, conditions: impl Iterator<Item = &'a Literal>, arity: usize) -> Self {
        let argument = |&term: &Term| match term {
            Term::Object(_) => Some(term),
            _ => self.pattern.iter().position(|&it| it == Some(term)).map(Term::Variable),
        };
        let needs = conditions.filter_map(|condition| {
            let terms = condition.terms.iter().map(argument).collect::<Option<_>>()?;
            Some(Literal { terms, ..*condition })
        });
        self.needs.extend(Vec::from_iter(needs));
        for term in &mut self.pattern {
            term.take_if(|term| matches!(term, Term::Variable(index) if *index >= arity));
        }
        self
    }
}

/// For each task.
pub(super) fn achievers(model: &Model, kinds: &[Kind]) -> Vec<Vec<Achiever>> {
    let effects = model.tasks.iter().flat_map(|task| task.effects());
    let made = BTreeSet::from_iter(effects.map(|it| (it.predicate, it.is_positive)));
    let is_final = |it: &&Literal| !made.contains(&(it.predicate, it.is_positive));
    let mut all = vec![Vec::<Achiever>::new(); model.tasks.len()];
    let (mut users, mut is_stale) = (vec![BTreeSet::new(); all.len()], vec![true; all.len()]);
    for (number, task) in model.tasks.iter().enumerate() {
        let subtasks = task.methods().iter().flat_map(|method| &method.subtasks);
        subtasks.for_each(|subtask| _ = users[subtask.task].insert(number));
    }
    while is_stale.contains(&true) {
        for (number, task) in model.tasks.iter().enumerate() {
            if !std::mem::take(&mut is_stale[number]) {
                continue;
            }
            let (mut found, arity) = (Vec::new(), task.parameters.len());
            if let Body::Action { conditions, effects } = &task.body {
                let own = effects.iter().filter_map(|effect| {
                    let kind = Some((effect.predicate?, effect.is_positive))
                        .filter(|it| kinds.contains(it))?;
                    let pattern = effect.terms.iter().copied().map(Some).collect();
                    Some(Achiever { kind, pattern, needs: BTreeSet::new() })
                });
                found.extend(own.map(|it| it.under(conditions.iter().filter(is_final), arity)));
            }
            for (method, subtask) in
                task.methods().iter().flat_map(|it| it.subtasks.iter().map(move |sub| (it, sub)))
            {
                let passed = |term| {
                    if let Term::Variable(index) = term { subtask.terms[index] } else { term }
                };
                found.extend(all[subtask.task].iter().map(|below| {
                    let pattern = below.pattern.iter().map(|term| term.map(passed)).collect();
                    Achiever { pattern, ..below.clone() }
                        .under(method.conditions.iter().filter(is_final), arity)
                }));
            }
            if found.into_iter().fold(false, |has_grown, it| add(&mut all[number], it) | has_grown)
            {
                users[number].iter().for_each(|&user| is_stale[user] = true);
            }
        }
    }
    all
}

/// Returns whether it is new.
fn add(known: &mut Vec<Achiever>, mut achiever: Achiever) -> bool {
    if known.iter().any(|it| it.covers(&achiever)) {
        return false;
    }
    achiever.needs = achiever.needs.into_iter().take(MOST).collect();
    if known.iter().filter(|it| it.kind == achiever.kind && !achiever.covers(it)).count() >= MOST {
        achiever.pattern.fill(None);
        achiever.needs.clear();
    }
    known.retain(|it| !achiever.covers(it));
    known.push(achiever);
    true
}
