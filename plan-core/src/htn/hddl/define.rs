//! Runs a baked task's definition.
//!
//! A method's variables are bound like the wheels of an odometer, and each condition is tested as soon
//! as its last variable is, so one failure skips all the bindings behind it. The cursor's narrow half
//! is the method, and its wide half holds the wheels, the first in the highest bits.

use super::code::{Binding, Bytes, Literal, Method, Sections, Symbol};
use super::goal::{Lookout, Outlook};
use super::names::set_fact;
use super::{MAX_VARIABLES, Task, Words};
use crate::htn::agenda::{self, Expansion, Freedom};
use crate::htn::define::{Attempt, Cursor, Defined, Definition, Domain, Moment};
use crate::htn::trace::Event;

/// A piece ends at the first failure after this much work, counted in literals.
const PIECE_WORK: u16 = 14;
const CALL_WORK: u16 = 2;
const METHOD_WORK: u16 = 1;

#[repr(C)]
struct Run<'a, 'b, D: Domain + ?Sized, const IS_TRACED: bool> {
    binding: Binding,
    work: u16,
    sections: &'b Sections<'b>,
    it: Definition<'a, D>,
}

pub(super) fn define<D, const IS_TRACED: bool>(
    sections: &Sections<'_>,
    it: Definition<'_, D>,
) -> Defined
where
    D: Domain<Task = Task, State: Words> + ?Sized,
{
    let mut binding = Binding([0; MAX_VARIABLES]);
    if let Some(arguments) = binding.0.first_chunk_mut() {
        *arguments = it.task.0;
    }
    let mut run = Run::<D, IS_TRACED> { work: CALL_WORK, sections, it, binding };
    let defined = sections.symbol(&run.it.task).and_then(|symbol| match symbol.is_compound {
        true => run.compound(&symbol),
        false => run.action(&symbol),
    });
    defined.unwrap_or(Defined::last(Attempt::Refused, run.work))
}

