//! `nav-core`'s tactics and navigator.

use nav_core::motion::{Body, Fixed, Scalar};
use nav_core::navigator::{Habits, Lookup, Navigator, Offer, Pathfinder, Router};
use nav_core::route::Stride;
use nav_core::search::{Numbered, Search};
use nav_core::space::Surface;
use nav_core::table::Detours;
use nav_core::tactics::{
    Awareness, Chokes, Cover, Hunt, InfluenceMap, Probability, Signal, Skill, Spread, Vision,
    expected_distance,
};
use nav_core::{AreaTable, BitGrid, Cell, Grid, GridSearch, JumpSearch, Terrain};

use crate::{any, copy, keep, own};

pub fn call_everything() {
    let (grid, table) = (any::<&BitGrid>(), any::<&AreaTable>());
    tactics(grid);
    call!(Habits: new(_), with_foresight(_, _), with_stale_after(_, _), with_stuck_after(_, _),
        with_threshold(_, _), without_shortcuts(_));
    call!(Offer: new(_, _), with_desire(_, _));
    call!(Navigator<8>: new(), go(_, _, _), move_goal(_, _), replan(_, _), abort(_), goal(_), path(_),
        progress(_), wants_path(_), as_mut(_), walk(_, grid, _, _, _));
    steer::<Fixed>(grid);
    steer::<f32>(grid);
    own::<Navigator<8>>();
    route::<GridSearch<100, 30>, _>(grid);
    route::<JumpSearch<100, 30>, _>(grid);
    route::<Search<Numbered<Cell, 100>, 30>, _>(&Terrain::new(grid));
    route::<Lookup, _>(&(grid, table));
    route::<Lookup<Detours<64, 16>>, _>(&(grid, table));
}

fn steer<S: Scalar>(grid: &impl Grid) {
    let others = any::<[Body<S>; 3]>();
    call!(Navigator<8>: steer(_, grid, _, others, _, _));
}

fn route<S: Pathfinder<W, Part = Stride> + Clone, W: Surface>(world: &W) {
    let agents = any::<&mut [Navigator<8>]>();
    call!(Router<S, 4, 8>: new(_), request(_, _), cancel(_, _), search_mut(_), step(_, world, _, agents, _));
    copy::<Router<S, 4, 8>>();
}

fn tactics(grid: &impl Grid) {
    let (signal, distance) = (any::<&Signal<100, 30>>(), |_, _| any());
    call!(Vision: new(_, _), look(_, _, _, _));
    call!(Skill: new(_), aim_error::<Fixed>(_), aim_error::<f32>(_), reaction(_), hunch(_), sixth_sense(_));
    call!(Awareness: new(), sense(_, _), elapse(_, _, _), intuit(_, _, _, _), belief(_), reckon(_), forget(_));
    call!(Signal<100, 30>: new(), start(_, grid, _, _), step(_, grid, _), finish(_, grid), source(_),
        strength(_, _), distance(_, _), next(_, grid, _));
    call!(Cover: new(_), step(_, grid, signal, _), finish(_, grid, signal));
    call!(Chokes: new(_), step(_, grid, _), next_choke(_, grid));
    call!(Spread: new(_, _));
    call!(InfluenceMap<9, 7>: new(), add(_, _, _), at(_, _), step(_, grid, _, _), finish(_, grid, _));
    call!(Probability: ratio(_, _));
    keep(expected_distance(any(), any()));
    call!(Hunt<3, 7>: new(), probabilities_mut(_), found(_, _), start(_), step(_, grid, _, distance, _),
        finish(_, grid, _, distance), next(_, _));
    own::<Signal<100, 30>>();
    own::<InfluenceMap<9, 7>>();
    own::<Hunt<3, 7>>();
    copy::<Awareness>();
    copy::<Cover>();
    copy::<Chokes>();
}
