//! Quiescence, the history and variety, against a plain recursive search.

use adversary_core::{Game, History, Minimax, Outcome, Side, TableEntry};
use fastrand::Rng;
use proptest::prelude::*;
use thimble_tests::games::{Graph, Spot, check};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};

type Move = <Graph as Game>::Move;
type Search = Minimax<usize, Move, 12, 480, History<240>>;

/// Most spots are not quiet, and have from none to all of their moves to try.
fn noisy(mut game: Graph, seed: u64) -> Graph {
    let mut rng = Rng::with_seed(seed);
    for spot in &mut game.spots {
        spot.noisy_moves = (rng.u8(..4) > 0).then(|| rng.usize(..4));
    }
    game
}

/// Spots have up to 40 moves, which is more than a history ranks in one piece.
fn wide(mut game: Graph, seed: u64) -> Graph {
    let mut rng = Rng::with_seed(seed);
    for spot in game.spots.iter_mut().filter(|it| it.outcome.is_none()) {
        let layer = spot.moves[0].0 / 4 * 4;
        // All but one lead to the same spot, so it shows if that one is skipped.
        let rare = (layer + rng.usize(..4), rng.u16(1..6));
        let common = (0..rng.usize(..36)).map(|_| (layer, rng.u16(..6)));
        spot.moves = Vec::from_iter(common.chain([rare]));
        rng.shuffle(&mut spot.moves);
    }
    game
}

proptest! {
    #![proptest_config(thimble_tests::seeded(2_000))]

    #[test]
    fn quiescence_gives_the_plain_value_among_forcing_moves_and_dice(
        seed: u64, has_dice: bool, depth in 1..=4_usize, extension in 0..6_u8, slices in slicings(),
    ) {
        let (game, mut search) = (noisy(Graph::random(seed, 2, has_dice), seed), Minimax::<_, _, 12, 48>::new());
        search.set_extension(extension);
        search.start(0, depth as u32).unwrap();
        let mut whole = search.clone();
        let answer = run_sliced(&slices, |budget| search.step(&game, &mut [], budget));
        assert_eq!(answer, run_sliced(WHOLE, |budget| whole.step(&game, &mut [], budget)));
        check(&game, 0, answer.0.unwrap(), depth, extension.into());
    }

    /// With no forcing move, each spot is always met at the same depth, so the table cannot know more.
    #[test]
    fn all_options_together_give_the_plain_value_with_any_table(
        seed: u64, depth in 1..=5_usize, entries in 0..100_usize, wants_variety: bool, is_dear: bool,
    ) {
        let (mut game, mut search) = (noisy(Graph::random(seed, 1, false), seed), Search::new());
        game.spots.iter_mut().for_each(|spot| spot.must_respond = false);
        (game.wants_variety, game.play_credits) = (wants_variety, if is_dear { 4_000 } else { 500 });
        search.set_seed(seed as u32);
        search.set_extension(3);
        let best = search.find(&game, &mut vec![TableEntry::EMPTY; entries], 0, depth as u32);
        check(&game, 0, best.unwrap(), depth, 3);
    }

    #[test]
    fn a_history_changes_no_value_however_many_moves_there_are_and_however_it_is_sliced(
        seed: u64, has_dice: bool, depth in 1..=3_usize, entries in 0..100_usize, slices in slicings(),
    ) {
        let (game, mut search) = (wide(Graph::random(seed, 1, has_dice), seed), Search::new());
        let mut table = vec![TableEntry::EMPTY; entries];
        search.set_extension(0);
        search.start(0, depth as u32).unwrap();
        let (mut whole, mut other_table) = (search.clone(), table.clone());
        let answer = run_sliced(&slices, |budget| search.step(&game, &mut table, budget));
        assert_eq!(answer, run_sliced(WHOLE, |budget| whole.step(&game, &mut other_table, budget)));
        check(&game, 0, answer.0.unwrap(), depth, 0);

        search.clear_table();
        search.start(0, depth as u32).unwrap();
        assert_eq!(search.finish(&game, &mut table), answer.0);
    }
}

#[test]
fn variety_picks_each_of_the_best_moves_about_as_often_and_never_another() {
    let leaf = |estimate| Spot { estimate, moves: vec![(1, 1)], ..Spot::default() };
    let won = Spot { outcome: Some(Outcome::Win(Side::First)), ..Spot::default() };
    for best in [leaf(5), won] {
        let root = Spot { moves: (1..=5).map(|to| (to, 1)).collect(), ..Spot::default() };
        let spots = vec![root, leaf(4), best.clone(), best.clone(), leaf(-1), best];
        let counts = |wants_variety, seed| {
            let game = Graph { spots: spots.clone(), wants_variety, ..Graph::default() };
            let (mut search, mut counts) = (Minimax::<_, _, 1, 5>::new(), [0; 6]);
            search.set_seed(seed);
            (0..900).for_each(|_| counts[search.find(&game, &mut [], 0, 1).unwrap().play.1] += 1);
            counts
        };
        assert_eq!(counts(false, 1), [0, 0, 900, 0, 0, 0]);
        assert!(matches!(counts(true, 1), [0, 0, 250..350, 250..350, 0, 250..350]));
        assert!(counts(true, 1) == counts(true, 1) && counts(true, 1) != counts(true, 2));
    }
}
