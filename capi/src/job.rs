//! A job in C's memory: a head of fixed size, and then its arrays, each a multiple of 8 bytes from its start.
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

/// What a job's memory must be aligned to: 4 on a board, and 8 on a 64-bit host.
pub(crate) const ALIGNMENT: usize = align_of::<usize>();

#[repr(C)]
struct Head<J> {
    _alignment: [usize; 0],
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
    const { assert!(align_of::<Head<J>>() == ALIGNMENT) };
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
        head.write(Head { _alignment: [], tag: tag(head), job });
    }
    *handle = memory.cast();
    Ok(())
}

/// Refuses anything but a live job that is not in use.
#[inline(always)]
pub(crate) unsafe fn verify<J: Job>(handle: *mut J) -> Result {
    let head = handle.cast::<Head<J>>();
    check(head)?;
    // SAFETY: the crate's terms.
    require(unsafe { (*head).tag } == tag(head), THIMBLE_BAD_HANDLE)
}

/// Lends out a job and its arrays, which must be taken as they were sized for [`init`].
#[inline(always)]
pub(crate) unsafe fn with<J: Job>(
    handle: *mut J,
    work: impl FnOnce(&mut J, Arrays) -> Result,
) -> Result {
    let head = handle.cast::<Head<J>>();
    // SAFETY: the crate's terms. With its tag, `init` wrote it and nothing else has it on loan.
    unsafe {
        verify(handle)?;
        (*head).tag = 0;
        let result = work(&mut (*head).job, Arrays::of::<J>(head.cast()));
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

/// Where a job lies within its head.
#[inline(always)]
pub(crate) const fn inside<J: Job>(handle: *mut J) -> *mut J {
    handle.wrapping_byte_add(core::mem::offset_of!(Head<J>, job))
}

/// The arrays that have not been taken yet.
#[derive(Clone, Debug)]
pub(crate) struct Arrays(*mut u8);

impl Arrays {
    #[inline(always)]
    pub(crate) const fn of<J: Job>(memory: *mut c_void) -> Self {
        Self(memory.cast::<u8>().wrapping_add(J::HEAD_BYTES as usize))
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, bytes: u32) -> *mut u8 {
        let start = self.0;
        self.0 = start.wrapping_add(rounded(bytes) as usize);
        start
    }

    /// `count` items, which were allowed `EACH` bytes each. All zeros must be a valid `T`.
    #[inline(always)]
    pub(crate) unsafe fn slice<'a, T, const EACH: u32>(&mut self, count: u32) -> &'a mut [T] {
        const { assert!(size_of::<T>() <= EACH as usize && align_of::<T>() <= ALIGNMENT) };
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
                size_of::<T>() <= EACH as usize
                    && align_of::<T>() <= ALIGNMENT
                    && size_of::<Vec<T, 0, L>>() <= VEC_BYTES as usize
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
