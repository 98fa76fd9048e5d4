//! Runs the jobs of `table-race`, each in a process of its own.

use std::process::Command;

use anyhow::Result;

use super::parts;
use super::process::{build_release, measure};
use super::row::{Row, Table};

/// From a table that fits the L2 cache to ones far beyond the L3. They leave both sides between 48%
/// and 87% full, which is about all that either can be.
const ENTRIES: [usize; 4] = [10_000, 114_000, 1_000_000, 7_000_000];
/// Each game, and the entries that take its table past 1 GiB.
const GAMES: [(&str, usize); 3] =
    [("connect-four", 40_000_000), ("othello", 20_000_000), ("takeaway", 40_000_000)];
/// Each is run at this size, and at ten times it.
const SCALED: [(&str, usize); 3] =
    [("growth", 4_000_000), ("memo", 4_000_000), ("loops", 2_000_000)];

pub(super) fn run(table: &mut Table) -> Result<()> {
    let program = build_release(&["--package", "table-race"])?;
    let races = GAMES.into_iter().flat_map(|(game, most)| {
        ENTRIES.into_iter().chain([most]).map(move |entries| (game, entries))
    });
    let scalings = SCALED.into_iter().flat_map(|(job, size)| [(job, size), (job, 10 * size)]);
    for (job, size) in races.chain(scalings) {
        let (_, output) = measure(Command::new(&program).args([job, &size.to_string()]))?;
        for line in output.lines() {
            table.add(&Row::from_json(line)?)?;
        }
    }
    parts::run("hashtable", table)
}
