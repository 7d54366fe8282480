//! The order of quiet moves, by how they fared elsewhere in the tree: killers (Akl and Newborn, 1977) and the history
//! heuristic (Schaeffer, 1983).
//!
//! No move is moved, since the table knows each by its place in the game's list. When a ply comes to its first quiet move,
//! the few that promise most are picked out and tried. The rest then follow as they were listed.

use budget_core::Budget;

use super::ply::{NO_MOVE, Ply, Tally};
use crate::game::Game;

/// What each kind of work costs on a Cortex-M0+, with a `quiet_index` that looks at the board, rounded up.
mod credits {
    pub(super) const CHOICE: u32 = 110;
    pub(super) const RANK: u32 = 85;
    pub(super) const LESSON: u32 = 90;
}

const PICKS: usize = 6;
const MOVES_A_PIECE: usize = 24;

/// Further from the root, moves keep the game's order.
const LEVELS: usize = 24;

/// Counts stay within this much of zero, and killers rank above them.
const MOST_COUNT: i32 = 1 << 13;

/// What a [`Minimax`](crate::Minimax) keeps in order to try the best quiet moves first. Name it as the last parameter, as in
/// `Minimax<Board, Move, 16, 600, History<768>>`, and give the game a [`quiet_index`](Game::quiet_index) that is below `INDICES`.
/// It takes `2 * INDICES` bytes, and about 550 more.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct History<const INDICES: usize> {
    /// Those of the picks, while the top ply is ranking.
    ranks: [i16; PICKS],
    levels: [Level; LEVELS],
    counts: [i16; INDICES],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The game's order holds.
    Off,
    /// No quiet move has come up.
    Noisy,
    Ranking,
    Picking,
    Rest,
}

/// What belongs to the ply at one height.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Level {
    stage: Stage,
    /// How many moves are picked, and how many of those have been begun.
    picked: u8,
    tried: u8,
    /// The move that was last let through.
    approved: u16,
    /// The first quiet move.
    resume: u16,
    /// Places on the move stack.
    picks: [u16; PICKS],
    /// The indices, plus one, of the last two moves that refuted a position at this height.
    killers: [u16; 2],
}

impl Level {
    const ZERO: Self = Self {
        stage: Stage::Off,
        picked: 0,
        tried: 0,
        approved: 0,
        resume: 0,
        picks: [0; PICKS],
        killers: [0; 2],
    };

    fn tried(&self) -> &[u16] {
        self.picks.get(..self.tried.into()).unwrap_or_default()
    }
}

/// A [`History`], or `()` for none, which leaves no code behind.
pub trait Ordering {
    const EMPTY: Self;

    const FORGETTING_CREDITS: u32 = 0;

    /// Forgets the count and the killers with this number. Returns whether it has either.
    #[inline(always)]
    fn forget(&mut self, _at: usize) -> bool {
        false
    }

    /// Begins a ply whose moves it orders. Unless `has_hint`, the first move has no claim to be tried first.
    #[inline(always)]
    fn open(&mut self, _height: usize, _tally: &mut Tally, _has_hint: bool) {}

    /// Begins one whose moves it does not.
    #[inline(always)]
    fn leave_alone(&mut self, _height: usize) {}

    /// Points the top ply at its next move. Returns `false` if this piece of work has gone to finding that.
    #[inline(always)]
    fn choose<G: Game + ?Sized>(
        &mut self,
        _game: &G,
        _top: (usize, &mut Ply<G::Position, G::Move>),
        _moves: &[G::Move],
        _budget: &mut Budget,
    ) -> bool {
        true
    }

    /// Takes in a refutation, and returns what that has cost.
    #[inline(always)]
    fn learn<G: Game + ?Sized>(
        &mut self,
        _game: &G,
        _top: (usize, &G::Position, &Tally),
        _moves: &[G::Move],
    ) -> u32 {
        0
    }
}

impl Ordering for () {
    const EMPTY: Self = ();
}

impl<const INDICES: usize> Ordering for History<INDICES> {
    const EMPTY: Self =
        Self { ranks: [0; PICKS], levels: [Level::ZERO; LEVELS], counts: [0; INDICES] };

    const FORGETTING_CREDITS: u32 = 20;

    #[inline(always)]
    fn forget(&mut self, at: usize) -> bool {
        let count = self.counts.get_mut(at).map(|count| *count = 0);
        count.or(self.levels.get_mut(at).map(|level| level.killers = [0; 2])).is_some()
    }

    #[inline(always)]
    fn open(&mut self, height: usize, tally: &mut Tally, has_hint: bool) {
        if let Some(level) = self.levels.get_mut(height) {
            tally.hint = if has_hint { tally.hint } else { NO_MOVE };
            (level.stage, level.approved, level.tried) = (Stage::Noisy, tally.hint, 0);
        }
    }

