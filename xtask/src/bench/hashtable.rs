//! Runs the jobs of `table-race`, each in a process of its own.

use std::process::Command;

use anyhow::Result;

use super::parts;
use super::process::measure;
use super::row::{Row, Table};
use super::size::Size;

/// From a table that fits the L2 cache to ones far beyond the L3. They leave both sides between 48%
/// and 87% full, which is about all that either can be.
const ENTRIES: [usize; 4] = [10_000, 114_000, 1_000_000, 7_000_000];
/// Each game, and the entries that take its table past 1 GiB.
const GAMES: [(&str, usize); 3] =
    [("connect-four", 40_000_000), ("othello", 20_000_000), ("takeaway", 40_000_000)];
/// Each is run at this size, and at ten times it.
const SCALED: [(&str, usize); 3] =
    [("growth", 4_000_000), ("memo", 4_000_000), ("loops", 2_000_000)];

/// A race has at least so many runs for each side, and small ones go on until they have stored
/// so many entries.
const LEAST_RUNS: usize = 5;
const ENOUGH_ENTRIES: usize = 5_000_000;

pub(super) fn run(size: Size, table: &mut Table) -> Result<()> {
    let program = size.build("table-race", "bin", "table-race", None)?;
    let mut job = |line: String| {
        let (_, output) = measure(Command::new(&program).args(line.split(' ')))?;
        output.lines().try_for_each(|line| table.add(&Row::from_json(line)?))
    };
    for (game, most) in GAMES {
        for entries in size.pick(vec![ENTRIES[0]], [&ENTRIES[..], &[most]].concat()) {
            let runs = size.pick(2, (ENOUGH_ENTRIES / entries).max(LEAST_RUNS));
            job(format!("{game} {entries} {runs}"))?;
        }
    }
    for (name, entries) in SCALED {
        let entries = size.pick(entries / 200, entries);
        job(format!("{name} {entries}"))?;
        job(format!("{name} {}", 10 * entries))?;
    }
    parts::run("hashtable", size, table)
}
