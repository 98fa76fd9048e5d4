//! Puzzles as a page to print. It needs no other file, and has no script.

use bestmove_analysis::Listing;
use bestmove_analysis::words::markup;

use super::Solved;

const STYLE: &str = include_str!("sheet.css");

pub(super) fn page(puzzles: &[Solved], listing: &Listing) -> String {
    let title = format!("{} puzzles", markup(listing.title));
    let figures: String =
        puzzles.iter().zip(1..).map(|(it, number)| figure(it, number, listing)).collect();
    let answer = |it: &Solved| {
        format!("<li><b>{}</b> {}</li>\n", markup(it.best_move()), markup(&it.answer(listing)))
    };
    let answers: String = puzzles.iter().map(answer).collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
<p>In each position, exactly one move wins. The answers are on the last page.</p>
<main>
{figures}</main>
<section id="answers">
<h2>Answers</h2>
<ol>
{answers}</ol>
</section>
</body>
</html>
"#
    )
}

fn figure(it: &Solved, number: usize, listing: &Listing) -> String {
    let replay = &it.puzzle.replay;
    let (diagram, sides) = match replay.diagram() {
        Some(diagram) => (diagram, listing.colours),
        None => (format!("<pre>{}</pre>", markup(&replay.picture(&[]))), listing.sides),
    };
    let side = markup(sides.map_or("The player", |sides| sides[replay.side()]));
    format!(
        "<figure>\n{diagram}\n<figcaption><b>{number}. {side} to play and win</b><br/><bdi>{}</bdi></figcaption>\n</figure>\n",
        markup(&it.game())
    )
}
