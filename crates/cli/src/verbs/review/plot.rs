//! The score through a game, as SVG.

use bestmove_analysis::review::ReviewedMove;
use bestmove_analysis::saving::Output;
use bestmove_solver_core::Score;

use super::text::{Telling, label};
use crate::text::chart::{self, Axis, Colour, Stroke};

/// The move's number, and the score for side 0.
type Point = (f64, f64);

pub(super) fn save(telling: &Telling<'_>, file: &Output) -> anyhow::Result<()> {
    Ok(file.write(&draw(telling)?)?)
}

/// The points before and after a move. A pass has none, nor has a move of which nothing is known.
fn step(it: &ReviewedMove) -> Option<[Point; 2]> {
    let number = it.number? as f64;
    let height = |score: Score| f64::from(it.side.orient(score));
    Some([(number - 1.0, height(it.best_score?)), (number, height(it.score?))])
}

/// The score at the start and after each move, and where its proved part begins.
fn trace(moves: &[ReviewedMove]) -> (Vec<Point>, usize) {
    let steps: Vec<_> = moves.iter().filter_map(|it| Some((step(it)?, it.exact))).collect();
    let before_each = steps.iter().map(|([before, _], _)| *before);
    let points: Vec<_> = before_each.chain(steps.last().map(|([_, after], _)| *after)).collect();
    let proved = steps.iter().rev().take_while(|(_, is_exact)| *is_exact).count();
    let proved_from = if proved == 0 { points.len() } else { steps.len() - proved };
    (points, proved_from)
}

fn draw(telling: &Telling<'_>) -> anyhow::Result<String> {
    let report = telling.review;
    let (points, proved_from) = trace(&report.moves);
    let last = points.last().map_or(1.0, |&(number, _)| number);
    let greatest = points.iter().fold(0.0, |most, &(_, score)| score.abs().max(most));
    let step = if telling.unit.is_some() { 8.0 } else { 1.5 };
    let reach = (greatest / step).floor() * step + step;
    let [x, o] = report.players.each_ref().map(label);

    let mut series = vec![(None, vec![(0.0, 0.0), (last, 0.0)], Colour::Grey, Stroke::Solid(0))];
    if proved_from > 0 {
        let estimates = points.iter().copied().take(proved_from + 1).collect();
        series.push((Some("estimated".into()), estimates, Colour::Orange, Stroke::Dashed));
    }
    if proved_from < points.len() {
        let proved = points[proved_from..].to_vec();
        series.push((Some("proved".into()), proved, Colour::Blue, Stroke::Solid(2)));
    }
    if let Some(it) = &report.deciding_move
        && let Some(&point) = points.iter().find(|point| Some(point.0 as usize) == it.number)
    {
        let doubt = if it.outcome_exact { "" } else { " (estimate)" };
        let name = format!("decided by move {}, {}{doubt}", point.0, it.played);
        series.push((Some(name), vec![point], Colour::Vermilion, Stroke::Rings));
    }
    let moves = Axis {
        title: "after move".into(),
        range: 0.0..last,
        marks: last.min(12.0) as usize + 1,
        label: |number| format!("{number:.0}"),
    };
    let scores = Axis {
        title: format!("{} for {}, with best play", telling.scale(), report.players[0].player),
        range: -reach..reach,
        marks: (2.0 * reach).min(11.0) as usize,
        label: |&score| if score == 0.0 { "0".into() } else { format!("{score:+.0}") },
    };
    chart::svg(
        &format!("{x} against {o}: {}", telling.result_words()),
        [moves, scores],
        series,
        true,
    )
}
