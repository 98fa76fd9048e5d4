//! CSV: a game a row, in the column whose cells are moves.

use std::io::Read;

use bestmove_solver_core::NotationError;
use csv_core::{ReadFieldResult, ReaderBuilder};

use super::dialect::Dialect;
use super::entry::{Entry, Role, key};
use super::movetext::main_line;
use super::source::Source;
use crate::text::Line;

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
fn whole_row(
    line: &Line,
    delimiter: u8,
    source: &mut Source<impl Read>,
) -> Option<(Vec<String>, usize)> {
    let (mut row, mut more) = (line.text.clone(), 0);
    cells(&row, delimiter).map(|cells| (cells, 0)).or_else(|| {
        source.look_ahead(|next| {
            row.extend([" ", next]);
            more += 1;
            Some((next.contains('"').then(|| cells(&row, delimiter))??, more))
        })
    })
}

fn names_moves(heading: &str) -> bool {
    ["moves", "transcript", "sequence", "kifu"].iter().any(|word| key(heading).contains(word))
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(f64::is_finite)
}

/// The moves that a cell starts with, by their looks.
fn count_moves(cell: &str, dialect: &impl Dialect) -> usize {
    let counts: Vec<_> =
        main_line(cell).into_iter().map(|word| dialect.count_moves(word)).collect();
    if counts.first() == Some(&0) { 0 } else { counts.into_iter().sum() }
}

#[derive(Debug)]
pub(super) struct Table {
    delimiter: u8,
    /// Empty if there is none.
    header: Vec<String>,
    roles: Vec<Option<Role>>,
    /// The number of cells in the header, or else in the first row.
    width: usize,
    /// `None` in a table of positions.
    moves: Option<usize>,
}

impl Table {
    /// The table of which `line` is a row, and how many of the lines `above` it are its title and
    /// its header. `is_asked` says that the user has called it CSV.
    pub(super) fn find(
        line: &Line,
        above: &[Line],
        is_asked: bool,
        source: &mut Source<impl Read>,
        dialect: &impl Dialect,
    ) -> Option<(Self, usize)> {
        let present = DELIMITERS.into_iter().filter(|it| line.text.as_bytes().contains(it));
        present.chain(is_asked.then_some(b',')).find_map(|delimiter| {
            let row = whole_row(line, delimiter, source)?.0;
            let is_known = |cell: &String| names_moves(cell) || Role::of(&key(cell)).is_some();
            let headers = above.iter().enumerate().rev().filter_map(|(at, line)| {
                let header =
                    cells(&line.text, delimiter).filter(|it| it.len() >= row.len().min(2))?;
                let is_words = |cell: &String| !is_number(cell) && count_moves(cell, dialect) < 2;
                (header.iter().all(is_words) && header.iter().any(is_known))
                    .then_some((header, at + 1))
            });
            // A padded title may name a column too, but the header names more of them.
            let known = |header: &[String]| header.iter().filter(|it| is_known(it)).count();
            let (header, used) =
                headers.rev().max_by_key(|it| known(&it.0)).unwrap_or((Vec::new(), above.len()));
            Some((Self::of(delimiter, header, &row, is_asked, dialect)?, used))
        })
    }

