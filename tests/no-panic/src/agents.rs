//! The scheduler, motion, tactics, the navigator and squads.

use budget_core::{Pace, Scheduler, Waitlist};
use nav_core::motion::{
    Body, Fixed, Flocking, Following, Formation, Neighbours, Scalar, Shot, Trace, Vector, Wish,
    ramp,
};
use nav_core::navigator::{Lookup, Navigator, Pathfinder, Planner};
use nav_core::search::{Numbered, Search};
use nav_core::table::Detours;
use nav_core::tactics::{
    Awareness, Chokes, Cover, Hunt, InfluenceMap, Probability, Signal, Skill, Vision,
    expected_distance,
};
use nav_core::{AreaTable, BitGrid, Cell, Grid, GridSearch, JumpSearch, Point, Terrain};
use plan_core::squad::{Manager, Radio, Tokens};

use crate::{any, keep};

pub fn call_everything() {
    let grid = any::<&BitGrid<'_>>();
    time();
    motion::<Fixed>(grid);
    motion::<f32>(grid);
    tactics(grid);
    let navigator = any::<&mut Navigator<8>>;
    navigator().go(any(), any());
    navigator().move_goal(any());
    keep(navigator().walk(grid, any(), any(), any()));
    plan::<GridSearch<100, 30>, _>(grid);
    plan::<JumpSearch<100, 30>, _>(grid);
    plan::<Search<Numbered<Cell, 100>, 30>, _>(&Terrain::new(grid));
    let table = any::<&AreaTable<'_>>();
    plan::<Lookup, _>(&(grid, table));
    plan::<Lookup<Detours<64, 16>>, _>(&(grid, table));
    squads();
}

fn time() {
    let (scheduler, line) = (any::<&mut Scheduler<40>>, any::<&mut Waitlist<40>>);
    keep((scheduler().set(any(), any()), Pace::by_distance(any(), any()), line().join(any())));
    scheduler().remove(any());
    scheduler().wake(any());
    scheduler().begin_frame();
    keep(scheduler().step(any(), |turn, budget| {
        (*turn, *budget) = any();
        any()
    }));
    line().leave(any());
}

fn motion<S: Scalar + 'static>(grid: &impl Grid) {
    let (body, neighbours) = (any::<&mut Body<S>>, any::<&mut Neighbours<20, 8>>);
    keep((body().arrive(any()), body().pursue(any()), body().evade(any()), body().wander(any())));
    keep((body().avoid(any(), any()), body().avoid_walls(grid, any()), body().advance_on(grid)));
    body().accelerate(Wish::blend(any::<[_; 3]>()).or_else(any));
    keep((ramp::<S>(any(), any(), any()), Vector::<S>::from(any::<Point>()).cell()));
    keep(Shot::<S>::lead(any(), any(), any(), any()).map(|shot| shot.with_error(any(), any())));
    neighbours().set_reach(any());
    keep(neighbours().place(any(), any()));
    neighbours().near(any()).for_each(keep);
    keep(any::<&mut Flocking<S>>().step(any(), neighbours(), any(), any()));
    any::<&mut Formation<8>>().lead(any());
    keep(any::<&mut Following>().step(any::<&Formation<8>>(), grid, any()));
    keep(any::<&mut Trace>().next(grid, any()));
    keep(any::<&mut Navigator<8>>().steer(grid, body(), any::<[_; 3]>(), any(), any()));
}

fn tactics(grid: &impl Grid) {
    let (signal, awareness) = (any::<&mut Signal<100, 30>>, any::<&mut Awareness>);
    keep((
        Vision::new(any(), any()).look(any(), any(), any()),
        any::<Skill>().aim_error::<Fixed>(),
    ));
    awareness().pass(any(), any(), any(), any());
    keep((awareness().reckon(), Probability::ratio(any(), any()), expected_distance(any(), any())));
    keep((signal().start(grid, any(), any()), signal().step(grid, any())));
    keep((signal().next(grid, any()), signal().distance(any())));
    keep((any::<&mut Cover>().step(grid, signal(), any()), any::<&mut Chokes>().step(grid, any())));
    let map = any::<&mut InfluenceMap<9, 7>>;
    keep((map().add(any(), any()), map().step(grid, any(), any())));
    keep(any::<&mut Hunt<3, 7>>().step(grid, any(), |_, _| any(), any()));
}

fn plan<S: Pathfinder<W> + 'static, W>(world: &W) {
    let planner = any::<&mut Planner<S, 4, 8>>;
    keep((
        planner().request(any()),
        planner().step(world, any(), any::<&mut [Navigator<8>]>(), any()),
    ));
}

fn squads() {
    let (manager, tokens) = (any::<&mut Manager<9, 5>>, any::<&mut Tokens<9>>);
    keep((manager().step(|_, _| any(), any(), any()), tokens().ask(any(), any())));
    tokens().release(any());
    let radio = any::<&mut Radio<u32, 5>>;
    radio().send(any(), any());
    keep((radio().listener(), radio().receive(any(), any(), any())));
}
