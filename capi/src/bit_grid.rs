//! Levels for jump point search.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::task::Poll;

use nav_core::search::bare::{JumpEntry, JumpNode, JumpSearch};
use nav_core::space::Overlaid;
use nav_core::space::bare::overlaid;
use nav_core::{Budget, Cell, Found};

use crate::doors::Doors;
use crate::job;
use crate::pointer::{Opened, inputs};
use crate::search::Outcome;
use crate::status::{Result, Status, status};

const TAG: u32 = u32::from_le_bytes(*b"bits");

/// A level for jump point search. It only points to its bytes, and may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct BitGrid {
    opaque: [*const c_void; 22],
}

pub(crate) type Memory<'a> = (&'a mut [JumpNode], &'a mut [u16], &'a mut [JumpEntry]);

type View<'a> = Overlaid<'a, nav_core::BitGrid<'static>>;

/// The calls of a search that read the level.
struct WithDoors {
    start: fn(&mut JumpSearch, &View<'_>, [Cell; 2]) -> Outcome<()>,
    step: fn(&mut JumpSearch, &View<'_>, Memory<'_>, &mut Budget) -> Poll<Outcome<Found>>,
}

static WITH_DOORS: WithDoors = WithDoors {
    start: |search, view, ends| search.start(view, ends),
    step: |search, view, memory, budget| search.step(view, memory, budget),
};

pub(crate) struct Bits {
    pub(crate) grid: nav_core::BitGrid<'static>,
    /// Only a game that gives it doors links the code for them.
    doors: Option<(NonNull<Doors>, &'static WithDoors)>,
}

impl Bits {
    #[inline(always)]
    pub(crate) unsafe fn of<'a>(grid: *const BitGrid) -> Result<&'a Self> {
        // SAFETY: the crate's terms.
        unsafe { Opened::get(grid, TAG) }
    }

    #[inline(always)]
    fn with_doors(&self) -> Option<(View<'_>, &WithDoors)> {
        // SAFETY: the crate's terms.
        self.doors
            .map(|(doors, calls)| (overlaid(&self.grid, unsafe { doors.as_ref() }.edits()), calls))
    }

    #[inline(always)]
    pub(crate) fn start(&self, search: &mut JumpSearch, ends: [Cell; 2]) -> Outcome<()> {
        match self.with_doors() {
            Some((view, calls)) => (calls.start)(search, &view, ends),
            None => search.start(&self.grid, ends),
        }
    }

    #[inline(always)]
    pub(crate) fn step(
        &self,
        search: &mut JumpSearch,
        memory: Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Outcome<Found>> {
        match self.with_doors() {
            Some((view, calls)) => (calls.step)(search, &view, memory, budget),
            None => search.step(&self.grid, memory, budget),
        }
    }
}

/// Opens what `bake --algo jps` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_bit_grid_open(
    grid: *mut BitGrid,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let open =
            || Ok(Bits { grid: nav_core::BitGrid::open(inputs(bytes, size)?)?, doors: None });
        Opened::put(grid, TAG, open())
    })
}

/// As `thimble_grid_set_doors`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_bit_grid_set_doors(
    grid: *mut BitGrid,
    doors: *mut Doors,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let bits: &mut Bits = Opened::get_mut(grid, TAG)?;
        job::verify(doors)
            .map(|()| bits.doors = NonNull::new(job::inside(doors)).map(|it| (it, &WITH_DOORS)))
    })
}
