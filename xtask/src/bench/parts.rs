//! Runs the criterion benchmarks of `benches/parts.rs`, and turns them into rows.

use anyhow::{Result, ensure};

use super::process::{cargo, measure};
use super::row::{Row, Table};

/// A benchmark whose name ends so is the rival of the one without that ending.
const RIVAL_SUFFIX: &str = "/rival";

/// Reads `test NAME ... bench: 1,234 ns/iter (+/- 56)`.
fn parse(line: &str) -> Option<(&str, f64)> {
    let (name, result) = line.strip_prefix("test ")?.split_once(" ... bench:")?;
    let nanoseconds: f64 = result.split_whitespace().next()?.replace(',', "").parse().ok()?;
    Some((name, nanoseconds / 1e9))
}

pub(super) fn run(area: &str, table: &mut Table) -> Result<()> {
    let arguments = "bench --quiet --package xtask --bench parts -- --output-format bencher";
    let (_, output) = measure(cargo().args(arguments.split(' ')).arg(format!("^{area}/")))?;
    let results: Vec<_> = output.lines().filter_map(parse).collect();
    ensure!(!results.is_empty(), "criterion measured nothing for {area}:\n{output}");
    for &(name, seconds) in results.iter().filter(|(name, _)| !name.ends_with(RIVAL_SUFFIX)) {
        let rival =
            results.iter().find(|(other, _)| other.strip_suffix(RIVAL_SUFFIX) == Some(name));
        table.add(&Row::of_part(name, seconds).against(rival.map(|&(_, seconds)| seconds)))?;
    }
    Ok(())
}
