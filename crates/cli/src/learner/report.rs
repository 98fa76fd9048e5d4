//! The final report of a learning run.

use std::time::Duration;

use bestmove_analysis::Playable;
use bestmove_analysis::words::{count, seconds};
use bestmove_games::tictactoe::{Board, Experience, Symmetry, TicTacToe};
use bestmove_solver_core::learn::{History, Stats};
use bestmove_solver_core::play::Tally;
use indicatif::HumanCount;
use serde::Serialize;

use crate::text::picture::decorate;
use crate::text::table::shares;

#[derive(Serialize)]
pub(crate) struct Report {
    games: u64,
    smart_wins: u64,
    random_wins: u64,
    ties: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    against_people: Option<AgainstPeople>,
    table: Occupancy,
    first_move: Option<FirstMove>,
    symmetry: bool,
    seed: u64,
    seconds: f64,
}

/// The learner's results in the games that people played against it on the page.
#[derive(Serialize)]
struct AgainstPeople {
    wins: u64,
    losses: u64,
    ties: u64,
}

#[derive(Serialize)]
struct Occupancy {
    slots: usize,
    entries: usize,
    load_factor: f64,
    collisions: usize,
}

/// The best first move for O, with its record over all runs.
#[derive(Serialize)]
struct FirstMove {
    board: String,
    wins: u64,
    losses: u64,
    ties: u64,
    games: u64,
    #[serde(skip)]
    picture: String,
}

impl Report {
    pub(crate) fn new(tally: Tally, experience: &Experience, seed: u64, time: Duration) -> Self {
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

    pub(crate) fn with_people(self, tally: Tally) -> Self {
        let results = AgainstPeople { wins: tally.wins, losses: tally.losses, ties: tally.draws };
        Self { against_people: (tally.total() > 0).then_some(results), ..self }
    }

    pub(crate) fn text(&self) -> String {
        let Occupancy { slots, entries, load_factor, collisions } = self.table;
        let mut results = shares(&[
            ("smart O wins", self.smart_wins),
            ("random X wins", self.random_wins),
            ("ties", self.ties),
        ]);
        if let Some(AgainstPeople { wins, losses, ties }) = self.against_people {
            let rows = shares(&[("smart O wins", wins), ("your wins", losses), ("ties", ties)]);
            results += &format!("\n\nAgainst you, on the page:\n{rows}");
        }
        let hash = if self.symmetry { "symmetries folded" } else { "plain hash" };
        let advice = self.first_move.as_ref().map(FirstMove::text);
        format!(
            "Results of {} (seed {}):\n{results}\n\n\
             Dictionary ({hash}):\n  slots {slots}, entries {entries}, \
             load factor {load_factor:.3}, collisions {collisions}\n\n{}",
            count(self.games, "game"),
            self.seed,
            advice.as_deref().unwrap_or("There is no best first move for O until it has played."),
        )
    }
}

impl FirstMove {
    fn new((board, history): (Board, History)) -> Self {
        let tally = history.tally();
        Self {
            board: board.to_string(),
            wins: tally.wins,
            losses: tally.losses,
            ties: tally.draws,
            games: tally.total(),
            picture: decorate(&board.draw(), TicTacToe::PIECES),
        }
    }

    fn text(&self) -> String {
        format!(
            "Best first move for O:\n{}\n  won {} of {} ({:.2}%), lost {}, tied {}",
            self.picture,
            HumanCount(self.wins),
            count(self.games, "game"),
            100.0 * self.wins as f64 / self.games.max(1) as f64,
            HumanCount(self.losses),
            HumanCount(self.ties),
        )
    }
}
