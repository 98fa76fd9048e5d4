//! A folder with a club's games in it.

use bestmove_games::othello::{Othello, Rules};
use bestmove_solver_core::{Game, Notation};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::run::{Run, command, pipe};

pub(crate) struct Club(TempDir);

impl Club {
    pub(crate) fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    pub(crate) fn feed(&self, line: &str, input: &str) -> Run {
        let mut command = command(line);
        command.current_dir(&self.0);
        pipe(command, input)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

/// Up to so many random moves.
pub(crate) fn random_moves<G: Notation>(
    game: &G,
    mut state: G::State,
    plies: usize,
    seed: u64,
) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let next = || {
        let mv = game.moves(&state).choose(&mut rng)?;
        state = game.play(&state, mv).into_state();
        Some(game.format_move(mv))
    };
    std::iter::from_fn(next).take(plies).collect::<Vec<_>>().join(" ")
}

/// A random game of 4x4 Othello, as PGN.
pub(crate) fn small_game([black, white]: [&str; 2], seed: u64) -> String {
    let game = Othello::new(Rules::Standard, 4, 4).unwrap();
    let moves = random_moves(&game, game.start(), 99, seed);
    format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Size \"4\"]\n\n{moves} *\n\n")
}
