//! A board drawn in rows, with or without coordinates and a frame.

use std::cell::Cell;

use bestmove_records::dialect::{Cursor, Draft, Spelling};
use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Variant, obf};
use crate::othello::notation::side_of;
use crate::othello::{Move, Side};

pub(super) const NO_TURN: &str = "no side to move is given";
/// The words that may stand about the name of the side to move.
const TURN_WORDS: [&str; 11] =
    ["to", "move", "moves", "play", "plays", "turn", "next", "side", "it", "is", "on"];
/// A little beyond what any board has, so that a row with a slip in it is still a row.
const ROW_LENGTHS: std::ops::RangeInclusive<usize> = 3..=10;

fn is_empty_square(symbol: char) -> bool {
    matches!(symbol, '-' | '.' | '_' | '·')
}

pub(super) fn disc(symbol: char) -> Option<Side> {
    match symbol {
        '●' | '⚫' => Some(Side::X),
        '○' | '⚪' => Some(Side::O),
        _ => side_of(symbol),
    }
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│')
}

/// The side that a text such as `X`, `Black to move` or `Turn: O` names.
pub(super) fn turn(text: &str) -> Option<Side> {
    let text = text.trim_end_matches(['.', '!', ')']).to_ascii_lowercase().replace("'s", "");
    let words = text.split([' ', '\t', ':', '(']).filter(|word| !word.is_empty());
    let mut names = words.filter(|word| !TURN_WORDS.contains(word));
    match (names.next()?, names.next()) {
        ("black", None) => Some(Side::X),
        ("white", None) => Some(Side::O),
        (name, None) => name.parse().ok().and_then(disc),
        _ => None,
    }
}

/// `text` without the words at its end that name the side to move, and that side. A lone symbol
/// stays, as it may be a square.
pub(super) fn split_turn(text: &str) -> (&str, Option<Side>) {
    const MOST_WORDS: usize = 5;
    let text = text.trim_end();
    let breaks = text.rmatch_indices([' ', '\t']).map(|(at, _)| text.split_at(at));
    let named = (breaks.take(MOST_WORDS))
        .filter(|(_, words)| words.trim().chars().filter(|c| c.is_alphabetic()).count() > 1)
        .find_map(|(before, words)| Some((before, Some(turn(words)?))));
    named.unwrap_or((text, None))
}

/// The side that a title such as `Puzzle 3: White to play and win` names.
fn turn_in_prose(line: &str) -> Option<Side> {
    let line = line.to_ascii_lowercase();
    let end = [" to move", " to play", "'s turn"].iter().find_map(|words| line.find(words))?;
    turn(line[..end].rsplit([' ', ':', ',', '(']).next()?)
}

/// Whether the line is the letters of the columns, or a border.
pub(super) fn is_frame(line: &str) -> bool {
    let is_corner = |symbol| symbol == '+' || ('─'..='╿').contains(&symbol);
    let symbols = line.replace(|c: char| c.is_whitespace() || is_bar(c), "").to_ascii_lowercase();
    let is_border = symbols.contains(is_corner) || (symbols.len() > 10 && !line.contains(is_bar));
    (symbols.len() > 2 && "abcdefgh".starts_with(&symbols))
        || symbols.starts_with("abcdefgh")
        || (is_border && symbols.chars().all(|symbol| symbol == '-' || is_corner(symbol)))
}

/// Whether the line counts the discs, as under the boards that bestmove prints.
fn is_count(line: &str) -> bool {
    line.replace(|c: char| c.is_ascii_digit() || c == ' ', "").eq_ignore_ascii_case("X,O,empty")
}

pub(super) fn is_square(symbol: char) -> bool {
    disc(symbol).is_some() || is_empty_square(symbol)
}

/// Where a note may start: after a wide gap or the row's closing number, or else with a word or a
/// number. A lone odd letter is a slip in the row.
fn note_starts(line: &str) -> impl Iterator<Item = usize> {
    const MOST_BYTES: usize = 160;
    let gaps =
        move || line.match_indices([' ', '\t']).map(|it| it.0).take_while(|&at| at < MOST_BYTES);
    let is_note = |word: &str| {
        !word.chars().all(|symbol| is_square(symbol) || is_bar(symbol))
            && (word.len() > 1 || word.starts_with(|c: char| c.is_ascii_digit()))
    };
    let word = move |at: usize, nth| line[at..].split_whitespace().nth(nth).unwrap_or_default();
    let label = line.get(..1).filter(|first| first.parse::<u8>().is_ok());
    let first_word = gaps().find(|&at| is_note(word(at, 0)) && at > 1);
    let after_label = first_word
        .filter(|&at| Some(word(at, 0)) == label)
        .and_then(|at| Some(at + line[at..].find(label?)? + 1));
    // In `X 30` and `O to move`, the disc belongs to the note.
    let is_wide = |at: usize| line[at..].starts_with("  ") || line[at..].starts_with('\t');
    let wide = gaps()
        .find(|&at| is_wide(at) && at > 3 && !line[..at].contains("  ") && is_note(word(at, 1)));
    after_label.into_iter().chain(wide).chain(first_word)
}

