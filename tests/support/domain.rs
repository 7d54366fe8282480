//! A random network as a domain for the planner.

use plan_core::htn::{Defined, Definition, Domain, Keyed, Methods, any_order};

use crate::networks::{Entry, Method, ORDERS, Table};

/// A table, and the most depth to decompose to.
#[derive(Debug)]
pub struct Limited<'a>(pub &'a Table, pub Option<usize>);

/// A task's index and its depth. With no limit to that, the depth stays 0.
pub type Task = (usize, usize);

impl Domain for Limited<'_> {
    type State = u8;
    type Task = Task;

    fn define(&self, (task, depth): Task, it: Definition<'_, Self>) -> Defined {
        let methods = match &self.0.0[task] {
            Entry::Action(needs, sets, clears) => {
                let it = it.action().when("needs", |&state| needs.hold(state));
                return it.does(|state| *state = *state & !clears | sets).done();
            }
            Entry::Compound(methods) => methods.iter().filter(|_| Some(depth) != self.1),
        };
        let add = |it: Methods<'_, Self>| {
            methods
                .fold(it, |it, Method(needs, tasks, order)| {
                    let tasks = Vec::from_iter(
                        tasks.iter().map(|&task| (task, self.1.map_or(0, |_| depth + 1))),
                    );
                    match (&tasks[..], order) {
                        (&[a, b], Some(_)) => it
                            .method("two", |&state| needs.hold(state).then_some(any_order([a, b]))),
                        (&[a, b, c], Some(pairs)) => it.method("three", |&state| {
                            let free = any_order([a, b, c]);
                            let all = [
                                free,
                                free.before::<0, 2>(),
                                free.before::<0, 1>().before::<0, 2>(),
                                free.before::<0, 2>().before::<1, 2>(),
                            ];
                            needs
                                .hold(state)
                                .then(|| all[ORDERS.iter().position(|it| it == pairs).unwrap()])
                        }),
                        // Enough options that the one which applies is not in the first piece.
                        (tasks, _) => {
                            it.method_for_each("ordered", &[0, 1, 2, 3, 4, 5], |&state, &option| {
                                (option == 5 && needs.hold(state)).then_some(tasks)
                            })
                        }
                    }
                })
                .done()
        };
        add(it.methods())
    }
}

impl Keyed for Limited<'_> {
    fn key(&self, &state: &u8, (task, depth): Task) -> Option<u64> {
        Some(u64::from(state) << 32 | (task << 8 | depth) as u64)
    }
}
