//! Puzzles as a page to print. It needs no other file, and has no script.

use bestmove_analysis::Listing;
use bestmove_analysis::words::markup;

use super::Solved;

const STYLE: &str = include_str!("sheet.css");

#[derive(Default)]
pub(super) struct Sheet {
    figures: String,
    answers: String,
}

impl Sheet {
    pub(super) fn add(&mut self, it: &Solved, number: usize, listing: &Listing) {
        let (best_move, answer) = (markup(it.best_move()), markup(&it.answer(listing)));
        self.figures += &figure(it, number, listing);
        self.answers += &format!("<li><b>{best_move}</b> {answer}</li>\n");
    }

    pub(super) fn bytes(&self) -> usize {
        self.figures.len() + self.answers.len()
    }

    pub(super) fn page(&self, listing: &Listing) -> String {
        let (Self { figures, answers }, title) =
            (self, format!("{} puzzles", markup(&listing.title)));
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
}

fn figure(it: &Solved, number: usize, listing: &Listing) -> String {
    let replay = &it.puzzle.replay;
    let (diagram, sides) = match replay.figure(None) {
        Some(figure) => (figure.svg(), listing.colours.as_ref().or(listing.sides.as_ref())),
        None => (format!("<pre>{}</pre>", markup(&replay.picture(&[]))), listing.sides.as_ref()),
    };
    let side = markup(sides.map_or("The player", |sides| &sides[replay.side()]));
    format!(
        "<figure>\n{diagram}\n<figcaption><b>{number}. {side} to play and win</b><br/><bdi>{}</bdi></figcaption>\n</figure>\n",
        markup(&it.game())
    )
}
