//! The textbook problems, against their published answers.

#[path = "../../nav-core/examples/classics/hanoi.rs"]
mod hanoi;
#[path = "../../nav-core/examples/classics/queens.rs"]
mod queens;
#[path = "../../nav-core/examples/classics/romania.rs"]
mod romania;
#[path = "../../nav-core/examples/classics/sliding.rs"]
mod sliding;

use nav_core::search::goal::{At, Where};
use nav_core::search::{Hashed, Numbered, Search, Strategy};
use nav_core::{Cost, SearchError};

use self::romania::{ARAD, BUCHAREST, CITIES, Romania};
use self::sliding::Sliding;

#[test]
fn from_arad_to_bucharest_is_as_in_russell_and_norvig() {
    let mut search = Search::<Numbered<u8, 20>, 16>::new();
    let mut route = |strategy| {
        let found = search.find(&Romania, ARAD, &At(BUCHAREST), strategy).unwrap();
        let cities = Vec::from_iter(search.route(&Romania).map(|city| CITIES[usize::from(city)].0));
        (
            cities.join(", "),
            found.cost.0,
            (0..20).filter(|&city| search.has_explored(&Romania, city)).count(),
        )
    };
    let (best, fewest) =
        ("Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest", "Arad, Sibiu, Fagaras, Bucharest");
    assert_eq!(route(Strategy::A_STAR), (best.into(), 418, 6));
    assert_eq!(route(Strategy::DIJKSTRA), (best.into(), 418, 13));
    assert_eq!(route(Strategy::GREEDY), (fewest.into(), 450, 4));
    assert_eq!(route(Strategy::BREADTH_FIRST).0, fewest);
}

#[test]
fn sliding_puzzles_take_their_published_number_of_moves() {
    let run = || {
        let mut search = Box::<Search<Hashed<u64, 65_535>, 65_535>>::default();
        // Russell and Norvig's example, and one of the two hardest.
        for (start, moves) in [(0x7_2450_6831, 26), (0x8_0654_7231, 31)] {
            let found =
                search.find(&Sliding::<3>, start, &At(Sliding::<3>::SOLVED), Strategy::A_STAR);
            assert_eq!(found.unwrap().cost, Cost(moves));
        }
        // Number 12 of Korf's hundred ("Depth-first iterative-deepening", 1985) takes 45 moves, and
        // more states than a table holds. Any other solution is longer by an even number.
        let (start, goal) = (0xE196_48C5_7230_ABDF, At(Sliding::<4>::SOLVED));
        let mut moves =
            |strategy| search.find(&Sliding::<4>, start, &goal, strategy).map(|found| found.cost.0);
        assert_eq!(moves(Strategy::A_STAR), Err(SearchError::TooManyNodes));
        assert!(matches!(moves(Strategy::weighted(125)), Ok(45 | 47 | 49 | 51 | 53 | 55)));
    };
    std::thread::Builder::new().stack_size(32 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn six_discs_of_hanoi_take_sixty_three_moves() {
    let mut search = Search::<Hashed<[u8; 6], 729>, 128>::new();
    let numbered = Search::<Numbered<[u8; 6], 729>, 128>::new().find(
        &hanoi::Hanoi,
        [0; 6],
        &At([2; 6]),
        Strategy::DIJKSTRA,
    );
    assert_eq!(numbered, Err(SearchError::NotNumbered));
    let found = search.find(&hanoi::Hanoi, [0; 6], &At([2; 6]), Strategy::BREADTH_FIRST);
    assert_eq!((found.unwrap().cost, search.route(&hanoi::Hanoi).count()), (Cost(63), 64));
}

#[test]
fn eight_queens_have_a_solution_and_three_have_none() {
    use queens::Queens;
    let goal = Where::new(Queens::is_solved);
    let found = Search::<Hashed<[u8; 8], 256>, 32>::new().find(
        &Queens,
        [0; 8],
        &goal,
        Strategy::DEPTH_FIRST,
    );
    // The last link is tried first, so this is the mirror image of the usual first solution.
    assert_eq!(found.unwrap().end.map(|column| 9 - column), [1, 5, 8, 6, 3, 7, 2, 4]);
    let goal = Where::new(Queens::is_solved);
    let found =
        Search::<Hashed<[u8; 3], 16>, 8>::new().find(&Queens, [0; 3], &goal, Strategy::DEPTH_FIRST);
    assert_eq!(found, Err(SearchError::NoPath));
}
