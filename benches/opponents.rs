//! Connect Four beside the `minimax` crate, with the same rules, evaluation and 64 KiB of table.

use std::task::Poll;

use adversary_core::{Budget, Game, Minimax, Score, TableEntry};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use minimax::{IterativeOptions, IterativeSearch, Replacement, Strategy, Winner};
use thimble_games::connect_four::{Board, ConnectFour};

const TABLE_BYTES: usize = 64 << 10;

/// Less than a hundred nodes cost, which `ours` checks.
const SLICE: u32 = 50_000;

struct Peer;

impl minimax::Game for Peer {
    type S = Board;
    type M = u8;

    fn generate_moves(board: &Board, moves: &mut Vec<u8>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            board.each_open_column(|column| moves.push(column));
            None
        })
    }

    fn apply(board: &mut Board, column: u8) -> Option<Board> {
        let mut after = board.clone();
        ConnectFour.play(&mut after, column);
        Some(after)
    }

    fn get_winner(board: &Board) -> Option<Winner> {
        let outcome = ConnectFour.outcome(board)?;
        Some(outcome.winner().map_or(Winner::Draw, |_| Winner::PlayerJustMoved))
    }

    /// It takes its index from the low bits, and its check from the high ones.
    fn zobrist_hash(board: &Board) -> u64 {
        let key = ConnectFour.key(board).unwrap_or(0);
        let mixed = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 32
    }

    fn table_index(column: u8) -> u16 {
        column.into()
    }

    fn max_table_index() -> u16 {
        6
    }
}

impl minimax::Evaluator for Peer {
    type G = Self;

    fn evaluate(&self, board: &Board) -> i16 {
        ConnectFour.evaluate(board) as i16
    }
}

/// The peer says only who wins, and not when.
fn on_the_peers_scale(score: Score) -> i16 {
    let decided = if score > -score { minimax::BEST_EVAL } else { minimax::WORST_EVAL };
    score.estimate().map_or(decided, |it| it as i16)
}

fn ours(boards: &[Board], depth: u8, table: &mut [TableEntry]) -> Vec<i16> {
    let mut search = Minimax::<_, _, 42, { 7 * 42 }>::new();
    let answer = |board: &Board| {
        search.start_fixed(board.clone(), depth.min(42 - board.discs()).into()).unwrap();
        let mut steps = 1;
        loop {
            if let Poll::Ready(best) = search.step(&ConnectFour, table, &mut Budget::new(SLICE)) {
                assert!(best.unwrap().nodes <= 100 * steps);
                return on_the_peers_scale(best.unwrap().score);
            }
            steps += 1;
        }
    };
    boards.iter().map(answer).collect()
}

fn theirs(boards: &[Board], depth: u8, search: &mut IterativeSearch<Peer>) -> Vec<i16> {
    let answer = |board: &Board| {
        search.set_max_depth(depth.min(42 - board.discs()));
        search.choose_move(board);
        search.root_value()
    };
    boards.iter().map(answer).collect()
}

fn positions(set: &str) -> Option<Vec<Board>> {
    let file = thimble_tests::data::optional_folder("games")?.join(format!("connect4/{set}.txt"));
    let board = |line: &str| {
        let mut board = Board::default();
        line.bytes()
            .take_while(u8::is_ascii_digit)
            .for_each(|it| ConnectFour.play(&mut board, it - b'1'));
        board
    };
    Some(std::fs::read_to_string(file).unwrap().lines().map(board).collect())
}

fn connect_four(criterion: &mut Criterion) {
    // Of 48 settings, those at or next to the top for each case. Always replacing is 30 times slower on L2_R1.
    let usual = IterativeOptions::new().with_table_byte_size(TABLE_BYTES);
    let deep = usual.with_double_step_increment().with_mtdf();
    let shallow = deep.with_countermoves().with_replacement_strategy(Replacement::Always);
    let opening = || Some(vec![Board::default()]);
    for (name, boards, depth, best) in [
        ("L3_R1", positions("L3_R1"), 42, shallow),
        ("L2_R1", positions("L2_R1"), 42, deep),
        ("depth-8", opening(), 8, shallow),
        ("depth-10", opening(), 10, shallow),
    ] {
        let Some(boards) = boards else { continue };
        let table = || vec![TableEntry::EMPTY; TABLE_BYTES / size_of::<TableEntry>()];
        let mut group = criterion.benchmark_group(format!("connect4/{name}"));
        group.sample_size(30).bench_function("thimble", |run| {
            run.iter_batched_ref(table, |it| ours(&boards, depth, it), BatchSize::PerIteration);
        });
        for (peer, options) in [("minimax", best), ("minimax-defaults", usual)] {
            let search = || IterativeSearch::new(Peer, options);
            assert_eq!(ours(&boards, depth, &mut table()), theirs(&boards, depth, &mut search()));
            group.bench_function(peer, |run| {
                run.iter_batched_ref(
                    search,
                    |it| theirs(&boards, depth, it),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

criterion_group!(benches, connect_four);
criterion_main!(benches);
