//! One learner through one run: its games, what they taught it, and the saving of that.

use std::convert::Infallible;
use std::path::Path;
use std::time::Instant;

use crate::tictactoe::{Board, Experience, Square, Symmetry, TicTacToe};
use bestmove_records::text::Encoding;
use bestmove_solver_core::learn::History;
use bestmove_solver_core::play::{Match, MatchError, RandomPlayer, Round, Seat, Tally};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Outcome};

use super::curve::Curve;
use super::report::Report;
use super::resumed::{Prompted, Script};
use super::store::{Store, StoreError};

/// One learner through one run.
#[derive(Debug)]
pub struct Course {
    experience: Experience,
    /// The file, and the experience as it was when that was last written.
    store: Option<(Store, Experience)>,
    has_unsaved_games: bool,
    curve: Curve,
    /// The learner's results against people on the page.
    against_people: Tally,
    first_seed: u64,
    next_seed: u64,
    started: Instant,
}

impl Course {
    /// A learner who knows nothing yet, and has no file. The same `seed` repeats its games.
    pub fn new(symmetry: Symmetry, seed: u64) -> Self {
        Self {
            experience: Experience::new(symmetry),
            store: None,
            has_unsaved_games: false,
            curve: Curve::default(),
            against_people: Tally::default(),
            first_seed: seed,
            next_seed: seed,
            started: Instant::now(),
        }
    }

    /// A learner who starts from the `configs.txt` at `path`, which is created if it is missing.
    /// Whatever would keep it from saving is found here, before there is anything to lose.
    pub fn open(
        path: impl AsRef<Path>,
        encoding: Encoding,
        symmetry: Symmetry,
        seed: u64,
    ) -> Result<Self, StoreError> {
        let (blank, store) =
            (Self::new(symmetry, seed), Store::new(path.as_ref(), symmetry, encoding));
        let experience = store.open()?;
        Ok(Self { store: Some((store, experience.clone())), experience, ..blank })
    }

    /// Plays so many games against a random X, or as many as come before `control` is cancelled.
    pub fn train(&mut self, games: u64, control: &Control) {
        let Ok(()) = self.train_watched(games, control, |_, _, _| Ok::<_, Infallible>(()));
    }

    /// As [`train`](Self::train). `watch` sees each game, with its outcome and the running tally.
    pub fn train_watched<E>(
        &mut self,
        games: u64,
        control: &Control,
        mut watch: impl FnMut(&Round<'_, TicTacToe>, Outcome, Tally) -> Result<(), E>,
    ) -> Result<(), E> {
        let (game, seed) = (TicTacToe::new(), self.take_seed());
        let (mut learner, mut random) = (self.experience.learner(seed), RandomPlayer::new(seed));
        let mut runner = Match::new(&game);
        let played = (0..games).take_while(|_| !control.is_cancelled()).try_for_each(|_| {
            let finish = runner.play(&game.start(), &mut random, &mut learner);
            let finish = finish.expect("both players choose among the legal moves");
            let Some(outcome) = finish.outcome(Seat::Second) else { return Ok(()) };
            self.curve.record(outcome);
            watch(runner.round(), outcome, self.curve.tally())
        });
        self.experience.dictionary = learner.dictionary().clone();
        self.has_unsaved_games = true;
        played
    }

    /// A person's game with the learner's reply added, if the game was not over. It learns from a
    /// game that ends either way.
    pub fn play_on(&mut self, moves: &[Square]) -> Result<Vec<Square>, MatchError> {
        let (game, seed) = (TicTacToe::new(), self.take_seed());
        let mut player = Prompted { learner: self.experience.learner(seed), moves };
        let mut runner = Match::new(&game);
        let finish = runner.play(&game.start(), &mut Script(moves), &mut player)?;
        if let Some(outcome) = finish.outcome(Seat::Second) {
            self.against_people.record(outcome);
            self.experience.dictionary = player.learner.dictionary().clone();
            self.has_unsaved_games = true;
        }
        Ok(runner.round().plies().iter().map(|ply| ply.mv).collect())
    }

    /// Adds the new games to the file, if there is one. What other runs have saved there meanwhile
    /// is kept. After a failure the games are still new.
    pub fn save(&mut self) -> Result<(), StoreError> {
        if let Some((store, saved)) = self.store.as_mut().filter(|_| self.has_unsaved_games) {
            store.add(saved, &self.experience)?;
            saved.clone_from(&self.experience);
            self.has_unsaved_games = false;
        }
        Ok(())
    }

    /// How the games ended in which the learner's move made `board`.
    pub fn history(&self, board: &Board) -> Option<History> {
        self.experience.dictionary.get(&self.experience.symmetry.configuration(board)).copied()
    }

    /// The results so far, stretch by stretch.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The results of this run so far, and the state of the dictionary.
    pub fn report(&self) -> Report {
        Report::new(self.curve.tally(), &self.experience, self.first_seed, self.started.elapsed())
            .with_people(self.against_people)
    }

    /// Whether [`save`](Self::save) has a file to write.
    pub fn has_store(&self) -> bool {
        self.store.is_some()
    }

    fn take_seed(&mut self) -> u64 {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        seed
    }
}
