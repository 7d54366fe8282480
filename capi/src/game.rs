//! A game's rules written in C.

use core::cell::Cell;
use core::ffi::c_void;

use adversary_core::{Outcome, Side};

use crate::layer::Layer;
use crate::pointer::check;
use crate::status::{Result, Status, Stop, THIMBLE_NULL, status};

/// The game is not over.
pub const THIMBLE_GOING_ON: u32 = 0;
/// Side 0 has won.
pub const THIMBLE_FIRST_WINS: u32 = 1;
/// Side 1 has won.
pub const THIMBLE_SECOND_WINS: u32 = 2;
/// Neither has.
pub const THIMBLE_DRAW: u32 = 3;

/// Where the `moves` callback puts its moves. It lasts only for that call.
#[derive(Debug)]
pub struct MoveList(());

/// The rules of a game for two, with nothing hidden. A move is any number. Sides need not alternate. Each
/// callback is given `context` first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Game {
    /// What a search cannot change, such as the board's shape. It may be null.
    pub context: *mut c_void,
    /// Whose turn it is: 0 or 1.
    pub side: Option<unsafe extern "C" fn(context: *mut c_void, position: *const c_void) -> u32>,
    /// Calls `thimble_move_list_push` for each legal move: at least one, always in the same order, and the
    /// likeliest first.
    pub moves: Option<
        unsafe extern "C" fn(context: *mut c_void, position: *const c_void, list: *mut MoveList),
    >,
    /// Makes one of those moves. The position is a copy, so there is no undo.
    pub play: Option<unsafe extern "C" fn(context: *mut c_void, position: *mut c_void, play: u32)>,
    /// `THIMBLE_GOING_ON`, `THIMBLE_FIRST_WINS`, `THIMBLE_SECOND_WINS` or `THIMBLE_DRAW`.
    pub outcome: Option<unsafe extern "C" fn(context: *mut c_void, position: *const c_void) -> u32>,
    /// Optional: a guess at how well the side to move stands, from -20,000 to 20,000.
    pub evaluate:
        Option<unsafe extern "C" fn(context: *mut c_void, position: *const c_void) -> i32>,
    /// Optional: a number that differs whenever the position does. Without it the table is not used.
    pub key: Option<unsafe extern "C" fn(context: *mut c_void, position: *const c_void) -> u64>,
    /// What `moves` costs, or 0 for 200.
    pub moves_credits: u16,
    /// What `play` and `outcome` cost together, or 0 for 200.
    pub play_credits: u16,
    /// What `evaluate` costs, or 0 for 100.
    pub evaluate_credits: u16,
    /// What `key` costs, or 0 for 30.
    pub key_credits: u16,
}

/// What only some games have. Each callback is optional, and is given the game's `context`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct GameOptions {
    /// Anything but 0 if the side to move has something to answer, such as a check. The move that led there is then not counted
    /// towards the depth. A line goes up to 8 plies past the depth in all, as far as `plies` has room.
    pub must_respond:
        Option<unsafe extern "C" fn(context: *mut c_void, position: *const c_void) -> u32>,
    /// For quiescence: pushes the moves worth trying past the depth, such as captures. There may be none, and the side to move may
    /// decline them all.
    pub noisy_moves: Option<
        unsafe extern "C" fn(context: *mut c_void, position: *const c_void, list: *mut MoveList),
    >,
    /// Anything but 0 if the dice move next. The game's `moves` then lists what they may show.
    pub is_chance:
        Option<unsafe extern "C" fn(context: *mut c_void, position: *const c_void) -> u32>,
    /// How likely a roll is, against the others. Together they come to from 1 to 65,535. Without it, all are as likely.
    pub weight: Option<
        unsafe extern "C" fn(context: *mut c_void, position: *const c_void, roll: u32) -> u32,
    >,
    /// What `noisy_moves` costs, or 0 for the same as `moves`.
    pub noisy_moves_credits: u16,
}

/// The options, or `()` for none, which leaves their code out.
pub(crate) trait Options {
    fn get(&self) -> Option<&GameOptions>;
}

impl Options for () {
    #[inline(always)]
    fn get(&self) -> Option<&GameOptions> {
        None
    }
}

impl Options for GameOptions {
    #[inline(always)]
    fn get(&self) -> Option<&GameOptions> {
        Some(self)
    }
}

/// Adds a move. If the moves do not fit, the search says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_move_list_push(list: *mut MoveList, play: u32) -> Status {
    let list = list.cast::<adversary_core::MoveList<'_, u32>>();
    // SAFETY: the crate's terms: it is the pointer that the running callback was given.
    status(|| check(list).map(|()| unsafe { (*list).push(play) }))
}

/// What it takes on a Cortex-M0+ to reach a ply's callbacks, and to copy each byte of a position.
const CALL_CREDITS: u16 = 150;
const BYTE_CREDITS: u16 = 3;

/// What the options' small callbacks take for each move.
const OPTIONS_CREDITS: u16 = 250;

/// A game with every callback there that it needs.
pub(crate) struct Callbacks<O> {
    /// Its prices are the whole ones, with none left at zero.
    game: Game,
    options: O,
    pub(crate) has_failed: Cell<bool>,
}

