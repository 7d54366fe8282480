//! A race with dice. Each side has two runners, and wins when both have reached square 12.
//!
//! Toss three coins, and move a runner by one more than the heads. A 4 earns another turn. To land on
//! the other side's runners sends them back to the start.

use adversary_core::{Game, MoveList, Outcome, Side};

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Race;

/// The last square. A runner that would pass it stops there, and is safe.
pub const GOAL: u8 = 12;

/// What the coins do, or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The coins give this, from 1 to 4.
    Roll(u8),
    /// The runner on this square moves.
    Run(u8),
}

/// The default has every runner at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// The runners of the side to move, the one behind first.
    mine: [u8; 2],
    theirs: [u8; 2],
    /// 0 before the coins are tossed.
    roll: u8,
    side: Side,
}

impl Track {
    /// The squares of a side's runners.
    pub fn runners(&self, side: Side) -> [u8; 2] {
        if side == self.side { self.mine } else { self.theirs }
    }
}

fn sorted([a, b]: [u8; 2]) -> [u8; 2] {
    [a.min(b), a.max(b)]
}

impl Game for Race {
    type Position = Track;
    type Move = Move;

    fn side(&self, track: &Track) -> Side {
        track.side
    }

    fn is_chance(&self, track: &Track) -> bool {
        track.roll == 0
    }

    fn weight(&self, _: &Track, roll: Move) -> u16 {
        if matches!(roll, Move::Roll(2 | 3)) { 3 } else { 1 }
    }

    fn moves(&self, track: &Track, moves: &mut MoveList<'_, Move>) {
        let [behind, ahead] = track.mine;
        if self.is_chance(track) {
            return moves.extend((1..5).map(Move::Roll));
        }
        moves.push(Move::Run(behind));
        if ahead != behind && ahead != GOAL {
            moves.push(Move::Run(ahead));
        }
    }

    fn play(&self, track: &mut Track, play: Move) {
        let from = match play {
            Move::Roll(roll) => return track.roll = roll,
            Move::Run(from) => from,
        };
        let ([behind, ahead], [first, second]) = (track.mine, track.theirs);
        let to = GOAL.min(from.saturating_add(track.roll));
        let bumped = |square| if square == to && to != GOAL { 0 } else { square };
        track.mine = sorted([to, if from == behind { ahead } else { behind }]);
        track.theirs = sorted([bumped(first), bumped(second)]);
        if core::mem::take(&mut track.roll) != 4 {
            (track.mine, track.theirs, track.side) = (track.theirs, track.mine, track.side.other());
        }
    }

    fn outcome(&self, track: &Track) -> Option<Outcome> {
        match (track.mine, track.theirs) {
            ([GOAL, _], _) => Some(Outcome::Win(track.side)),
            (_, [GOAL, _]) => Some(Outcome::Win(track.side.other())),
            _ => None,
        }
    }

    /// A win is averaged as the largest estimate, so a whole race's lead comes to just under that.
    fn evaluate(&self, track: &Track) -> i32 {
        let run = |[a, b]: [u8; 2]| i32::from(a) + i32::from(b);
        700 * (run(track.mine) + i32::from(track.roll) - run(track.theirs))
    }

    fn key(&self, track: &Track) -> Option<u64> {
        let ([a, b], [c, d]) = (track.mine, track.theirs);
        Some(u64::from_le_bytes([a, b, c, d, track.roll, 0, 0, 0]))
    }

    fn moves_credits(&self) -> u16 {
        80
    }

    fn play_credits(&self) -> u16 {
        130
    }

    fn evaluate_credits(&self) -> u16 {
        20
    }
}
