//! Chess thinks about some positions, a ply deeper at a time, with quiescence and a history. An operation is one move.

#![no_std]
#![no_main]

use adversary_core::TableEntry;
use static_cell::ConstStaticCell;
use thimble_games::chess::{Board, Chess, Opponent};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

static OPPONENT: ConstStaticCell<Opponent<16, 512>> = ConstStaticCell::new(Opponent::new());
static TABLE: ConstStaticCell<[TableEntry; 256]> = ConstStaticCell::new([TableEntry::EMPTY; 256]);

/// With a depth for each: the opening, and then three that are published as hard tests of a move generator.
const POSITIONS: [(&str, u32); 4] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 4),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 3),
];

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (opponent, table, game) = (OPPONENT.take(), TABLE.take(), &Chess::default());
    for (position, depth) in POSITIONS {
        let started = position
            .parse::<Board>()
            .ok()
            .and_then(|board| meter.call(600, || opponent.start(board.clone(), depth)).ok());
        let best = meter.finish(|budget| opponent.step(game, table, budget));
        assert!(started.is_some() && best.is_ok());
        if let Ok(best) = best {
            meter.answer(best.nodes);
            meter.mix(u32::from(best.play.from()) << 8 | u32::from(best.play.to()));
        }
    }
}
