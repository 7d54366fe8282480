//! Line of sight: walks every cell that a segment touches (Amanatides and Woo, 1987), in integers.

mod hexagons;

use core::task::{Poll, ready};

use budget_core::Budget;

use crate::geometry::{Cell, Point};
use crate::space::{Corners, Grid, Moves, Price, Surface, look_up};

/// What one cell costs on a Cortex-M0+, apart from looking it up.
const CELL_CREDITS: u32 = 110;

/// What putting a cell to a terrain's rules adds, apart from the rules themselves.
const RULES_CREDITS: u32 = 50;

/// Three cells that cost more than this to read are too much for one piece.
const DEAR_CELL_CREDITS: u16 = 800;

/// Asks whether the straight line between two points stays in open cells, a cell a piece. It takes
/// 28 bytes.
///
/// Through the very corner of a cell it follows the grid's rule for diagonal steps; with four moves,
/// both sides must be open. The answer is the same in either direction. On hexagons the line joins the centres of the two
/// points' cells, and where it runs along their sides it may keep to its left or to its right.
///
/// ```
/// use nav_core::smooth::Sight;
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(b"..#.\
///                            ....", 4, |&tile| tile != b'#');
/// let sees = |x, y| Sight::is_clear(&level, Cell::new(0, 0).centre(), Cell::new(x, y).centre());
/// assert!(sees(2, 1) && !sees(3, 0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sight {
    answer: Option<bool>,
    stage: Stage,
    /// Whether the last cell may be solid.
    sees_walls: bool,
    /// On hexagons, a bit for each side of the line that is blocked.
    blocked: u8,
    at: Cell,
    end: Cell,
    /// What a step along each axis adds to the cell.
    step: (u16, u16),
    /// Negative if the line next crosses into another column, and positive if into another row.
    lead: i32,
    /// What each kind of step adds to that.
    lead_step: (i32, i32),
}

/// What is known of the cell that it is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    First,
    /// The line came from another column, from another row, or through a corner.
    Across,
    Down,
    Aslant,
    /// It is open, and the line leaves it through a corner. On a dear view, that is a piece of its own.
    AtCorner,
}

impl Sight {
    /// A job whose answer is no. It is all zeros, so a `static` one takes no flash.
    pub const BLOCKED: Self = Self {
        answer: Some(false),
        stage: Stage::First,
        sees_walls: false,
        blocked: 0,
        at: Cell::new(0, 0),
        end: Cell::new(0, 0),
        step: (0, 0),
        lead: 0,
        lead_step: (0, 0),
    };

    /// A job that has not looked at anything yet.
    pub const fn new(from: Point, to: Point) -> Self {
        /// The step, the length, and how far off the first crossing is.
        const fn axis(from: i32, to: i32) -> (u16, i32, i32) {
            let (length, inside) = (from.abs_diff(to) as i32, from & (Point::UNIT - 1));
            if to < from { (u16::MAX, length, inside) } else { (1, length, Point::UNIT - inside) }
        }
        let ((step_x, dx, to_column), (step_y, dy, to_row)) =
            (axis(from.x, to.x), axis(from.y, to.y));
        Self {
            answer: None,
            stage: Stage::First,
            sees_walls: false,
            blocked: 0,
            at: from.cell(),
            end: to.cell(),
            step: (step_x, step_y),
            // These wrap only for a line longer than any level.
            lead: to_column.wrapping_mul(dy).wrapping_sub(to_row.wrapping_mul(dx)),
            lead_step: (dy.wrapping_mul(Point::UNIT), dx.wrapping_mul(-Point::UNIT)),
        }
    }

    /// The same for a target that may be solid.
    pub(crate) const fn onto(from: Point, to: Point) -> Self {
        Self { sees_walls: true, ..Self::new(from, to) }
    }

    /// The answer in one call.
    pub fn is_clear(grid: &impl Grid, from: Point, to: Point) -> bool {
        let mut sight = Self::new(from, to);
        budget_core::finish(|budget| sight.step_open(grid, budget))
    }

    /// Looks to the end in one call.
    pub fn finish(&mut self, grid: &impl Grid) -> bool {
        budget_core::finish(|budget| self.step(grid, budget))
    }

