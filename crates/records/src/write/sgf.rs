//! A sheet as SGF.

use bestmove_solver_core::NotationError;

use super::{Lines, Links, Sheet, WIDTH, printable, unwritable};
use crate::ending::Colour;
use crate::record::Cause;

fn letter(colour: Colour) -> &'static str {
    if colour == Colour::Black { "B" } else { "W" }
}

pub(super) fn write(sheet: &Sheet, text: &mut String) -> Result<(), NotationError> {
    let Sheet { heading, style, plies, .. } = sheet;
    let first = style.first_colour.unwrap_or(Colour::Black);
    let [black, white] = sheet.black_and_white(first);
    let game = style.sgf_number.map_or_else(|| sheet.game.clone(), |number| number.to_string());
    let size = style.size.map(|(rows, columns)| match rows == columns {
        true => rows.to_string(),
        false => format!("{columns}:{rows}"),
    });
    let result = result(sheet, first);
    let properties = [
        ("(;FF[4]CA[UTF-8]GM", Some(game.as_str())),
        ("SZ", size.as_deref()),
        ("RU", (heading.dealt > 0).then_some("XOT")),
        ("\nXO", sheet.options.as_deref()),
        ("\nFEN", sheet.position.as_deref().filter(|_| style.stones.is_none())),
        ("\nEV", heading.event.as_deref()),
        ("\nGN", heading.name.as_deref()),
        ("\nPB", black),
        ("\nPW", white),
        ("\nRE", result.as_deref()),
    ];
    for (name, value) in properties {
        let Some(value) = value else { continue };
        text.extend([name, "["]);
        value.chars().for_each(|symbol| escape(symbol, text));
        text.push(']');
    }
    text.extend(style.stones.iter().flat_map(|stones| ["\n", stones]));
    text.push('\n');
    let (mut lines, links) = (Lines::new(text), Links::new(plies));
    heading.comment.iter().for_each(|it| comment(it, &mut lines));

    // Each step is a move and whether it opens a variation, or else the end of one.
    let opening = |at: usize| Some((at, links.other[at].is_some()));
    let mut steps = Vec::from_iter(links.next[0].map(opening));
    while let Some(step) = steps.pop() {
        let Some((at, is_fork)) = step else {
            lines.text.push(')');
            continue;
        };
        let ply = &plies[at];
        if ply.mv.contains('/') || ply.mv == "tt" {
            return Err(unwritable(&ply.mv, "SGF"));
        } else if (style.has_forced_passes && ply.mv == "pass" && ply.comment.is_none() && !is_fork)
            && let Some(next) = links.next[at + 1]
        {
            steps.push(opening(next));
            continue;
        }
        lines.part("");
        lines.text.extend([if is_fork { "(;" } else { ";" }, letter(first.of(ply.side)), "["]);
        // A pass is empty.
        if ply.mv != "pass" {
            ply.mv.chars().for_each(|symbol| escape(symbol, lines.text));
        }
        lines.text.push(']');
        ply.comment.iter().for_each(|it| comment(it, &mut lines));
        if is_fork {
            steps.extend(links.other[at].map(|other| Some((other, true))));
            steps.push(None);
        }
        steps.extend(links.next[at + 1].map(opening));
    }
    text.push_str(")\n");
    Ok(())
}

fn result(sheet: &Sheet, first: Colour) -> Option<String> {
    let Some(winner) = sheet.winner()? else { return Some("0".to_owned()) };
    let how = match (sheet.heading.cause, sheet.score) {
        (Some(Cause::Resignation), _) => "R".to_owned(),
        (Some(Cause::Time), _) => "T".to_owned(),
        (Some(Cause::Forfeit), _) => "F".to_owned(),
        (_, Some(score)) if sheet.style.points.is_some() => score.unsigned_abs().to_string(),
        _ => String::new(),
    };
    Some(format!("{}+{how}", letter(first.of(winner))))
}

/// An opening bracket needs no escape, but with one no text can pass for a property.
fn escape(symbol: char, text: &mut String) {
    if matches!(symbol, '[' | ']' | '\\') || (symbol == '(' && text.ends_with('\n')) {
        text.push('\\');
    }
    text.push(printable(symbol));
}

fn comment(text: &str, lines: &mut Lines<'_>) {
    lines.text.push_str("C[");
    for symbol in text.chars() {
        if symbol == '\n' {
            lines.end_line();
            continue;
        } else if lines.text.len() - lines.start > 4 * WIDTH {
            // A reader leaves out a line break that is escaped.
            lines.text.push('\\');
            lines.end_line();
        }
        escape(symbol, lines.text);
    }
    lines.text.push(']');
}
