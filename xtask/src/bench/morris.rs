use anyhow::Result;
use serde_json::json;

use super::process::Bestmove;
use super::row::Table;

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    for (command, expected) in [
        ("--rules nodiag", json!({"outcome": "win", "plies": 9, "best_move": "b2"})),
        ("--rules centerdiag", json!({"outcome": "win", "plies": 9, "best_move": "b2"})),
        ("--rules alldiag", json!({"outcome": "draw"})),
        ("--rules pendus", json!({"outcome": "draw"})),
        ("--rules achi", json!({"outcome": "win", "plies": 11})),
        ("referee nodiag+ opt90 --games 10000", json!({"wins": 10_000})),
    ] {
        table.add(&bestmove.row(&format!("morris {command}"), &expected)?)?;
    }
    Ok(())
}
