//! Jobs that grow from nothing, to be compared at sizes ten times apart. Their memory is the peak
//! of the whole process.

use std::time::Instant;

use anyhow::{Result, ensure};
use bestmove_hashtable::Map;
use bestmove_solver_core::{Game, Outcome, Query, Solver, Tally};

use crate::games::Ring;
use crate::heap::bytes_in_proc;
use crate::row::Row;

fn row(name: String, started: Instant) -> Row {
    let seconds = started.elapsed().as_secs_f64();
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
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for square in (0..ring.squares).rev() {
            let replies = || ring.moves(&square).map(|to| outcomes[to as usize]);
            let outcome = if replies().any(|reply| reply == Outcome::Loss) {
                Outcome::Win
            } else if replies().all(|reply| reply == Outcome::Win) {
                Outcome::Loss
            } else {
                Outcome::Draw
            };
            has_changed |= std::mem::replace(&mut outcomes[square as usize], outcome) != outcome;
        }
    }
    outcomes.into_iter().collect()
}
