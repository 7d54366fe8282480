//! `nav-core`'s tactics, navigator and crowd.

use nav_core::crowd::{AgentHandle, Bodies, Sharing, Tiles};
use nav_core::motion::{Body, Fixed};
use nav_core::navigator::{Habits, Lookup, Navigator, NavigatorOn, Offer, Pathfinder, Router};
use nav_core::pathfind::{MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::route::{Holds, Stride};
use nav_core::search::{CompactField, Numbered, Search};
use nav_core::space::{Overlaid, SideView, Surface};
use nav_core::table::Detours;
use nav_core::tactics::{
    Awareness, Chokes, Cover, Hunt, InfluenceMap, Probability, Signal, Skill, Spread, Vision,
    expected_distance,
};
use nav_core::{
    AreaTable, BitGrid, Cell, Crowd, Grid, GridSearch, Ground, JumpSearch, LabelSearch, Labels,
    NavMesh, Path, Polyline, Roadmap, Wide,
};

use crate::space::terrain;
use crate::{any, copy, keep, own};

pub fn call_everything() {
    let (grid, table) = (any::<&BitGrid>(), any::<&AreaTable>());
    tactics(grid);
    call!(Habits: new(_), with_foresight(_, _), with_stale_after(_, _), with_stuck_after(_, _),
        with_threshold(_, _), without_shortcuts(_));
    call!(Offer: new(_, _), with_desire(_, _));
    call!(Habits: without_partial_routes(_), with_handover(_, _));
    call!(NavigatorOn<Path<8>>: path(_));
    keep(any::<AgentHandle>().index());
    let (doors, mesh, roads) =
        (any::<&Overlaid<BitGrid>>(), any::<&NavMesh>(), any::<&Overlaid<Roadmap>>());
    travel::<GridSearch<100, 30>, Path<8>, _>(&Wide::<_, 3>::new(doors));
    travel::<JumpSearch<100, 30>, Path<8>, _>(doors);
    travel::<Search<Numbered<Cell, 100>, 30>, Path<0>, _>(&terrain(doors));
    travel::<Lookup<Detours<64, 16>>, Path<8>, _>(&(doors, table));
    travel::<MeshFinder<100, 30>, Polyline<8>, _>(mesh);
    travel::<RoadmapFinder<100, 30>, Polyline<8>, _>(roads);
    travel::<SideViewFinder<100, 30>, Polyline<0>, _>(&SideView::new(roads));
    let field_of = |_| any::<&CompactField<100, 30>>();
    any::<&mut Path<8>>().clone_from(any());
    let (field, labels, rules) =
        (any::<&CompactField<100, 30>>(), any::<&Labels>(), &terrain(doors));
    call!(Crowd<GridSearch<100, 30>, 4>: follow(_, rules, field, _), follow_each(_, rules, field_of, _));
    on_tiles::<Search<Numbered<Cell, 100>, 30>, 1, _>(rules);
    on_tiles::<Lookup, 1, _>(&(doors, table));
    on_tiles::<GridSearch<100, 30>, 2, _>(&Wide::<_, 2>::new(doors));
    let hexes = any::<&crate::turns::Hexes>();
    on_tiles::<GridSearch<100, 30>, 1, _>(hexes);
    let ground = &terrain(hexes);
    call!(Crowd<Search<Numbered<Cell, 100>, 30>, 4>: update(_, ground, _));
    as_bodies::<JumpSearch<100, 30>, Path<8>, _>(doors);
    as_bodies::<MeshFinder<100, 30>, Polyline<8>, _>(mesh);
    keep(any::<&mut Hunt<3, 7>>().step_by(
        (any::<&mut LabelSearch<64, 0>>(), labels),
        any(),
        any(),
        any(),
    ));
    let others = any::<[Body<f32>; 3]>();
    call!(Navigator: steer(_, grid, _, others, _, _));
}

fn travel<S: Pathfinder<W> + Clone, R: Holds<S::Part>, W: Ground>(world: &W) {
    let (agents, others) = (any::<&mut [NavigatorOn<R>]>(), any::<[Body<Fixed>; 3]>());
    call!(NavigatorOn<R>: new(), go(_, _, _), move_goal(_, _), replan(_, _), abort(_), goal(_), route(_),
        progress(_), link(_), land(_, _), wants_path(_), as_mut(_), walk(_, world, _, _, _),
        steer(_, world, _, others, _, _));
    call!(Router<S, 4, R>: new(_), request(_, _), cancel(_, _), search_mut(_), step(_, world, _, agents, _));
    call!(Crowd<S, 4, R>: new(_), add(_, _, _), remove(_, _), go(_, _, _), replan(_, _), abort(_, _),
        set_position(_, _, _), set_habits(_, _, _), land(_, _, _), position(_, _), facing(_, _), progress(_, _),
        destination(_, _), goal(_, _), link(_, _), wants_path(_, _), search_mut(_), update(_, world, _),
        update_with_offers(_, world, _, _));
    walk!(Crowd<S, 4, R>: agents(_));
    own::<NavigatorOn<R>>();
    copy::<Router<S, 4, R>>();
    copy::<Crowd<S, 4, R>>();
}

fn share<S: Clone, R: Holds<P>, P, H: Sharing + Clone>() {
    call!(Crowd<S, 4, R, H>: new(_), add(_, _, _), remove(_, _), go(_, _, _), abort(_, _), set_position(_, _, _),
        set_habits(_, _, _), position(_, _), facing(_, _), progress(_, _));
    copy::<Crowd<S, 4, R, H>>();
}

fn on_tiles<S: Pathfinder<W, Part = Stride> + Clone, const SIDE: u16, W: Surface>(world: &W) {
    let field = any::<&CompactField<100, 30>>();
    let field_of = |_| field;
    share::<S, Path<8>, _, Tiles<9, 7, SIDE>>();
    call!(Crowd<S, 4, Path<8>, Tiles<9, 7, SIDE>>: update(_, world, _), update_with_offers(_, world, _, _),
        follow(_, world, field, _), follow_each(_, world, field_of, _), occupant(_, _));
}

fn as_bodies<S: Pathfinder<W> + Clone, R: Holds<S::Part>, W: Ground>(world: &W) {
    share::<S, R, _, Bodies<4>>();
    call!(Crowd<S, 4, R, Bodies<4>>: update(_, world, _), update_with_offers(_, world, _, _), set_radius(_, _, _));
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
