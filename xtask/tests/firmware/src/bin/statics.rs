//! One static of each job. A constructor with a byte that is not zero would put all of it in flash.

#![no_std]
#![no_main]

use adversary_core::{Minimax, MonteCarlo, TableEntry};
use budget_core::{Queue, Scheduler};
use nav_core::join::Join;
use nav_core::motion::{Formation, Neighbours};
use nav_core::navigator::{Navigator, Router};
use nav_core::pathfind::{Lookup, MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::search::{
    CompactField, CompactSearch, DStar, DistanceField, Hashed, MeshSearch, Numbered, Regions,
    RoomSearch, Search, WeightedSearch,
};
use nav_core::space::MeshOverlay;
use nav_core::table::{Detours, RouteCache, TableBuilder};
use nav_core::tactics::{Awareness, Hunt, InfluenceMap, Signal};
use nav_core::{Cell, Crowd, JumpSearch, LabelSearch, Overlay, Polyline};
use plan_core::goap;
use plan_core::htn::{Executor, Visit};
use plan_core::machine::Machine;
use plan_core::squad::{Manager, Radio, Tokens};
use plan_core::tree::Runner;

thimble_harness::workload!(run);

type GridJobs = (JumpSearch<64, 64>, RoomSearch<64, 64>, DStar<64, 64>, DistanceField<64, 64>);
type OtherJobs =
    (Search<Numbered<Cell, 64>, 64>, Search<Hashed<u64, 64>, 64>, Regions<64>, Overlay<64>);
type Deciders =
    (Executor<u32, u8, 16>, goap::Planner<u32, 16, 16>, Runner<64>, Machine<u32, 16>, [Visit; 8]);

static mut SEARCH: nav_core::GridSearch<4_096> = nav_core::GridSearch::new();
static mut OTHERS: (GridJobs, OtherJobs) = (
    (JumpSearch::new(), RoomSearch::new(), DStar::new(), DistanceField::new()),
    (Search::new(), Search::new(), Regions::new(), Overlay::new()),
);
static mut TABLES: (Detours<64, 64>, RouteCache<64, 64>, TableBuilder<64>) =
    (Detours::new(), RouteCache::new(), TableBuilder::new());
static mut SPACES: (MeshSearch<64, 64>, MeshOverlay<8>, Join) =
    (MeshSearch::new(), MeshOverlay::new(), Join::new());
static mut FINDERS: (MeshFinder<8, 8>, RoadmapFinder<8, 8>, SideViewFinder<8, 8>, Lookup) =
    (MeshFinder::new(), RoadmapFinder::new(), SideViewFinder::new(), Lookup::new());
static mut POLYLINE: Polyline<64> = Polyline::new();
static mut CROWDS: (Crowd<JumpSearch<8, 8>, 8>, Crowd<MeshFinder<8, 8>, 8, Polyline<8>>, Queue) =
    (Crowd::new(JumpSearch::new()), Crowd::new(MeshFinder::new()), Queue::new());
static mut AGENTS: (
    Scheduler<8>,
    Navigator,
    Router<JumpSearch<8, 8>, 8>,
    Neighbours<8, 4>,
    Formation<8>,
) = (
    Scheduler::new(),
    Navigator::new(),
    Router::new(JumpSearch::new()),
    Neighbours::new(),
    Formation::new(),
);
static mut TACTICS: (Signal<8, 8>, Hunt<2, 2>, InfluenceMap<4, 4>, Awareness) =
    (Signal::new(), Hunt::new(), InfluenceMap::new(), Awareness::new());
static mut SQUADS: (Manager<8, 8>, Tokens<8>, Radio<u32, 8>) =
    (Manager::new(), Tokens::new(), Radio::new());
static mut WEIGHTED: (
    WeightedSearch<64, 64>,
    CompactSearch<64, 64>,
    CompactField<64, 64>,
    LabelSearch,
) = (WeightedSearch::new(), CompactSearch::new(), CompactField::new(), LabelSearch::new());
static mut PATH: nav_core::Path<512> = nav_core::Path::new();
static mut PLANNER: plan_core::htn::Planner<u32, u8, 100, 10> = plan_core::htn::Planner::new();
static mut DECIDERS: Deciders =
    (Executor::new(), goap::Planner::new(), Runner::new(), Machine::new(), [Visit::EMPTY; 8]);
static mut SEEKER: (goap::Executor<u32, u8, 8>, plan_core::Setbacks<u8, 8>) =
    (goap::Executor::new(), plan_core::Setbacks::new());
static mut OPPONENT: (Minimax<u64, u8, 20, 200>, MonteCarlo<u64, u8, 20, 20>, [TableEntry; 16]) =
    (Minimax::new(), MonteCarlo::new(), [TableEntry::EMPTY; 16]);

fn run(_: &mut thimble_harness::Meter) {
    core::hint::black_box((&raw mut OTHERS, &raw mut WEIGHTED, &raw mut TABLES, &raw mut DECIDERS));
    core::hint::black_box((&raw mut SEARCH, &raw mut PATH, &raw mut PLANNER, &raw mut OPPONENT));
    core::hint::black_box((&raw mut FINDERS, &raw mut POLYLINE, &raw mut CROWDS, &raw mut SEEKER));
    core::hint::black_box((&raw mut SPACES, &raw mut AGENTS, &raw mut TACTICS, &raw mut SQUADS));
}
