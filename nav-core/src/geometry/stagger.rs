//! Hexagons in offset coordinates, which are the columns and rows that an editor shows.
//!
//! The arithmetic is done in axial coordinates, where each of the six steps adds the same to every cell (Patel,
//! "Hexagonal grids", 2013). The first axis runs along the rows or columns that are shifted, and the second counts them.

use super::{Cell, Direction, Point};

/// The six steps in axial coordinates, in order round a cell, and then the first again.
pub(crate) const AXES: [[i32; 2]; 7] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1], [1, 0]];

/// Which lines of a hexagonal map are shifted by half a cell: rows to the east, or columns to the south. These are Tiled's
/// four layouts. Shifted rows have pointed tops, and shifted columns flat ones.
///
/// ```
/// use nav_core::{Cell, Stagger};
///
/// let (here, stagger) = (Cell::new(2, 1), Stagger::OddRows);
/// assert!(stagger.neighbours(here).any(|cell| cell == Cell::new(3, 0)));
/// assert_eq!([Cell::new(3, 0), Cell::new(1, 0)].map(|cell| stagger.distance(here, cell)), [1, 2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stagger {
    /// Stagger axis Y and index odd, in Tiled.
    OddRows,
    /// Axis Y and index even.
    EvenRows,
    /// Axis X and index odd.
    OddColumns,
    /// Axis X and index even.
    EvenColumns,
}

impl Stagger {
    /// Every layout. Baked data stores a layout as its place in this list.
    pub const ALL: [Self; 4] = [Self::OddRows, Self::EvenRows, Self::OddColumns, Self::EvenColumns];

    /// Whether it is the columns that are shifted.
    #[inline]
    pub const fn shifts_columns(self) -> bool {
        self as u8 & 2 != 0
    }

    /// The fewest steps between two cells.
    #[inline]
    pub const fn distance(self, from: Cell, to: Cell) -> u32 {
        let [q, r] = self.between(from, to);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }

    /// The six cells round one, clockwise. Any of them may be off the map.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let ring = self.ring(cell);
        let ways = (0..8).filter(move |bit| ring >> bit & 1 == 1).map(Direction::from_bits);
        ways.map(move |way| cell.neighbour(way))
    }

    /// Where to draw a point of the map, such as a cell's [centre](Cell::centre) or an agent's position. A unit is then
    /// the distance from one column to the next, and from one row to the next.
    pub const fn to_screen(self, point: Point) -> Point {
        let [along, across] = self.turned([point.x, point.y]);
        // The shift grows and shrinks evenly from the middle of one line to that of the next.
        let phase = across.wrapping_add(self.parity() * Point::UNIT - Point::UNIT / 2) & 511;
        let shift = (Point::UNIT - (phase - Point::UNIT).abs()) / 2;
        let [x, y] = self.turned([along.wrapping_add(shift), across]);
        Point { x, y }
    }

    /// The hexagon that is drawn at a point of the screen, in the units of [`to_screen`](Self::to_screen). It may be off
    /// the map.
    pub const fn cell_at(self, screen: Point) -> Cell {
        let [along, across] = self.turned([screen.x, screen.y]);
        let before = across.wrapping_sub(Point::UNIT / 2) >> 8;
        let (first, second) = (
            self.nearest_in([along, across], before),
            self.nearest_in([along, across], before + 1),
        );
        if first.1 <= second.1 { first.0 } else { second.0 }
    }

    /// The cell of a line that is nearest to a point, and a measure of how near.
    const fn nearest_in(self, [along, across]: [i32; 2], line: i32) -> (Cell, i32) {
        let along = along.wrapping_sub(((line + self.parity()) & 1) << 7);
        let (aside, ahead) = ((along & 255) - 128, across.wrapping_sub(line << 8) % 512 - 128);
        let [x, y] = self.turned([along, line << 8]);
        (Point { x, y }.cell(), 4 * aside * aside + 3 * ahead * ahead)
    }

    /// The directions in which a cell has a neighbour: the four straight ones, and two diagonals on the side that it is
    /// shifted to.
    #[inline(always)]
    pub(crate) const fn ring(self, cell: Cell) -> u8 {
        let kind = (self as u32 & 2) | self.is_shifted(cell) as u32;
        (0xFAAF_BEEB_u32 >> (8 * kind)) as u8
    }

    #[inline(always)]
    pub(crate) const fn is_shifted(self, cell: Cell) -> bool {
        let line = if self.shifts_columns() { cell.x } else { cell.y };
        (line ^ self as u16) & 1 == 1
    }

    /// Of a cell's neighbours, the three that are not also beside the cell from which a step with that heading came.
    #[inline(always)]
    pub(crate) const fn ring_ahead(self, cell: Cell, heading: u32) -> u8 {
        let back = heading.wrapping_add(4) % 8;
        let others = self.ring(cell).rotate_right(back) & !1;
        let last = if others >= 0x80 { 0x80 } else { 0x40 };
        (others & others.wrapping_sub(1) & !last).rotate_left(back)
    }

    #[inline(always)]
    pub(crate) const fn axial(self, cell: Cell) -> [i32; 2] {
        let [along, line] = self.turned([cell.x as i32, cell.y as i32]);
        [along - ((line + self.parity()) >> 1), line]
    }

    /// The way from one cell to another, in axial coordinates.
    #[inline(always)]
    pub(crate) const fn between(self, from: Cell, to: Cell) -> [i32; 2] {
        let (from, to) = (self.axial(from), self.axial(to));
        [to[0] - from[0], to[1] - from[1]]
    }

    /// The cell with these axial coordinates. North or west of the map, it wraps as [`Cell::neighbour`] does.
    #[inline(always)]
    pub(crate) const fn cell(self, [q, r]: [i32; 2]) -> Cell {
        let [x, y] = self.turned([q.wrapping_add(r.wrapping_add(self.parity()) >> 1), r]);
        Cell::new(x as u16, y as u16)
    }

    /// A short way in axial coordinates, as a vector among regular hexagons.
    #[inline]
    pub(crate) const fn vector(self, [q, r]: [i32; 2]) -> Point {
        // 26/15 is within 0.1% of √3.
        let along = q.wrapping_mul(30).wrapping_add(r.wrapping_mul(15));
        let [x, y] = self.turned([along, r.wrapping_mul(26)]);
        Point { x, y }
    }

    #[inline(always)]
    pub(super) const fn parity(self) -> i32 {
        self as i32 & 1
    }

    /// Takes a column and a row to a place along a line and the line's number, and back.
    #[inline(always)]
    const fn turned(self, [a, b]: [i32; 2]) -> [i32; 2] {
        if self.shifts_columns() { [b, a] } else { [a, b] }
    }
}
