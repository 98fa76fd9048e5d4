//! CSV: a game a row, in the column whose cells are moves.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::cursor::Cursor;
use crate::dialect::Looks;
use crate::draft::Draft;
use crate::ending::{is_among, is_ending};
use crate::error::excerpt;
use crate::movetext::{Shape, unlisted};
use crate::prose::{Field, has_word, is_prose};
use crate::tags::{Role, key};

/// So many rows show what the columns hold.
const SAMPLE_ROWS: usize = 100;
/// A table whose header is not known has a game within so many rows.
const MOST_BAD_ROWS: usize = 8;
/// A comma is the likeliest of them to stand inside a cell, so it is tried last.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// Headings of moves that were not played.
const ADVICE: [&str; 5] = ["best", "legal", "solution", "answer", "pv"];
pub(crate) const NO_GAME: &str = "the row has no moves and no position";

/// The cells of a row, and whether its quotes all close.
fn cells(row: &str, delimiter: u8) -> (Vec<String>, bool) {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).nfa(true).build();
    let (row, mut cells) = (format!("{row}\n"), Vec::new());
    let (mut rest, mut cell) = (row.as_bytes(), vec![0; row.len()]);
    loop {
        let (result, read, written) = reader.read_field(rest, &mut cell);
        let text = String::from_utf8_lossy(&cell[..written]);
        // A spreadsheet's guard against formulas is no part of the cell.
        let text = text
            .strip_prefix('\'')
            .filter(|it| it.starts_with(['-', '+', '=', '@']))
            .unwrap_or(&text);
        cells.push(text.trim().to_owned());
        rest = &rest[read..];
        match result {
            ReadFieldResult::Field { record_end: false } => {}
            _ => return (cells, matches!(result, ReadFieldResult::Field { .. })),
        }
    }
}

fn delimiters(line: &str) -> impl Iterator<Item = u8> {
    DELIMITERS.into_iter().filter(|it| line.as_bytes().contains(it))
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(f64::is_finite)
}

/// The moves that a cell starts with, by their looks. A bare number may be anything.
fn count(cell: &str, looks: &dyn Looks) -> usize {
    let shape = || Shape::of(unlisted(cell).as_deref().unwrap_or(cell), looks.moves());
    if cell.is_empty() || is_number(cell) { 0 } else { shape().opening_moves() }
}

fn add_cell(cell: &str, draft: &mut Draft, looks: &dyn Looks) {
    if cell.starts_with('#') {
        draft.fail(format_args!("the cell {:?} should hold moves", excerpt(cell)));
    }
    draft.add_moves(unlisted(cell).as_deref().unwrap_or(cell), looks.moves());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// One move or a pair, with its place in the order of play.
    Numbered(u32),
    Known(Role),
    /// `position` may be a player's rank, `board` a table in the hall, and `start` a time.
    MaybeBoard,
    Other,
}

impl Column {
    fn of(heading: &str) -> Self {
        let key = key(heading);
        let (digits, stem): (String, String) = key.chars().partition(char::is_ascii_digit);
        match digits.parse() {
            Ok(number)
                if stem.is_empty() || is_among(&stem, "move m ply black white b w zug coup") =>
            {
                Self::Numbered(number)
            }
            _ if is_among(&key, "position board start") => Self::MaybeBoard,
            _ => Role::of_column(heading).map_or(Self::Other, Self::Known),
        }
    }

    fn role(self, heading: &str, cell: &str, looks: &dyn Looks) -> Option<Role> {
        let is_board = || looks.is_start(cell) && (key(heading) == "position" || !is_number(cell));
        // A board, even a damaged one, is neither a figure such as `2nd` nor a few words.
        let is_figure = || {
            cell.starts_with(|c: char| c.is_ascii_digit() || c == '#' || c == '=')
                && cell.matches('/').count() < 3
                && cell.matches(char::is_alphabetic).count() < 4
        };
        let is_label =
            || cell.len() < 4 || is_figure() || (!cell.contains('/') && is_prose(cell, looks));
        match self {
            Self::Known(role) => Some(role).filter(|&role| role != Role::Moves),
            Self::MaybeBoard if is_board() || !is_label() => Some(Role::Position),
            Self::MaybeBoard => Some(Role::Label),
            Self::Numbered(_) | Self::Other => None,
        }
    }
}

