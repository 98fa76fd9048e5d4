//! The learning curve as SVG.

use bestmove_analysis::learner::curve::{self, Curve, Sample};
use bestmove_analysis::saving::Output;
use indicatif::HumanCount;
use plotters::prelude::*;

use crate::text::chart::{BLUE, FONT, GREEN, GREY, ORANGE, SIZE};

pub(super) fn save(curve: &Curve, file: &Output) -> anyhow::Result<()> {
    let mut svg = String::new();
    draw(&curve.samples(), &mut svg)?;
    Ok(file.write(&svg)?)
}

fn draw(samples: &[Sample], svg: &mut String) -> anyhow::Result<()> {
    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let first = samples.first().map_or(1, |sample| sample.games.min(10)) as f64;
    let last = samples.last().map_or(0, |sample| sample.games).max(100) as f64;
    let mut chart = ChartBuilder::on(&page)
        .caption("Tic-tac-toe: the learner's wins as O against a random X", (FONT, 22))
        .margin(14)
        .margin_right(40)
        .x_label_area_size(46)
        .y_label_area_size(56)
        .build_cartesian_2d((first..last).log_scale(), 0.0..100.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 16))
        .x_desc("games played")
        .x_label_formatter(&|&games| HumanCount(games.round() as u64).to_string())
        .y_label_formatter(&|percent| format!("{percent:.0}%"))
        .draw()?;

    let level = |name: &str, share: f64| {
        let percent = share * 100.0;
        (format!("{name}: {percent:.2}%"), vec![(first, percent), (last, percent)])
    };
    let trace = |name: &str, share: fn(&Sample) -> f64| {
        let point = |sample: &Sample| (sample.games as f64, share(sample) * 100.0);
        (name.to_owned(), samples.iter().map(point).collect())
    };
    for ((name, points), colour, dot_size) in [
        (level("ceiling for any O", curve::ceiling()), GREEN, 0),
        (trace("learner, since the dot before", |sample| sample.in_stretch), BLUE, 3),
        (trace("learner, all games so far", |sample| sample.overall), ORANGE, 0),
        (level("random O", curve::random_level()), GREY, 0),
    ] {
        let style = colour.filled().stroke_width(2);
        chart
            .draw_series(LineSeries::new(points, style).point_size(dot_size))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font((FONT, 16))
        .background_style(WHITE)
        .border_style(GREY)
        .draw()?;
    Ok(page.present()?)
}
