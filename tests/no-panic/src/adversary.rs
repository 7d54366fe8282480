//! `adversary-core`.

use adversary_core::{Difficulty, Game, Minimax, MonteCarlo, MoveList, Outcome, Score, Side};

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

    fn key(&self, _: &u64) -> Option<u64> {
        any()
    }

    fn sorts_moves(&self) -> bool {
        any()
    }

    fn must_respond(&self, _: &u64) -> bool {
        any()
    }

    fn reversible_plies(&self, _: &u64) -> u32 {
        any()
    }

    fn history(&self) -> &[u64] {
        any()
    }

    fn is_chance(&self, _: &u64) -> bool {
        any()
    }

    fn weight(&self, _: &u64, _: u8) -> u16 {
        any()
    }

    fn play_credits(&self) -> u16 {
        any()
    }
}

pub fn call_everything() {
    let search = any::<&mut Minimax<u64, u8, 8, 50>>;
    search().stop();
    search().clear_table();
    search().set_difficulty(Difficulty::new(any()));
    search().set_extension(any());
    search().set_seed(any());
    keep((
        search().start(any(), any()),
        search().step(&Anything, any(), any()),
        search().find(&Anything, any(), any(), any()),
        search().best(),
        search().line(),
    ));
    let search = any::<&mut MonteCarlo<u64, u8, 80, 50>>;
    search().stop();
    search().set_difficulty(any());
    search().set_seed(any());
    keep((
        search().start(any(), any()),
        search().step(&Anything, any()),
        search().find(&Anything, any(), any()),
        search().best(),
    ));
    Anything.legal_moves::<9>(any()).into_iter().flatten().for_each(keep);
    let score: Score = any();
    keep((-score, score.estimate(), score.margin(), score.plies_to_win(), score.plies_to_loss()));
    keep((any::<Outcome>().winner(), any::<Difficulty>().level()));
}
