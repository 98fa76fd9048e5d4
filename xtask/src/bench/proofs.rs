//! Writes proofs, and checks them.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::process::{Bestmove, text};
use super::row::{Row, Table};

#[derive(Debug, clap::Args)]
#[group(id = "proof-options")]
#[command(next_help_heading = "Proofs")]
pub(super) struct Args {
    /// Also prove the first position of this OBF file, and race that against solving it
    #[arg(long, value_name = "FILE")]
    prove_first: Option<PathBuf>,
    /// Also prove 6x6 Othello from the start, which takes many minutes
    #[arg(long)]
    prove_six: bool,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = text(scratch.path())?;
    let mut prover = Prover { bestmove, file: format!("{folder}/proof.zst"), table };
    prover.rows("4x4 Othello", &["othello", "prove", "--size", "4"], -10, None)?;
    for rules in ["alldiag", "pendus"].into_iter().chain(bestmove.size.pick(None, Some("six"))) {
        prover.rows(rules, &["morris", "prove", "--rules", rules, "--db", folder], 0, None)?;
    }
    if let Some(suite) = &args.prove_first {
        let (cost, answers) = bestmove.run(&["othello", "--file", text(suite)?, "--game", "1"])?;
        let answer = answers.first().context("the suite is empty")?;
        let score = answer["score"].as_i64().context("its first position is not solved")?;
        let position = answer["position"].as_str().context("an answer has no position")?;
        let prove = ["othello", "prove", "--position", position];
        prover.rows("the suite's first position", &prove, score, Some(cost.cpu))?;
    }
    if args.prove_six {
        prover.rows("6x6 Othello", &["othello", "prove", "--size", "6"], -4, None)?;
    }
    Ok(())
}

struct Prover<'a> {
    bestmove: &'a Bestmove,
    file: String,
    table: &'a mut Table,
}

impl Prover<'_> {
    /// Writes a proof of `score` by the command `prove`, and checks it.
    fn rows(&mut self, name: &str, prove: &[&str], score: i64, solve: Option<f64>) -> Result<()> {
        let (cost, _) = self.bestmove.run(&[prove, &["--out", &self.file]].concat())?;
        let kilobytes = fs::metadata(&self.file)?.len().div_ceil(1000);
        let row = Row::of_process(&format!("prove {name}, {kilobytes} KB"), cost, None);
        self.table.add(&row.against(solve))?;

        let (cost, checked) = self.bestmove.run(&["check", &self.file])?;
        let claim = checked.first().map(|it| json!([it["at_least"], it["at_most"]]));
        ensure!(claim == Some(json!([score, score])), "{name}: the claim is {claim:?}");
        self.table.add(&Row::of_process(&format!("check {name}"), cost, None))
    }
}
