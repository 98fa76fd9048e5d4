//! The numbering of positions, and their verdicts in arrays. `docs/database.md` describes both.

pub(crate) mod groups;
mod rows;
mod verdict;
mod verdicts;

pub use rows::{Address, Row, Rows};
pub use verdict::{Census, Verdict};
pub use verdicts::{Cells, Solved};
pub(crate) use verdicts::{Tabulation, Verdicts};

use crate::model::Game;

/// A game whose late positions can be numbered, so that a [`Database`](crate::tablebase::Database) solves
/// them backwards in arrays of a byte each.
///
/// Its final scores are 1, 0 and -1. A move from a numbered position leads to a numbered or a
/// finished one. Play among the other positions must not go on for ever.
pub trait Indexed: Game {
    /// The parts into which the numbered positions fall. Elsewhere, a subspace is named by its
    /// place in this list.
    fn subspaces(&self) -> &[Subspace];

    /// The place of a position, if it has one. Two positions may share it only if they are the
    /// same game for the player to move, as mirror images are.
    fn rank(&self, state: &Self::State) -> Option<Slot>;

    /// The subspace of its [`rank`](Self::rank). A game whose ranks need large tables can tell that
    /// without them.
    fn subspace_of(&self, state: &Self::State) -> Option<usize> {
        self.rank(state).map(|slot| slot.subspace)
    }

    /// A position in `slot`. It ranks there, unless the slot is a spare copy of another.
    fn unrank(&self, slot: Slot) -> Self::State;

    /// The numbered positions with a move to `state`. Those may be left out to whose subspace
    /// play cannot return, as after a capture.
    fn unmoves(&self, state: &Self::State) -> impl Iterator<Item = Self::State>;

    /// Bytes that differ whenever the values or the ranks do. Stored files are held against them.
    fn fingerprint(&self) -> Vec<u8>;

    /// The subspaces that play can reach from a position without a rank. The list may be too
    /// long, and need not name those that these lead to.
    fn subspaces_after(&self, _state: &Self::State) -> Vec<usize> {
        (0..self.subspaces().len()).collect()
    }

    /// Whether turns alternate, and every finished position that a move leads to has a rank. Far
    /// fewer moves are then played to solve it.
    fn is_regular(&self) -> bool {
        false
    }

    /// A faster way to solve `group`, whose subspaces all lead to each other.
    fn rows(&self, _group: &[usize]) -> Option<Box<dyn Rows + '_>> {
        None
    }
}

/// A set of numbered positions, such as those with 5 pieces against 4.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subspace {
    /// Its name in messages, and that of its file.
    pub name: String,
    /// The number of its slots.
    pub size: u64,
    /// The subspaces that one move can lead to.
    pub leads_to: Vec<usize>,
}

impl Subspace {
    /// A subspace of `size` slots.
    pub fn new(name: impl Into<String>, size: u64, leads_to: Vec<usize>) -> Self {
        Self { name: name.into(), size, leads_to }
    }
}

/// The place of a position in an [`Indexed`] game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// Its subspace.
    pub subspace: usize,
    /// Its number there, from 0.
    pub index: u64,
}
