//! Pointers from C, checked as far as they can be.

use core::mem::MaybeUninit;
use core::slice;

use crate::status::{
    Result, THIMBLE_BAD_ARGUMENT, THIMBLE_BAD_HANDLE, THIMBLE_MISALIGNED, THIMBLE_NULL, require,
};

#[inline(always)]
pub(crate) fn check<T>(pointer: *const T) -> Result {
    require(!pointer.is_null(), THIMBLE_NULL)?;
    require(pointer.is_aligned(), THIMBLE_MISALIGNED)
}

#[inline(always)]
pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: the crate's terms.
    check(pointer).map(|()| unsafe { &*pointer })
}

/// A place for an answer, which C need not have initialised.
#[inline(always)]
pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: the crate's terms.
    check(pointer).map(|()| unsafe { &mut *pointer.cast() })
}

/// With a count of zero, the pointer may be null.
#[inline(always)]
pub(crate) unsafe fn inputs<'a, T>(pointer: *const T, count: u32) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count)?;
    // SAFETY: the crate's terms.
    Ok(unsafe { slice::from_raw_parts(pointer, count as usize) })
}

/// The same to be changed.
#[inline(always)]
pub(crate) unsafe fn changeable<'a, T>(pointer: *mut T, count: u32) -> Result<&'a mut [T]> {
    // SAFETY: the crate's terms.
    check_array(pointer, count)
        .map(|()| unsafe { slice::from_raw_parts_mut(pointer, count as usize) })
}

/// Fills C's buffer with as many items as it holds, and returns how many that was.
#[inline(always)]
pub(crate) unsafe fn fill<T>(
    pointer: *mut T,
    capacity: u32,
    items: impl Iterator<Item = T>,
) -> Result<u32> {
    if capacity > 0 {
        check_array(pointer, capacity)?;
    }
    // SAFETY: the crate's terms.
    let write = |(at, item)| unsafe { pointer.add(at as usize).write(item) };
    Ok((0..capacity).zip(items).map(write).count() as u32)
}

#[inline(always)]
fn check_array<T>(pointer: *const T, count: u32) -> Result {
    check(pointer)?;
    let most = const { isize::MAX as u64 / size_of::<T>() as u64 };
    require(u64::from(count) <= most, THIMBLE_BAD_ARGUMENT)
}

/// A Rust value in a struct that C declares and does not look into. The struct begins with this.
#[repr(C)]
pub(crate) struct Opened<T> {
    tag: u32,
    pub(crate) value: T,
}

impl<T> Opened<T> {
    /// A failure leaves the struct unopened, whatever it was before.
    #[inline(always)]
    pub(crate) unsafe fn put<C>(to: *mut C, tag: u32, value: Result<T>) -> Result {
        // SAFETY: the caller's.
        unsafe { Self::put_with(to, tag, value, |value| value) }
    }

    /// The same for a large value, which is made where it will lie.
    #[inline(always)]
    pub(crate) unsafe fn put_with<C, U>(
        to: *mut C,
        tag: u32,
        parts: Result<U>,
        make: impl FnOnce(U) -> T,
    ) -> Result {
        const { assert!(size_of::<Self>() <= size_of::<C>() && align_of::<Self>() <= align_of::<C>()) };
        check(to)?;
        // SAFETY: the crate's terms, and it fits.
        unsafe {
            to.cast::<u32>().write(0);
            to.cast::<Self>().write(Self { tag, value: make(parts?) });
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) unsafe fn get<'a, C>(from: *const C, tag: u32) -> Result<&'a T> {
        check(from)?;
        // SAFETY: the crate's terms. With this tag, `put` wrote it.
        unsafe {
            require(from.cast::<u32>().read() == tag, THIMBLE_BAD_HANDLE)?;
            Ok(&(*from.cast::<Self>()).value)
        }
    }

    #[inline(always)]
    pub(crate) unsafe fn get_mut<'a, C>(from: *mut C, tag: u32) -> Result<&'a mut T> {
        // SAFETY: as for `get`.
        unsafe {
            Self::get(from, tag)?;
            Ok(&mut (*from.cast::<Self>()).value)
        }
    }
}
