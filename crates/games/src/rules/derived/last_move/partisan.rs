//! Counts the moves that each player can surely make, where the two have different tiles.

use bestmove_solver_core::Error;
use smallvec::SmallVec;

use super::areas::Pairs;
use super::effort::{Effort, Table};
use super::frames::{Frames, turns};
use super::shapes::{Shapes, with_dead_filled};
use super::{Family, Scratch};
use crate::rules::machine::{Bits, Position};
use crate::rules::reader::Rules;
use crate::rules::tables::{Cells, MOST_CELLS, What, members};

/// The leaf solver takes positions with up to so many live cells, or more where areas cut it short.
const LEAF_CELLS: u32 = 40;
const LEAF_CELLS_OF_PAIRS: u32 = 64;
/// What a move that is gained counts in the order of moves: more than any tile's remoteness.
const MOVE: i32 = 1 << 20;

/// Whether each player wins when to move, by the live cells in their normal place.
pub(super) type Wins<B> = [Table<B, bool>; 2];

#[derive(Debug)]
pub(super) struct Partisan<B> {
    board: B,
    shapes: [Shapes<B>; 2],
    /// The cells of each player's smallest tile, and of the largest.
    sizes: [[u32; 2]; 2],
    pairs: Option<[Pairs<B>; 2]>,
    frames: Frames<B>,
    /// For each cell, the sum of its distances from all others, with ties broken by its number.
    remoteness: Vec<i32>,
}

fn remoteness(cell: usize, neighbours: &[Cells]) -> i32 {
    let (mut all, mut fresh, mut steps, mut sum): (Cells, Cells, _, _) = (0, 1 << cell, 0, 0);
    while fresh != 0 {
        (all, sum, steps) = (all | fresh, sum + steps * fresh.count_ones(), steps + 1);
        fresh = members(fresh).fold(0, |next, it| next | neighbours[usize::from(it)]) & !all;
    }
    (sum as usize * MOST_CELLS) as i32 - cell as i32
}

impl<B: Bits> Partisan<B> {
    pub(super) fn new(rules: &Rules, tiles: [&[Cells]; 2]) -> Self {
        let neighbours = &rules.tables.neighbours;
        let sizes = |tiles: &[Cells]| {
            let sizes = tiles.iter().map(|it| it.count_ones());
            [sizes.clone().min(), sizes.max()].map(|it| it.unwrap_or(1))
        };
        Self {
            board: B::of(rules.tables.board()),
            shapes: tiles.map(Shapes::new),
            sizes: tiles.map(sizes),
            pairs: Pairs::of(tiles[0]).zip(Pairs::of(tiles[1])).map(Into::into),
            frames: Frames::new(&tiles, neighbours, &turns(rules, &tiles)),
            remoteness: (0..neighbours.len()).map(|it| remoteness(it, neighbours)).collect(),
        }
    }

    /// The `player` surely wins if this is 0 or more.
    ///
    /// Some tiles are set aside that do not overlap. The opponent cannot touch the safe ones, and
    /// with a tile of `k` cells spoils at most `k` of the others, so the player gets one in `k + 1`.
    /// The opponent has at most the moves that fit into the cells which that leaves.
    #[inline]
    fn margin(&self, empty: B, player: usize, is_to_move: bool) -> i32 {
        if let Some(pairs) = &self.pairs {
            return pairs[player].margin(&pairs[1 - player], empty, is_to_move);
        }
        let (own, open) = (&self.shapes[player], self.shapes[1 - player].reach(empty));
        let ([size, _], [least, most]) = (self.sizes[player], self.sizes[1 - player]);
        let share = |tiles: u32| (tiles + if is_to_move { most } else { 0 }) / (most + 1);
        let (mut closed, mut rest) = (empty & !open, open);
        let (safe, whole) = (own.fill(&mut closed), own.fill(&mut rest));
        let exposed = share(whole + own.fill(&mut (closed | rest)));
        // Each takes an open cell, and those that lie all in the open are played first.
        let replies = (open.count() - exposed - share(whole) * (size - 1)) / least;
        2 * ((safe + exposed) as i32 - replies as i32 - i32::from(is_to_move))
    }

