//! `cargo xtask bench`: whole solves by the release binary, and criterion for the parts.

mod cluster;
mod connect_four;
mod database;
mod engine;
mod games;
mod hashtable;
mod ladder;
mod learn;
mod morris;
mod opponent;
mod othello;
mod page;
mod parts;
mod process;
mod proofs;
mod python;
mod reach;
mod row;
mod rules;
mod size;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use process::Bestmove;
use row::Table;
use size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Area {
    Hashtable,
    Engine,
    Ladder,
    Rules,
    Reach,
    Opponent,
    Database,
    Othello,
    Morris,
    Proofs,
    Learn,
    Page,
    /// Only when it is named or small, since it needs MPI
    Cluster,
    /// Only when it is named, since it needs Python
    Python,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// What to measure [default: everything]
    area: Option<Area>,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Only show that the benchmarks work: small jobs, once each, on the tests' build
    #[arg(long)]
    small: bool,
    /// Run this build of bestmove in the areas that use the command line [default: a fresh one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    othello: othello::Args,
    #[command(flatten)]
    morris: morris::Args,
    #[command(flatten)]
    proofs: proofs::Args,
    #[command(flatten)]
    cluster: cluster::Args,
    #[command(flatten)]
    connect_four: connect_four::Args,
    #[command(flatten)]
    ladder: ladder::Args,
    #[command(flatten)]
    python: python::Args,
    #[command(flatten)]
    reach: reach::Args,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let table = &mut Table::new(args.json);
    let size = if args.small { Size::Small } else { Size::Full };
    let with = |feature| Bestmove::new(args.binary.as_deref(), size, feature);
    let bestmove = || with(None);
    for &area in
        Area::value_variants().iter().filter(|&&area| args.area.is_none_or(|only| only == area))
    {
        match area {
            Area::Hashtable => hashtable::run(size, table)?,
            Area::Engine => engine::run(bestmove, &args.connect_four, size, table)?,
            Area::Ladder => ladder::run(&args.ladder, size, table)?,
            Area::Rules => rules::run(&bestmove()?, table)?,
            Area::Reach => reach::run(&bestmove()?, &args.reach, table)?,
            Area::Opponent => opponent::run(&bestmove()?, table)?,
            Area::Database => database::run(&bestmove()?, table)?,
            Area::Othello => othello::run(&bestmove()?, &args.othello, table)?,
            Area::Morris => morris::run(&bestmove()?, &args.morris, table)?,
            Area::Proofs => proofs::run(&bestmove()?, &args.proofs, table)?,
            Area::Learn => learn::run(&bestmove()?, table)?,
            Area::Page => page::run(&bestmove()?, table)?,
            Area::Cluster if args.area.is_none() && !args.small => {}
            Area::Cluster => cluster::run(with, &args.cluster, size, table)?,
            Area::Python if args.area.is_none() => {}
            Area::Python => python::run(&bestmove()?, &args.python, table)?,
        }
    }
    Ok(())
}