/// How surely `row` is a header: 1 for each heading that is known, and 2 for one of moves.
fn headings(row: &[String], looks: &dyn Looks) -> usize {
    let numbers: Vec<_> = row.iter().filter(|cell| is_number(cell)).collect();
    // Columns of one move each may be headed 1, 2, 3.
    let is_words = numbers.len() != 1
        && numbers.iter().zip(1..).all(|(cell, number)| cell.parse() == Ok(number))
        && row.iter().all(|cell| count(cell, looks) < 2 && !cell.contains('='))
        && row.iter().all(|cell| !cell.contains(' ') || is_prose(cell, looks));
    let worth = |cell: &String| match Column::of(cell) {
        Column::Known(Role::Moves) => 2,
        Column::Numbered(_) => {
            usize::from(!is_number(cell) && (cell.len() > 2 || cell.starts_with(['m', 'M'])))
        }
        Column::Known(Role::Remark) | Column::Other => 0,
        Column::Known(_) | Column::MaybeBoard => 1,
    };
    if is_words { row.iter().map(worth).sum() } else { 0 }
}

#[derive(Debug)]
pub(crate) struct Table {
    delimiter: u8,
    header: Vec<String>,
    columns: Vec<Column>,
    /// The column of whole games. Those after it that have no heading may hold more of its moves.
    moves: Option<usize>,
    /// Its games run downwards, so no row is one.
    has_one_move_a_row: bool,
}

/// What a line with no moves turns out to be.
pub(crate) enum Head {
    Table(Table),
    /// The header of a score sheet, or one whose words are not known.
    Unknown,
    /// The first row of a table that has no header.
    BadRow,
}

impl Table {
    /// What `line` is to the rows below it, if there are any.
    pub(crate) fn open(
        line: &str,
        is_asked: bool,
        cursor: &mut Cursor<'_>,
        looks: &dyn Looks,
    ) -> Option<Head> {
        delimiters(line).find_map(|delimiter| {
            let header = cells(line, delimiter).0;
            let known = headings(&header, looks);
            let is_unknown = known == 0 && header.iter().filter(|it| !it.is_empty()).count() > 1;
            let is_words = header.iter().all(|cell| !cell.is_empty() && !is_number(cell));
            if known > 0 {
                return Self::headed(delimiter, header, known, is_asked, cursor, looks);
            }
            (is_unknown && is_prose(line, looks) && Field::parse(line, looks).is_none())
                .then_some(())?;
            let mut lines = 0;
            let is_table = cursor.look_ahead(|next| {
                lines += 1;
                let row = cells(next, delimiter).0;
                let is_row =
                    || row.len() == header.len() && bare_moves(&row, false, looks).is_some();
                (lines == MOST_BAD_ROWS || headings(&row, looks) > 0 || !is_prose(next, looks))
                    .then(is_row)
            });
            is_table?.then_some(if is_words { Head::Unknown } else { Head::BadRow })
        })
    }

