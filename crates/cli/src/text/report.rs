//! A report, for people.

use std::cmp::Reverse;

use bestmove_analysis::report::{Doubt, Report, Value};
use bestmove_analysis::words::{chance, count};
use bestmove_analysis::{Listing, Replay};
use bestmove_solver_core::hints::Estimate;
use bestmove_solver_core::query::Shortfall;
use bestmove_solver_core::{Bounds, Outcome};

use super::picture;
use super::table::wrap;
use crate::system::style::{BAD, FAINT, GOOD, STRONG, UNSURE, paint};

/// The best move, the board, the value and the line. `replay` is the game that was asked about.
pub(crate) fn text(report: &Report, listing: &Listing, replay: &dyn Replay) -> String {
    let (unit, best_move) = (listing.unit(), report.best_move.as_deref());
    let headline = match best_move.map(|mv| replay.describe_move(mv)) {
        None => paint(STRONG, "The game is over."),
        Some(words) if report.progress_unproved => {
            let doubt = "it keeps the win, but is not proved to bring it nearer";
            format!("Best move: {} ({doubt})", paint(UNSURE, words))
        }
        Some(words) if report.exact => format!("Best move: {}", paint(GOOD, words)),
        Some(words) => format!("Best move: {} (an estimate)", paint(UNSURE, words)),
    };
    let mover = listing.sides.as_ref().map_or("the player to move", |names| &names[replay.side()]);
    let mut facts = vec![format!("Value:  {}, for {mover}", value_words(&report.value, unit))];
    facts.extend(report.doubt.as_ref().map(|doubt| proved_so_far(doubt, unit)));
    if !report.line.is_empty() {
        let rest = (!report.line_complete).then_some("...");
        facts.push(wrap("Line:  ", report.line.iter().map(String::as_str).chain(rest)));
    }
    let cost = format!("{}, {:.3} s", count(report.nodes, "position"), report.seconds);
    facts.push(paint(FAINT, format_args!("Method: {}, {cost}", report.method)));
    let board = picture::draw(listing, replay, best_move.as_slice());
    let mut parts = vec![headline, board, facts.join("\n")];
    parts.extend(move_table(report, unit));
    parts.join("\n\n")
}

/// Every move's value, the best first, if they were asked for.
pub(crate) fn move_table(report: &Report, unit: Option<&str>) -> Option<String> {
    let mut moves: Vec<_> = report.moves.as_ref()?.iter().collect();
    moves.sort_by_key(|it| Reverse(rank(&it.value)));
    let width = moves.iter().map(|it| it.name.len()).max()?.max("Move".len());
    let mut table = paint(STRONG, format_args!("{:width$}  Value", "Move"));
    for it in moves {
        table += &format!("\n{:width$}  {}", it.name, value_words(&it.value, unit));
    }
    Some(table)
}

fn proved_so_far(doubt: &Doubt, unit: Option<&str>) -> String {
    let reason = match doubt.stopped_by {
        Shortfall::Cancelled => "interrupted",
        Shortfall::Deadline => "out of time (--exact goes on to a proof)",
        Shortfall::Depth => "the depth limit hides the end",
        Shortfall::Unsolved => "the database is not built",
        Shortfall::Memory => "out of memory",
        _ => "a limit came first",
    };
    let (lower, upper) = (doubt.bounds.lower, doubt.bounds.upper);
    let proved = match (unit.filter(|_| doubt.bounds != Bounds::ANY), doubt.bounds.outcome()) {
        (Some(_), _) => format!("a score from {lower:+} to {upper:+}"),
        (None, Some(outcome)) => format!("a {outcome}"),
        (None, None) => "nothing".to_owned(),
    };
    let effort = match doubt.playouts {
        Some(playouts) => format!("after {}", count(playouts, "playout")),
        None => format!("{} ahead", count(doubt.depth.into(), "ply")),
    };
    format!("Limit:  {reason}, {effort}\nProved: {proved}")
}

/// A value in a few words. `unit` is what the game's scores count.
pub(crate) fn value_words(value: &Value, unit: Option<&str>) -> String {
    let Some(outcome) = value.outcome else {
        let guess = match (value.score, unit) {
            (None, _) => "unknown".to_owned(),
            (Some(score), Some(_)) => format!("about {score:+} (an estimate)"),
            _ if let Some(chance) = value.estimate.and_then(chance) => {
                format!("{chance} chance to win (an estimate)")
            }
            (Some(score), None) => format!("likely {} (an estimate)", Outcome::of(score)),
        };
        return paint(UNSURE, guess);
    };
    let measure = match (value.score.zip(unit), value.plies) {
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
fn rank(value: &Value) -> impl Ord + use<> {
    let plies = i128::from(value.plies.unwrap_or(0));
    let haste = if value.outcome == Some(Outcome::Win) { -plies } else { plies };
    (value.outcome, value.score.unwrap_or(0), value.estimate.map(Estimate::new), haste)
}

/// What is known of a score so far, to follow other words of progress.
pub(crate) fn score_so_far(estimate: Option<Estimate>, bounds: Option<Bounds>) -> String {
    let likely = estimate.map(|it| format!(", likely {:+}", it.points().round() as i32));
    let bounds = bounds.filter(|&bounds| bounds != Bounds::ANY);
    let proved = bounds.map(|it| format!(", proved from {:+} to {:+}", it.lower, it.upper));
    likely.into_iter().chain(proved).collect()
}
