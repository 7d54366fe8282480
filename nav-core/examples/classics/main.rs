//! Four textbook problems on one engine: `cargo run -p nav-core --example classics`.

mod hanoi;
mod queens;
mod romania;
mod sliding;

use nav_core::SearchError;
use nav_core::search::goal::{At, Where};
use nav_core::search::{Hashed, Numbered, Search, Strategy};

use self::hanoi::Hanoi;
use self::queens::Queens;
use self::romania::{ARAD, BUCHAREST, CITIES, Romania};
use self::sliding::Sliding;

fn main() -> Result<(), SearchError> {
    let mut search = Search::<Numbered<u8, 20>, 16>::new();
    for (name, strategy) in [("Greedy", Strategy::GREEDY), ("A*", Strategy::A_STAR)] {
        let found = search.find(&Romania, ARAD, &At(BUCHAREST), strategy)?;
        let cities: Vec<_> =
            search.route(&Romania).map(|city| CITIES[usize::from(city)].0).collect();
        println!("{name}: {}, {} km", cities.join(", "), found.cost.0);
    }

    let mut search = Search::<Hashed<u64, 16_000>, 8_000>::new();
    let found =
        search.find(&Sliding::<3>, 0x7_2450_6831, &At(Sliding::<3>::SOLVED), Strategy::A_STAR)?;
    println!("8-puzzle: {} moves, after seeing {} states", found.cost.0, search.peak_nodes());
    let (start, goal) = (0xE196_48C5_7230_ABDF, At(Sliding::<4>::SOLVED));
    let found = search.find(&Sliding::<4>, start, &goal, Strategy::weighted(200))?;
    println!("15-puzzle: {} moves, after seeing {} states", found.cost.0, search.peak_nodes());

    let mut search = Search::<Hashed<[u8; 4], 81>, 32>::new();
    let found = search.find(&Hanoi, [0; 4], &At([2; 4]), Strategy::BREADTH_FIRST)?;
    println!("Hanoi: {} moves", found.cost.0);

    let mut search = Search::<Hashed<[u8; 8], 256>, 32>::new();
    let found =
        search.find(&Queens, [0; 8], &Where::new(Queens::is_solved), Strategy::DEPTH_FIRST)?;
    println!("Queens: columns {:?}", found.end);
    Ok(())
}
