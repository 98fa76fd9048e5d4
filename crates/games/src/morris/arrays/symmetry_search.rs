//! Finds relabellings of a board's points that keep its edges and lines.
//!
//! A database's files hold the symmetries, so the same rules must give the same ones in every
//! release. That is why the search is limited by its steps, and not by a clock.

use std::collections::HashSet;

use super::bits::ones;
use crate::morris::Morris;

/// The search ends after so many steps or finds.
const MOST_STEPS: usize = 100_000;
const MOST_FINDS: usize = 256;
/// Where there is no database, it also ends when it has gone through so many lines.
const MOST_LINES_READ: usize = 1 << 19;

/// Where each point goes.
pub(super) type Mapping = Vec<u8>;

fn image(mapping: &[u8], set: u32) -> u32 {
    ones(set).map(|point| 1 << mapping[point]).sum()
}

/// Backtracking, which maps one point after another.
pub(super) struct Search {
    /// Those that have lately refuted a mapping come first, as they will likely refute the next.
    lines: Vec<u32>,
    is_line: HashSet<u32>,
    lines_read: usize,
    most_lines_read: usize,
    /// For each point, those that share an edge with it and those that share a line.
    ties: Vec<[u32; 2]>,
    mapping: Mapping,
    found: Vec<Mapping>,
    steps: usize,
}

impl Search {
    pub(super) fn run(game: &Morris) -> Vec<Mapping> {
        let lines: Vec<u32> = game.lines.iter().map(|line| line.bits()).collect();
        let in_line = |point: usize| {
            lines.iter().filter(|&line| line >> point & 1 == 1).fold(0, |all, line| all | line)
        };
        let ties = game
            .neighbours
            .iter()
            .enumerate()
            .map(|(point, near)| [near.bits(), in_line(point)])
            .collect();
        let mut search = Self {
            is_line: lines.iter().copied().collect(),
            lines,
            lines_read: 0,
            most_lines_read: if game.captures { usize::MAX } else { MOST_LINES_READ },
            ties,
            mapping: vec![0; game.names.len()],
            found: Vec::new(),
            steps: 0,
        };
        search.extend(game.points.bits(), game.points.bits());
        search.found
    }

    /// Whether the finished mapping takes every line to a line.
    fn keeps_lines(&mut self) -> bool {
        // It mostly agrees with the last find, and a line that the two map alike needs no look-up.
        let differs =
            |&point: &usize| self.found.last().is_none_or(|it| it[point] != self.mapping[point]);
        let changed: u32 = (0..self.mapping.len()).filter(differs).map(|point| 1 << point).sum();
        let is_broken = |&line: &u32| {
            line & changed != 0
                && self.found.last().is_none_or(|last| {
                    image(last, line & changed) != image(&self.mapping, line & changed)
                })
                && !self.is_line.contains(&image(&self.mapping, line))
        };
        let broken = self.lines.iter().position(is_broken);
        self.lines_read += broken.unwrap_or(self.lines.len());
        broken.inspect(|&at| self.lines[..=at].rotate_right(1)).is_none()
    }

    fn extend(&mut self, unmapped: u32, unused: u32) {
        self.steps += 1;
        let is_spent = self.steps > MOST_STEPS || self.lines_read > self.most_lines_read;
        if is_spent || self.found.len() == MOST_FINDS {
            return;
        }
        // The point with most ties to mapped ones has the fewest places to go.
        let mapped_ties =
            |&point: &usize| self.ties[point].map(|ties| (ties & !unmapped).count_ones());
        let Some(point) = ones(unmapped).max_by_key(mapped_ties) else {
            if self.keeps_lines() {
                self.found.push(self.mapping.clone());
            }
            return;
        };
        let wanted = self.ties[point]
            .map(|ties| (ties.count_ones(), image(&self.mapping, ties & !unmapped)));
        for to in ones(unused) {
            if self.ties[to].map(|ties| (ties.count_ones(), ties & !unused)) == wanted {
                self.mapping[point] = to as u8;
                self.extend(unmapped & !(1 << point), unused & !(1 << to));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::morris::points::Points;

    /// A board without edges, with each set of four as a line, but for the last `missing` ones.
    fn fours(points: u32, missing: usize, captures: bool) -> Morris {
        let names: Vec<_> = (0..points).map(|point| format!("p{point}")).collect();
        let rules = format!("points = {names:?}\nedges = []\nlines = []\npieces = 3");
        let sets = (0..1u32 << points).rev().filter(|set| set.count_ones() == 4).skip(missing);
        let lines = sets.map(Points::from_bits).collect();
        Morris { lines, captures, ..Morris::from_rules(&rules).unwrap() }
    }

    #[test]
    fn it_finds_all_symmetries_and_no_others() {
        // The missing line and the other three points are each shuffled among themselves.
        let game = fours(7, 1, true);
        let found = Search::run(&game);
        assert_eq!(found.iter().collect::<HashSet<_>>().len(), 24 * 6);
        assert!(found.iter().all(|mapping| image(mapping, 0b111_1000) == 0b111_1000));
    }

    #[test]
    fn very_many_lines_end_it_early_unless_a_database_rests_on_it() {
        assert_eq!(Search::run(&fours(18, 0, true)).len(), MOST_FINDS);
        assert!(Search::run(&fours(18, 0, false)).len() < MOST_FINDS);
    }
}
