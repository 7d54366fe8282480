//! One agent to a tile.
//!
//! Once in each *beat*, which is as long as the fastest agent's step, every agent chooses its next tile. That is only advice.
//! An agent sets off when it has ended its last step and the way is clear, and if it has not by the next beat, it chooses
//! again. So they never collide, whatever the budget, their speeds, or the game's orders.
//!
//! | File | Job |
//! |---|---|
//! | `floor` | Who holds each tile, and who has claimed it |
//! | `walking` | When a step may begin |
//! | `round` | Whose turn it is to choose |
//! | `choosing` | Priority inheritance with backtracking (Okumura and others, 2019) |
//! | `swap` | When to back out of a corridor with another in tow (Okumura, 2023) |
//! | `guide` | The way that each would go if it were alone |

mod choosing;
mod floor;
mod guide;
mod round;
mod swap;
mod walking;

use budget_core::Budget;

use self::floor::Floor;
use self::guide::{Fields, Guide, Slope};
use super::{AgentHandle, Crowd, Sharing};
use crate::geometry::Cell;
use crate::navigator::Offer;
use crate::pathfind::Pathfinder;
use crate::route::{Path, Stride};
use crate::search::bare::Leads;
use crate::search::{Field, FieldValue};
use crate::space::Surface;
use crate::storage::Storage;

/// Each agent holds one tile of a level that is at most `WIDTH` × `HEIGHT`, and glides to the next. It takes 2 bytes a tile
/// and 40 an agent, for up to 16,383 agents.
///
/// With a `SIDE` of 2 to 4, each holds so many tiles a side, from its own to the east and south. Lend such a crowd a
/// [`Wide`](crate::Wide) level.
///
/// ```
/// use nav_core::crowd::Tiles;
/// use nav_core::{Budget, Cell, Crowd, Destination, GridSearch, Habits, Path, TileMap};
///
/// let level = TileMap::new(b"#.###\
///                            .....", 5, |&tile| tile != b'#');
/// let mut crowd = Crowd::<_, 2, Path<16>, Tiles<5, 2>>::new(GridSearch::<10, 8>::new());
/// let (west, east) = (Cell::new(0, 1), Cell::new(4, 1));
/// let guards = [crowd.add(west.centre(), Habits::new(32))?, crowd.add(east.centre(), Habits::new(32))?];
/// crowd.go(guards[0], Destination::At(east.centre()))?;
/// crowd.go(guards[1], Destination::At(west.centre()))?;
/// (0..200).for_each(|_| crowd.update(&level, &mut Budget::new(20_000)));
/// assert_eq!([crowd.occupant(east), crowd.occupant(west)], guards.map(Some));
/// # Ok::<(), nav_core::crowd::CrowdError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tiles<const WIDTH: usize, const HEIGHT: usize, const SIDE: u16 = 1>;

impl<const WIDTH: usize, const HEIGHT: usize, const SIDE: u16> Sharing
    for Tiles<WIDTH, HEIGHT, SIDE>
{
    type Space<const AGENTS: usize, M: Storage> = Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>;
}

impl<
    S,
    const AGENTS: usize,
    const LEGS: usize,
    const WIDTH: usize,
    const HEIGHT: usize,
    const SIDE: u16,
    M: Storage,
> Crowd<S, AGENTS, Path<LEGS>, Tiles<WIDTH, HEIGHT, SIDE>, M>
{
    /// Moves every agent on by a frame, and chooses tiles and routes. Call it once a frame.
    ///
    /// Steps that are under way always go on, and are charged to `budget`. All else keeps within what is left, and two pieces.
    pub fn update<W: Surface>(&mut self, world: &W, budget: &mut Budget)
    where
        S: Pathfinder<W, Part = Stride>,
    {
        self.update_with_offers(world, &[], budget);
    }

    /// The same for agents whose [`Destination`](crate::Destination) is among offers.
    pub fn update_with_offers<W: Surface>(
        &mut self,
        world: &W,
        offers: &[Offer],
        budget: &mut Budget,
    ) where
        S: Pathfinder<W, Part = Stride>,
    {
        self.space.walk(&mut self.journeys, world, budget);
        self.begin_frame(world, budget);
        let has_followed = self.space.round.begin_frame();
        budget.at_least_one_piece(|budget| {
            // Tiles and routes take turns to come first, so that neither starves the other.
            for is_routing in
                if self.frame.is_multiple_of(2) { [false, true] } else { [true, false] }
            {
                if is_routing && !self.router.is_idle() {
                    let has_table = S::IS_TABLE;
                    let _ = self.router.serve(
                        (world, offers),
                        &mut self.journeys,
                        budget,
                        |_, journey| {
                            if has_table {
                                journey.prefer_table();
                            }
                            journey
                        },
                    );
                } else if !is_routing && !has_followed {
                    self.choose(world, &|_| None, budget);
                }
            }
        });
    }

    /// Steers each agent that was sent to [`Destination::Field`](crate::Destination::Field) by this field. Call it once a
    /// frame, before [`update`](Self::update) and with the same world. Every agent's next tile is then chosen here, on this
    /// budget and one piece.
    pub fn follow<W: Surface, T: FieldValue, const CELLS: usize, const OPEN: usize>(
        &mut self,
        world: &W,
        field: &Field<T, CELLS, OPEN>,
        budget: &mut Budget,
    ) where
        S: Pathfinder<W, Part = Stride>,
    {
        self.follow_each(world, |_| field, budget);
    }

    /// The same with a field for each agent, by its [index](AgentHandle::index).
    pub fn follow_each<'a, W: Surface, T: FieldValue + 'a, const CELLS: usize, const OPEN: usize>(
        &mut self,
        world: &W,
        field_of: impl Fn(usize) -> &'a Field<T, CELLS, OPEN>,
        budget: &mut Budget,
    ) where
        S: Pathfinder<W, Part = Stride>,
    {
        self.follow_fields(world, &|index| Some(field_of(index) as &dyn Slope<W>), budget);
    }

    /// For `thimble-capi`, and not API.
    #[doc(hidden)]
    pub fn follow_leads<W: Surface>(&mut self, world: &W, leads: &Leads, budget: &mut Budget)
    where
        S: Pathfinder<W, Part = Stride>,
    {
        self.follow_fields(world, &|_| Some(leads), budget);
    }

    #[inline(always)]
    fn follow_fields<'a, W: Surface>(
        &mut self,
        world: &'a W,
        fields: Fields<'a, W>,
        budget: &mut Budget,
    ) where
        S: Pathfinder<W, Part = Stride>,
    {
        self.space.round.has_followed = true;
        budget.at_least_one_piece(|budget| self.choose(world, fields, budget));
    }

    /// The agent that stands on a tile, is stepping onto it, or has not yet stepped off.
    pub fn occupant(&self, tile: Cell) -> Option<AgentHandle> {
        let index = self.space.occupant(tile)?;
        Some(AgentHandle { index, serial: *self.serials.get(index)? })
    }

    /// For `thimble-capi`, and not API.
    #[doc(hidden)]
    pub fn has_tile(&self, tile: Cell) -> bool {
        self.space.marks.contains(tile)
    }

    #[inline(never)]
    fn choose<'a, W: Surface>(&mut self, world: &'a W, fields: Fields<'a, W>, budget: &mut Budget)
    where
        S: Pathfinder<W, Part = Stride>,
    {
        let guide =
            &mut Guide { world, fields, journeys: &mut self.journeys, router: &mut self.router };
        self.space.choose(guide, budget);
    }
}
