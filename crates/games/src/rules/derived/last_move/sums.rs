//! Solves a partisan game whose board falls into regions that do not affect each other.
//!
//! Each small region is replaced by its exact [value](super::values), and those are added up. What is
//! searched is the sum of the large regions and that one value, so all positions with the same large
//! regions and the same total are one.

use bestmove_solver_core::Error;

use super::effort::{Effort, Table};
use super::frames::Frames;
use super::values::{Value, Values};
use crate::rules::machine::Bits;

/// Some cells of the player to move, and some of the other's.
pub(super) type Board<B> = [B; 2];

/// A game in which both players move by one rule.
pub(super) trait Splitting<B> {
    /// A region of up to so many cells is cheaper to evaluate than to search.
    const SMALL: u32;

    /// The boards after each move, as the next player sees them.
    fn options(&self, board: Board<B>) -> impl Iterator<Item = Board<B>>;
    /// The cells of each region in which someone can move.
    fn regions(&self, board: Board<B>) -> impl Iterator<Item = B>;
    /// How good the board looks for the player to move, and how hard to solve.
    fn promise(&self, board: Board<B>) -> i32;
}

/// What one thread has found.
#[derive(Debug, Default)]
pub(super) struct Sums<B> {
    values: Values,
    regions: Table<Board<B>, Value>,
    wins: Table<Sum<B>, bool>,
    /// The options that wait, for all positions on the path, each after its cost.
    waiting: Vec<(i32, Sum<B>)>,
}

/// The large regions in their normal place, and the value of the others to the player to move.
type Sum<B> = (Board<B>, Value);

pub(super) struct Search<'a, B, R> {
    pub(super) rule: &'a R,
    pub(super) frames: &'a Frames<B>,
    pub(super) known: &'a mut Sums<B>,
    pub(super) effort: &'a Effort<'a>,
}

impl<B: Bits, R: Splitting<B>> Search<'_, B, R> {
    /// Whether the player to move wins.
    pub(super) fn wins(&mut self, board: Board<B>) -> Result<bool, Error> {
        if self.known.values.bytes() > self.effort.memory / 4 {
            *self.known = Sums::default();
        }
        self.known.waiting.clear();
        let sum = self.reduce(board, Value::ZERO);
        if (sum.0[0] | sum.0[1]).any() {
            self.wins_sum(sum)
        } else {
            Ok(self.known.values.is_won(sum.1))
        }
    }

    #[inline(always)]
    fn reduce(&mut self, board: Board<B>, mut value: Value) -> Sum<B> {
        let mut large = B::NONE;
        for region in self.rule.regions(board) {
            if region.count() > R::SMALL {
                large = large | region;
            } else {
                let own = self.value(board.map(|it| it & region));
                value = self.known.values.sum(value, own);
            }
        }
        let board = board.map(|it| it & large);
        (self.frames.normal(board), value)
    }

    #[inline(always)]
    fn value(&mut self, region: Board<B>) -> Value {
        self.known.regions.get(&region).unwrap_or_else(|| self.evaluate(region))
    }

    fn evaluate(&mut self, region @ [own, others]: Board<B>) -> Value {
        let [normal, swapped] = [region, [others, own]].map(|it| self.frames.normal(it));
        let memory = self.effort.memory / 4;
        let value = self.known.regions.get(&normal).unwrap_or_else(|| {
            let mut values = |board| -> Vec<_> {
                self.rule.options(board).map(|it| self.reduce(it, Value::ZERO).1).collect()
            };
            let [left, right] = [values(normal), values(swapped)];
            let values = &mut self.known.values;
            let value =
                values.of([left.into_iter().map(|it| values.negative(it)).collect(), right]);
            self.known.regions.put(swapped, values.negative(value), memory);
            self.known.regions.put(normal, value, memory);
            value
        });
        self.known.regions.put(region, value, memory);
        value
    }

    fn wins_sum(&mut self, sum: Sum<B>) -> Result<bool, Error> {
        if let Some(wins) = self.known.wins.get(&sum) {
            return Ok(wins);
        }
        self.effort.count()?;
        let start = self.known.waiting.len();
        let wins = self.has_winning_move(sum)?;
        self.known.waiting.truncate(start);
        self.known.wins.put(sum, wins, self.effort.memory / 2);
        Ok(wins)
    }

    #[inline(always)]
    fn has_winning_move(&mut self, (board, value): Sum<B>) -> Result<bool, Error> {
        let (start, theirs) = (self.known.waiting.len(), self.known.values.negative(value));
        for option in self.rule.options(board) {
            let sum = self.reduce(option, theirs);
            if (sum.0[0] | sum.0[1]).any() {
                self.known.wins.prefetch(&sum);
                self.known.waiting.push((0, sum));
            } else if !self.known.values.is_won(sum.1) {
                return Ok(true);
            }
        }
        let passed = self.frames.normal([board[1], board[0]]);
        let Sums { values, wins, waiting, .. } = &mut *self.known;
        waiting.extend(
            values.left_options(value).iter().map(|&it| (0, (passed, values.negative(it)))),
        );
        let mut end = start;
        for at in start..waiting.len() {
            let sum @ (board, value) = waiting[at].1;
            match wins.get(&sum) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    let [first, second] =
                        [value, values.negative(value)].map(|it| values.is_won(it));
                    let lean = 4 * i32::from(first) - 2 * i32::from(second);
                    waiting[end] = (self.rule.promise(board) + lean, sum);
                    end += 1;
                }
            }
        }
        waiting.truncate(end);
        waiting[start..].sort_by_key(|it| it.0);
        for at in start..end {
            if !self.wins_sum(self.known.waiting[at].1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
