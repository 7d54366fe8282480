//! A level cut into rooms, and the cheapest ways between their doorways, read in place.
//!
//! Doorways, or portals, are chosen as in Botea, Müller and Schaeffer, "Near optimal hierarchical
//! path-finding", 2004. `docs/formats.md` has the layout.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::{BakedGrid, Grid, Node};
use crate::geometry::Cell;

/// A cell's key, and a number: where a portal's links end, or what a link costs.
type Pair = [[u8; 4]; 2];

/// The rooms of a level in ROM, for a [`RoomSearch`](crate::search::RoomSearch): from
/// `thimble_bake::bake_rooms`, or `cargo xtask bake --algo hierarchy`. The view takes 60 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Rooms<'a> {
    /// The room of each square block of `1 << shift` cells.
    blocks: &'a [[u8; 2]],
    /// Where each room's portals end.
    rooms: &'a [[u8; 4]],
    portals: &'a [Pair],
    links: &'a [Pair],
    blocks_across: u32,
    shift: u8,
    grid: BakedGrid<'a>,
}

impl<'a> Rooms<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"RM", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Self::read(Envelope::open(bytes, Self::LAYOUT)?.body()).ok_or(BakedError::Corrupt)
    }

    fn read(body: &'a [u8]) -> Option<Self> {
        let &[g0, g1, g2, g3, shift @ 0..=12, r0, r1, ref rest @ ..] = body else { return None };
        let in_blocks = |cells: u16| (u32::from(cells) + (1 << shift) - 1) >> shift;
        let split = |bytes: &'a [u8], count: u32, each: u32| {
            bytes.split_at_checked(count.checked_mul(each)?.try_into().ok()?)
        };
        let (grid, rest) = split(rest, u32::from_le_bytes([g0, g1, g2, g3]), 1)?;
        let grid = BakedGrid::open(grid).ok()?;
        let (blocks, rest) =
            split(rest, in_blocks(grid.width()).checked_mul(in_blocks(grid.height()))?, 2)?;
        let (rooms, rest) = split(rest, u16::from_le_bytes([r0, r1]).into(), 4)?;
        let (portals, links) = split(rest, u32::from_le_bytes(*rooms.last_chunk()?), 8)?;
        (links.len() % 8 == 0).then_some(Self {
            blocks: blocks.as_chunks().0,
            rooms: rooms.as_chunks().0,
            portals: portals.as_chunks().0.as_chunks().0,
            links: links.as_chunks().0.as_chunks().0,
            blocks_across: in_blocks(grid.width()),
            shift,
            grid,
        })
    }

    /// The room that a cell lies in, if it is on the map.
    #[inline]
    pub fn room_at(&self, cell: Cell) -> Option<u16> {
        let block = |at: u16| u32::from(at) >> (self.shift & 15);
        let index = block(cell.y).wrapping_mul(self.blocks_across).wrapping_add(block(cell.x));
        let room = self.blocks.get(index as usize)?;
        self.grid.contains(cell).then_some(u16::from_le_bytes(*room))
    }

    /// The level that they were baked from.
    pub const fn grid(&self) -> &BakedGrid<'a> {
        &self.grid
    }

    /// The index of the portal at a cell of that room, if there is one.
    #[inline(never)]
    pub(crate) fn portal(&self, room: u16, cell: Cell) -> Option<usize> {
        let end_of =
            |room: u16| Some(u32::from_le_bytes(*self.rooms.get(usize::from(room))?) as usize);
        let first = room.checked_sub(1).map_or(Some(0), end_of)?;
        let portals = self.portals.get(first..end_of(room)?)?;
        let key_of = |&[key, _]: &Pair| u32::from_le_bytes(key);
        let at = portals.partition_point(|portal| key_of(portal) < cell.key());
        (key_of(portals.get(at)?) == cell.key()).then_some(first + at)
    }

    /// Where a portal's links lead and what they cost, but for the first `skipped`.
    #[inline]
    pub(crate) fn links(
        &self,
        portal: usize,
        skipped: u32,
    ) -> impl ExactSizeIterator<Item = (Cell, u32)> + use<'a> {
        let end_of = |portal| {
            Some(u32::from_le_bytes(self.portals.get(portal).copied().map(|[_, end]: Pair| end)?))
        };
        let links = || {
            let first = portal.checked_sub(1).map_or(Some(0), end_of)?.checked_add(skipped)?;
            self.links.get(first as usize..end_of(portal)? as usize)
        };
        links().unwrap_or_default().iter().map(|&[[x0, x1, y0, y1], cost]| {
            let to = Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1]));
            (to, u32::from_le_bytes(cost))
        })
    }
}
