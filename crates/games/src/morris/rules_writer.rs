//! Writes a rules file.

use super::Morris;
use super::points::Points;

impl Morris {
    /// A rules file from which [`from_rules`](Self::from_rules) rebuilds exactly these rules.
    pub fn rules_text(&self) -> String {
        let names = |set: Points| Vec::from_iter(set.iter().map(|point| self.name(point)));
        let edges: Vec<_> = self.edges().map(|ends| ends.map(|point| self.name(point))).collect();
        let lines: Vec<_> = self.lines.iter().copied().map(names).collect();
        // Names are letters and digits, so Rust's way to print a list is TOML's too.
        [
            "version = 1".to_owned(),
            format!("points = {:?}", self.names),
            format!("edges = {edges:?}"),
            format!("lines = {lines:?}"),
            format!("pieces = {}", self.pieces),
            format!("line = {:?}", if self.captures { "captures" } else { "wins" }),
            format!("blocked = {:?}", if self.blocked_passes { "passes" } else { "loses" }),
            format!("full_board = {:?}", if self.full_board_draws { "draws" } else { "blocks" }),
            format!("barred_first = {:?}", names(self.barred_first)),
            format!("fly_at = {}\n", self.fly_at),
        ]
        .join("\n")
    }
}
