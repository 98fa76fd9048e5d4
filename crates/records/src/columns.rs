//! What the columns of a table hold, by its header and its first rows.

use std::ops::Range;

use super::dialect::Looks;
use super::movetext::main_line;
use super::tags::{Role, key};

const MOVES: [&str; 5] = ["moves", "movelist", "transcript", "sequence", "kifu"];
/// Moves that were not played.
const ADVICE: [&str; 5] = ["best", "legal", "solution", "answer", "pv"];

pub(super) fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(f64::is_finite)
}

/// The moves that a cell starts with, by their looks. A bare number may be anything.
pub(super) fn count_moves(cell: &str, dialect: &dyn Looks) -> usize {
    let counts: Vec<_> =
        main_line(cell).into_iter().map(|word| dialect.count_moves(word)).collect();
    if counts.first() == Some(&0) || is_number(cell) { 0 } else { counts.into_iter().sum() }
}

fn mentions_moves(heading: &str) -> bool {
    MOVES.iter().any(|word| key(heading).contains(word))
}

pub(super) fn names_moves(heading: &str) -> bool {
    MOVES.contains(&key(heading).as_str())
}

/// How many columns `row` names, if it can be a header.
pub(super) fn count_headings(row: &[String], dialect: &dyn Looks) -> Option<usize> {
    let is_first_move = |cell: &str| matches!(key(cell).as_str(), "move1" | "m1" | "ply1");
    let is_known = |cell: &&String| {
        mentions_moves(cell) || is_first_move(cell) || Role::of_column(cell).is_some()
    };
    // Columns of one move each may be headed 1, 2, 3.
    let numbers: Vec<_> = row.iter().filter(|cell| is_number(cell)).collect();
    let is_words = numbers.len() != 1
        && numbers.iter().zip(1..).all(|(cell, number)| cell.parse() == Ok(number))
        && row.iter().all(|cell| count_moves(cell, dialect) < 2);
    Some(row.iter().filter(is_known).count()).filter(|&known| is_words && known > 0)
}

/// The first rows of a table, so that no one odd row decides what a column holds.
pub(super) struct Sample<'a> {
    header: &'a [String],
    /// The moves in each cell of each row.
    counts: Vec<Vec<usize>>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(header: &'a [String], rows: &[Vec<String>], dialect: &dyn Looks) -> Self {
        let counts = |row: &Vec<String>| row.iter().map(|it| count_moves(it, dialect)).collect();
        Self { header, counts: rows.iter().map(counts).collect() }
    }

    fn heading(&self, at: usize) -> &str {
        self.header.get(at).map_or("", String::as_str)
    }

    fn width(&self) -> usize {
        self.counts.iter().map(Vec::len).fold(self.header.len(), usize::max)
    }

    /// The moves that each row has in these columns.
    pub(super) fn lengths(&self, columns: &Range<usize>) -> impl Iterator<Item = usize> {
        let (start, length) = (columns.start, columns.len());
        self.counts.iter().map(move |row| row.iter().skip(start).take(length).sum())
    }

    /// The column of moves, or the columns if each has one move or a pair.
    pub(super) fn moves(&self, is_asked: bool) -> Option<Range<usize>> {
        let single = |at: usize| {
            let heading = self.heading(at);
            let is_free = !ADVICE.iter().any(|word| key(heading).contains(word))
                && matches!(Role::of_column(heading), None | Some(Role::Name | Role::Label));
            let least = if mentions_moves(heading) || is_asked { 1 } else { 2 };
            let column = at..at + 1;
            (is_free && self.lengths(&column).any(|length| length >= least)).then_some(column)
        };
        let rank = |columns: &Range<usize>| {
            let heading = self.heading(columns.start);
            (names_moves(heading), self.lengths(columns).sum::<usize>(), mentions_moves(heading))
        };
        let found = (0..self.width()).filter_map(single).chain(self.spread()).max_by_key(rank);
        // The moves may all be damaged, or be those of other rules.
        found.or_else(|| self.header.iter().position(|it| names_moves(it)).map(|at| at..at + 1))
    }

    /// Columns side by side, whose headings are numbered or left out.
    fn spread(&self) -> Option<Range<usize>> {
        let goes_on = |at: usize| {
            self.heading(at).is_empty() || self.heading(at).contains(|c: char| c.is_ascii_digit())
        };
        let has_two = |at: usize| {
            self.counts.iter().any(|row| row.get(at..at + 2).is_some_and(|it| !it.contains(&0)))
        };
        let start = (0..self.width()).find(|&at| {
            (goes_on(at) || mentions_moves(self.heading(at))) && goes_on(at + 1) && has_two(at)
        })?;
        let end = (start + 1..self.header.len()).find(|&at| !goes_on(at)).unwrap_or(usize::MAX);
        let mut cells = self.counts.iter().flat_map(|row| row.iter().take(end).skip(start));
        cells.all(|&count| count <= 2).then_some(start..end)
    }

    /// Whether the rows are games such as `f5, d6`, below a title that has a comma in it.
    pub(super) fn is_plain_games(&self) -> bool {
        let with_moves = || self.counts.iter().filter(|row| row.iter().any(|&count| count > 0));
        let is_game = |row: &&Vec<usize>| row.len() > 1 && !row.contains(&0);
        let games = with_moves().filter(is_game).count();
        games > 0 && 2 * games >= with_moves().count()
    }
}

