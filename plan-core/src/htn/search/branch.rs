//! What a search remembers: for each open choice, and in all.

use crate::htn::agenda::ROOT;
use crate::htn::answer::PlanError;
use crate::htn::define::Cursor;

/// Liberties that never run out, since each slot takes two at most.
pub(super) const NO_LIMIT: u16 = u16::MAX;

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
    /// Tasks for later are decomposed at once, except inside themselves.
    pub(in crate::htn) is_eager: bool,
    pub(super) ran_out_of_tasks: bool,
    pub(super) ran_out_of_choices: bool,
    /// Whether a round with more liberties might do better.
    pub(super) lacked_liberty: bool,
    /// How many rounds have begun: none, unless the search widens.
    pub(super) rounds: u8,
    pub(in crate::htn) first_action: u16,
    pub(super) max_tasks: u16,
    pub(super) max_choices: u16,
    pub(in crate::htn) peak_tasks: u16,
    pub(in crate::htn) peak_choices: u16,
    /// While switching: the waiting task being looked at, and how far up from it the look has gone.
    pub(super) waiting: u16,
    pub(super) climber: u16,
    pub(super) seed: u32,
    /// For visits: how many have been cleared, and then how many methods have been applied.
    pub(super) clock: u32,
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
        is_eager: false,
        ran_out_of_tasks: false,
        ran_out_of_choices: false,
        lacked_liberty: false,
        rounds: 0,
        first_action: 0,
        max_tasks: 0,
        max_choices: 0,
        peak_tasks: 0,
        peak_choices: 0,
        waiting: ROOT,
        climber: ROOT,
        seed: 0,
        clock: 0,
    };

    #[inline]
    pub(in crate::htn) const fn start(&mut self, seed: u32, limits: [u16; 2], is_widening: bool) {
        *self = Self::IDLE;
        (self.seed, self.peak_tasks, [self.max_tasks, self.max_choices]) = (seed, 1, limits);
        self.branch.liberties = NO_LIMIT;
        if is_widening {
            self.branch.stage = Stage::Widening;
        }
    }

    /// A round tries all that the last one did, so it will run into the same limits.
    pub(super) const fn begin_round(&mut self) {
        self.rounds = self.rounds.saturating_add(1);
        (self.lacked_liberty, self.ran_out_of_tasks, self.ran_out_of_choices) =
            (false, false, false);
    }

    pub(super) const fn take_liberty(&mut self) {
        let Branch { liberties, join, .. } = &mut self.branch;
        *liberties = liberties.saturating_sub(1);
        self.lacked_liberty |= *liberties == 0 && *join != ROOT;
    }

    pub(in crate::htn) const fn failure(&self) -> PlanError {
        match self {
            Self { ran_out_of_tasks: true, .. } => PlanError::TooManyTasks,
            Self { ran_out_of_choices: true, .. } => PlanError::TooManyChoices,
            _ => PlanError::NoPlan,
        }
    }
}
