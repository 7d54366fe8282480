//! A coarse grid over a mesh: each square lists the polygons that touch it.

use super::super::sections::{Sections, record};
use super::NodeId;
use crate::geometry::Point;

#[derive(Clone, Copy, Debug)]
pub(super) struct Index<'a> {
    origin: Point,
    /// A square is `1 << shift` 256ths a side.
    shift: u32,
    columns: u32,
    rows: u32,
    /// Where each square's entries begin, and where the last one's end.
    squares: &'a [[u8; 4]],
    entries: &'a [[u8; 3]],
}

/// The entries of one square that have not been looked at yet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Candidates {
    next: u32,
    end: u32,
}

impl Candidates {
    pub(crate) const NONE: Self = Self { next: 0, end: 0 };
}

impl<'a> Index<'a> {
    pub(super) fn read(body: &mut Sections<'a>) -> Option<Self> {
        let index = Self {
            origin: Point { x: body.word()? as i32, y: body.word()? as i32 },
            shift: body.word()? % 32,
            columns: body.word()?.checked_sub(1)? % 0x8000 + 1,
            rows: body.word()?.checked_sub(1)? % 0x8000 + 1,
            squares: body.records()?,
            entries: body.records()?,
        };
        (index.squares.len() as u32 == index.columns * index.rows + 1).then_some(index)
    }

    /// The column and row of the square that is nearest to a point moved so far along both axes.
    pub(super) fn square(&self, point: Point, offset: i32) -> (u32, u32) {
        let along = |at: i32, origin: i32, count: u32| {
            let from_origin = at.saturating_add(offset).saturating_sub(origin).max(0) as u32;
            (from_origin >> (self.shift % 32)).min(count.wrapping_sub(1))
        };
        (along(point.x, self.origin.x, self.columns), along(point.y, self.origin.y, self.rows))
    }

    pub(super) fn candidates(&self, (column, row): (u32, u32)) -> Candidates {
        let start = |square| record(self.squares, square).map_or(0, |&it| u32::from_le_bytes(it));
        let square = row.wrapping_mul(self.columns).wrapping_add(column);
        Candidates { next: start(square), end: start(square.wrapping_add(1)) }
    }
}

impl super::NavMesh<'_> {
    /// The polygons that may hold a point.
    #[inline]
    pub(crate) fn candidates(&self, point: Point) -> Candidates {
        let is_in_range = point.x.unsigned_abs().max(point.y.unsigned_abs()) <= Point::MAX as u32;
        let square = self.index.square(point, 0);
        if is_in_range { self.index.candidates(square) } else { Candidates::NONE }
    }

    pub(crate) fn next_candidate(&self, left: &mut Candidates) -> Option<NodeId> {
        let &[a, b, c] = record(self.index.entries, left.next).filter(|_| left.next < left.end)?;
        left.next += 1;
        Some(NodeId(u32::from_le_bytes([a, b, c, 0])))
    }
}
