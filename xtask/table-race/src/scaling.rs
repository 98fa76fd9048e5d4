//! Jobs that grow from nothing, to be compared at sizes ten times apart. Each is all that its
//! process does, so the process's CPU time and peak memory are the job's.

use std::time::Instant;

use anyhow::{Result, ensure};
use bestmove_games::takeaway::Takeaway;
use bestmove_hashtable::Map;
use bestmove_solver_core::{Game, Outcome, Query, Solver, Tally};

use crate::games::Ring;
use crate::heap::bytes_in_proc;
use crate::row::Row;

fn cpu_seconds() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    let nanoseconds = figures.split(' ').next()?.parse::<u64>().ok().filter(|&time| time > 0)?;
    Some(nanoseconds as f64 / 1e9)
}

fn row(name: String, started: Instant) -> Row {
    let seconds = cpu_seconds().unwrap_or(started.elapsed().as_secs_f64());
    Row::Alone { name, seconds, peak_bytes: bytes_in_proc("status", "VmHWM") }
}

/// Fills a map that is not sized beforehand, and reads each entry back.
pub(crate) fn growth(entries: usize) -> Result<Row> {
    let started = Instant::now();
    let mut map = Map::new();
    for key in 0..entries as u64 {
        map.insert(key, !key);
    }
    ensure!((0..entries as u64).all(|key| map.get(&key) == Some(&!key)), "an entry is lost");
    Ok(row(format!("growth/{entries}"), started))
}

/// Solves takeaway by the memo, whose table starts empty.
pub(crate) fn memo(entries: usize) -> Result<Row> {
    let (pennies, started) = (entries as u64 - 1, Instant::now());
    let mut solver = Solver::new(Takeaway::new(pennies)).memory(usize::MAX);
    let solution = solver.solve_with(&pennies, &Query::new().line_limit(1))?;
    let is_lost = solution.outcome == Outcome::Loss;
    ensure!(is_lost == (pennies % 4 == 1) && solution.nodes == entries as u64, "{solution:?}");
    Ok(row(format!("memo/{entries}"), started))
}

/// Solves a game with loops by retrograde analysis.
pub(crate) fn loops(positions: usize) -> Result<Row> {
    let game = Ring { squares: positions as u64 };
    let (start, started) = (game.start(), Instant::now());
    let census = Solver::new(game).memory(usize::MAX).census(&start, &Query::new())?;
    let row = row(format!("loops/{positions}"), started);
    let expected = plain_census(&Ring { squares: positions as u64 });
    ensure!(census == expected, "the census is {census:?}, not {expected:?}");
    Ok(row)
}

/// Sweeps the ring until no more squares are decided.
fn plain_census(ring: &Ring) -> Tally {
    let mut outcomes = vec![Outcome::Draw; ring.squares as usize];
    let mut open: Vec<u64> = (0..ring.squares).rev().collect();
    loop {
        let open_before = open.len();
        open.retain(|&square| {
            let replies = || ring.moves(&square).map(|to| outcomes[to as usize]);
            outcomes[square as usize] = if replies().any(|reply| reply == Outcome::Loss) {
                Outcome::Win
            } else if replies().all(|reply| reply == Outcome::Win) {
                Outcome::Loss
            } else {
                return true;
            };
            false
        });
        if open.len() == open_before {
            return outcomes.into_iter().collect();
        }
    }
}