    /// Looks while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step(&mut self, grid: &impl Grid, budget: &mut Budget) -> Poll<bool> {
        loop {
            let is_clear = ready!(self.step_open(grid, budget));
            if is_clear || !self.sees_walls || grid.stagger().is_some() {
                return Poll::Ready(is_clear);
            }
            self.answer = self.meet_wall(grid, budget);
            self.sees_walls = self.answer.is_none();
        }
    }

    /// The same for a line that must end in an open cell, with none of the code for seeing walls.
    pub(crate) fn step_open(&mut self, grid: &impl Grid, budget: &mut Budget) -> Poll<bool> {
        self.step_where(grid, 0, (|_| true, |_, _| true), budget)
    }

    /// The same for a walk, which also keeps to one-way steps and enters no cell where a straight step costs
    /// more than `dearest`.
    pub(crate) fn step_on<S: Surface>(
        &mut self,
        level: &S,
        dearest: u32,
        budget: &mut Budget,
    ) -> Poll<bool> {
        let may_enter = |cell| level.entry_cost(cell) <= dearest;
        let allows = |from: Cell, to: Cell| {
            !S::Rules::HAS_ONE_WAY
                || from.direction_to(to).is_none_or(|way| level.rules().allows(from, way))
        };
        let credits = RULES_CREDITS + level.rule_credits();
        match S::Rules::IS_PLAIN {
            true => self.step_open(level.cells(), budget),
            false => self.step_where(level.cells(), credits, (may_enter, allows), budget),
        }
    }

    /// `may_enter` is asked about each open cell after the first, and `allows` about each move. They cost so many credits.
    fn step_where(
        &mut self,
        grid: &impl Grid,
        credits: u32,
        (may_enter, allows): (impl Fn(Cell) -> bool, impl Fn(Cell, Cell) -> bool),
        budget: &mut Budget,
    ) -> Poll<bool> {
        if let Some(answer) = self.answer {
            return Poll::Ready(answer);
        } else if let Some(stagger) = grid.stagger() {
            return self.cross_hexagons(grid, stagger, budget).map(|it| *self.answer.insert(it));
        }
        let is_dear = grid.is_open_credits() > DEAR_CELL_CREDITS;
        while budget.has_credit() {
            let from = self.at;
            if !is_dear || self.stage != Stage::AtCorner {
                let (is_open, reading) = grid.probe(from);
                let _ = budget.spend(reading.wrapping_add(CELL_CREDITS + credits));
                let is_open = is_open && (self.stage == Stage::First || may_enter(from));
                if !is_open || from == self.end {
                    return Poll::Ready(*self.answer.insert(is_open));
                }
            }
            let (has_columns, has_rows) = (from.x != self.end.x, from.y != self.end.y);
            let across = has_columns && (self.lead <= 0 || !has_rows);
            let down = has_rows && (self.lead >= 0 || !has_columns);
            if across && down && is_dear && self.stage != Stage::AtCorner {
                self.stage = Stage::AtCorner;
                continue;
            }
            self.stage = Stage::Down;
            if across {
                self.stage = if down { Stage::Aslant } else { Stage::Across };
                self.at.x = from.x.wrapping_add(self.step.0);
                self.lead = self.lead.wrapping_add(self.lead_step.0);
            }
            if down {
                self.at.y = from.y.wrapping_add(self.step.1);
                self.lead = self.lead.wrapping_add(self.lead_step.1);
            }
            if across && down && !passes_corner(grid, [from, self.at], budget)
                || !allows(from, self.at)
            {
                return Poll::Ready(*self.answer.insert(false));
            }
        }
        Poll::Pending
    }

    /// The line has been stopped. If it has just come to the row or the column of a solid end, it goes on along the front
    /// of that, and there is no answer yet.
    #[inline(never)]
    fn meet_wall(&mut self, grid: &impl Grid, budget: &mut Budget) -> Option<bool> {
        let Self { at, end, step: (across, down), .. } = *self;
        let [has_crossed, has_descended] =
            [Stage::Across, Stage::Down].map(|it| self.stage == it || self.stage == Stage::Aslant);
        let is_level = has_descended && at.y == end.y || has_crossed && at.x == end.x;
        let is_wall = is_level && grid.contains(end) && !look_up(grid, end, budget);
        if !is_wall || at == end {
            return Some(is_wall);
        }
        self.at.x = at.x.wrapping_sub(if has_crossed { across } else { 0 });
        self.at.y = at.y.wrapping_sub(if has_descended { down } else { 0 });
        self.end =
            if at.y == end.y { Cell { y: self.at.y, ..end } } else { Cell { x: self.at.x, ..end } };
        self.stage = Stage::First;
        None
    }
}

fn passes_corner(grid: &impl Grid, [from, to]: [Cell; 2], budget: &mut Budget) -> bool {
    let needed = match grid.moves() {
        Moves::Eight(Corners::Always) => return true,
        Moves::Eight(Corners::OneOpen) => 1,
        Moves::Eight(Corners::Never) | Moves::Four => 2,
    };
    budget.charge(60);
    let mut is_open = |x, y| u8::from(look_up(grid, Cell::new(x, y), budget));
    is_open(to.x, from.y) + is_open(from.x, to.y) >= needed
}
