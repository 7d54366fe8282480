//! Playing worse on purpose.

use adversary_core::{Difficulty, Game, Minimax, MonteCarlo, Side, TableEntry};
use fastrand::Rng;
use rayon::prelude::*;
use thimble_games::connect_four::{Board, ConnectFour};
use thimble_tests::games::{WIN, moves, play_out, random_game, worth};

const LEVELS: [Difficulty; 5] = [
    Difficulty::BEGINNER,
    Difficulty::EASY,
    Difficulty::MEDIUM,
    Difficulty::HARD,
    Difficulty::FULL,
];

type Player = Box<dyn FnMut(&Board) -> u8>;
type Maker = fn(Difficulty, u32) -> Player;

fn minimax(difficulty: Difficulty, seed: u32) -> Player {
    let (mut search, mut table) = (Minimax::<_, _, 8, 56>::new(), vec![TableEntry::EMPTY; 1_024]);
    search.set_difficulty(difficulty);
    search.set_seed(seed);
    Box::new(move |board| search.find(&ConnectFour, &mut table, board.clone(), 8).unwrap().play)
}

fn monte_carlo(difficulty: Difficulty, seed: u32) -> Player {
    let mut search = MonteCarlo::<_, _, 1_000, 7>::new();
    search.set_difficulty(difficulty);
    search.set_seed(seed);
    Box::new(move |board| search.find(&ConnectFour, board.clone(), 1_000).unwrap().play)
}

/// The first player's half points, and the moves. They begin by turns.
fn game(make: Maker, levels: [Difficulty; 2], seed: u32) -> (u32, Vec<u8>) {
    let mut players = [make(levels[0], seed), make(levels[1], !seed)];
    let (me, mut record) = ([Side::First, Side::Second][seed as usize % 2], vec![]);
    let winner = play_out(&ConnectFour, Board::default(), &mut Rng::with_seed(0), |board, _| {
        record.push(players[usize::from(ConnectFour.side(board) != me)](board));
        record[record.len() - 1]
    });
    (winner.map_or(1, |side| 2 * u32::from(side == me)), record)
}

#[test]
fn over_200_games_each_level_scores_at_least_60_per_cent_against_the_one_below() {
    for (name, make) in [("minimax", minimax as Maker), ("Monte Carlo", monte_carlo)] {
        let share = |&[lower, higher]: &[Difficulty; 2]| {
            (0..200).into_par_iter().map(|seed| game(make, [higher, lower], seed).0).sum::<u32>()
                / 4
        };
        let shares = Vec::from_iter(LEVELS.array_windows().map(share));
        println!("{name}: {shares:?}");
        assert!(shares.iter().all(|&share| share >= 60));
    }
}

#[test]
fn the_same_seed_gives_the_same_game_and_another_seed_another() {
    for make in [minimax as Maker, monte_carlo] {
        let record = |seed| game(make, [Difficulty::MEDIUM; 2], seed).1;
        assert!(
            (0..10).all(|seed| record(seed) == record(seed) && record(seed) != record(seed + 2))
        );
    }
}

#[test]
fn from_the_middle_up_no_win_in_one_is_missed_nor_any_way_out_of_a_loss_in_one() {
    let boards = Vec::from_iter((0..60).flat_map(|seed| random_game(&ConnectFour, seed)));
    for (make, level) in [minimax as Maker, monte_carlo]
        .into_iter()
        .flat_map(|it| [0, 49, 50, 51, 80, 100].map(|level| (it, level)))
    {
        let mut player = make(Difficulty::new(level), level.into());
        let blunders = boards.iter().filter(|&board| {
            let worth = |play| worth(&ConnectFour, std::slice::from_ref(board), play, 2, 0);
            let (most, played) = (
                moves(&ConnectFour, board).into_iter().map(worth).max().unwrap(),
                worth(player(board)),
            );
            played < most && (most == WIN - 1 || played == 2 - WIN)
        });
        assert_eq!(blunders.count() == 0, level >= 50, "level {level}");
    }
}
