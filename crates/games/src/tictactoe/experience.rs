//! What the learner knows of tic-tac-toe.

use bestmove_solver_core::Next;
use bestmove_solver_core::learn::{Dictionary, History, Learner};

use super::{Board, Configuration, Symmetry};

/// A learner's dictionary, with the symmetry setting that its keys were made under.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Experience {
    /// How boards become configurations.
    pub symmetry: Symmetry,
    /// The history of each configuration.
    pub dictionary: Dictionary<Configuration>,
}

impl Experience {
    /// No experience yet.
    pub fn new(symmetry: Symmetry) -> Self {
        Self { symmetry, dictionary: Dictionary::new() }
    }

    /// A learner who starts with this experience, and whose choices follow from `seed`.
    pub fn learner(
        &self,
        seed: u64,
    ) -> Learner<Configuration, impl Fn(&Next<Board>) -> Configuration + use<>> {
        let symmetry = self.symmetry;
        let configuration = move |next: &Next<Board>| symmetry.configuration(next.state());
        Learner::new(self.dictionary.clone(), configuration, seed)
    }

    /// The board after the first move of O whose record assures the most wins, with that record.
    pub fn best_first_move(&self) -> Option<(Board, History)> {
        let first_moves = self.entries().into_iter().filter(|(board, _)| board.marks() == 2);
        first_moves.max_by(|(_, one), (_, other)| {
            let by_games = one.tally().total().cmp(&other.tally().total());
            one.assured_win_rate().total_cmp(&other.assured_win_rate()).then(by_games)
        })
    }

    /// The dictionary in a fixed order, the emptiest boards first.
    pub(super) fn entries(&self) -> Vec<(Board, History)> {
        let mut entries: Vec<_> = self.dictionary.iter().collect();
        entries.sort_by_cached_key(|&(&key, _)| (key.board().marks(), key));
        entries.into_iter().map(|(key, &history)| (key.board(), history)).collect()
    }
}
