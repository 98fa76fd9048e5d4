//! What the playouts learn from those before them, about moves wherever they are made.

use super::kinds::{Kind, UNKNOWN};
use super::tree::Results;
use crate::model::{Score, Side};

/// For each side, something about each kind of move.
type ByKind<T> = [[T; 256]; 2];

pub(super) struct Habits {
    /// The moves of this round, in the tree and after it.
    trail: Vec<(Side, Kind)>,
    /// The reply to a move that won last time, unless it has lost since (last good reply).
    replies: ByKind<Kind>,
    /// Of all rounds in which the move was made (move-average sampling).
    results: ByKind<Results>,
}

impl Habits {
    pub(super) fn new() -> Self {
        Self {
            trail: Vec::new(),
            replies: [[UNKNOWN; 256]; 2],
            results: [[Results::default(); 256]; 2],
        }
    }

    #[inline]
    pub(super) fn note_move(&mut self, mover: Side, kind: Kind) {
        self.trail.push((mover, kind));
    }

    /// The last good reply to the latest move.
    #[inline]
    pub(super) fn reply(&self, mover: Side) -> Kind {
        self.trail.last().map_or(UNKNOWN, |&(_, last)| self.replies[mover][usize::from(last)])
    }

    /// How well such a move has done.
    #[inline]
    pub(super) fn merit(&self, mover: Side, kind: Kind) -> f32 {
        self.results[mover][usize::from(kind)].mean
    }

    /// Learns from the root's `score`, and begins a new trail.
    pub(super) fn end_round(&mut self, score: Score) {
        let mut last = UNKNOWN;
        for (mover, kind) in self.trail.drain(..) {
            let (own, reply) = (mover.orient(score), &mut self.replies[mover][usize::from(last)]);
            if own > 0 && last != UNKNOWN {
                *reply = kind;
            } else if own < 0 && *reply == kind {
                *reply = UNKNOWN;
            }
            self.results[mover][usize::from(kind)].add(own.signum() as f32);
            last = kind;
        }
    }
}
