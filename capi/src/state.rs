//! A state of C's that an executor can keep. Unlike a `Layer`, it holds its own bytes.

use core::ffi::c_void;

use crate::domain::Changing;
use crate::pointer::check;
use crate::status::Result;

/// The most bytes in the state of an executor's agent.
pub const THIMBLE_MAX_STATE_BYTES: u32 = 32;

const WORDS: usize = THIMBLE_MAX_STATE_BYTES as usize / size_of::<usize>();

/// It is padded with zeros.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State([usize; WORDS]);

impl State {
    /// So many bytes are there, and fit.
    #[inline(never)]
    pub(crate) unsafe fn read(from: *const c_void, bytes: u8) -> Result<Self> {
        check(from)?;
        let mut state = Self([core::hint::black_box(0); WORDS]);
        for at in 0..usize::from(bytes) {
            // SAFETY: the caller's. Volatile, or it would become a call of `memcpy`, which takes longer than a small state does.
            unsafe {
                state
                    .0
                    .as_mut_ptr()
                    .cast::<u8>()
                    .add(at)
                    .write(from.cast::<u8>().add(at).read_volatile())
            };
        }
        Ok(state)
    }

    /// Leaves the other bytes alone, since the game's own callbacks may have changed those meanwhile.
    pub(crate) unsafe fn write_changes(&self, before: &Self, to: *mut c_void, bytes: u8) {
        if self == before {
            return;
        }
        for at in 0..usize::from(bytes) {
            // SAFETY: as for `read`.
            unsafe {
                let [old, new] = [
                    before.at().cast::<u8>().add(at).read(),
                    self.at().cast::<u8>().add(at).read(),
                ];
                if old != new {
                    to.cast::<u8>().add(at).write(new);
                }
            }
        }
    }
}

impl PartialEq for State {
    /// Word by word, where the derived one would call `memcmp`.
    #[inline(never)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours == theirs)
    }
}

impl Changing for State {
    const CALLS: u32 = 2;

    #[inline(always)]
    fn at(&self) -> *const c_void {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    fn allows(&self, apply: impl Fn(*mut c_void) -> bool) -> bool {
        apply({ self.0 }.as_mut_ptr().cast())
    }

    #[inline(always)]
    fn change(&mut self, apply: impl Fn(*mut c_void) -> bool) {
        let mut copy = self.0;
        if apply(copy.as_mut_ptr().cast()) {
            self.0 = copy;
        }
    }
}
