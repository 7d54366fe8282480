//! Budgets.

use crate::pointer::check;
use crate::status::{Result, Status, THIMBLE_PENDING, require, status};

/// How much work may be done now. A credit is about one Cortex-M0+ cycle, not counting the waits for flash.
///
/// Set `credits` once a frame, and pass the budget to as many steps as you like. A piece of work starts
/// while it is above zero, so it may end below: that is the overdraft.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Budget {
    /// What is left.
    pub credits: i32,
}

/// Lends `work` C's budget, and writes back what is left.
#[inline(always)]
pub(crate) unsafe fn spending<T>(
    budget: *mut Budget,
    work: impl FnOnce(&mut budget_core::Budget) -> T,
) -> Result<T> {
    check(budget)?;
    // SAFETY: the crate's terms. No reference is held, since a callback may read the budget.
    let mut lent = budget_core::Budget::from_balance(unsafe { (*budget).credits });
    let answer = work(&mut lent);
    // SAFETY: as above.
    unsafe { budget.write(Budget { credits: lent.balance() }) };
    Ok(answer)
}

/// Runs work that takes about a quarter longer here than in Rust, since its arrays' sizes and its grid's kind are known only at run time.
/// It is lent four fifths of the budget, and what it spends is charged with a quarter more.
#[inline(always)]
pub fn at_a_premium<T>(
    budget: &mut budget_core::Budget,
    work: impl FnOnce(&mut budget_core::Budget) -> T,
) -> T {
    // A Cortex-M0+ cannot divide.
    let balance = budget.balance() - (budget.remaining() / 64 * 13) as i32;
    let mut lent = budget_core::Budget::from_balance(balance);
    let answer = work(&mut lent);
    let spent = balance.abs_diff(lent.balance());
    budget.charge(spent.saturating_add(spent / 4));
    answer
}

/// Pays for a piece of your own work. If no credit is left, it pays nothing and is `THIMBLE_PENDING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_budget_spend(budget: *mut Budget, credits: u32) -> Status {
    // SAFETY: the crate's terms.
    status(|| require(unsafe { spending(budget, |it| it.spend(credits)) }?, THIMBLE_PENDING))
}
