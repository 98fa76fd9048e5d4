//! Runs the criterion benchmarks of `benches/parts.rs`, and turns them into rows.

use anyhow::{Result, ensure};

use super::process::{cargo, measure};
use super::row::{Row, Table};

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
    for (name, seconds) in results {
        table.add(&Row::of_part(name, seconds))?;
    }
    Ok(())
}
