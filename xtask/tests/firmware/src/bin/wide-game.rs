//! Both searches, with every option, at a game whose rules do next to nothing but list 200 moves. So what a piece takes
//! beyond that listing is the search's own.

#![no_std]
#![no_main]

use core::hint::black_box;

use adversary_core::{
    Difficulty, Game, History, Minimax, MonteCarlo, MoveList, Outcome, Side, TableEntry,
};
use thimble_harness::Meter;

thimble_harness::workload!(run);

/// As far back as chess looks for a repetition.
static EARLIER: [u64; 100] = [u64::MAX; 100];

struct Wide {
    has_dice: bool,
}

impl Game for Wide {
    /// The moves so far, a byte each, under a bit that marks the first.
    type Position = u32;
    type Move = u8;

    fn side(&self, moves: &u32) -> Side {
        if moves.ilog2().is_multiple_of(16) { Side::First } else { Side::Second }
    }

    fn moves(&self, _: &u32, moves: &mut MoveList<'_, u8>) {
        moves.extend(0..200);
    }

    fn play(&self, moves: &mut u32, play: u8) {
        *moves = *moves << 8 | u32::from(play);
    }

    fn outcome(&self, moves: &u32) -> Option<Outcome> {
        (moves >> 24 != 0).then_some(Outcome::Draw)
    }

    fn evaluate(&self, moves: &u32) -> i32 {
        (moves.wrapping_mul(0x2C1B_3C6D) >> 24) as i32
    }

    fn key(&self, &moves: &u32) -> Option<u64> {
        Some(moves.into())
    }

    fn is_quiet(&self, moves: &u32) -> bool {
        !moves.is_multiple_of(64)
    }

    fn noisy_moves(&self, _: &u32, moves: &mut MoveList<'_, u8>) {
        moves.push(1);
    }

    fn quiet_index(&self, _: &u32, play: u8) -> Option<u16> {
        Some(play.into())
    }

    fn wants_variety(&self) -> bool {
        true
    }

    fn reversible_plies(&self, moves: &u32) -> u32 {
        if moves.is_multiple_of(16) { 100 } else { 0 }
    }

    fn history(&self) -> &[u64] {
        &EARLIER
    }

    fn is_chance(&self, moves: &u32) -> bool {
        self.has_dice && moves >> 8 == 1
    }

    fn moves_credits(&self) -> u16 {
        3_000
    }
}

fn run(meter: &mut Meter) {
    let mut minimax = Minimax::<u32, u8, 4, 600, History<200>>::new();
    let (mut monte_carlo, table) =
        (MonteCarlo::<u32, u8, 800, 200>::new(), &mut [TableEntry::EMPTY; 256]);
    for (level, has_dice) in black_box([(100, false), (25, false), (25, true)]) {
        let game = &Wide { has_dice };
        minimax.set_difficulty(Difficulty::new(level));
        minimax.clear_table();
        let _ = meter.call(300, || minimax.start(1, 2));
        let best = meter.finish(|budget| minimax.step(game, table, budget));
        meter.answer(best.unwrap().nodes);

        monte_carlo.set_difficulty(Difficulty::new(level.min(49)));
        let _ = meter.call(300, || monte_carlo.start(1, 10_000));
        let favourite = meter.finish(|budget| monte_carlo.step(game, budget));
        meter.answer(favourite.unwrap().playouts);
    }
}
