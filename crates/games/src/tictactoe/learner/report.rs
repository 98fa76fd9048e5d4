//! The final report of a learning run.

use std::time::Duration;

use crate::tictactoe::{Board, Experience, Symmetry};
use bestmove_solver_core::learn::{History, Stats};
use bestmove_solver_core::play::Tally;
use serde::{Serialize, Serializer};

use bestmove_analysis::words::seconds;

/// How a run has gone. It serialises to the JSON of `bestmove tictactoe learn`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games of this run against the random X.
    pub games: u64,
    /// Those that the learner won.
    pub smart_wins: u64,
    /// Those that it lost.
    pub random_wins: u64,
    /// Those that nobody won.
    pub ties: u64,
    /// Its games against people, if it has had any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_people: Option<AgainstPeople>,
    /// The dictionary's hash table.
    pub table: Occupancy,
    /// `None` until the learner has played.
    pub first_move: Option<FirstMove>,
    /// Whether turned and mirrored boards count as one.
    pub symmetry: bool,
    /// The seed that repeats this run.
    pub seed: u64,
    /// The time since the run began.
    pub seconds: f64,
}

/// The learner's results in the games that people played against it on the page.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct AgainstPeople {
    pub wins: u64,
    pub losses: u64,
    pub ties: u64,
}

/// How full a hash table is.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Occupancy {
    /// The places for an entry, used or not.
    pub slots: usize,
    /// The slots in use.
    pub entries: usize,
    /// Entries over slots.
    pub load_factor: f64,
    /// The entries that are not in the slot that their hash points to.
    pub collisions: usize,
}

/// The best first move for O, with its record over all runs.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// The board after the move.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// The games through this board that the learner won.
    pub wins: u64,
    /// Those that it lost.
    pub losses: u64,
    /// Those that nobody won.
    pub ties: u64,
    /// All three together.
    pub games: u64,
}

fn as_text<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(board)
}

impl Report {
    pub(super) fn new(tally: Tally, experience: &Experience, seed: u64, time: Duration) -> Self {
        let Stats { slots, entries, load_factor, collisions, .. } = experience.dictionary.stats();
        Self {
            games: tally.total(),
            smart_wins: tally.wins,
            random_wins: tally.losses,
            ties: tally.draws,
            against_people: None,
            table: Occupancy { slots, entries, load_factor, collisions },
            first_move: experience.best_first_move().map(FirstMove::new),
            symmetry: experience.symmetry == Symmetry::Folded,
            seed,
            seconds: seconds(time),
        }
    }

    pub(super) fn with_people(self, tally: Tally) -> Self {
        let results = AgainstPeople { wins: tally.wins, losses: tally.losses, ties: tally.draws };
        Self { against_people: (tally.total() > 0).then_some(results), ..self }
    }
}

impl FirstMove {
    fn new((board, history): (Board, History)) -> Self {
        let tally = history.tally();
        let Tally { wins, losses, draws } = tally;
        Self { board, wins, losses, ties: draws, games: tally.total() }
    }
}
