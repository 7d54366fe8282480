//! Alpha-beta with iterative deepening.

use core::ffi::c_void;

use adversary_core::bare::{self, Ply};
use adversary_core::{Difficulty, TableEntry};
use heapless::VecView;

use crate::budget::{Budget, spending};
use crate::game::{Callbacks, Game, GameOptions, Options};
use crate::job::{self, Arrays, Job, MAX_INDEXED, VEC_BYTES};
use crate::layer::Layer;
use crate::pointer::{input, output};
use crate::status::{
    Result, Status, THIMBLE_BAD_ARGUMENT, THIMBLE_BAD_CALLBACK, ready, require, status,
};

/// For `THIMBLE_MINIMAX_BYTES`.
pub const THIMBLE_MINIMAX_FIXED_BYTES: u32 = 448;

/// Finds the best move in any `thimble_game`.
#[derive(Debug)]
pub struct Minimax {
    search: bare::Minimax<u32>,
    position_bytes: u16,
    plies: u8,
    has_callback_failed: bool,
    moves: u32,
    entries: u32,
}

/// The move to play, and what it leads to for the side that plays it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Best {
    /// A legal move.
    pub play: u32,
    /// In how many plies the game is won, or lost if this is below zero. It is 0 if neither is known.
    pub plies_to_win: i32,
    /// The evaluation that it leads to, if neither is known. With a table, it may come from deeper than `depth`.
    pub estimate: i32,
    /// The last depth that was finished.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u32,
    /// 1 if the search was stopped first.
    pub is_partial: u32,
}

impl From<adversary_core::Best<u32>> for Best {
    fn from(best: adversary_core::Best<u32>) -> Self {
        let [win, loss] = [best.score.plies_to_win(), best.score.plies_to_loss()]
            .map(|it| it.unwrap_or(0) as i32);
        Self {
            play: best.play,
            plies_to_win: win - loss,
            estimate: best.score.estimate().unwrap_or(0),
            depth: best.depth,
            nodes: best.nodes,
            is_partial: best.is_partial.into(),
        }
    }
}

impl Job for Minimax {
    const TAG: u32 = u32::from_le_bytes(*b"game");
    const HEAD_BYTES: u32 = THIMBLE_MINIMAX_FIXED_BYTES - 2 * VEC_BYTES;
}

type Vectors<'a> = (&'a mut VecView<Ply<Layer, u32>>, &'a mut VecView<u32>);

impl Minimax {
    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> (Layer, Vectors<'a>, &'a mut [TableEntry]) {
        let plies = self.plies.into();
        let first = Layer::first(&mut arrays, self.position_bytes.into(), plies);
        // SAFETY: as `thimble_minimax_init` sized them. All zeros is an empty entry.
        unsafe {
            let vectors = (arrays.vector::<_, _, 64>(plies), arrays.vector::<_, _, 4>(self.moves));
            (first, vectors, arrays.slice::<_, 8>(self.entries))
        }
    }
}

/// Makes a search in `memory`, for positions of 1 to 65,535 bytes. `plies`, from 1 to 255, is the greatest depth.
/// `moves`, at most 65,534, holds the legal moves of every position along one line. `entries` is the size of the
/// transposition table, and may be 0. The table serves later searches too; `_init` again to empty it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_init(
    search: *mut *mut Minimax,
    memory: *mut c_void,
    size: u32,
    position_bytes: u32,
    plies: u32,
    moves: u32,
    entries: u32,
) -> Status {
    let is_sound = (1..=MAX_INDEXED).contains(&position_bytes)
        && (1..=255).contains(&plies)
        && moves < MAX_INDEXED;
    let arrays = require(is_sound, THIMBLE_BAD_ARGUMENT).map(|()| {
        let positions = Layer::stack_bytes(position_bytes, plies);
        [positions, VEC_BYTES + 64 * plies, VEC_BYTES + 4 * moves, entries.saturating_mul(8)]
    });
    let (position_bytes, plies) = (position_bytes as u16, plies as u8);
    let job = Minimax {
        search: bare::Minimax::IDLE,
        position_bytes,
        plies,
        has_callback_failed: false,
        moves,
        entries,
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), arrays, job) })
}

/// Says how well to play, from 0 to 100, which is the default. Below that it looks 1 to 7 plies ahead at most, and
/// overlooks some moves. The same seed gives the same mistakes. Call it
/// before `thimble_minimax_start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_set_difficulty(
    search: *mut Minimax,
    level: u32,
    seed: u32,
) -> Status {
    status(|| {
        require(level <= 100, THIMBLE_BAD_ARGUMENT)?;
        // SAFETY: the crate's terms.
        unsafe {
            job::change(search, |it| it.search.set_difficulty(Difficulty::new(level as u8), seed))
        }
    })
}

/// Begins to look up to `depth` plies ahead from a copy of `position`, dropping any other search. It goes one ply deeper
/// at a time, so it may be stopped at any moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_start(
    search: *mut Minimax,
    position: *const c_void,
    depth: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { start(search, position, (depth, false)) }
}

/// The same for a search that will be left to reach its depth. It skips some of the depths on the way, which saves up to
/// a third of the work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_start_fixed(
    search: *mut Minimax,
    position: *const c_void,
    depth: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { start(search, position, (depth, true)) }
}

unsafe fn start(search: *mut Minimax, position: *const c_void, depth: (u32, bool)) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (first, vectors, _) = it.arrays(arrays);
            first.fill(position)?;
            it.has_callback_failed = false;
            Ok(it.search.start(vectors, first, depth)?)
        })
    })
}

/// Thinks while the budget lasts. Once there is an answer, each further call repeats it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_step(
    search: *mut Minimax,
    game: *const Game,
    budget: *mut Budget,
    best: *mut Best,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { step(search, (game, Ok(())), budget, best) }
}

/// The same for a game with checks, quiescence or dice. Roll the real dice yourself, and start on the position after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_step_with(
    search: *mut Minimax,
    game: *const Game,
    options: *const GameOptions,
    budget: *mut Budget,
    best: *mut Best,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { step(search, (game, input(options).copied()), budget, best) }
}

#[inline(always)]
unsafe fn step(
    search: *mut Minimax,
    (game, options): (*const Game, Result<impl Options>),
    budget: *mut Budget,
    best: *mut Best,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (game, best) =
                (Callbacks::new(input(game)?, options?, it.position_bytes)?, output(best)?);
            let (_, vectors, table) = it.arrays(arrays);
            let poll = spending(budget, |budget| it.search.step(&game, vectors, table, budget))?;
            it.has_callback_failed |= game.has_failed.get();
            require(!it.has_callback_failed, THIMBLE_BAD_CALLBACK)?;
            best.write(ready(poll)?.into());
            Ok(())
        })
    })
}

/// Settles for the best move of the last finished depth, or for a better one if the next depth has found that. The next
/// step with any credit delivers it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_minimax_stop(search: *mut Minimax) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::change(search, |it| it.search.stop()) })
}
