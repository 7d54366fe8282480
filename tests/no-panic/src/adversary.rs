//! `adversary-core`.

use adversary_core::{Game, Minimax, MoveList, Outcome, Score, Side};

use crate::{any, keep};

struct Anything;

impl Game for Anything {
    type Position = u64;
    type Move = u8;

    fn side(&self, _: &u64) -> Side {
        any()
    }

    fn moves(&self, _: &u64, moves: &mut MoveList<'_, u8>) {
        moves.extend(any::<&[u8]>().iter().copied());
    }

    fn play(&self, position: &mut u64, _: u8) {
        *position = any();
    }

    fn outcome(&self, _: &u64) -> Option<Outcome> {
        any()
    }

    fn evaluate(&self, _: &u64) -> i32 {
        any()
    }
}

pub fn call_everything() {
    let search = any::<&mut Minimax<u64, u8, 8, 50>>;
    search().stop();
    keep((
        search().start(any(), any()),
        search().step(&Anything, any()),
        search().find(&Anything, any(), any()),
    ));
    Anything.legal_moves::<9>(any()).into_iter().flatten().for_each(keep);
    let score: Score = any();
    keep((-score, score.estimate(), score.plies_to_win(), score.plies_to_loss()));
}
