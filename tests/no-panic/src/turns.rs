//! `nav-core`'s hexagons, fields of view and turns.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use nav_core::geometry::Diamonds;
use nav_core::smooth::Sight;
use nav_core::space::{CellSet, Overlaid, WeightMap};
use nav_core::tactics::{FieldOfView, Viewpoint, Vision};
use nav_core::turns::{
    Battle, Passage, Prospect, Reach, Strikes, Tactician, Tactics, Threat, Unit, reach_cells,
};
use nav_core::{BakedGrid, Cell, Cost, Grid, Hexagons, Stagger, TileMap, WeightedGrid};

use crate::space::{Anything, Tiles, grid, reversible};
use crate::{any, copy, keep, own};

pub type Hexes = Hexagons<BakedGrid<'static>>;
type Weights = WeightMap<fn(Cell) -> Option<u8>>;

impl Battle for Anything {
    fn unit_count(&self) -> usize {
        any()
    }

    fn unit(&self, _: usize) -> Option<Unit> {
        any()
    }

    fn passage(&self, _: usize, _: Cell) -> Passage {
        any()
    }
}

impl Tactics for Anything {
    fn score(&self, _: &Prospect) -> Option<i32> {
        any()
    }

    fn terrain_cost(&self, _: usize, _: Cell) -> Option<u8> {
        any()
    }
}

pub fn call_everything() {
    let costs = any::<&[Cost]>().iter().copied();
    call!(Cost: from_steps(_), steps(_), add(_, _), sub(_, _), mul(_, _), add_assign(_, _), sub_assign(_, _), sum(costs));
    call!(Cell: manhattan(_, _), chebyshev(_, _), distance_squared(_, _));
    keep((
        Ord::cmp(any::<&Cell>(), any()),
        PartialOrd::partial_cmp(any::<&Cell>(), any::<&Cell>()),
    ));
    call!(Stagger: shifts_columns(_), distance(_, _, _), to_screen(_, _), cell_at(_, _));
    walk!(Stagger: neighbours(_, _));
    call!(Diamonds: new(_, _), stagger(_), to_cell(_, _), to_tile(_, _));
    call!(Hexagons<&Tiles>: new(_, _));
    call!(Hexes: open(_), fingerprint(_));
    call!(WeightedGrid<Hexes>: open_hexagons(_));
    call!(Weights: new(_, _, _), with_moves(_, _), with_test_credits(_, _), grid(_));
    grid_like(any::<&Weights>().grid());
    reversible(&any::<&Weights>().terrain());
    reversible(&any::<&Weights>().terrain_on(any::<&Hexes>()));
    grid::<Hexes>();
    call!(Vision: look_on_hexagons(_, _, _, _, _));
    call!(Viewpoint: new(_, _), with_cone(_, _, _), without_walls(_));
    call!(CellSet<2, 9>: new(), contains(_, _), insert(_, _), clear(_), union(_, _), row(_, _));
    walk!(CellSet<2, 9>: iter(_));
    keep(PartialEq::eq(any::<&CellSet<2, 9>>(), any::<&CellSet<2, 9>>()));
    call!(Anything: passage_credits(_), goal(_, _), helps_friends(_, _), score_credits(_));
    keep(reach_cells(any()));
    own::<CellSet<2, 9>>();
    own::<FieldOfView<9>>();
    own::<Reach<99>>();
    own::<Threat<70, 99>>();
    own::<Tactician<70, 99>>();
    copy::<Strikes>();
    copy::<Unit>();
    on(any::<&Overlaid<BakedGrid>>());
    on(any::<&Hexes>());
    on(&TileMap::by_cell(any::<&[u8]>(), any(), |_, _| any()));
}

fn on(level: &impl Grid) {
    let (passage, battle) = (|_| any(), &Anything);
    call!(Sight: step(_, level, _));
    call!(FieldOfView<9>: new(), start(_, level, _), step::<2, 9>(_, level, _, _), finish::<2, 9>(_, level, _),
        find::<2, 9>(_, level, _, _));
    call!(Reach<99>: new(), start(_, level, _, _), step(_, level, passage, _), finish(_, level, passage), find(_, level, passage, _, _),
        set_passage_credits(_, _), cost(_, _), path::<8>(_, _));
    walk!(Reach<99>: cells(_));
    call!(Strikes: new(_), step::<99, 2, 9>(_, level, _, _, _), finish::<99, 2, 9>(_, level, _, _));
    call!(Threat<70, 99>: new(), start(_, level, _), step(_, level, battle, _), finish(_, level, battle),
        find(_, level, battle, _), at(_, _));
    call!(Tactician<70, 99>: new(), start(_, level, _), start_units(_, level, _, _), step(_, level, battle, _),
        next_order(_, level, battle), reach(_));
}

/// For a grid whose type has no public name.
fn grid_like<G: nav_core::Grid>(_: &G) {
    crate::space::grid::<G>();
}
