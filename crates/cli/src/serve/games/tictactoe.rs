//! Tic-tac-toe on the page.

use bestmove_games::tictactoe::{self, Mark, Square, TicTacToe};
use serde::Deserialize;

use super::PageGame;
use crate::serve::board::{Board, Point};
use crate::serve::replay::Record;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::serve) struct NoOptions {}

impl PageGame for TicTacToe {
    type Options = NoOptions;

    const SECOND_SIDE: Option<&str> = Some("O");

    fn with_options(_: NoOptions) -> anyhow::Result<Self> {
        Ok(Self::new())
    }

    fn board(&self, board: &tictactoe::Board) -> Board {
        let point = |(square, index): (Square, i32)| Point {
            name: square.to_string(),
            spot: Some((index % 3, index / 3)),
            piece: board.mark(square).map(|mark| usize::from(mark == Mark::O)),
        };
        let index = |square| Square::all().take_while(|&other| other != square).count();
        Board {
            points: Square::all().zip(0..).map(point).collect(),
            filled: board.filled_lines().map(|line| line.map(index).collect()).collect(),
            ..Board::default()
        }
    }

    fn clicks(&self, square: Square) -> Vec<String> {
        vec![square.to_string()]
    }

    fn read(current: Record, text: &str) -> anyhow::Result<Record> {
        let is_line = text.contains(['1', '2', '3']);
        let start = Record { position: None, ..current };
        Ok(if is_line { start.with_moves(text) } else { start.with_position(text) })
    }
}
