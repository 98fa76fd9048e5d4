//! Learn, then prove: a small network says which moves win with little work, and those go first.
//!
//! It reads the game's [`features`](crate::model::Hints::features), and forecasts the answer to the
//! search's question and the work of finding that answer. It learns from games that it plays against
//! itself, and from the subtrees that the proof finishes. It only orders moves, so no value depends
//! on it. Everything is seeded and counted in steps of work, never by the clock.
//!
//! | | |
//! |---|---|
//! | `coach` | when a proof stops for a round of learning, and for how long |
//! | `round`, `pace` | such a round: games, and then a trial of whether the guide pays |
//! | `self_play` | one game, and what is learned from it |
//! | `ranking` | the guide's part in the search itself |
//! | `network`, `rough` | the arithmetic |

mod coach;
mod network;
mod pace;
mod ranking;
mod rough;
mod round;
mod self_play;

pub(super) use coach::{Coach, FIRST_ROUND};
use network::{Lesson, Network, Outlook};
pub(super) use pace::Pace;

use crate::model::{Fine, POINT};

/// The guide ranks where it expects so many doublings of a step of work. Below, the game's priority
/// and the history cost less than it would save.
const LARGE: u8 = 7;
/// The values that are told apart, of a threshold and of the plies left. Each is a feature too.
const OWN_VALUES: u32 = 64;
/// The work of a forecast, in parts of a step: so much, and one for each feature.
const FORECAST_PARTS: usize = 8;
const PARTS_OF_A_STEP: u64 = 32;

/// The work that the guide expects of a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    doublings: u8,
    /// If not, it was forecast for an earlier position on the path.
    is_own: bool,
}

impl Size {
    pub(super) const UNKNOWN: Self = Self { doublings: u8::MAX, is_own: false };

    /// What is expected of a child, until the guide has looked at it.
    #[inline(always)]
    pub(super) fn inherited(self) -> Self {
        Self { is_own: false, ..self }
    }
}

/// One thread's network.
#[derive(Clone)]
pub(super) struct Guide {
    network: Network,
    /// Whether it orders moves. It learns in either case.
    ranks: bool,
    /// Those that it has been through.
    rounds: u32,
    /// Those of the position at hand.
    features: Vec<u32>,
    /// For each move that it ranked last, the outlook of the player who makes it.
    outlooks: Vec<Outlook>,
    /// Its own work, in parts of a step.
    overhead: u64,
}

impl Guide {
    fn new(network: Network) -> Self {
        let (features, outlooks) = (Vec::new(), Vec::new());
        Self { network, ranks: false, rounds: 0, features, outlooks, overhead: 0 }
    }

    /// Completes the game's features with what the search knows.
    #[inline]
    fn add_own_features(&mut self, threshold: Fine, plies_left: Option<u32>) {
        self.features.iter_mut().for_each(|it| *it = it.wrapping_add(2 * OWN_VALUES));
        let threshold = threshold.div_euclid(POINT).cast_unsigned() % OWN_VALUES;
        self.features.extend([threshold, OWN_VALUES + plies_left.unwrap_or(0) % OWN_VALUES]);
    }

    /// Adds the outlook of the move to the position at hand, and returns it.
    fn forecast(&mut self, mover_goes_again: bool) -> Outlook {
        self.overhead += (FORECAST_PARTS + self.features.len()) as u64;
        let outlook = self.network.forecast(&self.features);
        let outlook = if mover_goes_again { outlook } else { outlook.reversed() };
        self.outlooks.push(outlook);
        outlook
    }

    /// Learns that the position at hand took so much `work` to answer.
    fn learn(&mut self, is_yes: bool, work: u64) {
        self.overhead += 2 * (FORECAST_PARTS + self.features.len()) as u64;
        let size = Some((is_yes, rough::log2(work as f32)));
        self.network.train(&self.features, Lesson { chance: f32::from(is_yes), size });
    }

    fn overhead_steps(&self) -> u64 {
        self.overhead / PARTS_OF_A_STEP
    }
}
