//! The learning curve as SVG.

use bestmove_analysis::saving::Output;
use bestmove_analysis::words::digits;
use bestmove_games::tictactoe::learner::curve::{self, Curve, Sample};

use crate::text::chart::{self, Axis, Colour, Stroke};

pub(super) fn save(curve: &Curve, file: &Output) -> anyhow::Result<()> {
    Ok(file.write(&draw(&curve.samples())?)?)
}

/// The games go by their logarithm.
fn draw(samples: &[Sample]) -> anyhow::Result<String> {
    let place = |games: u64| (games as f64).log10();
    let first = place(samples.first().map_or(1, |sample| sample.games.min(10)));
    let last = place(samples.last().map_or(0, |sample| sample.games).max(100));
    let level = |name: &str, share: f64, colour| {
        let percent = share * 100.0;
        let points = vec![(first, percent), (last, percent)];
        (Some(format!("{name}: {percent:.2}%")), points, colour, Stroke::Solid(0))
    };
    let trace = |name: &str, share: fn(&Sample) -> f64, colour, dot| {
        let points = samples.iter().map(|it| (place(it.games), share(it) * 100.0)).collect();
        (Some(name.to_owned()), points, colour, Stroke::Solid(dot))
    };
    let series = vec![
        level("ceiling for any O", curve::ceiling(), Colour::Green),
        trace("learner, since the dot before", |it| it.in_stretch, Colour::Blue, 3),
        trace("learner, all games so far", |it| it.overall, Colour::Orange, 0),
        level("random O", curve::random_level(), Colour::Grey),
    ];
    let games = Axis {
        title: "games played".into(),
        range: first..last,
        marks: (last.floor() - first.ceil()) as usize + 1,
        label: |&place| digits(10_f64.powf(place).round() as u64),
    };
    let wins = Axis {
        title: String::new(),
        range: 0.0..100.0,
        marks: 11,
        label: |it| format!("{it:.0}%"),
    };
    chart::svg(
        "Tic-tac-toe: the learner's wins as O against a random X",
        [games, wins],
        series,
        false,
    )
}