    fn headed(
        delimiter: u8,
        header: Vec<String>,
        known: usize,
        is_asked: bool,
        cursor: &mut Cursor<'_>,
        looks: &dyn Looks,
    ) -> Option<Head> {
        let mut columns: Vec<_> = header.iter().map(|it| Column::of(it)).collect();
        let named = columns.iter().position(|&it| it == Column::Known(Role::Moves));
        let is_numbered = |it: &Column| matches!(it, Column::Numbered(_));
        let is_spread = named.is_none() && columns.iter().filter(|it| is_numbered(it)).count() > 1;
        columns
            .iter_mut()
            .filter(|it| !is_spread && is_numbered(it))
            .for_each(|it| *it = Column::Other);
        let may_be_board =
            |it: &Column| matches!(it, Column::MaybeBoard | Column::Known(Role::Position));

        // For each column, the sum of its moves and the most in one cell.
        let mut sample = vec![(0, 0); header.len()];
        let (mut first, mut rows, mut has_boards, mut is_title) = (None, 0, false, false);
        cursor.look_ahead(|line| {
            let row = line.as_bytes().contains(&delimiter).then(|| cells(line, delimiter).0)?;
            // A title may name a column too, but the header names more of them.
            if headings(&row, looks) >= if first.is_none() { known.min(2) } else { 2 } {
                is_title = first.is_none() && row != header;
                return Some(());
            }
            let counts: Vec<_> = row.iter().map(|cell| count(cell, looks)).collect();
            sample
                .iter_mut()
                .zip(&counts)
                .for_each(|(it, &count)| *it = (it.0 + count, it.1.max(count)));
            has_boards |=
                columns.iter().zip(&row).any(|(it, cell)| may_be_board(it) && looks.is_start(cell));
            rows += 1;
            if first.is_none() && (has_boards || counts.iter().any(|&it| it > 0)) {
                let is_move = |(cell, &count): (&String, &usize)| count == 1 || cell.is_empty();
                let is_moves = |skipped| row.iter().zip(&counts).skip(skipped).all(is_move);
                first = Some((is_moves(0), row[0] == "1" && is_moves(1)));
            }
            // A pipe may wait for each answer, so a row that leaves no doubt is sample enough.
            let is_clear = is_spread || named.is_some_and(|at| sample[at].1 > 2);
            (is_clear || rows == SAMPLE_ROWS).then_some(())
        });
        let is_free = |&at: &usize| {
            matches!(columns[at], Column::Other | Column::Known(Role::Name | Role::Label))
                && sample[at].1 >= if is_asked { 1 } else { 2 }
                && !ADVICE.iter().any(|word| key(&header[at]).contains(word))
        };
        let found = (0..header.len()).filter(is_free).max_by_key(|&at| sample[at].0);
        let moves = named.or(found).filter(|_| !is_spread);
        let is_setting =
            rows == 0 && matches!(columns[0], Column::Known(role) if role.is_of_rules());
        let (is_plain_game, opens_sheet) = first.unwrap_or_default();
        let is_downwards =
            !is_asked && !is_spread && !has_boards && sample.iter().all(|it| it.1 <= 1);
        let goes_on = |at: usize| {
            header.get(at + 1).is_none_or(String::is_empty)
                && sample.get(at + 1).is_some_and(|it| it.0 > 0)
        };
        if is_title
            || is_setting
            || (known < 2 && (is_plain_game || (moves.is_none() && !has_boards)))
        {
            return None;
        } else if is_downwards && opens_sheet && !moves.is_some_and(goes_on) {
            return Some(Head::Unknown);
        }
        let has_one_move_a_row =
            is_downwards && moves.is_some_and(|at| sample[at].0 > 2 && !goes_on(at));
        Some(Head::Table(Self { delimiter, header, columns, moves, has_one_move_a_row }))
    }

    /// The cells of the row that `line` starts, unless it is none of this table's.
    pub(crate) fn row(
        &self,
        line: &str,
        cursor: &mut Cursor<'_>,
        draft: &mut Draft,
        looks: &dyn Looks,
    ) -> Option<Vec<String>> {
        let is_broken = line.starts_with('"') && line.matches('"').count() == 1;
        (is_broken || line.as_bytes().contains(&self.delimiter)).then_some(())?;
        let row = whole_row(line, self.delimiter, cursor, draft);
        (headings(&row, looks) < 2).then_some(row)
    }

    pub(crate) fn read(&self, mut row: Vec<String>, draft: &mut Draft, looks: &dyn Looks) {
        row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        let is_short = |cell: &String| matches!(count(cell, looks), 1 | 2);
        // The cells of moves, each with its place in the order of play.
        let mut moves = Vec::new();
        for (at, cell) in row.iter().enumerate() {
            let (heading, column) =
                (self.header.get(at).map_or("", String::as_str), self.columns.get(at));
            let follows = moves.last().is_some_and(|&(_, last)| last + 1 == at);
            let is_more =
                heading.is_empty() && follows && (is_short(&row[at - 1]) || row[at - 1].is_empty());
            match column {
                _ if self.moves == Some(at) => moves.push((0, at)),
                Some(&Column::Numbered(number)) => moves.push((number, at)),
                _ if is_more => moves.push((u32::MAX, at)),
                Some(column) => match column.role(heading, cell, looks) {
                    // Beside a column of names, `black` counts the discs.
                    Some(Role::Player(colour)) if draft.names[colour as usize].is_some() => {
                        let name = &mut draft.names[colour as usize];
                        *name = name
                            .take()
                            .filter(|it| !is_number(it) || is_number(cell))
                            .or(Some(cell.clone()));
                    }
                    Some(role) => draft.set(role, heading, cell, looks.moves()),
                    None => {}
                },
                None => {
                    return draft.fail(format_args!(
                        "the row has {} cells, and the header {}; a cell with {:?} in it needs quotes",
                        row.len(),
                        self.header.len(),
                        char::from(self.delimiter)
                    ));
                }
            }
        }
        moves.sort_unstable();
        let cells = moves.iter().map(|&(_, at)| &row[at]);
        if let Some(cell) = cells.clone().skip_while(|it| !it.is_empty()).find(|it| !it.is_empty())
        {
            draft.fail(format_args!(
                "the cell before {:?} is empty; write pass for a pass",
                excerpt(cell)
            ));
        }
        cells.for_each(|cell| add_cell(cell, draft, looks));
        if self.has_one_move_a_row {
            draft.fail(
                "each row has one move, and a row must hold a whole game; if these are games of one \
                 move, give --format csv",
            );
        } else if !draft.has_moves() && draft.start.is_none() {
            draft.fail(NO_GAME);
        }
    }
}

