//! The definition of a compound task.
//!
//! Its alternatives are numbered straight through, methods and options alike. The cursor's wide
//! half counts those tried. The narrow half, for a shuffled task, is how many there are. For any other it is the last
//! option that was tried by its score.

use core::cmp::Reverse;

use super::{Attempt, Defined, Definition, Domain, Subtasks, order};
use crate::htn::agenda::Expansion;
use crate::htn::trace::Event;
use crate::random;

/// The most alternatives that one piece of work tries.
const TRIES: u16 = 4;

/// What drawing a place costs, in tries of the default price: in all, and for each earlier swap.
const DRAW_WORK: u16 = 3;
const SWAP_WORK: u16 = 1;

/// A compound task's methods so far. End them with [`done`](Self::done).
#[derive(Debug)]
#[must_use = "end the methods with `.done()`"]
pub struct Methods<'a, D: Domain + ?Sized> {
    definition: Definition<'a, D>,
    attempt: Attempt,
    /// How many alternatives to pass before trying one.
    to_skip: u32,
    /// None are left once an alternative has applied.
    tries_left: u16,
    tries: u16,
    /// How many options it has scored.
    scores: u16,
    /// The next method.
    method: Expansion,
    has_more: bool,
}

impl<'a, D: Domain + ?Sized> Methods<'a, D> {
    #[inline]
    pub(super) fn new(definition: Definition<'a, D>, is_postponed: bool) -> Self {
        let (tried, count) = (definition.cursor.wide, definition.cursor.narrow);
        let (to_skip, tries_left, method) = match u16::try_from(tried) {
            _ if is_postponed || definition.is_barred => (0, 0, Expansion::FIRST_METHOD),
            _ if !definition.is_shuffled => (tried, TRIES, Expansion::FIRST_METHOD),
            // The first run only counts.
            _ if count == 0 => (u32::MAX, 1, Expansion::FIRST_SHUFFLED_METHOD),
            Ok(place) if place < count => {
                let seed =
                    random::scramble(*definition.seed) ^ random::scramble(definition.at.into());
                (random::shuffled(place, count, seed).into(), 1, Expansion::FIRST_SHUFFLED_METHOD)
            }
            _ => (tried, 1, Expansion::FIRST_SHUFFLED_METHOD),
        };
        let attempt = if is_postponed { Attempt::Postponed } else { Attempt::Refused };
        Self {
            definition,
            attempt,
            to_skip,
            tries_left,
            tries: 0,
            scores: 0,
            method,
            has_more: false,
        }
    }

    /// A way to do the task. `subtasks` returns what to do instead, or `None` if the method does not
    /// apply in this state. `name` is for [traces](Domain::trace).
    ///
    /// An earlier method is tried first, and a plan that uses it has the higher priority.
    #[inline]
    pub fn method<S: Subtasks<D::Task>>(
        mut self,
        name: &str,
        subtasks: impl FnOnce(&D::State) -> Option<S>,
    ) -> Self {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else if self.may_try() {
            self.take(name, subtasks(self.definition.state));
        }
        self.method = self.method.with(self.method.number() + 1);
        self
    }

    /// A method that binds a variable, and is tried with each of `options`: each airport, each weapon,
    /// each door. They are a slice, so that backtracking can go straight to the next:
    /// `it.method_for_each("arm", &[Sword, Bow], |_, &weapon| Some([Task::Take(weapon)]))`.
    #[inline]
    pub fn method_for_each<X, S: Subtasks<D::Task>>(
        mut self,
        name: &str,
        options: &[X],
        mut subtasks: impl FnMut(&D::State, &X) -> Option<S>,
    ) -> Self {
        let skipped = self.to_skip.min(options.len() as u32);
        self.to_skip -= skipped;
        for option in options.get(skipped as usize..).unwrap_or_default() {
            if !self.may_try() {
                break;
            }
            self.take(name, subtasks(self.definition.state, option));
        }
        self.method = self.method.with(self.method.number() + 1);
        self
    }

