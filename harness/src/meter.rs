//! Frames, budgets and checksums: all that is the same on every board.

use core::hint::black_box;
use core::mem::MaybeUninit;
use core::num::NonZero;
use core::task::Poll;

use budget_core::Budget;

use crate::board::{self, report};
use crate::work::{Job, Work};

/// Over four hours at 60 Hz. A workload that goes on longer is taken to be endless.
const MAX_FRAMES: u32 = 1_000_000;

/// Times a workload's calls, and groups them into frames.
///
/// Only the closures are timed. A frame ends when its credits are spent and more work comes, or
/// at [`end_frame`](Self::end_frame).
#[derive(Debug)]
pub struct Meter {
    frame_credits: u32,
    frame_spent: u32,
    frame_cycles: u32,
    frame_has_work: bool,
    frames: u32,
    worst_call: u32,
    timer_overhead: u32,
    operations: u32,
    checksum: u32,
}

impl Meter {
    pub(crate) fn new() -> Self {
        // Every image links all of the harness, so that the empty one's sizes cancel exactly.
        black_box(Self::set_frame_credits as fn(_, _));
        black_box(Self::answer as fn(_, _));
        black_box(Self::call_erased as fn(_, _, _));
        black_box(Self::step_erased as fn(_, _));
        black_box(Self::refuse_piece_run as fn());
        let frame_credits = frame_credits(Budget::MAX_CREDITS);
        Self {
            frame_credits,
            frame_spent: 0,
            frame_cycles: 0,
            frame_has_work: false,
            frames: 0,
            worst_call: 0,
            timer_overhead: board::time(black_box(&mut || {})),
            operations: 0,
            checksum: 0,
        }
    }

    /// Begins a new frame, and gives it and each later one so many credits, at least one. Until
    /// this is called there is no limit. The workload's `credits` in `budgets.toml`, if it has any,
    /// take the place of both.
    #[inline(never)]
    pub fn set_frame_credits(&mut self, credits: u32) {
        if self.frame_has_work {
            self.end_frame();
        }
        (self.frame_credits, self.frame_spent) = (frame_credits(credits), 0);
    }

    /// Times work that cannot pause, as one piece, and takes `credits` from the frame for it.
    #[inline]
    #[cfg_attr(feature = "profile", track_caller)]
    pub fn call<T>(&mut self, credits: u32, mut work: impl FnMut() -> T) -> T {
        let mut result = MaybeUninit::uninit();
        self.call_erased(credits, &mut || _ = result.write(work()));
        // SAFETY: `call_erased` runs the closure, which writes the result.
        unsafe { result.assume_init() }
    }

    /// Gives a job what is left of this frame's budget.
    #[inline]
    #[cfg_attr(feature = "profile", track_caller)]
    pub fn step<T>(&mut self, mut step: impl FnMut(&mut Budget) -> Poll<T>) -> Poll<T> {
        let mut poll = Poll::Pending;
        self.step_erased(&mut |budget: &mut Budget| {
            poll = step(budget);
            poll.is_ready()
        });
        poll
    }

    /// Steps a job, frame after frame, until it is done.
    #[inline]
    #[cfg_attr(feature = "profile", track_caller)]
    pub fn finish<T>(&mut self, mut step: impl FnMut(&mut Budget) -> Poll<T>) -> T {
        loop {
            match self.step(&mut step) {
                Poll::Ready(answer) => return answer,
                Poll::Pending => self.end_frame(),
            }
        }
    }

    /// Times a game's whole work for one frame, as it ships, and ends the frame. `work` is called
    /// once, with what is left of the frame's budget.
    ///
    /// Such a function may do something else when it is given a single credit, so a workload that
    /// calls this has no figure for its worst piece.
    #[inline]
    #[cfg_attr(feature = "profile", track_caller)]
    pub fn frame<T>(&mut self, mut work: impl FnMut(&mut Budget) -> T) -> T {
        Self::refuse_piece_run();
        let result = self.finish(|budget| Poll::Ready(work(budget)));
        self.end_frame();
        result
    }

