//! What each round of training does. Labels get dearer, and steps smaller, as the network improves.

#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub(super) games: usize,
    /// Of the search that chooses each move and labels its position.
    pub(super) depth: usize,
    /// From so many empty squares on, the labels are exact.
    pub(super) exact_empties: u32,
    /// How much of a label comes from later in the game, and not from the position's own search.
    pub(super) lambda: f32,
    /// Whether the moves that look best at a glance, and that the search rejects, give samples too.
    pub(super) learns_traps: bool,
    /// The share of games in which the side that is behind is the more careless.
    pub(super) lopsided: f64,
    /// The samples of so many rounds, this one included, are learned once each.
    pub(super) replayed: usize,
    /// Scales the learning rates.
    pub(super) pace: f32,
}

const FIRST: Round = Round {
    games: 15_000,
    depth: 1,
    exact_empties: 8,
    lambda: 0.8,
    learns_traps: false,
    lopsided: 0.0,
    replayed: 2,
    pace: 1.0,
};
const DEEPER: Round =
    Round { games: 20_000, depth: 2, exact_empties: 10, lambda: 0.6, replayed: 3, ..FIRST };
const WITH_TRAPS: Round = Round { games: 15_000, learns_traps: true, replayed: 4, ..DEEPER };
/// From here on the network learns its samples by heart, so new ones pay more than replaying.
const FRESHER: Round = Round { games: 20_000, replayed: 2, pace: 0.6, ..WITH_TRAPS };
const DEEPEST: Round = Round { games: 15_000, depth: 3, exact_empties: 11, pace: 0.4, ..FRESHER };

const REFINING: Round = Round {
    games: 12_000,
    depth: 4,
    exact_empties: 12,
    lopsided: 0.15,
    replayed: 3,
    pace: 0.3,
    ..DEEPEST
};

/// Rounds that end in a weights file.
pub(super) struct Course {
    pub(super) name: &'static str,
    /// Keeps its games apart from those of the other course.
    pub(super) first_seed: u64,
    /// So many rounds of each kind.
    phases: &'static [(usize, Round)],
}

/// From random weights.
pub(super) const FOUNDATION: Course = Course {
    name: "foundation",
    first_seed: 0,
    phases: &[
        (8, FIRST),
        (10, DEEPER),
        (2, WITH_TRAPS),
        (2, Round { pace: 0.6, ..WITH_TRAPS }),
        (16, FRESHER),
        (10, DEEPEST),
        (3, Round { replayed: 3, pace: 0.2, ..DEEPEST }),
        (1, Round { replayed: 8, pace: 0.08, ..DEEPEST }),
    ],
};

/// From a weights file. That holds no experience, so the first steps are small.
pub(super) const REFINEMENT: Course = Course {
    name: "refinement",
    first_seed: 100,
    phases: &[
        (2, Round { pace: 0.1, ..REFINING }),
        (138, REFINING),
        (4, Round { pace: 0.2, ..REFINING }),
        (1, Round { replayed: 30, pace: 0.2, ..REFINING }),
        (1, Round { replayed: 30, pace: 0.05, ..REFINING }),
    ],
};

impl Course {
    pub(super) fn rounds(&self) -> impl Iterator<Item = Round> {
        self.phases.iter().flat_map(|&(count, round)| std::iter::repeat_n(round, count))
    }
}
