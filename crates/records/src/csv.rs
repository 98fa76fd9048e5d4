//! CSV: a game a row, in the column whose cells are moves.

use std::ops::Range;

use bestmove_solver_core::NotationError;
use csv_core::{ReadFieldResult, ReaderBuilder};

use super::columns::{
    Column, Sample, count_headings, count_moves, is_number, names_moves, numbered,
};
use super::cursor::{Cursor, content};
use super::dialect::Looks;
use super::draft::Draft;
use super::error::excerpt;
use super::format::Format;
use super::movetext::main_line;
use super::tags::Role;
use crate::text::Line;

/// So many rows show what the columns hold.
const SAMPLE_ROWS: usize = 100;
/// A comma is the likeliest of them to stand inside a cell, so it is tried last.
const DELIMITERS: [u8; 3] = *b"\t;,";

/// The cells of a row without the empty ones at its end, or `None` if it ends inside quotes.
fn cells(row: &str, delimiter: u8) -> Option<Vec<String>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).nfa(true).build();
    let (row, mut cells) = (format!("{row}\n"), Vec::new());
    let (mut rest, mut cell) = (row.as_bytes(), vec![0; row.len()]);
    while let (ReadFieldResult::Field { record_end }, read, written) =
        reader.read_field(rest, &mut cell)
    {
        cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
        rest = &rest[read..];
        if record_end {
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1));
            return Some(cells);
        }
    }
    None
}

/// The cells of the row that starts in `line`, and how many more lines its quoted cells take.
fn whole_row(line: &Line, delimiter: u8, source: &mut Cursor<'_>) -> Option<(Vec<String>, usize)> {
    let (mut row, mut more) = (line.text.clone(), 0);
    cells(&row, delimiter).map(|cells| (cells, 0)).or_else(|| {
        source.look_ahead(|next| {
            row.extend([" ", next]);
            more += 1;
            Some((next.contains('"').then(|| cells(&row, delimiter))??, more))
        })
    })
}

/// Whether `line` has only a comment. A row may start with `#1`, or with an error such as `#N/A`.
pub(super) fn is_comment(line: &Line) -> bool {
    let is_cell = |rest: &str| {
        let word = rest.split([' ', ',', ';', '\t']).next().unwrap_or_default();
        word.starts_with(|c: char| c.is_ascii_digit())
            || (word.starts_with(char::is_uppercase) && word.contains(['/', '!', '?']))
    };
    content(line).is_empty()
        && !line.text.trim_start_matches([' ', '"']).strip_prefix('#').is_some_and(is_cell)
}

/// Adds the next rows to `rows`. They stay unread.
fn add_sample(rows: &mut Vec<Vec<String>>, delimiter: u8, source: &mut Cursor<'_>) {
    source.look_ahead(|text| {
        rows.extend(cells(text, delimiter).filter(|row| row.len() > 1));
        (rows.len() >= SAMPLE_ROWS).then_some(())
    });
}

/// The header among the lines `above`, and how many of them go up to its end.
fn find_header(
    above: &[Line],
    delimiter: u8,
    least_cells: usize,
    dialect: &dyn Looks,
) -> Option<(Vec<String>, usize)> {
    let headers = above.iter().zip(1..).filter_map(|(line, used)| {
        let header = cells(&line.text, delimiter).filter(|it| it.len() >= least_cells)?;
        Some((count_headings(&header, dialect)?, header, used))
    });
    // A padded title may name a column too, but the header names more of them.
    headers.max_by_key(|it| it.0).map(|(_, header, used)| (header, used))
}

#[derive(Debug)]
pub(super) struct Table {
    delimiter: u8,
    /// Empty if there is none.
    header: Vec<String>,
    columns: Vec<Column>,
    /// The number of cells in the header, or else in the first row.
    width: usize,
    /// Empty in a table of positions.
    moves: Range<usize>,
    /// The columns of moves in the order of play, if their headings give that.
    order: Option<Vec<usize>>,
    /// Its games run downwards, so no row is one.
    has_one_move_a_row: bool,
}

