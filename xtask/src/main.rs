//! Benchmarks and training: `cargo xtask --help`.

mod accuracy;
mod bench;
mod positions;
mod simulate;
mod train;

use std::path::Path;

use clap::Parser;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measures whole solves and their parts, and checks each answer
    Bench(Box<bench::Args>),
    /// Trains Othello's evaluations from nothing
    Train(train::Args),
    /// Measures Othello's evaluations against exact scores
    Accuracy(accuracy::Args),
    /// Simulates an Othello solve on a cluster, with the real coordinator and real jobs
    Simulate(simulate::Args),
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Accuracy(args) => accuracy::run(&args),
        Task::Simulate(args) => simulate::run(&args),
        Task::Train(args) => train::run(&args),
    }
}
