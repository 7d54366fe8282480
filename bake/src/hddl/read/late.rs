//! A problem's `:htn` may leave many variables open, most of which just one of its tasks uses. They would not fit in
//! one binding, and a failure would try all their combinations. So each is bound when its task comes up.

use super::unnamed;
use crate::hddl::model::{Literal, Method, Subtask, Task, Term, renumber};

/// Puts each subtask that has variables of its own in a task that binds them, and takes those out of `root`.
/// Returns the new tasks, which are numbered from `first`.
pub(super) fn bind_late(root: &mut Method, first: usize) -> Vec<Task> {
    if root.variables.len() < 2 {
        return Vec::new();
    }
    let mut users = vec![0; root.variables.len()];
    root.subtasks.iter().flat_map(variables_of).for_each(|index| users[index] += 1);
    root.conditions.iter().flat_map(Literal::variables).for_each(|index| users[index] += 2);
    let mut tasks = Vec::new();
    for subtask in &mut root.subtasks {
        let (own, shared): (Vec<_>, Vec<_>) =
            variables_of(subtask).into_iter().partition(|&it| users[it] == 1);
        if own.is_empty() {
            continue;
        }
        let order = [shared.clone(), own].concat();
        let variables = Vec::from_iter(order.iter().map(|&index| root.variables[index].clone()));
        let parameters = variables[..shared.len()].to_vec();
        let mut inner = Subtask { after: Default::default(), ..subtask.clone() };
        renumber(&mut inner.terms, &order);
        let (name, label) = ("htn".into(), root.label.clone());
        let method = Method { name, label, variables, conditions: vec![], subtasks: vec![inner] };
        (subtask.task, subtask.terms) =
            (first + tasks.len(), shared.into_iter().map(Term::Variable).collect());
        tasks.push(Task { parameters, ..unnamed(method) });
    }
    let kept = Vec::from_iter((0..users.len()).filter(|&index| users[index] != 1));
    root.variables = kept.iter().map(|&index| root.variables[index].clone()).collect();
    root.conditions.iter_mut().for_each(|condition| renumber(&mut condition.terms, &kept));
    root.subtasks.iter_mut().for_each(|subtask| renumber(&mut subtask.terms, &kept));
    tasks
}

/// Each once.
fn variables_of(subtask: &Subtask) -> Vec<usize> {
    let mut all = Vec::from_iter(subtask.terms.iter().filter_map(|term| term.variable()));
    all.sort_unstable();
    all.dedup();
    all
}
