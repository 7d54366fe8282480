//! Small random task networks, and an exhaustive search of them.

use proptest::collection::vec;
use proptest::prelude::*;

/// A domain as data. The state is three flags, and a task is an index into the list.
#[derive(Clone, Debug)]
pub struct Table(pub Vec<Entry>);

/// One task.
#[derive(Clone, Debug)]
pub enum Entry {
    /// What an action needs, and the flags that it then sets and clears.
    Action(Needs, u8, u8),
    /// The methods of a compound task.
    Compound(Vec<Method>),
}

/// The flags that must be set, and those that must be clear.
#[derive(Clone, Copy, Debug)]
pub struct Needs(pub u8, pub u8);

impl Needs {
    /// Whether they are.
    pub fn hold(self, state: u8) -> bool {
        state & self.0 == self.0 && state & self.1 == 0
    }
}

/// What a method needs, its subtasks, and the pairs of places that are ordered: `None` for all.
#[derive(Clone, Debug)]
pub struct Method(pub Needs, pub Vec<usize>, pub Option<Vec<(usize, usize)>>);

/// The orders that a method of three subtasks may have.
pub const ORDERS: [&[(usize, usize)]; 4] = [&[], &[(0, 2)], &[(0, 1), (0, 2)], &[(0, 2), (1, 2)]];

/// Four compound tasks over four actions. Without recursion, a task names only later ones.
pub fn random_table(has_recursion: bool, has_unordered: bool) -> impl Strategy<Value = Table> {
    let needs = |none| {
        let some = [Needs(1, 0), Needs(2, 0), Needs(4, 0), Needs(0, 1), Needs(2, 4), Needs(1, 2)];
        prop::sample::select([vec![Needs(0, 0); none], some.into()].concat())
    };
    let compound = move |index: usize| {
        let subtask = prop_oneof![if has_recursion { 0 } else { index + 1 }..8, 4..8_usize];
        let method =
            (needs(12), vec(subtask, 0..4), 0..6_usize).prop_map(move |(needs, tasks, order)| {
                let order = ORDERS.get(order).filter(|_| has_unordered && tasks.len() > 1);
                let order =
                    order.map(|pairs| if tasks.len() == 3 { pairs.to_vec() } else { vec![] });
                Method(needs, tasks, order)
            });
        vec(method, 1..3).prop_map(Entry::Compound)
    };
    let action = (needs(2), 0..8_u8, 0..8_u8)
        .prop_map(|(needs, sets, clears)| Entry::Action(needs, sets, clears));
    ([0, 1, 2, 3].map(compound), vec(action, 4))
        .prop_map(|(compounds, actions)| Table([compounds.to_vec(), actions].concat()))
}

/// A task that is still to do.
#[derive(Clone)]
struct Waiting {
    id: usize,
    task: usize,
    depth: usize,
    after: Vec<usize>,
}

/// How far the search goes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// A compound task this deep has no methods.
    pub depth: usize,
    /// The most tasks in a decomposition.
    pub tasks: usize,
    /// As in SHOP2, a method's first subtask follows it at once. In HDDL, others may come between.
    pub is_prompt: bool,
}

impl Table {
    /// The actions of the first plan for task 0 in the order of the methods, and the state it leaves.
    pub fn plan(&self, state: u8, bounds: Bounds) -> Option<(Vec<usize>, u8)> {
        self.search(state, &[Waiting { id: 0, task: 0, depth: 0, after: vec![] }], 0, 1, bounds)
    }

