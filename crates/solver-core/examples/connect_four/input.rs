//! A line of input.

use bestmove_solver_core::{Game, Score};

use crate::rules::{ConnectFour, Position};

#[derive(Debug)]
pub(crate) struct Record<'a> {
    pub(crate) moves: &'a str,
    pub(crate) position: Position,
    pub(crate) expected: Option<Score>,
}

impl<'a> Record<'a> {
    pub(crate) fn parse(game: &ConnectFour, line: &'a str) -> Result<Self, String> {
        if line.contains('\0') {
            return Err("this is not UTF-8 text; if it is UTF-16, save it as UTF-8".to_owned());
        }
        if line.trim_end().contains('\r') {
            return Err("lines must end in LF or CRLF, not in CR alone".to_owned());
        }
        let mut words = line.trim_start_matches('\u{FEFF}').split_whitespace();
        let moves = words.next().unwrap_or_default();
        let (Ok(expected), None) = (words.next().map(str::parse).transpose(), words.next()) else {
            return Err("give the columns with no spaces between them, and at most a score".into());
        };
        let mut position = game.start();
        for (number, column) in (1..).zip(moves.chars()) {
            position = drop_disc(game, &position, column)
                .map_err(|cause| format!("move {number}, {column:?}: {cause}"))?;
        }
        Ok(Self { moves, position, expected })
    }
}

fn drop_disc(game: &ConnectFour, position: &Position, column: char) -> Result<Position, String> {
    let width = game.board.width;
    let Some(column) = column.to_digit(10).filter(|column| (1..=width).contains(column)) else {
        return Err(format!("a move is a column from 1 to {width}"));
    };
    match game.moves(position).find(|cell| cell & game.board.column(column - 1) != 0) {
        Some(cell) => Ok(game.play(position, cell).into_state()),
        None if game.is_over(position) => Err("the game is already over".to_owned()),
        None => Err("that column is full".to_owned()),
    }
}
