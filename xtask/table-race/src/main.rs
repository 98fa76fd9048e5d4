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

use anyhow::{Context, Result, bail, ensure};
use bestmove_games::othello::{Othello, Rules};
use bestmove_games::takeaway::Takeaway;
use games::ConnectFour;
use row::Row;

const USAGE: &str = "usage: table-race connect-four|othello|takeaway ENTRIES RUNS [RACE]
       table-race growth|memo|loops ENTRIES";

fn run(arguments: &[&str]) -> Result<Vec<Row>> {
    let count = |text: &str, least| text.parse().ok().filter(|&it| it >= least).context(USAGE);
    match *arguments {
        ["growth", entries] => Ok(vec![scaling::growth(count(entries, 2)?)?]),
        ["memo", entries] => Ok(vec![scaling::memo(count(entries, 2)?)?]),
        ["loops", entries] => Ok(vec![scaling::loops(count(entries, 2)?)?]),
        [game, entries, runs, ref wanted @ ..] => {
            let mut heats = races::HEATS.to_vec();
            heats.retain(|races| wanted.iter().all(|race| races.contains(race)));
            ensure!(!heats.is_empty(), "the races are {}", races::HEATS.concat().join(", "));
            let plan = (count(entries, 2)?, count(runs, 1)?, &heats[..]);
            let othello = Othello::new(Rules::Standard, 4, 6)?;
            match game {
                "connect-four" => races::run(game, plan, |_| ConnectFour),
                "othello" => races::run(game, plan, |_| othello),
                "takeaway" => races::run(game, plan, |states| Takeaway::new(states as u64 - 1)),
                _ => bail!(USAGE),
            }
        }
        _ => bail!(USAGE),
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    for row in run(&arguments.iter().map(String::as_str).collect::<Vec<_>>())? {
        println!("{row}");
    }
    Ok(())
}

#[test]
fn every_job_passes_its_own_checks() {
    for game in ["connect-four", "othello", "takeaway"] {
        assert_eq!(run(&[game, "1000", "2"]).unwrap().len(), 5);
    }
    for (job, entries) in
        [("growth", "1000"), ("memo", "1000"), ("memo", "1002"), ("loops", "1000")]
    {
        assert_eq!(run(&[job, entries]).unwrap().len(), 1);
    }
}
