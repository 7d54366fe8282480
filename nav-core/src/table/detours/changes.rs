//! What has been closed, blocked and cut.

use crate::space::NodeId;
use crate::table::area::AreaNode;
use crate::table::reader::at;
use crate::table::{AreaTable, PortalId, TableError};

pub(super) const MAX_CUTS: usize = 16;

/// Its flags lie in the caller's bytes: one for each portal, and then one for each node of the
/// patched area. With no changes they are all clear, and any table may be lent.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Changes {
    closed: u32,
    blocked: u32,
    cut_count: usize,
    /// Meaningful while something is blocked or cut.
    area: u32,
    /// Of the table that the changes are to.
    checksum: u32,
    portal_bytes: u32,
    flag_bytes: u32,
    cuts: [u32; MAX_CUTS],
}

/// The same for both ways along a link.
#[inline(always)]
fn pair(a: NodeId, b: NodeId) -> u32 {
    a.0.min(b.0) << 16 | a.0.max(b.0)
}

/// Sets a flag, and keeps count of those that are set. Returns whether it changed.
fn set_flag(
    flags: &mut [u8],
    flag: u32,
    is_set: bool,
    count: &mut u32,
) -> Result<bool, TableError> {
    let byte = flags.get_mut(flag as usize / 8).ok_or(TableError::Corrupt)?;
    let changes = (*byte >> (flag % 8) & 1 == 1) != is_set;
    if changes {
        *byte ^= 1 << (flag % 8);
        *count = count.wrapping_add_signed(if is_set { 1 } else { -1 });
    }
    Ok(changes)
}

impl Changes {
    pub(super) const NONE: Self = Self {
        closed: 0,
        blocked: 0,
        cut_count: 0,
        area: 0,
        checksum: 0,
        portal_bytes: 0,
        flag_bytes: 0,
        cuts: [0; MAX_CUTS],
    };

    #[inline(always)]
    pub(super) const fn is_empty(&self) -> bool {
        self.closed == 0 && !self.has_patch()
    }

    #[inline(always)]
    const fn has_patch(&self) -> bool {
        self.blocked != 0 || self.cut_count != 0
    }

    pub(super) const fn flag_bytes(&self) -> usize {
        self.flag_bytes as usize
    }

    #[inline(always)]
    pub(super) fn on<'a>(
        &'a self,
        table: &'a AreaTable<'a>,
        flags: &'a [u8],
    ) -> Result<Changed<'a>, TableError> {
        if self.checksum != table.checksum {
            return Err(TableError::WrongLevel);
        }
        let patched = if self.has_patch() { self.area } else { u32::MAX };
        Ok(Changed { table, changes: self, flags, patched })
    }

    /// Checks that this is the table that was changed before, and that its flags fit.
    #[inline(never)]
    fn bind(&mut self, table: &AreaTable<'_>, store: &mut [u8]) -> Result<(), TableError> {
        if self.is_empty() {
            if store.len() < table.detour_bytes(0) {
                return Err(TableError::TooManyBytes);
            }
            // Columns for another table may have lain where this one's flags go.
            let flags = store.get_mut(self.flag_bytes()..table.detour_bytes(0));
            flags.filter(|_| self.flag_bytes > 0).unwrap_or_default().fill(0);
            (self.checksum, self.flag_bytes) = (table.checksum, table.detour_bytes(0) as u32);
            self.portal_bytes = table.portal_count.div_ceil(8);
        }
        self.on(table, store).map(drop)
    }

    /// Each of these returns whether anything changed.
    pub(super) fn set_closed(
        &mut self,
        table: &AreaTable<'_>,
        store: &mut [u8],
        portal: PortalId,
        is_closed: bool,
    ) -> Result<bool, TableError> {
        self.bind(table, store)?;
        if portal.0 >= table.portal_count {
            return Err(TableError::UnknownPortal);
        }
        set_flag(store, portal.0, is_closed, &mut self.closed)
    }

    pub(super) fn set_blocked(
        &mut self,
        table: &AreaTable<'_>,
        store: &mut [u8],
        node: NodeId,
        is_blocked: bool,
    ) -> Result<bool, TableError> {
        self.bind(table, store)?;
        let place = table.place(node).ok_or(TableError::UnknownNode)?;
        if self.has_patch() && place.area() != self.area {
            return if is_blocked { Err(TableError::OtherAreaPatched) } else { Ok(false) };
        }
        self.area = place.area();
        let flags = store.get_mut(self.portal_bytes as usize..self.flag_bytes());
        set_flag(flags.unwrap_or_default(), place.index(), is_blocked, &mut self.blocked)
    }

    pub(super) fn set_cut(
        &mut self,
        table: &AreaTable<'_>,
        store: &mut [u8],
        (a, b): (NodeId, NodeId),
        is_cut: bool,
    ) -> Result<bool, TableError> {
        self.bind(table, store)?;
        let areas = table.area_of(a).zip(table.area_of(b)).ok_or(TableError::UnknownNode)?;
        let cuts = self.cuts.get_mut(..self.cut_count).unwrap_or_default();
        let last = cuts.last().copied().unwrap_or(0);
        match (cuts.iter_mut().find(|cut| **cut == pair(a, b)), is_cut) {
            (Some(_), true) | (None, false) => return Ok(false),
            (Some(cut), false) => (*cut, self.cut_count) = (last, self.cut_count - 1),
            (None, true) => {
                if !self.has_patch() {
                    self.area = areas.0.0;
                } else if areas.0.0 != self.area && areas.1.0 != self.area {
                    return Err(TableError::OtherAreaPatched);
                }
                *self.cuts.get_mut(self.cut_count).ok_or(TableError::TooManyCuts)? = pair(a, b);
                self.cut_count += 1;
            }
        }
        Ok(true)
    }
}

/// A table as it has been changed.
#[derive(Clone, Copy)]
pub(super) struct Changed<'a> {
    pub(super) table: &'a AreaTable<'a>,
    changes: &'a Changes,
    flags: &'a [u8],
    /// The patched area, or a number that none has.
    pub(super) patched: u32,
}

impl Changed<'_> {
    #[inline(always)]
    fn flag(&self, flag: u32) -> bool {
        at(self.flags, flag / 8).is_some_and(|byte| byte >> (flag % 8) & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn is_closed(&self, portal: PortalId) -> bool {
        self.flag(portal.0)
    }

    #[inline(always)]
    pub(super) fn is_patched(&self, place: AreaNode<'_>) -> bool {
        place.area() == self.patched
    }

    #[inline(always)]
    pub(super) fn is_blocked(&self, place: AreaNode<'_>) -> bool {
        self.is_patched(place) && self.flag(8 * self.changes.portal_bytes + place.index())
    }

    /// How many cuts [`is_cut`](Self::is_cut) looks through.
    pub(super) const fn cut_count(&self) -> u32 {
        self.changes.cut_count as u32
    }

    #[inline]
    pub(super) fn is_cut(&self, a: NodeId, b: NodeId) -> bool {
        self.changes.cuts.iter().take(self.changes.cut_count).any(|&cut| cut == pair(a, b))
    }

    /// Which of a column's entries a node has: its area's, or in the patched area its own.
    #[inline(always)]
    pub(super) fn slot(&self, place: AreaNode<'_>) -> u32 {
        if self.is_patched(place) { self.table.area_count + place.index() } else { place.area() }
    }

    #[inline(always)]
    pub(super) fn column_bytes(&self) -> usize {
        let nodes = if self.changes.has_patch() { self.table.largest_area } else { 0 };
        ((self.table.area_count + nodes) as usize).wrapping_mul(2)
    }
}