    #[inline(always)]
    fn judge(&self, empty: B, mover: usize) -> Option<bool> {
        if self.margin(empty, mover, true) >= 0 {
            return Some(true);
        }
        (self.margin(empty, 1 - mover, false) >= 0).then_some(false)
    }

    /// The tiles that fit together for the player to move and those that are safe, less the other's.
    #[inline(always)]
    fn lead(&self, empty: B, mover: usize) -> i32 {
        let moves = |player: usize| {
            let (own, open) = (&self.shapes[player], self.shapes[1 - player].reach(empty));
            (own.fill(&mut { empty }) + own.fill(&mut (empty & !open))) as i32
        };
        MOVE * (moves(mover) - moves(1 - mover))
    }

    /// Among equal moves the outer ones go first. A fixed order makes many lines of play meet.
    #[inline(always)]
    fn remoteness(&self, cells: B) -> i32 {
        cells.cells().map(|it| self.remoteness[usize::from(it)]).sum()
    }

    #[inline(always)]
    fn live(&self, empty: B) -> B {
        self.shapes[0].reach(empty) | self.shapes[1].reach(empty)
    }

    #[inline(always)]
    fn key(&self, empty: B) -> B {
        self.frames.normal([self.live(empty)])[0]
    }

    /// Whether the `mover` wins a position that is not in the table.
    fn wins(
        &self,
        [empty, key]: [B; 2],
        mover: usize,
        known: &mut Wins<B>,
        effort: &Effort<'_>,
    ) -> Result<bool, Error> {
        effort.count()?;
        let wins = self.has_winning_move(empty, mover, known, effort)?;
        known[mover].put(key, wins, effort.memory / 2);
        Ok(wins)
    }

    #[inline(always)]
    fn has_winning_move(
        &self,
        empty: B,
        mover: usize,
        known: &mut Wins<B>,
        effort: &Effort<'_>,
    ) -> Result<bool, Error> {
        let mut waiting = SmallVec::<[(i32, [B; 2]); 32]>::new();
        for tile in self.shapes[mover].within(empty) {
            match self.judge(empty ^ tile, 1 - mover) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    let key = self.key(empty ^ tile);
                    known[1 - mover].prefetch(&key);
                    waiting.push((0, [empty ^ tile, key]));
                }
            }
        }
        let mut is_won = false;
        waiting
            .retain(|it| known[1 - mover].get(&it.1[1]).inspect(|wins| is_won |= !wins).is_none());
        if is_won {
            return Ok(true);
        }
        for (cost, [next, _]) in &mut waiting {
            *cost = self.lead(*next, 1 - mover) - self.remoteness(empty ^ *next);
        }
        waiting.sort_by_key(|it| it.0);
        for &(_, next) in &waiting {
            // An earlier move may have been its mirror image.
            if !known[1 - mover]
                .get(&next[1])
                .map_or_else(|| self.wins(next, 1 - mover, known, effort), Ok)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<B: Bits> Family<B> for Partisan<B> {
    fn simplified(&self, position: &Position<B>) -> Position<B> {
        with_dead_filled(position, self.board, &self.shapes)
    }

    fn verdict(&self, position: &Position<B>) -> Option<bool> {
        self.judge(position.holding(What::EMPTY), position.status.side().index())
    }

    fn promise(&self, position: &Position<B>) -> i32 {
        let empty = position.holding(What::EMPTY) & self.board;
        self.lead(empty, position.status.side().index()) + self.remoteness(empty)
    }

    fn solve(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        let (live, mover) =
            (self.live(position.holding(What::EMPTY)), position.status.side().index());
        let most = if self.pairs.is_some() { LEAF_CELLS_OF_PAIRS } else { LEAF_CELLS };
        (live.count() <= most).then(|| {
            let (key, known) = (self.key(live), &mut scratch.partisan);
            known[mover].get(&key).map_or_else(|| self.wins([live, key], mover, known, effort), Ok)
        })
    }
}
