use anyhow::{Result, ensure};
use serde_json::json;

use super::process::Bestmove;
use super::row::Table;

const GAMES: u64 = 1_000_000;
/// So many games bring either setting within two points of the ceiling of 93.86%.
const LEAST_WINS: u64 = 920_000;

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    for options in ["", " --no-symmetry"] {
        let command = format!("tictactoe learn -{GAMES}{options}");
        let (_, reports) = bestmove.run(&command.split(' ').collect::<Vec<_>>())?;
        let wins = reports.first().and_then(|report| report["smart_wins"].as_u64());
        ensure!(wins >= Some(LEAST_WINS), "{command}: the learner won only {wins:?} games");
        table.add(&bestmove.row(&command, &json!({"games": GAMES}))?)?;
    }
    Ok(())
}
