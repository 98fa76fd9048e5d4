//! Runs the criterion benchmarks of `examples/parts.rs`, and turns them into rows.

use std::process::Command;

use anyhow::{Result, ensure};

use super::process::measure;
use super::row::{Row, Table};
use super::size::Size;

/// Reads `test NAME ... bench: 1,234 ns/iter (+/- 56)`.
fn parse(line: &str) -> Option<(&str, f64)> {
    let (name, result) = line.strip_prefix("test ")?.split_once(" ... bench:")?;
    let nanoseconds: f64 = result.split_whitespace().next()?.replace(',', "").parse().ok()?;
    Some((name, nanoseconds / 1e9))
}

pub(super) fn run(area: &str, size: Size, table: &mut Table) -> Result<()> {
    let mut parts = Command::new(size.build("xtask", "example", "parts", Some("criterion"))?);
    parts.args([&format!("^{area}/"), "--discard-baseline"]);
    if size == Size::Small {
        let (cost, output) = measure(parts.arg("--test"))?;
        ensure!(output.contains("Success"), "criterion ran nothing for {area}:\n{output}");
        return table.add(&Row::of_process(&format!("{area}/each part once"), cost, None));
    }
    let (_, output) = measure(parts.args(["--bench", "--output-format", "bencher"]))?;
    let results: Vec<_> = output.lines().filter_map(parse).collect();
    ensure!(!results.is_empty(), "criterion measured nothing for {area}:\n{output}");
    for (name, seconds) in results {
        table.add(&Row::of_part(name, seconds))?;
    }
    Ok(())
}