/// The cells of the row that starts in `line`. A quoted one may take more lines.
fn whole_row(line: &str, delimiter: u8, cursor: &mut Cursor<'_>, draft: &mut Draft) -> Vec<String> {
    let (row, is_closed) = cells(line, delimiter);
    if is_closed {
        return row;
    }
    let (mut text, mut more) = (line.to_owned(), 0);
    let closed = cursor.look_ahead(|next| {
        text.extend([" ", next]);
        more += 1;
        (next.matches('"').count() % 2 == 1).then(|| cells(&text, delimiter))
    });
    match closed {
        Some((row, true)) => {
            (0..more).for_each(|_| drop(cursor.next_line()));
            row
        }
        _ => {
            draft.fail("a cell opens with a quote, and none closes it");
            row
        }
    }
}

/// The cells of moves in a row that has no header, if its other cells hide none.
fn bare_moves(row: &[String], is_asked: bool, looks: &dyn Looks) -> Option<std::ops::Range<usize>> {
    let counts: Vec<_> = row.iter().map(|cell| count(cell, looks)).collect();
    let longest = (0..row.len()).max_by_key(|&at| counts[at]).filter(|&at| counts[at] > 0)?;
    let start = counts.iter().position(|&count| count > 0)?;
    let run = start..start + counts[start..].iter().take_while(|&&count| count > 0).count();
    let moves = if counts[longest] > 2 { longest..longest + 1 } else { run };
    let others =
        || row.iter().enumerate().filter(|(at, cell)| !moves.contains(at) && !cell.is_empty());
    let is_harmless = |(at, cell): (usize, &String)| match is_number(cell) {
        // Beside moves that are numbers, it may be one of them.
        true => {
            row[moves.start].contains(char::is_alphabetic)
                || (at + 1 != moves.start && at != moves.end)
        }
        false if counts[at] > 0 => at < longest && row[longest].starts_with(cell.as_str()),
        false => is_prose(cell, looks) && (has_word(cell) || at < moves.start || cell.len() > 2),
    };
    let total: usize = counts[moves.clone()].iter().sum();
    // `1, f5, d6, good` is a row of a score sheet, and `f5d6  Tiger, main line` has a name.
    let is_other = (total <= 2 && moves.start == 1 && is_number(&row[0]) && counts[longest] == 1)
        || (moves.start == 0 && Shape::of(&row[0], looks.moves()).strays > 0);
    let is_row = others().any(|(_, cell)| !is_number(cell) || row.len() > 2 && moves.len() == 1);
    (is_asked || (total > 1 && is_row && !is_other && others().all(is_harmless))).then_some(moves)
}

/// Reads `line` as a row of a table with no header, if it is one.
pub(crate) fn bare_row(line: &str, is_asked: bool, draft: &mut Draft, looks: &dyn Looks) -> bool {
    let found = delimiters(line).chain(is_asked.then_some(b',')).find_map(|delimiter| {
        let (row, is_closed) = cells(line, delimiter);
        Some((bare_moves(&row, is_asked, looks).filter(|_| is_closed)?, row))
    });
    let Some((moves, row)) = found else { return false };
    row[moves.clone()].iter().for_each(|cell| add_cell(cell, draft, looks));
    let others = || row[..moves.start].iter().chain(&row[moves.end..]).filter(|it| !it.is_empty());
    if let Some(ending) = row.get(moves.end).filter(|it| is_ending(it, false)) {
        draft.set_tag("", ending, Role::Result);
    } else if let Some(name) = others().next().filter(|it| others().count() == 1 && !is_number(it))
    {
        draft.set_tag("", name, Role::Name);
    }
    true
}
