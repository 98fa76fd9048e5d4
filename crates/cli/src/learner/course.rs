//! One learner through one run: its games, what they taught it, and the saving of that.

use std::path::Path;
use std::time::Instant;

use bestmove_games::text::Encoding;
use bestmove_games::tictactoe::{Board, Experience, Square, Symmetry, TicTacToe};
use bestmove_solver_core::learn::History;
use bestmove_solver_core::play::{Match, RandomPlayer, Round, Seat, Tally};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Outcome};
use serde::Serialize;

use super::curve::{self, Curve, Sample};
use super::report::Report;
use super::resumed::{Prompted, Script};
use super::store::Store;

pub(crate) struct Course {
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

/// The report so far, with what the page draws.
#[derive(Serialize)]
pub(crate) struct Overview {
    #[serde(flatten)]
    report: Report,
    curve: Vec<Sample>,
    ceiling: f64,
    random_level: f64,
    saved: bool,
}

impl Course {
    /// A learner who starts from what the file at `store` holds, or else from nothing.
    pub(crate) fn open(
        symmetry: Symmetry,
        store: Option<(&Path, Encoding)>,
        seed: u64,
    ) -> anyhow::Result<Self> {
        let started = Instant::now();
        let store = store.map(|(path, encoding)| Store::new(path, symmetry, encoding));
        let experience = store.as_ref().map_or(Ok(Experience::new(symmetry)), Store::open)?;
        Ok(Self {
            store: store.map(|store| (store, experience.clone())),
            experience,
            has_unsaved_games: false,
            curve: Curve::default(),
            against_people: Tally::default(),
            first_seed: seed,
            next_seed: seed,
            started,
        })
    }

    /// Plays so many games against a random X, or as many as come before `control` is cancelled.
    /// `watch` sees each one, with its outcome and the running tally.
    pub(crate) fn train(
        &mut self,
        games: u64,
        control: &Control,
        mut watch: impl FnMut(&Round<'_, TicTacToe>, Outcome, Tally) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (game, seed) = (TicTacToe::new(), self.take_seed());
        let (mut learner, mut random) = (self.experience.learner(seed), RandomPlayer::new(seed));
        let mut runner = Match::new(&game);
        let played = (0..games).take_while(|_| !control.is_cancelled()).try_for_each(|_| {
            let finish = runner.play(&game.start(), &mut random, &mut learner)?;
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
    pub(crate) fn play_on(&mut self, moves: &[Square]) -> anyhow::Result<Vec<Square>> {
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

    /// Adds the new games to the file, if there is one. After a failure they are still new.
    pub(crate) fn save(&mut self) -> anyhow::Result<()> {
        if let Some((store, saved)) = self.store.as_mut().filter(|_| self.has_unsaved_games) {
            store.add(saved, &self.experience)?;
            saved.clone_from(&self.experience);
            self.has_unsaved_games = false;
        }
        Ok(())
    }

    /// How the games ended in which the learner's move made `board`.
    pub(crate) fn history(&self, board: &Board) -> Option<History> {
        self.experience.dictionary.get(&self.experience.symmetry.configuration(board)).copied()
    }

    pub(crate) fn curve(&self) -> &Curve {
        &self.curve
    }

    pub(crate) fn report(&self) -> Report {
        Report::new(self.curve.tally(), &self.experience, self.first_seed, self.started.elapsed())
            .with_people(self.against_people)
    }

    pub(crate) fn overview(&self) -> Overview {
        Overview {
            report: self.report(),
            curve: self.curve.samples(),
            ceiling: curve::ceiling(),
            random_level: curve::random_level(),
            saved: self.store.is_some(),
        }
    }

    fn take_seed(&mut self) -> u64 {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        seed
    }
}
