//! Suites of Othello endgames, raced against a rival if one is given.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bestmove_games::othello::{Othello, Rules};
use bestmove_solver_core::{Game, Notation};
use serde_json::{Value, json};

use super::process::{Bestmove, command_line, measure, median, read, text};
use super::row::{Row, Table};
use super::{games, parts};
use crate::positions;

#[derive(Debug, clap::Args)]
#[group(id = "othello-options")]
#[command(next_help_heading = "Othello")]
pub(super) struct Args {
    /// Solve only this OBF file, in place of the seeded positions and small boards
    #[arg(long, value_name = "FILE")]
    suite: Option<PathBuf>,
    /// Measure only the reading and the review of seeded games
    #[arg(long, conflicts_with = "suite")]
    games: bool,
    /// Only check the perfect-play scores of this WTHOR file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["suite", "games"])]
    wthor: Option<PathBuf>,
    /// Take only so many positions [default: all of a file, or 20 seeded ones]
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// The seed of the seeded positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A command that solves the OBF file {} on {threads} threads, to run in turn with ours
    #[arg(long, value_name = "COMMAND")]
    rival: Option<String>,
    /// The thread counts to measure, with commas between
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1,2")]
    threads: Vec<usize>,
    /// Run each suite so many times, and report the median
    #[arg(long, value_name = "N", default_value_t = 1)]
    runs: usize,
    /// Also solve 6x6 from the start, which takes about a minute
    #[arg(long)]
    six: bool,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    if let Some(file) = &args.wthor {
        return games::wthor(bestmove, file, table);
    }
    if args.suite.is_none() {
        games::run(bestmove, args.seed, table)?;
    }
    if args.games {
        return Ok(());
    }
    let (name, records) = match &args.suite {
        Some(path) => {
            let text = read(path)?;
            let lines =
                text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('%'));
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let lines = lines.take(args.first.unwrap_or(usize::MAX));
            (name, lines.map(str::to_owned).collect::<Vec<_>>())
        }
        None => {
            let game = Othello::standard();
            let (empties, count) = bestmove.size.pick((14, 2), (23, 20));
            let seeded =
                positions::from_games(game, empties, args.first.unwrap_or(count), args.seed)?;
            let records =
                seeded.iter().map(|position| format!("{};", game.format_position(position)));
            (format!("{empties} empties, seed {}", args.seed), records.collect())
        }
    };
    let file = tempfile::Builder::new().suffix(".obf").tempfile()?;
    fs::write(&file, records.join("\n") + "\n")?;
    race(bestmove, args, (&format!("{name}, {} positions", records.len()), file.path()), table)?;

    if args.six {
        let command = "othello --size 6 --exact --threads 1 --memory 2000M";
        table.add(&bestmove.row(command, &json!({"score": -4, "exact": true}))?)?;
    }
    if args.suite.is_none() {
        table.add(&bestmove.row("othello 0", &json!({"score": 0, "exact": true}))?)?;
        table.add(&bestmove.row("othello --size 4x6", &json!({"score": 16, "exact": true}))?)?;
        parts::run("othello", bestmove.size, table)?;
    }
    Ok(())
}

/// The binary checks the scores that a file gives. Beyond that, each line must replay to its
/// score, and every run must find the same scores.
fn race(
    bestmove: &Bestmove,
    args: &Args,
    (name, file): (&str, &Path),
    table: &mut Table,
) -> Result<()> {
    let file = text(file)?;
    let mut agreed = None;
    for threads in args.threads.iter().map(usize::to_string) {
        let (mut ours, mut rivals, mut nodes) = (Vec::new(), Vec::new(), 0);
        for _ in 0..args.runs {
            let arguments =
                ["othello", "--file", file, "--exact", "--memory", "500M", "--threads", &threads];
            let (cost, answers) = bestmove.run(&arguments)?;
            let scores = answers.iter().map(replayed_score).collect::<Result<Vec<_>>>()?;
            ensure!(
                *agreed.get_or_insert_with(|| scores.clone()) == scores,
                "{name}: two runs differ in their scores"
            );
            nodes = answers.iter().filter_map(|answer| answer["nodes"].as_u64()).sum();
            ours.push(cost);
            if let Some(rival) = &args.rival {
                rivals.push(measure(&mut rival_command(rival, file, &threads)?)?.0);
            }
        }
        let cost = median(ours).context("--runs must be at least 1")?;
        let kernel = Othello::standard().kernel();
        let row =
            Row::of_process(&format!("{name}, {kernel}, threads: {threads}"), cost, Some(nodes));
        table.add(&row.against_process(median(rivals)))?;
    }
    Ok(())
}

fn rival_command(template: &str, file: &str, threads: &str) -> Result<Command> {
    let line = template.replace("{threads}", threads).replace("{}", &shlex::try_quote(file)?);
    let mut command = command_line("--rival", &line)?;
    if !template.contains("{}") {
        command.arg(file);
    }
    Ok(command)
}

pub(super) fn replayed_score(answer: &Value) -> Result<i64> {
    let text = answer["position"].as_str().context("an answer has no position")?;
    let (rows, columns) = Othello::size_of(text)?;
    let game = Othello::new(Rules::Standard, rows, columns)?;
    let (mut position, mut sign) = (game.parse_position(text)?, 1);
    for mv in answer["line"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        position = game.play(&position, game.parse_move(&position, mv)?).into_state();
        sign = -sign;
    }
    let score = i64::from(sign * game.final_score(&position));
    let is_right = answer["exact"] == true && game.is_over(&position) && answer["score"] == score;
    ensure!(is_right, "the line does not end in the proved score: {answer}");
    Ok(score)
}
