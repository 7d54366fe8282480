//! What an agent asks of any level as it moves.

mod band;
mod cells;
mod mesh;
mod side_view;

use core::task::Poll;

use budget_core::Budget;

pub use self::band::Band;
use crate::geometry::{Cell, Cost, Direction, Point, Stagger};
use crate::space::{LinkKind, Move};

/// What a look off cells may spend. It may begin one more piece, and a piece on a mesh takes up to 3,000 credits.
const LOOK_CREDITS: u32 = 2_000;

/// A view whose step takes longer than this to check is read only once in a piece.
pub(crate) const DEAR_CREDITS: u32 = 1_500;

/// What beginning a look costs on a Cortex-M0+, rounded up.
const BEGIN_CREDITS: u32 = 420;

/// How a ground is laid out, which decides where its routes begin and end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum GroundKind {
    /// Cells seen from above. An agent can walk anywhere within one.
    Cells,
    /// Cells seen from the side.
    SideView,
    /// No cells: a route joins the very points that were asked for.
    Plane,
}

/// What an agent needs to know of a level to move on it. Every world of a [`Pathfinder`](super::Pathfinder) is
/// one; of a mesh, it is floor 0.
///
/// ```
/// use nav_core::{Budget, Cell, Ground, Terrain, TileMap};
///
/// let level = TileMap::new(b".~.", 3, |&tile| tile != b'#');
/// let cat = Terrain::new(&level).with_weights(1, |cell| if cell.x == 1 { 9 } else { 1 });
/// let (from, to, budget) = (Cell::new(0, 0).centre(), Cell::new(2, 0).centre(), &mut Budget::new(0));
/// assert!(level.allows_shortcut(from, to, budget) && !cat.allows_shortcut(from, to, budget));
/// ```
#[diagnostic::on_unimplemented(
    message = "agents cannot move on `{Self}`",
    label = "not a world",
    note = "pass one `&` to a grid, a `Terrain`, a `NavMesh`, a `Roadmap`, a `SideView`, or `(&level, &table)`",
    note = "for doors, pass `&overlay.on(&level)`"
)]
pub trait Ground {
    #[doc(hidden)]
    const KIND: GroundKind = GroundKind::Plane;

    /// Whether an agent can be here.
    fn can_stand(&self, at: Point) -> bool;

    /// Whether walking straight is allowed, and no dearer than any route. Among cells the line keeps half a cell
    /// from walls, as a route does. It is one piece of work, which is done and charged for whether or not any
    /// credit is left; so for a long way, the answer is no.
    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool;

    /// Where a move of less than a unit ends, sliding along whatever stops it.
    fn slide(&self, from: Point, to: Point) -> Point;

    /// No route between the two points costs less.
    fn lower_bound(&self, from: Point, to: Point) -> Cost;

    /// Whether a route that was planned earlier can still be followed from one point to the next. A walk is at
    /// most a unit along each axis. It is charged for whether or not any credit is left.
    fn allows_move(&self, from: Point, step: Move, budget: &mut Budget) -> bool {
        let _ = from;
        budget.charge(BEGIN_CREDITS);
        step.kind != LinkKind::Walk || self.can_stand(step.to)
    }

    /// `allows_move`, from the middle of a cell to that of the next.
    #[doc(hidden)]
    fn allows_step(&self, from: Cell, way: Direction, budget: &mut Budget) -> bool {
        self.allows_move(from.centre(), Move::walk(from.neighbour(way).centre()), budget)
    }

    /// What either costs at most.
    #[doc(hidden)]
    fn move_credits(&self) -> u32 {
        BEGIN_CREDITS
    }

    /// A number that changes when a door opens or shuts, and is zero while none has.
    fn revision(&self) -> u16 {
        0
    }

    /// Whether nothing about it can change unless its revision does.
    #[doc(hidden)]
    fn is_fixed(&self) -> bool {
        false
    }

    /// Whether an agent may move along only one axis at a time.
    #[doc(hidden)]
    fn is_four_way(&self) -> bool {
        false
    }

    /// Their layout, if its cells are hexagons. An agent then keeps to steps, which are all of one length.
    #[doc(hidden)]
    #[inline(always)]
    fn hexagons(&self) -> Option<Stagger> {
        None
    }

    /// A call on hexagons does not build.
    #[doc(hidden)]
    #[inline(always)]
    fn refuse_hexagons(&self) {}

    /// Whether it has weights, one-way steps or teleporters, which its bare grid does not show.
    #[doc(hidden)]
    fn has_rules(&self) -> bool {
        false
    }

    /// `allows_shortcut` among cells, for any distance.
    #[doc(hidden)]
    fn look_along(&self, _: &mut Band, _: &mut Budget) -> Poll<bool> {
        Poll::Ready(false)
    }

    /// Among cells: those round one that a round body need not keep clear of.
    #[doc(hidden)]
    fn open_ring(&self, _: Cell, _: &mut Budget) -> u8 {
        u8::MAX
    }

    /// On a mesh: the polygon under a point, if that can be found within the budget.
    #[doc(hidden)]
    fn locate(&self, _: Point, _: &mut Budget) -> Option<u32> {
        None
    }

    /// On a mesh: the polygon in which a short move from another ends. It is charged for whether or not any credit is left.
    #[doc(hidden)]
    fn cast(&self, _polygon: u32, _ends: [Point; 2], _: &mut Budget) -> Result<u32, Obstruction> {
        Err(Obstruction::Unknown)
    }
}

/// What stops a move on a mesh.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Obstruction {
    /// It runs this way, with the mesh on its left.
    Wall(Point),
    /// There was too much to look through.
    Unknown,
}

/// What one piece may spend before it starts no more checks, so that the last of those ends within 5,000 credits.
#[inline]
pub(crate) fn piece_credits(ground: &impl Ground) -> u32 {
    4_000_u32.saturating_sub(ground.move_credits()).max(1_000)
}

/// Whether an agent can be at a point of one of its routes. Unlike `can_stand`, it is charged for.
pub(crate) fn is_free(ground: &impl Ground, at: Point, budget: &mut Budget) -> bool {
    ground.allows_move(at, Move::new(at, LinkKind::Teleport), budget)
}
