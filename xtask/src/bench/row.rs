use std::io::Write;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::process::Cost;

/// One measurement. Times are in seconds: of CPU for a process, and an iteration for a part.
#[derive(Debug, Default, Deserialize, Serialize)]
pub(super) struct Row {
    name: String,
    ours: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<u64>,
    /// A table's bytes for each entry: ours, then the rival's.
    #[serde(skip_serializing_if = "Option::is_none")]
    entry_bytes: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival_peak_bytes: Option<u64>,
}

impl Row {
    pub(super) fn of_part(name: &str, seconds: f64) -> Self {
        Self { name: name.to_owned(), ours: seconds, ..Self::default() }
    }

    pub(super) fn of_process(name: &str, cost: Cost, nodes: Option<u64>) -> Self {
        Self {
            wall: Some(cost.wall),
            nodes,
            peak_bytes: Some(cost.peak_bytes),
            ..Self::of_part(name, cost.cpu)
        }
    }

    pub(super) fn from_json(line: &str) -> Result<Self> {
        let row: Self = serde_json::from_str(line)?;
        Ok(Self { ratio: row.rival.map(|rival| row.ours / rival), ..row })
    }

    pub(super) fn with_peak(self, bytes: u64) -> Self {
        Self { peak_bytes: Some(bytes), ..self }
    }

    pub(super) fn against(self, rival: Option<f64>) -> Self {
        Self { rival, ratio: rival.map(|rival| self.ours / rival), ..self }
    }

    pub(super) fn against_process(self, rival: Option<Cost>) -> Self {
        let rival_peak_bytes = rival.map(|cost| cost.peak_bytes);
        Self { rival_peak_bytes, ..self.against(rival.map(|cost| cost.cpu)) }
    }

    /// Our peak memory, then the rival's.
    fn peaks(&self) -> Option<String> {
        let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
        let rival = self.rival_peak_bytes.map(|bytes| format!("/{}", mebibytes(bytes)));
        Some(format!("{}{} MiB", mebibytes(self.peak_bytes?), rival.unwrap_or_default()))
    }
}

fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        1e-3.. => format!("{:.1} ms", seconds * 1e3),
        1e-6.. => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ns", seconds * 1e9),
    }
}

/// Prints each row as soon as it is measured.
pub(super) struct Table {
    json: bool,
    has_heading: bool,
}

impl Table {
    pub(super) fn new(json: bool) -> Self {
        Self { json, has_heading: false }
    }

    pub(super) fn add(&mut self, row: &Row) -> Result<()> {
        let mut out = std::io::stdout();
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(row)?)?);
        }
        let mut line = |name: &str, cells: [Option<String>; 6]| {
            let cells = cells.map(|cell| format!("{:>12}", cell.unwrap_or_default())).concat();
            writeln!(out, "{name:<44}{}", cells.trim_end())
        };
        if !std::mem::replace(&mut self.has_heading, true) {
            line(
                "",
                ["ours", "rival", "ratio", "wall", "nodes", "peak"]
                    .map(|title| Some(title.to_owned())),
            )?;
        }
        let entry_bytes = row.entry_bytes.map(|[ours, rival]| format!("{ours:.1}/{rival:.1} B"));
        let cells = [
            Some(time(row.ours)),
            row.rival.map(time),
            row.ratio.map(|ratio| format!("{ratio:.2}")),
            row.wall.map(time),
            row.nodes.map(|nodes| nodes.to_string()),
            row.peaks().or(entry_bytes),
        ];
        Ok(line(&row.name, cells)?)
    }
}
