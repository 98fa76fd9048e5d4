//! One Othello solve on ranks of this machine, against the plain solver on one thread.

use anyhow::{Context, Result, ensure};

use super::othello::replayed_score;
use super::process::{Bestmove, text};
use super::row::{Row, Table};
use super::size::Size;

#[derive(Debug, clap::Args)]
#[group(id = "cluster-options")]
#[command(next_help_heading = "Cluster")]
pub(super) struct Args {
    /// The arguments that name the position, such as "--file suite.obf --game 11" [default: 6x6]
    #[arg(long, value_name = "ARGUMENTS", allow_hyphen_values = true)]
    position: Option<String>,
    /// How many ranks to start, each with one thread. One needs no MPI [default: 2; small: 1]
    #[arg(long, value_name = "N")]
    ranks: Option<usize>,
}

pub(super) fn run(
    bestmove_with: impl Fn(Option<&'static str>) -> Result<Bestmove>,
    args: &Args,
    size: Size,
    table: &mut Table,
) -> Result<()> {
    let ranks = args.ranks.unwrap_or(size.pick(1, 2));
    let bestmove = bestmove_with((ranks > 1).then_some("mpi"))?;
    let position = args.position.as_deref().unwrap_or(size.pick("--size 4x6", "--size 6"));
    let position = shlex::split(position).context("--position has an unclosed quote")?;
    let mut options = vec!["--exact", "--threads", "1", "--memory", "1G"];
    options.extend(position.iter().map(String::as_str));

    let folder = tempfile::tempdir()?;
    let journal = folder.path().join("journal");
    let plain = bestmove.run(&[&["othello"], &options[..]].concat())?;
    let cluster = [&["othello", "cluster", "--journal", text(&journal)?], &options[..]].concat();
    let cluster = if ranks == 1 {
        bestmove.run(&cluster)?
    } else {
        bestmove.run_on_ranks(ranks, &cluster)?
    };

    let mut agreed = None;
    let ranks = format!("cluster, one-thread ranks: {ranks}");
    for (name, (cost, answers)) in [("plain, threads: 1", plain), (&ranks, cluster)] {
        let answer = answers.first().context("there is no answer")?;
        let score = replayed_score(answer)?;
        ensure!(*agreed.get_or_insert(score) == score, "the two runs differ in their scores");
        table.add(&Row::of_process(name, cost, answer["nodes"].as_u64()))?;
    }
    Ok(())
}
