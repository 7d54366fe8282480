//! What a search remembers: for each open choice, and in all.

use crate::htn::agenda::ROOT;
use crate::htn::answer::PlanError;
use crate::htn::define::Cursor;
use crate::htn::planner::Preference;

/// Liberties that never run out, since each slot takes two at most.
pub(super) const NO_LIMIT: u16 = u16::MAX;

/// What a search can run short of.
pub(super) mod lack {
    pub(in crate::htn) const TASKS: u8 = 1;
    pub(in crate::htn) const CHOICES: u8 = 2;
    /// A round with more liberties might do better.
    pub(in crate::htn) const LIBERTY: u8 = 4;
}

/// Who started the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::htn) enum User {
    Game,
    Executor,
    /// One for which tasks for later are decomposed at once, except inside themselves.
    EagerExecutor,
}

/// What a branch does next with the head of its agenda. Each stage uses the cursor in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Trying,
    /// Trying; and a choice is left even with no method to go back to, for its state to be compared with.
    TryingAndKept,
    /// Trying, though only in case the task is one for later.
    Barred,
    Comparing,
    Offering,
    Switching,
    /// The bottom choice, from which each round starts.
    Widening,
    Spent,
}

/// A plan in the making, apart from its state.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(in crate::htn) struct Branch {
    pub(super) stage: Stage,
    pub(super) cursor: Cursor,
    pub(in crate::htn) agenda: u16,
    /// Only in a choice.
    pub(super) slots_used: u16,
    pub(in crate::htn) actions: u16,
    pub(super) last_action: u16,
    /// The task behind all the partly ordered ones, or `ROOT` if the whole agenda is in order.
    pub(super) join: u16,
    /// How many more times this plan may interleave, or repeat a task in the same state.
    pub(super) liberties: u16,
}

/// A plan in the making, to go back to.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Choice<S> {
    pub(super) branch: Branch,
    pub(super) state: S,
}

impl Branch {
    #[inline(always)]
    pub(super) const fn enter(&mut self, stage: Stage) {
        (self.stage, self.cursor) = (stage, Cursor::FIRST);
    }

    /// The head is done. Any task that waits for no other may follow.
    #[inline(always)]
    pub(super) const fn move_on(&mut self, rest: u16) {
        self.agenda = rest;
        if self.join == ROOT || self.join == rest {
            self.join = ROOT;
            self.enter(Stage::Comparing);
        } else {
            (self.stage, self.cursor.narrow) = (Stage::Offering, self.join);
        }
    }

    /// The head has subtasks, and one of them must follow, while its method's condition still holds.
    /// If they are partly ordered, `unordered_until` is the task behind them.
    #[inline(always)]
    pub(super) const fn move_down(&mut self, first: u16, unordered_until: Option<u16>) {
        self.agenda = first;
        let Some(rest) = unordered_until else { return self.enter(Stage::Comparing) };
        if self.join == ROOT {
            self.join = rest;
        }
        (self.stage, self.cursor.narrow) = (Stage::Offering, rest);
    }
}

/// The branch being worked on, and what outlives it. What is used most comes first, within reach of a
/// short Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(in crate::htn) struct Progress {
    pub(in crate::htn) branch: Branch,
    pub(in crate::htn) is_stopped: bool,
    pub(in crate::htn) user: User,
    /// What it has run short of: any of `lack`.
    lacks: u8,
    /// For visits: whether they have been given their clock.
    pub(super) has_clock: bool,
    /// A setting, as are the spare capacities, and the seed, which counts the plans.
    pub(in crate::htn) preference: Preference,
    /// How many rounds have begun: none, unless the search widens.
    pub(super) rounds: u8,
    pub(in crate::htn) first_action: u16,
    pub(in crate::htn) spare_tasks: u16,
    pub(in crate::htn) spare_choices: u16,
    pub(in crate::htn) peak_tasks: u16,
    pub(in crate::htn) peak_choices: u16,
    /// While switching: the waiting task being looked at, and how far up from it the look has gone.
    pub(super) waiting: u16,
    pub(super) climber: u16,
    pub(in crate::htn) seed: u32,
}

impl Progress {
    pub(in crate::htn) const IDLE: Self = Self {
        branch: Branch {
            stage: Stage::Trying,
            cursor: Cursor::FIRST,
            agenda: ROOT,
            slots_used: 0,
            actions: 0,
            last_action: ROOT,
            join: ROOT,
            liberties: 0,
        },
        is_stopped: false,
        user: User::Game,
        lacks: 0,
        has_clock: false,
        preference: Preference::EarliestMethods,
        rounds: 0,
        first_action: 0,
        spare_tasks: 0,
        spare_choices: 0,
        peak_tasks: 0,
        peak_choices: 0,
        waiting: ROOT,
        climber: ROOT,
        seed: 0,
    };

    #[inline]
    pub(in crate::htn) const fn start(&mut self) {
        (self.branch, self.is_stopped, self.user) = (Self::IDLE.branch, false, User::Game);
        (self.lacks, self.has_clock, self.rounds) = (0, false, 0);
        (self.peak_tasks, self.peak_choices, self.waiting) = (1, 0, ROOT);
        self.branch.liberties = NO_LIMIT;
        if matches!(self.preference, Preference::Simplest) {
            self.branch.stage = Stage::Widening;
        }
    }

    /// A round tries all that the last one did, so it will run into the same limits.
    pub(super) const fn begin_round(&mut self) {
        self.rounds = self.rounds.saturating_add(1);
        self.lacks = 0;
    }

    #[inline(always)]
    pub(super) const fn note_lack(&mut self, lack: u8) {
        self.lacks |= lack;
    }

    #[inline(always)]
    pub(super) const fn has_lacked(&self, lack: u8) -> bool {
        self.lacks & lack != 0
    }

    pub(super) const fn take_liberty(&mut self) {
        let Branch { liberties, join, .. } = &mut self.branch;
        *liberties = liberties.saturating_sub(1);
        if *liberties == 0 && *join != ROOT {
            self.note_lack(lack::LIBERTY);
        }
    }

    pub(in crate::htn) const fn failure(&self) -> PlanError {
        if self.has_lacked(lack::TASKS) {
            PlanError::TooManyTasks
        } else if self.has_lacked(lack::CHOICES) {
            PlanError::TooManyChoices
        } else {
            PlanError::NoPlan
        }
    }
}
