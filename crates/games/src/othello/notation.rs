//! Squares, boards and transcripts as text.

use bestmove_solver_core::{Game, Notation, NotationError};

use super::transcript::{self, is_pass};
use super::{Move, Othello, Position, Rules, Side, Square};

pub(super) fn side_of(symbol: char) -> Option<Side> {
    match symbol.to_ascii_uppercase() {
        'X' | 'B' | '*' => Some(Side::X),
        'O' | 'W' => Some(Side::O),
        _ => None,
    }
}

/// A board as it was written, before any rules are applied to it.
struct Diagram {
    discs: Vec<Option<Side>>,
    rows: usize,
    columns: usize,
    to_move: Side,
}

impl Diagram {
    /// Without slashes the board has the `expected` size if it fits that, and else is square.
    fn parse(text: &str, expected: Option<(usize, usize)>) -> Result<Self, NotationError> {
        let mut symbols: String = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        symbols.truncate(symbols.trim_end_matches(';').len());
        if let Some(odd) =
            symbols.chars().find(|&c| side_of(c).is_none() && !matches!(c, '-' | '.' | '/'))
        {
            return Err(NotationError::new(format_args!(
                "{odd:?} is no square: write X, O, or - for an empty one"
            )));
        }
        let is_size =
            |count: usize| expected.is_some_and(|(rows, columns)| rows * columns == count);
        let is_square = |count: usize| count.isqrt().pow(2) == count;
        let is_board = |count: usize| is_size(count) || is_square(count);
        // A letter that stands apart from all the squares is the side, even if one of them is lost.
        let words: Vec<_> = text.trim_end().trim_end_matches(';').split_whitespace().collect();
        let names_side = matches!(words[..], [_, side] if side.len() == 1);
        let lacks_side = !names_side
            && symbols.len() > 1
            && is_board(symbols.len())
            && !is_board(symbols.len() - 1);
        let side = symbols.pop().and_then(side_of).filter(|_| symbols.contains('/') || !lacks_side);
        let to_move = side.ok_or_else(|| {
            NotationError::new("the side to move is missing: write X or O after the squares")
        })?;

        let lines: Vec<&str> = symbols.split('/').collect();
        let discs: Vec<_> = lines.concat().chars().map(side_of).collect();
        let count = discs.len();
        let (rows, columns) = match expected {
            _ if lines.len() > 1 => {
                (lines.iter().filter(|line| !line.is_empty()).count(), lines[0].len())
            }
            Some(size) if is_size(count) => size,
            _ if is_square(count) => (count.isqrt(), count.isqrt()),
            _ => {
                let wanted = expected
                    .map_or("a square board has 16, 36 or 64".to_owned(), |(rows, columns)| {
                        format!("a {rows}x{columns} board has {}", rows * columns)
                    });
                return Err(NotationError::new(format_args!(
                    "there are {count} squares before the side to move, but {wanted}"
                )));
            }
        };
        if lines.len() > 1 && lines.iter().any(|line| !line.is_empty() && line.len() != columns) {
            return Err(NotationError::new(
                "the rows differ in length; the side to move, X or O, follows the last",
            ));
        }
        Ok(Self { discs, rows, columns, to_move })
    }
}

impl Othello {
    /// The rows and columns of a written position, before a game is chosen for it. Its rows are
    /// split by `/`, or else it is square.
    pub fn size_of(position: &str) -> Result<(usize, usize), NotationError> {
        Diagram::parse(position, None).map(|diagram| (diagram.rows, diagram.columns))
    }

    fn parse_square(&self, text: &str) -> Result<Square, NotationError> {
        let square = transcript::square(text.as_bytes());
        square.filter(|square| self.geometry.board & square.bit() != 0).ok_or_else(|| {
            let last = Square::at(self.geometry.board.ilog2() as usize);
            NotationError::new(format_args!(
                "there is no such square: the board runs from a1 to {last}"
            ))
        })
    }
}

impl Notation for Othello {
    fn format_move(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, NotationError> {
        let text = text.trim();
        let mv = if is_pass(text) { Move::Pass } else { Move::Place(self.parse_square(text)?) };
        if self.moves(position).any(|legal| legal == mv) {
            return Ok(mv);
        }
        let legal = self.moves(position).map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ");
        Err(NotationError::new(match mv {
            _ if legal.is_empty() => "the game is already over".to_owned(),
            Move::Place(square) if position.disc(square).is_some() => {
                "the square is taken".to_owned()
            }
            Move::Place(_) => format!("it flips no disc; {} can play {legal}", position.to_move),
            Move::Pass if self.rules == Rules::Free => {
                "there is no passing under free rules".to_owned()
            }
            Move::Pass => {
                format!("only a player with no move passes; {} can play {legal}", position.to_move)
            }
        }))
    }

    /// The squares row by row, then the side to move. The rows of a board that is not square are
    /// split by `/`.
    fn format_position(&self, position: &Position) -> String {
        let mut text = String::new();
        for square in self.squares() {
            text.push(match position.disc(square) {
                Some(Side::X) => 'X',
                Some(Side::O) => 'O',
                None => '-',
            });
            let is_row_end = square.column() + 1 == self.columns();
            let is_last_of_several = square.row() + 1 == self.rows() && self.rows() > 1;
            if is_row_end && !is_last_of_several && self.rows() != self.columns() {
                text.push('/');
            }
        }
        format!("{text} {}", position.to_move)
    }

    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let (rows, columns) = (self.rows(), self.columns());
        let diagram = Diagram::parse(text, Some((rows, columns)))?;
        let fits = (diagram.rows, diagram.columns) == (rows, columns);
        self.position(diagram.discs, diagram.to_move).filter(|_| fits).ok_or_else(|| {
            NotationError::new(format_args!(
                "the position is {}x{}, but the board is {rows}x{columns}",
                diagram.rows, diagram.columns
            ))
        })
    }

    /// Reads a transcript such as `f5d6c3` or `1. F5 d6 2. C3`. Passes may be left out, and are put
    /// into the result.
    fn parse_line(&self, position: &Position, text: &str) -> Result<Vec<Move>, NotationError> {
        bestmove_records::dialect::parse_line(self, *position, text, transcript::play)
    }
}
