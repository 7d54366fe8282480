//! Credits: the one currency in which all work is paid for.

use core::task::Poll;

/// How much work a job may do now, in credits. A credit is about one Cortex-M0+ cycle, not counting
/// the waits for flash. It takes 8 bytes.
///
/// Jobs work in small pieces, each with a fixed price. A piece starts while any credit is left,
/// so a budget of zero does nothing, a budget of one does one piece, and the last piece may leave
/// an [overdraft](Self::overdraft). No clock is involved: a job ends on the same frame on every
/// machine.
///
/// ```
/// use budget_core::Budget;
///
/// let mut budget = Budget::new(100);
/// let mut pieces = 0;
/// while budget.spend(40) {
///     pieces += 1;
/// }
/// assert_eq!((pieces, budget.overdraft()), (3, 20));
/// ```
#[derive(Clone, Debug, Default, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Budget {
    /// Negative when overdrawn.
    balance: i32,
    /// Whether it was made with any credit.
    is_funded: bool,
}

impl PartialEq for Budget {
    fn eq(&self, other: &Self) -> bool {
        self.balance == other.balance
    }
}

impl Budget {
    /// The most that a budget holds: 17 seconds of an RP2040. Larger amounts count as this one, and
    /// an overdraft stops growing just past it.
    pub const MAX_CREDITS: u32 = i32::MAX as u32;

    /// A budget of so many credits.
    #[inline]
    pub const fn new(credits: u32) -> Self {
        Self { balance: signed(credits), is_funded: credits > 0 }
    }

    /// For C, and not API: a budget with so much left, or overdrawn by so much. One that is overdrawn has had credit.
    #[doc(hidden)]
    #[inline]
    pub const fn from_balance(balance: i32) -> Self {
        Self { balance, is_funded: balance != 0 }
    }

    /// The other way.
    #[doc(hidden)]
    #[inline]
    pub const fn balance(&self) -> i32 {
        self.balance
    }

    /// Whether another piece of work may start.
    #[inline]
    pub const fn has_credit(&self) -> bool {
        self.balance > 0
    }

    /// Pays for a piece of work and returns `true`, or pays nothing and returns `false` if no
    /// credit is left.
    #[inline]
    #[must_use = "the piece may start only if this is true"]
    pub const fn spend(&mut self, credits: u32) -> bool {
        let allowed = self.has_credit();
        if allowed {
            self.balance -= signed(credits);
        }
        allowed
    }

    /// Pays for work that is done whether or not any credit is left.
    #[inline]
    pub const fn charge(&mut self, credits: u32) {
        self.balance = self.balance.saturating_sub(signed(credits));
    }

    /// Runs a step. If earlier calls have spent the whole budget, it is lent one credit, and so does one piece.
    /// Work that comes last in a frame then never starves. A budget that was made with zero lends nothing.
    #[inline]
    pub fn at_least_one_piece<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = 0;
        if self.is_funded && !self.has_credit() {
            (loan, self.balance) = (self.overdraft() + 1, 1);
        }
        let answer = step(self);
        self.charge(loan);
        answer
    }

    /// Runs a step on a budget of its own, and pays for what it spent, whether or not any credit is left here.
    #[inline]
    pub fn with_allowance<T>(&mut self, credits: u32, step: impl FnOnce(&mut Self) -> T) -> T {
        let mut allowance = Self::new(credits);
        let answer = step(&mut allowance);
        self.charge(signed(credits).abs_diff(allowance.balance));
        answer
    }

    /// The credits not yet spent.
    #[inline]
    pub const fn remaining(&self) -> u32 {
        if self.balance > 0 { self.balance.unsigned_abs() } else { 0 }
    }

    /// How far spending went past the budget. Take it off the next frame's budget to hold an
    /// exact average.
    #[inline]
    pub const fn overdraft(&self) -> u32 {
        if self.balance < 0 { self.balance.unsigned_abs() } else { 0 }
    }
}

#[inline]
const fn signed(credits: u32) -> i32 {
    if credits > Budget::MAX_CREDITS { i32::MAX } else { credits as i32 }
}

/// Steps a job until it is done, however long that takes.
///
/// ```
/// # use core::task::Poll;
/// let mut left = 5;
/// let answer = budget_core::finish(|budget| {
///     while left > 0 {
///         if !budget.spend(10) {
///             return Poll::Pending;
///         }
///         left -= 1;
///     }
///     Poll::Ready("done")
/// });
/// assert_eq!(answer, "done");
/// ```
pub fn finish<T>(mut step: impl FnMut(&mut Budget) -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(answer) = step(&mut Budget::new(Budget::MAX_CREDITS)) {
            return answer;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_of_zero_starts_nothing_and_owes_nothing() {
        let mut budget = Budget::new(0);
        assert!(!budget.spend(5));
        assert_eq!((budget.remaining(), budget.overdraft()), (0, 0));
    }

    #[test]
    fn a_budget_of_one_starts_one_piece_of_any_price() {
        let mut budget = Budget::new(1);
        assert!(budget.spend(500));
        assert!(!budget.spend(1));
        assert_eq!((budget.remaining(), budget.overdraft()), (0, 499));
    }

    #[test]
    fn a_spent_budget_lends_one_piece_and_owes_it_but_one_of_zero_lends_none() {
        for (credits, charged, overdraft) in [(100, 100, 40), (100, 130, 70), (0, 0, 0), (0, 9, 9)]
        {
            let mut budget = Budget::new(credits);
            budget.charge(charged);
            budget.at_least_one_piece(|budget| while budget.spend(40) {});
            assert_eq!(budget.overdraft(), overdraft);
        }
    }

    #[test]
    fn huge_amounts_saturate_and_never_turn_a_debt_into_credit() {
        let mut budget = Budget::new(u32::MAX);
        assert_eq!(budget.remaining(), Budget::MAX_CREDITS);
        for _ in 0..4 {
            budget.charge(u32::MAX);
            assert!(!budget.has_credit());
        }
        assert_eq!(budget.overdraft(), Budget::MAX_CREDITS + 1);
    }
}
