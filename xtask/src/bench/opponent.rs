//! The computer's play where it has no proof, against flat Monte Carlo.

use anyhow::{Context, Result};

use super::process::Bestmove;
use super::row::{Row, Table};

const GAMES: [(&str, u32); 4] = [("atari-go", 7), ("hex", 7), ("breakthrough", 6), ("clobber", 6)];
const SECONDS_A_MOVE: &str = "0.03";

/// Each row has the share of the points in its name, and the CPU time of a move for both players.
pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    let (games, playouts) = (bestmove.size.pick(1, 200), bestmove.size.pick(1, 30));
    for (game, size) in &GAMES[..bestmove.size.pick(1, GAMES.len())] {
        let command = format!(
            "{game} match perfect flat:{playouts} --size {size} --time {SECONDS_A_MOVE} \
             --games {games} --threads 1 --seed 1"
        );
        let (_, answers) = bestmove.run(&command.split(' ').collect::<Vec<_>>())?;
        let result = answers.first().with_context(|| format!("{command} printed nothing"))?;
        let score = result["score"].as_f64().context("no game was finished")?;
        let seconds = |player: usize| {
            let cpu = result["cpu_seconds_per_move"][player].as_f64();
            cpu.or(result["seconds_per_move"][player].as_f64())
        };
        let name = format!("{game} {size}x{size} against flat:{playouts}: {:.1}%", 100.0 * score);
        table.add(&Row::of_part(&name, seconds(0).context("a time")?).against(seconds(1)))?;
    }
    Ok(())
}