/// If the headings of `moves` are all numbered, the columns of their kind in the order of play.
pub(super) fn numbered(header: &[String], moves: &Range<usize>) -> Option<Vec<usize>> {
    let parts = |heading: &String| {
        let (digits, stem): (String, String) = key(heading).chars().partition(char::is_ascii_digit);
        Some((stem, digits.parse::<u32>().ok()?))
    };
    let own = header.iter().take(moves.end).skip(moves.start).map(|it| Some(parts(it)?.0));
    let stems = own.collect::<Option<Vec<_>>>().filter(|stems| stems.len() > 1)?;
    let mut order: Vec<_> = (0..header.len())
        .filter(|&at| parts(&header[at]).is_some_and(|(stem, _)| stems.contains(&stem)))
        .collect();
    order.sort_by_key(|&at| parts(&header[at]).map(|(_, number)| number));
    Some(order)
}

/// What a column is for, unless it has the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Known(Role),
    /// `position` may be a player's rank, `board` a table in the hall, and `start` a time.
    MaybeBoard,
    Other,
}

impl Column {
    pub(super) fn of<'a>(
        heading: &str,
        mut cells: impl Iterator<Item = &'a String>,
        dialect: &dyn Looks,
    ) -> Self {
        let key = key(heading);
        let is_board =
            |cell: &String| dialect.is_position(cell) && (key == "position" || !is_number(cell));
        match key.as_str() {
            "position" | "board" | "start" if cells.any(is_board) => Self::Known(Role::Position),
            "position" | "board" | "start" => Self::MaybeBoard,
            _ => Role::of_column(heading).map_or(Self::Other, Self::Known),
        }
    }

    pub(super) fn role(self, cell: &str, dialect: &dyn Looks) -> Option<Role> {
        // A board, even a damaged one, is neither a figure such as `2nd` nor a few words.
        let is_figure = || {
            cell.starts_with(|c: char| c.is_ascii_digit() || c == '#' || c == '=')
                && cell.matches('/').count() < 3
                && cell.matches(char::is_alphabetic).count() < 4
        };
        let is_words = || !cell.contains('/') && dialect.is_prose(cell);
        match self {
            Self::Known(role) => Some(role),
            Self::MaybeBoard if cell.len() < 4 || is_figure() || is_words() => Some(Role::Label),
            Self::MaybeBoard => Some(Role::Position),
            Self::Other => None,
        }
    }
}
