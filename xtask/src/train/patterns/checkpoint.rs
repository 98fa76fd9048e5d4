//! The weights after each stage, so that an interrupted run goes on where it was.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bestmove_games::othello::training::Weights;

use crate::train::write_atomically;

pub(super) struct Checkpoints {
    pub(super) folder: PathBuf,
}

impl Checkpoints {
    fn path(&self, round: usize, stages_done: usize) -> PathBuf {
        self.folder.join(format!("round{round}-stage{stages_done}.bin"))
    }

    /// How many stages of `round` are done, and the weights so far.
    pub(super) fn latest(&self, round: usize, zero: &Weights) -> Result<(usize, Weights)> {
        let Some(done) = (1..=zero.stages().len()).rfind(|&done| self.path(round, done).exists())
        else {
            return Ok((0, zero.clone()));
        };
        let path = self.path(round, done);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let weights = zero.with_bytes(bytes).with_context(|| {
            format!("{} is for other patterns; delete its folder to start again", path.display())
        })?;
        println!("round {round}: {done} stages are done already, in {}", path.display());
        Ok((done, weights))
    }

    pub(super) fn save(&self, round: usize, stages_done: usize, weights: &Weights) -> Result<()> {
        write_atomically(&self.path(round, stages_done), weights.bytes())?;
        // The first stage has none before it, and a leftover does no harm.
        let _ = fs::remove_file(self.path(round, stages_done - 1));
        Ok(())
    }
}
