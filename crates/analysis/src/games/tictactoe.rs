pub(super) use bestmove_games::tictactoe::TicTacToe;
use bestmove_games::tictactoe::{self, Mark, Square, Symmetry};

use crate::error::Error;
use crate::playable::{Board, Engine, Options, Playable};

fn side(mark: Mark) -> usize {
    usize::from(mark == Mark::O)
}

impl Playable for TicTacToe {
    const NAME: &str = "tictactoe";
    const TITLE: &str = "Tic-tac-toe";
    const ABOUT: &str = "Get three in a row";
    const HELP: &str = "\
The position is the nine squares row by row, as X, O and a dot or hyphen; slashes are optional.
X starts. A move is a square, from a1 (top left) to c3.";
    const MOVE_HELP: &str = "Type an empty square, such as b2.";
    const SIDES: Option<[&str; 2]> = Some(["X", "O"]);

    fn with_options(_: &Options) -> Result<Self, Error> {
        Ok(Self::new())
    }

    fn engine(self) -> Engine<Self> {
        self.solver().into()
    }

    fn side_to_move(&self, board: &tictactoe::Board) -> Option<usize> {
        Some(side(board.to_move()))
    }

    fn board(&self, board: &tictactoe::Board, _: usize) -> Board {
        let index = |square| Square::all().take_while(|&other| other != square).count();
        Board::grid(3, Square::all().map(|square| board.mark(square).map(side)))
            .lines(board.filled_lines().map(|line| line.map(index).collect()))
    }

    fn picture(&self, board: &tictactoe::Board, _: usize, _: &[Square]) -> String {
        board.draw()
    }

    fn likeness(&self, board: &tictactoe::Board) -> String {
        Symmetry::Folded.configuration(board).board().to_string()
    }

    fn rules_name(&self) -> Option<String> {
        Some("standard".to_owned())
    }
}
