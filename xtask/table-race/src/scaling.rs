//! Jobs that grow from nothing, to be compared at sizes ten times apart. Each is all that its
//! process does, so the process's CPU time and peak memory are the job's.

use anyhow::{Result, ensure};
use bestmove_games::takeaway::Takeaway;
use bestmove_hashtable::Map;
use bestmove_solver_core::play::Tally;
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Game, Outcome, Query, Solver};

use crate::clock::timed;
use crate::games::Ring;
use crate::heap::bytes_in_proc;
use crate::row::Row;

fn row(name: String, seconds: f64) -> Row {
    Row::Alone { name, seconds, peak_bytes: bytes_in_proc("status", "VmHWM") }
}

/// Fills a map that is not sized beforehand, and reads each entry back.
pub(crate) fn growth(entries: usize) -> Result<Row> {
    let (seconds, holds_all) = timed(|| {
        let mut map = Map::new();
        for key in 0..entries as u64 {
            map.insert(key, !key);
        }
        (0..entries as u64).all(|key| map.get(&key) == Some(&!key))
    });
    ensure!(holds_all, "an entry is lost");
    Ok(row(format!("growth/{entries}"), seconds))
}

/// Solves takeaway by the memo, whose table starts empty.
pub(crate) fn memo(entries: usize) -> Result<Row> {
    let pennies = entries as u64 - 1;
    let mut solver =
        Solver::new(Takeaway::new(pennies)).strategy(Strategy::Memo).memory(usize::MAX);
    let (seconds, solution) = timed(|| solver.solve_with(&pennies, &Query::new().line_limit(1)));
    let solution = solution?;
    // The winner leaves one penny over a multiple of four, and each round takes four.
    let (outcome, last_plies) =
        if pennies % 4 == 1 { (Outcome::Loss, 1) } else { (Outcome::Win, 2) };
    let plies = (pennies - 1) / 4 * 2 + last_plies;
    ensure!(
        (solution.outcome, solution.plies) == (outcome, Some(plies)),
        "it is a {outcome:?} in {plies} plies, not {solution:?}"
    );
    Ok(row(format!("memo/{entries}"), seconds))
}

/// Solves a game with loops by retrograde analysis.
pub(crate) fn loops(positions: usize) -> Result<Row> {
    let game = Ring { squares: positions as u64 };
    let start = game.start();
    let mut solver = Solver::new(game).memory(usize::MAX);
    let (seconds, census) = timed(|| solver.census(&start, &Query::new()));
    let (census, row) = (census?, row(format!("loops/{positions}"), seconds));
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
