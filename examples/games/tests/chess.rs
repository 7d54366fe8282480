//! The rules of chess against published counts and `cozy-chess`, and how well they are played.

use std::collections::BTreeSet;
use std::task::Poll;

use adversary_core::{Budget, Game, Minimax, MoveList, Outcome, Side, TableEntry};
use cozy_chess::GameStatus;
use cozy_chess::util::display_uci_move;
use fastrand::Rng;
use rayon::prelude::*;
use thimble_games::chess::{Board, Chess, MOST_MOVES, Move, Opponent};
use thimble_tests::games::{after, check, moves, noisy_moves};

const RULES: Chess<'_> = Chess { history: &[], varies: false };

/// The six positions of the Chess Programming Wiki's "Perft Results", each with a depth and its count of leaves.
const PERFT: [(&str, u32, usize); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
];

fn perft(board: &Board, depth: u32) -> usize {
    let moves = RULES.legal_moves::<MOST_MOVES>(board).unwrap();
    match depth {
        1 => moves.count(),
        _ => moves.map(|play| perft(&after(&RULES, board, play), depth - 1)).sum(),
    }
}

#[test]
fn the_counts_of_moves_are_the_published_ones() {
    for (fen, depth, count) in PERFT {
        assert_eq!(perft(&fen.parse().unwrap(), depth), count, "{fen}");
    }
    let widest = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -";
    assert_eq!(perft(&widest.parse().unwrap(), 1), 218);
}

#[test]
fn along_random_games_the_moves_the_ending_and_the_key_agree_with_cozy_chess() {
    let (mut rng, mut castles, mut passings, mut promotions) = (Rng::with_seed(1), 0, 0, 0);
    for (fen, ..) in PERFT.iter().cycle().take(1_800) {
        let (mut board, mut peer) =
            (fen.parse().unwrap(), fen.parse::<cozy_chess::Board>().unwrap());
        for _ in 0..rng.usize(..200) {
            let mut theirs = vec![];
            peer.generate_moves(|some| {
                theirs.extend(
                    some.into_iter().map(|it| (display_uci_move(&peer, it).to_string(), it)),
                );
                false
            });
            let ours = moves(&RULES, &board);
            let names = BTreeSet::from_iter(ours.iter().map(Move::to_string));
            assert!(names.iter().eq(BTreeSet::from_iter(theirs.iter().map(|it| &it.0))), "{peer}");
            assert!(
                names.len() == ours.len() && board.is_check() != peer.checkers().is_empty(),
                "{peer}"
            );

            let read: Board = peer.to_string().parse().unwrap();
            let traits =
                |board| (RULES.key(board), RULES.evaluate(board), RULES.reversible_plies(board));
            assert_eq!(traits(&read), traits(&board), "{peer}");
            match (RULES.outcome(&board), peer.status()) {
                (None, GameStatus::Ongoing) => {}
                (Some(Outcome::Win(side)), GameStatus::Won) if side != RULES.side(&board) => break,
                (Some(Outcome::Draw), GameStatus::Drawn) => break,
                (Some(Outcome::Draw), GameStatus::Ongoing) if peer.occupied().len() <= 3 => break,
                other => panic!("{other:?} in {peer}"),
            }
            assert!(
                board.is_check() || noisy_moves(&RULES, &board).iter().all(|it| ours.contains(it))
            );

            let play = rng.choice(ours).unwrap();
            let same = theirs.iter().find(|it| it.0 == play.to_string()).unwrap().1;
            let (count, is_empty) = (peer.occupied().len(), peer.piece_on(same.to).is_none());
            castles += usize::from(peer.color_on(same.to) == Some(peer.side_to_move()));
            promotions += usize::from(play.promotion().is_some());
            RULES.play(&mut board, play);
            peer.play(same);
            passings += usize::from(is_empty && peer.occupied().len() < count);
        }
    }
    assert!(castles.min(passings).min(promotions) >= 15, "{castles} {passings} {promotions}");
}

#[test]
fn a_search_with_quiescence_and_a_history_finds_the_plain_value() {
    for (fen, ..) in PERFT {
        let (board, mut search) = (fen.parse::<Board>().unwrap(), Opponent::<8, 600>::new());
        search.set_extension(2);
        check(&RULES, board.clone(), search.find(&RULES, &mut [], board, 2).unwrap(), 2, 2);
    }
}

/// The same rules and evaluation, with no quiescence.
struct Plain<'a>(Chess<'a>);

impl Game for Plain<'_> {
    type Position = Board;
    type Move = Move;

    fn side(&self, board: &Board) -> Side {
        self.0.side(board)
    }

    fn moves(&self, board: &Board, moves: &mut MoveList<'_, Move>) {
        self.0.moves(board, moves);
    }

    fn play(&self, board: &mut Board, play: Move) {
        self.0.play(board, play);
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        self.0.outcome(board)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        self.0.evaluate(board)
    }

    fn key(&self, board: &Board) -> Option<u64> {
        self.0.key(board)
    }

    fn sorts_moves(&self) -> bool {
        self.0.sorts_moves()
    }

    fn must_respond(&self, board: &Board) -> bool {
        self.0.must_respond(board)
    }

    fn reversible_plies(&self, board: &Board) -> u32 {
        self.0.reversible_plies(board)
    }

    fn history(&self) -> &[u64] {
        self.0.history
    }

    fn play_credits(&self) -> u16 {
        self.0.play_credits()
    }
}

/// Thinks for 20,000 nodes, or up to ten more.
macro_rules! think {
    ($search:expr, $game:expr, $table:expr, $board:expr) => {{
        $search.start($board.clone(), 32).unwrap();
        loop {
            if $search.best().is_some_and(|best| best.nodes >= 20_000) {
                $search.stop();
            }
            if let Poll::Ready(best) = $search.step($game, $table, &mut Budget::new(23_000)) {
                break best.unwrap().play;
            }
        }
    }};
}

/// The half points of the side with the options. Each opening of four random plies is played from both sides.
fn half_points(number: u64) -> u32 {
    let (mut rng, me) =
        (Rng::with_seed(number / 2), [Side::First, Side::Second][number as usize % 2]);
    let (mut full, mut plain) = (Opponent::<32, 3_000>::new(), Minimax::<_, _, 32, 3_000>::new());
    let [mut table, mut plain_table] = [(); 2].map(|()| vec![TableEntry::EMPTY; 1 << 14]);
    let (mut board, mut history) = (Board::default(), vec![]);
    loop {
        let (game, key) = (Chess { history: &history, varies: false }, RULES.key(&board).unwrap());
        let is_thrice = history.iter().filter(|&&it| it == key).count() >= 2;
        if let Some(outcome) = game.outcome(&board).or(is_thrice.then_some(Outcome::Draw)) {
            return outcome.winner().map_or(1, |side| 2 * u32::from(side == me));
        }
        let play = match game.side(&board) == me {
            _ if history.len() < 4 => rng.choice(moves(&game, &board)).unwrap(),
            true => think!(full, &game, &mut table, board),
            false => think!(plain, &Plain(game), &mut plain_table, board),
        };
        RULES.play(&mut board, play);
        history.push(key);
    }
}

#[test]
#[ignore = "it is slow"]
fn over_100_games_the_options_score_90_per_cent_against_a_search_without_them() {
    let share = (0..100).into_par_iter().map(half_points).sum::<u32>() / 2;
    println!("{share}%");
    assert!(share >= 90);
}