#[derive(Debug)]
struct Row {
    number: Option<u32>,
    symbols: Vec<char>,
    turn: Option<Side>,
    /// Scores, as in OBF.
    rest: String,
}

impl Row {
    /// `None` if the line does not look like a row. One slip does not rule that out. A console may
    /// write a note beside it, such as the side to move or the number of discs.
    fn parse(line: &str) -> Option<Self> {
        let is_clean = |row: &Self| row.symbols.iter().all(|&symbol| is_square(symbol));
        let whole = Self::parse_alone(line);
        let is_banner = ['*', '-'].iter().any(|&it| line.starts_with(it) && line.ends_with(it));
        if is_banner || whole.as_ref().is_some_and(is_clean) {
            return whole;
        }
        let noted = note_starts(line).find_map(|at| {
            let row = Self::parse_alone(&line[..at])
                .filter(|row| is_clean(row) && row.symbols.len() > 3)?;
            let turn = turn(&line[at..]).or_else(|| turn_in_prose(&line[at..]));
            Some(Self { turn: row.turn.or(turn), ..row })
        });
        noted.or(whole)
    }

    fn parse_alone(line: &str) -> Option<Self> {
        let (line, rest) = line.split_once(';').unwrap_or((line, ""));
        let (mut line, turn) = split_turn(line);
        let label = line.chars().next().filter(|first| matches!(first, '1'..='9'));
        if let Some(label) = label {
            line = line[1..].trim_start_matches([')', ':']).trim_end_matches(label);
            line = line.strip_prefix(". ").filter(|row| row.contains('-')).unwrap_or(line);
        }
        let symbols: Vec<char> = if line.matches(is_bar).count() > 3 {
            let cells = line.trim().trim_start_matches(is_bar).split_terminator(is_bar);
            cells
                .flat_map(|cell| if cell.trim().is_empty() { "-" } else { cell.trim() }.chars())
                .collect()
        } else {
            line.chars().filter(|&c| !c.is_whitespace() && !is_bar(c) && c != ',').collect()
        };
        let odd = symbols.iter().filter(|&&symbol| !is_square(symbol)).count();
        // Words such as "Book" are made of discs too, but of both notations.
        let has = |letters: &str| symbols.iter().any(|c| letters.contains(c.to_ascii_lowercase()));
        let is_word = has("bw") && has("xo") && !symbols.iter().copied().any(is_empty_square);
        let is_row = ROW_LENGTHS.contains(&symbols.len())
            && odd <= symbols.len() / 5
            && !symbols.contains(&'/')
            && !is_word;
        let number = label.and_then(|label| label.to_digit(10));
        is_row.then(|| Self { number, symbols, turn, rest: rest.to_owned() })
    }
}

/// The lines of one board, as far as they are read.
#[derive(Debug, Default)]
struct Board {
    rows: Vec<Row>,
    turn: Option<Side>,
    rest: String,
}

impl Board {
    /// Whether all of its rows are there. It is square, unless the size is fixed.
    fn is_whole(&self, variant: &Variant) -> bool {
        let widths = self.rows.iter().map(|row| row.symbols.len());
        let height = if variant.is_size_fixed { Some(variant.game.rows()) } else { widths.max() };
        height.is_some_and(|height| self.rows.len() >= height)
    }

    fn add(&mut self, mut row: Row) {
        let is_last = self.rows.first().is_some_and(|first| {
            self.rows.len() + 1 == first.symbols.len()
                && row.symbols.len() == first.symbols.len() + 1
        });
        if is_last && let Some(side) = row.symbols.last().copied().and_then(disc) {
            row.symbols.pop();
            row.turn = Some(side);
        }
        self.turn = row.turn.or(self.turn);
        self.rest += &row.rest;
        self.rows.push(row);
    }

    fn position(&self, variant: &Variant, draft: &mut Draft) -> Result<String, NotationError> {
        let game = variant.of_size(self.size(variant)?)?;
        let symbols = || self.rows.iter().flat_map(|row| row.symbols.iter().copied());
        // Beside X, a star marks a move.
        let has_marks = symbols().any(|symbol| symbol.eq_ignore_ascii_case(&'x'));
        let discs = || symbols().map(|symbol| disc(symbol).filter(|_| !has_marks || symbol != '*'));
        let position = |side| game.position(discs(), side).expect("the size was checked");
        let side = self.turn.unwrap_or_else(|| {
            let by_count = if discs().flatten().count() % 2 == 0 { Side::X } else { Side::O };
            let must_pass = game.moves(&position(by_count)).next() == Some(Move::Pass);
            if must_pass { by_count.opponent() } else { by_count }
        });
        if self.turn.is_none() {
            draft.heading.is_turn_guessed = true;
            draft.heading.notes.push(format!(
                "{NO_TURN}, so {side} is taken from the number of discs; write X or O below the \
                 board, or give --turn"
            ));
        }
        Ok(format!("{}; {}", game.format_position(&position(side)), self.rest))
    }

