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
use tempfile::TempDir;

use super::process::{Bestmove, read, text};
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
    /// review a game [default: 10; small: 8]
    #[arg(long, value_name = "N")]
    up_to: Option<usize>,
    /// Hold the build against this table, which has the columns of `morris stats` [default: run
    /// `morris verify` up to 8 pieces]
    #[arg(long, value_name = "FILE")]
    census: Option<PathBuf>,
    /// Also build twelve men's morris up to so many pieces. With 24, prove the empty board
    #[arg(long, value_name = "N")]
    twelve_up_to: Option<usize>,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    let (size, nine) = (bestmove.size, Database::new(bestmove, "nine")?);
    let games = size.pick(100, 10_000);
    let (depth, leaves) = size.pick((4, 255_024), (6, 99_274_176));
    for (command, expected) in [
        ("--rules nodiag", json!({"outcome": "win", "plies": 9, "best_move": "b2"})),
        ("--rules centerdiag", json!({"outcome": "win", "plies": 9, "best_move": "b2"})),
        ("--rules alldiag", json!({"outcome": "draw"})),
        ("--rules pendus", json!({"outcome": "draw"})),
        ("--rules achi", json!({"outcome": "win", "plies": 11})),
        (&format!("referee nodiag+ opt90 --games {games}"), json!({"wins": games})),
        ("--rules six", json!({"outcome": "draw"})),
        (&format!("perft --rules nine --depth {depth}"), json!({"nodes": leaves})),
    ] {
        let command = format!("morris {command}");
        let arguments: Vec<_> = command.split(' ').chain(["--db", nine.folder()?]).collect();
        table.add(&bestmove.named_row(&command, &arguments, &expected)?)?;
    }

    let pieces = args.up_to.unwrap_or(size.pick(8, 10));
    table.add(&nine.build(pieces, args.census.as_deref())?)?;
    if pieces >= 7 {
        let stored = json!({"exact": true, "method": "database"});
        table.add(&nine.row("a 4-3 ending", ENDING, &stored)?)?;
    }
    if pieces >= 18 {
        table.add(&nine.row("a loss in 202 plies", LONGEST, &json!({"plies": 202}))?)?;
        table.add(&nine.row("the empty board", "", &json!({"outcome": "draw"}))?)?;
        review(bestmove, nine.folder()?, table)?;
        let referee =
            ["morris", "referee", "nine-", "opt90", "200", "--seed", "1", "--db", nine.folder()?];
        let unbeaten = json!({"games": 1, "losses": 0});
        table.add(&bestmove.named_row("nine, refereed against opt90", &referee, &unbeaten)?)?;
    }
    drop(nine);

    if let Some(pieces) = args.twelve_up_to {
        let twelve = Database::new(bestmove, "twelve")?;
        table.add(&twelve.build(pieces, None)?)?;
        if pieces >= 24 {
            table.add(&twelve.row("the empty board", "", &json!({"outcome": "win"}))?)?;
        }
    }
    Ok(())
}

/// The database of one preset, in a temporary folder.
struct Database<'a> {
    bestmove: &'a Bestmove,
    rules: &'static str,
    scratch: TempDir,
}

impl<'a> Database<'a> {
    fn new(bestmove: &'a Bestmove, rules: &'static str) -> Result<Self> {
        Ok(Self { bestmove, rules, scratch: tempfile::tempdir()? })
    }

    fn folder(&self) -> Result<&str> {
        text(self.scratch.path())
    }

    fn arguments<'b>(&'b self, words: &'b str) -> Result<Vec<&'b str>> {
        let words: Vec<_> = words.split_whitespace().collect();
        Ok([&["morris"], &words[..], &["--rules", self.rules, "--db", self.folder()?]].concat())
    }

    fn row(&self, name: &str, words: &str, expected: &Value) -> Result<Row> {
        self.bestmove.named_row(
            &format!("{}, {name}", self.rules),
            &self.arguments(words)?,
            expected,
        )
    }

    fn build(&self, pieces: usize, census: Option<&Path>) -> Result<Row> {
        let run =
            |verb, pieces| self.bestmove.run(&self.arguments(&format!("{verb} --up-to {pieces}"))?);
        let (cost, rows) = run("build", pieces)?;
        match census {
            Some(path) => check_census(&rows, path, pieces)?,
            None => drop(run("verify", pieces.min(self.bestmove.size.pick(6, 8)))?),
        }
        let sizes = fs::read_dir(&self.scratch)?.map(|file| Ok(file?.metadata()?.len()));
        let mebibytes = sizes.sum::<Result<u64>>()?.div_ceil(1 << 20);
        let name = format!("{} up to {pieces} pieces, {mebibytes} MiB of disk", self.rules);
        Ok(Row::of_process(&name, cost, None))
    }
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

fn check_census(rows: &[Value], path: &Path, up_to: usize) -> Result<()> {
    let text = read(path)?;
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
