//! Monte Carlo tree search.

use std::task::Poll;

use adversary_core::{Budget, Game, MonteCarlo, MoveList, Outcome, SearchError, Side};
use fastrand::Rng;
use proptest::prelude::*;
use rayon::prelude::*;
use thimble_games::connect_four::{Alert, Board, ConnectFour};
use thimble_tests::games::{Graph, LAYERS, Spot, most_and_worth, moves, play_out};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

/// Connect Four with no evaluation.
struct Blind;

impl Game for Blind {
    type Position = Board;
    type Move = u8;

    fn side(&self, board: &Board) -> Side {
        ConnectFour.side(board)
    }

    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        ConnectFour.moves(board, moves);
    }

    fn play(&self, board: &mut Board, column: u8) {
        ConnectFour.play(board, column);
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        ConnectFour.outcome(board)
    }
}

fn wins_in_100<const NODES: usize>() -> (usize, bool) {
    let (mut search, mut rng, mut was_full) =
        (MonteCarlo::<_, _, NODES, 7>::new(), Rng::with_seed(1), false);
    let wins = [Side::First, Side::Second].repeat(50).into_iter().filter(|&me| {
        let winner = play_out(&Blind, Board::default(), &mut rng, |board, rng| {
            if Blind.side(board) != me {
                return rng.choice(moves(&Blind, board)).unwrap();
            }
            let favourite = search.find(&Blind, board.clone(), 300).unwrap();
            was_full |= favourite.lacked_memory && favourite.playouts == 300;
            favourite.play
        });
        winner == Some(me)
    });
    (wins.count(), was_full)
}

#[test]
fn it_beats_a_random_player_at_connect_four_and_carries_on_when_the_pool_is_full() {
    let (roomy, cramped) = (wins_in_100::<2_200>(), wins_in_100::<20>());
    println!("{roomy:?} {cramped:?}");
    assert!(matches!((roomy, cramped), ((95.., false), (95.., true))));
}

#[test]
fn playouts_that_make_forced_moves_score_65_per_cent_against_plain_ones() {
    let half_points = |seed: u32| {
        let (mut search, me) =
            (MonteCarlo::<_, _, 2_200, 7>::new(), [Side::First, Side::Second][seed as usize % 2]);
        search.set_seed(seed << 16);
        let winner = play_out(&Blind, Board::default(), &mut Rng::with_seed(0), |board, _| {
            let favourite = match Blind.side(board) == me {
                true => search.find(&Alert, board.clone(), 300),
                false => search.find(&Blind, board.clone(), 300),
            };
            favourite.unwrap().play
        });
        winner.map_or(1, |side| 2 * u32::from(side == me))
    };
    let share = (0..1_000).into_par_iter().map(half_points).sum::<u32>() / 20;
    println!("{share}%");
    assert!(share >= 65);
}

type Search = MonteCarlo<usize, <Graph as Game>::Move, 100, 80>;

fn spot(side: Side, is_chance: bool, moves: &[(usize, u16)]) -> Spot {
    Spot { side, is_chance, moves: moves.into(), ..Spot::default() }
}

/// Spot 1 is a win for the first side, and spot 2 a loss.
fn graph(first_moves: &[usize], rest: impl IntoIterator<Item = Spot>) -> Graph {
    let root = spot(Side::First, false, &Vec::from_iter(first_moves.iter().map(|&to| (to, 1))));
    let ends = [Side::First, Side::Second]
        .map(|side| Spot { outcome: Some(Outcome::Win(side)), ..Spot::default() });
    Graph { spots: [root].into_iter().chain(ends).chain(rest).collect(), ..Graph::default() }
}

#[test]
fn dice_fall_by_their_weights() {
    let dice = |wins, losses| spot(Side::Second, true, &[(2, losses), (1, wins), (2, 0)]);
    let favourite =
        Search::new().find(&graph(&[3, 4], [dice(1, 1), dice(30_000, 10_000)]), 0, 4_000).unwrap();
    assert!(
        favourite.play.1 == 4 && favourite.wins_per_mille.unwrap().abs_diff(750) < 25,
        "{favourite:?}"
    );
    assert_eq!(
        Search::new().find(&graph(&[3, 3], [dice(0, 0)]), 0, 9),
        Err(SearchError::BadWeights)
    );
}

#[test]
fn the_tree_sees_past_what_random_play_does_among_many_moves_and_on_a_second_turn() {
    // Random play wins 80% after spot 3, where the other side has a refutation, and 20% after spot 4,
    // where the first side moves again and has a win.
    let one_in_five = |rare, common| [rare, common, common, common, common].map(|to| (to, 1));
    let delay = |to| spot(Side::First, false, &[(to, 1)]);
    let rest = [
        spot(Side::Second, false, &one_in_five(6, 5)),
        spot(Side::First, false, &one_in_five(5, 6)),
        delay(1),
        delay(2),
    ];
    let first_moves = [[6; 40].as_slice(), &[3, 4]].concat();
    let favourite = Search::new().find(&graph(&first_moves, rest), 0, 3_000);
    assert_eq!(favourite.map(|it| it.play.1), Ok(4));
}

