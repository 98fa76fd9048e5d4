//! A review, for people.

use bestmove_analysis::review::{Player, Review, ReviewedMove};
use bestmove_analysis::words::{chance, count};
use bestmove_solver_core::{Outcome, Score};

use crate::system::output::printable;
use crate::system::style::{BAD, FAINT, STRONG, UNSURE, paint};

/// A review, and what its game's scores count.
pub(super) struct Telling<'a> {
    pub(super) review: &'a Review,
    pub(super) unit: Option<&'a str>,
}

/// `X`, or `X (name)`.
pub(super) fn label(player: &Player) -> String {
    match &player.name {
        Some(name) => format!("{} ({})", player.player, printable(name)),
        None => player.player.to_owned(),
    }
}

fn doubt(it: &ReviewedMove) -> &'static str {
    if it.outcome_exact { "" } else { " (an estimate)" }
}

/// The chances to win after a move and after the best one, where only those are known.
fn chances(it: &ReviewedMove, unit: Option<&str>) -> Option<[String; 2]> {
    let words = |estimate: f32| {
        chance(estimate).unwrap_or(format!("{}%", 50 + 50 * estimate.signum() as i32))
    };
    let estimates = [it.estimate?, it.best_estimate?];
    let are_chances = estimates.iter().all(|it| it.abs() <= 1.0);
    (unit.is_none() && !it.outcome_exact && are_chances).then(|| estimates.map(words))
}

/// What a move does beside the best: `loses by 2, where c3 wins by 4`.
pub(super) fn comparison(it: &ReviewedMove, unit: Option<&str>) -> String {
    if let Some([played, best]) = chances(it, unit) {
        return format!(
            "has a chance of {played} to win, where {} has {best}{}",
            it.best_move,
            doubt(it)
        );
    }
    // Where only the outcomes are proved, the margins are left out.
    let has_margins = unit.is_some() && it.exact == it.outcome_exact;
    let outcome = |score: Option<Score>| {
        let score = score.unwrap_or_default();
        let by = if has_margins { format!(" by {}", score.abs()) } else { String::new() };
        match score {
            ..0 => format!("loses{by}"),
            0 => "draws".to_owned(),
            1.. => format!("wins{by}"),
        }
    };
    let (played, best) = (outcome(it.score), outcome(it.best_score));
    if played != best {
        return format!("{played}, where {} {best}{}", it.best_move, doubt(it));
    }
    let lost = count(it.loss.unsigned_abs().into(), unit.unwrap_or("point"));
    let cost = if it.exact { lost } else { format!("about {lost} (an estimate)") };
    format!("{played}, as {} does, but gives away {cost}", it.best_move)
}

