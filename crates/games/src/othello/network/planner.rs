//! Which move a proof on 8x8 tries first: the one with the best chance to reach the target, for
//! each node that its proof is likely to take.
//!
//! Most positions of a proof follow a blunder, and any move with few replies will do. So moves are
//! estimated only while one of the rest may be the best, and looked into only in a large proof.

use std::f32::consts::{LN_2, LOG2_E};
use std::hint::select_unpredictable;

use bestmove_solver_core::Score;

use super::Network;
use super::tuning::Tuning;
use crate::othello::Othello;
use crate::othello::geometry::{squares, surroundings};
use crate::othello::kernel::{Cpu, Kernel, with_kernel};

/// The discs of the player to move, and of the other.
type Discs = [u64; 2];

/// Priorities are whole numbers, in these parts of a natural logarithm.
const PARTS: f32 = 256.0;
/// A move that was looked at more closely goes before all that were passed over.
const SCRUTINY: i32 = 1 << 20;
/// The leaf solver cannot be interrupted, so it never takes more empty squares beyond its reach.
const MOST_EXTRA_EMPTIES: u32 = 3;

/// A move of the side that must reach the target.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::othello) struct Prospect {
    after: Discs,
    /// 0 until it is estimated, and then one more than the rounds of play that it was given.
    scrutiny: u32,
    lead: f32,
    size: f32,
    priority: f32,
}

struct Planner<'a, K> {
    kernel: K,
    game: &'a Othello,
    network: Network<'static>,
    tuning: &'a Tuning,
    threshold: f32,
    /// The moves of each position on the path, one list after the other.
    prospects: &'a mut Vec<Prospect>,
    /// The positions estimated.
    nodes: u64,
}

// These three are near enough, and unlike the library's they are the same on every machine.
const ONE: f32 = 1.0f32.to_bits() as f32;
const OCTAVE: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;

#[inline(always)]
fn exp(x: f32) -> f32 {
    f32::from_bits((ONE + x * LOG2_E * OCTAVE) as u32)
}

#[inline(always)]
fn ln(x: f32) -> f32 {
    (x.to_bits() as f32 - ONE) / OCTAVE * LN_2
}

#[inline(always)]
fn log_chance(log_odds: f32) -> f32 {
    let evenness = (1.0 - log_odds.abs() / 5.0).max(0.0);
    log_odds.min(0.0) - LN_2 * (evenness * evenness) * (evenness * evenness)
}

/// Midway between the least score that reaches `target` and the one below.
#[inline(always)]
fn threshold(target: Score) -> f32 {
    ((target - 1) | 1) as f32
}

/// Whether a position with so many empty squares beyond the leaf solver's reach is best left to it.
#[inline(always)]
pub(in crate::othello) fn is_lopsided(
    game: &Othello,
    ([mover, other], target): (Discs, Score),
    extra_empties: u32,
) -> bool {
    let Some(network) = game.network.filter(|_| extra_empties <= MOST_EXTRA_EMPTIES) else {
        return false;
    };
    let Tuning { lopsided: [ahead, behind], lopsided_step, .. } = *game.tuning;
    let lead = network.recall(game.cpu, mover, other) - threshold(target);
    (lead - ahead).max(-lead - behind) >= lopsided_step * (extra_empties - 1) as f32
}

/// Adds a priority for each position `after` a move, and returns how many it has estimated.
#[inline(always)]
pub(in crate::othello) fn rank(
    game: &Othello,
    (discs, target): (Discs, Score),
    after: impl Iterator<Item = Discs>,
    (prospects, priorities): (&mut Vec<Prospect>, &mut Vec<i32>),
) -> u64 {
    let Some(network) = game.network else { return 0 };
    let (tuning, threshold) = (game.tuning, threshold(target));
    with_kernel!(game.cpu, |kernel| {
        let planner = Planner { kernel, game, network, tuning, threshold, prospects, nodes: 0 };
        planner.rank(discs, after, priorities)
    })
}

