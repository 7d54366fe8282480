//! What a method returns: subtasks in a row, or partly ordered.

use heapless::VecView;

use self::sealed::{List, Sink};
use crate::htn::agenda::{self, Freedom, Slot};

mod sealed {
    use super::{Slot, VecView};

    /// Where a method's subtasks go.
    #[derive(Debug)]
    pub struct Sink<'a, T> {
        pub(super) slots: &'a mut VecView<Slot<T>, u16>,
        pub(super) parent: u16,
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a list of subtasks",
        note = "a method returns `Some([a, b])`, a slice, `in_order(iterator)` or `any_order([a, b])`"
    )]
    pub trait List<T> {
        const IS_ORDERED: bool = true;

        /// Returns whether they fit.
        fn push(self, sink: Sink<'_, T>) -> bool;
    }
}

/// An array or a slice of tasks, to be done in that order; an [`in_order`]; or an [`any_order`].
/// It cannot borrow the state, so copy out what an iterator needs.
pub trait Subtasks<T>: List<T> {}
impl<T, L: List<T>> Subtasks<T> for L {}

/// Returns whether they fit, and whether they are in order.
#[inline(always)]
pub(super) fn push<T, S: Subtasks<T>>(
    subtasks: S,
    slots: &mut VecView<Slot<T>, u16>,
    parent: u16,
) -> (bool, bool) {
    (subtasks.push(Sink { slots, parent }), S::IS_ORDERED)
}

impl<T: Copy, const N: usize> List<T> for [T; N] {
    #[inline(always)]
    fn push(self, sink: Sink<'_, T>) -> bool {
        match self.as_slice() {
            [] => true,
            &[task] => push_one(sink.slots, sink.parent, task),
            &[first, second] => {
                push_one(sink.slots, sink.parent, first)
                    && push_one(sink.slots, sink.parent, second)
            }
            tasks => tasks.push(sink),
        }
    }
}

/// For the shortest lists, which then need no place on the stack.
#[inline(never)]
fn push_one<T>(slots: &mut VecView<Slot<T>, u16>, parent: u16, task: T) -> bool {
    agenda::push(slots, parent, task, Freedom::NONE)
}

impl<T: Copy> List<T> for &[T] {
    /// One copy of this serves every method.
    #[inline(never)]
    fn push(self, sink: Sink<'_, T>) -> bool {
        in_order(self.iter().copied()).push(sink)
    }
}

impl<T: Copy, const N: usize> List<T> for &[T; N] {
    #[inline]
    fn push(self, sink: Sink<'_, T>) -> bool {
        self.as_slice().push(sink)
    }
}

/// Subtasks that are worked out as they are needed, to be done in that order:
/// `in_order(doors.iter().map(|&door| Task::Lock(door)))`.
#[inline]
pub fn in_order<I: IntoIterator>(tasks: I) -> InOrder<I::IntoIter> {
    InOrder(tasks.into_iter())
}

/// Subtasks from an iterator: see [`in_order`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct InOrder<I>(I);

impl<I: Iterator> List<I::Item> for InOrder<I> {
    #[inline(always)]
    fn push(mut self, Sink { slots, parent }: Sink<'_, I::Item>) -> bool {
        self.0.all(|task| agenda::push(slots, parent, task, Freedom::NONE))
    }
}

/// Subtasks that may be done in any order, and whose own subtasks may interleave. The order written
/// is tried first.
///
/// ```
/// # #[derive(Clone, Copy)] enum Task { Boil, Grind, Brew, Toast }
/// # use Task::*;
/// // Boil and grind before brewing. Make the toast at any time.
/// let breakfast = plan_core::htn::any_order([Boil, Grind, Brew, Toast]).before::<0, 2>().before::<1, 2>();
/// ```
#[inline]
pub const fn any_order<T, const N: usize>(tasks: [T; N]) -> AnyOrder<T, N> {
    AnyOrder { tasks, freedoms: [Freedom::FULL; N] }
}

/// Partly ordered subtasks: see [`any_order`].
#[derive(Clone, Copy, Debug)]
pub struct AnyOrder<T, const N: usize> {
    tasks: [T; N],
    freedoms: [Freedom; N],
}

impl<T, const N: usize> AnyOrder<T, N> {
    /// All of the subtask at `FIRST` is done before any of the one at `SECOND`. Places count from 0,
    /// and `FIRST` must be written 1 to 15 places earlier, so an order cannot contradict itself:
    ///
    /// ```compile_fail
    /// plan_core::htn::any_order(['a', 'b']).before::<1, 0>();
    /// ```
    #[inline]
    #[must_use]
    pub fn before<const FIRST: usize, const SECOND: usize>(mut self) -> Self {
        const { assert!(SECOND < N, "there is no subtask at SECOND") };
        const { assert!(FIRST < SECOND && SECOND - FIRST <= 15, "FIRST must be 1 to 15 places earlier") };
        if let Some(Freedom(bits)) = self.freedoms.get_mut(SECOND) {
            *bits &= !(1 << (SECOND - FIRST - 1));
        }
        self
    }
}

impl<T, const N: usize> List<T> for AnyOrder<T, N> {
    const IS_ORDERED: bool = N < 2;

    #[inline]
    fn push(self, Sink { slots, parent }: Sink<'_, T>) -> bool {
        let mut tasks = self.tasks.into_iter().zip(self.freedoms);
        tasks.all(|(task, freedom)| agenda::push(slots, parent, task, freedom))
    }
}
