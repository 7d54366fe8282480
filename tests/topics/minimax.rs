//! Alpha-beta, against a plain recursive minimax with no pruning.

use std::task::Poll;

use adversary_core::{Best, Budget, Game, Minimax, MinimaxError, MoveList, Outcome, Score, Side};
use proptest::prelude::*;
use thimble_games::connect_four::{self, ConnectFour};
use thimble_games::tic_tac_toe::{self, TicTacToe};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

const WIN: i64 = 1_000_000;

fn value(score: Score) -> i64 {
    let win = score.plies_to_win().map(|plies| WIN - i64::from(plies));
    let loss = score.plies_to_loss().map(|plies| i64::from(plies) - WIN);
    win.or(loss).or(score.estimate().map(i64::from)).unwrap()
}

/// What a move is worth to `me`, who made the first move of the line.
fn worth<G: Game>(
    game: &G,
    before: &G::Position,
    play: G::Move,
    me: Side,
    ply: u32,
    depth: u32,
) -> i64 {
    let mut position = before.clone();
    game.play(&mut position, play);
    let is_my_turn = game.side(&position) == me;
    let replies = || {
        game.legal_moves::<16>(&position)
            .unwrap()
            .map(|reply| worth(game, &position, reply, me, ply + 1, depth))
    };
    match game.outcome(&position) {
        Some(Outcome::Win(side)) => (WIN - i64::from(ply)) * if side == me { 1 } else { -1 },
        Some(_) => 0,
        None if ply == depth => {
            i64::from(game.evaluate(&position)).clamp(-20_000, 20_000)
                * if is_my_turn { 1 } else { -1 }
        }
        None if is_my_turn => replies().max().unwrap(),
        None => replies().min().unwrap(),
    }
}

fn check<G: Game>(game: &G, position: &G::Position, best: Best<G::Move>, depth: u32) {
    let worth = |play| worth(game, position, play, game.side(position), 1, depth);
    let most = game.legal_moves::<16>(position).unwrap().map(worth).max().unwrap();
    assert_eq!((value(best.score), worth(best.play)), (most, most));
}

/// A game whose every rule is a hash of the position: second turns, early ends, wild evaluations.
struct Noise;

impl Game for Noise {
    type Position = u32;
    type Move = u32;

    fn side(&self, position: &u32) -> Side {
        if position >> 31 == 0 { Side::First } else { Side::Second }
    }

    fn moves(&self, position: &u32, moves: &mut MoveList<'_, u32>) {
        moves.extend(0..=position >> 8 & 3);
    }

    fn play(&self, position: &mut u32, play: u32) {
        let mixed = position.wrapping_add(play + 1).wrapping_mul(0x9E37_79B1);
        *position = mixed ^ mixed >> 15;
    }

    fn outcome(&self, position: &u32) -> Option<Outcome> {
        [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw]
            .get(*position as usize % 23)
            .copied()
    }

    fn evaluate(&self, position: &u32) -> i32 {
        [i32::MIN, i32::MAX]
            .get(*position as usize % 17)
            .copied()
            .unwrap_or((position >> 16) as i32 % 9 - 4)
    }
}

type Search = Minimax<u32, u32, 7, 28>;

