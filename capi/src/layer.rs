//! The states and positions of C.

use core::ffi::c_void;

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
    pub(crate) fn next(self) -> Option<Self> {
        let at = self.at.wrapping_add(rounded(self.bytes.into()) as usize);
        Some(Self { at, room: self.room.checked_sub(1)?, ..self })
    }

    /// The next place, holding what this one does.
    #[inline(always)]
    pub(crate) fn copied(self) -> Option<Self> {
        let next = self.next()?;
        // SAFETY: both places are in the stack, and are aligned and padded to 8 bytes.
        unsafe {
            next.at
                .cast::<u32>()
                .copy_from_nonoverlapping(self.at.cast(), usize::from(self.bytes).div_ceil(4))
        };
        Some(next)
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: each is a place in the stack, and no callback is running.
        let [ours, theirs] =
            [self, other].map(|it| unsafe { core::slice::from_raw_parts(it.at, it.bytes.into()) });
        ours == theirs
    }
}
