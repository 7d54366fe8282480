//! For `thimble-capi`, and not API: where a crowd keeps its arrays.
//!
//! In Rust it owns them, and the compiler knows their lengths. C gives the lengths at run time, so there each array is lent
//! from the job's memory, and the crowd's own parameters for them mean nothing.

use core::fmt::Debug;
use core::ops::{Deref, DerefMut};

use budget_core::Ticket;

/// What an array holds before it is used.
pub trait Blank: Clone + Debug {
    const BLANK: Self;
}

impl Blank for u16 {
    const BLANK: Self = 0;
}

impl Blank for u32 {
    const BLANK: Self = 0;
}

impl Blank for Ticket {
    const BLANK: Self = Self::new();
}

/// A number for each tile, row by row.
pub trait Plane: Blank + Deref<Target = [u16]> {
    /// Its width and its height.
    fn size(&self) -> [usize; 2];

    fn row(&self, y: u16) -> Option<&[u16]>;

    fn row_mut(&mut self, y: u16) -> Option<&mut [u16]>;
}

pub trait Storage: Clone + Debug {
    /// It has an item for each agent.
    type Array<T: Blank, const AGENTS: usize>: Blank + DerefMut<Target = [T]>;
    type Plane<const WIDTH: usize, const HEIGHT: usize>: Plane;

    /// Gives a new array its items, unless it has its own.
    fn lend<T: Blank, const AGENTS: usize>(&mut self, _: &mut Self::Array<T, AGENTS>) {}

    fn lend_plane<const WIDTH: usize, const HEIGHT: usize>(
        &mut self,
        _: &mut Self::Plane<WIDTH, HEIGHT>,
    ) {
    }
}

/// The arrays lie within their owner.
#[derive(Clone, Copy, Debug)]
pub struct Own;

impl Storage for Own {
    type Array<T: Blank, const AGENTS: usize> = Array<T, AGENTS>;
    type Plane<const WIDTH: usize, const HEIGHT: usize> = Rows<WIDTH, HEIGHT>;
}

#[derive(Clone, Debug)]
#[repr(transparent)]
pub struct Array<T, const N: usize>([T; N]);

impl<T: Blank, const N: usize> Blank for Array<T, N> {
    const BLANK: Self = Self([const { T::BLANK }; N]);
}

impl<T, const N: usize> Deref for Array<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Array<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

#[derive(Clone, Debug)]
#[repr(transparent)]
pub struct Rows<const WIDTH: usize, const HEIGHT: usize>([[u16; WIDTH]; HEIGHT]);

impl<const WIDTH: usize, const HEIGHT: usize> Blank for Rows<WIDTH, HEIGHT> {
    const BLANK: Self = Self([[0; WIDTH]; HEIGHT]);
}

impl<const WIDTH: usize, const HEIGHT: usize> Plane for Rows<WIDTH, HEIGHT> {
    #[inline(always)]
    fn size(&self) -> [usize; 2] {
        [WIDTH, HEIGHT]
    }

    #[inline(always)]
    fn row(&self, y: u16) -> Option<&[u16]> {
        self.0.get(usize::from(y)).map(|row| &row[..])
    }

    #[inline(always)]
    fn row_mut(&mut self, y: u16) -> Option<&mut [u16]> {
        self.0.get_mut(usize::from(y)).map(|row| &mut row[..])
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Deref for Rows<WIDTH, HEIGHT> {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        self.0.as_flattened()
    }
}
