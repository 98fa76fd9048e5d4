use anyhow::{Result, ensure};
use serde_json::json;

use super::process::Bestmove;
use super::row::Table;

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    // A million games bring either setting within two points of the ceiling of 93.86%. A random
    // player wins 58%.
    let (games, least_wins) = bestmove.size.pick((20_000, 15_000), (1_000_000, 920_000));
    for options in ["", " --no-symmetry"] {
        let command = format!("tictactoe learn -{games} --seed 1{options}");
        let (_, reports) = bestmove.run(&command.split(' ').collect::<Vec<_>>())?;
        let wins = reports.first().and_then(|report| report["smart_wins"].as_u64());
        ensure!(wins >= Some(least_wins), "{command}: the learner won only {wins:?} games");
        table.add(&bestmove.row(&command, &json!({"games": games}))?)?;
    }
    Ok(())
}
