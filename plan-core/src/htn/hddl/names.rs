//! From a baked problem's numbers to the names in its source, and back.

use core::fmt;

use super::code::{Bytes, Sections};
use super::{Problem, Task, Words};

/// A fact that actions can change: one bit of a state. See [`Problem::fact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fact(u16);

impl Fact {
    /// Whether it is true in `state`.
    pub fn holds(self, state: &impl Words) -> bool {
        let word = state.as_ref().get(usize::from(self.0 / 32));
        word.is_some_and(|word| word >> (self.0 % 32) & 1 != 0)
    }

    /// Makes it true or false in `state`.
    pub fn set(self, state: &mut impl Words, is_true: bool) {
        set_fact(state.as_mut(), self.0.into(), is_true);
    }
}

#[inline(always)]
pub(super) fn set_fact(state: &mut [u32], fact: u32, is_true: bool) {
    if let Some(word) = usize::try_from(fact / 32).ok().and_then(|word| state.get_mut(word)) {
        *word = *word & !(1 << (fact % 32)) | u32::from(is_true) << (fact % 32);
    }
}

impl<'a> Sections<'a> {
    pub(super) fn name(&self, at: u16) -> &'a str {
        let name = || {
            let (&length, rest) = self.names.get(at.into()..)?.split_first()?;
            str::from_utf8(rest.get(..length.into())?).ok()
        };
        name().unwrap_or_default()
    }

    fn object_names(&self) -> impl Iterator<Item = &'a str> {
        self.objects.iter().map(|&name| self.name(u16::from_le_bytes(name)))
    }
}

impl<'a, S: Words> Problem<'a, S> {
    /// A task's or an action's name. It is empty for those that the baker added: the
    /// [root](Self::root), the goal, and the point after a method's condition.
    pub fn name(&self, task: Task) -> &'a str {
        self.sections.symbol(&task).map_or("", |symbol| self.sections.name(symbol.name))
    }

    /// The names of its arguments.
    pub fn arguments(&self, task: Task) -> impl Iterator<Item = &'a str> + use<'a, S> {
        let sections = self.sections;
        let arity = sections.symbol(&task).map_or(0, |symbol| symbol.arity.into());
        task.0.into_iter().take(arity).map(move |object| {
            let name = sections.objects.get(usize::from(object));
            name.map_or("", |&name| sections.name(u16::from_le_bytes(name)))
        })
    }

    /// Both, as in a plan: `drive truck depot quay`.
    pub fn show(&self, task: Task) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            f.write_str(self.name(task))?;
            self.arguments(task).try_for_each(|argument| write!(f, " {argument}"))
        })
    }

    /// The name of a task's method, by its [number](crate::htn::Role::Method).
    pub fn method_name(&self, task: Task, number: u32) -> &'a str {
        let method = || {
            let (symbol, number) = (self.sections.symbol(&task)?, u16::try_from(number).ok()?);
            self.sections.method(&symbol, number).filter(|_| number < symbol.methods)
        };
        method().map_or("", |method| self.sections.name(method.name))
    }

    /// A fact by its names, in any letter case, for the game to read or set. `None` if there is no such
    /// fact, or no action changes its predicate. This compares names one by one, so keep the answer.
    pub fn fact(&self, predicate: &str, arguments: &[&str]) -> Option<Fact> {
        let mut predicates = Bytes(self.sections.predicates);
        let (first, ranges) = loop {
            let (name, first, &[arity]) =
                (predicates.u16()?, predicates.u16()?, predicates.take()?);
            let ranges = predicates.records::<2>(arity)?;
            if self.sections.name(name).eq_ignore_ascii_case(predicate) {
                break (first, ranges);
            }
        };
        (ranges.len() == arguments.len()).then_some(())?;
        let place =
            ranges.iter().zip(arguments).try_fold(0_u16, |place, (&[first, count], name)| {
                let mut objects =
                    self.sections.object_names().skip(first.into()).take(count.into());
                let object = objects.position(|it| it.eq_ignore_ascii_case(name))?;
                place.checked_mul(count.into())?.checked_add(object as u16)
            })?;
        first.checked_add(place).map(Fact)
    }
}
