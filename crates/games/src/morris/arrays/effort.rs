//! About how long a subspace takes to solve.

use crate::morris::Morris;

// Nanoseconds on one thread of an AMD EPYC (Zen 3).
/// In rows: for a slot, and for each of its moves.
const IN_ROWS: (f64, f64) = (85.0, 4.0);
/// Position by position: for a move, for each 16 symmetries that fold it, and for each line.
const PLAIN: (f64, f64, f64) = (80.0, 30.0, 0.5);

impl Morris {
    /// A rough estimate of the seconds that one thread takes to solve a subspace.
    pub fn seconds_to_solve(&self, subspace: usize) -> f64 {
        let index = self.index();
        let ((mover, other), points) = (index.pieces[subspace], self.names.len());
        let share_of_pairs_joined = match mover <= self.fly_at {
            true => 1.0,
            false => (2 * self.edge_count()) as f64 / (points * (points - 1)) as f64,
        };
        let moves = (mover * (points - mover - other)) as f64 * share_of_pairs_joined;
        let nanoseconds = if self.has_rows(subspace) {
            IN_ROWS.0 + IN_ROWS.1 * moves
        } else {
            let (folds, lines) = (self.symmetries().div_ceil(16) as f64, self.lines.len() as f64);
            (1.0 + moves) * (PLAIN.0 + PLAIN.1 * folds + PLAIN.2 * lines)
        };
        index.subspaces[subspace].size as f64 * nanoseconds * 1e-9
    }
}
