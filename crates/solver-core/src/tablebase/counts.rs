use crate::model::{Tally, Value};

/// Positions by their outcome for the player to move, and by their distance to the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub(crate) draws: u64,
    /// For each number of plies, the wins and the losses.
    pub(crate) distances: Vec<[u64; 2]>,
}

impl Counts {
    pub(crate) fn record(&mut self, value: Value, positions: u64) {
        let plies = value.plies as usize;
        if value.score == 0 {
            self.draws += positions;
        } else {
            self.distances.resize(self.distances.len().max(plies + 1), [0; 2]);
            self.distances[plies][usize::from(value.score < 0)] += positions;
        }
    }

    /// All positions.
    pub fn tally(&self) -> Tally {
        let mut all = Tally { draws: self.draws, ..Tally::default() };
        self.by_distance().for_each(|(_, tally)| all += tally);
        all
    }

    /// Each number of plies in which some position is won or lost, from the least, with those
    /// positions. Finished games have 0, and draws have none.
    pub fn by_distance(&self) -> impl DoubleEndedIterator<Item = (u64, Tally)> {
        let distances = self.distances.iter().enumerate().filter(|(_, it)| **it != [0; 2]);
        distances.map(|(plies, &[wins, losses])| (plies as u64, Tally { wins, losses, draws: 0 }))
    }

    /// The plies of the longest win, or 0 if there is none.
    pub fn longest_win(&self) -> u64 {
        self.by_distance().rfind(|(_, tally)| tally.wins > 0).map_or(0, |(plies, _)| plies)
    }

    /// The plies of the longest loss, or 0 if there is none.
    pub fn longest_loss(&self) -> u64 {
        self.by_distance().rfind(|(_, tally)| tally.losses > 0).map_or(0, |(plies, _)| plies)
    }
}
