//! What a method's subtasks will need that can be tested before it is applied.
//!
//! Many domains leave a method's variables free, and let some action deep below reject the wrong
//! bindings. So a subtask's condition is pulled up into the method wherever no subtask that may come
//! first could make it true, as in HyperTensioN (Magnaguagno et al., IPC 2020).

use std::collections::{BTreeSet, HashMap};

use fixedbitset::FixedBitSet;

use super::model::{Body, Literal, Method, Model, Term};

/// Each round sees one level deeper. Stopping early only leaves a condition unforeseen.
const ROUNDS: usize = 12;

pub(super) struct Foresight<'a> {
    model: &'a Model,
    /// For each task: conditions on its parameters that hold whenever it can be done.
    needs: Vec<BTreeSet<Literal>>,
    /// For each task: itself, and every task that may come of it.
    below: Vec<FixedBitSet>,
    /// The actions that make each change, each with its effect.
    makers: HashMap<Change, Vec<(usize, &'a Literal)>>,
}

/// A predicate, and whether it is made true.
type Change = (Option<usize>, bool);

impl<'a> Foresight<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut makers = HashMap::<_, Vec<_>>::new();
        for (number, task) in model.tasks.iter().enumerate() {
            for effect in task.effects() {
                makers
                    .entry((effect.predicate, effect.is_positive))
                    .or_default()
                    .push((number, effect));
            }
        }
        let needs = vec![BTreeSet::new(); model.tasks.len()];
        let mut all = Self { model, needs, below: below(model), makers };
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
        let (own, mut foreseen) = (BTreeSet::from_iter(&method.conditions), BTreeSet::new());
        let needy =
            method.subtasks.iter().enumerate().filter(|(_, it)| !self.needs[it.task].is_empty());
        for (place, subtask) in needy {
            let passed = |&term: &Term| match term {
                Term::Variable(parameter) => subtask.terms[parameter],
                object => object,
            };
            let earlier = self.may_come_first(method, place);
            for need in &self.needs[subtask.task] {
                let need = Literal { terms: need.terms.iter().map(passed).collect(), ..*need };
                if need.variables().next().is_some()
                    && !own.contains(&need)
                    && !self.may_come_true(&need, method, &earlier)
                {
                    foreseen.insert(need);
                }
            }
        }
        foreseen
    }

    /// The tasks that the method's other subtasks may do before this one.
    fn may_come_first(&self, method: &Method, place: usize) -> FixedBitSet {
        let mut tasks = FixedBitSet::new();
        let others = method.subtasks.iter().enumerate();
        for (_, other) in others.filter(|(at, other)| *at != place && !other.after.contains(place))
        {
            tasks.union_with(&self.below[other.task]);
        }
        tasks
    }

    fn may_come_true(&self, need: &Literal, method: &Method, earlier: &FixedBitSet) -> bool {
        let objects = Vec::from_iter(need.terms.iter().map(|term| term.objects(&method.variables)));
        let makers = self.makers.get(&(need.predicate, need.is_positive)).into_iter().flatten();
        makers.filter(|(action, _)| earlier.contains(*action)).any(|&(action, effect)| {
            let reach =
                effect.terms.iter().map(|it| it.objects(&self.model.tasks[action].parameters));
            reach.zip(&objects).all(|(a, b)| !a.is_disjoint(b))
        })
    }
}

/// Warshall's transitive closure, a word of tasks at a time.
fn below(model: &Model) -> Vec<FixedBitSet> {
    let direct = model.tasks.iter().enumerate().map(|(number, task)| {
        let subtasks = task.methods().iter().flat_map(|method| &method.subtasks);
        FixedBitSet::from_iter(subtasks.map(|subtask| subtask.task).chain([number]))
    });
    let mut all = Vec::from_iter(direct);
    for middle in 0..all.len() {
        let onward = all[middle].clone();
        all.iter_mut().filter(|it| it.contains(middle)).for_each(|it| it.union_with(&onward));
    }
    all
}
