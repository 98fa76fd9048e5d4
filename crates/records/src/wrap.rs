//! Games whose lines were broken by a mail program or a terminal.

use super::cursor::Cursor;
use super::dialect::Looks;
use super::draft::Draft;
use super::movetext::main_line;
use crate::text::{Line, MOST_BYTES};

/// Joins the next lines to `line` while it ends inside a move, as `f5d6c` does above `3d3`.
/// Returns whether it did.
pub(super) fn join_cut_moves(
    line: &mut Line,
    source: &mut Cursor<'_>,
    dialect: &dyn Looks,
) -> bool {
    let length = line.text.len();
    while line.text.len() < MOST_BYTES
        && is_cut(line.text.trim_ascii_end(), dialect)
        && let Some(next) = source.next_line()
    {
        match next {
            Ok(next) if completes_move(next.text.trim_ascii_start()) => {
                line.text = [line.text.trim_ascii_end(), next.text.trim_ascii_start()].concat();
            }
            other => {
                source.unread(other);
                break;
            }
        }
    }
    line.text.len() != length
}

fn is_cut(text: &str, dialect: &dyn Looks) -> bool {
    let [.., before, b'a'..=b'z' | b'A'..=b'Z'] = text.as_bytes() else { return false };
    let count =
        |text: &str| text.split([' ', '.', ',']).map(|it| dialect.count_moves(it)).sum::<usize>();
    // The side to move after a board looks like half a square, but no digit comes before it.
    !before.is_ascii_alphabetic()
        && text.contains(|c: char| c.is_ascii_digit())
        && !dialect.is_position(text)
        && (1..count(&format!("{text}1"))).contains(&count(text))
}

/// Whether `text` starts with a digit that numbers no move and no row.
fn completes_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b' ' | b'-' | b'a'..=b'z' | b'A'..=b'Z', ..])
}

/// The plain lines that came last, with no gap among them. Some may be one game.
#[derive(Debug, Default)]
pub(super) struct Run {
    text: String,
    /// Where each line starts in `text`.
    starts: Vec<usize>,
    last: usize,
}

impl Run {
    pub(super) fn add(&mut self, number: usize, text: &str) {
        const MOST_KEPT_BYTES: usize = 2048;
        if number != self.last + 1 || self.text.len() > MOST_KEPT_BYTES {
            self.text.clear();
            self.starts.clear();
        }
        self.starts.push(self.text.len());
        self.text.extend([text, " "]);
        self.last = number;
    }

    /// The line above the last from which all the moves are one legal game.
    pub(super) fn start_of_game(&self, dialect: &dyn Looks) -> Option<usize> {
        const MOST_LINES: usize = 64;
        let is_game = |&start: &usize| {
            let mut entry = Draft::default();
            main_line(&self.text[start..]).into_iter().for_each(|word| entry.push_move(word));
            dialect.is_game(&entry)
        };
        let above = self.starts.iter().rev().skip(1).take(MOST_LINES).position(is_game)?;
        Some(self.last - 1 - above)
    }
}
