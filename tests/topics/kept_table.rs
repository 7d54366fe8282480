//! A table that is kept from move to move, in games with repetition, a limit on moves and forcing moves.

use adversary_core::{Game, Minimax, MoveList, Outcome, Side, TableEntry};
use fastrand::Rng;
use rayon::prelude::*;
use thimble_tests::games::{WIN, after, most_and_worth, moves, value};

const STAGES: usize = 3;
const SPOTS: usize = 12;

/// Sides take turns to move a token. A move within a stage can be undone, and too many of those draw the game.
struct Maze {
    ways: Vec<Vec<usize>>,
    forcing: Vec<bool>,
    limit: u32,
    history: Vec<u64>,
}

/// The spot, the side to move, and the plies since the stage began. The key leaves out the last.
type Token = (usize, Side, u32);

impl Maze {
    fn random(rng: &mut Rng) -> Self {
        let mut ways = |at: usize| {
            let count =
                if !at.is_multiple_of(SPOTS) && rng.u8(..9) == 0 { 0 } else { rng.usize(1..4) };
            let way = |_| match at / SPOTS + 1 < STAGES && rng.u8(..12) == 0 {
                true => (at / SPOTS + 1) * SPOTS + rng.usize(..SPOTS),
                false => at / SPOTS * SPOTS + rng.usize(..SPOTS),
            };
            Vec::from_iter((0..count).map(way))
        };
        let ways = Vec::from_iter((0..STAGES * SPOTS).map(&mut ways));
        let forcing = ways.iter().map(|_| rng.u8(..5) == 0).collect();
        Self { ways, forcing, limit: rng.u32(3..14), history: vec![] }
    }
}

impl Game for Maze {
    type Position = Token;
    type Move = usize;

    fn side(&self, token: &Token) -> Side {
        token.1
    }

    fn moves(&self, token: &Token, moves: &mut MoveList<'_, usize>) {
        moves.extend(self.ways[token.0].iter().copied());
    }

    fn play(&self, (at, side, plies): &mut Token, to: usize) {
        *plies = if to / SPOTS == *at / SPOTS { *plies + 1 } else { 0 };
        (*at, *side) = (to, side.other());
    }

    fn outcome(&self, &(at, side, plies): &Token) -> Option<Outcome> {
        let loss = self.ways[at].is_empty().then_some(Outcome::Win(side.other()));
        loss.or((plies >= self.limit).then_some(Outcome::Draw))
    }

    fn evaluate(&self, token: &Token) -> i32 {
        (token.0 * 7 % 11) as i32 - 5
    }

    fn key(&self, token: &Token) -> Option<u64> {
        Some(2 * token.0 as u64 + token.1 as u64)
    }

    fn must_respond(&self, token: &Token) -> bool {
        self.forcing[token.0]
    }

    fn reversible_plies(&self, token: &Token) -> u32 {
        token.2
    }

    fn history(&self) -> &[u64] {
        &self.history
    }

    fn play_credits(&self) -> u16 {
        900
    }
}

/// Plays some games at random with one table, and returns how many sure results there were to find.
fn wander(seed: u64) -> usize {
    let mut rng = Rng::with_seed(seed);
    let (mut game, mut search) = (Maze::random(&mut rng), Minimax::<_, _, 12, 36>::new());
    let (mut table, extension, mut results) = ([TableEntry::EMPTY; 512], rng.usize(..3), 0);
    search.set_extension(extension as u8);
    for _ in 0..4 {
        let mut token = (0, Side::First, 0);
        game.history.clear();
        while game.outcome(&token).is_none() {
            let depth = rng.usize(2..8);
            search.start(token, depth as u32).unwrap();
            let best = search.finish(&game, &mut table).unwrap();
            let (found, is_sure) = (value(best.score), |value: i64| value.abs() > WIN / 2);
            let (plain, _) = most_and_worth(&game, &token, best.play, (depth, extension));
            if is_sure(plain) {
                assert!(is_sure(found) && found.signum() == plain.signum(), "{seed} hides {plain}");
                results += 1;
            }
            if is_sure(found) {
                let plies = (WIN - found.abs()) as usize;
                let (most, worth) = most_and_worth(&game, &token, best.play, (plies, 0));
                assert!(
                    if found > 0 { worth >= found } else { most <= found },
                    "{seed} invents {found}"
                );
            }
            game.history.extend(game.key(&token));
            token = after(&game, &token, rng.choice(moves(&game, &token)).unwrap());
        }
    }
    results
}

#[test]
fn it_never_hides_a_win_or_a_loss_and_never_invents_one() {
    assert!((0..4_000).into_par_iter().map(wander).sum::<usize>() > 10_000);
}
