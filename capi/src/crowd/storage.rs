//! Lends a crowd its arrays from the job's memory.

use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

use nav_core::storage::{self, Blank, Storage};

use crate::job::{ALIGNMENT, Arrays, rounded};

#[derive(Clone, Debug)]
pub(super) struct Lender {
    pub(super) arrays: Arrays,
    /// How many bytes are left there, or `None` once an array has not fitted.
    pub(super) room: Option<u32>,
    pub(super) agents: u32,
    pub(super) tiles: [u16; 2],
}

impl Lender {
    /// Items that are not yet initialised. There are none if they do not fit.
    pub(super) fn take<T>(&mut self, count: u32) -> NonNull<[T]> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let bytes = count.saturating_mul(size_of::<T>() as u32);
        self.room = self.room.and_then(|room| room.checked_sub(rounded(bytes)));
        let first = NonNull::new(self.arrays.bytes(bytes).cast()).filter(|_| self.room.is_some());
        first.map_or(Items::NONE, |first| NonNull::slice_from_raw_parts(first, count as usize))
    }

    fn blanks<T: Blank>(&mut self, count: u32) -> Items<T> {
        let items = self.take::<T>(count);
        // SAFETY: they lie in the job's memory, and nothing else has been given those bytes.
        (0..items.len()).for_each(|at| unsafe { items.cast::<T>().add(at).write(T::BLANK) });
        Items(items)
    }
}

impl Storage for Lender {
    type Array<T: Blank, const AGENTS: usize> = Items<T>;
    type Plane<const WIDTH: usize, const HEIGHT: usize> = Plane;

    fn lend<T: Blank, const AGENTS: usize>(&mut self, array: &mut Items<T>) {
        *array = self.blanks(self.agents);
    }

    fn lend_plane<const WIDTH: usize, const HEIGHT: usize>(&mut self, plane: &mut Plane) {
        let [width, height] = self.tiles;
        *plane =
            Plane { marks: self.blanks(u32::from(width) * u32::from(height)), size: self.tiles };
    }
}

/// `Clone` is there only for the trait: this crate never copies a crowd.
#[derive(Clone, Debug)]
pub(super) struct Items<T>(NonNull<[T]>);

impl<T> Items<T> {
    const NONE: NonNull<[T]> = NonNull::slice_from_raw_parts(NonNull::dangling(), 0);
}

impl<T: Blank> Blank for Items<T> {
    const BLANK: Self = Self(Self::NONE);
}

impl<T> Deref for Items<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: they were initialised when they were lent, and only this reaches them.
        unsafe { self.0.as_ref() }
    }
}

impl<T> DerefMut for Items<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { self.0.as_mut() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Plane {
    marks: Items<u16>,
    size: [u16; 2],
}

impl Blank for Plane {
    const BLANK: Self = Self { marks: Items::BLANK, size: [0; 2] };
}

impl storage::Plane for Plane {
    #[inline(always)]
    fn size(&self) -> [usize; 2] {
        [self.size[0].into(), self.size[1].into()]
    }

    #[inline(always)]
    fn row(&self, y: u16) -> Option<&[u16]> {
        let width = usize::from(self.size[0]);
        self.marks.get(usize::from(y) * width..)?.get(..width)
    }

    #[inline(always)]
    fn row_mut(&mut self, y: u16) -> Option<&mut [u16]> {
        let width = usize::from(self.size[0]);
        self.marks.get_mut(usize::from(y) * width..)?.get_mut(..width)
    }
}

impl Deref for Plane {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.marks
    }
}
