//! The score through a game, as SVG.

use bestmove_analysis::review::ReviewedMove;
use bestmove_analysis::saving::Output;
use bestmove_solver_core::Score;
use plotters::prelude::*;

use super::text::{Telling, label};
use crate::text::chart::{BLUE, FONT, GREY, ORANGE, SIZE, VERMILION};

/// The move's number, and the score for side 0.
type Point = (f64, f64);

pub(super) fn save(telling: &Telling<'_>, file: &Output) -> anyhow::Result<()> {
    let mut svg = String::new();
    draw(telling, &mut svg)?;
    Ok(file.write(&svg)?)
}

/// The points before and after a move. A pass has none, nor has a move of which nothing is known.
fn step(it: &ReviewedMove) -> Option<[Point; 2]> {
    let number = it.number? as f64;
    let height = |score: Score| f64::from(if it.side == 0 { score } else { -score });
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

fn draw(telling: &Telling<'_>, svg: &mut String) -> anyhow::Result<()> {
    let report = telling.review;
    let (points, proved_from) = trace(&report.moves);
    let last = points.last().map_or(1.0, |&(number, _)| number);
    let greatest = points.iter().fold(0.0, |most, &(_, score)| score.abs().max(most));
    let step = if telling.unit.is_some() { 8.0 } else { 1.5 };
    let reach = (greatest / step).floor() * step + step;
    let [x, o] = report.players.each_ref().map(label);

    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption(format!("{x} against {o}: {}", telling.result_words()), (FONT, 22))
        .margin(14)
        .margin_right(30)
        .x_label_area_size(46)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..last, -reach..reach)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 16))
        .x_labels(last.min(12.0) as usize + 1)
        .x_desc("after move")
        .y_labels((2.0 * reach).min(11.0) as usize)
        .y_desc(format!("{} for {}, with best play", telling.scale(), report.players[0].player))
        .x_label_formatter(&|number| format!("{number:.0}"))
        .y_label_formatter(&|&score| if score == 0.0 { "0".into() } else { format!("{score:+.0}") })
        .draw()?;
    chart.draw_series(LineSeries::new([(0.0, 0.0), (last, 0.0)], GREY))?;

    if proved_from > 0 {
        let style = ORANGE.stroke_width(2);
        let estimates = points.iter().copied().take(proved_from + 1);
        chart
            .draw_series(DashedLineSeries::new(estimates, 6, 3, style))?
            .label("estimated")
            .legend(move |(x, y)| {
                EmptyElement::at((x, y))
                    + PathElement::new([(0, 0), (8, 0)], style)
                    + PathElement::new([(12, 0), (20, 0)], style)
            });
    }
    if proved_from < points.len() {
        let style = BLUE.filled().stroke_width(2);
        chart
            .draw_series(LineSeries::new(points[proved_from..].to_vec(), style).point_size(2))?
            .label("proved")
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    if let Some(it) = &report.deciding_move
        && let Some(&point) = points.iter().find(|point| Some(point.0 as usize) == it.number)
    {
        let (style, doubt) =
            (VERMILION.stroke_width(2), if it.outcome_exact { "" } else { " (estimate)" });
        chart
            .draw_series([Circle::new(point, 7, style)])?
            .label(format!("decided by move {}, {}{doubt}", point.0, it.played))
            .legend(move |(x, y)| Circle::new((x + 10, y), 6, style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .label_font((FONT, 16))
        .background_style(WHITE.mix(0.85))
        .border_style(GREY)
        .draw()?;
    Ok(page.present()?)
}
