//! Trains Othello's evaluations from nothing. `docs/training.md` describes the methods.

mod network;
mod ordering;
mod patterns;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Train the tables of `patterns`, and not the network. --size and --games imply it
    #[arg(long)]
    patterns: bool,
    /// The side of the patterns' board: 8 or 6 [default: 8]
    #[arg(long)]
    size: Option<usize>,
    /// The games that the patterns learn from [default: 1200000]
    #[arg(long)]
    games: Option<usize>,
    /// Stop each of the network's two courses after so many rounds [default: all]
    #[arg(long, conflicts_with_all = ["patterns", "size", "games"])]
    rounds: Option<usize>,
    /// Refine the network in this weights file, in place of one that is trained from nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["patterns", "size", "games"])]
    from: Option<PathBuf>,
    /// Tune the proof search's move order to the built-in network on so many positions, and print its table
    #[arg(long, value_name = "POSITIONS", num_args = 0..=1, default_missing_value = "1500", conflicts_with_all = ["patterns", "size", "games", "rounds", "from", "out"])]
    ordering: Option<usize>,
    /// The same seed gives the same weights, on any number of cores
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to keep the work so far [default: target/train]
    #[arg(long, value_name = "FOLDER")]
    checkpoints: Option<PathBuf>,
    /// Where to write the weights [default: the file that is built into bestmove]
    #[arg(long)]
    out: Option<PathBuf>,
}

impl Args {
    /// The folder for the checkpoints of the run called `name`.
    fn folder(&self, name: &str) -> Result<PathBuf> {
        let usual = || crate::workspace_root().join("target/train");
        let folder = self.checkpoints.clone().unwrap_or_else(usual).join(name);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }

    /// `built_in` is the file's place in Othello's folder.
    fn write_weights(&self, built_in: &str, bytes: &[u8]) -> Result<()> {
        let usual = || crate::workspace_root().join("crates/games/src/othello").join(built_in);
        let out = self.out.clone().unwrap_or_else(usual);
        write_atomically(&out, bytes)?;
        println!("wrote {}", out.display());
        Ok(())
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(positions) = args.ordering {
        ordering::run(positions, args.seed)
    } else if args.patterns || args.size.is_some() || args.games.is_some() {
        patterns::run(args)
    } else {
        network::run(args)
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Random numbers of their own for each `item` and `purpose`, whichever thread draws them.
fn stream(seed: u64, item: usize, purpose: u32) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream((item as u64) << 8 | u64::from(purpose));
    rng
}
