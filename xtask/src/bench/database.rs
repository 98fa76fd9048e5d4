//! Whole games: built, counted, and asked for a first answer.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::json;

use super::process::{Bestmove, text};
use super::row::{Row, Table};

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    let games = [
        ("connect4", "--size 4", "draw", Some(161_029)),
        ("connect4", "--width 5 --height 4", "draw", Some(3_945_711)),
        ("teeko", "--size 5 --variant advanced", "win", None),
    ];
    for (game, rules, outcome, positions) in &games[..bestmove.size.pick(1, games.len())] {
        let folder = tempfile::tempdir()?;
        let line = |verb| format!("{game} {verb}{rules} --threads 1");
        let db = ["--db", text(folder.path())?];
        let build = line("build ");
        let (cost, _) = bestmove.run(&Vec::from_iter(build.split(' ').chain(db)))?;
        let sizes = fs::read_dir(&folder)?.map(|file| Ok(file?.metadata()?.len()));
        let bytes = sizes.sum::<Result<u64>>()?;
        ensure!(bytes > 0, "{build} stored nothing");
        let name = format!("{build}: {:.1} MB on disk", bytes as f64 / 1e6);
        table.add(&Row::of_process(&name, cost, None))?;
        let answer = (line(""), json!({"outcome": outcome, "method": "database"}));
        let counts = positions.map(|positions| (line("stats "), json!({"positions": positions})));
        for (command, expected) in [answer].into_iter().chain(counts) {
            let arguments = Vec::from_iter(command.split(' ').chain(db));
            table.add(&bestmove.named_row(&format!("{command} --db"), &arguments, &expected)?)?;
        }
    }
    Ok(())
}
