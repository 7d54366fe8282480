//! A job in C's memory: a head of fixed size, and then its arrays, each on an 8-byte boundary.
//!
//! The head's first word tells a live job from anything else. It depends on the kind of job and on its
//! address, and is cleared while a function works on the job, so a callback cannot enter it again.

use core::ffi::c_void;
use core::ptr;

use heapless::{LenType, Vec, VecView};

use crate::pointer::{check, output};
use crate::status::{Result, THIMBLE_BAD_HANDLE, THIMBLE_SHORT_BUFFER, require};

/// What a `heapless` vector needs beside its items, on any target.
pub(crate) const VEC_BYTES: u32 = 8;

/// The most that a capacity may be where the engine counts it in 16 bits.
pub(crate) const MAX_INDEXED: u32 = u16::MAX as u32;

/// A kind of job. C sees it as an incomplete type.
pub(crate) trait Job: Sized {
    const TAG: u32;
    /// Room for the head on any target, since the header's macros are the same on all.
    const HEAD_BYTES: u32;
}

#[repr(C, align(8))]
struct Head<J> {
    tag: u32,
    job: J,
}

fn tag<J: Job>(head: *const Head<J>) -> u32 {
    (J::TAG ^ head.addr() as u32) | 1
}

pub(crate) const fn rounded(bytes: u32) -> u32 {
    bytes.saturating_add(7) & !7
}

/// Zeroes the arrays, which take so many bytes each, and puts `job` before them.
#[inline(always)]
pub(crate) unsafe fn init<J: Job, const N: usize>(
    handle: *mut *mut J,
    (memory, size): (*mut c_void, u32),
    arrays: Result<[u32; N]>,
    job: J,
) -> Result {
    const { assert!(size_of::<Head<J>>() <= J::HEAD_BYTES as usize && J::HEAD_BYTES % 8 == 0) };
    // SAFETY: the crate's terms.
    let handle = unsafe { output(handle) }?.write(ptr::null_mut());
    let head = memory.cast::<Head<J>>();
    check(head)?;
    let add = |sum: u32, &bytes| sum.saturating_add(rounded(bytes));
    let bytes = arrays?.iter().fold(J::HEAD_BYTES, add);
    require(bytes <= size.min(i32::MAX as u32), THIMBLE_SHORT_BUFFER)?;
    // SAFETY: the crate's terms, and there is room.
    unsafe {
        memory.cast::<u8>().write_bytes(0, bytes as usize);
        head.write(Head { tag: tag(head), job });
    }
    *handle = memory.cast();
    Ok(())
}

/// Lends out a job and its arrays, which must be taken as they were sized for [`init`].
#[inline(always)]
pub(crate) unsafe fn with<J: Job>(
    handle: *mut J,
    work: impl FnOnce(&mut J, Arrays) -> Result,
) -> Result {
    let head = handle.cast::<Head<J>>();
    check(head)?;
    // SAFETY: the crate's terms. With this tag, `init` wrote it and nothing else has it on loan.
    unsafe {
        require((*head).tag == tag(head), THIMBLE_BAD_HANDLE)?;
        (*head).tag = 0;
        let result = work(&mut (*head).job, Arrays(head.cast::<u8>().add(J::HEAD_BYTES as usize)));
        (*head).tag = tag(head);
        result
    }
}

/// The same for what cannot fail and needs no array.
#[inline(always)]
pub(crate) unsafe fn change<J: Job>(handle: *mut J, change: impl FnOnce(&mut J)) -> Result {
    let work = |job: &mut J, _| {
        change(job);
        Ok(())
    };
    // SAFETY: the caller's.
    unsafe { with(handle, work) }
}

/// The arrays that have not been taken yet.
pub(crate) struct Arrays(*mut u8);

impl Arrays {
    #[inline(always)]
    pub(crate) fn bytes(&mut self, bytes: u32) -> *mut u8 {
        let start = self.0;
        self.0 = start.wrapping_add(rounded(bytes) as usize);
        start
    }

    /// `count` items, which were allowed `EACH` bytes each. All zeros must be a valid `T`.
    #[inline(always)]
    pub(crate) unsafe fn slice<'a, T, const EACH: u32>(&mut self, count: u32) -> &'a mut [T] {
        const { assert!(size_of::<T>() <= EACH as usize && align_of::<T>() <= 8) };
        // SAFETY: `init` made room, and no other array overlaps it.
        unsafe {
            &mut *ptr::slice_from_raw_parts_mut(self.bytes(EACH * count).cast(), count as usize)
        }
    }

    /// The same as a vector, which was allowed [`VEC_BYTES`] more.
    #[inline(always)]
    pub(crate) unsafe fn vector<'a, T, L: LenType, const EACH: u32>(
        &mut self,
        capacity: u32,
    ) -> &'a mut VecView<T, L> {
        const {
            assert!(
                size_of::<T>() <= EACH as usize && size_of::<Vec<T, 0, L>>() <= VEC_BYTES as usize
            )
        };
        let start = self.bytes(VEC_BYTES + EACH * capacity).cast::<T>();
        // SAFETY: as for a slice. A view is a length and then a slice of uninitialised items, so all
        // zeros is an empty one, and its pointer carries the capacity.
        unsafe {
            &mut *(ptr::slice_from_raw_parts_mut(start, capacity as usize) as *mut VecView<T, L>)
        }
    }
}
