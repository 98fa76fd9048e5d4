use bestmove_solver_core::{Game, Notation, NotationError};

use super::board::holds_line;
use super::{Board, Square, TicTacToe};

impl Notation for TicTacToe {
    fn format_move(&self, square: Square) -> String {
        square.to_string()
    }

    fn parse_move(&self, board: &Board, text: &str) -> Result<Square, NotationError> {
        let square = Square::all()
            .find(|square| square.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| NotationError::new("there is no such square; they run from a1 to c3"))?;
        if self.is_over(board) {
            return Err(NotationError::new("the game is already over"));
        }
        match board.mark(square) {
            Some(mark) => Err(NotationError::new(format_args!("{square} is taken by {mark}"))),
            None => Ok(square),
        }
    }

    fn format_position(&self, board: &Board) -> String {
        board.to_string()
    }

    fn parse_position(&self, text: &str) -> Result<Board, NotationError> {
        let (x, o) = read_squares(text).map_err(|cause| {
            NotationError::new(format_args!("{cause}; a board looks like X.O/.X./..."))
        })?;
        check_reachable(x, o).map_err(NotationError::new)?;
        Ok(Board::from_sets(x, o))
    }
}

/// The squares of X, and those of O.
fn read_squares(text: &str) -> Result<(u16, u16), String> {
    let (mut xs, mut os, mut count) = (0, 0, 0usize);
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        let bit = if count < 9 { 1 << count } else { 0 };
        match symbol {
            'X' | 'x' => xs |= bit,
            'O' | 'o' => os |= bit,
            '.' | '-' | '_' => {}
            '/' if count % 3 == 0 => continue,
            '/' => return Err(format!("row {} does not have 3 squares", count / 3 + 1)),
            _ => return Err(format!("{symbol:?} is not X, O or a dot")),
        }
        count += 1;
    }
    if count == 9 { Ok((xs, os)) } else { Err(format!("9 squares are needed, not {count}")) }
}

fn check_reachable(x: u16, o: u16) -> Result<(), String> {
    let (xs, os) = (x.count_ones(), o.count_ones());
    if xs != os && xs != os + 1 {
        return Err(format!(
            "X starts, so it has as many marks as O or one more, but here X has {xs} and O has {os}"
        ));
    }
    match (holds_line(x), holds_line(o)) {
        (true, true) => Err("both players have three in a row".into()),
        (true, _) if xs == os => Err("O has moved after X made three in a row".into()),
        (_, true) if xs > os => Err("X has moved after O made three in a row".into()),
        _ => Ok(()),
    }
}
