//! Closures with their types erased, so that the timing code is the same for all of them.
//!
//! `dyn FnMut` would do, but its vtable holds a second copy of each closure's code, for
//! `call_once`, and that would count against the workload.

use budget_core::Budget;

pub(crate) trait Work {
    fn run(&mut self);
}

impl<F: FnMut()> Work for F {
    fn run(&mut self) {
        self();
    }
}

pub(crate) trait Job {
    /// Returns whether the job is done.
    fn step(&mut self, budget: &mut Budget) -> bool;
}

impl<F: FnMut(&mut Budget) -> bool> Job for F {
    fn step(&mut self, budget: &mut Budget) -> bool {
        self(budget)
    }
}
