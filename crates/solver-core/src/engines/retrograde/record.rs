//! What is known of an unfinished position, in one word.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::{Error, Score, Value};

/// A position's moves, as the walk counts them.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    /// The moves to unfinished positions, and the exit if there is one.
    count: u32,
    /// The best score of a move that ends the game. No other such move can matter.
    exit: Option<Score>,
}

impl Options {
    #[inline]
    pub(super) fn add_move(&mut self) -> Result<(), Error> {
        let Some(count) = self.count.checked_add(1) else { return Err(Error::Memory) };
        self.count = count;
        Ok(())
    }

    #[inline]
    pub(super) fn add_exit(&mut self, score: Score) -> Result<(), Error> {
        let earlier = self.exit;
        self.exit = earlier.max(Some(score));
        if earlier.is_none() { self.add_move() } else { Ok(()) }
    }
}

/// From the top: the exit's score, the position's score, and 32 bits that hold its plies. While the
/// position is open its score is 0, and those bits count the moves that are not known to lose.
#[derive(Default)]
pub(super) struct Record(AtomicU64);

#[inline]
fn score_in(word: u64) -> Score {
    ((word >> 32) as i16).into()
}

impl Record {
    pub(super) fn open(Options { count, exit }: Options) -> Self {
        Self(AtomicU64::new(u64::from(exit.unwrap_or(0) as u16) << 48 | u64::from(count)))
    }

    /// The score of the best move that ends the game, or 0. Closing the position forgets it.
    pub(super) fn exit(&self) -> Score {
        score_in(self.0.load(Relaxed) >> 16)
    }

    /// The value, where a position that is still open is a draw.
    pub(super) fn value(&self) -> Value {
        let word = self.0.load(Relaxed);
        let score = score_in(word);
        Value { score, plies: if score == 0 { 0 } else { word as u32 } }
    }

    /// Learns the `value` of one move, and says whether that closes the position.
    #[inline]
    pub(super) fn learn(&self, value: Value) -> bool {
        let closes = |word: u64| value.score > 0 || word as u32 == 1;
        let closed = u64::from(value.score as u16) << 32 | u64::from(value.plies);
        let next =
            |word: u64| (score_in(word) == 0).then(|| if closes(word) { closed } else { word - 1 });
        self.0.fetch_update(Relaxed, Relaxed, next).is_ok_and(closes)
    }
}
