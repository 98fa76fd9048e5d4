//! How quickly a proof gets on: the positions that it finishes near the root, for its work.

use super::rough::log2;

/// Positions are counted down to this ply.
const PLIES: usize = 32;
/// A count says something once it is so high.
const TELLING: u32 = 12;

#[derive(Clone, Copy, Debug, Default)]
pub(in super::super) struct Pace {
    finished: [u32; PLIES],
    /// The steps that those took.
    pub(in super::super) work: u64,
}

impl Pace {
    #[inline(always)]
    pub(in super::super) fn finish(&mut self, ply: u32) {
        if let Some(count) = self.finished.get_mut(ply as usize) {
            *count = count.saturating_add(1);
        }
    }

    pub(in super::super) fn add(&mut self, other: &Self) {
        self.finished
            .iter_mut()
            .zip(other.finished)
            .for_each(|(all, it)| *all = all.saturating_add(it));
        self.work += other.work;
    }

    /// By how many doublings it is quicker than a `longer` search of the same root. That is judged
    /// as near the root as the counts allow, where it says most about the whole proof.
    pub(super) fn gain_over(&self, longer: &Self) -> f32 {
        let rate = |pace: &Self, ply: usize| {
            log2((pace.finished[ply] as f32 + 1.0) / (pace.work + 1) as f32)
        };
        let ply = self.finished.iter().position(|&count| count >= TELLING);
        ply.map_or(0.0, |ply| rate(self, ply) - rate(longer, ply))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(counts: &[u32], work: u64) -> Pace {
        let mut pace = Pace { work, ..Pace::default() };
        pace.finished[..counts.len()].copy_from_slice(counts);
        pace
    }

    #[test]
    fn the_first_telling_ply_decides() {
        let longer = pace(&[0, 0, 15, 90_000], 4000);
        assert!((pace(&[0, 3, 31, 40], 1000).gain_over(&longer) - 3.0).abs() < 0.02);
        assert!(pace(&[0, 3, 3, 900], 1000).gain_over(&longer) < -4.0);
        assert_eq!(pace(&[0, 3], 1000).gain_over(&longer), 0.0);
    }
}