    /// Whether this frame has any credit left. If not, the next call or step begins another.
    #[inline]
    pub const fn has_credit(&self) -> bool {
        self.frame_spent < self.frame_credits
    }

    /// Ends the frame, whatever is left of its budget.
    #[inline(never)]
    pub fn end_frame(&mut self) {
        report!("thimble: frame {} {} {}", self.frame_cycles, self.frame_credits, self.frame_spent);
        (self.frame_cycles, self.frame_spent, self.frame_has_work) = (0, 0, false);
        self.frames += 1;
        if self.frames == MAX_FRAMES {
            report!("thimble: endless");
            board::halt();
        }
    }

    /// Counts one operation, and adds its answer to the checksum.
    #[inline(never)]
    pub fn answer(&mut self, value: u32) {
        self.operations += 1;
        self.mix(value);
    }

    /// Adds a detail of an answer to the checksum.
    #[inline(never)]
    pub fn mix(&mut self, value: u32) {
        self.checksum =
            (self.checksum.rotate_left(5) ^ value).wrapping_mul(0x9E37_79B1).wrapping_add(1);
    }

    pub(crate) fn report(&mut self) {
        if self.frame_has_work {
            self.end_frame();
        }
        let (piece, stack) = (self.worst_call, board::stack_used());
        report!("thimble: done {} {} {} {}", self.operations, self.checksum, piece, stack);
    }

    #[inline(never)]
    #[cfg_attr(feature = "profile", track_caller)]
    fn call_erased(&mut self, credits: u32, work: &mut dyn Work) {
        self.end_frame_if_spent();
        self.frame_spent = self.frame_spent.saturating_add(credits);
        let cycles = self.time(work);
        report_call(cycles, credits);
    }

    #[inline(never)]
    #[cfg_attr(feature = "profile", track_caller)]
    fn step_erased(&mut self, job: &mut dyn Job) {
        self.end_frame_if_spent();
        // Piece by piece, the same work falls in the same frames, and each piece is timed alone.
        let by_piece = board::is_piece_run();
        loop {
            let credits =
                if by_piece { 1 } else { self.frame_credits.saturating_sub(self.frame_spent) };
            let (mut slice, mut is_done) = (Budget::new(credits), false);
            let cycles = self.time(&mut || is_done = job.step(&mut slice));
            report_call(cycles, spent(credits, &slice));
            self.frame_spent = self.frame_spent.saturating_add(spent(credits, &slice));
            if is_done || slice.has_credit() || !self.has_credit() {
                return;
            }
        }
    }

    #[inline(never)]
    fn refuse_piece_run() {
        if board::is_piece_run() {
            report!("thimble: whole");
            board::halt();
        }
    }

    fn end_frame_if_spent(&mut self) {
        if !self.has_credit() {
            self.end_frame();
        }
    }

    #[inline(never)]
    fn time(&mut self, work: &mut dyn Work) -> u32 {
        let cycles = board::time(black_box(work)).saturating_sub(self.timer_overhead);
        self.worst_call = self.worst_call.max(cycles);
        self.frame_cycles = self.frame_cycles.saturating_add(cycles);
        self.frame_has_work = true;
        cycles
    }
}

/// What a frame gets, if the workload asks for `credits`.
fn frame_credits(credits: u32) -> u32 {
    NonZero::new(board::frame_credits()).map_or(credits, NonZero::get).clamp(1, Budget::MAX_CREDITS)
}

#[cfg_attr(feature = "profile", track_caller)]
fn report_call(cycles: u32, credits: u32) {
    #[cfg(feature = "c")]
    if cfg!(feature = "profile") {
        report!("thimble: call {} {} {}", cycles, credits, crate::c::place());
    }
    if cfg!(all(feature = "profile", not(feature = "c"))) {
        let place = core::panic::Location::caller();
        report!("thimble: call {} {} {}:{}", cycles, credits, place.file(), place.line());
    }
}

/// What has gone from a budget of `credits`.
fn spent(credits: u32, budget: &Budget) -> u32 {
    credits.saturating_sub(budget.remaining()).saturating_add(budget.overdraft())
}
