//! `cargo xtask bench`: whole solves by the release binary, and criterion for the parts.

mod cluster;
mod connect_four;
mod engine;
mod games;
mod hashtable;
mod ladder;
mod learn;
mod morris;
mod othello;
mod page;
mod parts;
mod process;
mod proofs;
mod python;
mod row;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use process::Bestmove;
use row::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Area {
    Hashtable,
    Engine,
    Ladder,
    Othello,
    Morris,
    Proofs,
    Learn,
    Page,
    /// Only when it is named, since it needs MPI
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
    /// Run this build of bestmove in the areas that use the command line [default: a fresh
    /// release build]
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
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let table = &mut Table::new(args.json);
    let bestmove =
        || args.binary.clone().map_or_else(Bestmove::build, |path| Ok(Bestmove::at(path)));
    for &area in
        Area::value_variants().iter().filter(|&&area| args.area.is_none_or(|only| only == area))
    {
        match area {
            Area::Hashtable => hashtable::run(table)?,
            Area::Engine => engine::run(&args.connect_four, table)?,
            Area::Ladder => ladder::run(&args.ladder, table)?,
            Area::Othello => othello::run(&bestmove()?, &args.othello, table)?,
            Area::Morris => morris::run(&bestmove()?, &args.morris, table)?,
            Area::Proofs => proofs::run(&bestmove()?, &args.proofs, table)?,
            Area::Learn => learn::run(&bestmove()?, table)?,
            Area::Page => page::run(&bestmove()?, table)?,
            Area::Cluster | Area::Python if args.area.is_none() => {}
            Area::Cluster => cluster::run(&Bestmove::build_with_mpi()?, &args.cluster, table)?,
            Area::Python => python::run(&bestmove()?, &args.python, table)?,
        }
    }
    Ok(())
}
