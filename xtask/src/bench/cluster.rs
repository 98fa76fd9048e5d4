//! One Othello solve on ranks of this machine, against the plain solver on one thread.

use anyhow::{Context, Result, ensure};

use super::othello::replayed_score;
use super::process::Bestmove;
use super::row::{Row, Table};

#[derive(Debug, clap::Args)]
#[group(id = "cluster-options")]
#[command(next_help_heading = "Cluster")]
pub(super) struct Args {
    /// The arguments that name the position, such as "--file suite.obf --game 11"
    #[arg(long, value_name = "ARGUMENTS", default_value = "--size 6", allow_hyphen_values = true)]
    position: String,
    /// How many ranks to start, each with one thread
    #[arg(long, value_name = "N", default_value_t = 2)]
    ranks: usize,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    let position = shlex::split(&args.position).context("--position has an unclosed quote")?;
    let mut options = vec!["--exact", "--threads", "1", "--memory", "1G"];
    options.extend(position.iter().map(String::as_str));

    let folder = tempfile::tempdir()?;
    let journal = folder.path().join("journal");
    let journal = journal.to_str().context("the temporary folder's name is not UTF-8")?;
    let plain = bestmove.run(&[&["othello"], &options[..]].concat())?;
    let cluster = [&["othello", "cluster", "--journal", journal], &options[..]].concat();
    let cluster = bestmove.run_on_ranks(args.ranks, &cluster)?;

    let mut agreed = None;
    let ranks = format!("cluster, one-thread ranks: {}", args.ranks);
    for (name, (cost, answers)) in [("plain, threads: 1", plain), (&ranks, cluster)] {
        let answer = answers.first().context("there is no answer")?;
        let score = replayed_score(answer)?;
        ensure!(*agreed.get_or_insert(score) == score, "the two runs differ in their scores");
        table.add(&Row::of_process(name, cost, answer["nodes"].as_u64()))?;
    }
    Ok(())
}
