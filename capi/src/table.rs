//! Look-up tables. Each kind has its own `_open`, so that only the kinds in use are linked.

use core::ffi::c_void;

use nav_core::{
    AreaTable, BakedError, BakedTable, CompressedTable, IndexedTable, MatrixTable, NextMove,
    NodeId, TableError,
};

use crate::pointer::{Opened, inputs, output};
use crate::route::Cell;
use crate::status::{Result, Status, status};

const TAG: u32 = u32::from_le_bytes(*b"look");

/// The next move between any two places, with no search. It only points to its bytes, and may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct Table {
    opaque: [*const c_void; 40],
}

type Next<N> = unsafe fn(*const Table, N, N) -> core::result::Result<N, TableError>;

/// With `()` for the table, this is the beginning that all kinds share.
#[repr(C)]
struct Kind<T> {
    next_cell: Next<nav_core::Cell>,
    next_node: Next<NodeId>,
    table: T,
}

unsafe fn next<T: NextMove<N>, N: Copy + Eq>(
    table: *const Table,
    from: N,
    to: N,
) -> core::result::Result<N, TableError> {
    // SAFETY: `open` put this function beside a `T`.
    unsafe { (*table.cast::<Opened<Kind<T>>>()).value.table.next(from, to) }
}

#[inline(always)]
unsafe fn open<T: BakedTable>(
    table: *mut Table,
    (bytes, size): (*const u8, u32),
    open: fn(&'static [u8]) -> core::result::Result<T, BakedError>,
) -> Status {
    const { assert!(align_of::<Kind<T>>() == align_of::<Kind<()>>()) };
    let kind = || -> Result<_> {
        // SAFETY: the crate's terms.
        let table = open(unsafe { inputs(bytes, size) }?)?;
        Ok(Kind { next_cell: next::<T, nav_core::Cell>, next_node: next::<T, NodeId>, table })
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(table, TAG, kind()) })
}

/// Opens what `bake --algo matrix` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_table_open_matrix(
    table: *mut Table,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { open(table, (bytes, size), MatrixTable::open) }
}

/// Opens what `bake --algo indexed` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_table_open_indexed(
    table: *mut Table,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { open(table, (bytes, size), IndexedTable::open) }
}

/// Opens what `bake --algo area` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_table_open_area(
    table: *mut Table,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { open(table, (bytes, size), AreaTable::open) }
}

/// Opens what `bake --algo compressed` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_table_open_compressed(
    table: *mut Table,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { open(table, (bytes, size), CompressedTable::open) }
}

/// The cell to step to, in a table of a grid: `to` itself once `from` is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_table_next(
    table: *const Table,
    from: Cell,
    to: Cell,
    next: *mut Cell,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let kind = Opened::<Kind<()>>::get(table, TAG)?;
        output(next)?.write((kind.next_cell)(table, from.into(), to.into())?.into());
        Ok(())
    })
}

/// The same between nodes, which is faster. A graph's nodes keep their numbers; a grid's are its open cells,
/// row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_table_next_node(
    table: *const Table,
    from: u32,
    to: u32,
    next: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let kind = Opened::<Kind<()>>::get(table, TAG)?;
        output(next)?.write((kind.next_node)(table, NodeId(from), NodeId(to))?.0);
        Ok(())
    })
}
