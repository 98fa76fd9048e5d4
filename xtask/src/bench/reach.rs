//! The sizes of the shipped games that need what the solver derives and learns.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::process::{Bestmove, command_line, measure};
use super::row::Table;

/// Each game, its width and height, and its published outcome.
const JOBS: [(&str, u8, u8, &str); 11] = [
    ("hex", 5, 5, "win"),
    ("hex", 6, 6, "win"),
    ("atari-go", 5, 5, "win"),
    ("breakthrough", 5, 5, "loss"),
    ("cram", 7, 5, "win"),
    ("domineering", 8, 8, "win"),
    ("amazons", 5, 4, "win"),
    ("amazons", 4, 5, "loss"),
    ("clobber", 5, 5, "loss"),
    ("nogo", 5, 4, "win"),
    ("connect4", 7, 6, "win"),
];

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Run a rival in turn with one game of `reach`, as in "connect4=./c4". It may be repeated
    #[arg(long, value_name = "GAME=COMMAND")]
    reach_rival: Vec<String>,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    let mut rivals = Vec::new();
    for text in &args.reach_rival {
        let (game, line) = text.split_once('=').context("--reach-rival needs GAME=COMMAND")?;
        ensure!(JOBS.iter().any(|job| job.0 == game), "`reach` has no game {game:?}");
        rivals.push((game, line));
    }
    for (game, width, height, outcome) in &JOBS[..bestmove.size.pick(1, JOBS.len())] {
        let command = format!(
            "{game} --width {width} --height {height} --wld --exact --threads 1 --memory 1GiB"
        );
        let arguments: Vec<_> = command.split(' ').collect();
        let name = format!("{game} {width}x{height}");
        let row = bestmove.named_row(&name, &arguments, &json!({"outcome": outcome}))?;
        let race = |(_, line): &(_, &str)| measure(&mut command_line("--reach-rival", line)?);
        let rival = rivals.iter().find(|it| it.0 == *game).map(race).transpose()?;
        table.add(&row.against_process(rival.map(|it| it.0)))?;
    }
    Ok(())
}
