//! The small boards, and building and reading the databases of six, nine and twelve men's morris.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bestmove_games::morris::Morris;
use bestmove_solver_core::{Game, Notation};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::process::Bestmove;
use super::row::{Row, Table};

const ENDING: &str = "--white a1,d1,b4,c5 --black a7,d6,e3 --turn black";
/// The longest loss of 8 pieces against 9, so that the line has to be read from many blocks.
const LONGEST: &str = "--white d3,e3,b4,b6,d6,f6,d7,g7 --black d1,d2,f2,c3,a4,e4,f4,e5,a7";
const REVIEWED_PLIES: usize = 60;

#[derive(Debug, clap::Args)]
#[group(id = "morris-options")]
#[command(next_help_heading = "Morris")]
pub(super) struct Args {
    /// Build nine men's morris up to so many pieces. With 18, also prove the empty board and
    /// review a game
    #[arg(long, value_name = "N", default_value_t = 10)]
    up_to: usize,
    /// Hold the build against this table, which has the columns of `morris stats` [default: run
    /// `morris verify` up to 8 pieces]
    #[arg(long, value_name = "FILE")]
    census: Option<PathBuf>,
    /// Also build twelve men's morris up to so many pieces. With 24, prove the empty board
    #[arg(long, value_name = "N")]
    twelve_up_to: Option<usize>,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().to_str().context("the temporary folder's name is not UTF-8")?;
    let mut add = |command: &str, expected: Value| {
        let mut arguments: Vec<_> = command.split(' ').collect();
        arguments.extend(["--db", folder]);
        table.add(&bestmove.named_row(command, &arguments, &expected)?)
    };
    for (command, expected) in [
        ("--rules nodiag", json!({"outcome": "win", "plies": 9, "best_move": "b2"})),
        ("--rules centerdiag", json!({"outcome": "win", "plies": 9, "best_move": "b2"})),
        ("--rules alldiag", json!({"outcome": "draw"})),
        ("--rules pendus", json!({"outcome": "draw"})),
        ("--rules achi", json!({"outcome": "win", "plies": 11})),
        ("referee nodiag+ opt90 --games 10000", json!({"wins": 10_000})),
        ("--rules six", json!({"outcome": "draw"})),
        ("perft --rules nine --depth 6", json!({"nodes": 99_274_176})),
    ] {
        add(&format!("morris {command}"), expected)?;
    }
    nine(bestmove, args, folder, table)?;
    drop(scratch);
    args.twelve_up_to.map_or(Ok(()), |pieces| twelve(bestmove, pieces, table))
}

fn nine(bestmove: &Bestmove, args: &Args, folder: &str, table: &mut Table) -> Result<()> {
    let morris = |words: &'static str| -> Vec<&str> {
        ["morris"]
            .into_iter()
            .chain(words.split_whitespace())
            .chain(["--rules", "nine", "--db", folder])
            .collect()
    };
    let up_to = args.up_to.to_string();
    let (cost, rows) = bestmove.run(&[morris("build"), vec!["--up-to", &up_to]].concat())?;
    match &args.census {
        Some(path) => check_census(&rows, path, args.up_to)?,
        None => drop(bestmove.run(&morris("verify --up-to 8"))?),
    }
    let name = format!("nine up to {up_to} pieces, {} MiB of disk", mebibytes(folder)?);
    table.add(&Row::of_process(&name, cost, None))?;

    let stored = json!({"exact": true, "method": "database"});
    table.add(&bestmove.named_row("nine, a 4-3 ending", &morris(ENDING), &stored)?)?;
    if args.up_to >= 18 {
        table.add(&bestmove.named_row(
            "nine, a loss in 202 plies",
            &morris(LONGEST),
            &json!({"plies": 202}),
        )?)?;
        table.add(&bestmove.named_row(
            "nine, the empty board",
            &morris(""),
            &json!({"outcome": "draw"}),
        )?)?;
        review(bestmove, folder, table)?;
        table.add(&bestmove.named_row(
            "nine, refereed against opt90",
            &["morris", "referee", "nine-", "opt90", "200", "--seed", "1", "--db", folder],
            &json!({"games": 1, "losses": 0}),
        )?)?;
    }
    Ok(())
}

/// Reviews the first seeded game of random moves that lasts long enough.
fn review(bestmove: &Bestmove, folder: &str, table: &mut Table) -> Result<()> {
    let (nine, mut rng) = (Morris::preset("nine")?, ChaCha8Rng::seed_from_u64(1));
    let play = || {
        let mut position = nine.start();
        let next = || {
            let mv = nine.moves(&position).choose(&mut rng)?;
            position = nine.play(&position, mv).into_state();
            Some(nine.format_move(mv))
        };
        std::iter::from_fn(next).take(REVIEWED_PLIES).collect::<Vec<_>>()
    };
    let moves = std::iter::repeat_with(play).find(|moves| moves.len() == REVIEWED_PLIES);
    let moves = moves.context("the games never end")?.join(" ");
    let (cost, reviews) = bestmove
        .run(&["morris", "review", "--rules", "nine", "--db", folder, "--moves", &moves])?;
    let proved = reviews
        .iter()
        .filter_map(|it| it["moves"].as_array())
        .flatten()
        .filter(|it| it["exact"] == true)
        .count();
    ensure!(proved == REVIEWED_PLIES, "the review proved only {proved} moves");
    table.add(&Row::of_process(&format!("nine, a review of {proved} plies"), cost, None))
}

fn twelve(bestmove: &Bestmove, pieces: usize, table: &mut Table) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().to_str().context("the temporary folder's name is not UTF-8")?;
    let morris = |words: &[&'static str]| {
        [&["morris"], words, &["--rules", "twelve", "--db", folder]].concat()
    };
    let up_to = pieces.to_string();
    let (cost, _) = bestmove.run(&[morris(&["build"]), vec!["--up-to", &up_to]].concat())?;
    bestmove.run(&morris(&["verify", "--up-to", "8"]))?;
    let name = format!("twelve up to {pieces} pieces, {} MiB of disk", mebibytes(folder)?);
    table.add(&Row::of_process(&name, cost, None))?;
    if pieces >= 24 {
        table.add(&bestmove.named_row(
            "twelve, the empty board",
            &morris(&[]),
            &json!({"outcome": "win"}),
        )?)?;
    }
    Ok(())
}

fn mebibytes(folder: &str) -> Result<u64> {
    let sizes = fs::read_dir(folder)?.map(|file| Ok(file?.metadata()?.len()));
    Ok(sizes.sum::<Result<u64>>()?.div_ceil(1 << 20))
}

fn check_census(rows: &[Value], path: &Path, up_to: usize) -> Result<()> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut lines = text.lines().map(str::split_whitespace);
    let columns = lines.next().context("the census is empty")?;
    let mut checked = 0;
    for line in lines {
        let numbers = line.map(str::parse).collect::<Result<Vec<usize>, _>>()?;
        if numbers.iter().take(2).sum::<usize>() <= up_to {
            let expected: Value = columns.clone().zip(numbers).collect();
            ensure!(rows.contains(&expected), "the build has no subspace {expected}");
            checked += 1;
        }
    }
    ensure!(checked == rows.len(), "the census has only {checked} of {} subspaces", rows.len());
    Ok(())
}