impl Table {
    /// The table of which `line` is a row, and how many of the lines `above` it are its title and
    /// its header. `format` is what the line would be without a table, or what the user called it.
    pub(super) fn find(
        line: &Line,
        above: &[Line],
        format: Format,
        source: &mut Cursor<'_>,
        dialect: &dyn Looks,
    ) -> Option<(Self, usize)> {
        let is_asked = format == Format::Csv;
        let present = DELIMITERS.into_iter().filter(|it| line.text.as_bytes().contains(it));
        present.chain(is_asked.then_some(b',')).find_map(|delimiter| {
            let row = whole_row(line, delimiter, source)?.0;
            match find_header(above, delimiter, row.len().min(2), dialect) {
                Some((header, used)) => {
                    Some((Self::headed(delimiter, header, row, format, source, dialect)?, used))
                }
                // A score sheet is rows only below a header.
                None if format == Format::Pgn => None,
                None => {
                    let table = Self::bare(delimiter, &row, is_asked, source, dialect)?;
                    let used = above.len() - table.count_bad_rows(above, &row);
                    Some((table, used))
                }
            }
        })
    }

    fn headed(
        delimiter: u8,
        header: Vec<String>,
        row: Vec<String>,
        format: Format,
        source: &mut Cursor<'_>,
        dialect: &dyn Looks,
    ) -> Option<Self> {
        let (known, is_asked) = (count_headings(&header, dialect), format == Format::Csv);
        let has_moves = |row: &[String]| row.iter().any(|cell| count_moves(cell, dialect) > 1);
        let is_better = |row: &Vec<String>| *row != header && count_headings(row, dialect) >= known;
        // A pipe may wait for each answer, so a row that leaves no doubt is sample enough.
        let is_clear = (header.iter().zip(&row))
            .any(|(heading, cell)| names_moves(heading) && count_moves(cell, dialect) > 2);
        let mut rows = vec![row];
        if is_better(&rows[0]) {
            return None;
        } else if !is_clear {
            add_sample(&mut rows, delimiter, source);
        }
        if rows.iter().take_while(|row| !has_moves(row)).any(is_better) {
            return None;
        }
        let column = |(at, heading): (usize, &String)| {
            Column::of(heading, rows.iter().filter_map(|row| row.get(at)), dialect)
        };
        let columns: Vec<_> = header.iter().enumerate().map(column).collect();
        let has_boards = columns.contains(&Column::Known(Role::Position));
        let sample = Sample::new(&header, &rows, dialect);
        let moves = sample.moves(is_asked).or(has_boards.then_some(0..0))?;
        let longest = sample.lengths(&moves).max().unwrap_or(0);
        let is_score_sheet = format == Format::Pgn && longest <= moves.len().min(2);
        if is_score_sheet || (!is_asked && !is_clear && sample.is_plain_games()) {
            return None;
        }
        let has_one_move_a_row =
            !is_asked && !has_boards && longest == 1 && sample.lengths(&moves).sum::<usize>() > 2;
        Some(Self {
            delimiter,
            width: header.len(),
            order: numbered(&header, &moves),
            header,
            columns,
            moves,
            has_one_move_a_row,
        })
    }

    fn bare(
        delimiter: u8,
        row: &[String],
        is_asked: bool,
        source: &mut Cursor<'_>,
        dialect: &dyn Looks,
    ) -> Option<Self> {
        let mut rows = vec![row.to_vec()];
        let own = Sample::new(&[], &rows, dialect).moves(is_asked)?;
        if !is_asked && !is_row_of_its_own(row, &own, delimiter, dialect) {
            return None;
        }
        // Beside a name or a number alone, the moves can be nowhere else.
        if row.len() > 2 {
            add_sample(&mut rows, delimiter, source);
            rows.retain(|row| own.start == 0 || count_moves(&row[0], dialect) == 0);
        }
        Some(Self {
            delimiter,
            header: Vec::new(),
            columns: Vec::new(),
            width: row.len(),
            moves: Sample::new(&[], &rows, dialect).moves(is_asked)?,
            order: None,
            has_one_move_a_row: false,
        })
    }

    /// How many of the last lines `above` the first good `row` are rows with no game, and neither
    /// a title nor a header whose words are not known.
    fn count_bad_rows(&self, above: &[Line], row: &[String]) -> usize {
        let start = self.moves.start;
        let filled = |line: &Line| {
            let cells = cells(&line.text, self.delimiter)?;
            let is_filled = !cells.get(..start.max(1))?.contains(&String::new());
            (is_filled && line.text.as_bytes().contains(&self.delimiter)).then_some(cells)
        };
        let block: Vec<_> = above.iter().rev().map_while(filled).collect();
        let is_row = |(at, cells): (usize, &Vec<String>)| {
            let is_below_header = block.get(at + 1).is_some_and(|it| it.len() == self.width);
            cells.iter().zip(row).any(|(one, other)| is_number(one) && is_number(other))
                || (start > 1 && (cells.len() == start || is_below_header))
        };
        block.iter().enumerate().take_while(|&it| is_row(it)).count()
    }