    /// The same, but the options are tried from the highest `score` down, and of equals the first. One that scores `None`
    /// is left out. The score sees the state as the plan will have made it:
    /// `it.method_by_score("nearest", &beds, |me, bed| Some(-me.steps_to(bed)), |_, &bed| [Task::Sleep(bed)])`.
    ///
    /// Each try scores them all in one piece, so keep them to a few dozen; past 65,535 they are left out. Under
    /// [`shuffled`](Definition::shuffled), the score only says which are left out.
    #[inline]
    pub fn method_by_score<X, S: Subtasks<D::Task>>(
        mut self,
        name: &str,
        options: &[X],
        score: impl Fn(&D::State, &X) -> Option<i32>,
        subtasks: impl FnOnce(&D::State, &X) -> S,
    ) -> Self {
        let options = options.get(..u16::MAX.into()).unwrap_or(options);
        let tried = self.to_skip.min(options.len() as u32) as u16;
        self.to_skip -= u32::from(tried);
        let left = options.len() as u16 - tried;
        if left > 0 && self.may_try() {
            let (state, cursor) = (&*self.definition.state, &mut *self.definition.cursor);
            let rank = |index: u16| {
                Some((score(state, options.get(usize::from(index))?)?, Reverse(index)))
            };
            let best = if self.definition.is_shuffled {
                rank(tried)
            } else {
                let last = if tried > 0 { rank(cursor.narrow) } else { None };
                let ranks = (0..options.len() as u16).filter_map(rank);
                let best = ranks.filter(|&it| last.is_none_or(|last| it < last)).max();
                self.scores = self.scores.saturating_add(options.len() as u16);
                match best {
                    Some((_, Reverse(index))) => cursor.narrow = index,
                    None => cursor.wide = cursor.wide.wrapping_add(u32::from(left) - 1),
                }
                best
            };
            let option = best.and_then(|(_, Reverse(index))| options.get(usize::from(index)));
            self.take(name, option.map(|option| subtasks(self.definition.state, option)));
            self.has_more = left > 1 && option.is_some();
        }
        self.method = self.method.with(self.method.number() + 1);
        self
    }

    #[inline(always)]
    fn may_try(&mut self) -> bool {
        self.has_more = self.tries_left == 0;
        !self.has_more
    }

    #[inline(always)]
    fn take<S: Subtasks<D::Task>>(&mut self, name: &str, subtasks: Option<S>) {
        self.tries += 1;
        let Some(subtasks) = subtasks else {
            self.tries_left -= 1;
            return self.definition.trace(Event::Refused(name));
        };
        self.tries_left = 0;
        self.definition.trace(Event::Chosen(name));
        let (fits, is_ordered) = order::push(subtasks, self.definition.slots, self.definition.at);
        let decomposed = Attempt::Decomposed { method: self.method, is_ordered };
        self.attempt = if fits { decomposed } else { Attempt::OutOfSlots };
    }

    /// There are no more methods.
    #[inline]
    pub fn done(self) -> Defined {
        let (cursor, mut has_more, mut work) =
            (self.definition.cursor, self.has_more, self.tries.saturating_add(self.scores));
        if self.definition.is_shuffled {
            if cursor.narrow == 0 {
                cursor.narrow = u16::try_from(u32::MAX - self.to_skip).unwrap_or(u16::MAX);
            }
            work += DRAW_WORK + SWAP_WORK * (cursor.wide as u16 % random::BLOCK);
            // Any past the first 65,535 are tried in order, until one is found not to be there.
            has_more = cursor.wide.saturating_add(self.tries.into()) < cursor.narrow.into()
                || (cursor.narrow == u16::MAX && self.tries > 0);
        }
        cursor.wide = cursor.wide.wrapping_add(self.tries.into());
        Defined { attempt: self.attempt, has_more, work }
    }
}