impl<O: Options> Callbacks<O> {
    /// Whoever makes one promises that its callbacks are sound to call.
    pub(crate) unsafe fn new(&game: &Game, options: O, position_bytes: u16) -> Result<Self> {
        match game {
            Game { side: Some(_), moves: Some(_), play: Some(_), outcome: Some(_), .. } => {
                let calls = CALL_CREDITS + options.get().map_or(0, |_| OPTIONS_CREDITS);
                let own = position_bytes.saturating_mul(BYTE_CREDITS).saturating_add(calls);
                let game = Game {
                    moves_credits: or(game.moves_credits, 200),
                    play_credits: or(game.play_credits, 200).saturating_add(own),
                    evaluate_credits: or(game.evaluate_credits, 100),
                    key_credits: or(game.key_credits, 30),
                    ..game
                };
                Ok(Self { game, options, has_failed: Cell::new(false) })
            }
            _ => Err(Stop::new(THIMBLE_NULL)),
        }
    }

    #[inline(always)]
    fn ask<T>(
        &self,
        callback: Option<unsafe extern "C" fn(*mut c_void, *const c_void) -> T>,
        position: &Layer,
    ) -> Option<T> {
        // SAFETY: the promise of `new`.
        callback.map(|callback| unsafe { callback(self.game.context, position.at.cast()) })
    }

    #[inline(always)]
    fn list(
        &self,
        callback: Option<unsafe extern "C" fn(*mut c_void, *const c_void, *mut MoveList)>,
        position: &Layer,
        list: &mut adversary_core::MoveList<'_, u32>,
    ) {
        if let Some(callback) = callback {
            // SAFETY: the promise of `new`.
            unsafe {
                callback(self.game.context, position.at.cast(), core::ptr::from_mut(list).cast())
            };
        }
    }

    fn fail<T>(&self, instead: T) -> T {
        self.has_failed.set(true);
        instead
    }
}

const fn or(credits: u16, default: u16) -> u16 {
    if credits == 0 { default } else { credits }
}

impl<O: Options> adversary_core::Game for Callbacks<O> {
    type Position = Layer;
    type Move = u32;

    fn side(&self, position: &Layer) -> Side {
        match self.ask(self.game.side, position) {
            Some(0) => Side::First,
            Some(1) => Side::Second,
            _ => self.fail(Side::First),
        }
    }

    fn moves(&self, position: &Layer, list: &mut adversary_core::MoveList<'_, u32>) {
        self.list(self.game.moves, position, list);
    }

    fn must_respond(&self, position: &Layer) -> bool {
        self.ask(self.options.get().and_then(|it| it.must_respond), position)
            .is_some_and(|it| it != 0)
    }

    /// A side that must respond cannot decline to move.
    fn is_quiet(&self, position: &Layer) -> bool {
        self.options.get().is_none_or(|it| it.noisy_moves.is_none()) || self.must_respond(position)
    }

    fn noisy_moves(&self, position: &Layer, list: &mut adversary_core::MoveList<'_, u32>) {
        self.list(self.options.get().and_then(|it| it.noisy_moves), position, list);
    }

    fn noisy_moves_credits(&self) -> u16 {
        or(self.options.get().map_or(0, |it| it.noisy_moves_credits), self.game.moves_credits)
    }

    fn is_chance(&self, position: &Layer) -> bool {
        self.ask(self.options.get().and_then(|it| it.is_chance), position).is_some_and(|it| it != 0)
    }

    fn weight(&self, position: &Layer, roll: u32) -> u16 {
        let Some(weight) = self.options.get().and_then(|it| it.weight) else { return 1 };
        // SAFETY: the promise of `new`.
        unsafe { weight(self.game.context, position.at.cast(), roll) }
            .try_into()
            .unwrap_or_else(|_| self.fail(1))
    }

    fn play(&self, position: &mut Layer, play: u32) {
        // The stack has a place for each ply, so there is a next.
        if let Some((callback, copy)) = self.game.play.zip(position.copied()) {
            *position = copy;
            // SAFETY: the promise of `new`.
            unsafe { callback(self.game.context, copy.at.cast(), play) };
        }
    }

    fn outcome(&self, position: &Layer) -> Option<Outcome> {
        Some(match self.ask(self.game.outcome, position)? {
            THIMBLE_GOING_ON => return None,
            THIMBLE_FIRST_WINS => Outcome::Win(Side::First),
            THIMBLE_SECOND_WINS => Outcome::Win(Side::Second),
            THIMBLE_DRAW => Outcome::Draw,
            _ => self.fail(Outcome::Draw),
        })
    }

    fn evaluate(&self, position: &Layer) -> i32 {
        self.ask(self.game.evaluate, position).unwrap_or(0)
    }

    fn key(&self, position: &Layer) -> Option<u64> {
        self.ask(self.game.key, position)
    }

    fn moves_credits(&self) -> u16 {
        self.game.moves_credits
    }

    fn play_credits(&self) -> u16 {
        self.game.play_credits
    }

    fn evaluate_credits(&self) -> u16 {
        self.game.evaluate_credits
    }

    fn key_credits(&self) -> u16 {
        self.game.key_credits
    }
}
