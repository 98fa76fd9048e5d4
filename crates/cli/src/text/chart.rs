//! Line charts, as SVG.

use std::ops::Range;

use plotters::prelude::*;

const SIZE: (u32, u32) = (800, 480);
const FONT: &str = "sans-serif";

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Colour {
    Blue = 0x0072B2,
    Orange = 0xE69F00,
    Green = 0x009E73,
    Vermilion = 0xD55E00,
    Grey = 0x6E6E6E,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug)]
pub enum Stroke {
    /// As a line, with a dot of this radius on each point.
    Solid(u32),
    /// As a broken line.
    Dashed,
    /// As a ring round each point.
    Rings,
}

/// Points, and their name in the legend if they have one.
pub type Series = (Option<String>, Vec<(f64, f64)>, Colour, Stroke);

/// One direction of a chart.
#[derive(Debug)]
pub struct Axis {
    /// What it measures.
    pub title: String,
    /// The values that it spans.
    pub range: Range<f64>,
    /// The most marks on it.
    pub marks: usize,
    /// The text at a mark.
    pub label: fn(&f64) -> String,
}

/// The chart, with its legend at the top left or else at the bottom right.
pub fn svg(
    caption: &str,
    [x, y]: [Axis; 2],
    series: Vec<Series>,
    is_legend_on_top: bool,
) -> anyhow::Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption(caption, (FONT, 22))
        .margin(14)
        .margin_right(40)
        .x_label_area_size(46)
        .y_label_area_size(60)
        .build_cartesian_2d(x.range, y.range)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1)).label_style((FONT, 16));
    mesh.x_desc(x.title).x_labels(x.marks).x_label_formatter(&x.label);
    mesh.y_desc(y.title).y_labels(y.marks).y_label_formatter(&y.label).draw()?;

    for (name, points, colour, stroke) in series {
        let [_, red, green, blue] = (colour as u32).to_be_bytes();
        let style = RGBColor(red, green, blue).stroke_width(if name.is_some() { 2 } else { 1 });
        let drawn = match stroke {
            Stroke::Solid(radius) => chart.draw_series(
                LineSeries::new(points, ShapeStyle { filled: true, ..style }).point_size(radius),
            ),
            Stroke::Dashed => chart.draw_series(DashedLineSeries::new(points, 6, 3, style)),
            Stroke::Rings => chart.draw_series(points.iter().map(|&it| Circle::new(it, 7, style))),
        }?;
        let Some(name) = name else { continue };
        let dash = move |from, to| PathElement::new([(from, 0), (to, 0)], style);
        match stroke {
            Stroke::Rings => drawn.legend(move |(x, y)| Circle::new((x + 10, y), 6, style)),
            Stroke::Dashed => {
                drawn.legend(move |at| EmptyElement::at(at) + dash(0, 8) + dash(12, 20))
            }
            Stroke::Solid(_) => {
                drawn.legend(move |at| EmptyElement::at(at) + dash(0, 10) + dash(10, 20))
            }
        }
        .label(name);
    }
    let corner = match is_legend_on_top {
        true => SeriesLabelPosition::UpperLeft,
        false => SeriesLabelPosition::LowerRight,
    };
    let mut legend = chart.configure_series_labels();
    legend.position(corner).label_font((FONT, 16)).background_style(WHITE.mix(0.85));
    legend.border_style(BLACK.mix(0.6)).draw()?;
    page.present()?;
    drop((chart, page));
    Ok(svg)
}
