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
    replayed: 2,
    pace: 1.0,
};
const DEEPER: Round =
    Round { games: 20_000, depth: 2, exact_empties: 10, lambda: 0.6, replayed: 3, ..FIRST };
const WITH_TRAPS: Round = Round { games: 15_000, learns_traps: true, replayed: 4, ..DEEPER };
/// From here on the network learns its samples by heart, so new ones pay more than replaying.
const FRESHER: Round = Round { games: 20_000, replayed: 2, pace: 0.6, ..WITH_TRAPS };
const DEEPEST: Round = Round { games: 15_000, depth: 3, exact_empties: 11, pace: 0.4, ..FRESHER };

/// So many rounds of each kind.
const PHASES: &[(usize, Round)] = &[
    (8, FIRST),
    (10, DEEPER),
    (2, WITH_TRAPS),
    (2, Round { pace: 0.6, ..WITH_TRAPS }),
    (16, FRESHER),
    (10, DEEPEST),
    (3, Round { replayed: 3, pace: 0.2, ..DEEPEST }),
    (1, Round { replayed: 8, pace: 0.08, ..DEEPEST }),
];

pub(super) fn rounds() -> Vec<Round> {
    PHASES.iter().flat_map(|&(count, round)| std::iter::repeat_n(round, count)).collect()
}
