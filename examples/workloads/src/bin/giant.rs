//! The dearest view: an agent four cells wide on the game's own tiles, under a full overlay whose edits all lie in the
//! rows that it covers. Every job that takes any grid is run on it. An operation is one job, or one journey.

#![no_std]
#![no_main]

use nav_core::navigator::Router;
use nav_core::pathfind::Lookup;
use nav_core::search::{
    CompactSearch, DStar, DistanceField, Numbered, Regions, Search, WeightedSearch, padded_cells,
};
use nav_core::smooth::{Curve, Sight, Straightener};
use nav_core::table::{RouteCache, TableBuilder};
use nav_core::tactics::{Chokes, Cover, Hunt, InfluenceMap, Probability, Signal, Spread};
use nav_core::{Cell, Cost, Grid, GridSearch, Overlay, Path, Pathfinder, Terrain, TileMap, Wide};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::journey::travel;
use thimble_workloads::{FRAME_CREDITS, keep};

thimble_harness::workload!(run);

const CELLS: usize = 32 * 32;

static ROUTER: ConstStaticCell<Router<GridSearch<CELLS, 256>, 1>> =
    ConstStaticCell::new(Router::new(GridSearch::new()));
static OVERLAYS: ConstStaticCell<[Overlay<128>; 2]> =
    ConstStaticCell::new([Overlay::new(), Overlay::new()]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let tiles: [u8; 32 * 32] = core::array::from_fn(|at| u8::from(at % 8 == 7 && at / 32 % 8 == 7));
    let (level, overlays) =
        (TileMap::new(core::hint::black_box(&tiles), 32, |&tile| tile == 0), OVERLAYS.take());
    // One has four whole rows, and the other the eastern 21 cells of six.
    for edit in 0..128 {
        assert!(overlays[0].open(Cell::new(edit % 32, 14 + edit / 32)).is_ok());
        assert!(overlays[1].open(Cell::new(31 - edit / 6, 13 + edit % 6)).is_ok());
    }
    let levels = overlays.each_ref().map(|it| it.on(&level));
    let giants = levels.each_ref().map(Wide::<_, 4>::new);
    search(meter, &giants[1]);
    sense(meter, &giants[1]);
    for row in 12..20 {
        let [from, to] = [Cell::new(28, 14), Cell::new(22, row)].map(Cell::centre);
        let mut sights = [Sight::new(from, to), Sight::new(from, to)];
        let is_clear = meter.finish(|budget| sights[0].step(&levels[1], budget));
        let is_wide = meter.finish(|budget| sights[1].step(&giants[1], budget));
        meter.answer(u32::from(is_clear) + u32::from(is_wide));
    }
    let trips = [[(0, 0), (27, 27)], [(28, 12), (0, 17)], [(20, 18), (26, 12)]];
    let (router, trips) = (ROUTER.take(), trips.map(|ends| ends.map(|(x, y)| Cell::new(x, y))));
    for is_steered in [false, true] {
        travel(meter, router, &giants, trips, is_steered);
    }
}

/// Across the edited rows.
const ENDS: [Cell; 2] = [Cell::new(27, 10), Cell::new(17, 19)];

type Searches = (
    WeightedSearch<CELLS, 256>,
    CompactSearch<{ padded_cells(32, 32) }, 256>,
    Search<Numbered<Cell, CELLS>, 256>,
    DStar<CELLS, 256>,
    Lookup<RouteCache<CELLS, 256>>,
);
type Floods = (DistanceField<CELLS, 256>, Regions<128>, TableBuilder<8>);
type Senses = (Signal<CELLS, 128>, Hunt<1, 1>, InfluenceMap<32, 32>);

static SEARCHES: ConstStaticCell<Searches> = ConstStaticCell::new((
    WeightedSearch::new(),
    CompactSearch::new(),
    Search::new(),
    DStar::new(),
    Lookup::with_cache(RouteCache::new()),
));
static FLOODS: ConstStaticCell<Floods> =
    ConstStaticCell::new((DistanceField::new(), Regions::new(), TableBuilder::new()));
static SENSES: ConstStaticCell<Senses> =
    ConstStaticCell::new((Signal::new(), Hunt::new(), InfluenceMap::new()));

#[inline(never)]
fn search(meter: &mut Meter, giant: &impl Grid) {
    let ((weighted, compact, general, dstar, cache), [from, to]) =
        (SEARCHES.take(), ENDS.map(Cell::centre));
    let (terrain, mut path) =
        (Terrain::new(giant).with_weights(1, |cell| 1 + cell.x % 3), Path::<32>::new());
    assert!(
        Pathfinder::start(weighted, &terrain, from, to)
            .and(Pathfinder::start(general, &terrain, from, to))
            .is_ok()
    );
    assert!(
        Pathfinder::start(dstar, &terrain, from, to).and(cache.start(&terrain, from, to)).is_ok()
    );
    assert!(meter.finish(|budget| weighted.write(&terrain, &mut path, budget)).is_ok());
    assert!(compact.start(&terrain, from, to).is_ok());
    assert!(meter.finish(|budget| compact.write(&terrain, &mut path, budget)).is_ok());
    assert!(meter.finish(|budget| general.write(&terrain, &mut path, budget)).is_ok());
    assert!(meter.finish(|budget| dstar.write(&terrain, &mut path, budget)).is_ok());
    assert!(meter.finish(|budget| cache.write(&terrain, &mut path, budget)).is_ok());
    let (mut straightener, mut corners, mut count) = (Straightener::new(&path), [from; 24], 1);
    while let Some(corner) = meter.finish(|budget| straightener.step(&terrain, &mut path, budget)) {
        (corners[count], count) = (corner.centre(), count + 1);
    }
    let mut curve = Curve::new();
    while meter.finish(|budget| curve.step(&terrain, &corners[..count], budget)).is_some() {}
    meter.answer(count as u32);

    let (field, regions, builder) = FLOODS.take();
    assert!(field.start_towards(&terrain, Cost(300)).is_ok() && regions.start(giant).is_ok());
    assert!(meter.finish(|budget| field.step(&terrain, &ENDS, budget)).is_ok());
    assert!(meter.finish(|budget| regions.step(giant, budget)).is_ok());
    meter.answer(regions.peak_runs() as u32);
    // It has room to number the cells, and no more.
    let mut bytes = [0; 3_000];
    builder.start();
    assert!(meter.finish(|budget| builder.step(&terrain, &mut bytes, budget)).is_err());
}

#[inline(never)]
fn sense(meter: &mut Meter, giant: &impl Grid) {
    let (signal, hunt, danger) = SENSES.take();
    assert!(signal.start(giant, ENDS[0], 12).is_ok() && danger.add(ENDS[0], 200));
    assert!(meter.finish(|budget| signal.step(giant, budget)).is_ok());
    *hunt.probabilities_mut() = [Probability::ratio(1, 2)];
    hunt.start();
    meter.finish(|budget| {
        hunt.step(giant, &[Cell::new(26, 14)], |_, at| signal.distance(at), budget)
    });
    meter.finish(|budget| danger.step(giant, Spread::new(200, 20), budget));
    let (mut chokes, mut cover) = (Chokes::new(3), Cover::new(ENDS[0].centre()));
    while meter.finish(|budget| chokes.step(giant, budget)).is_some() {}
    let hiding_place = meter.finish(|budget| cover.step(giant, signal, budget));
    keep::mix(meter, hiding_place.into_iter().chain(hunt.next(0)));
    meter.answer(danger.at(ENDS[1]).into());
}
