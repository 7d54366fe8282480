//! Alpha-beta, against a plain recursive minimax with no pruning.

use std::task::Poll;

use adversary_core::{
    Best, Budget, Game, Minimax, MoveList, Outcome, SearchError, Side, TableEntry,
};
use proptest::prelude::*;
use thimble_games::connect_four::{Board, ConnectFour};
use thimble_tests::games::{Graph, LAYERS, Spot, WIN, after, check, moves, value, worth};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

type Move = <Graph as Game>::Move;
type Search = Minimax<usize, Move, 12, 48>;

fn plain() -> Search {
    let mut search = Search::new();
    search.set_extension(0);
    search
}

fn tables() -> impl Strategy<Value = Vec<TableEntry>> {
    prop_oneof![0..4_usize, 4..300_usize].prop_map(|entries| vec![TableEntry::EMPTY; entries])
}

proptest! {
    #![proptest_config(thimble_tests::seeded(3_000))]

    #[test]
    fn at_a_fixed_depth_any_slicing_and_table_give_the_plain_value(
        seed: u64, has_dice: bool, depth in 1..=8_usize, mut table in tables(), slices in slicings(),
    ) {
        let (game, mut sliced, mut whole) = (Graph::random(seed, 1, has_dice), plain(), plain());
        let mut other_table = table.clone();
        sliced.start(0, depth as u32).unwrap();
        whole.start(0, depth as u32).unwrap();
        let answer = run_sliced(&slices, |budget| sliced.step(&game, &mut table, budget));
        assert_eq!(answer, run_sliced(WHOLE, |budget| whole.step(&game, &mut other_table, budget)));
        let best = answer.0.unwrap();
        check(&game, 0, best, depth, 0);

        // Each move of the line keeps the value, and with no dice it runs to the end.
        let mut line = vec![0];
        for &play in sliced.line() {
            assert_eq!(worth(&game, &line, play, best.depth as usize, 0), value(best.score));
            line.push(play.1);
        }
        let is_whole = line.len() > best.depth as usize || game.outcome(line.last().unwrap()).is_some();
        assert!(sliced.line()[0] == best.play && (has_dice || is_whole));
    }

    /// So a win's distance survives the table, and the winner never dawdles nor the loser hurries.
    #[test]
    fn solved_to_the_end_the_value_is_plain_at_each_move_of_a_game_that_keeps_its_table(
        seed: u64, has_dice: bool, extension in 0..3_u8, mut table in tables(), slices in slicings(),
    ) {
        let (game, mut search, mut at) = (Graph::random(seed, 3, has_dice), Search::new(), 0);
        search.set_extension(extension);
        while game.outcome(&at).is_none() {
            if !game.is_chance(&at) {
                search.start(at, LAYERS as u32).unwrap();
                let best = run_sliced(&slices, |budget| search.step(&game, &mut table, budget)).0;
                check(&game, at, best.unwrap(), LAYERS, 0);
            }
            at = moves(&game, &at)[0].1;
        }
    }

    #[test]
    fn forcing_moves_are_not_counted_as_far_as_the_extension_goes(seed: u64, depth in 1..=5_usize, extension in 0..4_u8) {
        let (game, mut search) = (Graph::random(seed, 1, false), Search::new());
        search.set_extension(extension);
        let best = search.find(&game, &mut [], 0, depth as u32).unwrap();
        check(&game, 0, best, depth, extension.into());
    }

    #[test]
    fn a_position_met_before_in_the_line_or_the_history_is_a_draw(
        seed: u64, depth in 1..=7_usize, history in prop::collection::vec(0..20_u64, 0..4),
    ) {
        let mut game = Graph { has_cycles: true, history, ..Graph::random(seed, 1, false) };
        for (at, spot) in game.spots.iter_mut().enumerate().skip(4).filter(|it| it.1.moves.len() > 1) {
            spot.moves[1].0 %= at + 1;
        }
        check(&game, 0, plain().find(&game, &mut [], 0, depth as u32).unwrap(), depth, 0);
    }

    #[test]
    fn stopping_copying_and_restarting_work_at_any_piece(seed: u64, pieces in 0..120_usize, mut table in tables()) {
        let (game, mut search) = (Graph::random(seed, 1, true), plain());
        search.start(0, 6).unwrap();
        let whole = search.clone().finish(&game, &mut table.clone());
        run_pieces(pieces, |budget| search.step(&game, &mut table, budget));
        let (mut copy, mut other_table) = (search.clone(), table.clone());
        assert_eq!(run_sliced(WHOLE, |budget| copy.step(&game, &mut other_table, budget)).0, whole);

        search.stop();
        let best = run_sliced(&[1], |budget| search.step(&game, &mut table, budget)).0.unwrap();
        match best.depth {
            0 => assert!(best.is_partial && moves(&game, &0).contains(&best.play)),
            depth => {
                // It is the last depth's move, or one that the next has shown to be better than that.
                let mut last = plain();
                last.start(0, depth).unwrap();
                let last = last.finish(&game, &mut vec![TableEntry::EMPTY; table.len()]).unwrap();
                let next = |play| worth(&game, &[0], play, depth as usize + 1, 0);
                if (best.play, best.score) == (last.play, last.score) {
                    check(&game, 0, best, depth as usize, 0);
                } else {
                    assert!((next(last.play) + 1..=next(best.play)).contains(&value(best.score)));
                }
            }
        }
        search.clear_table();
        search.start(0, 6).unwrap();
        assert_eq!(search.finish(&game, &mut table), whole);
    }

    /// Every key of the first game is one of the second's. `Graph::play` refuses an illegal move.
    #[test]
    fn a_collision_never_plays_an_illegal_move(seeds: [u64; 2], mut table in tables()) {
        let mut search = Search::new();
        for game in seeds.map(|seed| Graph::random(seed, 2, true)) {
            let best = search.find(&game, &mut table, 0, 6).unwrap();
            assert!(moves(&game, &0).contains(&best.play));
            search.line().iter().fold(0, |at, &play| after(&game, &at, play));
        }
    }
}

