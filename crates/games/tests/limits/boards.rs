//! Morris boards that no player would draw.

use bestmove_analysis::{Options, Record};

pub(crate) struct Board {
    pub(crate) points: usize,
    pub(crate) edges: Vec<Vec<usize>>,
    pub(crate) lines: Vec<Vec<usize>>,
    pub(crate) pieces: usize,
    pub(crate) captures: bool,
    pub(crate) flies: bool,
}

/// Every set of `size` of so many points.
pub(crate) fn subsets(points: usize, size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_in =
        |last| subsets(last, size - 1).into_iter().map(move |set| [set, vec![last]].concat());
    (0..points).flat_map(ending_in).collect()
}

impl Board {
    /// Three pieces each, one line that captures, and no edges.
    pub(crate) fn bare(points: usize) -> Self {
        let lines = vec![vec![0, 1, 2]];
        Self { points, edges: Vec::new(), lines, pieces: 3, captures: true, flies: false }
    }

    /// All edges and lines meet in one point.
    pub(crate) fn star(arms: usize) -> Self {
        let edges = (1..=2 * arms).map(|to| vec![0, to]).collect();
        let lines = (1..=arms).map(|arm| vec![0, arm, arm + arms]).collect();
        Self { edges, lines, ..Self::bare(2 * arms + 1) }
    }

    pub(crate) fn rules(&self) -> String {
        let name = |point: &usize| format!("p{point}");
        let named = |sets: &[Vec<usize>]| -> Vec<Vec<_>> {
            sets.iter().map(|set| set.iter().map(name).collect()).collect()
        };
        format!(
            "points = {:?}\nedges = {:?}\nlines = {:?}\npieces = {}\nline = {:?}\nfly_at = {}",
            (0..self.points).map(|point| name(&point)).collect::<Vec<_>>(),
            named(&self.edges),
            named(&self.lines),
            self.pieces,
            if self.captures { "captures" } else { "wins" },
            if self.flies { 3 } else { 0 },
        )
    }

    /// Its start, with the database in `folder`.
    pub(crate) fn record(&self, folder: &std::path::Path) -> Record {
        let mut record = Record::new("morris");
        let options = Options::default().with("rules_text", self.rules());
        record.options = options.with_path("db", Some(folder.into()));
        record
    }
}
