//! Jobs that grow from nothing, to be compared at sizes ten times apart. Their memory is the peak
//! of the whole process.

use std::time::Instant;

use anyhow::{Result, ensure};
use bestmove_hashtable::Map;
use bestmove_solver_core::{Game, Query, Solver};

use crate::games::Ring;
use crate::heap::bytes_in_proc;
use crate::row::Row;

fn report(name: String, started: Instant) {
    let seconds = started.elapsed().as_secs_f64();
    let peak_bytes = bytes_in_proc("status", "VmHWM").unwrap_or(0);
    Row { name, ours: (seconds, peak_bytes), rival: None }.print();
}

/// Fills a map that is not sized beforehand, and reads each entry back.
pub(crate) fn growth(entries: usize) -> Result<()> {
    let started = Instant::now();
    let mut map = Map::new();
    for key in 0..entries as u64 {
        map.insert(key, !key);
    }
    ensure!((0..entries as u64).all(|key| map.get(&key) == Some(&!key)), "an entry is lost");
    report(format!("growth/{entries}"), started);
    Ok(())
}

/// Solves a game with loops by retrograde analysis.
pub(crate) fn loops(positions: usize) -> Result<()> {
    let game = Ring { squares: positions as u64 };
    let (start, started) = (game.start(), Instant::now());
    let census = Solver::new(game).memory(usize::MAX).census(&start, &Query::new())?;
    eprintln!("{census:?}");
    report(format!("loops/{positions}"), started);
    Ok(())
}