    /// The next task must have an id of at least `first`. New ones are numbered from `used`.
    fn search(
        &self,
        state: u8,
        agenda: &[Waiting],
        first: usize,
        used: usize,
        bounds: Bounds,
    ) -> Option<(Vec<usize>, u8)> {
        if agenda.is_empty() {
            return Some((vec![], state));
        }
        let is_ready = |it: &&Waiting| {
            it.id >= first && agenda.iter().all(|other| !it.after.contains(&other.id))
        };
        agenda.iter().filter(is_ready).find_map(|next| {
            let rest = Vec::from_iter(agenda.iter().filter(|it| it.id != next.id).cloned());
            let methods = match &self.0[next.task] {
                Entry::Action(needs, sets, clears) => {
                    let state = needs.hold(state).then_some(state & !clears | sets)?;
                    let (plan, state) = self.search(state, &rest, 0, used, bounds)?;
                    return Some(([vec![next.task], plan].concat(), state));
                }
                Entry::Compound(methods) => {
                    methods.iter().filter(|it| it.0.hold(state) && next.depth < bounds.depth)
                }
            };
            methods.filter(|it| used + it.1.len() <= bounds.tasks).find_map(
                |Method(_, tasks, order)| {
                    let subtasks = tasks.iter().enumerate().map(|(place, &task)| {
                        let is_before = |&other: &usize| {
                            order.as_ref().is_none_or(|it| it.contains(&(other, place)))
                        };
                        let after =
                            (0..place).filter(is_before).map(|other| used + other).collect();
                        Waiting { id: used + place, task, depth: next.depth + 1, after }
                    });
                    let mut agenda = Vec::from_iter(subtasks.chain(rest.iter().cloned()));
                    for waiting in agenda.iter_mut().filter(|it| it.after.contains(&next.id)) {
                        waiting.after.extend(used..used + tasks.len());
                    }
                    let first = if bounds.is_prompt && !tasks.is_empty() { used } else { 0 };
                    self.search(state, &agenda, first, used + tasks.len(), bounds)
                },
            )
        })
    }

    /// The most tasks in any decomposition of one that is not recursive.
    pub fn most_tasks(&self, task: usize) -> usize {
        let Entry::Compound(methods) = &self.0[task] else { return 1 };
        1 + methods
            .iter()
            .map(|it| it.1.iter().map(|&it| self.most_tasks(it)).sum())
            .max()
            .unwrap_or(0)
    }

    /// The state after some actions, if they can be done.
    pub fn replay(&self, state: u8, actions: &[usize]) -> Option<u8> {
        actions.iter().try_fold(state, |state, &action| match self.0[action] {
            Entry::Action(needs, sets, clears) if needs.hold(state) => Some(state & !clears | sets),
            _ => None,
        })
    }

    /// The same as an HDDL domain and problem. Each flag is an object.
    pub fn to_hddl(&self, state: u8) -> (String, String) {
        let facts = |flags: u8, [open, close]: [&str; 2]| -> String {
            (0..3)
                .filter(|bit| flags >> bit & 1 != 0)
                .map(|bit| format!("{open}(set f{bit}){close}"))
                .collect()
        };
        let both =
            |set, clear| format!("(and {} {})", facts(set, ["", ""]), facts(clear, ["(not ", ")"]));
        let mut domain =
            String::from("(define (domain d) (:constants f0 f1 f2) (:predicates (set ?f))");
        for (task, entry) in self.0.iter().enumerate() {
            let methods = match entry {
                &Entry::Action(Needs(set, clear), sets, clears) => {
                    domain += &format!(
                        "(:action t{task} :precondition {} :effect {})",
                        both(set, clear),
                        both(sets, clears)
                    );
                    continue;
                }
                Entry::Compound(methods) => methods,
            };
            domain += &format!("(:task t{task})");
            for (number, Method(Needs(set, clear), tasks, order)) in methods.iter().enumerate() {
                // Backwards, so that the order has to be read.
                let subtasks: String = tasks
                    .iter()
                    .enumerate()
                    .rev()
                    .map(|(at, it)| format!("(s{at} (t{it}))"))
                    .collect();
                let pairs = order
                    .clone()
                    .unwrap_or_else(|| (1..tasks.len()).map(|it| (it - 1, it)).collect());
                let pairs: String =
                    pairs.iter().map(|(first, second)| format!("(< s{first} s{second})")).collect();
                domain += &format!(
                    "(:method m{task}-{number} :task (t{task}) :precondition {} :subtasks (and {subtasks}) :ordering (and {pairs}))",
                    both(*set, *clear)
                );
            }
        }
        let init = facts(state, ["", ""]);
        (
            domain + ")",
            format!("(define (problem p) (:domain d) (:htn :subtasks (t0)) (:init {init}))"),
        )
    }
}
