//! Problems written in HDDL (Höller et al., AAAI 2020), and baked by `thimble-bake`.
//!
//! Nothing is grounded: ROM holds the methods and actions as they were written, and variables are bound
//! while planning. The state is a bit for each fact that an action can change. The others stay in ROM.
//!
//! ```
//! use plan_core::htn::{Planner, Preference, Visit, hddl::Problem};
//!
//! let domain = "(define (domain lamps) (:types lamp) (:predicates (lit ?l - lamp))
//!     (:task light-one)
//!     (:method any :parameters (?l - lamp) :task (light-one) :subtasks (light ?l))
//!     (:action light :parameters (?l - lamp) :precondition (not (lit ?l)) :effect (lit ?l)))";
//! let problem = "(define (problem hall) (:domain lamps) (:objects left right - lamp)
//!     (:htn :subtasks (light-one)) (:init (lit left)))";
//! let bytes = thimble_bake::Hddl::parse(domain, problem)?.bake()?; // In build.rs.
//!
//! let problem = Problem::open(&bytes)?;
//! let mut planner = Planner::<_, _, 8, 4>::new();
//! let mut visits = [Visit::EMPTY; 16];
//! planner.set_preference(Preference::Simplest);
//! planner.start(problem.initial_state([0; 1])?, problem.root());
//! budget_core::finish(|budget| planner.step_remembering(&problem, &mut visits, budget))?;
//! assert!(planner.actions().map(|it| problem.show(it).to_string()).eq(["light right"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod code;
mod define;
mod goal;
mod names;

use core::fmt;
use core::marker::PhantomData;

use budget_core::baked::{BakedError, Envelope, Layout};

use self::code::{Bytes, Sections};
pub use self::names::Fact;
use super::answer::PlanError;
use super::define::{Defined, Definition, Domain};
use super::search::Keyed;
use super::trace::Trace;
use crate::random::{STRIDE, scramble};

/// For `thimble-bake`, and not API.
#[doc(hidden)]
pub const LAYOUT: Layout = Layout { kind: *b"HD", version: 2 };

/// The most parameters of a task or an action.
pub const MAX_ARGUMENTS: usize = 14;

/// The most variables of a method, its task's arguments included.
pub const MAX_VARIABLES: usize = 32;

/// A state: `[u32; N]` on a board, with at least [`Problem::state_words`] words.
#[doc(hidden)]
pub trait Words: AsRef<[u32]> + AsMut<[u32]> + Clone + PartialEq {}
impl<S: AsRef<[u32]> + AsMut<[u32]> + Clone + PartialEq> Words for S {}

/// A task or an action of a [`Problem`], with its arguments: 16 bytes.
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(align(4))]
pub struct Task(
    /// The arguments and then the symbol, as one array, which is copied a word at a time.
    [u8; MAX_ARGUMENTS + 2],
);

impl Task {
    #[inline(always)]
    const fn new([low, high]: [u8; 2]) -> Self {
        Self([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, low, high])
    }

    #[inline(always)]
    const fn symbol(&self) -> u16 {
        let [.., low, high] = self.0;
        u16::from_le_bytes([low, high])
    }

    #[inline(always)]
    fn words(&self) -> impl Iterator<Item = u32> {
        self.0.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
    }
}

impl PartialEq for Task {
    /// The symbol first, since that mostly settles it.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.symbol() == other.symbol() && self.words().zip(other.words()).all(|(a, b)| a == b)
    }
}

/// A baked domain and problem, as a [`Domain`] with states `S`. It borrows the ROM, and takes 72 bytes.
///
/// Whatever the bytes hold there is no panic, and planning ends.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a, S> {
    sections: Sections<'a>,
    state: PhantomData<fn(S)>,
}

impl<'a, S: Words> Problem<'a, S> {
    /// Checks the header and the sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, LAYOUT)?;
        let sections = Sections::read(Bytes(envelope.body()), envelope.version());
        Ok(Self { sections: sections.ok_or(BakedError::Corrupt)?, state: PhantomData })
    }

    /// How many words a state needs.
    pub const fn state_words(&self) -> usize {
        self.sections.initial.len()
    }

    /// Fills `words` with the problem's `:init`.
    pub fn initial_state(&self, mut words: S) -> Result<S, PlanError> {
        let (used, spare) = words
            .as_mut()
            .split_at_mut_checked(self.state_words())
            .ok_or(PlanError::TooManyFacts)?;
        used.iter_mut()
            .zip(self.sections.initial)
            .for_each(|(word, &it)| *word = u32::from_le_bytes(it));
        spare.fill(0);
        Ok(words)
    }

    /// The task that stands for the problem's `:htn` and its `:goal`.
    pub const fn root(&self) -> Task {
        Task::new([0; 2])
    }

    /// The same problem, with `listener` as its [`trace`](Domain::trace). Conditions have names only if
    /// it was baked with them.
    pub const fn traced<F: Fn(Trace<'_, Task>)>(&self, listener: F) -> Traced<'a, S, F> {
        Traced { problem: Self { sections: self.sections, state: PhantomData }, listener }
    }
}

/// What testing one fact costs on a Cortex-M0+. Other work is counted in these too.
const LITERAL_CREDITS: u16 = 205;

impl<S: Words> Domain for Problem<'_, S> {
    type State = S;
    type Task = Task;

    #[inline]
    fn define(&self, _: Task, it: Definition<'_, Self>) -> Defined {
        define::define::<_, false>(&self.sections, it)
    }

    #[inline]
    fn credits(&self, _: Task) -> u16 {
        LITERAL_CREDITS
    }
}

impl<S: Words> Keyed for Problem<'_, S> {
    fn key(&self, state: &S, task: Task) -> Option<u64> {
        self.sections.symbol(&task).filter(|symbol| symbol.is_compound)?;
        // Two lanes that share no constants, each one to one in every word.
        let mix = |(low, high): (u32, u32), word: u32| {
            (
                scramble(low ^ word),
                high.wrapping_add(word).wrapping_mul(STRIDE).rotate_left(13) ^ low,
            )
        };
        let state = state.as_ref().iter().take(self.state_words()).copied();
        let (low, high) = state.fold(task.words().fold((0, 0), mix), mix);
        Some(u64::from(high) << 32 | u64::from(low))
    }

    fn key_credits(&self) -> u16 {
        (self.state_words() as u16).saturating_add(6).saturating_mul(25)
    }
}

/// A [`Problem`] that tells a listener what the planner tries: see [`Problem::traced`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Traced<'a, S, F> {
    problem: Problem<'a, S>,
    listener: F,
}

impl<S: Words, F: Fn(Trace<'_, Task>)> Domain for Traced<'_, S, F> {
    type State = S;
    type Task = Task;

    fn define(&self, _: Task, it: Definition<'_, Self>) -> Defined {
        define::define::<_, true>(&self.problem.sections, it)
    }

    fn credits(&self, task: Task) -> u16 {
        self.problem.credits(task)
    }

    fn trace(&self, trace: Trace<'_, Task>) {
        (self.listener)(trace);
    }
}

impl<S: Words, F: Fn(Trace<'_, Task>)> Keyed for Traced<'_, S, F> {
    fn key(&self, state: &S, task: Task) -> Option<u64> {
        self.problem.key(state, task)
    }

    fn key_credits(&self) -> u16 {
        self.problem.key_credits()
    }
}

impl<S, F> fmt::Debug for Traced<'_, S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Traced").finish_non_exhaustive()
    }
}