    fn size(&self, variant: &Variant) -> Result<(usize, usize), NotationError> {
        let widths = || self.rows.iter().map(|row| row.symbols.len());
        let commonest = widths().max_by_key(|&width| widths().filter(|&it| it == width).count());
        let (height, width) = (self.rows.len(), commonest.unwrap_or(0));
        for (row, number) in self.rows.iter().zip(1..) {
            let odd = row.symbols.iter().find(|&&symbol| !is_square(symbol));
            let cause = match (odd, row.number) {
                (Some(odd), _) => {
                    format!("{odd:?} is no square: write X, O, or - for an empty one")
                }
                (_, Some(label)) if label != number => format!("it is numbered {label}"),
                _ if row.symbols.len() == width => continue,
                _ => format!("it has {} squares, and the others have {width}", row.symbols.len()),
            };
            return Err(NotationError::new(format_args!("row {number}: {cause}")));
        }
        if height != width && !variant.is_size_fixed {
            return Err(NotationError::new(format_args!(
                "the board has {height} of its {width} rows; one that is not square needs its size \
                 to be given"
            )));
        }
        Ok((height, width))
    }
}

/// What `is_so` says of the next line that has anything in it.
fn is_next(cursor: &mut Cursor<'_>, is_so: impl FnOnce(&str) -> bool) -> bool {
    let mut answer = false;
    cursor.next_if(|line| {
        answer = is_so(line);
        None::<()>
    });
    answer
}

/// The side to move that the next line names, and the scores after it.
fn turn_below(cursor: &mut Cursor<'_>) -> Option<(Side, String)> {
    cursor.next_if(|line| {
        let (words, rest) = obf::split(line);
        Some((turn(words)?, rest.to_owned()))
    })
}

/// Reads the board that starts in `line`, or whose side to move stands there, if there is one.
/// `last_turn` is that of the board before.
pub(super) fn read(
    line: &str,
    cursor: &mut Cursor<'_>,
    draft: &mut Draft,
    variant: &Variant,
    last_turn: &Cell<Option<Side>>,
) -> bool {
    let is_row = |line: &str| Row::parse(line).is_some() || is_frame(line);
    let is_squares = |line: &str| {
        line.matches(|c: char| !c.is_whitespace()).count() > *ROW_LENGTHS.end()
            && obf::has_board(line)
            && obf::parse(&format!("{line} X"), variant).is_ok()
    };
    let has_moves = |line: &str| {
        line.split(' ').any(|it| {
            it.contains(|c: char| c.is_ascii_digit()) && variant.game.move_length(it).is_some()
        })
    };
    if is_squares(line) {
        let Some((side, rest)) = turn_below(cursor) else { return false };
        draft.set_start(&format!("{line} {side}; {rest}"));
        // As in Zebra's files, a third line may say what the position is.
        let is_caption = |text: &str| {
            text.starts_with(char::is_alphanumeric)
                && !is_row(text)
                && turn(text).or(turn_in_prose(text)).is_none()
                && !has_moves(text)
                && !obf::has_board(text)
        };
        if cursor.look_ahead(|next| Some(is_caption(next.trim()))) == Some(true) {
            draft.heading.name = cursor.next_if(|text| Some(text.to_owned()));
        }
        return true;
    }
    // Hyphens alone may be a line of OBF that was cut off.
    if is_count(line) || (is_frame(line) && (!line.starts_with('-') || is_next(cursor, is_row))) {
        return true;
    }
    let first = Row::parse(line);
    let above = turn(line).or_else(|| {
        turn_in_prose(line).filter(|_| first.is_none() && !has_moves(line) && !obf::has_board(line))
    });
    if let Some(side) = above
        && let Some(squares) = cursor.next_if(|next| is_squares(next).then(|| next.to_owned()))
    {
        draft.set_start(&format!("{squares} {side}"));
        return true;
    } else if (first.is_none() && above.is_none()) || !is_next(cursor, is_row) {
        return turn(line).is_some() && turn(line) == last_turn.take();
    }
    let mut board = Board { turn: above.filter(|_| turn(line).is_some()), ..Board::default() };
    first.into_iter().for_each(|row| board.add(row));
    let row_or_frame =
        |line: &str| if is_frame(line) { Some(None) } else { Row::parse(line).map(Some) };
    while !board.is_whole(variant)
        && let Some(row) = cursor.next_if(row_or_frame)
    {
        row.into_iter().for_each(|row| board.add(row));
    }
    // A side that stands above a score sheet or a mere line is a title.
    if board.rows.is_empty() {
        return true;
    }
    let is_trimming = |line: &str| (is_frame(line) || is_count(line)).then_some(());
    while board.turn.is_none() && cursor.next_if(is_trimming).is_some() {}
    if board.turn.is_none()
        && let Some((side, rest)) = turn_below(cursor)
    {
        (board.turn, board.rest) = (Some(side), rest);
    }
    board.turn = board.turn.or(above);
    last_turn.set(board.turn);
    match board.position(variant, draft) {
        Ok(position) => draft.set_start(&position),
        Err(cause) => draft.fail(cause),
    }
    true
}
