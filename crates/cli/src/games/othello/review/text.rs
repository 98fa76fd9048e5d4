//! A review, for people.

use bestmove_solver_core::Score;

use super::report::{GameReport, MoveReport, PlayerReport};
use crate::system::style::{BAD, FAINT, STRONG, UNSURE, paint};
use crate::words::count;

fn discs(number: Score) -> String {
    count(number.unsigned_abs().into(), "disc")
}

fn row([number, player, played, score, best, best_score, loss]: [&str; 7]) -> String {
    let row = format!(
        "{number:>3}  {player:2} {played:4} {score:>5}   {best:4} {best_score:>5} {loss:>5}"
    );
    row.trim_end().to_owned()
}

impl GameReport {
    /// The moves, and last what a player looks for, so that it stays on the screen.
    pub(super) fn text(&self) -> String {
        let mut lines =
            vec![paint(STRONG, row(["#", "by", "move", "score", "best", "score", "lost"]))];
        lines.extend(self.moves.iter().map(|it| self.move_row(it)));
        lines.push(String::new());
        lines.push(paint(FAINT, "Scores are final disc differences for the player who moved."));
        if self.has_estimates() {
            lines.push(paint(FAINT, "Those with ~ are estimates, and the others are proved."));
        }
        lines.push(String::new());
        lines.push(format!("Result:   {}", self.result_words()));
        lines.push(format!("Decided:  {}", self.decision_words()));
        lines.extend(
            ["Lost:", ""]
                .iter()
                .zip(&self.players)
                .map(|(label, player)| format!("{label:10}{}", self.loss_words(player))),
        );
        let source = self.source.as_ref().map_or(String::new(), |it| format!(" from {it}"));
        let moves = count(self.moves.iter().filter_map(|it| it.number).count() as u64, "move");
        lines.push(paint(FAINT, format_args!("Reviewed: {moves}{source}, {:.1} s", self.seconds)));
        lines.join("\n") + if self.source.is_some() { "\n" } else { "" }
    }

    fn has_estimates(&self) -> bool {
        self.moves.iter().any(|it| !it.exact)
    }

    fn move_row(&self, it: &MoveReport) -> String {
        let mark = if it.exact { "" } else { "~" };
        let if_lost = |text: String| if it.loss > 0 { text } else { String::new() };
        let number = it.number.map_or(String::new(), |number| number.to_string());
        let (score, loss) =
            (format!("{mark}{:+}", it.score), if_lost(format!("{mark}{}", it.loss)));
        let best_score = if_lost(format!("{mark}{:+}", it.best_score));
        let text =
            row([&number, &it.player, &it.played, &score, &it.best_move, &best_score, &loss]);
        match &self.deciding_move {
            Some(decider) if decider.number == it.number => {
                let verb = if self.result.is_some() { "decided" } else { "turned" };
                paint(BAD, format_args!("{text}  <- {verb} the game"))
            }
            _ if it.loss > 0 => paint(if it.exact { STRONG } else { UNSURE }, text),
            _ => text,
        }
    }

    pub(super) fn result_words(&self) -> String {
        match self.result {
            None => "the game is not over".to_owned(),
            Some(0) => "a draw".to_owned(),
            Some(score) => {
                format!("{} wins by {}", self.players[usize::from(score < 0)].label(), discs(score))
            }
        }
    }

    fn decision_words(&self) -> String {
        let Some(it) = &self.deciding_move else {
            return match (self.complete, self.has_estimates()) {
                (false, _) => "not known, as the review was stopped before the earlier moves",
                (true, true) => "by no one move, as far as the estimates show",
                (true, false) => "by no move: the outcome stood from the start",
            }
            .to_owned();
        };
        let outcome = |score: Score| match score {
            ..0 => format!("loses by {}", -score),
            0 => "draws".to_owned(),
            1.. => format!("wins by {score}"),
        };
        let (number, doubt) =
            (it.number.unwrap_or(0), if it.exact { "" } else { " (an estimate)" });
        let (played, best) = (outcome(it.score), outcome(it.best_score));
        let name = paint(BAD, format_args!("move {number}, {}'s {}", it.player, it.played));
        if it.best_score.signum() == it.score.signum() {
            let lost = discs(it.loss);
            return format!("{name}: about {lost}, the most as the game slipped away{doubt}");
        }
        format!("{name}: it {played}, where {} {best}{doubt}", it.best_move)
    }

    fn loss_words(&self, player: &PlayerReport) -> String {
        let exact = self
            .moves
            .iter()
            .any(|it| it.exact)
            .then(|| format!("{} proved", discs(player.exact_loss)));
        let estimated = self
            .has_estimates()
            .then(|| format!("about {} by estimate", discs(player.estimated_loss)));
        let parts: Vec<_> = exact.into_iter().chain(estimated).collect();
        format!(
            "{}: {}",
            player.label(),
            if parts.is_empty() { "not known".into() } else { parts.join(", and ") }
        )
    }
}
