//! The memory for solving one group.
//!
//! | bytes for each slot | |
//! |---|---|
//! | 2 | its verdict and its counter |
//! | 1/4 | whether its mail is held back, in this round and in the last |
//! | up to 2 | its exit |
//! | the rest, and at least 1/8 | the mail |

use std::sync::Mutex;

use crate::limits::{Budget, lock};
use crate::model::Error;

/// The bytes that a group of so many slots takes at most, if no win is longer than 253 plies.
pub(crate) fn most_bytes(slots: u64) -> u64 {
    slots.saturating_mul(5)
}

/// The bytes without which a group of so many slots cannot begin.
pub(crate) fn least_bytes(slots: u64) -> u64 {
    slots.saturating_mul(2).saturating_add(slots / 4 + least_mail_bytes(slots))
}

fn least_mail_bytes(slots: u64) -> u64 {
    slots / 8
}

/// One group's budget, which all of its threads share.
pub(super) struct Allowance {
    budget: Mutex<Budget>,
    /// The part of the budget that is beyond [`most_bytes`], and that mail may not take.
    surplus: usize,
    least_mail: usize,
}

impl Allowance {
    /// Takes the [`least_bytes`] for so many slots.
    pub(super) fn new(mut budget: Budget, slots: u64) -> Result<Self, Error> {
        let in_range = |bytes| usize::try_from(bytes).unwrap_or(usize::MAX);
        let surplus = budget.left().saturating_sub(in_range(most_bytes(slots)));
        budget.take(in_range(least_bytes(slots)))?;
        let least_mail = in_range(least_mail_bytes(slots));
        Ok(Self { budget: Mutex::new(budget), surplus, least_mail })
    }

    pub(super) fn take(&self, bytes: usize) -> Result<(), Error> {
        lock(&self.budget).take(bytes)
    }

    /// What the mail may take now.
    pub(super) fn mail_bytes(&self) -> usize {
        self.least_mail + lock(&self.budget).left().saturating_sub(self.surplus)
    }
}
