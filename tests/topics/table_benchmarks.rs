//! Tables of public maps: their sizes, and their routes against the published lengths.

use nav_core::table::{Detours, PortalId};
use nav_core::{AreaTable, Cell, CompressedTable};
use thimble_bake::{Level, Query, TableKind};
use thimble_tests::{data, grids, tables};

fn maps<const N: usize>(names: [&str; N]) -> impl Iterator<Item = (&str, Level, Vec<Query>)> {
    let folder = data::folder("grids");
    names.into_iter().map(move |name| {
        let (level, queries) = data::benchmark(&folder.join(name).with_extension("map"));
        (name, level, queries)
    })
}

/// In cells, with diagonals of √2.
fn length(level: &Level, cells: &[Cell]) -> f64 {
    grids::step_costs(level, cells).map(|cost| if cost == 12 { 1.0 } else { 2_f64.sqrt() }).sum()
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn compressed_tables_are_small_and_give_the_published_lengths() {
    let limits = [64_000, 800_000, 2_200_000];
    for ((name, level, queries), limit) in maps(["den312d", "lak303d", "brc202d"]).zip(limits) {
        let baked = level.table(TableKind::Compressed).bake().unwrap();
        println!("{name}: {baked}");
        assert!(baked.bytes.len() <= limit, "{name}: {baked}");
        let table = CompressedTable::open(&baked.bytes).unwrap();
        for query in queries {
            let length = length(&level, &tables::cells(&table, query.start, query.goal).unwrap());
            assert!((length - query.length).abs() <= query.length * 1e-4, "{name}: {query:?}");
        }
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn area_routes_are_at_most_five_percent_longer() {
    for (name, level, queries) in maps(["arena", "lak104d", "den312d", "lak303d"]) {
        let baked = level.table(TableKind::Area).bake().unwrap();
        let table = AreaTable::open(&baked.bytes).unwrap();
        let mean = |route: &mut dyn FnMut(&Query) -> Option<Vec<Cell>>| {
            let trips = queries.iter().filter(|query| query.length > 0.0);
            let shares = Vec::from_iter(
                trips.filter_map(|it| Some(length(&level, &route(it)?) / it.length)),
            );
            100.0 * (shares.iter().sum::<f64>() / shares.len() as f64 - 1.0)
        };
        let baked_mean =
            mean(&mut |query| Some(tables::cells(&table, query.start, query.goal).unwrap()));

        let (mut detours, mut open) = (Detours::<4_096, 256>::new(), 0);
        detours.close(&table, PortalId(0)).unwrap();
        let changed_mean = mean(&mut |query| {
            let _ = detours.find(&table, query.start, query.goal);
            open = detours.peak_open().max(open);
            tables::cells(&detours.on(&table), query.start, query.goal)
        });
        println!(
            "{name}: {} bytes, {} areas, {baked_mean:.1}% longer; with a portal closed {changed_mean:.1}%, by Detours<{}, {open}>",
            baked.bytes.len(),
            table.area_count(),
            table.detour_bytes(1)
        );
        assert!(baked_mean <= 5.0 && changed_mean <= 12.0, "{name}");
    }
}
