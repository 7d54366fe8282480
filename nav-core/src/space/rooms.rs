//! A level cut into rooms, and the cheapest ways between their doorways, read in place.
//!
//! Doorways, or portals, are chosen as in Botea, Müller and Schaeffer, "Near optimal hierarchical
//! path-finding", 2004. `docs/formats.md` has the layout.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::sections::Sections;
use super::{BakedGrid, Grid, Node, Rules, Steps, Teleporter, Terrain};
use crate::geometry::{Cell, Cost, Direction};

/// A cell's key, and a number: where a portal's links end, or what a link costs.
type Pair = [[u8; 4]; 2];

/// The rooms of a level in ROM, for a [`RoomSearch`](crate::search::RoomSearch): from
/// `thimble_bake::bake_rooms`, or `cargo xtask bake --algo hierarchy`. The view takes 80 bytes.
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
    /// Version 1 has none.
    pub(crate) digests: Option<Digests<'a>>,
}

/// What rooms remember of their terrain, so that another can be refused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digests<'a> {
    /// Whether every step costs its length and can be taken both ways.
    pub(crate) is_uniform: bool,
    pub(crate) teleporters: u32,
    /// For each room: the keys of the first and last cell of the box round it, and its cells' sum.
    rooms: &'a [[[u8; 4]; 3]],
}

impl<'a> Digests<'a> {
    fn read(body: &mut Sections<'a>) -> Option<Self> {
        let (is_uniform, teleporters) = (body.word()? != 0, body.word()?);
        Some(Self { is_uniform, teleporters, rooms: body.records()?.as_chunks().0 })
    }

    /// The box round a room, and the sum of its cells' digests.
    pub(crate) fn room(&self, room: u16) -> Option<([Cell; 2], u32)> {
        let &[first, last, sum] = self.rooms.get(usize::from(room))?;
        Some(([cell_of(first), cell_of(last)], u32::from_le_bytes(sum)))
    }
}

fn cell_of([x0, x1, y0, y1]: [u8; 4]) -> Cell {
    Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1]))
}

/// Scrambles two numbers, so that differences do not cancel in a sum.
const fn mix(a: u32, b: u32) -> u32 {
    let mixed = (a.wrapping_add(1).wrapping_mul(0x9E37_79B1) ^ b).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35)
}

impl<'a> Rooms<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"RM", version: 2 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let mut body = Sections(envelope.body());
        let digests = match envelope.version() {
            1 => None,
            _ => Some(Digests::read(&mut body).ok_or(BakedError::Corrupt)?),
        };
        Self::read(body.0, digests).ok_or(BakedError::Corrupt)
    }

    /// For `thimble-bake`, and not API: stands for whether a cell is open, what it costs to enter, and which
    /// steps out of it are forbidden.
    #[doc(hidden)]
    pub fn cell_digest<R: Rules>(terrain: &Terrain<'_, impl Grid, R>, cell: Cell) -> u32 {
        let (grid, rules) = (terrain.grid(), terrain.rules());
        if !grid.is_open(cell) {
            return 0;
        }
        let mut forbidden = 0;
        if R::HAS_ONE_WAY {
            let steps = grid.moves().allowed(grid.neighbours(cell));
            for bit in (0..8).filter(|bit| steps >> bit & 1 == 1) {
                forbidden |= u32::from(!rules.allows(cell, Direction::from_bits(bit))) << bit;
            }
        }
        mix(cell.key(), rules.cost(Cost::STRAIGHT, cell) ^ forbidden << 24)
    }

    /// The same for a teleporter.
    #[doc(hidden)]
    pub fn teleporter_digest(teleporter: &Teleporter) -> u32 {
        let (from, to) = teleporter.ends();
        mix(mix(from.key(), to.key()), teleporter.cost().0)
    }

    fn read(body: &'a [u8], digests: Option<Digests<'a>>) -> Option<Self> {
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
            digests,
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

    /// Whether a cell's neighbours are all in its block, and so in its room.
    #[inline(always)]
    pub(crate) fn is_inside_block(&self, Cell { x, y }: Cell) -> bool {
        let last = (1 << (self.shift & 15)) - 1;
        (1..last).contains(&(x & last)) && (1..last).contains(&(y & last))
    }

    /// The level that they were baked from.
    pub const fn grid(&self) -> &BakedGrid<'a> {
        &self.grid
    }

    /// The index of the portal at a cell of that room, if there is one.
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
        links()
            .unwrap_or_default()
            .iter()
            .map(|&[to, cost]| (cell_of(to), u32::from_le_bytes(cost)))
    }
}
