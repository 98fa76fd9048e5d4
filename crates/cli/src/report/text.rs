//! A report, for people.

use std::cmp::Reverse;

use bestmove_solver_core::{Outcome, Shortfall};

use super::{Doubt, Report, Value};
use crate::system::style::{BAD, FAINT, GOOD, STRONG, UNSURE, paint};
use crate::words::{count, wrap};

impl Report {
    /// The best move, the board, the value and the line.
    pub(crate) fn text(&self) -> String {
        let mut facts = vec![format!("Value:  {}", self.verdict())];
        facts.extend(self.doubt.as_ref().map(|doubt| self.proved_so_far(doubt)));
        if !self.line.is_empty() {
            let rest = (!self.line_complete).then_some("...");
            facts.push(wrap("Line:  ", self.line.iter().map(String::as_str).chain(rest)));
        }
        let cost = format!("{}, {:.3} s", count(self.nodes, "position"), self.seconds);
        facts.push(paint(FAINT, format_args!("Method: {}, {cost}", self.method)));
        let mut parts = vec![self.headline(), self.wording.board.clone(), facts.join("\n")];
        parts.extend(self.move_table());
        parts.join("\n\n")
    }

    /// Every move's value, the best first, if they were asked for.
    pub(crate) fn move_table(&self) -> Option<String> {
        let mut moves: Vec<_> = self.moves.as_ref()?.iter().collect();
        moves.sort_by_key(|it| Reverse(it.value.rank()));
        let width = moves.iter().map(|it| it.name.len()).max()?.max("Move".len());
        let mut table = paint(STRONG, format_args!("{:width$}  Value", "Move"));
        for it in moves {
            table += &format!("\n{:width$}  {}", it.name, it.value.words(self.wording.score_unit));
        }
        Some(table)
    }

    /// The value and the best move on one line, for a position with too many moves to list.
    pub(crate) fn advice(&self) -> String {
        let value = self.value.words(self.wording.score_unit);
        let best_move = self.wording.best_move.as_deref().unwrap_or_default();
        format!("Value: {value}. One best move: {best_move}")
    }

    fn headline(&self) -> String {
        match &self.wording.best_move {
            None => paint(STRONG, "The game is over."),
            Some(words) if self.exact => format!("Best move: {}", paint(GOOD, words)),
            Some(words) => format!("Best move: {} (an estimate)", paint(UNSURE, words)),
        }
    }

    fn verdict(&self) -> String {
        let mover = self.subject.to_move.unwrap_or("the player to move");
        format!("{}, for {mover}", self.value.words(self.wording.score_unit))
    }

    fn proved_so_far(&self, doubt: &Doubt) -> String {
        let reason = match doubt.stopped_by {
            Shortfall::Cancelled => "interrupted",
            Shortfall::Deadline => "out of time (--exact goes on to a proof)",
            Shortfall::Depth => "the depth limit hides the end",
            Shortfall::Unsolved => "the database is not built",
            Shortfall::Memory => "out of memory",
            _ => "a limit came first",
        };
        let (lower, upper) = (doubt.bounds.lower, doubt.bounds.upper);
        let proved = match (self.wording.score_unit, doubt.bounds.outcome()) {
            (Some(_), _) => format!("a score from {lower:+} to {upper:+}"),
            (None, Some(outcome)) => format!("a {outcome}"),
            (None, None) => "nothing".to_owned(),
        };
        format!("Limit:  {reason}, {} ahead\nProved: {proved}", count(doubt.depth.into(), "ply"))
    }
}

impl Value {
    /// The value in a few words. `unit` is what the game's scores count.
    pub(crate) fn words(&self, unit: Option<&str>) -> String {
        let Some(outcome) = self.outcome else {
            let guess = match (self.score, unit) {
                (None, _) => "unknown".to_owned(),
                (Some(score), Some(_)) => format!("about {score:+} (an estimate)"),
                (Some(score), None) => format!("likely {} (an estimate)", Outcome::of(score)),
            };
            return paint(UNSURE, guess);
        };
        let measure = match (self.score.zip(unit), self.plies) {
            (Some((score, unit)), _) if score != 0 => {
                format!(" by {} ({score:+})", count(score.unsigned_abs().into(), unit))
            }
            (_, Some(plies)) if plies > 0 => format!(" in {}", count(plies, "ply")),
            _ => String::new(),
        };
        let style = match outcome {
            Outcome::Win => GOOD,
            Outcome::Draw => STRONG,
            Outcome::Loss => BAD,
        };
        paint(style, format_args!("{outcome}{measure}"))
    }

    /// Greater is better: the score, and then a short win or a long loss.
    fn rank(&self) -> impl Ord + use<> {
        let plies = i128::from(self.plies.unwrap_or(0));
        let haste = if self.outcome == Some(Outcome::Win) { -plies } else { plies };
        (self.outcome, self.score.unwrap_or(0), haste)
    }
}
