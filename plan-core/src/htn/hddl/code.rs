//! The baked layout, which `docs/formats.md` gives byte by byte. A read that falls outside the data
//! gives `None`, and so makes a method or an action fail.

use super::{MAX_VARIABLES, Task};

/// Among arguments: an object follows, not a variable.
const OBJECT: u8 = u8::MAX;

/// The objects that a method's or an action's variables stand for.
#[repr(align(4))]
pub(super) struct Binding(pub(super) [u8; MAX_VARIABLES]);

#[inline(always)]
fn value(binding: &Binding, variable: u8) -> u8 {
    binding.0.get(usize::from(variable) % MAX_VARIABLES).copied().unwrap_or(0)
}

/// Bytes that are read from the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    #[inline(always)]
    pub(super) fn take<const N: usize>(&mut self) -> Option<&'a [u8; N]> {
        let first;
        (first, self.0) = self.0.split_first_chunk()?;
        Some(first)
    }

    #[inline(always)]
    pub(super) fn u16(&mut self) -> Option<u16> {
        self.take().map(|&bytes| u16::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub(super) fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let first;
        (first, self.0) = self.0.split_at_checked(count)?;
        Some(first)
    }

    #[inline(always)]
    pub(super) fn records<const N: usize>(&mut self, count: u8) -> Option<&'a [[u8; N]]> {
        Some(self.bytes(usize::from(count) * N)?.as_chunks().0)
    }

    /// Reads how many arguments there are, and each: a variable, or `OBJECT` and an object.
    #[inline]
    pub(super) fn arguments(&mut self, binding: &Binding, objects: &mut [u8]) -> Option<u8> {
        let &[arity] = self.take()?;
        for object in objects.get_mut(..arity.into())? {
            *object = match *self.take()? {
                [OBJECT] => self.take::<1>()?[0],
                [variable] => value(binding, variable),
            };
        }
        Some(arity)
    }

    fn section(&mut self) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(*self.take()?);
        self.bytes(length.try_into().ok()?)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sections<'a> {
    symbols: &'a [[u8; 8]],
    code: &'a [u8],
    pub(super) fixed: &'a [u8],
    pub(super) initial: &'a [[u8; 4]],
    pub(super) objects: &'a [[u8; 2]],
    pub(super) predicates: &'a [u8],
    pub(super) names: &'a [u8],
    goal_lists: &'a [[u8; 4]],
    goal_code: &'a [u8],
}

/// What is known of a task or an action, whatever its arguments.
pub(super) struct Symbol {
    pub(super) name: u16,
    pub(super) arity: u8,
    pub(super) is_compound: bool,
    pub(super) code: u16,
    pub(super) methods: u16,
}

/// The start of a method.
pub(super) struct Method<'a> {
    pub(super) name: u16,
    pub(super) is_ordered: bool,
    pub(super) subtasks: u16,
    /// The conditions on the task's own arguments.
    pub(super) conditions: u16,
    /// For each other variable: its first object, how many there are, the shift and the mask of its
    /// field in a cursor, and the conditions that can be tested once it is bound.
    pub(super) variables: &'a [[u8; 6]],
}

impl<'a> Sections<'a> {
    pub(super) fn read(mut body: Bytes<'a>, version: u16) -> Option<Self> {
        Some(Self {
            symbols: body.section()?.as_chunks().0,
            code: body.section()?,
            fixed: body.section()?,
            initial: body.section()?.as_chunks().0,
            objects: body.section()?.as_chunks().0,
            predicates: body.section()?,
            names: body.section()?,
            goal_lists: if version > 1 { body.section()?.as_chunks().0 } else { &[] },
            goal_code: if version > 1 { body.section()? } else { &[] },
        })
    }

    pub(super) const fn watches_goal(&self) -> bool {
        !self.goal_lists.is_empty()
    }

    /// Where a task's watches are, and its achievers.
    #[inline]
    pub(super) fn goal_lists(&self, task: &Task) -> Option<(u16, u16)> {
        let &[w0, w1, a0, a1] = self.goal_lists.get(usize::from(task.symbol()))?;
        Some((u16::from_le_bytes([w0, w1]), u16::from_le_bytes([a0, a1])))
    }

    #[inline(always)]
    pub(super) fn goal_code(&self, at: u16) -> Option<Bytes<'a>> {
        self.goal_code.get(at.into()..).map(Bytes)
    }

    #[inline(always)]
    pub(super) fn code(&self, at: u16) -> Option<Bytes<'a>> {
        self.code.get(at.into()..).map(Bytes)
    }

    #[inline]
    pub(super) fn symbol(&self, task: &Task) -> Option<Symbol> {
        let &[n0, n1, arity, kind, c0, c1, m0, m1] =
            self.symbols.get(usize::from(task.symbol()))?;
        let [name, code, methods] = [[n0, n1], [c0, c1], [m0, m1]].map(u16::from_le_bytes);
        Some(Symbol { name, arity, is_compound: kind != 0, code, methods })
    }

    #[inline]
    pub(super) fn method(&self, symbol: &Symbol, number: u16) -> Option<Method<'a>> {
        let &at = self.code(symbol.code)?.0.as_chunks().0.get(usize::from(number))?;
        let mut bytes = self.code(u16::from_le_bytes(at))?;
        let &[n0, n1, s0, s1, c0, c1, is_ordered, count] = bytes.take()?;
        Some(Method {
            name: u16::from_le_bytes([n0, n1]),
            subtasks: u16::from_le_bytes([s0, s1]),
            conditions: u16::from_le_bytes([c0, c1]),
            is_ordered: is_ordered != 0,
            variables: bytes.records(count)?,
        })
    }
}

/// A fact or its negation, with its variables filled in.
pub(super) struct Literal {
    flags: u8,
    /// A bit of the state or of the fixed facts, or the difference between two objects.
    pub(super) number: u32,
    pub(super) name: [u8; 2],
}

impl Literal {
    /// The next literal of a list, or `None` at its end.
    #[inline(always)]
    pub(super) fn read(bytes: &mut Bytes<'_>, binding: &Binding) -> Option<Option<Self>> {
        let &[flags] = bytes.take()?;
        if flags == 0 {
            return Some(None);
        }
        let &[n0, n1, b0, b1, b2, b3] = bytes.take()?;
        let mut number = u32::from_le_bytes([b0, b1, b2, b3]);
        for &[variable, s0, s1, s2] in bytes.records(flags >> 4)? {
            let stride = i32::from_le_bytes([0, s0, s1, s2]) >> 8;
            number = number.wrapping_add_signed(stride * i32::from(value(binding, variable)));
        }
        Some(Some(Self { flags, number, name: [n0, n1] }))
    }

    #[inline(always)]
    pub(super) const fn is_positive(&self) -> bool {
        self.flags & 1 != 0
    }

    /// It is not the method's own, but one that its subtasks will need unless others come between.
    #[inline(always)]
    pub(super) const fn is_foresight(&self) -> bool {
        self.flags & 2 != 0
    }

    /// A fact that has no bit is false.
    #[inline(always)]
    pub(super) fn holds(&self, state: &[u32], fixed: &[u8]) -> bool {
        let index = |bits| usize::try_from(self.number / bits).unwrap_or(usize::MAX);
        let is_true = match self.flags >> 2 & 3 {
            1 => state.get(index(32)).is_some_and(|word| word >> (self.number % 32) & 1 != 0),
            2 => fixed.get(index(8)).is_some_and(|byte| byte >> (self.number % 8) & 1 != 0),
            _ => self.number == 0,
        };
        is_true == self.is_positive()
    }
}
