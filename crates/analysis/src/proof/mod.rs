//! Proofs that anyone can check: a strategy for each player, in a file.
//!
//! [`Replay::prove`](crate::Replay::prove) writes one, and
//! [`Registry::check`](crate::Registry::check) checks one. `docs/proofs.md` has the format.

mod allowance;
mod check;
mod file;
mod prover;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use allowance::Allowance;
use bestmove_solver_core::Score;
pub(crate) use file::{Reader, is_proof};
pub(crate) use prover::prove;
use serde::{Deserialize, Serialize};
pub(crate) use verdict::verify;

use crate::history::History;
use crate::playable::{Options, Playable, Record};

/// What a proof says: a range that holds the score of a position, for the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// The game's name.
    pub game: String,
    /// Its rules, in a few words. A check names those that it used, whatever the file calls them.
    pub rules: String,
    /// The options that rebuild those rules.
    #[serde(default)]
    pub options: Options,
    /// The position.
    pub position: String,
    /// The score that the player to move can force.
    pub at_least: Option<Score>,
    /// The score to which the other player can hold it.
    pub at_most: Option<Score>,
}

/// A proof that was written, or that has passed its check.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// What it proves.
    #[serde(flatten)]
    pub claim: Claim,
    /// The positions that its strategies list.
    pub lines: u64,
    /// The time that it took.
    pub seconds: f64,
}

/// Whose strategy a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Mover,
    Opponent,
}

impl Owner {
    fn sign(self) -> &'static str {
        if self == Self::Mover { "+" } else { "-" }
    }
}

impl Claim {
    /// The `game` of one that is written in Python.
    pub const PYTHON: &str = "python";

    /// A claim about the last position of `history`, with every name taken from its rules.
    fn about<G: Playable>(history: &History<G>, [at_least, at_most]: [Option<Score>; 2]) -> Self {
        Self {
            game: history.facts().name.clone(),
            rules: history.rules_name(),
            options: history.portable_options().unwrap_or_default(),
            position: history.game.format_position(&history.now.state),
            at_least,
            at_most,
        }
    }

    /// The game and the position that it is about.
    pub fn record(&self) -> Record {
        let record = Record { options: self.options.clone(), ..Record::new(&self.game) };
        record.with_position(&self.position)
    }

    /// Each player who has something to show, with the score that this player needs.
    fn needs(&self) -> impl Iterator<Item = (Owner, Score)> + use<> {
        let opponents = self.at_most.map(|score| (Owner::Opponent, score.saturating_neg()));
        self.at_least.map(|score| (Owner::Mover, score)).into_iter().chain(opponents)
    }
}

/// How a line of the file gives its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    /// As its text. This is version 1 of the format.
    Whole = 1,
    /// As the number of an earlier line, and the moves from there. This is version 2.
    Linked = 2,
}

/// What a hash table takes for each entry of this size, at its emptiest and while it grows.
fn table_bytes(entry_bytes: usize) -> usize {
    (entry_bytes + 1) * 7 / 2
}
