//! An HTN domain written in C.

use core::cell::Cell;
use core::ffi::c_void;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use plan_core::htn::{self, Defined, Definition};

use crate::status::{Result, Stop, THIMBLE_NULL};

/// The most methods of a task.
pub const THIMBLE_MAX_METHODS: u32 = 256;
/// The most subtasks of a method.
pub const THIMBLE_MAX_SUBTASKS: u32 = 8;

/// A task with its arguments. What the numbers mean is yours to say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Task {
    /// Which task.
    pub kind: u16,
    /// Set those that it does not use to zero, since tasks are compared.
    pub arguments: [u16; 3],
}

/// A game's tasks and how each is done. Each callback is given `context` first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Domain {
    /// What planning cannot change, such as the level. It may be null.
    pub context: *mut c_void,
    /// How many methods a task has, or 0 if it is an action. They are tried in order.
    pub methods: Option<unsafe extern "C" fn(context: *mut c_void, task: *const Task) -> u32>,
    /// Writes a method's subtasks in order and returns how many, or anything below 0 if it does not apply in this state.
    pub decompose: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            state: *const c_void,
            task: *const Task,
            method: u32,
            subtasks: *mut Task,
        ) -> i32,
    >,
    /// Makes an action's effects and returns anything but 0, or returns 0 if it cannot be done. The state is a copy.
    pub apply: Option<
        unsafe extern "C" fn(context: *mut c_void, state: *mut c_void, task: *const Task) -> u32,
    >,
    /// What one call of `decompose` or `apply` costs, or 0 for a few comparisons. Comparing states is
    /// priced as if they were 8 bytes, so add to this if a recursive task has a large one.
    pub credits: u32,
}

/// What it takes on a Cortex-M0+ to reach the callbacks, and to copy each byte of a state.
const CALL_CREDITS: u32 = 600;
const BYTE_CREDITS: u32 = 3;
const DEFAULT_CREDITS: u32 = 60;

/// The planner goes straight to a method in a slice, and could only count its way along a range.
static METHODS: [u8; THIMBLE_MAX_METHODS as usize] = {
    let mut methods = [0; THIMBLE_MAX_METHODS as usize];
    let mut rest = methods.as_mut_slice();
    while let [earlier @ .., last] = rest {
        (*last, rest) = (earlier.len() as u8, earlier);
    }
    methods
};

/// A task as the planner keeps it. Whole words are copied and compared in place, where a `Task` would take
/// calls of `memcpy` and `memcmp`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Words(u32, u32);

impl From<Task> for Words {
    fn from(task: Task) -> Self {
        // SAFETY: both are eight bytes of integers.
        unsafe { core::mem::transmute(task) }
    }
}

impl From<Words> for Task {
    fn from(words: Words) -> Self {
        // SAFETY: as above.
        unsafe { core::mem::transmute(words) }
    }
}

/// A state of C's. `apply` makes an action's effects at a pointer, or says that it cannot be done.
pub(crate) trait Changing: Clone + PartialEq {
    /// How many times the two methods call `apply` together.
    const CALLS: u32;

    fn at(&self) -> *const c_void;

    fn allows(&self, apply: impl Fn(*mut c_void) -> bool) -> bool;

    /// In planning, this follows an `allows` that has said yes.
    fn change(&mut self, apply: impl Fn(*mut c_void) -> bool);
}

/// A domain with every callback there.
pub(crate) struct Callbacks<S> {
    context: *mut c_void,
    methods: unsafe extern "C" fn(*mut c_void, *const Task) -> u32,
    decompose: unsafe extern "C" fn(*mut c_void, *const c_void, *const Task, u32, *mut Task) -> i32,
    apply: unsafe extern "C" fn(*mut c_void, *mut c_void, *const Task) -> u32,
    credits: u16,
    pub(crate) has_failed: Cell<bool>,
    state: PhantomData<S>,
}

impl<S: Changing> Callbacks<S> {
    /// Whoever makes one promises that its callbacks are sound to call.
    pub(crate) unsafe fn new(domain: &Domain, state_bytes: u32) -> Result<Self> {
        let Domain {
            context,
            methods: Some(methods),
            decompose: Some(decompose),
            apply: Some(apply),
            credits,
        } = *domain
        else {
            return Err(Stop::new(THIMBLE_NULL));
        };
        let own = if credits == 0 { DEFAULT_CREDITS } else { credits };
        let credits = own
            .saturating_mul(S::CALLS)
            .saturating_add(CALL_CREDITS + S::CALLS * BYTE_CREDITS * state_bytes);
        let credits = credits.try_into().unwrap_or(u16::MAX);
        Ok(Self {
            context,
            methods,
            decompose,
            apply,
            credits,
            has_failed: Cell::new(false),
            state: PhantomData,
        })
    }

    fn checked<T>(&self, answer: Option<T>) -> Option<T> {
        self.has_failed.set(self.has_failed.get() || answer.is_none());
        answer
    }
}

impl<S: Changing> htn::Domain for Callbacks<S> {
    type State = S;
    type Task = Words;

    fn define(&self, task: Words, it: Definition<'_, Self>) -> Defined {
        let task = (&raw const task).cast::<Task>();
        // SAFETY: here and below, the promise of `new`.
        let count = unsafe { (self.methods)(self.context, task) };
        if count == 0 {
            // SAFETY: as above.
            let apply = |state| unsafe { (self.apply)(self.context, state, task) } != 0;
            return it
                .action()
                .when("", |state| state.allows(apply))
                .does(|state| state.change(apply))
                .done();
        }
        let methods = self.checked(METHODS.get(..count as usize)).unwrap_or_default();
        let mut room = MaybeUninit::<[Words; THIMBLE_MAX_SUBTASKS as usize]>::uninit();
        let first = room.as_mut_ptr().cast::<Words>();
        it.method_for_each("", methods, |state, &method| {
            // SAFETY: that is all of `room`.
            unsafe { first.write_bytes(0, THIMBLE_MAX_SUBTASKS as usize) };
            // SAFETY: as above.
            let count = unsafe {
                (self.decompose)(self.context, state.at(), task, method.into(), first.cast())
            };
            let count = usize::try_from(count).ok()?;
            // SAFETY: they lie in `room`, and the planner has copied them before it tries another method.
            self.checked(
                (count <= THIMBLE_MAX_SUBTASKS as usize)
                    .then(|| unsafe { core::slice::from_raw_parts(first, count) }),
            )
        })
        .done()
    }

    fn credits(&self, _: Words) -> u16 {
        self.credits
    }
}
