use anyhow::Result;
use serde_json::json;

use super::process::Bestmove;
use super::row::Table;
use super::{connect_four, parts};

pub(super) fn run(args: &connect_four::Args, table: &mut Table) -> Result<()> {
    if !args.sets.is_empty() {
        return connect_four::race_sets(args, table);
    }
    connect_four::race_minimax(table)?;
    if args.minimax {
        return Ok(());
    }
    let bestmove = Bestmove::build()?;
    for (command, expected) in [
        ("nim 3 4 5", json!({"outcome": "win", "best_move": "0:2"})),
        ("nim 40 50 60", json!({"outcome": "win"})),
        ("tictactoe", json!({"outcome": "draw"})),
        ("takeaway 10000003", json!({"outcome": "win", "best_move": "2"})),
        (
            "takeaway 1000000000000000000 --take 1,3,4",
            json!({"outcome": "loss", "method": "grundy"}),
        ),
    ] {
        table.add(&bestmove.row(command, &expected)?)?;
    }
    parts::run("engine", table)
}
