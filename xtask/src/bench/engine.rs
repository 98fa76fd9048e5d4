use anyhow::Result;
use serde_json::json;

use super::process::Bestmove;
use super::row::Table;
use super::size::Size;
use super::{connect_four, parts};

pub(super) fn run(
    bestmove: impl Fn() -> Result<Bestmove>,
    args: &connect_four::Args,
    size: Size,
    table: &mut Table,
) -> Result<()> {
    if !args.sets.is_empty() {
        return connect_four::race_sets(args, size, table);
    }
    connect_four::race_minimax(size, table)?;
    if args.minimax {
        return Ok(());
    }
    let bestmove = bestmove()?;
    for (command, expected) in [
        ("nim 3 4 5", json!({"outcome": "win", "best_move": "0:2"})),
        (size.pick("nim 10 20 40", "nim 40 50 60"), json!({"outcome": "win"})),
        ("tictactoe", json!({"outcome": "draw"})),
        (
            size.pick("takeaway 10003", "takeaway 10000003"),
            json!({"outcome": "win", "best_move": "2"}),
        ),
        (
            "takeaway 1000000000000000000 --take 1,3,4",
            json!({"outcome": "loss", "method": "grundy"}),
        ),
    ] {
        table.add(&bestmove.row(command, &expected)?)?;
    }
    parts::run("engine", size, table)
}
