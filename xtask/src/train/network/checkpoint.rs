//! The samples and the weights of each round, so that an interrupted run goes on where it was.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::learner::Learner;
use super::sample::Sample;
use crate::train::write_atomically;

pub(super) struct Checkpoints {
    pub(super) folder: PathBuf,
}

impl Checkpoints {
    fn path(&self, kind: &str, round: usize) -> PathBuf {
        self.folder.join(format!("{kind}-{round}.bin"))
    }

    fn read(&self, kind: &str, round: usize) -> Result<Vec<u8>> {
        let path = self.path(kind, round);
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Puts the weights of the latest round up to `last` into `learner`, and returns its number.
    pub(super) fn restore(&self, learner: &mut Learner, last: usize) -> Result<usize> {
        let Some(round) = (1..=last).rfind(|&round| self.path("weights", round).exists()) else {
            return Ok(0);
        };
        let bytes = self.read("weights", round)?;
        ensure!(
            bytes.len() == learner.numbers().count() * size_of::<f32>(),
            "{} is for another network; delete that folder to start again",
            self.folder.display()
        );
        for (number, &bytes) in learner.numbers().zip(bytes.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        println!("{round} rounds are done already, in {}", self.folder.display());
        Ok(round)
    }

    pub(super) fn save(&self, round: usize, learner: &mut Learner) -> Result<()> {
        let mut bytes = Vec::new();
        learner.numbers().for_each(|number| bytes.extend(number.to_le_bytes()));
        write_atomically(&self.path("weights", round), &bytes)
    }

    /// The samples of `round`, from `make` unless they are on disk.
    pub(super) fn samples(
        &self,
        round: usize,
        make: impl FnOnce() -> Result<Vec<Sample>>,
    ) -> Result<Vec<Sample>> {
        if self.path("samples", round).exists() {
            return Ok(self
                .read("samples", round)?
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(Sample)
                .collect());
        }
        let samples = make()?;
        let bytes: Vec<_> = samples.iter().map(|sample| sample.0).collect();
        write_atomically(&self.path("samples", round), bytes.as_flattened())?;
        Ok(samples)
    }
}