impl Telling<'_> {
    /// The moves, and last what a player looks for, so that it stays on the screen.
    pub(super) fn text(&self, source: Option<String>) -> String {
        let Review { moves, players, seconds, .. } = self.review;
        let mut lines =
            vec![paint(STRONG, self.row(["#", "by", "move", "score", "best", "score", "lost"]))];
        lines.extend(moves.iter().map(|it| self.move_row(it)));
        lines.push(String::new());
        lines.push(paint(
            FAINT,
            format_args!("Scores are {}s for the player who moved.", self.scale()),
        ));
        if self.has_estimates() {
            let unknown = moves.iter().any(|it| it.score.is_none()).then_some(" ? is not known.");
            let legend = "Those with ~ are estimates, and the others are proved.";
            lines.push(paint(FAINT, format_args!("{legend}{}", unknown.unwrap_or_default())));
        }
        lines.push(String::new());
        lines.push(format!("Result:   {}", self.result_words()));
        lines.push(format!("Decided:  {}", self.decision_words()));
        lines.extend(self.findings());
        let losses = ["Lost:", ""].iter().zip(players);
        lines
            .extend(losses.map(|(label, player)| format!("{label:10}{}", self.loss_words(player))));
        let from = source.as_ref().map_or(String::new(), |it| format!(" from {it}"));
        let moves = count(moves.iter().filter_map(|it| it.number).count() as u64, "move");
        lines.push(paint(FAINT, format_args!("Reviewed: {moves}{from}, {seconds:.1} s")));
        lines.join("\n") + if source.is_some() { "\n" } else { "" }
    }

    /// What a score is.
    pub(super) fn scale(&self) -> String {
        self.unit.map_or("result".to_owned(), |unit| format!("final {unit} difference"))
    }

    /// So much of the score. Without a unit, a win is one point above a draw.
    fn amount(&self, score: Score) -> String {
        count(score.unsigned_abs().into(), self.unit.unwrap_or("point"))
    }

    fn has_estimates(&self) -> bool {
        self.review.moves.iter().any(|it| !it.exact)
    }

    fn row(&self, [number, player, played, score, best, best_score, loss]: [&str; 7]) -> String {
        let Review { moves, players, .. } = self.review;
        let name = players.iter().map(|it| it.player.len()).fold(2, usize::max);
        let mv = moves.iter().map(|it| it.played.len().max(it.best_move.len())).fold(4, usize::max);
        let row = format!(
            "{number:>3}  {player:name$} {played:mv$} {score:>5}   {best:mv$} {best_score:>5} {loss:>5}"
        );
        row.trim_end().to_owned()
    }

    fn move_row(&self, it: &ReviewedMove) -> String {
        let mark = if it.exact { "" } else { "~" };
        let words = |score: Option<Score>| match (score, self.unit) {
            (None, _) => "?".to_owned(),
            (Some(score), Some(_)) => format!("{mark}{score:+}"),
            (Some(score), None) if it.outcome_exact => Outcome::of(score).to_string(),
            (Some(score), None) => format!("~{}", Outcome::of(score)),
        };
        let if_lost = |text: String| if it.loss > 0 { text } else { String::new() };
        let number = it.number.map_or(String::new(), |number| number.to_string());
        let [score, best_score] = match chances(it, self.unit) {
            Some(chances) => chances.map(|chance| format!("~{chance}")),
            None => [it.score, it.best_score].map(words),
        };
        let best_score = if_lost(best_score);
        let loss = if_lost(format!("{mark}{}", it.loss));
        let text =
            self.row([&number, &it.player, &it.played, &score, &it.best_move, &best_score, &loss]);
        match &self.review.deciding_move {
            Some(decider) if decider.ply == it.ply => {
                let verb = if self.review.result.is_some() { "decided" } else { "turned" };
                paint(BAD, format_args!("{text}  <- {verb} the game"))
            }
            _ if it.loss > 0 => paint(if it.exact { STRONG } else { UNSURE }, text),
            _ => text,
        }
    }

    pub(super) fn result_words(&self) -> String {
        match self.review.result {
            None => "the game is not over".to_owned(),
            Some(0) => "a draw".to_owned(),
            Some(score) => {
                let margin = self.unit.map(|_| format!(" by {}", self.amount(score)));
                let winner = label(&self.review.players[usize::from(score < 0)]);
                format!("{winner} wins{}", margin.unwrap_or_default())
            }
        }
    }

    fn decision_words(&self) -> String {
        let Some(it) = &self.review.deciding_move else {
            return match (self.review.complete, self.has_estimates()) {
                (false, _) => "not known, as the review was stopped before the earlier moves",
                (true, true) => "by no one move, as far as the estimates show",
                (true, false) if self.review.moves.first().is_some_and(|it| it.ply > 0) => {
                    "before the moves that were reviewed"
                }
                (true, false) => "by no move: the outcome stood from the start",
            }
            .to_owned();
        };
        let number = it.number.map_or("a pass".to_owned(), |number| format!("move {number}"));
        let name = paint(BAD, format_args!("{number}, {}'s {}", it.player, it.played));
        // An estimate cannot tell a draw from a narrow win or loss.
        let was_level = it.best_score == Some(0) && !it.outcome_exact;
        let has_slipped =
            was_level || it.best_score.map(Score::signum) == it.score.map(Score::signum);
        if has_slipped && chances(it, self.unit).is_none() {
            let lost = self.amount(it.loss);
            return format!("{name}: about {lost}, the most as the game slipped away{}", doubt(it));
        }
        format!("{name}: it {}", comparison(it, self.unit))
    }

    /// The wins that were missed, and the moves that lack a proof.
    fn findings(&self) -> Vec<String> {
        let Review { moves, missed_wins, advice, .. } = self.review;
        let missed =
            moves.iter().filter(|it| it.number.is_some_and(|number| missed_wins.contains(&number)));
        let words = |(it, index): (&ReviewedMove, usize)| {
            let (label, number) =
                (if index == 0 { "Missed:" } else { "" }, it.number.unwrap_or_default());
            format!(
                "{label:10}move {number}, {}'s {}: it {}",
                it.player,
                it.played,
                comparison(it, self.unit)
            )
        };
        let mut lines: Vec<_> = missed.zip(0..).map(words).collect();
        if let Some(advice) = advice {
            let unproved: Vec<_> =
                moves.iter().filter(|it| !it.outcome_exact).filter_map(|it| it.number).collect();
            let run = |run: &[usize]| match run {
                [first, .., last] => format!("{first} to {last}"),
                _ => run[0].to_string(),
            };
            let runs: Vec<_> = unproved.chunk_by(|a, b| a + 1 == *b).map(run).collect();
            let noun = if unproved.len() == 1 { "move" } else { "moves" };
            lines.push(format!("Unproved: {noun} {}; {}", runs.join(", "), printable(advice)));
        }
        lines
    }

    fn loss_words(&self, player: &Player) -> String {
        let has_proofs = self.review.moves.iter().any(|it| it.exact);
        let exact = has_proofs.then(|| format!("{} proved", self.amount(player.exact_loss)));
        let estimated = format!("about {} by estimate", self.amount(player.estimated_loss));
        let parts: Vec<_> =
            exact.into_iter().chain(self.has_estimates().then_some(estimated)).collect();
        let loss = if parts.is_empty() { "not known".into() } else { parts.join(", and ") };
        format!("{}: {loss}", label(player))
    }
}
