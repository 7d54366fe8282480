//! What a method's subtasks will need that can be tested before it is applied.
//!
//! Many domains leave a method's variables free, and let some action deep below reject the wrong
//! bindings. So a subtask's condition is pulled up into the method wherever no subtask that may come
//! first could make it true, as in HyperTensioN (Magnaguagno et al., IPC 2020).

use std::collections::BTreeSet;

use super::model::{Body, Literal, Method, Model, Objects, Term};

/// Each round sees one level deeper. Stopping early only leaves a condition unforeseen.
const ROUNDS: usize = 12;

pub(super) struct Foresight<'a> {
    model: &'a Model,
    /// For each task: conditions on its parameters that hold whenever it can be done.
    needs: Vec<BTreeSet<Literal>>,
    /// For each task: every effect that may come of it.
    effects: Vec<BTreeSet<Effect>>,
}

/// A predicate, whether it is made true, and the objects for each argument.
type Effect = (Option<usize>, bool, Vec<Objects>);

impl<'a> Foresight<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let effects = (0..model.tasks.len()).map(|task| effects(model, task)).collect();
        let mut all = Self { model, needs: vec![BTreeSet::new(); model.tasks.len()], effects };
        for _ in 0..ROUNDS {
            let needs = Vec::from_iter((0..model.tasks.len()).map(|task| all.needs_of(task)));
            if needs == std::mem::replace(&mut all.needs, needs.clone()) {
                break;
            }
        }
        all
    }

    fn needs_of(&self, task: usize) -> BTreeSet<Literal> {
        let task = &self.model.tasks[task];
        let all = match &task.body {
            Body::Action { conditions, .. } => conditions.iter().cloned().collect(),
            Body::Compound(methods) => (methods.iter())
                .map(|method| method.conditions.iter().cloned().chain(self.of(method)).collect())
                .reduce(|common: BTreeSet<_>, next| &common & &next)
                .unwrap_or_default(),
        };
        let is_on_parameters = |literal: &Literal| {
            literal.variables().max().is_some_and(|last| last < task.parameters.len())
        };
        all.into_iter().filter(is_on_parameters).collect()
    }

    /// The conditions that the subtasks add to the method's own.
    pub(super) fn of(&self, method: &Method) -> BTreeSet<Literal> {
        let mut foreseen = BTreeSet::new();
        for (place, subtask) in method.subtasks.iter().enumerate() {
            let passed = |&term: &Term| match term {
                Term::Variable(parameter) => subtask.terms[parameter],
                object => object,
            };
            for need in &self.needs[subtask.task] {
                let need = Literal { terms: need.terms.iter().map(passed).collect(), ..*need };
                if need.variables().next().is_some()
                    && !method.conditions.contains(&need)
                    && !self.may_come_true(&need, method, place)
                {
                    foreseen.insert(need);
                }
            }
        }
        foreseen
    }

    fn may_come_true(&self, need: &Literal, method: &Method, place: usize) -> bool {
        let others = method.subtasks.iter().enumerate();
        let earlier = others.filter(|(at, other)| *at != place && !other.after.contains(&place));
        let objects = Vec::from_iter(need.terms.iter().map(|term| term.objects(&method.variables)));
        earlier.flat_map(|(_, other)| &self.effects[other.task]).any(
            |(predicate, is_positive, reach)| {
                (*predicate, *is_positive) == (need.predicate, need.is_positive)
                    && reach.iter().zip(&objects).all(|(a, b)| !a.is_disjoint(b))
            },
        )
    }
}

fn effects(model: &Model, task: usize) -> BTreeSet<Effect> {
    let (mut reached, mut waiting) = (BTreeSet::from([task]), vec![task]);
    while let Some(task) = waiting.pop() {
        let subtasks = model.tasks[task].methods().iter().flat_map(|method| &method.subtasks);
        waiting.extend(subtasks.map(|subtask| subtask.task).filter(|&task| reached.insert(task)));
    }
    let own = reached.into_iter().map(|task| &model.tasks[task]).flat_map(|task| {
        task.effects().iter().map(|effect| {
            let objects = effect.terms.iter().map(|term| term.objects(&task.parameters));
            (effect.predicate, effect.is_positive, objects.collect())
        })
    });
    own.collect()
}
