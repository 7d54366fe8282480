//! Tracing round obstacles, with no search and no map (Lumelsky and Stepanov, 1987).

use crate::geometry::{Cell, Direction};
use crate::search::{SearchError, check_squares};
use crate::space::Grid;

/// Heads for a goal along rows and columns. At a wall it follows that until it is nearer than where it
/// met it. It arrives whenever it can, though seldom by the shortest way, in 16 bytes.
///
/// ```
/// use nav_core::motion::WallFollower;
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b".#.\
///                            ...", 3, |&tile| tile != b'#');
/// let (mut rat, cheese) = (Cell::new(0, 0), Cell::new(2, 0));
/// let mut trace = WallFollower::new(cheese, 7);
/// while rat != cheese {
///     rat = trace.next(&level, rat)?;
/// }
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WallFollower {
    goal: Cell,
    seed: u32,
    wall: Option<Wall>,
}

#[derive(Clone, Copy, Debug)]
struct Wall {
    /// Where it was met, and the first step along it.
    met: Cell,
    first: Option<Direction>,
    heading: Direction,
    /// Eighths of a turn towards the wall.
    hand: u8,
}

impl WallFollower {
    /// The seed decides which way round each obstacle it goes.
    pub const fn new(goal: Cell, seed: u32) -> Self {
        Self { goal, seed, wall: None }
    }

    /// The cell to step to from the last that it gave, in at most six looks at the grid. `NoPath` once
    /// it has been all round an obstacle. If the level changes, begin a new trace.
    pub fn next(&mut self, grid: &impl Grid, at: Cell) -> Result<Cell, SearchError> {
        check_squares(grid)?;
        let goal = self.goal;
        let gap = |cell: Cell| cell.manhattan(goal);
        if at == goal {
            return Ok(at);
        }
        let turned =
            |way: Direction, eighths: u8| Direction::from_bits(way as u32 + u32::from(eighths));
        let mut wall = match self.wall.take().filter(|wall| gap(at) >= gap(wall.met)) {
            Some(wall) => wall,
            None => {
                let (dx, dy) =
                    (i32::from(goal.x) - i32::from(at.x), i32::from(goal.y) - i32::from(at.y));
                let way = if dx.abs() >= dy.abs() {
                    Direction::towards(dx, 0)
                } else {
                    Direction::towards(0, dy)
                };
                if grid.is_open(at.neighbour(way)) {
                    return Ok(at.neighbour(way));
                }
                let hand = 2 + 4 * budget_core::random::draw(2, &mut self.seed) as u8;
                Wall { met: at, first: None, heading: turned(way, 8 - hand), hand }
            }
        };
        let ways =
            [wall.hand, 0, 8 - wall.hand % 8, 4].map(|eighths| turned(wall.heading, eighths));
        let way = ways.into_iter().find(|&way| grid.is_open(at.neighbour(way)));
        wall.heading =
            way.filter(|_| (at, way) != (wall.met, wall.first)).ok_or(SearchError::NoPath)?;
        self.wall = Some(Wall { first: wall.first.or(way), ..wall });
        Ok(at.neighbour(wall.heading))
    }
}
