//! Cells, directions, points and costs. `x` grows to the east and `y` to the south.

mod cone;
mod cost;
mod diamonds;
mod normal;
mod plane;
mod stagger;
mod wedge;

use core::cmp::Ordering;

pub(crate) use cone::{Cone, Hand, Post};
pub use cost::Cost;
pub use diamonds::Diamonds;
pub(crate) use normal::{InverseRoot, NORMAL_BITS, root, split};
pub(crate) use plane::{area, gap, hypotenuse, side};
pub(crate) use stagger::AXES;
pub use stagger::Stagger;
pub(crate) use wedge::Wedge;

/// A square or a hexagon of a grid, counted from the north-west corner. It takes 4 bytes. Cells sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The next cell in a direction. West of column 0 lies column 65,535, which is off every
    /// map, and likewise for rows.
    #[inline]
    #[must_use]
    pub const fn neighbour(self, direction: Direction) -> Self {
        self.moved(direction, 1)
    }

    /// The same for a loop over directions, where reading the offsets is quicker than working them out.
    #[inline(always)]
    pub(crate) fn neighbour_by_table(self, direction: Direction) -> Self {
        const OFFSETS: &[[i8; 2]; 8] =
            &[[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];
        let &[dx, dy] = OFFSETS.get(direction as usize).unwrap_or(&[0; 2]);
        Self::new(self.x.wrapping_add_signed(dx.into()), self.y.wrapping_add_signed(dy.into()))
    }

    /// The point in its middle, where a cell is one unit wide.
    #[inline]
    pub const fn centre(self) -> Point {
        const HALF: i32 = Point::UNIT / 2;
        Point { x: self.x as i32 * Point::UNIT + HALF, y: self.y as i32 * Point::UNIT + HALF }
    }

    /// The way to another cell, if that is one of its eight neighbours.
    #[inline]
    pub const fn direction_to(self, other: Self) -> Option<Direction> {
        let (dx, dy) = (other.x as i32 - self.x as i32, other.y as i32 - self.y as i32);
        if dx.abs() | dy.abs() == 1 { Some(Direction::towards(dx, dy)) } else { None }
    }

    /// The fewest steps to another cell with four moves, if there were no walls.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        let (long, short) = self.spans(other);
        long + short
    }

    /// The same with eight moves.
    #[inline]
    pub const fn chebyshev(self, other: Self) -> u32 {
        self.spans(other).0
    }

    /// The square of the distance to another cell as the crow flies. It stops at `u32::MAX`.
    #[inline]
    pub const fn distance_squared(self, other: Self) -> u32 {
        let (long, short) = self.spans(other);
        long.wrapping_mul(long).saturating_add(short.wrapping_mul(short))
    }

    /// How many columns and rows apart two cells are, the greater first.
    #[inline(always)]
    pub(crate) const fn spans(self, other: Self) -> (u32, u32) {
        let dx = (self.x as i32 - other.x as i32).unsigned_abs();
        let dy = (self.y as i32 - other.y as i32).unsigned_abs();
        if dx > dy { (dx, dy) } else { (dy, dx) }
    }

    #[inline]
    pub(crate) const fn moved(self, direction: Direction, steps: u16) -> Self {
        let (dx, dy) = direction.offset();
        Self {
            x: self.x.wrapping_add((dx as u16).wrapping_mul(steps)),
            y: self.y.wrapping_add((dy as u16).wrapping_mul(steps)),
        }
    }
}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One of the eight ways out of a cell, clockwise. `direction as u8` is its bit in a
/// [ring of neighbours](crate::Grid::neighbours).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "points of the compass")]
pub enum Direction {
    NorthWest,
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
}

impl Direction {
    /// All eight, in order.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [NorthWest, North, NorthEast, East, SouthEast, South, SouthWest, West]
    };

    /// The direction in the low three bits.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        match bits & 7 {
            0 => Self::NorthWest,
            1 => Self::North,
            2 => Self::NorthEast,
            3 => Self::East,
            4 => Self::SouthEast,
            5 => Self::South,
            6 => Self::SouthWest,
            _ => Self::West,
        }
    }

    /// The direction with the signs of an offset that is not zero.
    #[inline]
    pub(crate) const fn towards(dx: i32, dy: i32) -> Self {
        // Three bits for each cell of the 3 × 3 block, row by row.
        Self::from_bits(0o456_307_210 >> (3 * (3 * dy.signum() + dx.signum() + 4)))
    }

    /// What one step adds to `x` and to `y`: -1, 0 or 1.
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        // Each offset plus one, a hex digit for each direction: a table that fits a register.
        let shift = self as u32 * 4;
        (((0x0012_2210 >> shift) & 3) as i16 - 1, ((0x1222_1000 >> shift) & 3) as i16 - 1)
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as u32 + 4)
    }

    /// Whether a step changes both `x` and `y`.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 1 == 0
    }

    /// What one step costs on a grid of squares.
    #[inline]
    pub const fn cost(self) -> Cost {
        if self.is_diagonal() { Cost::DIAGONAL } else { Cost::STRAIGHT }
    }
}

/// A position in the level, in 256ths of a unit. It takes 8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Point {
    /// Eastward, with 8 fraction bits.
    pub x: i32,
    /// Southward, with 8 fraction bits.
    pub y: i32,
}

impl Point {
    /// One whole unit: a cell, a pixel or a metre, as the game likes.
    pub const UNIT: i32 = 256;

    /// The point at so many whole units.
    #[inline]
    pub const fn from_units(x: i16, y: i16) -> Self {
        Self { x: x as i32 * Self::UNIT, y: y as i32 * Self::UNIT }
    }

    /// The cell that it lies in, where a cell is one unit wide. West or north of the map, that is
    /// a cell off every map.
    #[inline]
    pub const fn cell(self) -> Cell {
        const fn whole(at: i32) -> u16 {
            if at as u32 >> 24 == 0 { (at >> 8) as u16 } else { u16::MAX }
        }
        Cell::new(whole(self.x), whole(self.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_have_three_distances_and_sort_row_by_row() {
        let (a, b, far) = (Cell::new(7, 1), Cell::new(3, 4), Cell::new(u16::MAX, u16::MAX));
        assert_eq!((a.manhattan(b), a.chebyshev(b), a.distance_squared(b)), (7, 4, 25));
        assert_eq!(a.distance_squared(far), u32::MAX);
        assert!(a < b && b < Cell::new(4, 4));
    }

    #[test]
    fn costs_stop_at_zero_and_at_the_most() {
        let mut cost = [Cost(5), Cost::from_steps(2)].into_iter().sum::<Cost>();
        cost -= Cost(4);
        cost += Cost(2);
        assert_eq!((cost, cost - Cost(28)), (Cost(27), Cost(0)));
        assert_eq!(
            [Cost::MAX + Cost(u32::MAX), cost * u32::MAX, Cost::from_steps(1 << 28)],
            [Cost::MAX; 3]
        );
    }

    #[test]
    fn directions_run_clockwise_from_the_north_west() {
        let offsets = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];
        assert_eq!(Direction::ALL.map(Direction::offset), offsets);
        for direction in Direction::ALL {
            let (dx, dy) = direction.offset();
            assert_eq!(direction.opposite().offset(), (-dx, -dy));
            let (cell, far) = (Cell::new(5, 5), Cell::new(5, 5).moved(direction, 2));
            assert_eq!(cell.direction_to(cell.neighbour(direction)), Some(direction));
            assert_eq!((cell.direction_to(far), cell.direction_to(cell)), (None, None));
            assert_eq!(direction.is_diagonal(), dx != 0 && dy != 0);
        }
    }
}
