//! The values of the unfinished positions, in four bytes each.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use bestmove_hashtable::advice::prefetch;

use crate::limits::Budget;
use crate::model::{Error, Score, Value};

/// A value as one number, of which the greater is better for the player to move.
///
/// It has the sign of the score. Its size, the *weight*, is greater for a higher stake, and then
/// for a shorter distance. A move takes 1 off the weight.
pub(super) type Code = i32;

/// Worse than any value.
pub(super) const NO_CODE: Code = Code::MIN;

pub(super) struct Values {
    codes: Vec<AtomicI32>,
    /// The final scores without their signs, from the least above 0.
    stakes: Vec<Score>,
    /// The weights that each stake has to itself.
    span: Code,
}

impl Values {
    /// So many draws.
    pub(super) fn new(count: u32, stakes: Vec<Score>, budget: &mut Budget) -> Result<Self, Error> {
        let span = Code::MAX / stakes.len().max(1) as Code;
        Ok(Self { codes: budget.filled_table(count as usize, AtomicI32::default)?, stakes, span })
    }

    pub(super) fn len(&self) -> usize {
        self.codes.len()
    }

    /// The weight of the highest stake in one ply.
    pub(super) fn heaviest(&self) -> Code {
        self.stakes.len().max(1) as Code * self.span - 1
    }

    /// The code of a move that ends the game with this score for its player.
    #[inline]
    pub(super) fn of_exit(&self, score: Option<Score>) -> Code {
        score.map_or(NO_CODE, |score| {
            let stake = self.stakes.partition_point(|&stake| stake <= score.abs());
            score.signum() * (stake as Code * self.span - 1)
        })
    }

    /// Fails if the distance has grown so long that it would read as a lower stake.
    #[inline]
    pub(super) fn check(&self, code: Code) -> Result<(), Error> {
        let may_overflow = self.len() + 1 >= self.span as usize;
        if may_overflow && code.abs() % self.span == 1 { Err(Error::Distance) } else { Ok(()) }
    }

    /// `number` need not be a position's.
    #[inline]
    pub(super) fn warm(&self, number: usize) {
        prefetch(self.codes.as_ptr().wrapping_add(number));
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> Code {
        self.codes[number].load(Relaxed)
    }

    #[inline]
    pub(super) fn set(&self, number: usize, code: Code) {
        self.codes[number].store(code, Relaxed);
    }

    pub(super) fn value(&self, number: u32) -> Value {
        let code = self.get(number as usize);
        if code == 0 {
            return Value::default();
        }
        let stake = code.abs() / self.span;
        let plies = self.span - code.abs() % self.span;
        Value { score: code.signum() * self.stakes[stake as usize], plies: plies as u32 }
    }
}