    /// The game in the row that `line` starts, or `None` if it is the header again. A line that
    /// is no row of this table is left alone.
    pub(super) fn row(
        &self,
        line: &Line,
        source: &mut Cursor<'_>,
        dialect: &dyn Looks,
    ) -> Option<Result<Option<Draft>, NotationError>> {
        if self.width > 1 && !line.text.as_bytes().contains(&self.delimiter) {
            return None;
        }
        let Some((row, more)) = whole_row(line, self.delimiter, source) else {
            return Some(Err(NotationError::new("a cell opens with a quote, and none closes it")));
        };
        // With no header, this may be a plain game with commas between its moves.
        let is_plain = || match self.moves.len() {
            1 => {
                row.len() != self.width
                    && (self.moves.start == 0 || row.len() > self.width)
                    && self.delimiter != b'\t'
            }
            _ => self.moves.start > 0 && row.first().is_some_and(|it| count_moves(it, dialect) > 0),
        };
        if self.header.is_empty() && is_plain() {
            return None;
        }
        (0..more).for_each(|_| drop(source.next_line()));
        Some(if row == self.header { Ok(None) } else { self.entry(&row, dialect).map(Some) })
    }

    fn entry(&self, row: &[String], dialect: &dyn Looks) -> Result<Draft, NotationError> {
        if self.has_one_move_a_row {
            return Err(NotationError::new(
                "each row has one move, and a row must hold a whole game; if these are games of \
                 one move, give --format csv",
            ));
        } else if !self.header.is_empty() && row.len() > self.width.max(self.moves.end) {
            return Err(NotationError::new(format_args!(
                "the row has {} cells, and the header {}; a cell with {:?} in it needs quotes",
                row.len(),
                self.width,
                char::from(self.delimiter)
            )));
        }
        let mut entry = Draft::default();
        for (at, ((column, heading), cell)) in
            self.columns.iter().zip(&self.header).zip(row).enumerate()
        {
            match column.role(cell, dialect).filter(|_| !self.moves.contains(&at)) {
                // Beside a column of names, `black` counts the discs.
                Some(Role::Black) if entry.heading.black.is_some() && is_number(cell) => {}
                Some(Role::White) if entry.heading.white.is_some() && is_number(cell) => {}
                Some(role) => entry.set(role, heading, cell),
                None => {}
            }
        }
        let mut others = (row.iter().enumerate()).filter(|(at, _)| !self.moves.contains(at));
        if let ([], Some((_, name)), None) = (&self.header[..], others.next(), others.next())
            && !is_number(name)
        {
            entry.set(Role::Name, "", name);
        }
        let rest = if self.order.is_some() { self.width } else { self.moves.start };
        let columns =
            self.order.iter().flatten().copied().chain(rest..self.moves.end.min(row.len()));
        for cell in columns.filter_map(|at| row.get(at)) {
            if cell.starts_with('#') {
                let cause = format_args!("the cell {:?} should hold moves", excerpt(cell));
                return Err(NotationError::new(cause));
            }
            main_line(cell).into_iter().for_each(|word| entry.push_move(word));
        }
        if entry.moves.is_empty() && entry.position.is_none() {
            return Err(NotationError::new("the row has no moves and no position"));
        }
        entry.checked()
    }
}

/// Whether a line with no header above it is a row, and no game with commas between its moves.
fn is_row_of_its_own(
    row: &[String],
    moves: &Range<usize>,
    delimiter: u8,
    dialect: &dyn Looks,
) -> bool {
    let has_letters = |cell: &str| cell.chars().any(char::is_alphabetic);
    let others =
        || (row.iter().enumerate()).filter(|(at, cell)| !moves.contains(at) && !cell.is_empty());
    let is_no_move = |cell: &str| match is_number(cell) {
        true => has_letters(&row[moves.start]),
        false => count_moves(cell, dialect) == 0 && (dialect.is_prose(cell) || !has_letters(cell)),
    };
    // After the moves, a short cell may be a mistyped one of them.
    let is_no_slip = |(at, cell): (usize, &String)| {
        at < moves.start || delimiter == b'\t' || cell.len() > 2 || row.len() > 2
    };
    // In `f5d6  Tiger, main line`, the comma is part of a name.
    let is_name =
        |word: &&str| word.len() > 2 && has_letters(word) && dialect.count_moves(word) == 0;
    !main_line(&row[moves.start]).iter().any(is_name)
        && others().all(|(_, cell)| is_no_move(cell))
        && others().any(is_no_slip)
}