fn spot(side: Side, to: &[usize]) -> Spot {
    Spot { side, moves: to.iter().map(|&to| (to, 1)).collect(), ..Spot::default() }
}

fn won(side: Side) -> Spot {
    Spot { outcome: Some(Outcome::Win(side)), ..Spot::default() }
}

fn choice(spots: Vec<Spot>, depth: u32) -> (usize, String) {
    let game = Graph { spots, ..Graph::default() };
    let best = Search::new().find(&game, &mut [TableEntry::EMPTY; 16], 0, depth).unwrap();
    (best.play.1, best.score.to_string())
}

use Side::{First, Second};

#[test]
fn the_quickest_win_and_the_slowest_loss_are_chosen() {
    let game =
        |winner| vec![spot(First, &[2, 1, 3]), spot(Second, &[2]), spot(First, &[3]), won(winner)];
    assert_eq!(choice(game(First), 9), (3, "win in 1".into()));
    assert_eq!(choice(game(Second), 9), (1, "loss in 3".into()));
}

#[test]
fn each_position_after_the_first_counts_as_a_node() {
    let best = Minimax::<_, _, 1, 7>::new().find(&ConnectFour, &mut [], Board::default(), 1);
    assert_eq!(best.map(|best| best.nodes), Ok(7));
}

#[test]
fn a_second_turn_or_a_pass_keeps_the_sign() {
    let leaf = |side, estimate| Spot { estimate, ..spot(side, &[0]) };
    let game =
        |chooser| vec![spot(First, &[1]), spot(chooser, &[2, 3]), leaf(First, 5), leaf(Second, 7)];
    assert_eq!(choice(game(First), 2), (1, "+5".into()));
    assert_eq!(choice(game(Second), 2), (1, "-7".into()));
}

#[test]
fn an_extreme_evaluation_neither_overflows_nor_beats_a_win() {
    let extreme = Spot { estimate: i32::MIN, ..spot(Second, &[0]) };
    assert_eq!(choice(vec![spot(First, &[1]), extreme.clone()], 1), (1, "+20000".into()));
    let narrow = Spot { outcome: Some(Outcome::WinBy(First, 1)), ..Spot::default() };
    assert_eq!(choice(vec![spot(First, &[1, 2]), extreme, narrow], 1), (2, "win by 1".into()));
}

#[test]
fn a_draw_that_only_one_line_repeats_into_is_not_remembered() {
    // From spot 2, Second loses at once or by way of spot 4, which is a draw only while it is history.
    let spots = vec![
        spot(First, &[1]),
        spot(First, &[2]),
        spot(Second, &[4, 5]),
        spot(First, &[6, 2]),
        spot(First, &[5]),
        won(First),
        Spot { outcome: Some(Outcome::Draw), ..Spot::default() },
    ];
    let mut game =
        Graph { spots, has_cycles: true, history: vec![4], play_credits: 900, ..Graph::default() };
    let (mut search, table) = (Search::new(), &mut [TableEntry::EMPTY; 64]);
    assert_eq!(value(search.find(&game, table, 0, 8).unwrap().score), 0);
    game.history.clear();
    assert_eq!(value(search.find(&game, table, 3, 8).unwrap().score), WIN - 3);
}

/// Each change in the move and the depth that a stop would give.
fn stops(game: &Graph, mut search: Search) -> Vec<(usize, u32)> {
    let mut seen = vec![];
    while search.step(game, &mut [], &mut Budget::new(1)).is_pending() {
        let mut stopped = search.clone();
        stopped.stop();
        seen.push(stopped.finish(game, &mut []).map(|it| (it.play.1, it.depth)).unwrap());
    }
    seen.dedup();
    seen
}