impl<D, const IS_TRACED: bool> Run<'_, '_, D, IS_TRACED>
where
    D: Domain<Task = Task, State: Words> + ?Sized,
{
    fn action(&mut self, symbol: &Symbol) -> Option<Defined> {
        let mut code = self.sections.code(symbol.code)?;
        let effects = code.u16()?;
        if matches!(self.it.moment, Moment::Planning | Moment::Starting)
            && self.it.cursor.narrow == 0
        {
            self.holds(code)?.then_some(())?;
        }
        if self.it.moment == Moment::Planning && self.sections.watches_goal() {
            let (sections, state, slots) =
                (self.sections, self.it.state.as_ref(), self.it.slots.as_slice());
            let mut lookout = Lookout { sections, state, slots, work: &mut self.work };
            match lookout.look(self.it.at, &self.binding, self.it.cursor) {
                Some(Outlook::Unknown) => {
                    return Some(Defined {
                        attempt: Attempt::Refused,
                        has_more: true,
                        work: self.work,
                    });
                }
                Some(Outlook::Lost(name)) => {
                    self.trace(Event::Unmet, name);
                    return None;
                }
                Some(Outlook::Open) | None => {}
            }
        }
        if matches!(self.it.moment, Moment::Planning | Moment::Succeeding) {
            let mut effects = self.sections.code(effects)?;
            while let Some(effect) = Literal::read(&mut effects, &self.binding)? {
                self.work = self.work.saturating_add(1);
                set_fact(self.it.state.as_mut(), effect.number, effect.is_positive());
            }
        }
        Some(Defined::last(Attempt::Acted, self.work))
    }

    #[inline(never)]
    fn holds(&mut self, mut conditions: Bytes<'_>) -> Option<bool> {
        while let Some(literal) = Literal::read(&mut conditions, &self.binding)? {
            self.work = self.work.saturating_add(1);
            if !literal.holds(self.it.state.as_ref(), self.sections.fixed)
                && (self.it.is_sequential || !literal.is_foresight())
            {
                self.trace(Event::Unmet, u16::from_le_bytes(literal.name));
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(never)]
    fn compound(&mut self, symbol: &Symbol) -> Option<Defined> {
        let Cursor { wide: mut wheels, narrow: mut number } = *self.it.cursor;
        let mut attempt = Attempt::Refused;
        (number < symbol.methods && !self.it.is_barred).then_some(())?;
        while number < symbol.methods && attempt == Attempt::Refused && self.work < PIECE_WORK {
            let method = self.sections.method(symbol, number)?;
            let (is_bound, next) = self.bind(&method, symbol.arity, wheels)?;
            if is_bound {
                self.trace(Event::Chosen, method.name);
                let decomposed = Attempt::Decomposed {
                    method: Expansion::FIRST_METHOD.with(number),
                    is_ordered: method.is_ordered,
                };
                attempt =
                    if self.push(method.subtasks)? { decomposed } else { Attempt::OutOfSlots };
            } else if next.is_none() {
                self.trace(Event::Refused, method.name);
            }
            // Whatever the bytes hold, the cursor only goes forward.
            (number, wheels) =
                next.filter(|&next| next > wheels).map_or((number + 1, 0), |next| (number, next));
        }
        *self.it.cursor = Cursor { wide: wheels, narrow: number };
        Some(Defined { attempt, has_more: number < symbol.methods, work: self.work })
    }

    /// Turns the wheels until all conditions hold, or the piece is over. Returns whether they hold, and
    /// the wheels to go on with, if any.
    fn bind(
        &mut self,
        method: &Method<'_>,
        arity: u8,
        mut wheels: u32,
    ) -> Option<(bool, Option<u32>)> {
        let variables = method.variables;
        self.work += METHOD_WORK + variables.len() as u16 / 2;
        // Every wheel before the last that has been turned is known to pass.
        let mut bound = 0;
        for (index, variable) in variables.iter().enumerate() {
            if self.set(arity, index, variable, wheels)? > 0 {
                bound = index + 1;
            }
        }
        loop {
            let conditions = match variables.get(bound.wrapping_sub(1)) {
                Some(&[.., c0, c1]) => u16::from_le_bytes([c0, c1]),
                None => method.conditions,
            };
            let holds = self.holds(self.sections.code(conditions)?)?;
            if holds && bound < variables.len() {
                self.set(arity, bound, variables.get(bound)?, wheels)?;
                bound += 1;
                continue;
            }
            let turned = loop {
                let Some(variable @ &[_, count, shift, mask, ..]) =
                    variables.get(bound.wrapping_sub(1))
                else {
                    return Some((holds, None));
                };
                if u16::from(wheel(variable, wheels)) + 1 < count.into() {
                    wheels = wheels.checked_add(1_u32.wrapping_shl(shift.into()))?;
                    break variable;
                }
                wheels &= !u32::from(mask).wrapping_shl(shift.into());
                bound -= 1;
            };
            self.work = self.work.saturating_add(1);
            if holds || self.work >= PIECE_WORK {
                return Some((holds, Some(wheels)));
            }
            self.set(arity, bound - 1, turned, wheels)?;
        }
    }

    /// Binds a variable as its wheel says, and returns how far that has been turned.
    #[inline(always)]
    fn set(&mut self, arity: u8, index: usize, variable: &[u8; 6], wheels: u32) -> Option<u8> {
        let turns = wheel(variable, wheels);
        *self.binding.0.get_mut(usize::from(arity) + index)? = variable[0].wrapping_add(turns);
        Some(turns)
    }

    /// Returns whether the subtasks fit.
    #[inline(never)]
    fn push(&mut self, subtasks: u16) -> Option<bool> {
        let mut code = self.sections.code(subtasks)?;
        for _ in 0..code.u16()? {
            let &[s0, s1, f0, f1] = code.take()?;
            let mut task = Task::new([s0, s1]);
            let arity = code.arguments(&self.binding, &mut task.0)?;
            self.work = self.work.saturating_add(1 + u16::from(arity / 4));
            if !agenda::push(self.it.slots, self.it.at, task, Freedom(i16::from_le_bytes([f0, f1])))
            {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(always)]
    fn trace<'n>(&'n self, event: impl FnOnce(&'n str) -> Event<'n>, name: u16) {
        if IS_TRACED {
            self.it.trace(event(self.sections.name(name)));
        }
    }
}

#[inline(always)]
fn wheel(&[_, _, shift, mask, ..]: &[u8; 6], wheels: u32) -> u8 {
    wheels.wrapping_shr(shift.into()) as u8 & mask
}
