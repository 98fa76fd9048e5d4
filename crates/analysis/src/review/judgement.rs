//! What the searches find of each move, and which move decided the game.

use bestmove_solver_core::Score;

/// A game, move by move.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings<M> {
    /// The moves in the order of play. A review goes backwards, so one that was cancelled lacks the
    /// first.
    pub moves: Vec<Judgement<M>>,
    /// Whether every move is there.
    pub is_complete: bool,
}

/// One move beside the best. Scores are for the player who moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement<M> {
    /// How many moves came before it.
    pub ply: usize,
    /// Whether the player who made the first move made this one.
    pub is_by_first: bool,
    /// The move.
    pub played: M,
    /// The score after it.
    pub played_score: Score,
    /// The best move. It is the one played, if none is known to be better.
    pub best: M,
    /// The score after that, never below `played_score`.
    pub best_score: Score,
    /// Whether the position before it was lost: by a proof, or clearly by an estimate.
    pub was_lost: bool,
    /// What the scores rest on.
    pub basis: Basis,
    /// `played_score` before rounding, if it is an estimate.
    pub estimate: Option<f32>,
    /// The same for `best_score`.
    pub best_estimate: Option<f32>,
}

/// What two scores rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The search had no opinion, and both scores are 0.
    Nothing,
    /// They are rounded estimates.
    Estimate,
    /// They are rounded estimates, but their signs are proved.
    Outcomes,
    /// They are proved.
    Proof,
}

impl<M> Judgement<M> {
    /// What the move gave away.
    pub fn loss(&self) -> Score {
        self.best_score - self.played_score
    }

    /// The sign of the score after it, for the player who made the first move.
    fn outcome_for_first(&self) -> Score {
        self.played_score.signum() * if self.is_by_first { 1 } else { -1 }
    }

    /// Whether it threw away a win or a draw.
    fn changes_outcome(&self) -> bool {
        self.best_score.signum() != self.played_score.signum()
    }
}

impl<M> Findings<M> {
    /// The last move that threw away a win or a draw, after which the outcome never changed.
    ///
    /// Estimates also drift between moves. Where a proved outcome slipped away like that, it is the
    /// loser's costliest estimated move in a position that was not yet lost. It is `None` if no move is to
    /// blame, or if a cancelled review did not come to it.
    pub fn deciding_move(&self) -> Option<&Judgement<M>> {
        // An estimate cannot tell a draw from a narrow win, so only a proof charges a move with one.
        self.suspect().filter(|it| it.played_score != 0 || it.basis != Basis::Estimate)
    }

    /// The move that seems to have decided the game.
    pub(super) fn suspect(&self) -> Option<&Judgement<M>> {
        let last = self.moves.last()?;
        let backwards = || self.moves.iter().rev();
        let is_proved = |it: &&Judgement<M>| it.basis == Basis::Proof;
        // Players may go on after a third repetition, and then that draw decided nothing.
        let lasts = |it: &Judgement<M>| it.outcome_for_first() == last.outcome_for_first();
        let proved = backwards().take_while(is_proved).find(|it| it.changes_outcome() && lasts(it));
        if proved.is_some() || !self.is_complete {
            return proved;
        }
        if last.played_score == 0 {
            return backwards().find(|it| it.changes_outcome() && it.played_score == 0);
        }
        let first_lost = last.is_by_first == (last.played_score < 0);
        let own: Vec<_> = self.moves.iter().filter(|it| it.is_by_first == first_lost).collect();
        let since_level = &own[own.iter().rposition(|it| it.best_score >= 0).unwrap_or(0)..];
        let slips = since_level.iter().rev().filter(|it| !it.was_lost);
        let slips = slips.filter(|it| it.basis == Basis::Estimate && it.loss() > 0);
        let had_more = |it: &Judgement<M>| it.best_score > 0 || it.basis != Basis::Estimate;
        let first = since_level.first();
        let first = first.filter(|it| it.played_score < 0 && it.changes_outcome() && had_more(it));
        first.or(slips.max_by_key(|it| it.loss()).filter(|_| is_proved(&last))).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deciding_move_is_the_last_to_change_the_outcome() {
        // Pairs of the best and the played score, for each side in turn. Estimates are good to 2.
        let decider = |exact_from: usize, scores: &[(Score, Score)]| {
            let judgement =
                |(ply, &(best_score, played_score)): (usize, &(Score, Score))| Judgement {
                    ply,
                    is_by_first: ply % 2 == 0,
                    played: (),
                    played_score,
                    best: (),
                    best_score,
                    was_lost: best_score < if ply < exact_from { -2 } else { 0 },
                    basis: if ply < exact_from { Basis::Estimate } else { Basis::Proof },
                    estimate: None,
                    best_estimate: None,
                };
            let moves = scores.iter().enumerate().map(judgement).collect();
            Findings { moves, is_complete: true }.deciding_move().map(|it| it.ply)
        };
        assert_eq!(decider(0, &[(2, -2), (2, -4), (4, 2), (-2, -30)]), Some(1));
        assert_eq!(decider(0, &[(2, 0), (0, 0), (0, -2), (2, 2)]), Some(2));
        assert_eq!(decider(0, &[(2, 0), (0, 0)]), Some(0));
        assert_eq!(decider(1, &[(4, 0), (0, 0)]), None);
        assert_eq!(decider(0, &[(-2, -8), (8, 2)]), None);
        assert_eq!(decider(9, &[(4, 4), (-1, -3)]), None);
        assert_eq!(decider(3, &[(1, -1), (1, 1), (-1, -9), (8, 8)]), Some(0));
        let drift = [(9, 1), (1, 1), (0, 0), (1, 1), (-1, -4), (6, 6), (-6, -20)];
        assert_eq!(decider(5, &drift), Some(4));
    }
}
