//! Writes a game as PGN or SGF, so that the readers give it back.

mod pgn;
mod sgf;

use bestmove_solver_core::{NotationError, Outcome, Score, Side};

use crate::ending::Colour;
use crate::error::excerpt;
use crate::record::Heading;
use crate::text::MOST_BYTES;

/// Lines of moves and of comments are broken near this column.
const WIDTH: usize = 72;

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Portable Game Notation.
    Pgn,
    /// Smart Game Format.
    Sgf,
}

/// How other programs expect a game to be written. The default serves a game that has no customs.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// As [`Dialect::first_colour`](crate::Dialect::first_colour).
    pub first_colour: Option<Colour>,
    /// The number that SGF gives the game.
    pub sgf_number: Option<u32>,
    /// The rows and the columns, if its dialect reads them from each record.
    pub size: Option<(usize, usize)>,
    /// A pass is forced, and goes without saying. PGN then has `--` for it, and SGF leaves it out.
    pub has_forced_passes: bool,
    /// The points that the players share out, if a result is a count such as `37-27`.
    pub points: Option<u32>,
    /// A start other than the usual one for PGN, if that is not to be in the game's notation.
    pub fen: Option<String>,
    /// The same for SGF, as properties such as `AB[d4][e5]PL[B]`.
    pub stones: Option<String>,
}

/// A move of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The index of the move before it, which is lower than its own. `None` at the start.
    pub parent: Option<usize>,
    /// The move.
    pub mv: String,
    /// Who makes it.
    pub side: Side,
    /// What is said of it.
    pub comment: Option<String>,
}

/// A game as text, with all that a file says of it.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The game's name.
    pub game: String,
    /// The options of its rules, as [`Source::options`](crate::Source::options) has them.
    pub options: Option<String>,
    /// The game's customs.
    pub style: Style,
    /// Where the moves begin, if not at the usual start.
    pub position: Option<String>,
    /// Its names and its result.
    pub heading: Heading,
    /// The final score for the first side, if the board decided the game.
    pub score: Option<Score>,
    /// Of the moves that follow the same one, the first is the main line.
    pub plies: Vec<Ply>,
}

impl Sheet {
    /// Adds the game to `text`, which is left with a part of it if that fails.
    pub fn write(&self, syntax: Syntax, text: &mut String) -> Result<(), NotationError> {
        let texts = [&self.options, &self.position, &self.heading.name, &self.heading.event];
        let names = self.heading.players.iter().flatten();
        let is_long = |it: &&String| {
            it.len() + it.matches(['"', '\\', '[', ']']).count() > MOST_BYTES - WIDTH
        };
        if let Some(long) = texts.into_iter().flatten().chain(names).find(is_long) {
            let cause = format_args!("'{}' is too long for a line of a file", excerpt(long));
            return Err(NotationError::new(cause));
        }
        match syntax {
            Syntax::Pgn => pgn::write(self, text),
            Syntax::Sgf => sgf::write(self, text),
        }
    }

    /// The result as PGN has it, with the first side's points first: `1-0`, `37-27` or `*`.
    pub fn result(&self) -> String {
        if let Some((points, score)) = self.style.points.zip(self.score) {
            let share = |score: Score| (i64::from(points) + i64::from(score)) / 2;
            return format!("{}-{}", share(score), share(-score));
        }
        let points = self.winner().map(|winner| match winner {
            Some(Side::First) => "1-0",
            Some(Side::Second) => "0-1",
            None => "1/2-1/2",
        });
        points.unwrap_or("*").to_owned()
    }

    /// `Some(None)` is a draw.
    fn winner(&self) -> Option<Option<Side>> {
        Some(match self.heading.outcome? {
            Outcome::Win => Some(Side::First),
            Outcome::Loss => Some(Side::Second),
            Outcome::Draw => None,
        })
    }

    /// The indices of the main line.
    pub fn main_line(&self) -> Vec<usize> {
        let mut line = Vec::new();
        for (index, ply) in self.plies.iter().enumerate() {
            line.extend((ply.parent == line.last().copied()).then_some(index));
        }
        line
    }

    /// The other lines, each with all its moves from the start.
    pub fn variations(&self) -> impl Iterator<Item = Vec<String>> {
        let (links, end) = (Links::new(&self.plies), self.main_line().pop());
        let is_tip = move |&at: &usize| links.next[at + 1].is_none() && Some(at) != end;
        (0..self.plies.len()).filter(is_tip).map(|tip| {
            let line = std::iter::successors(Some(tip), |&at| self.plies[at].parent);
            let mut moves: Vec<_> = line.map(|at| self.plies[at].mv.clone()).collect();
            moves.reverse();
            moves
        })
    }

    /// Adds the moves of `line` from the start, as far as they are new. A line that goes on past the
    /// game's end repeats the last move, so that it stays a variation.
    pub fn add_variation(&mut self, line: Vec<Ply>) {
        let (end, mut parent, length) = (self.main_line().pop(), None, line.len());
        for (ply, number) in line.into_iter().zip(1..) {
            parent = Some(self.find_or_add(Ply { parent, ..ply }, end.filter(|_| number < length)));
        }
    }

    /// The index of this move, which is added unless it is there already, other than at `except`.
    pub fn find_or_add(&mut self, ply: Ply, except: Option<usize>) -> usize {
        let is_same = |&at: &usize| {
            let known = &self.plies[at];
            known.parent == ply.parent && known.mv == ply.mv && Some(at) != except
        };
        (ply.parent.unwrap_or(0)..self.plies.len()).find(is_same).unwrap_or_else(|| {
            self.plies.push(ply);
            self.plies.len() - 1
        })
    }

    /// The names of the two players, Black's first.
    fn black_and_white(&self, first: Colour) -> [Option<&str>; 2] {
        let Some([one, other]) = &self.heading.players else { return [None; 2] };
        match first {
            Colour::Black => [Some(one), Some(other)],
            Colour::White => [Some(other), Some(one)],
        }
    }
}

/// The ways through a tree of plies.
struct Links {
    /// The first move at the start, and then after each ply.
    next: Vec<Option<usize>>,
    /// For each ply, the next that could be made in its place.
    other: Vec<Option<usize>>,
}

impl Links {
    fn new(plies: &[Ply]) -> Self {
        let (mut next, mut other) = (vec![None; plies.len() + 1], vec![None; plies.len()]);
        for (index, ply) in plies.iter().enumerate().rev() {
            other[index] = next[ply.parent.map_or(0, |parent| parent + 1)].replace(index);
        }
        Self { next, other }
    }
}

/// A character that no file should hold becomes a space.
fn printable(symbol: char) -> char {
    if symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}') { ' ' } else { symbol }
}

fn unwritable(mv: &str, format: &str) -> NotationError {
    NotationError::new(format_args!("the move '{}' has signs that {format} reserves", excerpt(mv)))
}

/// Text that knows how long its last line is.
struct Lines<'a> {
    text: &'a mut String,
    start: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a mut String) -> Self {
        Self { start: text.len(), text }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.start = self.text.len();
    }

    /// Ends a line that is full, and otherwise adds `gap`, unless the line is empty.
    fn part(&mut self, gap: &str) {
        match self.text.len() - self.start {
            0 => {}
            1..WIDTH => self.text.push_str(gap),
            _ => self.end_line(),
        }
    }
}
