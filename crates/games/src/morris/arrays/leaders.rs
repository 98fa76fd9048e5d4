//! The sets of one size that stand for their mirror images, numbered from the greatest.

use super::symmetry::Symmetries;

/// A set's highest points say where to look for it.
const DIRECTORY_BITS: usize = 14;

pub(super) struct Leaders {
    pub(super) sets: Vec<u32>,
    low_bits: usize,
    /// For each value of the highest points, how many sets have that or a greater one.
    directory: Vec<u32>,
}

impl Leaders {
    pub(super) fn of_size_zero(points: usize) -> Self {
        Self::new(vec![0], points)
    }

    /// A leader without its lowest point is a leader too, so few sets have to be tried.
    pub(super) fn one_larger(&self, symmetries: &Symmetries, points: usize) -> Self {
        let mut sets = Vec::new();
        for &smaller in &self.sets {
            let room = points.min(smaller.trailing_zeros() as usize);
            let larger = (0..room).rev().map(|point| smaller | 1 << point);
            sets.extend(larger.filter(|&set| symmetries.is_leader(set)));
        }
        Self::new(sets, points)
    }

    fn new(sets: Vec<u32>, points: usize) -> Self {
        let low_bits = points.saturating_sub(DIRECTORY_BITS.min(sets.len().ilog2() as usize + 1));
        let mut directory = vec![0; (1 << (points - low_bits)) + 1];
        sets.iter().for_each(|&set| directory[(set >> low_bits) as usize] += 1);
        (1..directory.len()).rev().for_each(|high| directory[high - 1] += directory[high]);
        Self { sets, low_bits, directory }
    }

    #[inline]
    pub(super) fn number(&self, leader: u32) -> usize {
        let high = (leader >> self.low_bits) as usize;
        let (start, end) = (self.directory[high + 1] as usize, self.directory[high] as usize);
        start + self.sets[start..end].partition_point(|&set| set > leader)
    }
}
