//! `adversary-core`.

use core::ops::Neg;

use adversary_core::{
    Difficulty, Game, History, Minimax, MonteCarlo, MoveList, Outcome, Score, SearchError, Side,
};

use crate::{any, keep, own};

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

    fn is_quiet(&self, _: &u64) -> bool {
        any()
    }

    fn quiet_index(&self, _: &u64, _: u8) -> Option<u16> {
        any()
    }

    fn wants_variety(&self) -> bool {
        any()
    }

    fn playout_move(&self, _: &u64, _: u32) -> Option<u8> {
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

/// Rules that leave all they can to the trait.
struct Least;

impl Game for Least {
    type Position = u64;
    type Move = u8;

    fn side(&self, _: &u64) -> Side {
        any()
    }

    fn moves(&self, _: &u64, _: &mut MoveList<'_, u8>) {}

    fn play(&self, _: &mut u64, _: u8) {}

    fn outcome(&self, _: &u64) -> Option<Outcome> {
        any()
    }
}

pub fn call_everything() {
    let game = &Anything;
    call!(History<8>: clone(_));
    own::<Minimax<u64, u8, 8, 50>>();
    call!(Minimax<u64, u8, 8, 50>: new(), set_difficulty(_, _), set_seed(_, _), set_extension(_, _),
        clear_table(_), start(_, _, _), step(_, game, _, _), finish(_, game, _), find(_, game, _, _, _),
        start_fixed(_, _, _), stop(_), best(_), line(_), peak_moves(_));
    own::<Minimax<u64, u8, 30, 50, History<20>>>();
    call!(Minimax<u64, u8, 30, 50, History<20>>: step(_, game, _, _));
    own::<MonteCarlo<u64, u8, 80, 50>>();
    call!(MonteCarlo<u64, u8, 80, 50>: new(), set_difficulty(_, _), set_seed(_, _), start(_, _, _),
        step(_, game, _), finish(_, game), find(_, game, _, _), stop(_), best(_), peak_moves(_), peak_nodes(_));
    game.legal_moves::<9>(any()).into_iter().flatten().for_each(keep);
    call!(Least: evaluate(_, _), key(_, _), sorts_moves(_), must_respond(_, _), reversible_plies(_, _),
        history(_), is_chance(_, _), weight(_, _, _), moves_credits(_), play_credits(_),
        evaluate_credits(_), key_credits(_), is_quiet(_, _), noisy_moves(_, _, _), quiet_index(_, _, _),
        wants_variety(_), playout_move(_, _, _), noisy_moves_credits(_), playout_credits(_));
    call!(MoveList<u8>: push(_, _));
    call!(Score: neg(_), estimate(_), margin(_), plies_to_win(_), plies_to_loss(_));
    call!(Difficulty: new(_), level(_));
    call!(Outcome: winner(_));
    call!(Side: other(_));
    call!(SearchError: is_out_of_memory(_));
}
