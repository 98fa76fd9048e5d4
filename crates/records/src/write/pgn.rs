//! A sheet as PGN.

use std::fmt::Write;

use bestmove_solver_core::{NotationError, Side};

use super::{Lines, Links, Sheet, WIDTH, printable, unwritable};
use crate::ending::{Colour, is_score};
use crate::movetext;
use crate::record::Cause;

pub(super) fn write(sheet: &Sheet, text: &mut String) -> Result<(), NotationError> {
    let Sheet { heading, style, .. } = sheet;
    let (first, result) = (style.first_colour.unwrap_or(Colour::White), sheet.result());
    let [black, white] = sheet.black_and_white(first);
    let size = style.size.map(|(rows, columns)| format!("{rows}x{columns}"));
    let start = style.fen.as_deref().or(sheet.position.as_deref());
    // PGN asks for the first seven, known or not.
    let tags = [
        ("Event", heading.event.as_deref().or(Some("?"))),
        ("Site", Some("?")),
        ("Date", Some("????.??.??")),
        ("Round", Some("?")),
        ("White", white.or(Some("?"))),
        ("Black", black.or(Some("?"))),
        ("Result", Some(&result)),
        ("Variant", Some(&sheet.game)),
        ("RuleOptions", sheet.options.as_deref()),
        ("Size", size.as_deref()),
        ("Rules", (heading.dealt > 0).then_some("XOT")),
        ("SetUp", start.map(|_| "1")),
        ("FEN", start),
        ("Title", heading.name.as_deref()),
        ("Termination", termination(sheet, first)),
    ];
    for (name, value) in tags {
        let Some(value) = value else { continue };
        text.extend(["[", name, " \""]);
        for symbol in value.chars().map(printable) {
            text.extend(matches!(symbol, '"' | '\\').then_some('\\'));
            text.push(symbol);
        }
        text.push_str("\"]\n");
    }
    text.push('\n');
    let mut lines = Lines::new(text);
    heading.comment.iter().for_each(|it| comment(it, &mut lines));
    moves(sheet, &mut lines)?;
    lines.part(" ");
    text.extend([&result, "\n\n"]);
    Ok(())
}

fn termination(sheet: &Sheet, first: Colour) -> Option<&'static str> {
    Some(match sheet.heading.cause? {
        Cause::Resignation => "resignation",
        Cause::Time => "time forfeit",
        Cause::Forfeit => "abandoned",
        Cause::Agreement => "agreement",
        // Only words outrank the board.
        Cause::Komi | Cause::Ruling => match sheet.winner()?.map(|side| first.of(side)) {
            Some(Colour::Black) => "Black wins",
            Some(Colour::White) => "White wins",
            None => "drawn",
        },
    })
}

/// What is left to write. A file's variations may be nested too deeply for recursion.
enum Step {
    /// This move, those that could be made in its place, and its line.
    Line(usize),
    /// This move and its line in brackets, and then the next that could be made in its place.
    Variation(usize),
    Close,
}

fn moves(sheet: &Sheet, lines: &mut Lines<'_>) -> Result<(), NotationError> {
    let (plies, links) = (&sheet.plies, Links::new(&sheet.plies));
    // A number stands for a turn of each side, however many moves that takes.
    let mut numbers = Vec::with_capacity(plies.len());
    let opens_turn = |at: usize| {
        plies[at].side == Side::First
            && plies[at].parent.is_none_or(|it| plies[it].side != Side::First)
    };
    for (at, ply) in plies.iter().enumerate() {
        numbers.push(ply.parent.map_or(1, |it| numbers[it] + u32::from(opens_turn(at))));
    }
    let (mut steps, mut is_resumed) = (Vec::from_iter(links.next[0].map(Step::Line)), false);
    while let Some(step) = steps.pop() {
        let (at, is_variation) = match step {
            Step::Line(at) => (at, false),
            Step::Variation(at) => (at, true),
            Step::Close => {
                lines.text.push(')');
                is_resumed = true;
                continue;
            }
        };
        let ply = &plies[at];
        // A second number 1 would start another game.
        let has_number = opens_turn(at)
            || is_variation
            || ply.parent.is_none()
            || (is_resumed && numbers[at] > 1);
        if has_number {
            lines.part(" ");
            lines.text.extend(is_variation.then_some('('));
            let dots = if ply.side == Side::First { "." } else { "..." };
            let _ = write!(lines.text, "{}{dots}", numbers[at]);
        } else if lines.text.len() - lines.start > 4 * WIDTH {
            lines.end_line();
        }
        if !is_word(&ply.mv) {
            return Err(unwritable(&ply.mv, "PGN"));
        }
        lines.text.push(' ');
        let is_forced_pass = sheet.style.has_forced_passes && ply.mv == "pass";
        lines.text.push_str(if is_forced_pass { "--" } else { &ply.mv });
        ply.comment.iter().for_each(|it| comment(it, lines));
        is_resumed = ply.comment.is_some();
        let (next, other) =
            (links.next[at + 1].map(Step::Line), links.other[at].map(Step::Variation));
        let later =
            if is_variation { [other, Some(Step::Close), next] } else { [next, other, None] };
        steps.extend(later.into_iter().flatten());
    }
    Ok(())
}

/// Whether a reader takes all of `mv` for one move.
fn is_word(mv: &str) -> bool {
    let is_number = || {
        let rest = mv.trim_start_matches(|it: char| it.is_ascii_digit());
        rest.starts_with('.') || (rest.len() < mv.len() && rest == ":")
    };
    mv.bytes().all(|it| it.is_ascii_alphanumeric())
        || (movetext::word(mv) == mv
            && mv.contains(char::is_alphanumeric)
            && !mv.ends_with(['!', '?', '+', '.'])
            && !(is_number() || mv.contains("//") || (is_score(mv, false) && !mv.contains(':'))))
}

/// PGN has no escape for a brace, and skips a line that starts with `%`.
fn comment(text: &str, lines: &mut Lines<'_>) {
    let unbraced = |symbol| match symbol {
        '{' => '(',
        '}' => ')',
        other => printable(other),
    };
    lines.part(" ");
    // A quote right after the brace would make a line look like JSON.
    lines.text.push_str(if text.trim_start().starts_with('"') { "{ " } else { "{" });
    for (index, word) in text.split_whitespace().enumerate() {
        match index {
            0 => {}
            _ if word.starts_with(['%', '[', '(']) => lines.text.push(' '),
            _ => lines.part(" "),
        }
        for symbol in word.chars().map(unbraced) {
            if lines.text.len() - lines.start > 64 * WIDTH {
                lines.end_line();
            }
            lines.text.push(symbol);
        }
    }
    lines.text.push('}');
}