impl<K: Kernel> Planner<'_, K> {
    #[inline(always)]
    fn rank(
        mut self,
        discs: Discs,
        after: impl Iterator<Item = Discs>,
        priorities: &mut Vec<i32>,
    ) -> u64 {
        self.kernel.run(
            #[inline(always)]
            move || {
                for discs in after {
                    self.add(discs);
                }
                let lead = self.estimate(discs) - self.threshold;
                if lead > self.tuning.hopeless_lead && self.prospects.len() > 1 {
                    self.choose(lead, (discs[0] | discs[1]).count_zeros());
                }
                let priority =
                    |it: Prospect| it.scrutiny as i32 * SCRUTINY + (it.priority * PARTS) as i32;
                priorities.extend(self.prospects.drain(..).map(priority));
                self.nodes
            },
        )
    }

    #[inline(always)]
    fn choose(&mut self, lead: f32, empties: u32) {
        let Tuning { empty_square, first_round, second_round, margin, narrow_margin, .. } =
            *self.tuning;
        let size = self.estimate_moves(0, lead, 0.0).size + empty_square * empties as f32;
        if size < first_round {
            return;
        }
        let mut best = self.estimate_moves(0, lead, margin);
        for (rounds, least_size, margin) in
            [(1, first_round, margin), (2, second_round, narrow_margin)]
        {
            let contends =
                |it: &&Prospect| it.scrutiny == rounds && it.priority >= best.priority - margin;
            if size < least_size || self.prospects.iter().filter(contends).count() < 2 {
                return;
            }
            best = self.look_into(0, best.priority - margin, rounds);
        }
    }

    #[inline(always)]
    fn add(&mut self, after @ [mover, other]: Discs) {
        let (count, tuning) = (|bits: u64| bits.count_ones() as f32, self.tuning);
        let replies = self.kernel.moves(mover, other);
        let size = tuning.replies * count(replies).sqrt()
            + tuning.corner_reply * count(replies & self.game.geometry.corners)
            + tuning.exposed_square * count(surroundings(other) & !(mover | other));
        self.prospects.push(Prospect { after, scrutiny: 0, lead: f32::MIN, size, priority: -size });
    }

    #[inline(always)]
    fn estimate(&mut self, [mover, other]: Discs) -> f32 {
        self.nodes += 1;
        self.network.recall(self.game.cpu, mover, other)
    }

    #[inline(always)]
    fn saving(&self, lead: f32) -> f32 {
        self.tuning.saving * lead.max(0.0).min(self.tuning.decisive_lead)
    }

    #[inline(always)]
    fn chance(&self, lead: f32) -> f32 {
        log_chance(self.tuning.odds * (lead - self.tuning.even_lead))
    }

    /// The best move of the list at `start`, whose position has this `lead`. It estimates the moves
    /// with the fewest replies first, until none of the rest can come within `margin` of the best.
    #[inline(always)]
    fn estimate_moves(&mut self, start: usize, lead: f32, margin: f32) -> Prospect {
        let hope = self.saving(lead + self.tuning.surprise) + margin;
        loop {
            // The place and the priority of the best move without an estimate, and with one.
            let mut tops = [(start, f32::MIN); 2];
            for (at, it) in self.prospects.iter().enumerate().skip(start) {
                for (top, is_estimated) in tops.iter_mut().zip([false, true]) {
                    let is_better = ((it.scrutiny > 0) == is_estimated) & (it.priority > top.1);
                    *top = select_unpredictable(is_better, (at, it.priority), *top);
                }
            }
            let [(next, promise), (best, priority)] = tops;
            if promise + hope <= priority {
                return self.prospects[best];
            }
            let Prospect { after, size, .. } = self.prospects[next];
            let lead = -self.estimate(after) - self.threshold;
            let size = size - self.saving(lead);
            let priority = self.chance(lead) - size;
            self.prospects[next] = Prospect { after, scrutiny: 1, lead, size, priority };
        }
    }

    /// Plays so many `rounds` after each move of the list at `start` that has had one fewer, and
    /// has at least this priority. It returns the best of them.
    #[inline(always)]
    fn look_into(&mut self, start: usize, least: f32, rounds: u32) -> Prospect {
        let mut best = Prospect { priority: f32::MIN, ..Prospect::default() };
        for at in start..self.prospects.len() {
            let Prospect { after, scrutiny, lead, priority, .. } = self.prospects[at];
            if scrutiny == rounds && priority >= least {
                let (size, searched) = self.against_all_replies(after, rounds);
                let lead = lead + self.tuning.trust * (searched - lead);
                let saving = self.tuning.searched_saving * lead.min(self.tuning.decisive_lead);
                let priority = self.chance(lead) + saving - size;
                self.prospects[at] = Prospect { after, scrutiny: rounds + 1, lead, size, priority };
                best = select_unpredictable(priority > best.priority, self.prospects[at], best);
            }
        }
        best
    }

    /// The size of the proof after a move, summed over its replies, and the least lead.
    fn against_all_replies(&mut self, discs: Discs, rounds: u32) -> (f32, f32) {
        self.kernel.run(
            #[inline(always)]
            move || {
                let (mut nodes, mut least, start) = (0.0, f32::MAX, self.prospects.len());
                for reply in children(self.kernel, discs) {
                    for answer in children(self.kernel, reply) {
                        self.add(answer);
                    }
                    let lead = self.estimate(reply) - self.threshold;
                    let margin = if rounds > 1 { self.tuning.narrow_margin } else { 0.0 };
                    let mut best = self.estimate_moves(start, lead, margin);
                    if rounds > 1 {
                        best = self.look_into(start, best.priority - margin, rounds - 1);
                    }
                    let lead =
                        self.prospects.drain(start..).fold(f32::MIN, |it, next| it.max(next.lead));
                    (nodes, least) = (nodes + exp(best.size), least.min(lead));
                }
                (ln(nodes), least)
            },
        )
    }
}

/// The positions after each move, or after a pass if there is none.
#[inline(always)]
fn children(kernel: impl Kernel, [mover, other]: Discs) -> impl Iterator<Item = Discs> {
    let moves = kernel.moves(mover, other);
    let (mut squares, mut pass) = (squares(moves), (moves == 0).then_some([other, mover]));
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let Some(square) = squares.next() else { return pass.take() };
            let flips = kernel.flips(mover, other, square);
            Some([other ^ flips, mover | flips | 1 << square])
        },
    )
}
