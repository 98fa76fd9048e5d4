use anyhow::Result;
use serde_json::json;

use super::parts;
use super::process::Bestmove;
use super::row::Table;

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    for (command, expected) in [
        ("nim 3 4 5", json!({"outcome": "win", "best_move": "0:2"})),
        ("nim 40 50 60", json!({"outcome": "win"})),
        ("tictactoe", json!({"outcome": "draw"})),
        ("takeaway 10000003", json!({"outcome": "win", "best_move": "2"})),
    ] {
        table.add(&bestmove.row(command, &expected)?)?;
    }
    parts::run("engine", table)
}