#[test]
fn a_game_that_never_ends_goes_to_the_evaluation() {
    let endless = |at, estimate| Spot { estimate, ..spot(Side::Second, false, &[(at, 1)]) };
    let favourite =
        Search::new().find(&graph(&[3, 4], [endless(3, 1), endless(4, -1)]), 0, 20).unwrap();
    assert_eq!((favourite.play.1, favourite.wins_per_mille), (4, Some(1_000)));
}

#[test]
fn a_won_game_is_finished_by_the_shortest_way_though_every_playout_wins() {
    // From each of six spots, the first side may wait or go on. Small pools cannot hold the proof.
    fn plies<const NODES: usize>(waits_first: bool, seed: u32) -> usize {
        let choice = |at| {
            let mut moves = [(at, 1), (if at == 8 { 1 } else { at + 1 }, 1)];
            moves.rotate_left(usize::from(!waits_first));
            spot(Side::First, false, &moves)
        };
        let (game, mut search) =
            (graph(&[3], (3..9).map(choice)), MonteCarlo::<_, _, NODES, 2>::new());
        search.set_seed(seed);
        let next = |&at: &usize| (at != 1).then(|| search.find(&game, at, 2_000).unwrap().play.1);
        std::iter::successors(Some(3), next).take(40).count() - 1
    }
    for (waits_first, seed) in (0..10).map(|seed| (seed % 2 == 0, seed)) {
        assert_eq!([plies::<2>(waits_first, seed), plies::<2_000>(waits_first, seed)], [6, 6]);
    }
}

#[test]
fn the_peaks_are_the_room_that_it_needed() {
    let mut search = MonteCarlo::<_, _, 2_000, 9>::new();
    let roomy = search.find(&Blind, Board::default(), 30).unwrap();
    assert!(
        search.peak_moves() == 7
            && (8..=7 * 30).contains(&search.peak_nodes())
            && !roomy.lacked_memory
    );
}

#[test]
fn with_no_playout_there_are_no_odds_unless_the_move_wins() {
    let odds = |first_moves| {
        Search::new().find(&graph(first_moves, []), 0, 9).map(|it| (it.playouts, it.wins_per_mille))
    };
    assert_eq!([odds(&[2]), odds(&[2, 1])], [Ok((0, None)), Ok((0, Some(1_000)))]);
}

#[test]
fn each_refusal_has_its_own_name_and_leaves_a_move_if_there_is_one() {
    let (board, budget) = (Board::default, &mut Budget::new(1));
    let mut search = MonteCarlo::<_, _, 6, 7>::new();
    assert_eq!(search.step(&Blind, budget), Poll::Ready(Err(SearchError::NotStarted)));
    assert_eq!(search.find(&Blind, board(), 0), Err(SearchError::NoEffort));
    assert_eq!(search.find(&Blind, board(), 9), Err(SearchError::TooManyNodes));
    search.stop();
    assert!(matches!(search.step(&Blind, budget), Poll::Ready(Ok(it)) if it.is_partial));
    assert_eq!(
        MonteCarlo::<_, _, 9, 6>::new().find(&Blind, board(), 9),
        Err(SearchError::TooManyMoves)
    );
    assert_eq!(Search::new().find(&graph(&[1], []), 1, 9), Err(SearchError::GameOver));
}

proptest! {
    #![proptest_config(thimble_tests::seeded(500))]

    /// The tree holds the whole of these games. A value past 20,000 is a sure result.
    #[test]
    fn a_sure_win_is_proven_and_played_and_a_sure_loss_is_played_only_if_all_are(seed: u64, has_dice: bool, at in 16..24_usize) {
        let (game, mut search) = (Graph::random(seed, 1, has_dice), MonteCarlo::<_, _, 2_000, 4>::new());
        prop_assume!(game.outcome(&at).is_none() && !game.is_chance(&at));
        let favourite = search.find(&game, at, 3_000).unwrap();
        let (most, worth) = most_and_worth(&game, &at, favourite.play, (LAYERS, 0));
        assert_eq!((worth > 20_000, worth < -20_000), (most > 20_000, most < -20_000));
        assert!(most <= 20_000 || favourite.playouts == 0 || favourite.wins_per_mille == Some(1_000));
    }

    #[test]
    fn slicing_copying_and_restarting_change_nothing_and_stopping_gives_a_legal_move(
        seed: u64, slices in slicings(), pieces in 0..200_usize,
    ) {
        let (game, mut search) = (Graph::random(seed, 2, true), Search::new());
        search.start(0, 60).unwrap();
        let (mut whole, mut stopped) = (search.clone(), search.clone());
        let answer = run_sliced(WHOLE, |budget| whole.step(&game, budget));
        assert_eq!(run_sliced(&slices, |budget| search.step(&game, budget)), answer);

        run_pieces(pieces, |budget| stopped.step(&game, budget));
        let mut copy = stopped.clone();
        assert_eq!(run_sliced(WHOLE, |budget| copy.step(&game, budget)).0, answer.0);
        stopped.stop();
        let favourite = run_sliced(&[1], |budget| stopped.step(&game, budget)).0.unwrap();
        assert!(moves(&game, &0).contains(&favourite.play));
        stopped.set_seed(0);
        assert_eq!(stopped.find(&game, 0, 60), answer.0);
    }
}
