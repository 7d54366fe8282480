//! The subgoals of a level, and which of them each cell sees.
//!
//! They are the cells at the outer corners of walls and doors, and before those the *portals*: each cell of a door, and
//! each end of a diagonal step that a door can forbid without shutting either end. With any doors shut, a shortest path
//! is then made of hops between subgoals that see each other with every door open. Only a single diagonal step
//! between two portals needs checking at run time.

use std::collections::BTreeMap;

use nav_core::{Cell, Direction, Grid, Labels};

use crate::Level;

const DIAGONALS: [Direction; 4] =
    [Direction::NorthWest, Direction::NorthEast, Direction::SouthEast, Direction::SouthWest];

/// How many steps can be taken from each cell in each direction.
struct Clearances(Vec<[u16; 8]>);

pub(super) struct Subgoals<'a> {
    pub(super) level: &'a Level,
    pub(super) cells: Vec<Cell>,
    /// Which way each one's corner lies.
    pub(super) corners: Vec<Direction>,
    /// The door of each portal, if it is in one. Where doors overlap, each part counts as a door of its own.
    pub(super) doors: Vec<Option<usize>>,
    numbers: Vec<Option<u32>>,
    /// Up to and onto a subgoal; and a portal.
    to_subgoal: Clearances,
    to_portal: Clearances,
}

/// What can be reached from a cell at the octile distance, with no subgoal between.
#[derive(Default)]
pub(super) struct View {
    pub(super) subgoals: Vec<usize>,
    /// How many rows or columns off the farthest such cell is.
    pub(super) reach: u16,
}

pub(super) fn octile(from: Cell, to: Cell) -> u32 {
    let (columns, rows) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    12 * columns.max(rows) + 5 * columns.min(rows)
}

fn sides(diagonal: Direction) -> [Direction; 2] {
    [7, 1].map(|turn| Direction::ALL[(diagonal as usize + turn) % 8])
}

fn moved(cell: Cell, way: Direction, steps: u16) -> Cell {
    let along = |at: u16, by: i16| at.wrapping_add_signed(by * steps as i16);
    Cell::new(along(cell.x, way.offset().0), along(cell.y, way.offset().1))
}

fn index(level: &Level, cell: Cell) -> usize {
    usize::from(cell.y) * usize::from(level.width()) + usize::from(cell.x)
}

impl Clearances {
    fn new(level: &Level, stops: impl Fn(usize) -> bool) -> Self {
        let cells = Vec::from_iter(
            level.open_cells().map(|it| (it, level.moves().allowed(level.neighbours(it)))),
        );
        let mut steps = vec![[0; 8]; level.tiles().len()];
        let mut count = |&(cell, allowed): &(Cell, u8), ways: [usize; 4]| {
            for way in ways.into_iter().filter(|way| allowed >> way & 1 == 1) {
                let next = index(level, cell.neighbour(Direction::ALL[way]));
                steps[index(level, cell)][way] = 1 + if stops(next) { 0 } else { steps[next][way] };
            }
        };
        // Those that lead to an earlier cell, and then to a later one.
        cells.iter().for_each(|it| count(it, [7, 0, 1, 2]));
        cells.iter().rev().for_each(|it| count(it, [3, 4, 5, 6]));
        Self(steps)
    }
}

/// The subgoals before anything is worked out from them, so that a level with too many is refused at once.
pub(super) struct Census {
    cells: Vec<(Cell, Direction)>,
    doors: Vec<Option<usize>>,
    numbers: Vec<Option<u32>>,
}

impl Census {
    pub(super) fn new(level: &Level) -> Self {
        let mut memberships = BTreeMap::<(u16, u16), Vec<usize>>::new();
        for (door, cells) in level.doors().enumerate() {
            for cell in cells.iter().filter(|&&cell| level.is_open(cell)) {
                memberships.entry((cell.y, cell.x)).or_default().push(door);
            }
        }
        let mut parts = BTreeMap::<Vec<usize>, Vec<Cell>>::new();
        for ((y, x), doors) in memberships {
            parts.entry(doors).or_default().push(Cell::new(x, y));
        }
        let mut census =
            Self { cells: vec![], doors: vec![], numbers: vec![None; level.tiles().len()] };
        for (door, cells) in parts.into_values().enumerate() {
            cells.into_iter().for_each(|cell| census.add(level, cell, Direction::North));
            census.doors.resize(census.cells.len(), Some(door));
        }
        let in_doors = Vec::from_iter(census.cells.iter().map(|it| it.0));
        for cell in in_doors.into_iter().flat_map(|it| Direction::ALL.map(|way| it.neighbour(way)))
        {
            if level.is_open(cell)
                && DIAGONALS.iter().any(|&way| census.is_conditional(level, cell, way))
            {
                census.add(level, cell, Direction::North);
            }
        }
        census.doors.resize(census.cells.len(), None);
        for cell in level.open_cells() {
            if let Some(way) = DIAGONALS.into_iter().find(|&way| census.is_corner(level, cell, way))
            {
                census.add(level, cell, way);
            }
        }
        census
    }

