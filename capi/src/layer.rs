//! The states and positions of C.

use core::ffi::c_void;

use crate::domain::Changing;
use crate::job::{Arrays, rounded};
use crate::pointer::check;
use crate::status::Result;

/// A place in a stack of C's states or positions, whose size Rust does not know.
///
/// Both engines search depth first, and go back only to what lies on the way to the present. So a change
/// can be made to a copy in the next place, and a clone need be only this pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub(crate) at: *mut u8,
    pub(crate) bytes: u16,
    /// How many places follow.
    room: u16,
}

impl Layer {
    /// The bytes for a first place and `room` more.
    pub(crate) const fn stack_bytes(bytes: u32, room: u32) -> u32 {
        rounded(bytes) * (room + 1)
    }

    #[inline(always)]
    pub(crate) fn first(arrays: &mut Arrays, bytes: u32, room: u32) -> Self {
        Self {
            at: arrays.bytes(Self::stack_bytes(bytes, room)),
            bytes: bytes as u16,
            room: room as u16,
        }
    }

    pub(crate) unsafe fn fill(self, from: *const c_void) -> Result {
        check(from)?;
        // SAFETY: the crate's terms.
        unsafe { self.at.copy_from(from.cast(), self.bytes.into()) };
        Ok(())
    }

    #[inline(always)]
    fn next(self) -> Option<Self> {
        let at = self.at.wrapping_add(rounded(self.bytes.into()) as usize);
        Some(Self { at, room: self.room.checked_sub(1)?, ..self })
    }

    /// The next place, holding what this one does.
    #[inline(always)]
    pub(crate) fn copied(self) -> Option<Self> {
        let next = self.next()?;
        for at in 0..self.words() {
            // SAFETY: both places are in the stack. Volatile, or it would become a call of `memcpy`, which
            // takes longer than a small state does.
            unsafe { next.word(at).write_volatile(self.word(at).read()) };
        }
        Some(next)
    }

    /// Each place is aligned to a word, and padded with zeros to 8 bytes.
    #[inline(always)]
    fn words(self) -> usize {
        usize::from(self.bytes).div_ceil(4)
    }

    #[inline(always)]
    fn word(self, at: usize) -> *mut u32 {
        self.at.cast::<u32>().wrapping_add(at)
    }
}

impl PartialEq for Layer {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: each is a place in the stack, and no callback is running.
        (0..self.words()).all(|at| unsafe { self.word(at).read() == other.word(at).read() })
    }
}

/// The copy that `allows` has changed is the next state.
impl Changing for Layer {
    const CALLS: u32 = 1;

    #[inline(always)]
    fn at(&self) -> *const c_void {
        self.at.cast()
    }

    /// The stack has a place for each task, so there is a next.
    #[inline(always)]
    fn allows(&self, apply: impl Fn(*mut c_void) -> bool) -> bool {
        self.copied().is_some_and(|copy| apply(copy.at.cast()))
    }

    #[inline(always)]
    fn change(&mut self, _: impl Fn(*mut c_void) -> bool) {
        *self = self.next().unwrap_or(*self);
    }
}
