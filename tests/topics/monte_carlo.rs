//! Monte Carlo tree search.

use std::task::Poll;

use adversary_core::{Budget, Game, MonteCarlo, MoveList, Outcome, SearchError, Side};
use fastrand::Rng;
use proptest::prelude::*;
use thimble_games::connect_four::{Board, ConnectFour};
use thimble_tests::games::{Graph, Spot, moves, play_out};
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