    pub(super) fn subgoals(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn portals(&self) -> usize {
        self.doors.len()
    }

    fn add(&mut self, level: &Level, cell: Cell, corner: Direction) {
        self.numbers[index(level, cell)].get_or_insert_with(|| {
            self.cells.push((cell, corner));
            self.cells.len() as u32 - 1
        });
    }

    fn door_at(&self, level: &Level, cell: Cell) -> Option<usize> {
        *self.doors.get(self.numbers[level.index(cell)?]? as usize)?
    }

    /// Whether a diagonal step passes a door that neither of its ends is in.
    fn is_conditional(&self, level: &Level, from: Cell, way: Direction) -> bool {
        let (ends, sides) = ([from, from.neighbour(way)], sides(way).map(|it| from.neighbour(it)));
        let is_apart = |door| !ends.iter().any(|&end| self.door_at(level, end) == Some(door));
        ends.iter().chain(&sides).all(|&it| level.is_open(it))
            && sides.iter().any(|&side| self.door_at(level, side).is_some_and(is_apart))
    }

    /// Whether the next cell along a diagonal can be solid while the two beside it are open.
    fn is_corner(&self, level: &Level, cell: Cell, way: Direction) -> bool {
        let (corner, sides) = (cell.neighbour(way), sides(way).map(|it| cell.neighbour(it)));
        let shuts_alone = |door| !sides.iter().any(|&side| self.door_at(level, side) == Some(door));
        (!level.is_open(corner) || self.door_at(level, corner).is_some_and(shuts_alone))
            && sides.iter().all(|&side| level.is_open(side))
    }
}

impl<'a> Subgoals<'a> {
    pub(super) fn new(level: &'a Level, Census { cells, doors, numbers }: Census) -> Self {
        let (to_subgoal, to_portal) = rayon::join(
            || Clearances::new(level, |at| numbers[at].is_some()),
            || {
                Clearances::new(level, |at| {
                    numbers[at].is_some_and(|it| (it as usize) < doors.len())
                })
            },
        );
        let (cells, corners) = cells.into_iter().unzip();
        Self { level, cells, corners, doors, numbers, to_subgoal, to_portal }
    }

    pub(super) fn portals(&self) -> usize {
        self.doors.len()
    }

    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        self.numbers[index(self.level, cell)].map(|it| it as usize)
    }

    pub(super) fn portal_at(&self, cell: Cell) -> Option<usize> {
        self.at(cell).filter(|&it| it < self.portals())
    }

    /// The byte that stands for each portal's door.
    pub(super) fn door_bytes(&self) -> impl Iterator<Item = u8> {
        self.doors.iter().map(|door| door.map_or(Labels::NO_DOOR, |it| it as u8))
    }

    /// Whether two subgoals are portals one diagonal step apart. Such a link is kept out of the graph.
    pub(super) fn is_conditional(&self, from: usize, to: usize) -> bool {
        from.max(to) < self.portals()
            && self.cells[from].direction_to(self.cells[to]).is_some_and(Direction::is_diagonal)
    }

    pub(super) fn view(&self, from: Cell) -> View {
        let mut view = View::default();
        // How many cells lie clear of subgoals, of at most so many. One that ends them is seen.
        let mut look = |from: Cell, way: Direction, most: u16| {
            let steps = self.to_subgoal.0[index(self.level, from)][way as usize];
            let seen =
                (1..=most).contains(&steps).then(|| self.at(moved(from, way, steps))).flatten();
            view.subgoals.extend(seen);
            (steps - u16::from(seen.is_some())).min(most)
        };
        let clear = Direction::ALL.map(|way| look(from, way, u16::MAX));
        let mut reach = clear.into_iter().max().unwrap_or(0);
        for (diagonal, side) in
            DIAGONALS.into_iter().flat_map(|it| sides(it).map(|side| (it, side)))
        {
            let mut most = clear[side as usize];
            for steps in 1..=clear[diagonal as usize] {
                most = look(moved(from, diagonal, steps), side, most);
                reach = reach.max(steps + most);
            }
        }
        View { reach, ..view }
    }

    /// Whether the diagonal leg and then the straight one are open, with no portal before the end.
    pub(super) fn is_hop(&self, from: Cell, to: Cell) -> bool {
        let toward = |at: Cell| {
            let offset = (
                (i32::from(to.x) - i32::from(at.x)).signum() as i16,
                (i32::from(to.y) - i32::from(at.y)).signum() as i16,
            );
            at.direction_to(Cell::new(
                at.x.wrapping_add_signed(offset.0),
                at.y.wrapping_add_signed(offset.1),
            ))
        };
        let mut at = from;
        while let Some(way) = toward(at) {
            let (columns, rows) = (at.x.abs_diff(to.x), at.y.abs_diff(to.y));
            let steps = if way.is_diagonal() { columns.min(rows) } else { columns + rows };
            if self.to_portal.0[index(self.level, at)][way as usize] < steps
                || at != from && self.portal_at(at).is_some()
            {
                return false;
            }
            at = moved(at, way, steps);
        }
        true
    }
}