    fn of(
        delimiter: u8,
        header: Vec<String>,
        row: &[String],
        is_asked: bool,
        dialect: &impl Dialect,
    ) -> Option<Self> {
        let is_position = |at: usize| row.get(at).is_some_and(|cell| dialect.is_position(cell));
        let role = |(at, heading): (usize, &String)| match key(heading).as_str() {
            // It may also be the number of a table in the hall.
            "board" | "start" => {
                (is_position(at) && !is_number(&row[at])).then_some(Role::Position)
            }
            key => Role::of(key),
        };
        let roles: Vec<_> = header.iter().enumerate().map(role).collect();
        let rank = |(at, cell): (usize, &String)| {
            let (count, is_named) =
                (count_moves(cell, dialect), header.get(at).is_some_and(|it| names_moves(it)));
            let is_free = roles.get(at).is_none_or(|role| matches!(role, None | Some(Role::Name)));
            let least = if is_named || is_asked { 1 } else { 2 };
            (is_free && count >= least).then_some((count > 1, is_named, count, at))
        };
        let moves = row.iter().enumerate().filter_map(rank).max().map(|(.., at)| at);
        let is_table = match moves {
            None => {
                roles.iter().position(|&role| role == Some(Role::Position)).is_some_and(is_position)
            }
            Some(_) if is_asked => true,
            // A title with a comma in it does not make `f5, d6` a row.
            Some(_) if !header.is_empty() => {
                !row.iter().all(|it| count_moves(it, dialect) > 0 && !is_number(it))
                    && row.len() > 1
            }
            Some(column) => is_row_of_its_own(row, column, delimiter, dialect),
        };
        let moves = moves.or(header.iter().position(|heading| key(heading) == "moves"));
        let width = if header.is_empty() { row.len() } else { header.len() };
        is_table.then_some(Self { delimiter, header, roles, width, moves })
    }

    pub(super) fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    /// The game in the row that `line` starts, or `None` if it is the header again. A line that
    /// is no row of this table is left alone.
    pub(super) fn row(
        &self,
        line: &Line,
        source: &mut Source<impl Read>,
    ) -> Option<Result<Option<Entry>, NotationError>> {
        if self.width > 1 && !line.text.as_bytes().contains(&self.delimiter) {
            return None;
        }
        let Some((row, more)) = whole_row(line, self.delimiter, source) else {
            return Some(Err(NotationError::new("a cell opens with a quote, and none closes it")));
        };
        // With no header, this may be a plain game with commas between its moves.
        if self.header.is_empty()
            && row.len() != self.width
            && (self.moves == Some(0) || row.len() > self.width)
            && self.delimiter != b'\t'
        {
            return None;
        }
        (0..more).for_each(|_| drop(source.next_line()));
        Some(if row == self.header { Ok(None) } else { self.entry(&row).map(Some) })
    }

    fn entry(&self, row: &[String]) -> Result<Entry, NotationError> {
        if !self.header.is_empty() && row.len() > self.width {
            return Err(NotationError::new(format_args!(
                "the row has {} cells, and the header {}; a cell with {:?} in it needs quotes",
                row.len(),
                self.width,
                char::from(self.delimiter)
            )));
        }
        let mut entry = Entry::default();
        for (at, ((role, heading), cell)) in
            self.roles.iter().zip(&self.header).zip(row).enumerate()
        {
            role.iter()
                .filter(|_| Some(at) != self.moves)
                .for_each(|&role| entry.set(role, heading, cell));
        }
        if let ([], [name, _], Some(1)) | ([], [_, name], Some(0)) =
            (&self.header[..], row, self.moves)
            && !is_number(name)
        {
            entry.set(Role::Name, "", name);
        }
        let moves = self.moves.and_then(|column| row.get(column));
        moves.into_iter().flat_map(|cell| main_line(cell)).for_each(|word| entry.push_move(word));
        if entry.moves.is_empty() && entry.position.is_none() {
            return Err(NotationError::new("the row has no moves and no position"));
        }
        entry.checked()
    }
}

/// Whether a line with no header above it is a row, and no game with commas between its moves.
fn is_row_of_its_own(row: &[String], moves: usize, delimiter: u8, dialect: &impl Dialect) -> bool {
    let has_letters = |cell: &str| cell.chars().any(char::is_alphabetic);
    let others = || (row.iter().enumerate()).filter(|&(at, cell)| at != moves && !cell.is_empty());
    let is_no_move = |cell: &str| match is_number(cell) {
        true => has_letters(&row[moves]),
        false => count_moves(cell, dialect) == 0 && (dialect.is_prose(cell) || !has_letters(cell)),
    };
    // After the moves, a short cell may be a mistyped one of them.
    let is_no_slip = |(at, cell): (usize, &String)| {
        at < moves || delimiter == b'\t' || cell.len() > 2 || row.len() > 2
    };
    others().all(|(_, cell)| is_no_move(cell)) && others().any(is_no_slip)
}
