//! The example games' rules, against published counts and plain versions.

use adversary_core::{Game, Minimax, Outcome, Side, TableEntry};
use thimble_games::checkers::{self, Checkers};
use thimble_games::connect_four::{self, ConnectFour};
use thimble_games::othello::{self, Othello};
use thimble_games::race::{self, Race};
use thimble_games::tic_tac_toe::{self, TicTacToe};
use thimble_tests::games::{after, moves, random_game, value, worth};

/// The lines of so many whole turns, and those that end sooner if `counts_endings`.
fn perft<G: Game>(game: &G, position: &G::Position, turns: u32, counts_endings: bool) -> u64 {
    if turns == 0 || game.outcome(position).is_some() {
        return (turns == 0 || counts_endings).into();
    }
    let lines = |play| {
        let next = after(game, position, play);
        perft(
            game,
            &next,
            turns - u32::from(game.side(&next) != game.side(position)),
            counts_endings,
        )
    };
    game.legal_moves::<32>(position).unwrap().map(lines).sum()
}

#[test]
fn move_counts_are_the_published_ones() {
    // In Othello a pass is a turn, and a finished game is counted at every later depth.
    let othello = [4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216, 3_005_288, 24_571_284];
    let checkers = [7, 49, 302, 1_469, 7_361, 36_768, 179_740, 845_931, 3_963_680, 18_391_564];
    for (turns, counts) in (1..).zip(othello.into_iter().zip(checkers)) {
        let othello = perft(&Othello, &othello::Board::default(), turns, true);
        let checkers = perft(&Checkers::default(), &checkers::Board::default(), turns, false);
        assert_eq!((othello, checkers), counts);
    }
    assert_eq!(perft(&TicTacToe, &tic_tac_toe::Board::default(), 9, true), 255_168);
}

#[test]
fn tic_tac_toe_at_full_strength_never_loses_whatever_is_played() {
    type Search = Minimax<tic_tac_toe::Board, u8, 9, 45>;
    fn games(search: &mut Search, board: tic_tac_toe::Board, me: Side) -> u32 {
        if let Some(outcome) = TicTacToe.outcome(&board) {
            assert_ne!(outcome.winner(), Some(me.other()));
            return 1;
        }
        let plays = match TicTacToe.side(&board) == me {
            true => vec![search.find(&TicTacToe, &mut [], board.clone(), 9).unwrap().play],
            false => moves(&TicTacToe, &board),
        };
        plays.into_iter().map(|play| games(search, after(&TicTacToe, &board, play), me)).sum()
    }
    for me in [Side::First, Side::Second] {
        assert!(games(&mut Search::new(), tic_tac_toe::Board::default(), me) > 50);
    }
}

#[test]
fn connect_four_ends_just_when_a_plain_look_finds_four_in_a_line() {
    for board in (0..300).flat_map(|seed| random_game(&ConnectFour, seed)) {
        let open = Vec::from_iter((0..7).filter(|&column| board.at(column, 5).is_none()));
        assert_eq!(moves(&ConnectFour, &board).len(), open.len());
        for column in open {
            let (side, next) = (ConnectFour.side(&board), after(&ConnectFour, &board, column));
            let row = (0..6).find(|&row| board.at(column, row).is_none()).unwrap();
            let holds = |x: i8, y: i8| {
                (0..7).contains(&x)
                    && (0..6).contains(&y)
                    && next.at(x as u8, y as u8) == Some(side)
            };
            let mut lines = (0..42)
                .flat_map(|at| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| (at % 7, at / 7, way)));
            let has_four =
                lines.any(|(x, y, (dx, dy))| (0..4).all(|i| holds(x + i * dx, y + i * dy)));
            assert!(holds(column as i8, row as i8));
            assert_eq!(ConnectFour.outcome(&next) == Some(Outcome::Win(side)), has_four);
        }
    }
}

/// Searched under `rules`, each position has plain minimax's value under `game`.
fn agree<G: Game>(
    game: &G,
    rules: &impl Game<Position = G::Position, Move = G::Move>,
    positions: impl Iterator<Item = G::Position>,
    depth: usize,
) {
    let (mut search, mut count) = (Minimax::<_, _, 16, 400>::new(), 0);
    search.set_extension(0);
    for position in positions {
        let best = search
            .find(rules, &mut [TableEntry::EMPTY; 256], position.clone(), depth as u32)
            .unwrap();
        let worth = |play| worth(game, std::slice::from_ref(&position), play, depth, 0);
        let most = moves(game, &position).into_iter().map(worth).max().unwrap();
        assert_eq!((value(best.score), worth(best.play)), (most, most));
        count += 1;
    }
    assert!(count > 20);
}

#[test]
fn the_search_gives_plain_values_in_each_game_and_the_sharpened_rules_change_none() {
    let boards = (0..1_500).flat_map(|seed| random_game(&ConnectFour, seed));
    agree(&ConnectFour, &ConnectFour, boards.clone().take(100), 4);
    agree(&ConnectFour, &connect_four::Sharp, boards.filter(|it| it.discs() >= 33), 9);
    let boards = (0..20).flat_map(|seed| random_game(&Othello, seed));
    agree(&Othello, &Othello, boards.clone().take(100), 3);
    agree(&Othello, &othello::Sharp, boards.filter(|it| it.empties() <= 7), 15);
    let checkers = Checkers::default();
    agree(&checkers, &checkers, (0..3).flat_map(|seed| random_game(&checkers, seed)), 3);
    agree(&Race, &Race, (0..5).flat_map(|seed| random_game(&Race, seed)), 4);
}

#[test]
fn in_checkers_a_crowning_ends_the_turn_and_kings_draw_by_repeating_or_idling() {
    use checkers::{Board, Move};
    let (game, bit) = (Checkers::default(), |square: u8| 1_u64 << square);
    // B6 takes C7 and lands on D8, from where a king could take E7.
    let crowned = after(
        &game,
        &Board::new(Side::First, bit(41), bit(50) | bit(52), 0),
        Move { from: 41, to: 59 },
    );
    assert_eq!((crowned.at(59), game.side(&crowned)), (Some((Side::First, true)), Side::Second));

    let (mut board, mut history) = (Board::new(Side::First, bit(0), bit(63) | bit(61), !0), vec![]);
    for (from, to) in [(0, 9), (63, 54), (9, 0), (54, 63)].into_iter().cycle().take(80) {
        assert_eq!(game.outcome(&board), None);
        if history.len() == 4 {
            let score = |history| {
                Minimax::<_, _, 2, 16>::new()
                    .find(&Checkers { history }, &mut [], board.clone(), 1)
                    .unwrap()
                    .score
            };
            assert!(value(score(&history)) == 0 && value(score(&[])) < 0);
        }
        history.extend(game.key(&board));
        game.play(&mut board, Move { from, to });
    }
    assert_eq!(game.outcome(&board), Some(Outcome::Draw));
}

#[test]
fn in_the_race_a_four_moves_again_and_a_runner_that_is_landed_on_goes_back() {
    let turn = |track: &race::Track, roll, from| {
        after(&Race, &after(&Race, track, race::Move::Roll(roll)), race::Move::Run(from))
    };
    let track = turn(&turn(&race::Track::default(), 4, 0), 3, 0);
    assert_eq!((track.runners(Side::First), Race.side(&track)), ([3, 4], Side::Second));
    let track = turn(&track, 3, 0);
    assert_eq!([Side::First, Side::Second].map(|side| track.runners(side)), [[0, 4], [0, 3]]);
}
