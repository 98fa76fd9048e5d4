//! Races `Map` against hashbrown, and measures how it scales. `docs/hashtable.md` has the method.
//!
//! Each run does one job and prints its rows as JSON. `cargo xtask bench hashtable` runs them all.

mod clock;
mod games;
mod heap;
mod memo;
mod races;
mod row;
mod scaling;
mod tables;

use anyhow::{Context, Result, bail};
use bestmove_games::othello::{Othello, Rules};
use bestmove_games::takeaway::Takeaway;
use games::ConnectFour;
use row::Row;

const USAGE: &str = "usage: table-race connect-four|othello|takeaway|growth|memo|loops ENTRIES";

/// Small races are repeated until they have stored so many entries.
const ENOUGH_ENTRIES: usize = 5_000_000;

fn run(job: &str, entries: usize, laps: usize) -> Result<Vec<Row>> {
    let othello = Othello::new(Rules::Standard, 4, 6)?;
    let takeaway = |positions| Takeaway::new(positions as u64 - 1);
    match job {
        "connect-four" => races::run(job, entries, laps, |_| ConnectFour),
        "othello" => races::run(job, entries, laps, |_| othello),
        "takeaway" => races::run(job, entries, laps, takeaway),
        "growth" => Ok(vec![scaling::growth(entries)?]),
        "memo" => Ok(vec![scaling::memo(entries)?]),
        "loops" => Ok(vec![scaling::loops(entries)?]),
        _ => bail!(USAGE),
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, entries] = arguments.as_slice() else { bail!(USAGE) };
    let entries = entries.parse().ok().filter(|&entries| entries > 1).context(USAGE)?;
    for row in run(job, entries, ENOUGH_ENTRIES.div_ceil(entries))? {
        println!("{row}");
    }
    Ok(())
}

#[test]
fn every_job_passes_its_own_checks() {
    let jobs = ["connect-four", "othello", "takeaway", "growth", "memo", "loops"];
    assert_eq!(jobs.map(|job| run(job, 5000, 1).unwrap().len()), [5, 5, 5, 1, 1, 1]);
}