fn live_position() -> impl Strategy<Value = u32> {
    any::<u32>().prop_filter("the game is over", |position| Noise.outcome(position).is_none())
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_000))]

    #[test]
    fn any_slicing_gives_the_plain_minimax_move(position in live_position(), depth in 1..=7_u32, slices in slicings()) {
        let (mut sliced, mut whole) = (Search::new(), Search::new());
        sliced.start(position, depth).unwrap();
        whole.start(position, depth).unwrap();
        let answer = run_sliced(&slices, |budget| sliced.step(&Noise, budget));
        assert_eq!(answer, run_sliced(WHOLE, |budget| whole.step(&Noise, budget)));
        check(&Noise, &position, answer.0.unwrap(), depth);
    }

    #[test]
    fn stopping_copying_and_restarting_work_at_any_piece(position in live_position(), pieces in 0..80_usize) {
        let mut search = Search::new();
        let whole = search.find(&Noise, position, 5);
        search.start(position, 5).unwrap();
        run_pieces(pieces, |budget| search.step(&Noise, budget));
        let mut copy = search.clone();
        assert_eq!(run_sliced(WHOLE, |budget| copy.step(&Noise, budget)).0, whole);

        search.stop();
        let best = run_sliced(&[1], |budget| search.step(&Noise, budget)).0.unwrap();
        match best.depth {
            0 => assert_eq!((best.play, best.is_partial), (0, true)),
            depth => check(&Noise, &position, best, depth),
        }
        assert_eq!(search.find(&Noise, position, 5), whole);
    }

    #[test]
    fn connect_four_keeps_its_rules_and_is_searched_right(columns in prop::collection::vec(0..7_u8, 0..60)) {
        let (mut board, mut stacks) = (connect_four::Board::default(), vec![vec![]; 7]);
        for column in columns {
            let is_legal = ConnectFour.legal_moves::<7>(&board).unwrap().any(|legal| legal == column);
            assert_eq!(is_legal, stacks[usize::from(column)].len() < 6);
            if is_legal {
                let (side, mut after) = (ConnectFour.side(&board), board.clone());
                ConnectFour.play(&mut after, column);
                stacks[usize::from(column)].push(side);
                assert_eq!(ConnectFour.outcome(&after) == Some(Outcome::Win(side)), has_four(&stacks, side));
                if ConnectFour.outcome(&after).is_some() {
                    break;
                }
                board = after;
            }
        }
        let best = Minimax::<_, _, 4, 28>::new().find(&ConnectFour, board.clone(), 4).unwrap();
        check(&ConnectFour, &board, best, 4);
    }
}

fn has_four(stacks: &[Vec<Side>], side: Side) -> bool {
    let holds = |x: i32, y: i32| {
        stacks.get(x as usize).and_then(|stack| stack.get(y as usize)) == Some(&side)
    };
    let lines =
        (0..42).flat_map(|at| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| (at % 7, at / 7, way)));
    lines.into_iter().any(|(x, y, (dx, dy))| (0..4).all(|i| holds(x + i * dx, y + i * dy)))
}

#[test]
fn tic_tac_toe_has_its_known_number_of_games_and_is_a_draw() {
    fn games(board: &tic_tac_toe::Board) -> u32 {
        let after = |square| {
            let mut board = board.clone();
            TicTacToe.play(&mut board, square);
            games(&board)
        };
        TicTacToe
            .outcome(board)
            .map_or_else(|| TicTacToe.legal_moves::<9>(board).unwrap().map(after).sum(), |_| 1)
    }
    let mut board = tic_tac_toe::Board::default();
    assert_eq!(games(&board), 255_168);
    let mut search = Minimax::<_, _, 9, 45>::new();
    while let Ok(best) = search.find(&TicTacToe, board.clone(), 9) {
        assert_eq!(best.score.estimate(), Some(0));
        TicTacToe.play(&mut board, best.play);
    }
    assert_eq!(TicTacToe.outcome(&board), Some(Outcome::Draw));
    assert_eq!(search.find(&TicTacToe, board, 9), Err(MinimaxError::GameOver));
}

#[test]
fn each_refusal_has_its_own_name_and_a_full_stack_still_leaves_a_move() {
    let (mut search, board) = (Minimax::<_, _, 4, 16>::new(), connect_four::Board::default());
    let budget = &mut Budget::new(1);
    assert_eq!(search.step(&ConnectFour, budget), Poll::Ready(Err(MinimaxError::NotStarted)));
    assert_eq!(search.find(&ConnectFour, board.clone(), 0), Err(MinimaxError::ZeroDepth));
    assert_eq!(search.find(&ConnectFour, board.clone(), 5), Err(MinimaxError::TooDeep));
    assert_eq!(search.find(&ConnectFour, board.clone(), 4), Err(MinimaxError::TooManyMoves));
    search.stop();
    let Poll::Ready(Ok(best)) = search.step(&ConnectFour, budget) else { panic!("no move") };
    assert_eq!((best.depth, best.is_partial), (2, true));
    check(&ConnectFour, &board, best, 2);
}
