//! Races `Map` against hashbrown, and measures how it scales. `docs/hashtable.md` has the method.
//!
//! Each run does one job and prints its rows as JSON. `cargo xtask bench hashtable` runs them all.

mod games;
mod heap;
mod races;
mod row;
mod scaling;
mod tables;

use anyhow::{Context, Result, bail};
use bestmove_games::othello::{Othello, Rules};
use bestmove_games::takeaway::Takeaway;
use games::ConnectFour;

const USAGE: &str = "usage: table-race connect-four|othello|takeaway|growth|loops ENTRIES";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, entries] = arguments.as_slice() else { bail!(USAGE) };
    let entries = entries.parse().ok().filter(|&entries| entries > 1).context(USAGE)?;
    match job.as_str() {
        "connect-four" => races::run(job, entries, |_| ConnectFour),
        "othello" => {
            let game = Othello::new(Rules::Standard, 4, 6)?;
            races::run(job, entries, |_| game)
        }
        "takeaway" => races::run(job, entries, |positions| Takeaway::new(positions as u64 - 1)),
        "growth" => scaling::growth(entries),
        "loops" => scaling::loops(entries),
        _ => bail!(USAGE),
    }
}
