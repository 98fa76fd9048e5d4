//! Runs the rungs of `ladder`, each in a process of its own, which checks the value.

use std::process::Command;

use anyhow::Result;

use super::process::{command_line, measure};
use super::row::{Row, Table};
use super::size::Size;

const SMALL_RUNGS: [&str; 4] = ["four-4x4", "hex-4x4", "domineering-6x6", "l-game-with-key"];

#[derive(Debug, clap::Args)]
#[group(id = "ladder")]
pub(super) struct Args {
    /// In the area ladder, run only this job; may be repeated [default: all but the longest]
    #[arg(long, value_name = "NAME")]
    rung: Vec<String>,
    /// Race the rung dobutsu against this command, such as "gentb -j 1 FILE" of clausecker/dobutsu
    #[arg(long, value_name = "COMMAND")]
    dobutsu: Option<String>,
}

pub(super) fn run(args: &Args, size: Size, table: &mut Table) -> Result<()> {
    let program = size.build("ladder", "bin", "ladder", None)?;
    let mut rungs = args.rung.clone();
    if rungs.is_empty() && size == Size::Small {
        rungs.extend(SMALL_RUNGS.map(String::from));
    } else if rungs.is_empty() {
        rungs.extend(measure(&mut Command::new(&program))?.1.lines().map(String::from));
    }
    for name in rungs {
        let (cost, nodes) = measure(Command::new(&program).arg(&name))?;
        let rival = args.dobutsu.as_ref().filter(|_| name == "dobutsu");
        let rival = rival.map(|line| measure(&mut command_line("--dobutsu", line)?)).transpose()?;
        let row = Row::of_process(&name, cost, Some(nodes.trim().parse()?));
        table.add(&row.against_process(rival.map(|(cost, _)| cost)))?;
    }
    Ok(())
}
