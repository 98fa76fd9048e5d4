//! Which jobs a proof is likely to need.
//!
//! Alpha-beta on one thread tries a move only if all before it fall short. So a move's *need*, the
//! chance that it must be searched, is its position's need times the chance that they do.

use std::collections::BinaryHeap;

use bestmove_hashtable::Map;

use super::job::Task;
use super::tree::{NodeId, Tree, reaches};
use crate::engines::alphabeta::target_after;
use crate::model::{Game, POINT, Score};

/// "Does this node's value reach `target`?", and the chance that the answer is needed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub(super) node: NodeId,
    pub(super) target: Score,
    pub(super) need: f32,
}

/// A job that could be handed out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    pub(super) node: NodeId,
    pub(super) task: Task,
    pub(super) need: f32,
}

/// Below this need, a job that runs is cancelled.
const NEGLIGIBLE: f32 = 0.01;
/// No estimate is surer than this.
const CERTAINTY: f32 = 0.98;
/// The scale of an estimate's error, in steps between two scores.
const SPREAD: f32 = 1.0;
/// The factor on the need of a proof while the guess that it is to confirm is still open above it.
pub(super) const EARLY_PROOF: f32 = 0.05;

fn matters(question: &Question) -> bool {
    question.need >= NEGLIGIBLE
}

impl<G: Game> Tree<G> {
    /// The chance that a node's value reaches `target`.
    pub(super) fn chance(&self, node: NodeId, target: Score) -> f32 {
        if let Some(is_reached) = reaches(self[node].likely, target) {
            return f32::from(is_reached);
        }
        let step = self.step;
        let midway = ((target - 1).div_euclid(step) * step) as f32 + step as f32 / 2.0;
        let lead = (self[node].estimate as f32 / POINT as f32 - midway) / step as f32;
        (1.0 / (1.0 + (-lead / SPREAD).exp())).clamp(1.0 - CERTAINTY, CERTAINTY)
    }

    /// The jobs that bear on `questions`, the most needed first.
    pub(super) fn demands(&self, questions: &[Question]) -> Vec<Demand> {
        // Positive floats are ordered as their bits are. Of equal needs, the older node's is first.
        let entry = |it: Question| (it.need.to_bits(), !it.node, it.target);
        let mut open: BinaryHeap<_> =
            questions.iter().copied().filter(matters).map(entry).collect();
        let (mut seen, mut demands) = (Map::new(), Vec::new());
        while let Some((need, node, target)) = open.pop() {
            let (need, node) = (f32::from_bits(need), !node);
            if seen.insert((node, target), ()).is_some() {
                continue;
            }
            if self[node].edges.is_empty() {
                let is_guessed = reaches(self[node].likely, target).is_some();
                let task = if is_guessed { Task::Prove(target) } else { Task::Guess(target) };
                demands.push(Demand { node, task, need });
            } else {
                let moves = self.ask_moves(Question { node, target, need });
                open.extend(moves.filter(matters).map(entry));
            }
        }
        demands
    }

    /// Passes a question on to the moves that are not yet proved to fall short.
    fn ask_moves(&self, question: Question) -> impl Iterator<Item = Question> {
        let Question { node, target, need } = question;
        let mut moves = Vec::with_capacity(self[node].edges.len());
        for edge in &self[node].edges {
            if reaches(edge.across(self[edge.child].proved), target).is_none() {
                moves.push((edge, edge.across(self[edge.child].likely)));
            }
        }
        // First the move that is likely to reach the target, or else one that reached a lower one.
        let best = moves.iter().map(|(_, likely)| likely.lower).max();
        moves.sort_by_key(|(_, likely)| (likely.upper < target, Some(likely.lower) != best));

        let is_guessed = moves.first().is_some_and(|&(_, it)| reaches(it, target).is_some());
        let mut all_fall_short = 1.0f32;
        moves.into_iter().map_while(move |(edge, likely)| {
            let is_early = !is_guessed && reaches(likely, target).is_some();
            let need = Some(need * all_fall_short).filter(|&need| need > 0.0)?;
            let (node, target) = (edge.child, target_after(edge.sign, target));
            // Estimates of siblings err together, so only the best of them counts.
            let chance = self.chance(node, target);
            all_fall_short = all_fall_short.min(if edge.sign > 0 { 1.0 - chance } else { chance });
            Some(Question { node, target, need: if is_early { need * EARLY_PROOF } else { need } })
        })
    }
}