#[test]
fn a_search_that_may_be_stopped_goes_a_ply_at_a_time_and_gives_a_better_move_at_once() {
    // Spot 1 looks best, until the second ply shows that spot 2 is. Spot 3 is then still to be tried.
    let guess = |side, to, estimate| Spot { estimate, ..spot(side, &[to]) };
    let seconds = [(4, -9), (5, -1), (4, 0)].map(|(to, estimate)| guess(Second, to, estimate));
    let rest = [guess(First, 6, -5), guess(First, 7, 5), guess(Second, 4, 5), guess(Second, 5, -5)];
    let spots = [&[spot(First, &[1, 2, 3])], &seconds[..], &rest].concat();
    let (game, mut search) = (Graph { spots, ..Graph::default() }, Search::new());
    search.start(0, 4).unwrap();
    assert_eq!(stops(&game, search.clone()), [(1, 0), (1, 1), (2, 1), (2, 2), (2, 3)]);
    search.start_fixed(0, 4).unwrap();
    assert_eq!(stops(&game, search), [(1, 0), (2, 0), (2, 2)]);
}

#[test]
fn the_peak_is_just_the_room_that_the_moves_need() {
    let mut search = Minimax::<_, _, 4, 28>::new();
    search.find(&ConnectFour, &mut [], Board::default(), 4).unwrap();
    assert_eq!(search.peak_moves(), 28);
    search.find(&ConnectFour, &mut [], Board::default(), 1).unwrap();
    assert_eq!(search.peak_moves(), 7);
}

#[test]
fn thinking_on_the_players_turn_shortens_the_reply() {
    let (mut search, table) =
        (Minimax::<_, _, 12, 84>::new(), &mut vec![TableEntry::EMPTY; 1 << 16]);
    let board = after(&ConnectFour, &Board::default(), 3);
    let cold = search.find(&ConnectFour, table, board.clone(), 9).unwrap();
    search.clear_table();
    search.start(Board::default(), 12).unwrap();
    while search.best().is_none_or(|best| best.depth < 10) {
        assert!(search.step(&ConnectFour, table, &mut Budget::new(1_000)).is_pending());
    }
    let warm = search.find(&ConnectFour, table, board, 9).unwrap();
    assert!(warm.score == cold.score && 5 * warm.nodes < cold.nodes, "{warm:?} {cold:?}");
}

/// Its list overflows only at the last move, which is the only one that wins.
struct Wide;

impl Game for Wide {
    type Position = u16;
    type Move = u16;

    fn side(&self, _: &u16) -> Side {
        First
    }

    fn moves(&self, _: &u16, moves: &mut MoveList<'_, u16>) {
        moves.extend(1..=300);
    }

    fn play(&self, position: &mut u16, play: u16) {
        *position = play;
    }

    fn outcome(&self, &position: &u16) -> Option<Outcome> {
        (position > 0).then_some(if position == 300 { Outcome::Win(First) } else { Outcome::Draw })
    }
}

#[test]
fn moves_that_do_not_fit_are_never_dropped_silently_and_there_is_still_one_to_play() {
    assert_eq!(Minimax::<_, _, 1, 300>::new().find(&Wide, &mut [], 0, 1).unwrap().play, 300);
    let (mut search, budget) = (Minimax::<_, _, 1, 299>::new(), &mut Budget::new(1));
    assert_eq!(search.find(&Wide, &mut [], 0, 1), Err(SearchError::TooManyMoves));
    search.stop();
    assert!(matches!(
        search.step(&Wide, &mut [], budget),
        Poll::Ready(Ok(Best { depth: 0, is_partial: true, .. }))
    ));

    let mut search = Minimax::<_, _, 4, 16>::new();
    assert_eq!(
        search.find(&ConnectFour, &mut [], Board::default(), 4),
        Err(SearchError::TooManyMoves)
    );
    assert_eq!(search.best().map(|best| best.depth), Some(2));
}

#[test]
fn each_refusal_has_its_own_name() {
    let dice = |weights: &[u16]| Spot {
        is_chance: true,
        moves: weights.iter().map(|&it| (2, it)).collect(),
        ..Spot::default()
    };
    let game =
        |second| Graph { spots: vec![spot(First, &[1]), second, won(First)], ..Graph::default() };
    let mut search = Search::new();
    let answer = search.step(&game(won(First)), &mut [], &mut Budget::new(1));
    assert_eq!(answer, Poll::Ready(Err(SearchError::NotStarted)));
    for (second, from, depth, why) in [
        (won(First), 0, 0, SearchError::NoEffort),
        (won(First), 0, 13, SearchError::TooDeep),
        (won(First), 1, 2, SearchError::GameOver),
        (dice(&[1]), 1, 2, SearchError::DiceToMove),
        (spot(Second, &[]), 0, 2, SearchError::NoMoves),
        (dice(&[0, 0]), 0, 2, SearchError::BadWeights),
        (dice(&[u16::MAX, 1]), 0, 2, SearchError::BadWeights),
    ] {
        assert_eq!(search.find(&game(second), &mut [], from, depth), Err(why));
    }
}