    #[inline(always)]
    fn leave_alone(&mut self, height: usize) {
        self.levels.get_mut(height).into_iter().for_each(|level| level.stage = Stage::Off);
    }

    #[inline(always)]
    fn choose<G: Game + ?Sized>(
        &mut self,
        game: &G,
        (height, Ply { tally, position, .. }): (usize, &mut Ply<G::Position, G::Move>),
        moves: &[G::Move],
        budget: &mut Budget,
    ) -> bool {
        let Some(level) = self.levels.get_mut(height) else { return true };
        if level.stage == Stage::Off || tally.at == level.approved || tally.at == NO_MOVE {
            return true;
        }
        let index = |play| game.quiet_index(position, play);
        let memory = (level, &mut self.ranks, &self.counts[..]);
        choose(memory, tally, (moves, index), budget)
    }

    #[inline(never)]
    fn learn<G: Game + ?Sized>(
        &mut self,
        game: &G,
        (height, position, tally): (usize, &G::Position, &Tally),
        moves: &[G::Move],
    ) -> u32 {
        let index = |at: u16| game.quiet_index(position, *moves.get(usize::from(at))?);
        let level = self.levels.get_mut(height).filter(|it| it.stage != Stage::Off);
        let Some((level, best)) = level.zip(index(tally.chosen)) else { return credits::LESSON };
        if level.killers[0] != best.wrapping_add(1) {
            level.killers = [best.wrapping_add(1), level.killers[0]];
        }
        // Each change also draws a count towards zero, so old lessons fade with no sweep.
        let bonus = (32 * i32::from(tally.depth).pow(2)).min(MOST_COUNT / 4);
        let mut add = |index: u16, change: i32| {
            if let Some(count) = self.counts.get_mut(usize::from(index)) {
                *count =
                    (i32::from(*count) + change - i32::from(*count) * bonus / MOST_COUNT) as i16;
            }
        };
        add(best, bonus);
        let failed = level.tried().iter().filter(|&&at| at != tally.chosen);
        failed.filter_map(|&at| index(at)).for_each(|index| add(index, -bonus));
        credits::LESSON * (2 + u32::from(level.tried))
    }
}

type Memory<'a> = (&'a mut Level, &'a mut [i16; PICKS], &'a [i16]);

/// `tally.at` is the move that would be next in the game's own order. While it ranks, that is the next to rank.
#[inline(never)]
fn choose<M: Copy>(
    (level, ranks, counts): Memory<'_>,
    tally: &mut Tally,
    (moves, index): (&[M], impl Fn(M) -> Option<u16>),
    budget: &mut Budget,
) -> bool {
    budget.charge(credits::CHOICE);
    if level.stage == Stage::Noisy
        && moves.get(usize::from(tally.at)).is_some_and(|&it| index(it).is_some())
    {
        (level.stage, level.resume, level.picked) = (Stage::Ranking, tally.at, 0);
        (*ranks, level.approved) = ([i16::MIN; PICKS], NO_MOVE);
    }
    if level.stage == Stage::Ranking {
        let some =
            moves.get(usize::from(tally.at)..).unwrap_or_default().iter().take(MOVES_A_PIECE);
        budget.charge(credits::RANK * some.len() as u32);
        for &play in some {
            if let Some(index) = index(play).filter(|_| tally.at != tally.hint) {
                let rank = match level.killers.iter().position(|&it| it == index.wrapping_add(1)) {
                    Some(age) => i16::MAX - age as i16,
                    None => counts.get(usize::from(index)).copied().unwrap_or(0),
                };
                pick(level, ranks, (tally.at, rank));
            }
            tally.at = tally.at.wrapping_add(1);
        }
        if usize::from(tally.at) >= moves.len() {
            level.stage = Stage::Picking;
        }
        return false;
    }
    if level.stage == Stage::Picking {
        match level.picks.get(usize::from(level.tried)).filter(|_| level.tried < level.picked) {
            Some(&at) => (tally.at, level.tried) = (at, level.tried + 1),
            None => (tally.at, level.stage) = (level.resume, Stage::Rest),
        }
    }
    while level.stage == Stage::Rest
        && (tally.at == tally.hint || level.tried().contains(&tally.at))
    {
        tally.at = tally.at.wrapping_add(1);
    }
    level.approved = tally.at;
    true
}

/// Puts a move among the picks, if it ranks high enough.
#[inline(always)]
fn pick(level: &mut Level, ranks: &mut [i16; PICKS], (mut at, mut rank): (u16, i16)) {
    if rank <= ranks[PICKS - 1] {
        return;
    }
    level.picked = (level.picked + 1).min(PICKS as u8);
    for (kept_at, kept_rank) in level.picks.iter_mut().zip(ranks) {
        if rank > *kept_rank {
            (at, rank) = (core::mem::replace(kept_at, at), core::mem::replace(kept_rank, rank));
        }
    }
}
